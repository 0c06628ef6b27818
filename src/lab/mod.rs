//! Experiments: runs, contests and searches, with their statistics and reports.

mod advice;
pub(crate) mod bot_check;
mod checkpoint;
pub(crate) mod compare;
pub(crate) mod contest;
pub(crate) mod crew;
mod habit_output;
pub(crate) mod learn;
pub(crate) mod listing;
pub(crate) mod luck;
pub(crate) mod matches;
pub(crate) mod merge;
mod positions;
mod possible_answers;
pub(crate) mod replay;
mod report;
pub(crate) mod results;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod search;
pub(crate) mod stats;
pub(crate) mod sweep;
