//! Searches that are made of runs: for a better strategy, and for harder layouts.

pub(crate) mod hide;
#[cfg(feature = "cli")]
pub(crate) mod train;
pub(crate) mod tune;

use super::results::Results;
use super::run::Run;
use crate::base::error::Result;
use crate::base::rng::{MAX_SEED, Rng};
use crate::strategies::strategy::Strategy;

/// Plays the runs of a search, and tells its control how much of the whole is spent.
struct Budget<'a> {
    whole: &'a Run,
    spent: u64,
}

impl<'a> Budget<'a> {
    fn new(whole: &'a Run) -> Budget<'a> {
        Budget { whole, spent: 0 }
    }

    fn play(&mut self, run: Run, strategies: Vec<Strategy>) -> Result<Results> {
        let weight = strategies.len() as u64;
        let control = &self.whole.control;
        let run = run.control(control.for_part(self.spent, weight, self.whole.games));
        let results = strategies.into_iter().fold(run, Run::strategy).play_watched(|_| ())?;
        control.stop.check()?;
        self.spent += results.games() * weight;
        Ok(results)
    }
}

/// A seed for part of a search. It is never `seed` itself, which is kept for measuring the result.
fn other_seed(seed: u64, rng: &mut Rng) -> u64 {
    (seed + 1 + rng.next_u64() % MAX_SEED) % (MAX_SEED + 1)
}
