//! The one error type.

use super::message::Message;
use std::fmt;

/// Why something could not be done.
///
/// The message names the cause and, where there is one, the fix. The kinds that can name a setting
/// hold a [`Message`], which lets a front end put that in its own terms.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument or an input file is wrong.
    Input(Message),
    /// The input was fine, but the work failed: a disk filled up, say.
    Failed(String),
    /// It is proved that the fleet has no layout.
    DoesNotFit(Message),
    /// The work is beyond a fixed limit: a fleet too crowded to draw, or a board too large to solve.
    OutOfReach(Message),
    /// Some ships are no layout under the rules.
    IllegalLayout(String),
    /// A cell is off the board or was shot before, or the game is over.
    IllegalShot(String),
    /// No layout gives the answers that were heard.
    Impossible {
        /// The number of the first shot that is proved impossible, from 1. It is 0 where the fault is
        /// in a drawing or in clues.
        shot: usize,
        /// What is wrong with it.
        message: Message,
    },
    /// An output holds something that may not be replaced, or another run is writing it.
    OutputInUse(Message),
    /// Saved results are not those of the run to resume, or not the shards of one whole run.
    Mismatch(Message),
    /// A strategy or a bot failed in a way that ends the work.
    Strategy(String),
    /// The work was [cancelled](crate::Control::cancel).
    Cancelled,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What it says, with the settings that it names.
    pub fn message(&self) -> Message {
        match self {
            Error::Input(message)
            | Error::DoesNotFit(message)
            | Error::OutOfReach(message)
            | Error::Impossible { message, .. }
            | Error::OutputInUse(message)
            | Error::Mismatch(message) => message.clone(),
            Error::Failed(text)
            | Error::IllegalLayout(text)
            | Error::IllegalShot(text)
            | Error::Strategy(text) => text.as_str().into(),
            Error::Cancelled => "interrupted".into(),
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
        f.write_str(&self.message())
    }
}

impl std::error::Error for Error {}

impl From<Error> for Message {
    fn from(error: Error) -> Message {
        error.message()
    }
}

/// Makes an [`Error::Input`] from a format string, or from the parts of a message in brackets.
#[macro_export]
macro_rules! bad_input {
    ([$($parts:tt)*]) => { $crate::base::error::Error::Input($crate::base::message::message![$($parts)*]) };
    ($($message:tt)*) => { $crate::base::error::Error::Input(format!($($message)*).into()) };
}

/// Returns what [`bad_input`] makes.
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
