//! The outcome of a run.

pub(crate) mod basis;
pub(crate) mod file;
pub(crate) mod goal;
pub(crate) mod per_game;
pub(crate) mod per_game_file;
mod saving;
mod serialization;
pub(crate) mod setup;
pub(crate) mod sheet;
pub(crate) mod stopping;
pub(crate) mod summary;
pub(crate) mod tally;
pub(crate) mod writing;

use crate::base::error::Result;
use crate::base::text::unknown;
use crate::game::score::Score;
use crate::rules::Rules;
use crate::runner::bot_record::BotRecord;
use crate::runner::identity::StrategyId;
use crate::stats::{Estimate, anytime_estimate};
use crate::strategies::registry;
use basis::Basis;
use goal::Until;
use setup::{Setup, Shard};
use sheet::Sheet;
use std::collections::BTreeMap;
use summary::{Difference, Summary};
use tally::Tally;

pub(crate) const MAX_STRATEGIES: usize = 100;
/// The chance that a sequential run ever gets any pair wrong.
pub(crate) const ERROR_RATE: f64 = 0.05;

/// A strategy of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StrategyInfo {
    pub id: StrategyId,
    /// What its games are, once the run is whole.
    pub basis: Basis,
}

/// What a [`Run`](crate::Run) found. It prints as the command's table.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub(crate) setup: Setup,
    /// The games of the whole run, of which these results have a shard.
    pub(crate) planned: u64,
    pub(crate) shard: Shard,
    pub(crate) strategies: Vec<StrategyInfo>,
    pub(crate) tally: Tally,
    /// The goal that the run had, which no file keeps.
    pub(crate) until: Until,
    /// The limit on shots that its summaries give the wins within.
    pub(crate) within: Option<u32>,
    /// The index of the strategy that gaps are taken from, if not from the best.
    pub(crate) baseline: Option<usize>,
    /// For each strategy that is a bot and has just played, by its index.
    pub(crate) bots: BTreeMap<usize, BotRecord>,
    /// For each strategy, where they were kept.
    pub(crate) sheets: Option<Vec<Sheet>>,
    pub(crate) notes: Vec<String>,
}

impl Results {
    /// A summary for each strategy, in the order given.
    pub fn summaries(&self) -> Vec<Summary> {
        let (games, rules) = (self.tally.games, &self.setup.rules);
        let summary = |(strategy, counts): (&StrategyInfo, _)| Summary {
            limits: rules.possible_shots(),
            within: self.within,
            volley_size: rules.has_salvo().then(|| rules.volley_size()),
            ..Summary::of(
                &strategy.id.name,
                counts,
                strategy.basis.after(games, games == self.planned),
            )
        };
        self.strategies.iter().zip(&self.tally.counts).map(summary).collect()
    }

    /// Has its tables give the share of games that were won in at most so many `shots`.
    #[must_use]
    pub fn within(self, shots: u32) -> Results {
        Results { within: Some(shots), ..self }
    }

    /// Has its tables take every gap from the strategy with this `name`, and not from the best.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if it has no such strategy.
    pub fn baseline(self, name: &str) -> Result<Results> {
        Ok(Results { baseline: Some(find_baseline(self.ids(), name)?), ..self })
    }

