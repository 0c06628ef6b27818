//! Cells, boards, fleets and the rules of a game. They are checked once, so a
//! [`Rules`] value is always well formed.

mod berth;
mod board;
pub mod cell;
mod fleet;
pub mod grid;
mod preset;
mod salvo;
mod symmetry;

pub use berth::Berth;
pub use berth::Spacing;
pub use board::Board;
pub use fleet::Fleet;
pub use salvo::Salvo;

pub(crate) use fleet::MAX_SHIPS;
pub use preset::{PRESETS, Preset};
pub use symmetry::Symmetry;

use crate::base::error::{Error, Result, refuse};
use crate::base::text::{joined, keywords, quoted, unknown};
use std::fmt;
use std::str::FromStr;

/// How closely ships may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Touch {
    /// Side by side too.
    Any,
    /// They may meet only diagonally.
    Corners,
    /// They may not meet at all.
    None,
}

keywords!(Touch, "touching rule", "any" => Any, "corners" => Corners, "none" => None);

/// What the shooter is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reveal {
    /// Hit or miss.
    Hits,
    /// Also that a ship sank.
    Sinks,
    /// Also which ship sank.
    Names,
    /// Also where it lay.
    Wrecks,
    /// As `Names`, and every hit names its ship.
    Ships,
    /// As `Ships`, with ships of one length told apart by their numbers.
    Labels,
}

keywords!(Reveal, "reveal rule",
    "hits" => Hits, "sinks" => Sinks, "names" => Names, "wrecks" => Wrecks, "ships" => Ships,
    "labels" => Labels);

/// Who shoots next in a two-player game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turns {
    /// One turn each.
    Alternate,
    /// A hit shoots again.
    Streak,
    /// Both shoot in each round, so a draw is possible.
    Rounds,
}

keywords!(Turns, "turn rule", "alternate" => Alternate, "streak" => Streak, "rounds" => Rounds);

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
    board: Board,
    fleet: Fleet,
    touch: Touch,
    reveal: Reveal,
    turns: Turns,
    salvo: Salvo,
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

    /// Named rules, such as `classic`, `hasbro` or `russian`; see [`Rules::presets`].
    pub fn preset(name: &str) -> Result<Rules> {
        Preset::named(name).map(Preset::rules)
    }

    /// The names that [`Rules::preset`] takes.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.name)
    }

    /// These rules with another fleet.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if a ship is longer than both sides of the board.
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
            refuse!(
                "under turns=streak a hit shoots again, which cannot go with a salvo; \
                 add `turns alternate` or `turns rounds`"
            );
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

impl Default for Rules {
    fn default() -> Rules {
        PRESETS[0].rules()
    }
}

/// Everything that bears on a solo game. `{:#}` adds the turn rule.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Rules { board, touch, reveal, .. } = self;
        let fleet = joined(self.fleet.lengths(), ",");
        write!(f, "board {board}, fleet {fleet}, touch {touch}, reveal {reveal}")?;
        if self.has_salvo() {
            write!(f, ", salvo {}", self.salvo)?;
        }
        if f.alternate() {
            write!(f, ", turns {}", self.turns)?;
        }
        Ok(())
    }
}

/// What rules print, or a preset with any changes: `compact, board 9, turns rounds`. What is not
/// given is classic.
impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules> {
        const KEYS: [&str; 6] = ["board", "fleet", "touch", "reveal", "turns", "salvo"];
        let text = text.replace('=', " ").to_lowercase();
        let mut words = text.split_whitespace().map(|word| word.trim_end_matches(',')).peekable();
        if words.peek().is_none() {
            refuse!("the rules are empty: name a preset, such as classic");
        }
        // `salvo` is a rule if a value follows, and otherwise a preset.
        let has_value = words.clone().nth(1).is_some_and(|next| !KEYS.contains(&next));
        let is_preset = |&word: &&str| !KEYS.contains(&word) || word == "salvo" && !has_value;
        let mut rules = match words.next_if(is_preset) {
            Some(preset) => Rules::preset(preset)?,
            None => Rules::default(),
        };
        while let Some(key) = words.next() {
            let Some(value) = words.next() else {
                refuse!("the rule {} has no value", quoted(key))
            };
            match key {
                "board" => rules.board = value.parse()?,
                "fleet" => rules.fleet = value.parse()?,
                "touch" => rules.touch = value.parse()?,
                "reveal" => rules.reveal = value.parse()?,
                "turns" => rules.turns = value.parse()?,
                "salvo" => rules.salvo = value.parse()?,
                _ => return Err(unknown("rule", key, KEYS.into_iter())),
            }
        }
        let board = rules.board;
        rules.with_board(board)
    }
}
