//! What a shot loses against a reference strategy. `docs/reference/review.md` has the definitions.
//!
//! The `reference` finishes games that others began. `split` uses that to share a strategy's gap
//! among its shots, on the true layout. `grader` does so for a game of a `log`, on layouts that are
//! drawn from each position. `parts` says what kind of shot each was, and `blunders` which were wasted.

mod blunders;
pub mod grader;
pub mod log;
pub mod parts;
mod reference;
pub mod split;
