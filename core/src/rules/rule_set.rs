//! All the rules of a game together.

use super::board::Board;
use super::choices::{Reveal, Touch, Turns};
use super::fleet::Fleet;
use super::salvo::Salvo;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention;

/// A board, a fleet, and the touching, reveal, turn and salvo rules. The default is `classic`.
///
/// ```
/// use battlesim::{Rules, Touch};
///
/// let rules = Rules::new("12x10".parse()?, "6,4,4,2".parse()?)?.with_touch(Touch::None);
/// assert_eq!(rules.fleet().lengths(), [6, 4, 4, 2]);
/// assert_eq!(Rules::preset("classic")?, Rules::default());
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) board: Board,
    pub(super) fleet: Fleet,
    pub(super) touch: Touch,
    pub(super) reveal: Reveal,
    pub(super) turns: Turns,
    pub(super) salvo: Salvo,
}

impl Rules {
    /// Classic rules with another board and fleet. Whether the whole fleet fits is found out
    /// when it is placed.
    pub fn new(board: Board, fleet: Fleet) -> Result<Rules> {
        let longest = fleet.longest();
        if longest > board.width().max(board.height()) {
            refuse!("a ship of length {longest} is longer than both sides of a {board} board");
        }
        Ok(Rules {
            board,
            fleet,
            touch: Touch::Any,
            reveal: Reveal::Names,
            turns: Turns::Rounds,
            salvo: Salvo::SINGLE,
        })
    }

    /// These rules with another fleet.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if a ship is longer than both sides of the board.
    pub fn with_fleet(self, fleet: Fleet) -> Result<Rules> {
        let fleet = Rules::new(self.board, fleet)?.fleet;
        Ok(Rules { fleet, ..self })
    }

    /// These rules on another board.
    pub fn with_board(self, board: Board) -> Result<Rules> {
        Rules::new(board, self.fleet.clone())?;
        Ok(Rules { board, ..self })
    }

    /// These rules with another touching rule.
    #[must_use]
    pub fn with_touch(self, touch: Touch) -> Rules {
        Rules { touch, ..self }
    }

    /// These rules with another reveal rule.
    #[must_use]
    pub fn with_reveal(self, reveal: Reveal) -> Rules {
        Rules { reveal, ..self }
    }

    /// These rules with another turn rule.
    #[must_use]
    pub fn with_turns(self, turns: Turns) -> Rules {
        Rules { turns, ..self }
    }

    /// These rules with another number of shots in a turn.
    #[must_use]
    pub fn with_salvo(self, salvo: Salvo) -> Rules {
        Rules { salvo, ..self }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The fleet.
    #[inline]
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// The touching rule.
    #[inline]
    pub fn touch(&self) -> Touch {
        self.touch
    }

    /// The reveal rule.
    #[inline]
    pub fn reveal(&self) -> Reveal {
        self.reveal
    }

    /// The turn rule.
    #[inline]
    pub fn turns(&self) -> Turns {
        self.turns
    }

    /// The number of shots in a turn.
    #[inline]
    pub fn salvo(&self) -> Salvo {
        self.salvo
    }

    #[inline]
    #[doc(hidden)]
    pub fn has_salvo(&self) -> bool {
        self.salvo != Salvo::SINGLE
    }

    /// The shots in a turn of a solo game, while enough cells are left.
    #[doc(hidden)]
    pub fn volley_size(&self) -> usize {
        self.salvo.shots(self.fleet.len())
    }

    /// Says why two sides cannot play under these rules.
    #[doc(hidden)]
    pub fn check_two_players(&self) -> Result<()> {
        if self.has_salvo() && self.turns == Turns::Streak {
            refuse!([
                "under turns=streak a hit shoots again, which cannot go with a salvo; add ",
                Mention::given("turns", "alternate"),
                " or ",
                Mention::given("turns", "rounds")
            ]);
        }
        Ok(())
    }

    /// These rules without what has no bearing on a solo game: the names and the turn rule.
    #[doc(hidden)]
    pub fn solo(&self) -> Rules {
        Rules { fleet: self.fleet.unnamed(), turns: Turns::Rounds, ..*self }
    }

    /// Whether solo games are the same under both.
    pub(crate) fn plays_as(&self, other: &Rules) -> bool {
        (self.board, self.touch, self.reveal) == (other.board, other.touch, other.reveal)
            && self.fleet.lengths() == other.fleet.lengths()
            && self.salvo == other.salvo
    }

    /// Whether both have the same layouts.
    pub(crate) fn places_as(&self, other: &Rules) -> bool {
        self.board() == other.board()
            && self.fleet().lengths() == other.fleet().lengths()
            && self.touch() == other.touch()
    }

    /// The fewest and the most shots that a game can take.
    #[doc(hidden)]
    pub fn possible_shots(&self) -> (f64, f64) {
        (self.fleet.area() as f64, self.board.area() as f64)
    }

    /// Whether a sinking always tells the shooter where the ship lay.
    pub(crate) fn locates_wrecks(&self) -> bool {
        matches!(self.reveal, Reveal::Wrecks | Reveal::Labels)
            || self.reveal != Reveal::Hits && self.touch != Touch::Any
    }

    /// Whether a sinking always tells the shooter the ship's length.
    pub(crate) fn identifies_wrecks(&self) -> bool {
        self.locates_wrecks() || matches!(self.reveal, Reveal::Names | Reveal::Ships)
    }
}
