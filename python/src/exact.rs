//! Counts, chances, drawn layouts and optima.

use crate::errors::Result;
use crate::habits::Habit;
use crate::layouts::{Layouts, MOST_LAYOUTS};
use crate::positions::Positions;
use crate::reports::Report;
use crate::settings::{Settings, TableSpec};
use battlesim::{Cell, Error, History};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use std::path::PathBuf;

/// Positions go to the library in groups, which bounds the memory beside the result.
const POSITIONS_AT_ONCE: usize = 1 << 16;

/// What is known of a position.
#[derive(FromPyObject)]
pub struct HistorySpec {
    file: Option<PathBuf>,
    drawing: Option<String>,
    typed: String,
    clues: Vec<String>,
    rows_lettered: bool,
    land: Option<String>,
    table: TableSpec,
}

impl HistorySpec {
    /// The rules as they lie on the table. The person names the land as they name their shots.
    fn rules(&self, rules: &battlesim::Rules) -> Result<battlesim::Rules> {
        let land = self.land.clone().unwrap_or_else(|| rules.land().to_string());
        if !self.rows_lettered {
            return rules.clone().with_values([("land", land)]);
        }
        Ok(rules.transposed().with_values([("land", land)])?.transposed())
    }

    /// Each cell by its name, in the order in which they lie on the table.
    fn cells(&self, rules: &battlesim::Rules) -> Vec<Cell> {
        let named = |cell: Cell| match self.rows_lettered {
            true => Cell::new(cell.row(), cell.column()),
            false => Some(cell),
        };
        rules.board().cells().iter().filter_map(named).collect()
    }

    /// With any warnings.
    pub fn history(&self, rules: &battlesim::Rules) -> Result<(History, Vec<String>)> {
        let rules = &self.rules(rules)?;
        let mut history = if self.rows_lettered {
            History::with_rows_lettered(rules)
        } else {
            History::new(rules)
        };
        if let Some(path) = &self.file {
            history.add_file(path, &self.table.options())?;
        }
        if let Some(drawing) = &self.drawing {
            history.add_drawing(drawing)?;
        }
        history.add_typed(&self.typed)?;
        for clue in &self.clues {
            history.add_clue(clue)?;
        }
        let warnings = Vec::from_iter(history.first_overheard().map(|shot| {
            format!(
                "shot {shot} tells more than reveal={} does; are the rules right?",
                rules.reveal()
            )
        }));
        Ok((history, warnings))
    }
}

pub fn places(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells.iter().map(|cell| (cell.row(), cell.column())).collect()
}

/// In decimal digits, with any warnings.
#[pyfunction]
pub fn count(
    py: Python,
    settings: Settings,
    shots: HistorySpec,
) -> PyResult<(String, Vec<String>)> {
    settings.call(py).make(py, move |caller| {
        let (history, warnings) = shots.history(&settings.rules.0)?;
        Ok((battlesim::count_position(&history, &settings.control(caller))?.to_string(), warnings))
    })
}

#[pyclass(frozen, get_all)]
pub struct Analysis {
    report: Report,
    warnings: Vec<String>,
    /// In reading order, as are the next three.
    chances: Vec<f64>,
    errors: Vec<f64>,
    sinks: Vec<f64>,
    bits: Vec<f64>,
    exact: bool,
    exact_layouts: Option<String>,
    layouts: f64,
    /// The rows and columns of the next turn's cells.
    turn: Vec<(usize, usize)>,
}

