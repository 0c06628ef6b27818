//! What is known of a position beside its ordered shots: a drawing, and clues.

use super::clue::{Clue, Subject};
use super::drawing::Drawing;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The board before the ordered shots. It says nothing of the order of its own.
    pub(crate) drawing: Drawing,
    pub(crate) clues: Vec<Clue>,
    /// Whether a clue counts the sunk ships, so that the drawing need not mark them.
    pub(crate) counts_wrecks: bool,
    /// Whether a whole turn was played after the drawing, which was then not the end of the game.
    pub(crate) went_on: bool,
    /// Whether another turn follows the ordered shots, which then did not end the game either.
    pub(crate) has_next_turn: bool,
    /// Drawn hits that need not be on a ship. This serves to find what is wrong with a drawing.
    pub(crate) excused: Grid,
    /// Runs of wreckage that are each taken for one ship.
    pub(crate) whole_wrecks: Vec<Berth>,
}

impl Facts {
    pub(crate) fn add_clue(&mut self, clue: Clue) {
        self.counts_wrecks |= matches!(clue.subject, Subject::SunkShips(_));
        self.clues.push(clue);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.drawing == Drawing::default() && self.clues.is_empty()
    }

    /// Whether a ship at `berth` would have left the marks that the drawing has on its cells.
    pub(crate) fn allows(&self, rules: &Rules, berth: Berth) -> bool {
        let Drawing { misses, hits, wrecks } = &self.drawing;
        if berth.iter().any(|cell| misses.contains(cell)) {
            return false;
        }
        let crosses =
            |wreck: &Berth| *wreck != berth && berth.iter().any(|cell| wreck.contains(cell));
        if self.whole_wrecks.iter().any(crosses) {
            return false;
        }
        let marks = berth.iter().filter(|&cell| wrecks.contains(cell)).count();
        if !berth.is_sunk_by(hits) {
            return marks == 0;
        }
        let may_be_unmarked = self.counts_wrecks || rules.reveal() == Reveal::Hits;
        if berth.shape().has_heads() {
            let is_on_a_head = berth.vital().any(|head| wrecks.contains(head));
            return marks == 1 && is_on_a_head || marks == 0 && may_be_unmarked;
        }
        marks == berth.length() || may_be_unmarked || rules.fleet().has_heads()
    }
}
