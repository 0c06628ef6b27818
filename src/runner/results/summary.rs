//! What one strategy's games say, and how two strategies differ.

use super::basis::Basis;
use super::tally::ScoreCounts;
use crate::formats::table::{Value, row};
use crate::stats::adjusted::{Adjusted, Products};
use crate::stats::{Estimate, Histogram, Moments, wilson};

/// One strategy's shots to win. A statistic is `None` where the games do not define it.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub(crate) name: String,
    pub(crate) histogram: Histogram,
    pub(crate) forfeits: u64,
    pub(crate) basis: Basis,
    pub(crate) worst_game: Option<u64>,
    /// The fewest and the most shots that a game can take.
    pub(crate) limits: (f64, f64),
    pub(crate) luck: Option<Products>,
    /// The limit on shots that tables give the wins within.
    pub(crate) within: Option<u32>,
    /// Only under a salvo.
    pub(crate) volley_size: Option<usize>,
}

impl Summary {
    pub(crate) fn of(name: &str, counts: &ScoreCounts, basis: Basis) -> Summary {
        let worst_game = counts.worst.map(|(_, game)| game);
        Summary {
            name: name.into(),
            histogram: counts.histogram(),
            forfeits: counts.forfeits(),
            basis,
            worst_game,
            limits: (1.0, f64::INFINITY),
            luck: counts.luck.clone(),
            within: None,
            volley_size: None,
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

    /// The mean's 95% interval. There is none for games without any spread, or for part of a list
    /// of layouts.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.estimate()?.interval()
    }

    /// The mean number of volleys, under a salvo.
    pub fn volleys(&self) -> Option<f64> {
        let size = self.volley_size.filter(|_| self.games() > 0)? as u64;
        let volleys =
            self.distribution().map(|(shots, games)| u64::from(shots).div_ceil(size) * games);
        Some(volleys.sum::<u64>() as f64 / self.games() as f64)
    }

    /// The mean with the luck of the shots taken out, if the run was to
    /// [`adjust`](crate::Run::adjust). It estimates the same true mean.
    pub fn adjusted_mean(&self) -> Option<f64> {
        Some(self.adjusted()?.estimate.value)
    }

    /// The adjusted mean's 95% interval.
    pub fn adjusted_interval(&self) -> Option<(f64, f64)> {
        self.adjusted()?.estimate.interval()
    }

    /// About how many plain games would give a mean as sure as the adjusted one.
    pub fn adjusted_worth(&self) -> Option<f64> {
        self.adjusted()?.worth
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

    /// The share of the games that were won in at most so many `shots`.
    pub fn share_within(&self, shots: u32) -> Option<f64> {
        (self.games() > 0).then(|| self.wins_within(shots) as f64 / self.games() as f64)
    }

    /// That share's 95% interval. There is none for part of a list of layouts.
    pub fn interval_within(&self, shots: u32) -> Option<(f64, f64)> {
        let (share, games) = (self.share_within(shots)?, self.games());
        let (low, high) = match self.basis.after(games, true) {
            Basis::Exact => (share, share),
            Basis::Part | Basis::UnknownList => return None,
            Basis::List(size) => {
                let wins = i128::from(self.wins_within(shots));
                let estimate =
                    self.basis.estimate(Moments { count: games, sum: wins, squares: wins });
                // Wilson's interval still holds where every game, or none, was won in time.
                let (low, high) = wilson((share * size.cases as f64).round() as u64, size.cases);
                let (lower, higher) =
                    estimate.and_then(Estimate::interval).unwrap_or((share, share));
                (low.min(lower), high.max(higher))
            }
            _ => wilson(self.wins_within(shots), games),
        };
        Some((low.clamp(0.0, share), high.clamp(share, 1.0)))
    }

    fn wins_within(&self, limit: u32) -> u64 {
        let in_time = self.distribution().take_while(|&(shots, _)| shots <= limit);
        // A forfeit has the most shots that there can be.
        in_time.map(|(_, games)| games).sum::<u64>().min(self.games() - self.forfeits)
    }

    /// The games lost by a fault. Each counts as the number of cells that can be shot.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The number of the first of its longest games, unless a file has lost that.
    pub fn worst_game(&self) -> Option<u64> {
        self.worst_game
    }

    /// Whether these are all layouts, played without randomness.
    pub fn is_exact(&self) -> bool {
        self.basis == Basis::Exact
    }

    fn adjusted(&self) -> Option<Adjusted> {
        let mut adjusted = self.luck.as_ref()?.mean()?;
        adjusted.estimate = held_within(adjusted.estimate, self.limits);
        Some(adjusted)
    }

    /// The adjusted estimate if there is one, and else the plain one.
    pub(crate) fn best_estimate(&self) -> Option<Estimate> {
        self.adjusted().map(|adjusted| adjusted.estimate).or_else(|| self.estimate())
    }

    pub(crate) fn estimate(&self) -> Option<Estimate> {
        Some(self.basis.estimate(self.histogram.moments())?.within(self.limits))
    }
}

pub(crate) const ADJUSTED_COLUMNS: &str = "adjusted,adjusted_low,adjusted_high";

/// The values of the [`ADJUSTED_COLUMNS`].
pub(crate) fn adjusted_values(summary: &Summary) -> Vec<Value> {
    let (low, high) = summary.adjusted_interval().unzip();
    row![summary.adjusted_mean(), low, high]
}

/// One strategy's mean less another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub(crate) estimate: Estimate,
    paired: bool,
    /// The games of the strategy that has fewer, where more of them would tell more.
    pub(crate) games: Option<u64>,
}

impl Difference {
    /// `paired` has the differences game by game, where they are known.
    pub(crate) fn new(a: &Summary, b: &Summary, paired: Option<Moments>) -> Option<Difference> {
        let bases = [a.basis, b.basis];
        let estimate = match paired {
            // The games ended because of this difference, so no ordinary interval holds for it.
            _ if bases.contains(&Basis::Stopped) => Estimate::unbounded(a.mean()? - b.mean()?),
            Some(moments) if a.basis == b.basis => a.basis.estimate(moments)?,
            _ => a.estimate()?.minus(b.estimate()?),
        };
        Some(Difference {
            estimate: estimate.within(limits_of_difference(a, b)),
            paired: paired.is_some(),
            games: (bases == [Basis::Sample; 2]).then(|| a.games().min(b.games())),
        })
    }

