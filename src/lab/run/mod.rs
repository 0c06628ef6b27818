//! A run of solo games, from its settings to its results and files.

pub(crate) mod resume;
mod saver;
#[cfg(test)]
mod tests;
mod worker;

use super::crew::{Crew, Staffing, default_threads};
use super::luck::{self, Pilot};
use super::results::basis::Basis;
use super::results::setup::{Setup, Shard};
use super::results::sheet::Sheet;
use super::results::tally::Tally;
use super::results::until::{Until, next_look};
use super::results::{MAX_STRATEGIES, Results, StrategyInfo};
use super::schedule::Schedule;
use crate::base::control::Control;
use crate::base::error::{Error, Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::rng::{DEFAULT_SEED, MAX_SEED};
use crate::base::simd::Simd;
use crate::base::text::{grouped, printable, quoted};
use crate::layouts::{Dealer, Placer};
use crate::rules::Rules;
use crate::strategies::engine::largest_batch;
use crate::strategies::strategy::{Context, Strategy};
pub(crate) use saver::Files;
use saver::Saver;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
pub(crate) use worker::Groundwork;
use worker::{Job, Played, Worker};

pub(crate) const DEFAULT_GAMES: u64 = 100_000;
/// They take two bytes each, and nine times that with their luck.
const MAX_KEPT_SCORES: u64 = 1_000_000_000;
/// Every shot of an adjusted batch is kept.
const LARGEST_ADJUSTED_BATCH: usize = 4096;

/// Threads that keep a strategy's engine from one run to the next.
pub(crate) type RunCrew<'a> = Crew<'a, Arc<Job>, Played>;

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

    /// Saves a results file at `path`, every few seconds and at the end. A file that holds an
    /// unfinished run is refused, unless the run is to [`resume`](Run::resume).
    pub fn output(mut self, path: impl Into<PathBuf>) -> Run {
        self.files.results = Some(path.into());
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

    /// Replaces a results file even if it holds an unfinished run.
    pub fn overwrite(mut self) -> Run {
        self.files.overwrite = true;
        self
    }

    /// Plays only one part of the games. [`Results::merge`] and [`Merge`](crate::Merge) join the parts.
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

    /// Keeps each game's score for [`Results::scores`]: at most 10^9 in all, or 10^8 with
    /// [`Run::adjust`], and not with [`Run::resume`].
    pub fn keep_scores(self) -> Run {
        Run { keeps_scores: true, ..self }
    }

    /// Sets who hears of the progress, in games of each strategy, and who may cancel.
    pub fn control(self, control: Control) -> Run {
        Run { control, ..self }
    }

    /// Plays on the calling thread, as it always does in WebAssembly. Without a file, it then needs
    /// neither threads nor a clock.
    pub fn on_this_thread(self) -> Run {
        Run { on_this_thread: true, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`], each as [`Error::Input`] or [`Error::Failed`].
    pub fn play(&self) -> Result<Results> {
        self.play_watched(|_| ()).map_err(Error::coarse)
    }

    /// Plays the games. `watch` sees the results so far: first before any new game, then as they
    /// grow. A run that is cancelled saves and gives the games that it has finished.
    ///
    /// # Errors
    ///
    /// - [`Error::Input`] for settings that are out of range or cannot go together.
    /// - [`Error::DoesNotFit`] or [`Error::OutOfReach`] where the placer or a strategy cannot serve
    ///   these rules.
    /// - [`Error::OutputInUse`], or [`Error::Mismatch`] for a file that cannot be resumed.
    /// - [`Error::Strategy`] if a bot or a batch strategy fails, and [`Error::Failed`] if saving does.
    /// - [`Error::Cancelled`] if that comes before the layouts are ready.
    pub fn play_watched(&self, watch: impl FnMut(&Results)) -> Result<Results> {
        self.check()?;
        let run =
            Run { strategies: resume::as_begun(&self.strategies, &self.files), ..self.clone() };
        let groundwork = Arc::new(run.groundwork()?);
        let games = groundwork.dealer.all().unwrap_or(run.games);
        run.with_crew(games, |crew| run.play_on(crew, groundwork, watch))
    }

    /// Lends `lead` this run's threads, for runs of at most so many `games` under its rules.
    pub(crate) fn with_crew<R>(
        &self,
        games: u64,
        lead: impl FnOnce(&mut RunCrew) -> Result<R>,
    ) -> Result<R> {
        let simd = Simd::chosen()?;
        let make_worker = |stop| {
            let mut worker = Worker::new(&self.rules, simd, stop);
            Ok(move |job: &Arc<Job>, games| worker.play(job, games))
        };
        self.staffing(games).with_crew(make_worker, lead)
    }

    pub(crate) fn staffing(&self, most_batches: u64) -> Staffing<'_> {
        let Run { threads, on_this_thread, .. } = *self;
        Staffing { threads, on_this_thread, most_batches, interrupt: &self.control.stop }
    }

    /// Plays a run that has been checked.
    pub(crate) fn play_on(
        &self,
        crew: &mut RunCrew,
        groundwork: Arc<Groundwork>,
        watch: impl FnMut(&Results),
    ) -> Result<Results> {
        let results = self.empty_results(groundwork.dealer.all().unwrap_or(self.most_games()));
        self.play_rest(crew, groundwork, results, watch)
    }

    /// Plays the games that `results` lack.
    pub(crate) fn play_rest(
        &self,
        crew: &mut RunCrew,
        groundwork: Arc<Groundwork>,
        mut results: Results,
        mut watch: impl FnMut(&Results),
    ) -> Result<Results> {
        self.check_kept_scores(&results)?;
        let mut saver = Saver::open(&self.files, &mut results)?;
        watch(&results);
        let schedule = Schedule {
            games: results.remaining(),
            largest_batch: self.largest_batch(),
            strategies: &self.strategies,
            interrupt: &self.control.stop,
        };
        let job = Job {
            strategies: self.strategies.clone(),
            groundwork,
            seed: self.seed,
            last_game: results.planned,
        };
        let ending = schedule.run(crew, &Arc::new(job), |played| {
            if let Some(played) = played
                && self.take_in(played, &mut results, &mut saver)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            watch(&results);
            self.control.report(results.games(), self.until.expected_games(&results));
            saver.tick(&results).map(ControlFlow::Continue)
        });
        let saved = saver.finish(&results);
        ending.and(saved).map(|()| results)
    }

    /// Adds a batch to the results, up to the game at which the run's goal is met, if any.
    fn take_in(
        &self,
        played: Played,
        results: &mut Results,
        saver: &mut Saver,
    ) -> Result<ControlFlow<()>> {
        let parts = if self.looks_as_it_goes() { played.split_at_looks() } else { vec![played] };
        for part in parts {
            saver.record(results, part.games, &part.sheets)?;
            results.tally.merge(&part.tally);
            for (kept, sheet) in results.sheets.iter_mut().flatten().zip(&part.sheets) {
                kept.append(sheet);
            }
            if self.may_stop(results) {
                results.planned = results.games();
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(crate) fn dealer(&self) -> Result<Dealer> {
        Dealer::unless_stopped(&self.rules, &self.placer, Simd::chosen()?, &self.control.stop)
    }

    pub(crate) fn groundwork(&self) -> Result<Groundwork> {
        let dealer = self.dealer()?;
        let luck = self.pilot(&dealer)?.map(|pilot| pilot.model()).transpose()?;
        Ok(Groundwork { dealer, luck })
    }

    /// `None` unless the run is adjusted.
    pub(crate) fn pilot(&self, dealer: &Dealer) -> Result<Option<Pilot<'_>>> {
        let context =
            Context { rules: &self.rules, simd: Simd::chosen()?, stop: &self.control.stop };
        self.is_adjusted.then(|| Pilot::deal(context, &self.placer, dealer)).transpose()
    }

    fn largest_batch(&self) -> usize {
        let plain = largest_batch(&self.rules, self.strategies.len());
        if self.is_adjusted { plain.min(LARGEST_ADJUSTED_BATCH) } else { plain }
    }

    /// A whole run under these rules, placer, seed and threads, for a search to build on.
    pub(crate) fn bare(&self) -> Run {
        Run {
            placer: self.placer.clone(),
            games: self.games,
            seed: self.seed,
            threads: self.threads,
            on_this_thread: self.on_this_thread,
            ..Run::new(self.rules.clone())
        }
    }

    /// The length of the list of layouts, if that is where the run's goal makes it stop: a part
    /// of a list is no sample of it, and a second pass is no new evidence.
    fn single_pass(&self) -> Option<u64> {
        match Basis::of(&self.placer, false) {
            Basis::List(size) if self.until.is_set() => Some(size.layouts),
            _ => None,
        }
    }

    pub(crate) fn most_games(&self) -> u64 {
        self.games.min(self.single_pass().unwrap_or(MAX_GAMES))
    }

    fn looks_as_it_goes(&self) -> bool {
        self.until.is_set() && self.single_pass().is_none()
    }

    fn may_stop(&self, results: &Results) -> bool {
        let games = results.tally.games;
        self.looks_as_it_goes() && games == next_look(games) && self.until.is_met(results)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.until.margin.is_some() && self.strategies.len() < 2 {
            refuse!("`until_decided` needs two or more strategies");
        }
        let is_part = self.files.resume || self.shard != Shard::WHOLE;
        if self.until.is_set() && (self.placer == Placer::All || is_part) {
            refuse!(
                "`until_precision` and `until_decided` cannot go with `resume`, `shard` or `games all`"
            );
        }
        for shots in [self.until.precision, self.until.margin].into_iter().flatten() {
            if !(shots > 0.0 && shots.is_finite()) {
                refuse!("a precision or a margin must be a positive number of shots, not {shots}");
            }
        }
        if self.is_adjusted {
            luck::check(&self.placer)?;
        }
        check_games_and_seed(self.games, self.seed)?;
        if !(1..=MAX_STRATEGIES).contains(&self.strategies.len()) {
            refuse!("a run takes 1 to {MAX_STRATEGIES} strategies, not {}", self.strategies.len());
        }
        check_names(&self.strategies)
    }

    fn check_kept_scores(&self, results: &Results) -> Result<()> {
        if self.keeps_scores && self.files.resume {
            refuse!(
                "`keep_scores` cannot go with `resume`, for a results file has no single games"
            );
        }
        let most = if self.is_adjusted { MAX_KEPT_SCORES / 10 } else { MAX_KEPT_SCORES };
        if self.keeps_scores && results.games_due() * self.strategies.len() as u64 > most {
            refuse!("a run keeps at most {} scores; use `per_game` for more", grouped(most));
        }
        Ok(())
    }

    pub(crate) fn empty_results(&self, planned: u64) -> Results {
        let is_sequential = self.until.margin.is_some() && self.looks_as_it_goes();
        let info = |strategy: &Strategy| StrategyInfo {
            name: strategy.name().into(),
            revision: strategy.revision(),
            basis: if is_sequential {
                Basis::Stopped
            } else {
                Basis::of(&self.placer, strategy.is_deterministic())
            },
        };
        Results {
            setup: Setup::new(&self.rules, &self.placer, self.seed),
            planned,
            shard: self.shard,
            strategies: self.strategies.iter().map(info).collect(),
            tally: Tally::empty(self.strategies.len(), self.is_adjusted),
            until: self.until,
            within: None,
            sheets: self
                .keeps_scores
                .then(|| vec![Sheet::empty(self.is_adjusted); self.strategies.len()]),
        }
    }
}

pub(crate) fn check_games_and_seed(games: u64, seed: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&games) {
        refuse!("the number of games must be 1 to {}, not {}", grouped(MAX_GAMES), grouped(games));
    }
    if seed > MAX_SEED {
        refuse!("a seed has at most 12 digits, and {seed} has more");
    }
    Ok(())
}

/// Names tell strategies apart in files, so they must differ and read back as they were written.
pub(crate) fn check_names(strategies: &[Strategy]) -> Result<()> {
    for (index, name) in strategies.iter().map(Strategy::name).enumerate() {
        if name.is_empty() || name != name.trim() || name != printable(name) {
            refuse!(
                "the strategy name {} must be printable, with no space at either end",
                quoted(name)
            );
        }
        if strategies[..index].iter().any(|other| other.name() == name) {
            refuse!("the strategy {} is given twice", quoted(name));
        }
    }
    Ok(())
}
