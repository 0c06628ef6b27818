//! Following long work, and ending it early.

use super::error::Result;
use super::pool::{check_threads, default_threads};
use super::stop::Stop;
use std::fmt;
use std::sync::{Arc, LazyLock};

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games or steps so far.
    pub done: u64,
    /// Those of the whole work. It is a guess, which may change, where the work has a goal.
    pub total: u64,
}

/// Follows long work, and can cancel it from any thread. Clones cancel together.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Control, Error, Rules, solve};
///
/// let control = Control::new();
/// let switch = control.clone();
/// std::thread::spawn(move || switch.cancel()).join().unwrap();
/// let rules: Rules = "board 4, fleet 3,2".parse()?;
/// assert_eq!(solve(&rules, &control).err(), Some(Error::Cancelled));
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    #[doc(hidden)]
    pub stop: Stop,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// `None` stands for every core.
    threads: Option<usize>,
}

impl Control {
    /// A control that reports to nobody.
    pub fn new() -> Control {
        Control::default()
    }

    /// Has `report` called now and then, on the thread that started the work.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Control {
        Control { on_progress: Some(Arc::new(report)), ..self }
    }

    /// Lets [`count`](crate::count) and [`analyze_with`](crate::analyze_with) use at most so many
    /// threads, from 1 to 1,024. The default is every core, and their answers do not depend on it.
    /// A run or a contest has a number of threads of its own.
    #[must_use]
    pub fn threads(self, threads: usize) -> Control {
        Control { threads: Some(threads), ..self }
    }

    /// For work that stays on the calling thread and is never cancelled, such as a strategy's.
    pub(crate) fn one_thread() -> &'static Control {
        static ONE_THREAD: LazyLock<Control> = LazyLock::new(|| Control::new().threads(1));
        &ONE_THREAD
    }

    pub(crate) fn most_threads(&self) -> usize {
        self.threads.unwrap_or_else(default_threads)
    }

    /// Refuses a bad number of threads, and work that is cancelled already.
    pub(crate) fn check(&self) -> Result<()> {
        self.threads.map_or(Ok(()), check_threads)?;
        self.stop.check()
    }

    /// Asks the work to end soon. A run or a contest then gives the games that it has finished,
    /// and other work gives [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn cancel(&self) {
        self.stop.request();
    }

    /// Whether this or a clone of it was cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.stop.is_requested()
    }

    /// The control for one part of some work of `total` steps. The part starts after `done` of
    /// them, and each of its own steps counts as `weight`.
    #[doc(hidden)]
    pub fn for_part(&self, done: u64, weight: u64, total: u64) -> Control {
        let whole = self.clone();
        self.clone().on_progress(move |part| whole.report(done + part.done * weight, total))
    }

    #[doc(hidden)]
    pub fn report(&self, done: u64, total: u64) {
        if let Some(report) = &self.on_progress {
            report(Progress { done, total });
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Control")
            .field("is_cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}
