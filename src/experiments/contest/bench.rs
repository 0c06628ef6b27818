//! The bots that have been taken out of a tournament, as all its threads see them.

use super::Contest;
use super::standings::{Disqualification, Entrant, Kind};
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::bots::MOST_TIMEOUTS;
use std::sync::OnceLock;

pub(super) struct Bench<'a> {
    pub contest: &'a Contest,
    /// For each side.
    out: Vec<OnceLock<Disqualification>>,
    has_saved_games: Vec<bool>,
}

impl<'a> Bench<'a> {
    pub fn new(contest: &'a Contest, entrants: &[Entrant]) -> Bench<'a> {
        let seat = |entrant: &Entrant| {
            entrant.disqualification.clone().map_or(OnceLock::new(), OnceLock::from)
        };
        let has_saved_games = entrants.iter().map(|entrant| entrant.has_saved_games).collect();
        Bench { contest, out: entrants.iter().map(seat).collect(), has_saved_games }
    }

    pub fn get(&self, side: usize) -> Option<&Disqualification> {
        self.out[side].get()
    }

    pub fn is_in(&self, side: usize) -> bool {
        self.get(side).is_none()
    }

    /// Whether some pair is left to play.
    pub fn has_a_pair(&self) -> bool {
        self.contest.pairs().into_iter().any(|[a, b]| self.is_in(a) && self.is_in(b))
    }

    /// What a side's `work` gave, or nothing if that was a bot's fault that takes it out. Our own
    /// failures are [`Error::Failed`], and take nobody out.
    pub fn judge<T>(&self, side: usize, work: Result<T>) -> Result<Option<T>> {
        let strategy = &self.contest.run.strategies[side];
        match (work, strategy.command()) {
            (Err(error @ (Error::Input(_) | Error::Strategy(_))), Some(command))
                if self.contest.kind != Kind::Duel =>
            {
                let reason = reason(&error, command);
                // The fault may well be the user's: another folder, or a missing interpreter.
                if self.has_saved_games[side] && !reason.ends_with(&timed_out()) {
                    return Err(Error::Strategy(format!(
                        "{} cannot start, and disqualifying it would drop its saved games; \
                         repair it, or start a new file\n{error}",
                        quoted(strategy.name())
                    )));
                }
                let _ = self.out[side].set(Disqualification {
                    name: strategy.name().into(),
                    reason,
                    error,
                });
                Ok(None)
            }
            (work, _) => work.map(Some),
        }
    }

    /// Takes in whether each of a side's games timed out, in order. Each of its processes counts
    /// them too, but with many threads none may see enough.
    pub fn count_timeouts(
        &self,
        side: usize,
        entrant: &mut Entrant,
        timeouts: &[bool],
    ) -> Result<()> {
        let Some(command) = self.contest.run.strategies[side].command() else { return Ok(()) };
        for &has_timed_out in timeouts.iter().filter(|_| self.contest.kind != Kind::Duel) {
            entrant.timeouts_in_a_row =
                if has_timed_out { entrant.timeouts_in_a_row + 1 } else { 0 };
            if entrant.timeouts_in_a_row >= MOST_TIMEOUTS {
                let message = format!("the bot {} {}", quoted(command), timed_out());
                self.judge::<()>(side, Err(Error::Strategy(message)))?;
            }
        }
        Ok(())
    }
}

fn timed_out() -> String {
    format!("timed out in {MOST_TIMEOUTS} games in a row")
}

/// The cause without the command, and without what depends on the game or the thread.
fn reason(error: &Error, command: &str) -> String {
    let message = error.message();
    let cause = message.lines().next().unwrap_or_default();
    if cause.contains(&timed_out()) {
        return format!("it {}", timed_out());
    }
    cause.replace(&format!("the bot {}", quoted(command)), "it")
}
