//! What is known of a position beside its ordered shots: a drawing, and clues.

use super::clue::{Clue, Subject};
use super::drawing::Drawing;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    /// The board before the ordered shots. It says nothing of the order of its own.
    pub drawing: Drawing,
    /// They hold after the ordered shots.
    pub clues: Vec<Clue>,
    /// Whether a clue counts the sunk ships, so that the drawing need not mark them.
    pub counts_wrecks: bool,
    /// Whether a whole turn was played after the drawing, which was then not the end of the game.
    pub went_on: bool,
    /// Drawn hits that need not be on a ship. This serves to find what is wrong with a drawing.
    pub excused: Grid,
}

impl Facts {
    pub fn add_clue(&mut self, clue: Clue) {
        self.counts_wrecks |= clue.subject == Subject::SunkShips;
        self.clues.push(clue);
    }

    pub fn is_empty(&self) -> bool {
        self.drawing == Drawing::default() && self.clues.is_empty()
    }

    /// Whether a ship at `berth` would have left the marks that the drawing has on its cells.
    pub fn allows(&self, rules: &Rules, berth: Berth) -> bool {
        let Drawing { misses, hits, wrecks } = &self.drawing;
        if berth.iter().any(|cell| misses.contains(cell)) {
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
