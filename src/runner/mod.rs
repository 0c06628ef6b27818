//! Plays solo games on a pool of threads, and sums them up and saves them as results.

pub(crate) mod bot_check;
pub(crate) mod bot_record;
pub(crate) mod checkpoint;
pub(crate) mod command_line;
pub(crate) mod executor;
pub(crate) mod files;
pub(crate) mod identity;
pub(crate) mod listing;
pub(crate) mod positions;
pub(crate) mod replay;
pub(crate) mod results;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod workers;
