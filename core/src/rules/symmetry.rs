//! The ways to turn and flip a board onto itself.

use super::berth::Berth;
use super::board::Board;
use super::cell::Cell;
use super::rule_set::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    board: Board,
    /// From the lowest bit: flip the columns, flip the rows, then exchange the two.
    steps: u8,
}

impl Symmetry {
    /// Those that take the land onto itself: with none, four, or eight for a square. The first changes
    /// nothing.
    pub fn all(rules: &Rules) -> Vec<Symmetry> {
        let (board, land) = (rules.board(), rules.land());
        (0..if board.width() == board.height() { 8 } else { 4 })
            .map(|steps| Symmetry { board, steps })
            .filter(|symmetry| land.iter().all(|cell| land.contains(symmetry.cell(cell))))
            .collect()
    }

    fn flipped(self, cell: Cell) -> Cell {
        let flip = |step: u8, at: usize, side: usize| {
            if self.steps & step == 0 { at } else { side - 1 - at }
        };
        Cell::at(
            flip(1, cell.column(), self.board.width()),
            flip(2, cell.row(), self.board.height()),
        )
    }

    fn turned(self, cell: Cell) -> Cell {
        if self.steps & 4 == 0 { cell } else { cell.transposed() }
    }

    pub fn cell(self, cell: Cell) -> Cell {
        self.turned(self.flipped(cell))
    }

    pub fn undo(self, cell: Cell) -> Cell {
        self.flipped(self.turned(cell))
    }

    pub fn berth(self, berth: Berth) -> Berth {
        berth.mapped(|cell| self.cell(cell))
    }

    /// The same berth for all that these `symmetries` take to each other.
    pub fn least_image(symmetries: &[Symmetry], berth: Berth) -> Berth {
        symmetries.iter().map(|symmetry| symmetry.berth(berth)).min().unwrap_or(berth)
    }

    pub fn layout(self, layout: &[Berth]) -> Vec<Berth> {
        layout.iter().map(|&berth| self.berth(berth)).collect()
    }
}
