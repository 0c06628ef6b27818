//! The one error type.

use std::fmt;

/// Why something could not be done.
///
/// The message names the cause and, where there is one, the fix. It names a setting in backticks,
/// such as `overwrite`, for a front end to put in its own terms.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument or an input file is wrong.
    Input(String),
    /// The input was fine, but the work failed: a disk filled up, say.
    Failed(String),
    /// It is proved that the fleet has no layout.
    DoesNotFit(String),
    /// The work is beyond a fixed limit: a fleet too crowded to draw, or a board too large to solve.
    OutOfReach(String),
    /// Some ships are no layout under the rules.
    IllegalLayout(String),
    /// A cell is off the board or was shot before, or the game is over.
    IllegalShot(String),
    /// No layout gives the answers that were heard.
    Impossible {
        /// The number of the first shot that is proved impossible, from 1.
        shot: usize,
        /// What is wrong with it.
        message: String,
    },
    /// An output holds something that may not be replaced, or another run is writing it.
    OutputInUse(String),
    /// Saved results are not those of the run to resume, or not the shards of one whole run.
    Mismatch(String),
    /// A strategy or a bot failed in a way that ends the work.
    Strategy(String),
    /// The work was [cancelled](crate::Control::cancel).
    Cancelled,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[doc(hidden)]
    pub fn message(&self) -> &str {
        match self {
            Error::Input(message)
            | Error::Failed(message)
            | Error::DoesNotFit(message)
            | Error::OutOfReach(message)
            | Error::IllegalLayout(message)
            | Error::IllegalShot(message)
            | Error::Impossible { message, .. }
            | Error::OutputInUse(message)
            | Error::Mismatch(message)
            | Error::Strategy(message) => message,
            Error::Cancelled => "interrupted",
        }
    }

    /// Whether the same call would fail again for what it was given. The command exits with 2 for
    /// these.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Error::Failed(_) | Error::Strategy(_) | Error::Cancelled)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error::Input`] from a format string.
#[macro_export]
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::base::error::Error::Input(format!($($message)*)) };
}

/// Returns an [`Error::Input`] made from a format string.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::base::error::bad_input!($($message)*)) };
}

/// Makes an [`Error::Failed`] from a format string.
#[macro_export]
macro_rules! failure {
    ($($message:tt)*) => { $crate::base::error::Error::Failed(format!($($message)*)) };
}

pub use {bad_input, failure, refuse};
