//! How a solo game ended.

use crate::base::text::keywords;
use crate::rules::Rules;

/// Whether a solo game was won, or why it was forfeited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Every ship was sunk.
    #[default]
    Won,
    /// A bot did not answer in time.
    Timeout,
    /// A bot exited or was killed, or a strategy in Python raised an exception in a tournament.
    Crash,
    /// A shot or a layout was against the rules.
    Illegal,
}

keywords!(Outcome, "outcome",
    "won" => Won, "timeout" => Timeout, "crash" => Crash, "illegal" => Illegal);

/// The outcome of a solo game and its number of shots, in two bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u16);

impl Score {
    const SHOT_BITS: u16 = 10;
    /// One more than the largest [`Score::index`].
    #[doc(hidden)]
    pub const INDICES: usize = Outcome::CHOICES.len() << Self::SHOT_BITS;

    /// `shots` is at most the number of cells on a board.
    #[inline(always)]
    #[doc(hidden)]
    pub fn new(outcome: Outcome, shots: usize) -> Score {
        Score((outcome as u16) << Self::SHOT_BITS | shots as u16)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn won(shots: usize) -> Score {
        Score::new(Outcome::Won, shots)
    }

    /// A forfeit scores the number of cells that can be shot.
    pub(crate) fn forfeit(outcome: Outcome, rules: &Rules) -> Score {
        Score::new(outcome, rules.water_area())
    }

    /// The shots fired. A forfeit scores the number of cells that can be shot.
    #[inline(always)]
    pub fn shots(self) -> u16 {
        self.0 & ((1 << Self::SHOT_BITS) - 1)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn is_forfeit(self) -> bool {
        self.0 >> Self::SHOT_BITS != 0
    }

    /// How the game ended.
    pub fn outcome(self) -> Outcome {
        Outcome::CHOICES[usize::from(self.0 >> Self::SHOT_BITS)].1
    }

    /// A place in a table that is ordered by outcome, then by shots.
    #[inline(always)]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::INDICES
    }

    #[doc(hidden)]
    pub fn from_index(index: usize) -> Score {
        Score(index as u16)
    }
}

impl std::fmt::Debug for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Score")
            .field("outcome", &self.outcome())
            .field("shots", &self.shots())
            .finish()
    }
}
