//! Which games to play.

use super::error::{Result, refuse};
use super::text::grouped;

/// The most games that a run may have.
pub const MAX_GAMES: u64 = 1_000_000_000_000;

pub fn check_game_number(number: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&number) {
        refuse!(
            "there is no game {}: games count from 1 to {}",
            grouped(number),
            grouped(MAX_GAMES)
        );
    }
    Ok(())
}

/// Evenly spaced game numbers, which count from 1. One side of a duel plays every second game.
#[derive(Clone, Copy, Debug)]
pub struct GameNumbers {
    pub first: u64,
    pub step: u64,
    pub count: usize,
}

impl GameNumbers {
    pub fn consecutive(first: u64, count: usize) -> GameNumbers {
        GameNumbers { first, step: 1, count }
    }

    #[inline(always)]
    pub fn number(self, index: usize) -> u64 {
        self.first + self.step * index as u64
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |index| self.number(index))
    }
}
