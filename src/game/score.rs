//! How a solo game ended.

use crate::base::text::keywords;
use crate::rules::Board;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    #[default]
    Won,
    Timeout,
    Crash,
    Illegal,
}

keywords!(Outcome, "outcome",
    "won" => Won, "timeout" => Timeout, "crash" => Crash, "illegal" => Illegal);

/// An outcome and a number of shots, in two bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(u16);

impl Score {
    const SHOT_BITS: u16 = 10;
    /// One more than the largest [`Score::index`].
    pub const INDICES: usize = Outcome::CHOICES.len() << Self::SHOT_BITS;

    /// `shots` is at most the number of cells on a board.
    #[inline(always)]
    pub fn new(outcome: Outcome, shots: usize) -> Score {
        Score((outcome as u16) << Self::SHOT_BITS | shots as u16)
    }

    #[inline(always)]
    pub fn won(shots: usize) -> Score {
        Score::new(Outcome::Won, shots)
    }

    /// A forfeit scores the number of cells on the board.
    pub fn forfeit(outcome: Outcome, board: Board) -> Score {
        Score::new(outcome, board.area())
    }

    #[inline(always)]
    pub fn shots(self) -> u16 {
        self.0 & ((1 << Self::SHOT_BITS) - 1)
    }

    #[inline(always)]
    pub fn is_forfeit(self) -> bool {
        self.0 >> Self::SHOT_BITS != 0
    }

    pub fn outcome(self) -> Outcome {
        Outcome::CHOICES[usize::from(self.0 >> Self::SHOT_BITS)].1
    }

    /// A place in a table that is ordered by outcome, then by shots.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::INDICES
    }

    pub fn from_index(index: usize) -> Score {
        Score(index as u16)
    }
}
