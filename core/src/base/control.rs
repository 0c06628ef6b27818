//! Following long work, and ending it early.

use super::stop::Stop;
use std::fmt;
use std::sync::Arc;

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
/// use battlesim::{Control, Rules, Run};
///
/// let control = Control::new();
/// let switch = control.clone();
/// let control = control.on_progress(move |progress| {
///     if progress.done >= 1000 {
///         switch.cancel();
///     }
/// });
/// let run = Run::new(Rules::default()).strategy("hunt".parse()?).games(1_000_000_000);
/// let results = run.control(control).play()?;
/// assert!(!results.is_finished() && results.games() >= 1000);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    #[doc(hidden)]
    pub stop: Stop,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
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
