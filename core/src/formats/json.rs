//! The files that hold one JSON value: habits and weights.

use super::messages::{NOT_UTF_8, at_line, is_garbled};
use super::reader::TextFile;
use crate::base::error::{Result, bad_input, refuse};
use crate::strategies::lookahead::weights::Weights;
use crate::system::output::{Output, Replace};
use std::path::Path;

const MAX_BYTES: usize = 1 << 26;

/// `kind` is what the file is called in a message.
pub(super) fn load<T>(path: &Path, kind: &str, parse: fn(&str) -> Result<T>) -> Result<T> {
    let file = TextFile::open(path)?;
    let name = file.name().to_owned();
    let mut text = String::new();
    file.for_each_line(|number, line| {
        if is_garbled(line) {
            return Err(at_line(&name, number, format!("the line {NOT_UTF_8}")));
        }
        text += line;
        if text.len() > MAX_BYTES {
            refuse!("{name}: {kind} has at most {} MB", MAX_BYTES >> 20);
        }
        Ok(())
    })?;
    parse(&text).map_err(|cause| bad_input!(["{name}: ", cause]))
}

impl Weights {
    /// Reads a weights file.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the file's name and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Weights> {
        load(path.as_ref(), "a weights file", Weights::from_json)
    }

    /// Writes a weights file.
    ///
    /// # Errors
    ///
    /// [`Error::OutputInUse`](crate::Error::OutputInUse) for a file that is not empty,
    /// [`Error::Input`](crate::Error::Input) for a path that cannot be written, and
    /// [`Error::Failed`](crate::Error::Failed) if writing fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::claim(path.as_ref(), Replace::Nothing)?.replace(&self.to_json())
    }

    /// As [`Weights::save`], whatever the file holds.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::claim(path.as_ref(), Replace::Anything)?.replace(&self.to_json())
    }
}
