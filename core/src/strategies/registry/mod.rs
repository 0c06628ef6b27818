//! The built-in strategies by name. Help, `strategies`, the tests and the benches all read this.

mod built_in;
mod recipe;
#[cfg(test)]
mod tests;

pub use built_in::BuiltIn;
pub use recipe::{Readers, Recipe, parse, parse_with};
