//! The rules of a game.

use crate::errors::guarded;
use pyo3::prelude::*;
use std::collections::HashMap;

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Rules(pub battlesim::Rules);

#[pymethods]
impl Rules {
    /// `changes` has the text of some flags, by name.
    #[new]
    fn new(preset: &str, changes: HashMap<String, String>) -> PyResult<Rules> {
        guarded(|| {
            let preset: battlesim::Rules = preset.parse()?;
            let text = |name: &str, own: String| changes.get(name).cloned().unwrap_or(own);
            let board = text("board", preset.board().to_string()).parse()?;
            let fleet = text("fleet", preset.fleet().to_string()).parse()?;
            let rules = battlesim::Rules::new(board, fleet)?
                .with_touch(text("touch", preset.touch().to_string()).parse()?)
                .with_reveal(text("reveal", preset.reveal().to_string()).parse()?)
                .with_turns(text("turns", preset.turns().to_string()).parse()?)
                .with_salvo(text("salvo", preset.salvo().to_string()).parse()?);
            Ok(Rules(rules))
        })
    }

    /// The text of every flag.
    fn flags(&self) -> Vec<(&str, String)> {
        vec![
            ("board", self.0.board().to_string()),
            ("fleet", self.0.fleet().to_string()),
            ("touch", self.0.touch().to_string()),
            ("reveal", self.0.reveal().to_string()),
            ("turns", self.0.turns().to_string()),
            ("salvo", self.0.salvo().to_string()),
        ]
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.board().height(), self.0.board().width())
    }

    fn lengths(&self) -> &[usize] {
        self.0.fleet().lengths()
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
