//! Searches that are made of runs: for a better strategy, for harder layouts and for the best habit.

pub(crate) mod equilibrium;
pub(crate) mod hide;
pub(crate) mod train;
pub(crate) mod tune;

use crate::base::error::Result;
use crate::base::rng::{MAX_SEED, Rng};
use crate::layouts::Placer;
use crate::runner::results::Results;
use crate::runner::run::Run;
use crate::runner::run::worker::{Groundwork, RunWorkers};
use crate::strategies::strategy::Strategy;
use std::sync::Arc;

/// Plays the runs of a search on one set of workers, and tells its control how much of the whole is spent.
struct Budget<'a, 'workers> {
    whole: &'a Run,
    workers: &'a mut RunWorkers<'workers>,
    /// The last placer with its groundwork.
    groundwork: Option<(Placer, Arc<Groundwork>)>,
    spent: u64,
}

impl Budget<'_, '_> {
    /// Lends `search` the games and the threads of `whole`.
    fn spend<R>(whole: &Run, search: impl FnOnce(&mut Budget) -> Result<R>) -> Result<R> {
        whole.with_workers(whole.games, |workers| {
            search(&mut Budget { whole, workers, groundwork: None, spent: 0 })
        })
    }

    fn play(&mut self, run: Run, strategies: Vec<Strategy>) -> Result<Results> {
        let weight = strategies.len() as u64;
        let control = &self.whole.control;
        let run = run.control(control.for_part(self.spent, weight, self.whole.games));
        let run = strategies.into_iter().fold(run, Run::strategy);
        run.check()?;
        let groundwork = match self.groundwork.take() {
            Some((placer, groundwork))
                if placer == run.placer && groundwork.luck.is_some() == run.is_adjusted =>
            {
                groundwork
            }
            _ => Arc::new(run.groundwork()?),
        };
        self.groundwork = Some((run.placer.clone(), groundwork.clone()));
        let results = run.play_on(self.workers, groundwork, |_| ())?;
        control.stop.check()?;
        self.spent += results.games() * weight;
        Ok(results)
    }
}

/// A seed for part of a search. It is never `seed` itself, which is kept for measuring the result.
fn other_seed(seed: u64, rng: &mut Rng) -> u64 {
    (seed + 1 + rng.next_u64() % MAX_SEED) % (MAX_SEED + 1)
}
