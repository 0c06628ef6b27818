//! Habits, and the work that finds them.

use crate::errors::guarded;
use crate::layouts::Layouts;
use crate::reports::Report;
use crate::rules::Rules;
use crate::settings::Settings;
use battlesim::{Bound, Cell, Equilibrium, Learn};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Habit(pub battlesim::Habit);

#[pymethods]
impl Habit {
    /// From a name or a path.
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Habit> {
        py.detach(|| guarded(|| text.parse().map(Habit)))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Habit> {
        guarded(|| battlesim::Habit::from_json(text).map(Habit))
    }

    #[staticmethod]
    fn safest(rules: Rules) -> PyResult<Habit> {
        guarded(|| Ok(Habit(battlesim::Habit::safest(&rules.0))))
    }

    fn name(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self, rules: Rules) -> PyResult<String> {
        guarded(|| self.0.to_json(rules.0.board()))
    }

    fn save(&self, py: Python, rules: Rules, path: PathBuf) -> PyResult<()> {
        py.detach(|| guarded(|| self.0.save(rules.0.board(), path)))
    }
}

/// What there is to learn from.
#[derive(FromPyObject)]
pub enum Seen {
    Layouts(Layouts),
    File(PathBuf),
    Counts(Vec<(String, u64)>),
}

/// A mean with its interval.
type Estimate = (f64, Option<(f64, f64)>);

/// It gives the gain too.
#[pyfunction]
pub fn learn(
    py: Python,
    settings: Settings,
    seen: Seen,
) -> PyResult<(Report, Habit, Option<Estimate>)> {
    settings.call(py).make(py, move |caller| {
        let rules = &settings.rules.0;
        let learn = match seen {
            Seen::Layouts(layouts) => Learn::from_layouts(rules, layouts.iter())?,
            Seen::File(path) => Learn::from_file(path, rules)?,
            Seen::Counts(counts) => {
                let mut parsed = Vec::new();
                for (cell, count) in counts {
                    parsed.push((cell.parse::<Cell>()?, count));
                }
                Learn::from_counts(parsed)
            }
        };
        let learn = settings.output.iter().fold(learn, Learn::output);
        let learned = learn.fit(&settings.bare_run(caller)?)?;
        let gain = learned.gain().map(|gain| (gain.mean(), gain.interval()));
        Ok((Report::new(&learned, learned.to_table()), Habit(learned.habit().clone()), gain))
    })
}

/// It gives both ends, and whether they are exact.
#[pyfunction]
pub fn equilibrium(py: Python, settings: Settings) -> PyResult<(Report, Habit, [f64; 2], bool)> {
    settings.call(py).make(py, move |caller| {
        let search = settings.output.iter().fold(Equilibrium::new(), Equilibrium::output);
        let value = search.search(&settings.bare_run(caller)?)?;
        let ends = [value.lower(), value.upper()].map(|end: Bound| end.mean);
        let report = Report::new(&value, value.to_table());
        Ok((report, Habit(value.habit().clone()), ends, value.is_exact()))
    })
}
