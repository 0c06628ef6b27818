//! What a contest found.

use super::Contest;
use super::rating::ratings;
use super::record::{Record, Scoreboard};

/// What a [`Contest`] found. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct Standings {
    pub(crate) contest: Contest,
    pub(super) scoreboard: Scoreboard,
}

/// A Bradley–Terry strength on the Elo scale. Those of one contest average zero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The strategy's name.
    pub name: String,
    /// The rating.
    pub value: f64,
    /// Its 95% interval. There is none with few games, on a list of layouts, or where some
    /// strategies never took a point off the others.
    pub interval: Option<(f64, f64)>,
}

impl Standings {
    /// The games that each pair has played.
    pub fn games(&self) -> u64 {
        self.scoreboard.games
    }

    /// Whether those are all that were planned.
    pub fn is_finished(&self) -> bool {
        self.games() == self.contest.games
    }

    /// Each pair's games. A duel has one pair.
    pub fn records(&self) -> Vec<Record> {
        let is_sample = self.contest.is_sample();
        self.scoreboard.records().into_iter().map(|record| Record { is_sample, ..record }).collect()
    }

    /// A rating for each strategy, in the order given.
    pub fn ratings(&self) -> Vec<Rating> {
        let strategies = &self.contest.strategies;
        let estimates = ratings(&self.scoreboard, strategies.len());
        let mut rated = Vec::new();
        for (strategy, estimate) in strategies.iter().zip(estimates) {
            let interval = if self.contest.is_sample() { estimate.interval() } else { None };
            rated.push(Rating { name: strategy.name().into(), value: estimate.value, interval });
        }
        rated
    }

    /// Why there are no intervals at all, if that is so.
    pub fn caveat(&self) -> Option<&'static str> {
        const NO_SAMPLE: &str = "A layouts file fixes which layouts meet, so these games are no \
            sample, and there is no interval. A solo run on the file has one.";
        (!self.contest.is_sample()).then_some(NO_SAMPLE)
    }
}
