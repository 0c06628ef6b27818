//! Scoring the cells of a position. No strategy or I/O lives here.

pub(crate) mod density;
pub(crate) mod learned;
