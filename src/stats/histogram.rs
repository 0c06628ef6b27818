//! How many games took each number of shots.

use super::estimate::Moments;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, shots: u32, games: u64) {
        if games > 0 {
            *self.0.entry(shots).or_default() += games;
        }
    }

    /// Each number of shots that occurred, with its games, fewest shots first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> {
        self.0.iter().map(|(&shots, &games)| (shots, games))
    }

    /// The same with every number between the least and the most, for a figure that must show the zeros.
    pub fn with_zeros(&self) -> impl Iterator<Item = (u32, u64)> {
        let (fewest, most) = self.percentile(0).zip(self.percentile(100)).unwrap_or((1, 0));
        (fewest..=most).map(|shots| (shots, self.0.get(&shots).copied().unwrap_or(0)))
    }

    pub fn games(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        self.iter().for_each(|(shots, games)| moments.add(shots.into(), games));
        moments
    }

    /// The nearest-rank percentile: 0 is the minimum and 100 the maximum.
    pub fn percentile(&self, percent: u32) -> Option<u32> {
        let (rank, mut seen) = ((self.games() * u64::from(percent.min(100))).div_ceil(100), 0);
        let reaches = |&(_, games): &(u32, u64)| {
            seen += games;
            seen >= rank
        };
        self.iter().find(reaches).map(|(shots, _)| shots)
    }

    /// The chance that a game from here takes fewer shots than an independent one from `other`.
    pub fn chance_below(&self, other: &Histogram) -> Option<f64> {
        let mut counts = self.iter().peekable();
        let mut games_below = 0;
        let mut pairs = 0;
        for (other_shots, other_games) in other.iter() {
            while let Some((_, games)) = counts.next_if(|&(shots, _)| shots < other_shots) {
                games_below += u128::from(games);
            }
            pairs += games_below * u128::from(other_games);
        }
        let all = self.games() as f64 * other.games() as f64;
        (all > 0.0).then(|| pairs as f64 / all)
    }
}

impl FromIterator<(u32, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (u32, u64)>>(counts: I) -> Histogram {
        let mut histogram = Histogram::default();
        counts.into_iter().for_each(|(shots, games)| histogram.add(shots, games));
        histogram
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_nearest_rank() {
        let histogram: Histogram =
            [15, 20, 35, 40, 50].map(|shots| (shots, 1)).into_iter().collect();
        let found = [0, 30, 40, 41, 50, 100].map(|percent| histogram.percentile(percent).unwrap());
        assert_eq!(found, [15, 20, 20, 35, 35, 50]);
        assert_eq!(Histogram::default().percentile(50), None);
    }

    #[test]
    fn a_tie_is_not_faster() {
        let (a, b) =
            (Histogram::from_iter([(1, 1), (2, 3)]), Histogram::from_iter([(2, 1), (3, 1)]));
        assert_eq!((a.chance_below(&b), b.chance_below(&a)), (Some(5.0 / 8.0), Some(0.0)));
    }

    #[test]
    fn a_figure_gets_the_numbers_that_no_game_took() {
        let histogram: Histogram = [(4, 2), (7, 1)].into_iter().collect();
        assert_eq!(Vec::from_iter(histogram.with_zeros()), [(4, 2), (5, 0), (6, 0), (7, 1)]);
    }
}
