//! Hands consecutive batches of games to threads, and folds what comes back in order.
//!
//! The size of a batch follows the clock, so no result may depend on it. Where a strategy sees the
//! games of a block side by side, a batch is made of whole blocks.

use crate::base::error::{Result, failure, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::stop::Stop;
use crate::strategies::batched::BATCH_SIZE;
use crate::strategies::strategy::Strategy;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) const MAX_THREADS: usize = 1024;

/// What an interrupted run loses is about twice this.
const BATCH_TIME: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(50);

/// The cores that this process may use.
pub(crate) fn default_threads() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

fn check_threads(threads: usize) -> Result<()> {
    if !(1..=MAX_THREADS).contains(&threads) {
        refuse!("the number of threads must be 1 to {MAX_THREADS}, not {threads}");
    }
    Ok(())
}

/// A pool's idle threads spin, so it gets no more of them than there are cores.
#[cfg(feature = "cli")]
pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    check_threads(threads)?;
    let threads = threads.min(default_threads());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| failure!("cannot start {threads} threads: {error}"))
}

/// The games that a batch must keep together for these strategies.
pub(crate) fn block_for<'a>(mut strategies: impl Iterator<Item = &'a Strategy>) -> u64 {
    if strategies.any(Strategy::is_batched) { BATCH_SIZE as u64 } else { 1 }
}

pub(crate) struct Schedule<'a> {
    /// Game numbers.
    pub games: Range<u64>,
    pub threads: usize,
    /// Whether to play on the calling thread, which needs no clock either.
    pub on_this_thread: bool,
    pub largest_batch: usize,
    /// A batch ends with a multiple of this, or with the last game.
    pub block: u64,
    /// Ends the schedule early, after the batches that have been folded.
    pub interrupt: &'a Stop,
}

struct Done<T> {
    games: GameNumbers,
    took: Duration,
    outcome: Result<T>,
}

impl Schedule<'_> {
    /// Each thread makes a worker, which plays batches. `fold` gets their outcomes in order, and
    /// `None` now and then while it waits.
    pub fn run<T: Send, W: FnMut(GameNumbers) -> Result<T>>(
        &self,
        make_worker: impl Fn(Stop) -> Result<W> + Sync,
        fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        check_threads(self.threads)?;
        if self.on_this_thread {
            self.run_here(make_worker, fold)
        } else {
            self.run_on_threads(make_worker, fold)
        }
    }

    fn run_here<T, W: FnMut(GameNumbers) -> Result<T>>(
        &self,
        make_worker: impl Fn(Stop) -> Result<W>,
        mut fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut worker = make_worker(self.interrupt.clone());
        let mut next = self.games.start;
        while next < self.games.end {
            // Batches grow with the games played, so a slow strategy still shows progress.
            let size = ((next - self.games.start) / 16).clamp(1, self.largest_batch as u64);
            let count = self.whole_blocks(next, size);
            let games = GameNumbers::consecutive(next, count as usize);
            let outcome =
                worker.as_mut().map_err(|error| error.clone()).and_then(|play| play(games));
            if self.interrupt.is_requested() || fold(Some(outcome?))?.is_break() {
                break;
            }
            next += count;
        }
        Ok(())
    }

    fn run_on_threads<T: Send, W: FnMut(GameNumbers) -> Result<T>>(
        &self,
        make_worker: impl Fn(Stop) -> Result<W> + Sync,
        fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let games = self.games.end.saturating_sub(self.games.start);
        let threads = games.div_ceil(self.block).min(self.threads as u64);
        let (assign, jobs) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        let jobs = Mutex::new(jobs);
        let halt = Stop::default();
        thread::scope(|scope| {
            let halt_on_drop = HaltOnDrop(&halt);
            let mut workers = Vec::new();
            for _ in 0..threads {
                let work = || work(&jobs, &report, &halt, &make_worker);
                let worker = thread::Builder::new().spawn_scoped(scope, work);
                let cannot = |cause| failure!("cannot start {threads} threads: {cause}");
                workers.push(worker.map_err(cannot)?);
            }
            let ending = self.coordinate(assign, &reports, &halt, fold);
            drop(halt_on_drop);
            for worker in workers {
                // The scope would replace a strategy's panic with one of its own.
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            ending
        })
    }

    fn coordinate<T>(
        &self,
        assign: mpsc::Sender<GameNumbers>,
        reports: &mpsc::Receiver<Done<T>>,
        halt: &Stop,
        mut fold: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut assigned = self.games.start;
        let mut folded = self.games.start;
        let mut size = 1;
        let mut unfolded = 0;
        let mut early = BTreeMap::new();
        while folded < self.games.end && !halt.is_requested() {
            while unfolded < 2 * self.threads && assigned < self.games.end {
                let count = self.batch_from(assigned, size);
                let _ = assign.send(GameNumbers::consecutive(assigned, count as usize));
                assigned += count;
                unfolded += 1;
            }
            let report = reports.recv_timeout(TICK);
            // Ctrl-C reaches bots too, so what is reported after it may be spoilt.
            if self.interrupt.is_requested() {
                break;
            }
            match report {
                Ok(done) => {
                    size = self.next_size(size, &done);
                    early.insert(done.games.first, done);
                }
                Err(_) if fold(None)?.is_break() => break,
                Err(_) => {}
            }
            while let Some(done) = early.remove(&folded) {
                folded += done.games.count as u64;
                unfolded -= 1;
                if fold(Some(done.outcome?))?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Batches shrink near the end, so that the threads finish together.
    fn batch_from(&self, first: u64, size: u64) -> u64 {
        let left = self.games.end - first;
        let fair_share = left.div_ceil(self.threads as u64).max(size / 16);
        self.whole_blocks(first, size.min(fair_share))
    }

    /// The size of the batch from `first` that has `size` games and the rest of their last block.
    fn whole_blocks(&self, first: u64, size: u64) -> u64 {
        let last = (first + size - 1).next_multiple_of(self.block);
        last.min(self.games.end - 1) - first + 1
    }

    fn next_size<T>(&self, size: u64, done: &Done<T>) -> u64 {
        let count = done.games.count as u64;
        let in_time = (count as f64 * BATCH_TIME.div_duration_f64(done.took)) as u64;
        let wanted = if in_time >= count { size.max(in_time.min(8 * count)) } else { in_time };
        wanted.clamp(1, self.largest_batch as u64)
    }
}

/// One thread's loop. The worker is made for the first job, so an idle thread starts no bot.
fn work<T, W: FnMut(GameNumbers) -> Result<T>>(
    jobs: &Mutex<mpsc::Receiver<GameNumbers>>,
    report: &mpsc::Sender<Done<T>>,
    halt: &Stop,
    make_worker: &impl Fn(Stop) -> Result<W>,
) {
    let _halt = HaltOnDrop(halt);
    let mut worker = None;
    let next_job = || jobs.lock().ok()?.recv().ok().filter(|_| !halt.is_requested());
    while let Some(games) = next_job() {
        let worker = worker.get_or_insert_with(|| make_worker(halt.clone()));
        let start = Instant::now();
        let outcome = worker.as_mut().map_err(|error| error.clone()).and_then(|play| play(games));
        let _ = report.send(Done { games, took: start.elapsed(), outcome });
    }
}

/// Stops every thread when one ends, as by a panic in a user's strategy.
struct HaltOnDrop<'a>(&'a Stop);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.request();
    }
}
