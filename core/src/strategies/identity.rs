//! A digest of what a strategy's name stands for. Files hold these, so they may never change.

use crate::base::text::digest;

/// Who wrote a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn,
    /// A bot.
    Program,
    /// The user, in Rust or Python.
    User,
}

/// `definition` is all that decides the shots, apart from the revision. The result starts with a
/// letter, so that a spreadsheet does not take it for a number.
pub(super) fn identity(origin: Origin, definition: &str, revision: u32) -> String {
    let letter = match origin {
        Origin::BuiltIn => 'b',
        Origin::Program => 'p',
        Origin::User => 'u',
    };
    format!("{letter}{}", digest(format!("{definition}\n{revision}").into_bytes()))
}
