//! The outcome of a run.

pub(crate) mod basis;
pub(crate) mod file;
pub(crate) mod per_game;
pub(crate) mod setup;
pub(crate) mod summary;
pub(crate) mod tally;

use super::stats::{Estimate, anytime_estimate};
use crate::base::text::{joined, printable};
use basis::Basis;
use setup::{Setup, Shard};
use summary::{Difference, Summary};
use tally::Tally;

pub(crate) const MAX_STRATEGIES: usize = 100;
/// The chance that a sequential run ever gets any pair wrong.
const ERROR_RATE: f64 = 0.05;

/// A strategy as results record it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StrategyInfo {
    pub name: String,
    pub revision: u32,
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
    pub(crate) entrants: Vec<StrategyInfo>,
    pub(crate) tally: Tally,
    /// A difference that is too small to matter, if the run went on until its ranking was settled.
    pub(crate) margin: Option<f64>,
}

impl Results {
    /// A summary for each strategy, in the order given.
    pub fn summaries(&self) -> Vec<Summary> {
        let games = self.tally.games;
        let summary = |(entrant, counts): (&StrategyInfo, _)| Summary {
            limits: self.setup.rules.possible_shots(),
            ..Summary::of(&entrant.name, counts, entrant.basis.after(games, games == self.planned))
        };
        self.entrants.iter().zip(&self.tally.counts).map(summary).collect()
    }

    /// The mean of the strategy named `a` less that of `b`; `None` if either has no games.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        let index = |name| self.entrants.iter().position(|entrant| entrant.name == name);
        self.difference_of(&self.summaries(), index(a)?, index(b)?)
    }

    /// As [`Results::difference`], by indices into these results' `summaries`.
    pub(crate) fn difference_of(
        &self,
        summaries: &[Summary],
        a: usize,
        b: usize,
    ) -> Option<Difference> {
        let mut difference =
            Difference::new(&summaries[a], &summaries[b], self.tally.paired(a, b))?;
        if self.was_stopped() {
            difference.estimate = self.sequential_estimate(a, b).unwrap_or(difference.estimate);
        }
        Some(difference)
    }

    /// Whether the run looked at its ranking as it went, which calls for wider intervals.
    pub(crate) fn was_stopped(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.basis == Basis::Stopped)
    }

    /// `a`'s mean less `b`'s, with an interval that holds for all pairs and all looks together.
    pub(crate) fn sequential_estimate(&self, a: usize, b: usize) -> Option<Estimate> {
        let pairs = (self.entrants.len() * (self.entrants.len() - 1) / 2).max(1);
        anytime_estimate(self.tally.paired(a, b)?, self.spread(), ERROR_RATE / pairs as f64)
    }

    /// How much longer one game can be than another.
    pub(crate) fn spread(&self) -> f64 {
        let (fewest, most) = self.setup.rules.possible_shots();
        most - fewest
    }

    /// The first setting, the shard and the games aside, in which two runs differ, with both values.
    pub(crate) fn first_difference(
        &self,
        other: &Results,
    ) -> Option<(&'static str, String, String)> {
        let settings = |results: &Results| {
            let entrants = || results.entrants.iter();
            let names = ("strategies", joined(entrants().map(|own| printable(&own.name)), ","));
            let revisions = ("revision", joined(entrants().map(|own| own.revision), ","));
            results.setup.fields().into_iter().chain([names, revisions])
        };
        let mut pairs = settings(self).zip(settings(other));
        pairs.find(|(a, b)| a != b).map(|((name, a), (_, b))| (name, a, b))
    }

    /// The games that the shard should have.
    pub(crate) fn due(&self) -> u64 {
        let games = self.shard.games(self.planned);
        games.end - games.start
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.tally.games == self.due()
    }

    /// The numbers of the shard's games that are still to be played.
    pub(crate) fn remaining(&self) -> std::ops::Range<u64> {
        let games = self.shard.games(self.planned);
        games.start + self.tally.games..games.end
    }
}
