//! How long a pair's games lasted, and why they were forfeited.

use crate::game::score::Outcome;
use crate::game::turns::{Ending, Finish};
use crate::rules::cell::MAX_SIDE;
use crate::stats::Histogram;

/// The ways to forfeit, in the order of the columns of a table.
pub(crate) const FORFEITS: [Outcome; 3] = [Outcome::Timeout, Outcome::Crash, Outcome::Illegal];
const MOST_TURNS: usize = MAX_SIDE * MAX_SIDE;

/// The lengths of one pair's games, and the causes of its forfeits.
///
/// A game's **length** is the number of turns that the winner took, or that each side took in a
/// draw. A winner by forfeit plays on alone until the fleet is sunk. A game that both sides
/// forfeit has no length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameDetails {
    /// For each side, in the order of [`FORFEITS`].
    forfeits: [[u64; FORFEITS.len()]; 2],
    /// The games of each length, from 0 up to the longest.
    games_by_length: Vec<u64>,
    /// Whether the games are independent, and their number was fixed in advance.
    pub(super) is_sample: bool,
}

impl GameDetails {
    /// The mean length.
    pub fn mean_turns(&self) -> Option<f64> {
        self.lengths().moments().mean()
    }

    /// Its 95% interval. There is none for games of one length, on a list of layouts, or in a duel
    /// that went on until it was decided.
    pub fn turns_interval(&self) -> Option<(f64, f64)> {
        let estimate = self.lengths().moments().estimate().filter(|_| self.is_sample)?;
        estimate.within((1.0, MOST_TURNS as f64)).interval()
    }

    /// Each length that occurred with its number of games, the shortest first.
    pub fn distribution(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..).zip(self.games_by_length.iter().copied()).filter(|&(_, games)| games > 0)
    }

    /// The games that side 0 (A) or 1 (B) forfeited with this `outcome`.
    pub fn forfeits(&self, side: usize, outcome: Outcome) -> u64 {
        let counts = self.forfeits.get(side).zip(place_of(outcome));
        counts.map_or(0, |(counts, place)| counts[place])
    }

    pub(crate) fn lengths(&self) -> Histogram {
        self.distribution().collect()
    }

    #[inline]
    pub(super) fn add(&mut self, ending: Ending, finishes: [Finish; 2]) {
        for (counts, finish) in self.forfeits.iter_mut().zip(finishes) {
            if let Some(place) = place_of(finish.outcome) {
                counts[place] += 1;
            }
        }
        let finish = match ending {
            Ending::Winner(seat) => finishes[seat],
            Ending::Draw => finishes[0],
        };
        if !finish.is_forfeit() {
            self.add_games(finish.turns.into(), 1);
        }
    }

    #[inline]
    fn add_games(&mut self, length: usize, games: u64) {
        if length >= self.games_by_length.len() {
            self.games_by_length.resize(length + 1, 0);
        }
        self.games_by_length[length] += games;
    }

    pub(super) fn merge(&mut self, other: &GameDetails) {
        let more = other.forfeits.as_flattened();
        self.forfeits.as_flattened_mut().iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        other.distribution().for_each(|(length, games)| self.add_games(length as usize, games));
    }

    /// The forfeits of A and of B, and then the games of each length.
    pub(super) fn counts(&self) -> Vec<u64> {
        [self.forfeits.as_flattened(), &self.games_by_length].concat()
    }

    pub(super) fn from_counts(counts: &[u64]) -> Option<GameDetails> {
        let (&of_a, rest) = counts.split_first_chunk()?;
        let (&of_b, lengths) = rest.split_first_chunk()?;
        let games_by_length = (lengths.len() <= MOST_TURNS + 1).then(|| lengths.to_vec())?;
        Some(GameDetails { forfeits: [of_a, of_b], games_by_length, is_sample: false })
    }
}

#[inline]
fn place_of(outcome: Outcome) -> Option<usize> {
    FORFEITS.iter().position(|&forfeit| forfeit == outcome)
}
