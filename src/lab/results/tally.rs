//! The scores of some games, summed up.

use crate::base::game_numbers::GameNumbers;
use crate::game::score::Score;
use crate::lab::stats::{Histogram, Moments};
use std::collections::BTreeMap;

/// One strategy's games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub by_score: BTreeMap<Score, u64>,
    /// The shots and number of the first of the longest games, unless a file has lost it.
    pub worst: Option<(u16, u64)>,
}

impl Counts {
    fn of(games: GameNumbers, scores: &[Score]) -> Counts {
        let mut counts = vec![0u32; Score::INDICES];
        scores.iter().for_each(|score| counts[score.index()] += 1);
        let occurring = counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
        let by_score: BTreeMap<_, _> =
            occurring.map(|(index, count)| (Score::from_index(index), count.into())).collect();
        let worst = by_score.keys().map(|score| score.shots()).max().and_then(|most| {
            Some((most, games.number(scores.iter().position(|score| score.shots() == most)?)))
        });
        Counts { by_score, worst }
    }

    /// Adds games that come after these.
    fn merge(&mut self, later: &Counts) {
        let most = |counts: &Counts| counts.by_score.keys().map(|score| score.shots()).max();
        if most(later) > most(self) {
            self.worst = later.worst;
        }
        for (&score, &count) in &later.by_score {
            *self.by_score.entry(score).or_default() += count;
        }
    }

    pub fn histogram(&self) -> Histogram {
        self.by_score.iter().map(|(score, &count)| (score.shots().into(), count)).collect()
    }

    pub fn forfeits(&self) -> u64 {
        self.by_score.iter().filter(|(score, _)| score.is_forfeit()).map(|(_, count)| count).sum()
    }
}

/// Several strategies' scores in the same games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub games: u64,
    pub counts: Vec<Counts>,
    /// For each pair `a > b`, a's shots less b's, game by game. A results file does not keep them.
    differences: Option<Vec<Moments>>,
}

pub(crate) fn pairs(strategies: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..strategies).flat_map(|a| (0..a).map(move |b| (a, b)))
}

impl Tally {
    pub fn empty(strategies: usize) -> Tally {
        Tally::of(GameNumbers::consecutive(1, 0), &vec![Vec::new(); strategies])
    }

    /// `scores` has a list for each strategy.
    pub fn of(games: GameNumbers, scores: &[Vec<Score>]) -> Tally {
        let difference = |(a, b): (usize, usize)| {
            let (mut sum, mut squares) = (0, 0);
            for (a, b) in scores[a].iter().zip(&scores[b]) {
                let difference = i32::from(a.shots()) - i32::from(b.shots());
                sum += i64::from(difference);
                squares += i64::from(difference * difference);
            }
            Moments { count: games.count as u64, sum: sum.into(), squares: squares.into() }
        };
        Tally {
            games: games.count as u64,
            counts: scores.iter().map(|scores| Counts::of(games, scores)).collect(),
            differences: Some(pairs(scores.len()).map(difference).collect()),
        }
    }

    /// Counts without the games that they came from.
    pub fn unpaired(games: u64, counts: Vec<Counts>) -> Tally {
        if games == 0 {
            Tally::empty(counts.len())
        } else {
            Tally { games, counts, differences: None }
        }
    }

    /// Adds games that come after these.
    pub fn merge(&mut self, later: &Tally) {
        self.games += later.games;
        self.counts.iter_mut().zip(&later.counts).for_each(|(own, later)| own.merge(later));
        match (&mut self.differences, &later.differences) {
            (Some(own), Some(later)) => own.iter_mut().zip(later).for_each(|(a, &b)| a.merge(b)),
            _ => self.differences = None,
        }
    }

    /// Strategy `a`'s shots less `b`'s, game by game, if that is known for every game.
    pub fn paired(&self, a: usize, b: usize) -> Option<Moments> {
        let differences = self.differences.as_ref()?;
        Some(match a.cmp(&b) {
            std::cmp::Ordering::Greater => differences[a * (a - 1) / 2 + b],
            std::cmp::Ordering::Less => self.paired(b, a)?.negated(),
            std::cmp::Ordering::Equal => Moments { count: self.games, ..Moments::default() },
        })
    }
}
