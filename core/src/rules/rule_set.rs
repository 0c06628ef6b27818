//! All the rules of a game together.

use super::berth::Berth;
use super::board::Board;
use super::cell::Cell;
use super::choices::{Reveal, Touch, Turns};
use super::fleet::Fleet;
use super::grid::Grid;
use super::salvo::Salvo;
use super::shape::Shape;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention;
use crate::base::text::grouped;
use std::sync::Arc;

/// The most berths that all the kinds of a fleet may have. Their tables then take under 1 GB.
const MAX_BERTHS: usize = 30_000;

/// A board with any land, a fleet, and the touching, reveal, turn and salvo rules. The default is `classic`.
///
/// ```
/// # use battlesim_core as battlesim;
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
    /// With its number of cells. It is never empty.
    pub(super) land: Option<Arc<(Grid, usize)>>,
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
        let (touch, reveal, turns) = (Touch::Any, Reveal::Names, Turns::Rounds);
        Rules { board, land: None, fleet, touch, reveal, turns, salvo: Salvo::SINGLE }.checked()
    }

    /// These rules, if the land and each ship alone fit the board.
    pub(super) fn checked(self) -> Result<Rules> {
        let board = self.board;
        if let Some(cell) = (self.land() - board.cells()).first() {
            refuse!("the land at {cell} is off the {board} board");
        }
        let mut berths = 0;
        for &(shape, _) in self.fleet.kinds() {
            if shape.berths(board).next().is_none() && shape.is_straight() {
                refuse!("a ship of length {shape} is longer than both sides of a {board} board");
            }
            if shape.berths(board).next().is_none() {
                refuse!("the ship {shape} is too large for a {board} board, however it is turned");
            }
            // Straight ships never come near the limit.
            if !self.fleet.is_straight() {
                berths += shape.berths(board).count();
            }
        }
        if berths > MAX_BERTHS {
            refuse!(
                "the fleet's shapes can lie in {} places on a {board} board, and the limit is {}; \
                 use fewer different shapes or a smaller board",
                grouped(berths),
                grouped(MAX_BERTHS)
            );
        }
        Ok(self)
    }

    /// These rules with another fleet.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if a ship is too large for the board.
    pub fn with_fleet(self, fleet: Fleet) -> Result<Rules> {
        Rules { fleet, ..self }.checked()
    }

    /// These rules on another board.
    pub fn with_board(self, board: Board) -> Result<Rules> {
        Rules { board, ..self }.checked()
    }

    /// These rules with other land: cells on which no ship lies, and at which nobody can shoot.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if some of it is off the board.
    pub fn with_land(mut self, land: Grid) -> Result<Rules> {
        self.set_land(land);
        self.checked()
    }

    pub(super) fn set_land(&mut self, land: Grid) {
        self.land = (!land.is_empty()).then(|| Arc::new((land, land.len())));
    }

    /// These rules with the rows and the columns exchanged.
    #[doc(hidden)]
    pub fn transposed(&self) -> Rules {
        let mut rules = Rules { board: self.board.transposed(), ..self.clone() };
        rules.set_land(self.land().iter().map(Cell::transposed).collect());
        rules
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

    /// The cells on which no ship lies, and at which nobody can shoot.
    #[inline]
    pub fn land(&self) -> Grid {
        self.land.as_ref().map_or(Grid::new(), |land| land.0)
    }

    /// Whether there is any land.
    #[inline]
    pub fn has_land(&self) -> bool {
        self.land.is_some()
    }

    /// The cells of the board that are not land.
    #[inline]
    pub fn water(&self) -> Grid {
        self.board.cells() - self.land()
    }

    /// The number of those cells.
    #[inline]
    #[doc(hidden)]
    pub fn water_area(&self) -> usize {
        self.board.area() - self.land.as_ref().map_or(0, |land| land.1)
    }

    /// The berths of `shape` that lie in the water.
    pub fn berths(&self, shape: Shape) -> impl Iterator<Item = Berth> + use<> {
        let water = self.water();
        shape.berths(self.board).filter(move |berth| berth.is_within(&water))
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
                "under turns=streak a player who hits shoots again, which cannot go with a \
                 salvo; add ",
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
        Rules { fleet: self.fleet.unnamed(), turns: Turns::Rounds, ..self.clone() }
    }

    /// Whether solo games are the same under both.
    pub(crate) fn plays_as(&self, other: &Rules) -> bool {
        self.places_as(other) && (self.reveal, self.salvo) == (other.reveal, other.salvo)
    }

    /// Whether both have the same layouts.
    pub(crate) fn places_as(&self, other: &Rules) -> bool {
        (self.board, self.touch) == (other.board, other.touch)
            && self.land == other.land
            && self.fleet.shapes() == other.fleet.shapes()
    }

    /// The fewest and the most shots that a game can take.
    #[doc(hidden)]
    pub fn possible_shots(&self) -> (f64, f64) {
        (self.fleet.vital_area() as f64, self.water_area() as f64)
    }

    /// Whether a sinking always tells the shooter where the ship lay.
    pub(crate) fn locates_wrecks(&self) -> bool {
        match self.reveal {
            Reveal::Hits => false,
            Reveal::Wrecks => true,
            Reveal::Labels => !self.fleet.has_heads(),
            _ => self.touch != Touch::Any && self.fleet.is_straight(),
        }
    }

    /// Whether a sinking always tells the shooter the ship's kind.
    pub(crate) fn identifies_wrecks(&self) -> bool {
        self.locates_wrecks() || !matches!(self.reveal, Reveal::Hits | Reveal::Sinks)
    }

    /// Whether the answers alone cannot show that the game is won.
    #[doc(hidden)]
    pub fn hides_the_end(&self) -> bool {
        self.reveal == Reveal::Hits && self.fleet.has_heads()
    }
}
