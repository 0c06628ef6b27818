//! The scores of some games, summed up.

use super::sheet::Sheet;
use crate::base::game_numbers::GameNumbers;
use crate::game::score::Score;
use crate::stats::adjusted::{Adjusted, Products};
use crate::stats::{Histogram, Moments};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// One strategy's games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScoreCounts {
    #[serde(serialize_with = "write_by_index", deserialize_with = "read_by_index")]
    pub by_score: BTreeMap<Score, u64>,
    /// The shots and number of the first of the longest games, unless a file has lost it.
    pub worst: Option<(u16, u64)>,
    /// In a run that is adjusted.
    pub luck: Option<Products>,
}

fn write_by_index<S: Serializer>(counts: &BTreeMap<Score, u64>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(counts.iter().map(|(score, games)| (score.index(), games)))
}

fn read_by_index<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Score, u64>, D::Error> {
    let mut counts = BTreeMap::new();
    for (index, games) in Vec::<(usize, u64)>::deserialize(from)? {
        if index >= Score::INDICES {
            return Err(serde::de::Error::custom("a score is out of range"));
        }
        counts.insert(Score::from_index(index), games);
    }
    Ok(counts)
}

impl ScoreCounts {
    fn of(games: GameNumbers, sheet: &Sheet) -> ScoreCounts {
        let scores = &sheet.scores;
        let mut counts = vec![0u32; Score::INDICES];
        let mut occurring = Vec::new();
        for &score in scores {
            let count = &mut counts[score.index()];
            if *count == 0 {
                occurring.push(score);
            }
            *count += 1;
        }
        let counted = |score: Score| (score, counts[score.index()].into());
        let by_score: BTreeMap<_, _> = occurring.into_iter().map(counted).collect();
        let worst = by_score.keys().map(|score| score.shots()).max().and_then(|most| {
            Some((most, games.number(scores.iter().position(|score| score.shots() == most)?)))
        });
        ScoreCounts { by_score, worst, luck: products(games, sheet, sheet) }
    }

    /// Adds games that come after these.
    fn merge(&mut self, later: &ScoreCounts) {
        let most = |counts: &ScoreCounts| counts.by_score.keys().map(|score| score.shots()).max();
        if most(later) > most(self) {
            self.worst = later.worst;
        }
        for (&score, &count) in &later.by_score {
            *self.by_score.entry(score).or_default() += count;
        }
        merge_products(&mut self.luck, &later.luck);
    }

    pub fn histogram(&self) -> Histogram {
        self.by_score.iter().map(|(score, &count)| (score.shots().into(), count)).collect()
    }

    /// Whether it has luck of this `version`, which is that of the games that were counted.
    pub fn has_own_luck(&self, version: u8) -> bool {
        let moments = self.histogram().moments();
        let counted = (moments.count.into(), moments.sum);
        self.luck
            .as_ref()
            .is_some_and(|luck| luck.version == version && luck.games_and_shots() == counted)
    }

    pub fn forfeits(&self) -> u64 {
        self.by_score.iter().filter(|(score, _)| score.is_forfeit()).map(|(_, count)| count).sum()
    }
}

fn products(games: GameNumbers, a: &Sheet, b: &Sheet) -> Option<Products> {
    Some(Products::of(a.lucky_games(games.first)?, b.lucky_games(games.first)?))
}

fn merge_products(own: &mut Option<Products>, later: &Option<Products>) {
    match (own.as_mut(), later) {
        (Some(own), Some(later)) => own.merge(later),
        _ => *own = None,
    }
}

/// Two strategies, game by game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Paired {
    /// The first one's shots less the second's.
    differences: Moments,
    luck: Option<Products>,
}

impl Paired {
    fn of(games: GameNumbers, first: &Sheet, second: &Sheet) -> Paired {
        let (mut sum, mut squares) = (0, 0);
        for (a, b) in first.scores.iter().zip(&second.scores) {
            let difference = i32::from(a.shots()) - i32::from(b.shots());
            sum += i64::from(difference);
            squares += i64::from(difference * difference);
        }
        let count = games.count as u64;
        Paired {
            differences: Moments { count, sum: sum.into(), squares: squares.into() },
            luck: products(games, first, second),
        }
    }

    fn merge(&mut self, later: &Paired) {
        self.differences.merge(later.differences);
        merge_products(&mut self.luck, &later.luck);
    }
}

/// Several strategies' scores in the same games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub games: u64,
    pub counts: Vec<ScoreCounts>,
    /// For each pair `a > b`. A results file does not keep them.
    pairs: Option<Vec<Paired>>,
}

pub(crate) fn pairs(strategies: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..strategies).flat_map(|a| (0..a).map(move |b| (a, b)))
}

impl Tally {
    pub fn empty(strategies: usize, is_adjusted: bool) -> Tally {
        Tally::of(GameNumbers::consecutive(1, 0), &vec![Sheet::empty(is_adjusted); strategies])
    }

