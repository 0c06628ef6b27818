//! Seeds from the operating system, and the players that are made from them.

use crate::base::error::Result;
use crate::game::player::Player;
use crate::rules::cell::MAX_SIDE;
use crate::rules::{Board, Rules};

/// It has at most 11 digits, for a spreadsheet shows 12 as `1.2E+11`, and saves them so.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..100_000_000_000)
}

impl Player {
    /// A player under the `flotilla` rules on 10x10, seeded from the system.
    pub fn new() -> Player {
        Player::with_size(10).expect("the preset's fleet fits its board")
    }

    /// As [`Player::new`], on a square board. A size over 26 gives 12x12, and one on which the
    /// fleet cannot fit is an error.
    pub fn with_size(size: usize) -> Result<Player> {
        let side = if size > MAX_SIDE { 12 } else { size };
        Player::with_rules(
            &Rules::preset("flotilla")?.with_board(Board::new(side, side)?)?,
            fresh_seed(),
        )
    }
}

impl Default for Player {
    fn default() -> Player {
        Player::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_seed_has_at_most_eleven_digits() {
        assert!((0..1000).all(|_| fresh_seed().to_string().len() <= 11));
    }
}
