//! The threads that play batches of games. They keep their workers for as long as the crew lasts.

use crate::base::error::{Result, failure, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::stop::Stop;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) const MAX_THREADS: usize = 1024;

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

/// Plays some games of a job `J`, which gives a `T`.
type Worker<'a, J, T> = dyn FnMut(&J, GameNumbers) -> Result<T> + 'a;

pub(crate) enum Crew<'a, J, T> {
    /// The calling thread, which then needs no clock either.
    Caller(&'a mut Worker<'a, J, T>),
    Threads(Threads<'a, J, T>),
}

impl<J, T> Crew<'_, J, T> {
    /// Plays every job, and gives the outcomes in the order of their games' numbers.
    pub fn play_all(&mut self, jobs: Vec<(J, GameNumbers)>, interrupt: &Stop) -> Result<Vec<T>> {
        const PATIENCE: Duration = Duration::from_millis(50);
        let threads = match self {
            Crew::Caller(worker) => {
                return jobs.into_iter().map(|(job, games)| worker(&job, games)).collect();
            }
            Crew::Threads(threads) => threads,
        };
        let due = jobs.len();
        for job in jobs {
            // The threads hold the other end for as long as the crew lasts.
            let _ = threads.assign.send(job);
        }
        let mut reports = Vec::new();
        while reports.len() < due {
            interrupt.check()?;
            threads.halt.check()?;
            reports.extend(threads.reports.recv_timeout(PATIENCE));
        }
        reports.sort_by_key(|report| report.games.first);
        reports.into_iter().map(|report| report.outcome).collect()
    }
}

pub(crate) struct Threads<'a, J, T> {
    pub count: usize,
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

/// Who is to play.
pub(crate) struct Staffing<'a> {
    pub threads: usize,
    pub on_this_thread: bool,
    /// No more threads start than there can be batches at once.
    pub most_batches: u64,
    pub interrupt: &'a Stop,
}

impl Staffing<'_> {
    /// Lends `lead` a crew. Each thread makes its worker for its first batch, so an idle one
    /// starts no bot.
    pub fn with_crew<J: Send, T: Send, W: FnMut(&J, GameNumbers) -> Result<T>, R>(
        &self,
        make_worker: impl Fn(Stop) -> Result<W> + Sync,
        lead: impl FnOnce(&mut Crew<J, T>) -> Result<R>,
    ) -> Result<R> {
        check_threads(self.threads)?;
        if self.on_this_thread {
            return lead(&mut Crew::Caller(&mut lazily(&make_worker, self.interrupt)));
        }
        let count = self.most_batches.min(self.threads as u64) as usize;
        let (assign, jobs) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        let jobs = Mutex::new(jobs);
        let halt = Stop::default();
        thread::scope(|scope| {
            let halt_on_drop = HaltOnDrop(&halt);
            let mut crew =
                Crew::Threads(Threads { count, assign, reports, halt: &halt, batch_size: 1 });
            let mut handles = Vec::new();
            for _ in 0..count {
                let work = || work(&jobs, &report, &halt, lazily(&make_worker, &halt));
                let handle = thread::Builder::new().spawn_scoped(scope, work);
                handles.push(
                    handle.map_err(|cause| failure!("cannot start {count} threads: {cause}"))?,
                );
            }
            let ending = lead(&mut crew);
            drop((halt_on_drop, crew));
            for handle in handles {
                // The scope would replace a strategy's panic with one of its own.
                handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            ending
        })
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
