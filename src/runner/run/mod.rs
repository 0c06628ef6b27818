//! A run of solo games, and its settings.

pub(crate) mod checks;
pub(crate) mod parts;
mod play;
mod saver;
#[cfg(test)]
mod strength_tests;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;
pub(crate) mod worker;

use super::files::Files;
use super::results::goal::Until;
use super::results::setup::Shard;
use crate::base::control::Control;
use crate::base::pool::default_threads;
use crate::base::rng::DEFAULT_SEED;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::strategies::strategy::Strategy;
use std::path::PathBuf;

/// The games of each strategy in a run, and of each pair in a contest.
pub const DEFAULT_GAMES: u64 = 100_000;

/// Solo games of one or more strategies on the same layouts.
///
/// ```
/// use battlesim::{Rules, Run};
///
/// let results = Run::new(Rules::default())
///     .strategy("hunt".parse()?)
///     .strategy("parity".parse()?)
///     .games(10_000)
///     .play()?;
/// let (low, _high) = results.difference("hunt", "parity").unwrap().interval().unwrap();
/// assert!(low > 10.0);
/// println!("{results}");
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    pub(crate) rules: Rules,
    pub(crate) placer: Placer,
    pub(crate) strategies: Vec<Strategy>,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    until: Until,
    shard: Shard,
    pub(crate) files: Files,
    pub(crate) control: Control,
    on_this_thread: bool,
    keeps_scores: bool,
    pub(crate) is_adjusted: bool,
    pub(crate) baseline: Option<String>,
}

impl Run {
    /// 100,000 games on uniform layouts, with seed 1, on every core, and no strategy yet.
    pub fn new(rules: Rules) -> Run {
        Run {
            rules,
            placer: Placer::Uniform,
            strategies: Vec::new(),
            games: DEFAULT_GAMES,
            seed: DEFAULT_SEED,
            threads: default_threads(),
            until: Until::default(),
            shard: Shard::WHOLE,
            files: Files::default(),
            control: Control::default(),
            on_this_thread: cfg!(target_family = "wasm"),
            keeps_scores: false,
            is_adjusted: false,
            baseline: None,
        }
    }

    /// Adds a strategy.
    pub fn strategy(mut self, strategy: Strategy) -> Run {
        self.strategies.push(strategy);
        self
    }

    /// Sets the number of games that each strategy plays, from 1 to 10^12.
    pub fn games(self, games: u64) -> Run {
        Run { games, ..self }
    }

    /// Sets the seed, which has at most 12 digits.
    pub fn seed(self, seed: u64) -> Run {
        Run { seed, ..self }
    }

    /// Sets where the layouts come from.
    pub fn placer(self, placer: Placer) -> Run {
        Run { placer, ..self }
    }

    /// Sets the number of threads. The results do not depend on it.
    pub fn threads(self, threads: usize) -> Run {
        Run { threads, ..self }
    }

    /// Saves a results file at `path`, every few seconds and at the end. A file that holds anything
    /// is refused, unless it is a finished run of the same job with no more games, or the run is to
    /// [`resume`](Run::resume) or [`overwrite`](Run::overwrite).
    pub fn output(mut self, path: impl Into<PathBuf>) -> Run {
        self.files.output = Some(path.into());
        self
    }

    /// Goes on from the results file, if there is one.
    pub fn resume(mut self) -> Run {
        self.files.resume = true;
        self
    }

    /// Writes a per-game file at `path`.
    pub fn per_game(mut self, path: impl Into<PathBuf>) -> Run {
        self.files.per_game = Some(path.into());
        self
    }

    /// Says that the strategy with this `name` plays as it did when the file was written, though
    /// its identity has changed: a bot's argument may be a log that grows, say.
    pub fn vouch(mut self, name: &str) -> Run {
        self.files.vouched.push(name.into());
        self
    }

    /// Replaces the outputs whatever they hold. A file that a strategy reads is never replaced.
    pub fn overwrite(mut self) -> Run {
        self.files.overwrite = true;
        self
    }

    /// Plays only one part of the games. [`Results::merge`](crate::Results::merge) and [`Merge`](crate::Merge) join the parts.
    pub fn shard(self, shard: Shard) -> Run {
        Run { shard, ..self }
    }

    /// Also gives each mean with the luck of the shots taken out, which is far surer for the same
    /// games: see [`Summary::adjusted_mean`](crate::Summary::adjusted_mean). The ranking and
    /// [`Run::until_precision`] then go by that, and a [replay](Run::replay) has each shot's luck.
    /// The placer must be one that [`Placer::can_adjust`].
    ///
    /// ```
    /// use battlesim::{Rules, Run};
    ///
    /// let results = Run::new(Rules::default()).strategy("density".parse()?).games(1000).adjust().play()?;
    /// assert!(results.summaries()[0].adjusted_worth() > Some(50_000.0));
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn adjust(self) -> Run {
        Run { is_adjusted: true, ..self }
    }

    /// As [`Results::baseline`](crate::Results::baseline). A wrong name is refused before any game.
    pub fn baseline(self, name: &str) -> Run {
        Run { baseline: Some(name.into()), ..self }
    }

    /// Stops once every mean's 95% interval has at most this half-width. [`Run::games`] is then a
    /// cap, so raise it. With a list of layouts, it plays the list once.
    pub fn until_precision(mut self, shots: f64) -> Run {
        self.until.precision = Some(shots);
        self
    }

    /// Stops once every pair of strategies is told apart, or known to differ by less than `margin`
    /// shots, with a 5% chance of any error. It is capped as [`Run::until_precision`] is.
    pub fn until_decided(mut self, margin: f64) -> Run {
        self.until.margin = Some(margin);
        self
    }

    /// Keeps each game's score for [`Results::scores`](crate::Results::scores): at most 10^9 in all, or 10^8 with
    /// [`Run::adjust`], and not with [`Run::resume`].
    pub fn keep_scores(self) -> Run {
        Run { keeps_scores: true, ..self }
    }

    /// Sets who hears of the progress, in games of each strategy, and who may cancel.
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
    pub fn control(self, control: Control) -> Run {
        Run { control, ..self }
    }

    /// Plays on the calling thread, as it always does in WebAssembly. Without a file, it then needs
    /// neither threads nor a clock.
    pub fn on_this_thread(self) -> Run {
        Run { on_this_thread: true, ..self }
    }
}
