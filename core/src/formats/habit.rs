//! Habit files, and the names of placers and habits that stand for files.

use super::json;
use crate::base::error::{Error, Result};
use crate::base::text::unknown;
use crate::layouts::{Habit, Placer};
use crate::rules::{Board, Rules};
use crate::system::output::{Output, Replace};
use std::path::Path;
use std::str::FromStr;

impl Habit {
    /// Reads a habit file.
    ///
    /// # Errors
    ///
    /// [`Error::Input`], with the file's name and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Habit> {
        Ok(json::load(path.as_ref(), "a habit file", Habit::from_json)?.read_from(path.as_ref()))
    }

    /// Writes a habit file for this board.
    ///
    /// # Errors
    ///
    /// [`Error::OutputInUse`] for a file that is not empty, and [`Error::Input`] for a habit of
    /// another board or a path that cannot be written.
    pub fn save(&self, board: Board, path: impl AsRef<Path>) -> Result<()> {
        Output::claim(path.as_ref(), Replace::Nothing)?.replace(&self.to_json(board)?)
    }

    /// As [`Habit::save`], whatever the file holds.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, board: Board, path: impl AsRef<Path>) -> Result<()> {
        Output::claim(path.as_ref(), Replace::Anything)?.replace(&self.to_json(board)?)
    }
}

/// `uniform`, `edge`, `apart`, `people`, or the path of a habit file, with or without `habit:`.
impl FromStr for Habit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Habit> {
        let text = text.trim();
        if let Some(habit) = Habit::named(text) {
            return Ok(habit);
        }
        if let Some(path) = text.strip_prefix("habit:") {
            return Habit::load(path);
        }
        if !Path::new(text).exists() && text.chars().all(char::is_alphanumeric) {
            return Err(unknown("habit", text, Habit::names().chain(["PATH"])));
        }
        Habit::load(text)
    }
}

impl Placer {
    /// A placer as the command line names it: as it parses, `file:PATH` or `habit:PATH`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for an unknown name, or a file that cannot be read.
    pub fn read(text: &str, rules: &Rules) -> Result<Placer> {
        match text.split_once(':') {
            Some(("file", path)) => Placer::from_file(path, rules),
            Some(("habit", path)) => Ok(Habit::load(path)?.into()),
            _ => text.parse(),
        }
    }
}
