//! The rules of a game.

use crate::errors::guarded;
use crate::pickling::{Reduced, reduced};
use pyo3::prelude::*;

#[pyclass(frozen, from_py_object, module = "_battlesim.native")]
#[derive(Clone)]
pub struct Rules(pub battlesim::Rules);

#[pymethods]
impl Rules {
    /// `changes` has the text of some flags, by name.
    #[new]
    fn new(preset: &str, changes: Vec<(String, String)>) -> PyResult<Rules> {
        guarded(|| preset.parse::<battlesim::Rules>()?.with_values(changes).map(Rules))
    }

    #[staticmethod]
    fn restore(flags: Vec<(String, String)>) -> PyResult<Rules> {
        Rules::new(battlesim::defaults::RULES, flags)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Rules>(py, (self.flags(),))
    }

    /// The text of every flag, and of `land` only where there is some.
    fn flags(&self) -> Vec<(&str, String)> {
        self.0.values().into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.board().height(), self.0.board().width())
    }

    fn lengths(&self) -> &[usize] {
        self.0.fleet().lengths()
    }

    fn shapes(&self) -> Vec<String> {
        self.0.fleet().shapes().iter().map(ToString::to_string).collect()
    }

    /// The row and the column of each cell of land.
    fn land(&self) -> Vec<(usize, usize)> {
        self.0.land().iter().map(|cell| (cell.row(), cell.column())).collect()
    }

    /// The row and the column of a cell such as `F7`, which may be off this board.
    #[staticmethod]
    fn locate(cell: &str) -> PyResult<(usize, usize)> {
        guarded(|| cell.parse().map(|cell: battlesim::Cell| (cell.row(), cell.column())))
    }
}

#[pyfunction]
pub fn presets() -> Vec<&'static str> {
    battlesim::Rules::presets().collect()
}
