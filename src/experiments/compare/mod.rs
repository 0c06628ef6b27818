//! Compares the strategies of saved results, pair by pair.

pub(crate) mod by_setting;
pub(crate) mod comparison;
mod files;
mod rows;
mod sample;
mod suspects;

pub use comparison::{Comparison, Pair, compare};
