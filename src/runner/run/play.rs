//! The course of a run: its threads, its batches, and when it stops.

use super::Run;
use super::saver::Saver;
use super::worker::{Groundwork, Job, Played, RunWorkers};
use crate::base::error::Result;
use crate::base::game_numbers::MAX_GAMES;
use crate::base::simd::Simd;
use crate::layouts::Dealer;
use crate::luck::Pilot;
use crate::runner::bot_record::{self, BotRecord};
use crate::runner::files::inputs_of;
use crate::runner::identity::StrategyId;
use crate::runner::results::basis::Basis;
use crate::runner::results::setup::Setup;
use crate::runner::results::sheet::Sheet;
use crate::runner::results::stopping::next_look;
use crate::runner::results::tally::Tally;
use crate::runner::results::{Results, StrategyInfo};
use crate::runner::schedule::Schedule;
use crate::strategies::engine::largest_batch;
use crate::strategies::strategy::{Context, Strategy};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;

/// Every shot of an adjusted batch is kept.
const LARGEST_ADJUSTED_BATCH: usize = 4096;

/// Takes batches of games in order, and `None` now and then while it waits for one.
pub(super) type Fold<'a> = &'a mut dyn FnMut(Option<Played>) -> Result<ControlFlow<()>>;

impl Run {
    /// Plays the games.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`].
    pub fn play(&self) -> Result<Results> {
        self.play_watched(|_| ())
    }

    /// Plays the games. `watch` sees the results so far: first before any new game, then as they
    /// grow. A run that is cancelled saves and gives the games that it has finished.
    ///
    /// # Errors
    ///
    /// - [`Error::Input`](crate::Error::Input) for settings that are out of range or cannot go together.
    /// - [`Error::DoesNotFit`](crate::Error::DoesNotFit) or [`Error::OutOfReach`](crate::Error::OutOfReach) where the placer or a strategy cannot serve
    ///   these rules.
    /// - [`Error::OutputInUse`](crate::Error::OutputInUse), or [`Error::Mismatch`](crate::Error::Mismatch) for a file that cannot be resumed.
    /// - [`Error::Strategy`](crate::Error::Strategy) if a bot or a batch strategy fails, and [`Error::Failed`](crate::Error::Failed) if saving does.
    /// - [`Error::Cancelled`](crate::Error::Cancelled) if that comes before the layouts are ready.
    pub fn play_watched(&self, watch: impl FnMut(&Results)) -> Result<Results> {
        self.check()?;
        self.files.check(&self.inputs())?;
        let groundwork = Arc::new(self.groundwork()?);
        let games = groundwork.dealer.all().unwrap_or(self.games);
        self.with_workers(games, |workers| self.play_on(workers, groundwork, watch))
    }

    /// Plays a run that has been checked.
    pub(crate) fn play_on(
        &self,
        workers: &mut RunWorkers,
        groundwork: Arc<Groundwork>,
        watch: impl FnMut(&Results),
    ) -> Result<Results> {
        let results = self.empty_results(groundwork.dealer.all().unwrap_or(self.most_games()));
        self.play_rest(workers, groundwork, results, watch)
    }

    /// Plays the games that `results` lack.
    pub(crate) fn play_rest(
        &self,
        workers: &mut RunWorkers,
        groundwork: Arc<Groundwork>,
        results: Results,
        watch: impl FnMut(&Results),
    ) -> Result<Results> {
        let planned = results.planned;
        BotRecord::clear(&self.strategies);
        let mut results = self.gather(results, watch, |games, fold| {
            self.play_games(workers, groundwork, games, planned, fold)
        })?;
        for (index, strategy) in self.strategies.iter().enumerate() {
            let repeat = |fault: &_| bot_record::replay(strategy, fault, &self.placer, self.seed);
            let record = BotRecord::take(strategy, results.remaining().start - 1, repeat);
            results.bots.extend(record.map(|record| (index, record)));
        }
        Ok(results)
    }

    /// Has the `workers` play some `games` of a run of so many `planned`.
    pub(super) fn play_games(
        &self,
        workers: &mut RunWorkers,
        groundwork: Arc<Groundwork>,
        games: Range<u64>,
        planned: u64,
        fold: Fold,
    ) -> Result<()> {
        let schedule = Schedule {
            games,
            largest_batch: self.largest_batch(),
            strategies: &self.strategies,
            interrupt: &self.control.stop,
        };
        let job = Job {
            strategies: self.strategies.clone(),
            groundwork,
            seed: self.seed,
            last_game: planned,
        };
        schedule.run(workers, &Arc::new(job), fold)
    }

    /// Asks `play` for the games that `results` lack, adds them, and keeps the files up to date.
    pub(crate) fn gather(
        &self,
        mut results: Results,
        mut watch: impl FnMut(&Results),
        play: impl FnOnce(Range<u64>, Fold) -> Result<()>,
    ) -> Result<Results> {
        self.check_kept_scores(&results)?;
        let mut saver = Saver::open(&self.files, &mut results)?;
        watch(&results);
        let ending = play(results.remaining(), &mut |played| {
            if let Some(played) = played
                && self.take_in(played, &mut results, &mut saver)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            watch(&results);
            self.control.report(results.games(), self.until.expected_games(&results));
            saver.tick(&results).map(ControlFlow::Continue)
        });
        let saved = saver.finish(&mut results);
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

    /// The files that the run reads.
    pub(crate) fn inputs(&self) -> Vec<&Path> {
        inputs_of(&self.strategies, [&self.placer])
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
        let threads = if self.on_this_thread { 1 } else { self.threads };
        self.is_adjusted.then(|| Pilot::deal(threads, context, &self.placer, dealer)).transpose()
    }

    pub(super) fn largest_batch(&self) -> usize {
        let plain = largest_batch(&self.rules, self.strategies.len());
        if self.is_adjusted { plain.min(LARGEST_ADJUSTED_BATCH) } else { plain }
    }

    /// A whole run under these rules, placer, seed, threads and control, for a search to build on.
    pub(crate) fn bare(&self) -> Run {
        Run {
            placer: self.placer.clone(),
            games: self.games,
            seed: self.seed,
            threads: self.threads,
            on_this_thread: self.on_this_thread,
            control: self.control.clone(),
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

    pub(crate) fn empty_results(&self, planned: u64) -> Results {
        let is_sequential = self.until.margin.is_some() && self.looks_as_it_goes();
        let info = |strategy: &Strategy| StrategyInfo {
            id: StrategyId::of(strategy),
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
            baseline: self.find_baseline().unwrap_or_default(),
            bots: Default::default(),
            notes: Vec::new(),
            sheets: self
                .keeps_scores
                .then(|| vec![Sheet::empty(self.is_adjusted); self.strategies.len()]),
        }
    }
}
