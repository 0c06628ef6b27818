//! Compares the strategies of saved results, pair by pair.
//!
//! `files` and `rows` read each `sample`, and `suspects` refuses a table that may have been
//! misread. `comparison` tests the pairs, and `by_setting` keeps settings apart.

pub(crate) mod by_setting;
pub(crate) mod comparison;
mod files;
mod rows;
mod sample;
mod suspects;

pub use comparison::{Comparison, Pair, compare};
