//! The kinds of shot that a review sums its losses by.

use crate::game::view::View;
use crate::rules::Rules;
use std::fmt;

/// Some of the shots of a game. It prints as in the column `part` of a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Those fired while no hit is [open](View::open_hits).
    Searching,
    /// Those fired while a hit is open.
    Finishing,
    /// All of them.
    Total,
    /// Those fired while so many ships are not yet announced as sunk.
    Afloat(usize),
    /// Those at cells that could not hold a ship afloat, repeated shots included.
    Blunders,
}

impl Part {
    /// Every part, in the order of a report.
    #[doc(hidden)]
    pub fn all(rules: &Rules) -> Vec<Part> {
        let mut parts = vec![Part::Searching, Part::Finishing, Part::Total];
        parts.extend((1..=rules.fleet().len()).rev().map(Part::Afloat));
        parts.push(Part::Blunders);
        parts
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Searching => f.pad("searching"),
            Part::Finishing => f.pad("finishing"),
            Part::Total => f.pad("total"),
            Part::Afloat(ships) => f.pad(&format!("afloat_{ships}")),
            Part::Blunders => f.pad("blunders"),
        }
    }
}

/// What decides the parts that a turn belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnKind {
    pub is_finishing: bool,
    pub afloat: usize,
    pub shots: usize,
    pub blunders: usize,
    /// Whether the reference might have played otherwise.
    pub differs: bool,
}

impl TurnKind {
    /// A turn of so many `shots` in `view`, with no blunder and no difference yet.
    pub(super) fn new(view: &View, shots: usize) -> TurnKind {
        let sunk = view.history().iter().filter(|(_, answer)| answer.is_sunk()).count();
        TurnKind {
            is_finishing: !view.open_hits().is_empty(),
            // A bot may forfeit after the last ship has sunk.
            afloat: view.rules().fleet().len().saturating_sub(sunk).max(1),
            shots,
            blunders: 0,
            differs: false,
        }
    }

    /// How many of its shots are in `part`; `None` if the turn is not.
    pub fn shots_in(self, part: Part) -> Option<usize> {
        match part {
            Part::Searching => (!self.is_finishing).then_some(self.shots),
            Part::Finishing => self.is_finishing.then_some(self.shots),
            Part::Total => Some(self.shots),
            Part::Afloat(ships) => (self.afloat == ships).then_some(self.shots),
            Part::Blunders => (self.blunders > 0).then_some(self.blunders),
        }
    }
}