    /// How much larger the [difference](Results::difference) of `a` and `b` is here than in the
    /// results of an `other` setting. Its interval is Welch's, which ignores any shared layouts.
    ///
    /// ```
    /// use battlesim::{Rules, Run, Sweep};
    ///
    /// let run = Run::new(Rules::default()).strategy("hunt".parse()?).strategy("parity".parse()?);
    /// let sweep = Sweep::new(run.games(2000)).vary("board", [7, 12]).play()?;
    /// let runs = Vec::from_iter(sweep.runs());
    /// let (low, _high) = runs[1].change(runs[0], "hunt", "parity").unwrap().interval().unwrap();
    /// assert!(low > 0.0);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn change(&self, other: &Results, a: &str, b: &str) -> Option<Difference> {
        Some(self.difference(a, b)?.minus(other.difference(a, b)?))
    }

    /// The mean of the strategy named `a` less that of `b`, as the table has it; `None` if either
    /// has no games. It is adjusted if the run was to [`adjust`](crate::Run::adjust), unless that
    /// went on [until decided](crate::Run::until_decided).
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        self.difference_of(&self.summaries(), self.index_of(a)?, self.index_of(b)?)
    }

    /// As [`Results::difference`], with the luck left in.
    pub fn plain_difference(&self, a: &str, b: &str) -> Option<Difference> {
        self.plain_difference_of(&self.summaries(), self.index_of(a)?, self.index_of(b)?)
    }

    /// As [`Results::difference`], with the luck taken out; `None` unless the run was to
    /// [`adjust`](crate::Run::adjust).
    pub fn adjusted_difference(&self, a: &str, b: &str) -> Option<Difference> {
        self.adjusted_difference_of(&self.summaries(), self.index_of(a)?, self.index_of(b)?)
    }

    fn adjusted_difference_of(&self, all: &[Summary], a: usize, b: usize) -> Option<Difference> {
        Difference::adjusted(&all[a], &all[b], self.tally.paired_adjusted(a, b))
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.ids().position(|id| id.name == name)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &StrategyId> + Clone {
        self.strategies.iter().map(|strategy| &strategy.id)
    }

    /// What a user should hear of the files that were read or written: a strategy that could be
    /// matched only by its name, or an output that stayed as it was.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The score of each game of the strategy with this name, from [`Results::first_game`] on.
    /// `None` unless the run was to [`keep_scores`](crate::Run::keep_scores).
    pub fn scores(&self, name: &str) -> Option<&[Score]> {
        Some(&self.sheets.as_ref()?[self.index_of(name)?].scores)
    }

    /// The number of the first game: 1, except in a later shard.
    pub fn first_game(&self) -> u64 {
        self.shard.games(self.planned).start
    }

    /// The games that each strategy has played.
    pub fn games(&self) -> u64 {
        self.tally.games
    }

    /// The rules, without the ships' names and the turn rule, which do not bear on a solo game.
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// The placer, as it prints.
    pub fn placer(&self) -> &str {
        &self.setup.placer
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// Which part of its run this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether the games fall short of the precision or the verdicts that the run was to reach.
    pub fn missed_goal(&self) -> bool {
        self.until.is_set() && !self.until.is_met(self)
    }

    /// As [`Results::difference`], by indices into these results' `summaries`.
    pub(crate) fn difference_of(
        &self,
        summaries: &[Summary],
        a: usize,
        b: usize,
    ) -> Option<Difference> {
        if self.ranks_by_adjusted() {
            self.adjusted_difference_of(summaries, a, b)
        } else {
            self.plain_difference_of(summaries, a, b)
        }
    }

    /// The sequential intervals need bounded scores, which adjusted ones are not.
    pub(crate) fn ranks_by_adjusted(&self) -> bool {
        self.tally.is_adjusted() && !self.was_stopped()
    }

    fn plain_difference_of(&self, summaries: &[Summary], a: usize, b: usize) -> Option<Difference> {
        let mut difference =
            Difference::new(&summaries[a], &summaries[b], self.tally.paired(a, b))?;
        if self.was_stopped() {
            difference.estimate = self.sequential_estimate(a, b).unwrap_or(difference.estimate);
        }
        Some(difference)
    }

    /// Whether the run looked at its ranking as it went, which calls for wider intervals.
    pub(crate) fn was_stopped(&self) -> bool {
        self.strategies.iter().any(|strategy| strategy.basis == Basis::Stopped)
    }

    /// `a`'s mean less `b`'s, with an interval that holds for all pairs and all looks together.
    pub(crate) fn sequential_estimate(&self, a: usize, b: usize) -> Option<Estimate> {
        let pairs = (self.strategies.len() * (self.strategies.len() - 1) / 2).max(1);
        anytime_estimate(self.tally.paired(a, b)?, self.spread(), ERROR_RATE / pairs as f64)
    }

    /// How much longer one game can be than another.
    pub(crate) fn spread(&self) -> f64 {
        let (fewest, most) = self.setup.rules.possible_shots();
        most - fewest
    }

    /// The games that each strategy was to play, in this shard.
    pub fn games_due(&self) -> u64 {
        let games = self.shard.games(self.planned);
        games.end - games.start
    }

    /// Whether all of those were played.
    pub fn is_finished(&self) -> bool {
        self.tally.games == self.games_due()
    }

    /// The numbers of the shard's games that are still to be played.
    pub(crate) fn remaining(&self) -> std::ops::Range<u64> {
        let games = self.shard.games(self.planned);
        games.start + self.tally.games..games.end
    }
}

/// The index of the strategy with this `name`. A built-in one is also found under any other, for a
/// sweep calls `density` by the value that is varied, as in `density:hit=8`.
pub(crate) fn find_baseline<'a>(
    ids: impl Iterator<Item = &'a StrategyId> + Clone,
    name: &str,
) -> Result<usize> {
    let by_identity = || {
        let identity = Some(registry::parse(name).ok()?.identity());
        ids.clone().position(|id| id.identity == identity)
    };
    let found = ids.clone().position(|id| id.name == name).or_else(by_identity);
    found.ok_or_else(|| unknown("baseline", name, ids.map(|id| id.name.as_str())))
}

/// Adds those of `more` that are new. The shards of a run, and the runs of a sweep, repeat theirs.
pub(crate) fn add_notes(notes: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for note in more {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}
