//! How somebody hides.

use crate::errors::guarded;
use crate::pickling::{Reduced, reduced};
use crate::rules::Rules;
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, eq, from_py_object, module = "_battlesim.native")]
#[derive(Clone, PartialEq)]
pub struct Habit(pub battlesim::Habit);

#[pymethods]
impl Habit {
    /// From a name or a path.
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Habit> {
        py.detach(|| guarded(|| text.parse().map(Habit)))
    }

    /// `text` is a name, or else the text of a habit file.
    #[staticmethod]
    fn restore(py: Python, text: &str, is_named: bool) -> PyResult<Habit> {
        if is_named { Habit::new(py, text) } else { Habit::from_json(text) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let text = match self.0.board() {
            Some(board) => guarded(|| self.0.to_json(board))?,
            None => self.name(),
        };
        reduced::<Habit>(py, (text, self.is_named()))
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

    fn is_named(&self) -> bool {
        self.0.board().is_none()
    }

    fn to_json(&self, rules: Rules) -> PyResult<String> {
        guarded(|| self.0.to_json(rules.0.board()))
    }

    fn save(&self, py: Python, rules: Rules, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let save = if overwrite { battlesim::Habit::save_over } else { battlesim::Habit::save };
        py.detach(|| guarded(|| save(&self.0, rules.0.board(), path)))
    }
}
