//! Ranges of games on many threads, folded into results.

pub(crate) mod basis;
pub(crate) mod results;
pub(crate) mod schedule;
pub(crate) mod setup;
pub(crate) mod summary;
pub(crate) mod tally;
pub(crate) mod until;
