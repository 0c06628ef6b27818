//! The files that we read and write.

pub(crate) mod output;
pub(crate) mod per_game;
pub(crate) mod results;
pub(crate) mod table;