    /// With the luck taken out, if both have theirs.
    pub(crate) fn adjusted(
        a: &Summary,
        b: &Summary,
        paired: Option<Adjusted>,
    ) -> Option<Difference> {
        let apart = a.adjusted()?.estimate.minus(b.adjusted()?.estimate);
        let was_stopped = [a.basis, b.basis].contains(&Basis::Stopped);
        let estimate = match paired {
            _ if was_stopped => Estimate::unbounded(apart.value),
            Some(paired) => paired.estimate,
            None => apart,
        };
        Some(Difference {
            estimate: held_within(estimate, limits_of_difference(a, b)),
            paired: paired.is_some(),
            games: (!was_stopped).then(|| a.games().min(b.games())),
        })
    }

    /// How much larger it is than a difference in other games.
    pub(crate) fn minus(self, other: Difference) -> Difference {
        Difference { estimate: self.estimate.minus(other.estimate), paired: false, games: None }
    }

    /// The difference in shots: negative if the first strategy is the better.
    pub fn mean(&self) -> f64 {
        self.estimate.value
    }

    /// Its 95% interval, where the games give one.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.estimate.interval()
    }

    /// The two-sided p-value for no difference at all, where the games give one.
    pub fn p(&self) -> Option<f64> {
        self.estimate.p()
    }

    /// Whether it was computed game by game on shared layouts.
    pub fn is_paired(&self) -> bool {
        self.paired
    }
}

fn limits_of_difference(a: &Summary, b: &Summary) -> (f64, f64) {
    (a.limits.0 - b.limits.1, a.limits.1 - b.limits.0)
}

/// Taking the luck out of a few games can overshoot what any game could score.
fn held_within(mut estimate: Estimate, (least, most): (f64, f64)) -> Estimate {
    estimate.value = estimate.value.max(least).min(most);
    estimate.within((least, most))
}
