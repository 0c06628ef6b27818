//! The frontier of straight ships: how far down each column is used up.
//!
//! Which layout a seed gives can depend on the number and the order of these frontiers.

use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Touch};

/// The first row of each column in which a ship may still lie.
type Heights = [u8; MAX_SIDE];

/// The moves of straight ships that lie within `usable`.
pub(super) struct Skyline {
    pub board: Board,
    pub usable: Grid,
    pub touch: Touch,
}

impl Skyline {
    pub fn start(&self) -> Heights {
        let mut frontier = [0; MAX_SIDE];
        for column in 0..self.board.width() {
            self.advance(&mut frontier, column, 0);
        }
        frontier
    }

    /// The first undecided cell.
    #[inline]
    pub fn next_cell(&self, frontier: &Heights) -> Option<Cell> {
        let columns = 0..self.board.width();
        let cell = columns.map(|column| Cell::at(column, frontier[column].into())).min()?;
        (cell.row() < self.board.height()).then_some(cell)
    }

    /// The frontier after leaving `cell` empty.
    #[inline]
    pub fn skip(&self, mut frontier: Heights, cell: Cell) -> Heights {
        self.advance(&mut frontier, cell.column(), cell.row() + 1);
        frontier
    }

    /// Each way to start a ship of `length` at `cell`, with the frontier after it.
    #[inline]
    pub fn starts(
        &self,
        frontier: Heights,
        cell: Cell,
        length: usize,
    ) -> impl Iterator<Item = (Berth, Heights)> {
        let columns = frontier[..self.board.width()].get(cell.column()..cell.column() + length);
        let fits_across =
            columns.is_some_and(|rows| rows.iter().all(|&r| usize::from(r) == cell.row()));
        let fits_down = length > 1 && cell.row() + length <= self.board.height();
        [(fits_across, false), (fits_down, true)]
            .into_iter()
            .filter(|&(fits, _)| fits)
            .map(move |(_, is_down)| Berth::starting(cell, length, is_down))
            .filter(|berth| berth.is_within(&self.usable))
            .map(move |berth| (berth, self.after(frontier, berth)))
    }

    pub fn is_undecided(&self, frontier: &Heights, cell: Cell) -> bool {
        cell.row() >= frontier[cell.column()].into()
    }

    fn after(&self, mut frontier: Heights, berth: Berth) -> Heights {
        let (left, right) = (berth.first().column(), berth.last().column());
        let below = berth.last().row() + 1;
        // The first free row in the ship's own columns, and in the two beside them.
        let (beneath, beside) = match self.touch {
            Touch::Any => (below, 0),
            Touch::Corners => (below + 1, below),
            Touch::None => (below + 1, below + 1),
        };
        for column in left.saturating_sub(1)..(right + 2).min(self.board.width()) {
            let row = if (left..=right).contains(&column) { beneath } else { beside };
            self.advance(&mut frontier, column, row);
        }
        frontier
    }

    /// Moves `column` on to its first usable cell from `row` down.
    #[inline]
    fn advance(&self, frontier: &mut Heights, column: usize, row: usize) {
        let height = self.board.height();
        let mut rows = row.max(frontier[column].into())..height;
        let next = rows.find(|&row| self.usable.contains(Cell::at(column, row)));
        frontier[column] = next.unwrap_or(height) as u8;
    }

    /// How much of [`Skyline::room`] a ship uses up. Where ships may not touch, each owns the cells
    /// to its right and below it too, on a board that is one larger each way.
    pub fn footprint(&self, length: usize) -> usize {
        if self.touch == Touch::None { 2 * (length + 1) } else { length }
    }

    /// An upper bound on the footprints of the ships that still fit.
    #[inline]
    pub fn room(&self, frontier: &Heights) -> usize {
        let rows = &frontier[..self.board.width()];
        let free = rows.iter().map(|&row| self.board.height() - usize::from(row));
        if self.touch != Touch::None {
            return free.sum();
        }
        let mut room = 0;
        let mut to_the_left = 0;
        for cells in free {
            let padded = cells + usize::from(cells > 0);
            room += padded.max(to_the_left);
            to_the_left = padded;
        }
        // The column beyond the board belongs to the ships in the last one.
        room + to_the_left
    }
}
