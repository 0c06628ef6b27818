//! A run of solo games, from its settings to its results and files.

mod resume;
mod saver;
#[cfg(test)]
mod tests;
pub(crate) mod until;

use super::results::basis::Basis;
use super::results::setup::{Setup, Shard};
use super::results::tally::Tally;
use super::results::{MAX_STRATEGIES, Results, StrategyInfo};
use super::schedule::{Schedule, default_threads};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::{GameNumbers, MAX_GAMES};
use crate::base::rng::{DEFAULT_SEED, MAX_SEED};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::{grouped, printable, quoted};
use crate::game::score::Score;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer};
use crate::rules::Rules;
use crate::strategies::engine::{DealtGames, largest_batch};
use crate::strategies::strategy::{Context, Strategy};
pub(crate) use saver::Files;
use saver::Saver;
use std::ops::ControlFlow;
use std::path::PathBuf;
use until::{Until, next_look};

pub(crate) const DEFAULT_GAMES: u64 = 100_000;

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
    strategies: Vec<Strategy>,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) until: Until,
    pub(crate) shard: Shard,
    pub(crate) files: Files,
}

/// The scores of one batch: a list for each strategy.
struct Played {
    games: GameNumbers,
    scores: Vec<Vec<Score>>,
    tally: Tally,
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

    /// Plays the games.
    pub fn play(&self) -> Result<Results> {
        self.play_watched(&Stop::default(), |_, _| ())
    }

    /// This run without its strategies and files.
    pub(crate) fn bare(&self) -> Run {
        Run { strategies: Vec::new(), files: Files::default(), ..self.clone() }
    }

    /// Plays until done or interrupted. `watch` sees the results so far, first before any game, and
    /// the scores that are new in them: a list for each strategy, or none.
    pub(crate) fn play_watched(
        &self,
        interrupt: &Stop,
        mut watch: impl FnMut(&Results, &[Vec<Score>]),
    ) -> Result<Results> {
        self.check()?;
        let simd = Simd::chosen()?;
        let dealer = Dealer::new(&self.rules, &self.placer, simd)?;
        let mut results = self.empty_results(dealer.all().unwrap_or(self.most_games()));
        let mut saver = Saver::open(&self.files, &mut results)?;
        watch(&results, &[]);
        let schedule = Schedule {
            games: results.remaining(),
            threads: self.threads,
            largest_batch: largest_batch(&self.rules, self.strategies.len()),
            boundary: if self.looks_as_it_goes() { next_look } else { |_| MAX_GAMES },
            interrupt,
        };
        let ending = schedule.run(
            |stop| self.worker(&dealer, simd, stop),
            |played| {
                if let Some(Played { games, scores, tally }) = &played {
                    saver.record(&results, *games, scores)?;
                    results.tally.merge(tally);
                    if self.may_stop(&results) {
                        results.planned = results.tally.games;
                        return Ok(ControlFlow::Break(()));
                    }
                }
                watch(&results, played.as_ref().map_or(&[], |played| &played.scores));
                saver.tick(&results).map(ControlFlow::Continue)
            },
        );
        let saved = saver.finish(&results);
        ending.and(saved).map(|()| results)
    }

    /// The length of the list of layouts, if that is where the run's goal makes it stop: a part
    /// of a list is no sample of it, and a second pass is no new evidence.
    pub(crate) fn single_pass(&self) -> Option<u64> {
        match Basis::of(&self.placer, false) {
            Basis::List(size) if self.until.is_set() => Some(size.layouts),
            _ => None,
        }
    }

    fn most_games(&self) -> u64 {
        self.games.min(self.single_pass().unwrap_or(MAX_GAMES))
    }

    fn looks_as_it_goes(&self) -> bool {
        self.until.is_set() && self.single_pass().is_none()
    }

    fn may_stop(&self, results: &Results) -> bool {
        let games = results.tally.games;
        self.looks_as_it_goes() && games == next_look(games) && self.until.is_met(results)
    }

    fn check(&self) -> Result<()> {
        if self.until.margin.is_some() && self.strategies.len() < 2 {
            refuse!("--until-decided needs two or more strategies");
        }
        if self.until.is_set() && (self.placer == Placer::All || self.files.resume) {
            refuse!("--until-precision and --until-decided cannot go with --resume or --games all");
        }
        check_games_and_seed(self.games, self.seed)?;
        if !(1..=MAX_STRATEGIES).contains(&self.strategies.len()) {
            refuse!("a run takes 1 to {MAX_STRATEGIES} strategies, not {}", self.strategies.len());
        }
        check_names(&self.strategies)
    }

    fn empty_results(&self, planned: u64) -> Results {
        let margin = self.until.margin.filter(|_| self.looks_as_it_goes());
        let entrant = |strategy: &Strategy| StrategyInfo {
            name: strategy.name().into(),
            revision: strategy.revision(),
            basis: match margin {
                Some(_) => Basis::Stopped,
                None => Basis::of(&self.placer, strategy.is_deterministic()),
            },
        };
        Results {
            setup: Setup::new(&self.rules, &self.placer, self.seed),
            planned,
            shard: self.shard,
            entrants: self.strategies.iter().map(entrant).collect(),
            tally: Tally::empty(self.strategies.len()),
            margin,
        }
    }

    fn worker(
        &self,
        dealer: &Dealer,
        simd: Simd,
        stop: Stop,
    ) -> Result<impl FnMut(GameNumbers) -> Result<Played>> {
        let context = Context { rules: &self.rules, simd, stop: &stop };
        let engines = self.strategies.iter().map(|strategy| strategy.engine(context));
        let mut engines = engines.collect::<Result<Vec<_>>>()?;
        let mut layouts = Layouts::new(&self.rules);
        Ok(move |games: GameNumbers| {
            dealer.deal(self.seed, games, &mut layouts);
            let batch = DealtGames { seed: self.seed, games, layouts: &layouts, stop: &stop };
            let scores = batch.scores_of(&mut engines)?;
            Ok(Played { games, tally: Tally::of(games, &scores), scores })
        })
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
