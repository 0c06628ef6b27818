//! The workers that play batches of games, one on each thread of a rayon pool.
//!
//! A worker holds engines and bots, which are costly to make and cannot move between threads. So it
//! lives in one long rayon job on its thread, and takes batches from a queue until the work ends.

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::pool::{broadcast, check_threads};
use crate::base::stop::Stop;
use crate::bots::limits;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// Plays some games of a job `J`, which gives a `T`.
type Worker<'a, J, T> = dyn FnMut(&J, GameNumbers) -> Result<T> + 'a;

pub(crate) enum Workers<'a, J, T> {
    /// The calling thread, which then needs no clock either.
    Caller(&'a mut Worker<'a, J, T>),
    Pool(Queue<'a, J, T>),
}

impl<J, T> Workers<'_, J, T> {
    /// Plays every job, and gives the outcomes in the order of their games' numbers.
    pub fn play_all(&mut self, jobs: Vec<(J, GameNumbers)>, interrupt: &Stop) -> Result<Vec<T>> {
        const POLL_INTERVAL: Duration = Duration::from_millis(50);
        let queue = match self {
            Workers::Caller(worker) => {
                return jobs.into_iter().map(|(job, games)| worker(&job, games)).collect();
            }
            Workers::Pool(queue) => queue,
        };
        let due = jobs.len();
        for job in jobs {
            // The threads hold the other end until the work ends.
            let _ = queue.assign.send(job);
        }
        let mut reports = Vec::new();
        while reports.len() < due {
            interrupt.check()?;
            queue.halt.check()?;
            reports.extend(queue.reports.recv_timeout(POLL_INTERVAL));
        }
        reports.sort_by_key(|report| report.games.first);
        reports.into_iter().map(|report| report.outcome).collect()
    }
}

/// The ends of the channels through which a pool gets batches and reports on them.
pub(crate) struct Queue<'a, J, T> {
    pub threads: usize,
    pub assign: Sender<(J, GameNumbers)>,
    pub reports: Receiver<Report<T>>,
    /// Requested when any thread ends, as by a panic in a user's strategy.
    pub halt: &'a Stop,
    /// What the last batches suggest for the next.
    pub batch_size: u64,
}

pub(crate) struct Report<T> {
    pub games: GameNumbers,
    pub took: Duration,
    pub outcome: Result<T>,
}

/// The threads that some work is to have.
pub(crate) struct PoolPlan<'a> {
    pub threads: usize,
    pub on_this_thread: bool,
    /// No more threads start than there can be batches at once.
    pub most_batches: u64,
    /// How many bots each thread starts. No more threads start than the system has files for.
    pub bots: usize,
    pub interrupt: &'a Stop,
}

impl PoolPlan<'_> {
    /// Lends `lead` the workers. Each thread makes its worker for its first batch, so an idle one
    /// starts no bot.
    pub fn with_workers<J: Send, T: Send, W: FnMut(&J, GameNumbers) -> Result<T>, R>(
        &self,
        make_worker: impl Fn(Stop) -> Result<W> + Sync,
        lead: impl FnOnce(&mut Workers<J, T>) -> Result<R>,
    ) -> Result<R> {
        check_threads(self.threads)?;
        if self.on_this_thread {
            return lead(&mut Workers::Caller(&mut lazily(&make_worker, self.interrupt)));
        }
        let threads = self.threads.min(limits::most_threads(self.bots));
        let count = self.most_batches.min(threads as u64) as usize;
        let (assign, jobs) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        let jobs = Mutex::new(jobs);
        let halt = Stop::default();
        let serve = || work(&jobs, &report, &halt, lazily(&make_worker, &halt));
        let queue = Queue { threads: count, assign, reports, halt: &halt, batch_size: 1 };
        let (mut to_lead, mut ending) = (Some((lead, queue)), None);
        broadcast(count, &serve, &mut || {
            // The pool waits for the workers, so they must be halted however `lead` ends.
            let _halt = HaltOnDrop(&halt);
            ending = to_lead.take().map(|(lead, queue)| lead(&mut Workers::Pool(queue)));
        })?;
        ending.expect("the calling thread has led")
    }
}

fn lazily<J, T, W: FnMut(&J, GameNumbers) -> Result<T>>(
    make_worker: &impl Fn(Stop) -> Result<W>,
    stop: &Stop,
) -> impl FnMut(&J, GameNumbers) -> Result<T> {
    let mut worker = None;
    move |job, games| match worker.get_or_insert_with(|| make_worker(stop.clone())) {
        Ok(worker) => worker(job, games),
        Err(error) => Err(error.clone()),
    }
}

/// One thread's loop.
fn work<J, T>(
    jobs: &Mutex<Receiver<(J, GameNumbers)>>,
    report: &Sender<Report<T>>,
    halt: &Stop,
    mut worker: impl FnMut(&J, GameNumbers) -> Result<T>,
) {
    let _halt = HaltOnDrop(halt);
    let next_job = || jobs.lock().ok()?.recv().ok().filter(|_| !halt.is_requested());
    while let Some((job, games)) = next_job() {
        let start = Instant::now();
        let outcome = worker(&job, games);
        let _ = report.send(Report { games, took: start.elapsed(), outcome });
    }
}

struct HaltOnDrop<'a>(&'a Stop);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.request();
    }
}
