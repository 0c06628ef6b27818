//! The one error type.

use std::fmt;

/// Why something could not be done. The message names the cause and, where there is one, the fix.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument or an input file is wrong.
    Input(String),
    /// The input was fine, but the work failed: a disk filled up, say.
    Failed(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Error::Input(message) | Error::Failed(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error::Input`] from a format string.
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::base::error::Error::Input(format!($($message)*)) };
}

/// Returns an [`Error::Input`] made from a format string.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::base::error::bad_input!($($message)*)) };
}

/// Makes an [`Error::Failed`] from a format string.
macro_rules! failure {
    ($($message:tt)*) => { $crate::base::error::Error::Failed(format!($($message)*)) };
}

pub(crate) use {bad_input, failure, refuse};
