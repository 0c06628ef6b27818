//! Who won how often.

use super::details::GameDetails;
use crate::game::turns::{Ending, Finish};
use crate::stats::{lead_interval, wilson};

/// Games are dealt round this many groups, two at a time, for the ratings' jackknife.
const GROUPS: usize = 64;

/// The side that moves first in a game.
pub(super) fn first_mover(game: u64) -> usize {
    usize::from(game.is_multiple_of(2))
}

/// The games of one pair. Of each two values, side A's comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The indices of the two strategies, in the order given.
    pub sides: [usize; 2],
    /// The games that each side won.
    pub wins: [u64; 2],
    /// The drawn games, with those that both sides forfeited.
    pub draws: u64,
    /// The games that were won by whoever moved first.
    pub first_mover_wins: u64,
    /// The games that each side forfeited.
    pub forfeits: [u64; 2],
    /// The games that both sides forfeited.
    pub both_forfeit: u64,
    /// Whether the games are independent.
    pub(super) is_sample: bool,
    /// Whether one side moves first. Under `rounds`, both fire in every round.
    pub(crate) has_first_mover: bool,
}

impl Record {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The 95% interval of the chance that side 0 (A) or 1 (B) wins, where the games give one.
    pub fn win_interval(&self, side: usize) -> Option<(f64, f64)> {
        self.interval_of(*self.wins.get(side)?)
    }

    /// The 95% interval of the chance of what came up `count` times.
    pub(crate) fn interval_of(&self, count: u64) -> Option<(f64, f64)> {
        (self.is_sample && self.games() > 0).then(|| wilson(count, self.games()))
    }

    pub(crate) fn second_mover_wins(&self) -> u64 {
        self.games() - self.draws - self.first_mover_wins
    }

    /// The first mover's chance of a win less the second mover's, with its 95% interval, where the
    /// games give one. There is none where both sides fire in every round.
    pub fn first_mover_advantage(&self) -> Option<(f64, (f64, f64))> {
        // A game that both sides forfeited says nothing of this.
        let contested = self.games() - self.both_forfeit;
        if !self.is_sample || !self.has_first_mover || contested == 0 {
            return None;
        }
        let wins = [self.first_mover_wins, self.second_mover_wins()];
        let lead = (wins[0] as f64 - wins[1] as f64) / contested as f64;
        Some((lead, lead_interval(wins, contested)))
    }

    /// A side's wins, a draw counting half and a game that both forfeited nothing.
    pub(crate) fn points(&self, seat: usize) -> f64 {
        self.wins[seat] as f64 + (self.draws - self.both_forfeit) as f64 / 2.0
    }

    /// In the order of the columns of a table.
    pub(crate) fn counts(&self) -> [u64; 7] {
        let Record { wins, draws, first_mover_wins, forfeits, both_forfeit, .. } = *self;
        [wins[0], wins[1], draws, first_mover_wins, forfeits[0], forfeits[1], both_forfeit]
    }

    fn from_counts(counts: [u64; 7]) -> Option<Record> {
        let [a_wins, b_wins, draws, first_mover_wins, a_forfeits, b_forfeits, both_forfeit] =
            counts;
        let (wins, forfeits) = ([a_wins, b_wins], [a_forfeits, b_forfeits]);
        let is_possible = first_mover_wins <= a_wins + b_wins && both_forfeit <= draws;
        is_possible.then_some(Record {
            wins,
            draws,
            first_mover_wins,
            forfeits,
            both_forfeit,
            ..Record::default()
        })
    }

    fn add(&mut self, other: &Record) {
        for seat in 0..2 {
            self.wins[seat] += other.wins[seat];
            self.forfeits[seat] += other.forfeits[seat];
        }
        self.draws += other.draws;
        self.first_mover_wins += other.first_mover_wins;
        self.both_forfeit += other.both_forfeit;
    }
}

