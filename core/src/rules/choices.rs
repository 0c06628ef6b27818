//! The rules that are a choice among a few words.

use crate::base::text::keywords;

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

impl Reveal {
    /// Whether each hit names the ship that it struck, and not only a sinking.
    #[inline]
    pub(crate) fn names_every_hit(self) -> bool {
        matches!(self, Reveal::Ships | Reveal::Labels)
    }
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
