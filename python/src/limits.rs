//! The limits of play: the best chance within some shots, the worst case, and bounds on the mean.

use crate::exact::{HistorySpec, places};
use crate::habits::Habit;
use crate::reports::Report;
use crate::settings::Settings;
use pyo3::prelude::*;

#[pyclass(frozen, get_all)]
pub struct BestChance {
    report: Report,
    warnings: Vec<String>,
    layouts: u64,
    won: Option<u64>,
    chance: f64,
    best: Vec<(usize, usize)>,
}

#[pyfunction]
pub fn solve_within(
    py: Python,
    settings: Settings,
    shots: HistorySpec,
    habit: Habit,
    limit: usize,
) -> PyResult<BestChance> {
    settings.call(py).make(py, move |caller| {
        let (history, warnings) = shots.history(&settings.rules.0)?;
        let best = battlesim::solve_within(&history, &habit.0, limit, &caller.control)?;
        Ok(BestChance {
            report: Report::new(&best, best.to_table()),
            warnings,
            layouts: best.layouts(),
            won: best.won(),
            chance: best.chance(),
            best: places(best.best_shots()),
        })
    })
}

#[pyclass(frozen, get_all)]
pub struct WorstCase {
    report: Report,
    warnings: Vec<String>,
    layouts: u64,
    shots: usize,
    best: Vec<(usize, usize)>,
}

#[pyfunction]
pub fn solve_worst(
    py: Python,
    settings: Settings,
    shots: HistorySpec,
    habit: Habit,
) -> PyResult<WorstCase> {
    settings.call(py).make(py, move |caller| {
        let (history, warnings) = shots.history(&settings.rules.0)?;
        let worst = battlesim::solve_worst(&history, &habit.0, &caller.control)?;
        Ok(WorstCase {
            report: Report::new(&worst, worst.to_table()),
            warnings,
            layouts: worst.layouts(),
            shots: worst.shots(),
            best: places(worst.best_shots()),
        })
    })
}

#[pyclass(frozen, get_all)]
pub struct Bounds {
    report: Report,
    lower: f64,
    upper: f64,
    upper_interval: Option<(f64, f64)>,
    exact: bool,
}

#[pyfunction]
pub fn solve_bounds(py: Python, settings: Settings) -> PyResult<Bounds> {
    settings.call(py).make(py, move |caller| {
        let bounds = battlesim::solve_bounds(&settings.bare_run(caller)?)?;
        Ok(Bounds {
            report: Report::new(&bounds, bounds.to_table()),
            lower: bounds.lower(),
            upper: bounds.upper(),
            upper_interval: bounds.upper_interval(),
            exact: bounds.is_exact(),
        })
    })
}
