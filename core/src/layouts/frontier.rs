//! Building layouts cell by cell in reading order.
//!
//! At the first undecided cell a ship either starts or does not. All that the cells so far mean
//! for the rest is how far down each column is used up, so many beginnings share one future.

use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules, Touch};

/// The first row of each column in which a ship may still lie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Frontier([u8; MAX_SIDE]);

/// The moves between frontiers. A wide board is turned, to keep the frontier short.
pub(crate) struct Scan {
    board: Board,
    turned: bool,
    usable: Grid,
    touch: Touch,
}

impl Scan {
    /// A scan for ships that lie within `usable`.
    pub fn new(rules: &Rules, usable: &Grid) -> Scan {
        let board = rules.board();
        let touch = rules.touch();
        if board.width() <= board.height() {
            return Scan { board, turned: false, usable: *usable, touch };
        }
        let usable = usable.iter().map(Cell::transposed).collect();
        Scan { board: board.transposed(), turned: true, usable, touch }
    }

    pub fn start(&self) -> Frontier {
        let mut frontier = Frontier([0; MAX_SIDE]);
        for column in 0..self.board.width() {
            self.advance(&mut frontier, column, 0);
        }
        frontier
    }

    /// The first undecided cell, on the board as it is scanned.
    #[inline]
    pub fn next_cell(&self, frontier: &Frontier) -> Option<Cell> {
        let columns = 0..self.board.width();
        let cell = columns.map(|column| Cell::at(column, frontier.0[column].into())).min()?;
        (cell.row() < self.board.height()).then_some(cell)
    }

    /// The frontier after leaving `cell` empty.
    #[inline]
    pub fn skip(&self, mut frontier: Frontier, cell: Cell) -> Frontier {
        self.advance(&mut frontier, cell.column(), cell.row() + 1);
        frontier
    }

    /// Each way to start a ship of `length` at `cell`, with the frontier after it.
    #[inline]
    pub fn starts(
        &self,
        frontier: Frontier,
        cell: Cell,
        length: usize,
    ) -> impl Iterator<Item = (Berth, Frontier)> {
        let columns = frontier.0[..self.board.width()].get(cell.column()..cell.column() + length);
        let fits_across =
            columns.is_some_and(|rows| rows.iter().all(|&r| usize::from(r) == cell.row()));
        let fits_down = length > 1 && cell.row() + length <= self.board.height();
        [(fits_across, false), (fits_down, true)]
            .into_iter()
            .filter(|&(fits, _)| fits)
            .map(move |(_, is_down)| Berth::starting(cell, length, is_down))
            .filter(|berth| berth.is_within(&self.usable))
            .map(move |berth| (berth.mapped(|cell| self.real(cell)), self.after(frontier, berth)))
    }

    /// Takes a cell from the board as it is scanned to the real one, or back.
    #[inline]
    pub fn real(&self, cell: Cell) -> Cell {
        if self.turned { cell.transposed() } else { cell }
    }

    /// Whether a ship may still come to lie on a cell of the real board.
    pub fn is_undecided(&self, frontier: &Frontier, cell: Cell) -> bool {
        let cell = self.real(cell);
        cell.row() >= frontier.0[cell.column()].into()
    }

    fn after(&self, mut frontier: Frontier, berth: Berth) -> Frontier {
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
    fn advance(&self, frontier: &mut Frontier, column: usize, row: usize) {
        let height = self.board.height();
        let mut rows = row.max(frontier.0[column].into())..height;
        let next = rows.find(|&row| self.usable.contains(Cell::at(column, row)));
        frontier.0[column] = next.unwrap_or(height) as u8;
    }

    /// How much of [`Scan::room`] a ship uses up. Where ships may not touch, each owns the cells
    /// to its right and below it too, on a board that is one larger each way.
    pub fn footprint(&self, length: usize) -> usize {
        if self.touch == Touch::None { 2 * (length + 1) } else { length }
    }

    /// An upper bound on the footprints of the ships that still fit.
    #[inline]
    pub fn room(&self, frontier: &Frontier) -> usize {
        let rows = &frontier.0[..self.board.width()];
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
