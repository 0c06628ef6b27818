//! What one strategy's games say, and how two strategies differ.

use super::tally::Counts;
use crate::stats::{Estimate, Histogram, Moments};

/// What some games are of all that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Sample,
    /// Every layout once, for a strategy that uses no randomness.
    Exact,
    /// A stretch of the list of all layouts, which says nothing of the rest.
    Stretch,
}

/// One strategy's shots to win. A statistic is `None` where the games do not define it.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub(crate) name: String,
    pub(crate) histogram: Histogram,
    pub(crate) forfeits: u64,
    pub(crate) basis: Basis,
    pub(crate) worst_game: Option<u64>,
}

impl Summary {
    pub(crate) fn of(name: &str, counts: &Counts, basis: Basis) -> Summary {
        let worst_game = counts.worst.map(|(_, game)| game);
        Summary {
            name: name.into(),
            histogram: counts.histogram(),
            forfeits: counts.forfeits(),
            basis,
            worst_game,
        }
    }

    /// The strategy's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of games played.
    pub fn games(&self) -> u64 {
        self.histogram.games()
    }

    /// The mean number of shots.
    pub fn mean(&self) -> Option<f64> {
        self.histogram.moments().mean()
    }

    /// The mean's 95% interval. A sample without any spread has none.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.estimate()?.interval()
    }

    /// The standard deviation of the shots.
    pub fn sd(&self) -> Option<f64> {
        let moments = self.histogram.moments();
        if self.basis == Basis::Exact { moments.population_variance() } else { moments.variance() }
            .map(f64::sqrt)
    }

    /// The nearest-rank percentile: 0 is the minimum, 50 the median and 100 the maximum.
    pub fn percentile(&self, percent: u32) -> Option<u32> {
        self.histogram.percentile(percent)
    }

    /// Each number of shots that occurred, with its number of games, fewest shots first.
    pub fn distribution(&self) -> impl Iterator<Item = (u32, u64)> {
        self.histogram.iter()
    }

    /// The games lost by a fault. Each counts as the number of cells on the board.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    pub(crate) fn estimate(&self) -> Option<Estimate> {
        match self.basis {
            Basis::Sample => self.histogram.moments().estimate(),
            Basis::Exact => self.mean().map(Estimate::exact),
            Basis::Stretch => self.mean().map(Estimate::unbounded),
        }
    }
}

/// One strategy's mean less another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub(crate) estimate: Estimate,
    paired: bool,
    /// The games of the strategy that has fewer.
    pub(crate) games: u64,
}

impl Difference {
    /// `paired` has the differences game by game, where they are known.
    pub(crate) fn new(a: &Summary, b: &Summary, paired: Option<Moments>) -> Option<Difference> {
        let estimate = match paired {
            Some(moments) if [a.basis, b.basis] == [Basis::Sample; 2] => moments.estimate()?,
            _ => a.estimate()?.minus(b.estimate()?),
        };
        let games = paired.map_or(a.games().min(b.games()), |moments| moments.count);
        Some(Difference { estimate, paired: paired.is_some(), games })
    }

    /// The difference in shots: negative if the first strategy is the better.
    pub fn mean(&self) -> f64 {
        self.estimate.value
    }

    /// Its 95% interval. A sample without any spread has none.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.estimate.interval()
    }

    /// Whether it was computed game by game on shared layouts.
    pub fn is_paired(&self) -> bool {
        self.paired
    }
}
