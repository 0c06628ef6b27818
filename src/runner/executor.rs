//! What passes between a run and the other processes that play its games.

use super::results::Results;
use crate::base::error::Result;
use crate::base::message::Message;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Some consecutive games of a run or a sweep. Serde can send it to another process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The values that tell the settings of a sweep apart. A run has none.
    pub(crate) setting: Vec<String>,
    pub(crate) games: Range<u64>,
    /// The games of the whole run.
    pub(crate) planned: u64,
    pub(crate) keeps_scores: bool,
}

/// The games of a [`Task`], or why its setting cannot be played. Serde can send it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskResults(pub(crate) std::result::Result<Results, Message>);

/// Waits a moment for a submitted [`Task`], and gives its results if they have come.
pub type PendingTask = Box<dyn FnMut() -> Result<Option<TaskResults>>>;

/// Has the games of a run or a sweep played elsewhere, as by a pool of processes or a cluster.
///
/// It decides where and when each [`Task`] is played. There, the same run or sweep must be built
/// again, and asked to [`play_task`](crate::Run::play_task).
pub trait Executor {
    /// About how many tasks the work is to be split into. The results do not depend on it.
    fn tasks(&self) -> u64;

    /// Queues a task, and does not wait for it.
    ///
    /// # Errors
    ///
    /// Any error ends the work.
    fn submit(&self, task: &Task) -> Result<PendingTask>;
}
