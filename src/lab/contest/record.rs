//! Who won how often.

use super::first_mover;
use crate::game::score::Score;
use crate::game::turns::Ending;
use crate::rules::Turns;

/// Games are dealt round this many groups, two at a time, for the ratings' jackknife.
pub(super) const GROUPS: usize = 64;

/// The games of one pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub wins: [u64; 2],
    /// With the games that both sides forfeited.
    pub draws: u64,
    pub first_mover_wins: u64,
    pub forfeits: [u64; 2],
    pub both_forfeit: u64,
}

impl Record {
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The games that say something of who is the better: not those that both sides forfeited.
    pub fn contested(&self) -> u64 {
        self.games() - self.both_forfeit
    }

    /// A side's wins in the contested games, a draw counting half.
    pub fn points(&self, seat: usize) -> f64 {
        self.wins[seat] as f64 + (self.draws - self.both_forfeit) as f64 / 2.0
    }

    fn plus(self, other: &Record) -> Record {
        Record {
            wins: [0, 1].map(|seat| self.wins[seat] + other.wins[seat]),
            draws: self.draws + other.draws,
            first_mover_wins: self.first_mover_wins + other.first_mover_wins,
            forfeits: [0, 1].map(|seat| self.forfeits[seat] + other.forfeits[seat]),
            both_forfeit: self.both_forfeit + other.both_forfeit,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standings {
    /// The games of each pair.
    pub games: u64,
    /// The indices of the sides, A first.
    pub pairs: Vec<[usize; 2]>,
    records: Vec<[Record; GROUPS]>,
}

impl Standings {
    pub(super) fn new(pairs: Vec<[usize; 2]>) -> Standings {
        Standings { games: 0, records: vec![[Record::default(); GROUPS]; pairs.len()], pairs }
    }

    #[inline]
    pub(super) fn add(&mut self, pair: usize, rule: Turns, game: u64, scores: [Score; 2]) {
        let (record, first) =
            (&mut self.records[pair][((game - 1) / 2) as usize % GROUPS], first_mover(game));
        let ending = Ending::of_scores(rule, first, scores);
        record.draws += u64::from(ending == Ending::Draw);
        record.first_mover_wins += u64::from(ending == Ending::Winner(first));
        record.both_forfeit += u64::from(scores[0].is_forfeit() && scores[1].is_forfeit());
        for (seat, score) in scores.into_iter().enumerate() {
            record.wins[seat] += u64::from(ending == Ending::Winner(seat));
            record.forfeits[seat] += u64::from(score.is_forfeit());
        }
    }

    pub(super) fn merge(&mut self, other: &Standings) {
        self.games += other.games;
        let others = other.records.iter().flatten();
        self.records
            .iter_mut()
            .flatten()
            .zip(others)
            .for_each(|(own, other)| *own = own.plus(other));
    }

    /// Each pair with its record.
    pub fn records(&self) -> Vec<([usize; 2], Record)> {
        self.records_without(GROUPS)
    }

    pub(super) fn records_without(&self, group: usize) -> Vec<([usize; 2], Record)> {
        let total = |groups: &[Record; GROUPS]| {
            (0..GROUPS)
                .filter(|&own| own != group)
                .map(|own| &groups[own])
                .fold(Record::default(), Record::plus)
        };
        self.pairs.iter().copied().zip(self.records.iter().map(total)).collect()
    }
}
