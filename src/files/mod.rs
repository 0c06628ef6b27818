//! The files that we read and write.

pub(crate) mod doubt;
mod grids;
pub(crate) mod ignored;
pub(crate) mod layouts;
pub(crate) mod options;
pub(crate) mod output;
pub(crate) mod per_game;
pub(crate) mod reader;
pub(crate) mod results;
pub(crate) mod shots;
pub(crate) mod table;
