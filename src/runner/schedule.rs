//! Hands consecutive batches of games to the workers, and folds what comes back in order.
//!
//! The size of a batch follows the clock, so no result may depend on it. Where a strategy sees the
//! games of a block side by side, a batch is made of whole blocks.

use super::workers::{Queue, Report, Workers};
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::stop::Stop;
use crate::strategies::batched::BATCH_SIZE;
use crate::strategies::strategy::Strategy;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

/// What an interrupted run loses is about twice this.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// A bot with tables may take as long for many games as for one, so the clock would keep it at one.
const LEAST_FOR_TABLES: u64 = 64;
const TICK: Duration = Duration::from_millis(50);

/// The games that a batch must keep together for these strategies.
pub(crate) fn block_for(strategies: &[Strategy]) -> u64 {
    if strategies.iter().any(Strategy::is_batched) { BATCH_SIZE as u64 } else { 1 }
}

/// The games that are all played for these strategies, even if only some of them are wanted.
pub(crate) fn whole_block_for(strategies: &[Strategy]) -> u64 {
    if strategies.iter().any(Strategy::needs_whole_blocks) { BATCH_SIZE as u64 } else { 1 }
}

pub(crate) struct Schedule<'a> {
    /// Game numbers.
    pub games: Range<u64>,
    pub largest_batch: usize,
    /// Those whose needs shape a batch: none, where games are played one by one.
    pub strategies: &'a [Strategy],
    /// Ends the schedule early, after the batches that have been folded.
    pub interrupt: &'a Stop,
}

impl Schedule<'_> {
    /// Has the workers play the games of `job`. `fold` gets their outcomes in order, and `None` now
    /// and then while it waits. They can take another job only if this one ran to its end.
    pub fn run<J: Clone, T>(
        &self,
        workers: &mut Workers<J, T>,
        job: &J,
        fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        match workers {
            Workers::Caller(worker) => self.run_here(|games| worker(job, games), fold),
            Workers::Pool(queue) => self.run_on(queue, job, fold),
        }
    }

    fn run_here<T>(
        &self,
        mut play: impl FnMut(GameNumbers) -> Result<T>,
        mut fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut next = self.games.start;
        while next < self.games.end {
            // Batches grow with the games played, so a slow strategy still shows progress.
            let size = ((next - self.games.start) / 16).clamp(1, self.largest_batch as u64);
            let games = self.whole_blocks(next, size);
            let outcome = play(games);
            if self.interrupt.is_requested() || fold(Some(outcome?))?.is_break() {
                break;
            }
            next += games.count as u64;
        }
        Ok(())
    }

    fn run_on<J: Clone, T>(
        &self,
        queue: &mut Queue<J, T>,
        job: &J,
        mut fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut assigned = self.games.start;
        let mut folded = self.games.start;
        let mut unfolded = 0;
        let mut early = BTreeMap::new();
        while folded < self.games.end {
            queue.halt.check()?;
            while unfolded < 2 * queue.threads && assigned < self.games.end {
                let games = self.batch_from(assigned, queue.batch_size, queue.threads);
                let _ = queue.assign.send((job.clone(), games));
                assigned += games.count as u64;
                unfolded += 1;
            }
            let report = queue.reports.recv_timeout(TICK);
            // Ctrl-C reaches bots too, so what is reported after it may be spoilt.
            if self.interrupt.is_requested() {
                break;
            }
            match report {
                Ok(report) => {
                    queue.batch_size = self.next_size(queue.batch_size, &report);
                    early.insert(report.games.first, report);
                }
                Err(_) if fold(None)?.is_break() => break,
                Err(_) => {}
            }
            while let Some(report) = early.remove(&folded) {
                folded += report.games.count as u64;
                unfolded -= 1;
                if fold(Some(report.outcome?))?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Batches shrink near the end, so that the threads finish together.
    fn batch_from(&self, first: u64, size: u64, threads: usize) -> GameNumbers {
        let share_of = |games: u64| games.div_ceil(threads as u64);
        let size =
            size.min(self.largest_batch as u64).min(share_of(self.games.end - self.games.start));
        self.whole_blocks(first, share_of(self.games.end - first).clamp(size / 16, size))
    }

    /// The batch from `first` that has `size` games and the rest of their last block.
    fn whole_blocks(&self, first: u64, size: u64) -> GameNumbers {
        let last =
            (first + size - 1).next_multiple_of(block_for(self.strategies)).min(self.games.end - 1);
        GameNumbers::consecutive(first, (last - first + 1) as usize)
    }

    fn next_size<T>(&self, size: u64, report: &Report<T>) -> u64 {
        let count = report.games.count as u64;
        let in_time = (count as f64 * BATCH_TIME.div_duration_f64(report.took)) as u64;
        let wanted = if in_time >= count { size.max(in_time.min(8 * count)) } else { in_time };
        let has_tables = self.strategies.iter().any(Strategy::has_tables);
        let least = if has_tables { LEAST_FOR_TABLES } else { 1 };
        wanted.max(least).min(self.largest_batch as u64)
    }
}
