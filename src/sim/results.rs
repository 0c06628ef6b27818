//! The outcome of a run.

use super::setup::{Setup, Shard};
use super::summary::{Basis, Difference, Summary};
use super::tally::Tally;
use crate::base::text::{joined, printable};

pub(crate) const MAX_STRATEGIES: usize = 100;

/// A strategy as results record it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entrant {
    pub name: String,
    pub revision: u32,
    pub deterministic: bool,
}

/// What a [`Run`](crate::Run) found. It prints as the command's table.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub(crate) setup: Setup,
    /// The games of the whole run, of which these results have a shard.
    pub(crate) planned: u64,
    pub(crate) shard: Shard,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) tally: Tally,
    /// Set if the run looked at the ranking as it went, which calls for wider intervals.
    pub(crate) margin: Option<f64>,
}

impl Results {
    /// A summary for each strategy, in the order given.
    pub fn summaries(&self) -> Vec<Summary> {
        let basis =
            |entrant: &Entrant| match (self.setup.is_all(), self.tally.games == self.planned) {
                (true, false) => Basis::Stretch,
                (true, true) if entrant.deterministic => Basis::Exact,
                _ => Basis::Sample,
            };
        let summary =
            |(entrant, counts): (&Entrant, _)| Summary::of(&entrant.name, counts, basis(entrant));
        self.entrants.iter().zip(&self.tally.counts).map(summary).collect()
    }

    /// The mean of the strategy named `a` less that of `b`; `None` if either has no games.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        let index = |name| self.entrants.iter().position(|entrant| entrant.name == name);
        let (a, b, summaries) = (index(a)?, index(b)?, self.summaries());
        Difference::new(&summaries[a], &summaries[b], self.tally.paired(a, b))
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