/// The records of every pair, by group of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scoreboard {
    /// The games of each pair.
    pub games: u64,
    /// The indices of the sides, A first.
    pairs: Vec<[usize; 2]>,
    groups: Vec<[Record; GROUPS]>,
    /// For each pair, unless some games come from a file that lacks them.
    pub details: Option<Vec<GameDetails>>,
}

impl Scoreboard {
    pub fn new(pairs: Vec<[usize; 2]>) -> Scoreboard {
        let groups = vec![[Record::default(); GROUPS]; pairs.len()];
        let details = Some(vec![GameDetails::default(); pairs.len()]);
        Scoreboard { games: 0, pairs, groups, details }
    }

    #[inline]
    pub fn add(&mut self, pair: usize, game: u64, ending: Ending, finishes: [Finish; 2]) {
        if let Some(details) = &mut self.details {
            details[pair].add(ending, finishes);
        }
        let forfeits = finishes.map(Finish::is_forfeit);
        let record = &mut self.groups[pair][((game - 1) / 2) as usize % GROUPS];
        let first = first_mover(game);
        record.draws += u64::from(ending == Ending::Draw);
        record.first_mover_wins += u64::from(ending == Ending::Winner(first));
        record.both_forfeit += u64::from(forfeits == [true; 2]);
        for (seat, has_forfeited) in forfeits.into_iter().enumerate() {
            record.wins[seat] += u64::from(ending == Ending::Winner(seat));
            record.forfeits[seat] += u64::from(has_forfeited);
        }
    }

    pub fn merge(&mut self, other: &Scoreboard) {
        self.games += other.games;
        for (details, more) in self.details.iter_mut().flatten().zip(other.details.iter().flatten())
        {
            details.merge(more);
        }
        for (own, other) in self.groups.iter_mut().flatten().zip(other.groups.iter().flatten()) {
            own.add(other);
        }
    }

    /// Takes the games of some pairs, which were played `again`, in place of those that it has.
    pub fn replace_pairs(&mut self, again: &Scoreboard) {
        for (index, &sides) in again.pairs.iter().enumerate() {
            let pair = self.pair_of(sides).expect("it is one of the same contest");
            self.groups[pair] = again.groups[index];
            if let (Some(details), Some(again)) = (&mut self.details, &again.details) {
                details[pair] = again[index].clone();
            }
        }
    }

    /// The index of the pair of these sides, if they are one.
    pub fn pair_of(&self, sides: [usize; 2]) -> Option<usize> {
        self.pairs.iter().position(|&pair| pair == sides)
    }

    pub fn groups_used(&self) -> usize {
        self.games.div_ceil(2).min(GROUPS as u64) as usize
    }

    /// Each pair's sides, with its counts in each group.
    pub fn counts(&self) -> impl Iterator<Item = ([usize; 2], Vec<u64>)> {
        let used = self.groups_used();
        let counts = move |groups: &[Record; GROUPS]| {
            groups[..used].iter().flat_map(Record::counts).collect()
        };
        self.pairs.iter().copied().zip(self.groups.iter().map(counts))
    }

    /// Takes back a pair's [counts](Scoreboard::counts), unless they are none or that is no pair.
    pub fn set_counts(&mut self, sides: [usize; 2], counts: &[u64]) -> Option<()> {
        let pair = self.pair_of(sides)?;
        let (counts, []) = counts.as_chunks() else { return None };
        for (record, &counts) in self.groups[pair].get_mut(..counts.len())?.iter_mut().zip(counts) {
            *record = Record::from_counts(counts)?;
        }
        Some(())
    }

    /// Those of the pairs of some sides, perhaps with one group left out.
    pub fn records_of(&self, some: &[usize], left_out: Option<usize>) -> Vec<Record> {
        let mut records = Vec::new();
        for (&sides, groups) in self.pairs.iter().zip(&self.groups) {
            if !sides.iter().all(|side| some.contains(side)) {
                continue;
            }
            let mut total = Record { sides, ..Record::default() };
            for (group, record) in groups.iter().enumerate() {
                if Some(group) != left_out {
                    total.add(record);
                }
            }
            records.push(total);
        }
        records
    }
}