    /// For games from a file, whose luck has this version if they have any.
    pub fn awaiting(strategies: usize, luck_version: Option<u8>) -> Tally {
        let mut tally = Tally::empty(strategies, luck_version.is_some());
        for counts in &mut tally.counts {
            counts.luck = luck_version.map(|version| Products::default().with_version(version));
        }
        tally
    }

    /// There is a sheet for each strategy.
    pub fn of(games: GameNumbers, sheets: &[Sheet]) -> Tally {
        let paired = |(a, b): (usize, usize)| Paired::of(games, &sheets[a], &sheets[b]);
        Tally {
            games: games.count as u64,
            counts: sheets.iter().map(|sheet| ScoreCounts::of(games, sheet)).collect(),
            pairs: Some(pairs(sheets.len()).map(paired).collect()),
        }
    }

    /// ScoreCounts without the games that they came from.
    pub fn unpaired(games: u64, counts: Vec<ScoreCounts>) -> Tally {
        let tally = Tally { games, counts, pairs: None };
        if games == 0 { Tally::awaiting(tally.counts.len(), tally.luck_version()) } else { tally }
    }

    /// The totals that pair a strategy with each earlier one, if they are known.
    pub fn pairing(&self, strategy: usize) -> Option<Vec<i128>> {
        let mut totals = Vec::new();
        for earlier in 0..strategy {
            let Paired { differences, luck } = &self.pairs.as_ref()?[pair_index(strategy, earlier)];
            totals.extend([differences.sum, differences.squares]);
            totals.extend(luck.iter().flat_map(Products::sums));
        }
        Some(totals)
    }

    /// Takes back the [`Tally::pairing`] of each strategy, unless it is not that of these games.
    pub fn pair_up(&mut self, pairings: &[Vec<i128>]) -> Option<()> {
        let sum_of = |strategy: usize| self.counts[strategy].histogram().moments().sum;
        let mut all = Vec::new();
        for (strategy, totals) in pairings.iter().enumerate().skip(1) {
            let chunks = totals.chunks((totals.len() / strategy).max(1));
            for (earlier, totals) in (0..strategy).zip(chunks) {
                let &[sum, squares, ref luck @ ..] = totals else { return None };
                let differences = Moments { count: self.games, sum, squares };
                let luck = if self.is_adjusted() { Some(Products::from_sums(luck)?) } else { None };
                let is_possible = (0..=i128::from(self.games) << 20).contains(&squares);
                (is_possible && sum == sum_of(strategy) - sum_of(earlier)).then_some(())?;
                all.push(Paired { differences, luck });
            }
        }
        (all.len() == pairs(self.counts.len()).count()).then(|| self.pairs = Some(all))
    }

    pub fn is_adjusted(&self) -> bool {
        self.luck_version().is_some()
    }

    /// That of the measures of luck, if it is adjusted.
    pub fn luck_version(&self) -> Option<u8> {
        self.counts.iter().find_map(|counts| Some(counts.luck.as_ref()?.version))
    }

    /// Adds games that come after these.
    pub fn merge(&mut self, later: &Tally) {
        self.games += later.games;
        self.counts.iter_mut().zip(&later.counts).for_each(|(counts, later)| counts.merge(later));
        match (&mut self.pairs, &later.pairs) {
            (Some(own), Some(later)) => own.iter_mut().zip(later).for_each(|(a, b)| a.merge(b)),
            _ => self.pairs = None,
        }
    }

    /// Strategy `a`'s shots less `b`'s, game by game, if that is known for every game.
    pub fn paired(&self, a: usize, b: usize) -> Option<Moments> {
        let pairs = self.pairs.as_ref()?;
        Some(match a.cmp(&b) {
            std::cmp::Ordering::Greater => pairs[pair_index(a, b)].differences,
            std::cmp::Ordering::Less => self.paired(b, a)?.negated(),
            std::cmp::Ordering::Equal => Moments { count: self.games, ..Moments::default() },
        })
    }

    /// As [`Tally::paired`], with the luck taken out.
    pub fn paired_adjusted(&self, a: usize, b: usize) -> Option<Adjusted> {
        let luck = |index: usize| self.counts[index].luck.as_ref();
        let both = match a.cmp(&b) {
            std::cmp::Ordering::Greater => self.pairs.as_ref()?[pair_index(a, b)].luck.as_ref(),
            std::cmp::Ordering::Less => return Some(self.paired_adjusted(b, a)?.negated()),
            std::cmp::Ordering::Equal => luck(a),
        };
        both?.difference(luck(a)?, luck(b)?)
    }
}

/// The place of `a > b` among the [`pairs`].
fn pair_index(a: usize, b: usize) -> usize {
    a * (a - 1) / 2 + b
}
