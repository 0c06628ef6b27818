//! What was seen of a bot that its scores do not show.

use crate::game::score::Outcome;
use crate::rules::Rules;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct BotLog {
    /// The shots, or volleys, that it chose in time.
    pub moves: u64,
    /// How long we waited for them.
    pub time: Duration,
    /// For one move, or for one round of many tables.
    pub longest_wait: Duration,
    pub first_fault: Option<BotFault>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BotFault {
    /// The number of the solo game.
    pub game: u64,
    pub outcome: Outcome,
    /// The cause, and on further lines the evidence.
    pub story: String,
    /// With the fleet that it shot at.
    pub rules: Rules,
    pub move_time: Duration,
}

/// Times differ from run to run, so they play no part.
impl PartialEq for BotLog {
    fn eq(&self, other: &BotLog) -> bool {
        let game = |log: &BotLog| log.first_fault.as_ref().map(|fault| (fault.game, fault.outcome));
        game(self) == game(other)
    }
}

/// The log that all the threads of one bot write to.
#[derive(Clone, Debug, Default)]
pub struct SharedBotLog(Arc<Mutex<BotLog>>);

impl SharedBotLog {
    fn lock(&self) -> MutexGuard<'_, BotLog> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn add_moves(&self, moves: usize, wait: Duration) {
        let mut log = self.lock();
        log.moves += moves as u64;
        log.time += wait;
        log.longest_wait = log.longest_wait.max(wait);
    }

    /// Keeps the fault of the earliest game, whichever thread came to it first.
    pub(crate) fn add_fault(&self, fault: BotFault) {
        let first = &mut self.lock().first_fault;
        if first.as_ref().is_none_or(|first| fault.game < first.game) {
            *first = Some(fault);
        }
    }

    /// Gives what it holds, and starts afresh.
    pub fn take(&self) -> BotLog {
        std::mem::take(&mut self.lock())
    }
}