#[pyfunction]
pub fn analyze(py: Python, settings: Settings, shots: HistorySpec) -> PyResult<Analysis> {
    settings.call(py).make(py, move |caller| {
        let (history, warnings) = shots.history(&settings.rules.0)?;
        let mut analysis =
            battlesim::analyze_against(&history, &settings.placer()?, &settings.control(caller))?;
        let mut turn = places(analysis.volley());
        if let Some(strategy) = settings.all(caller)?.first() {
            analysis = analysis.with_advice(strategy, settings.seed)?;
            turn = places(analysis.advice());
        }
        let cells = shots.cells(&settings.rules.0);
        let by_cell = |value: fn(&battlesim::Analysis, Cell) -> f64| {
            cells.iter().map(|&cell| value(&analysis, cell)).collect()
        };
        Ok(Analysis {
            report: Report::new(&analysis, analysis.to_table()),
            warnings,
            chances: by_cell(battlesim::Analysis::chance),
            errors: by_cell(battlesim::Analysis::standard_error),
            sinks: by_cell(battlesim::Analysis::sinking_chance),
            bits: by_cell(battlesim::Analysis::bits),
            exact: analysis.is_exact(),
            exact_layouts: analysis.exact_layouts().map(|count| count.to_string()),
            layouts: analysis.layouts(),
            turn,
        })
    })
}

#[pyclass(frozen, get_all)]
pub struct Question {
    report: Report,
    warnings: Vec<String>,
    chances: Vec<f64>,
    errors: Vec<f64>,
    exact: bool,
    bits: f64,
}

#[pyfunction]
pub fn ask(
    py: Python,
    settings: Settings,
    shots: HistorySpec,
    region: String,
) -> PyResult<Question> {
    settings.call(py).make(py, move |caller| {
        let (history, warnings) = shots.history(&settings.rules.0)?;
        let question =
            battlesim::ask(&history, &region, &settings.placer()?, &settings.control(caller))?;
        Ok(Question {
            report: Report::new(&question, question.to_table()),
            warnings,
            chances: question.chances().to_vec(),
            errors: question.standard_errors().to_vec(),
            exact: question.is_exact(),
            bits: question.bits(),
        })
    })
}

/// The layouts, their weights unless they are exact, and any warnings.
type Drawn = (Layouts, Option<Vec<f64>>, Vec<String>);

#[pyfunction]
pub fn draw_layouts(py: Python, settings: Settings, shots: HistorySpec) -> PyResult<Drawn> {
    settings.call(py).make(py, move |caller| {
        let (history, mut warnings) = shots.history(&settings.rules.0)?;
        let (count, control) = (settings.games().unwrap_or(1), settings.control(caller));
        if count > MOST_LAYOUTS {
            return Err(Error::Input("`place` gives at most 1,000,000 layouts".into()));
        }
        let drawn =
            battlesim::draw_layouts(&history, &settings.placer()?, count, settings.seed, &control)?;
        warnings.extend(drawn.warning());
        let layouts = Vec::from_iter(drawn.iter().map(<[_]>::to_vec));
        let weights = (!drawn.is_exact()).then(|| drawn.weights().to_vec());
        Ok((Layouts::of(&shots.rules(&settings.rules.0)?, layouts), weights, warnings))
    })
}

/// The chances end to end, and the largest error of each position that was sampled. With
/// `whole_games`, a position stands for all those of its game so far, one for each shot.
#[pyfunction]
pub fn chances<'py>(
    py: Python<'py>,
    settings: Settings,
    positions: &Positions,
    whole_games: bool,
    habit: Habit,
) -> PyResult<(Bound<'py, PyArray1<f64>>, Vec<f64>)> {
    let snapshot = positions.0.clone();
    let (chances, errors) = settings.call(py).make(py, move |caller| {
        let volley = settings.rules.0.volley_size();
        let mut histories = snapshot.entries().iter().flat_map(|entry| {
            let (view, history) = (&entry.view, History::from(&entry.view));
            let called = view.history().len() + view.pending().len();
            let earlier = if whole_games { 0..called } else { 0..0 };
            let answered = earlier.map(move |shot| shot - shot % volley);
            answered.chain([view.history().len()]).map(move |shots| history.after(shots))
        });
        let (mut chances, mut errors) = (Vec::new(), Vec::new());
        loop {
            let group = Vec::from_iter(histories.by_ref().take(POSITIONS_AT_ONCE));
            if group.is_empty() {
                return Ok((chances, errors));
            }
            for found in battlesim::analyze_many(&group, &habit.0, &settings.control(caller))? {
                chances.extend_from_slice(found.chances());
                errors.extend(found.largest_error());
            }
        }
    })?;
    Ok((chances.into_pyarray(py), errors))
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
