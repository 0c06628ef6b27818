//! Saving a habit, which spares a file that holds an unfinished run.

use crate::base::error::Result;
use crate::io::output::Output;
use crate::layouts::Habit;
use crate::rules::Board;
use std::path::Path;

impl Habit {
    /// Writes a habit file for this board.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for a habit of another board, or a path that cannot be
    /// written. [`Error::OutputInUse`](crate::Error::OutputInUse) if it holds an unfinished run.
    pub fn save(&self, board: Board, path: impl AsRef<Path>) -> Result<()> {
        let text = self.to_json(board)?;
        Output::claim(path.as_ref())?.replace(&text)
    }
}
