//! Counts, chances and optima.

use crate::errors::Result;
use crate::habits::Habit;
use crate::reports::Report;
use crate::settings::{Settings, TableSpec};
use battlesim::{Cell, History};
use pyo3::prelude::*;
use std::path::PathBuf;

/// The shots of a game so far.
#[derive(FromPyObject)]
pub struct HistorySpec {
    file: Option<PathBuf>,
    typed: String,
    rows_lettered: bool,
    table: TableSpec,
}

impl HistorySpec {
    /// With any warnings.
    fn history(&self, rules: &battlesim::Rules) -> Result<(History, Vec<String>)> {
        let mut history = if self.rows_lettered {
            History::with_rows_lettered(rules)
        } else {
            History::new(rules)
        };
        if let Some(path) = &self.file {
            history.add_file(path, &self.table.options())?;
        }
        history.add_typed(&self.typed)?;
        let warnings = Vec::from_iter(history.first_overheard().map(|shot| {
            format!(
                "shot {shot} tells more than reveal={} does; are the rules right?",
                rules.reveal()
            )
        }));
        Ok((history, warnings))
    }
}

fn places(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells.iter().map(|cell| (cell.row(), cell.column())).collect()
}

/// In decimal digits.
#[pyfunction]
pub fn count(py: Python, settings: Settings) -> PyResult<String> {
    settings.call(py).make(py, move |caller| {
        Ok(battlesim::count(&settings.rules.0, &settings.control(caller))?.to_string())
    })
}

#[pyclass(frozen, get_all)]
pub struct Analysis {
    report: Report,
    warnings: Vec<String>,
    /// In reading order, as are the errors.
    chances: Vec<f64>,
    errors: Vec<f64>,
    exact: bool,
    exact_layouts: Option<String>,
    layouts: f64,
    /// The rows and columns of the next turn's cells.
    turn: Vec<(usize, usize)>,
}

#[pyfunction]
pub fn analyze(
    py: Python,
    settings: Settings,
    shots: HistorySpec,
    habit: Habit,
) -> PyResult<Analysis> {
    settings.call(py).make(py, move |caller| {
        let (history, warnings) = shots.history(&settings.rules.0)?;
        let mut analysis = battlesim::analyze_with(&history, &habit.0, &settings.control(caller))?;
        let mut turn = places(analysis.volley());
        if let Some(strategy) = settings.all(caller)?.first() {
            analysis = analysis.with_advice(strategy, settings.seed)?;
            turn = places(analysis.advice());
        }
        let cells = settings.rules.0.board().cells();
        Ok(Analysis {
            report: Report::new(&analysis, analysis.to_table()),
            warnings,
            chances: cells.iter().map(|cell| analysis.chance(cell)).collect(),
            errors: cells.iter().map(|cell| analysis.standard_error(cell)).collect(),
            exact: analysis.is_exact(),
            exact_layouts: analysis.exact_layouts().map(|count| count.to_string()),
            layouts: analysis.layouts(),
            turn,
        })
    })
}

#[pyclass(frozen, get_all)]
pub struct Optimum {
    report: Report,
    warnings: Vec<String>,
    layouts: u64,
    total_shots: Option<u64>,
    mean: f64,
    best: Vec<(usize, usize)>,
}

#[pyfunction]
pub fn solve(
    py: Python,
    settings: Settings,
    shots: Option<HistorySpec>,
    habit: Habit,
) -> PyResult<Optimum> {
    settings.call(py).make(py, move |caller| {
        let (rules, control) = (&settings.rules.0, &caller.control);
        let (optimum, warnings) = match shots.map(|shots| shots.history(rules)).transpose()? {
            Some((history, warnings)) => {
                (battlesim::solve_expecting(&history, &habit.0, control)?, warnings)
            }
            None => (battlesim::solve(rules, control)?, Vec::new()),
        };
        Ok(Optimum {
            report: Report::new(&optimum, optimum.to_table()),
            warnings,
            layouts: optimum.layouts(),
            total_shots: optimum.total_shots(),
            mean: optimum.mean(),
            best: places(optimum.best_shots()),
        })
    })
}
