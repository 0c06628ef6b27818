//! The berths in which a ship that has not been hit may lie, in the form that a search wants.
//!
//! Cells go by their index in reading order, and berths and kinds of ship by their place in the lists here.

use crate::game::view::View;
use crate::rules::Shape;
use crate::strategies::belief::Belief;
use std::ops::Range;

/// A kind is left out if fewer ships of it than this are expected to be whole.
const FEWEST_SHIPS: f64 = 0.05;

#[derive(Default)]
pub(super) struct Sought {
    /// The largest first.
    pub kinds: Vec<SoughtKind>,
    pub berths: Vec<SoughtBerth>,
    /// For each cell, the berths that cross it.
    pub crossing: Vec<Vec<usize>>,
    /// The cells of all the berths, end to end.
    cells: Vec<usize>,
}

pub(super) struct SoughtKind {
    pub shape: Shape,
    /// How many are expected to be whole.
    pub ships: f32,
    pub berths: Range<usize>,
}

pub(super) struct SoughtBerth {
    pub kind: usize,
    /// Among the berths of its kind.
    pub chance: f32,
    cells: Range<usize>,
}

impl Sought {
    pub fn update(&mut self, view: &View, belief: &Belief) {
        let (board, open) = (view.rules().board(), view.candidates());
        self.kinds.clear();
        self.berths.clear();
        self.cells.clear();
        self.crossing.resize(board.area(), Vec::new());
        self.crossing.iter_mut().for_each(Vec::clear);
        for (alike, &(shape, _)) in belief.free.iter().zip(view.rules().fleet().kinds()) {
            let left =
                || alike.iter().filter(|(berth, chance)| *chance > 0.0 && berth.is_within(&open));
            let ships: f64 = left().map(|(_, chance)| chance).sum();
            if ships < FEWEST_SHIPS {
                continue;
            }
            let first_berth = self.berths.len();
            for (berth, chance) in left() {
                let first_cell = self.cells.len();
                for cell in berth.iter().map(|cell| board.index(cell)) {
                    self.cells.push(cell);
                    self.crossing[cell].push(self.berths.len());
                }
                let (kind, cells) = (self.kinds.len(), first_cell..self.cells.len());
                self.berths.push(SoughtBerth { kind, chance: (chance / ships) as f32, cells });
            }
            let berths = first_berth..self.berths.len();
            self.kinds.push(SoughtKind { shape, ships: ships as f32, berths });
        }
    }

    #[inline]
    pub fn cells_of(&self, berth: usize) -> &[usize] {
        &self.cells[self.berths[berth].cells.clone()]
    }

    /// Whether a ship of this `kind` may lie on the cell.
    pub fn may_hold(&self, cell: usize, kind: usize) -> bool {
        self.crossing[cell].iter().any(|&berth| self.berths[berth].kind == kind)
    }
}
