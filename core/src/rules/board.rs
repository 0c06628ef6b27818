//! The size of the board.

use super::cell::{Cell, MAX_SIDE};
use super::grid::Grid;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::quoted;
use std::{fmt, str::FromStr};

/// A width and a height, each from 1 to 26. It parses from `10` or `12x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: u8,
    height: u8,
}

impl Board {
    /// A board of `width` columns and `height` rows.
    pub fn new(width: usize, height: usize) -> Result<Board> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            refuse!("a board cannot be {width}x{height}: each side must be 1 to {MAX_SIDE}");
        }
        Ok(Board { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline(always)]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// Every cell.
    #[inline]
    pub fn cells(self) -> Grid {
        Grid::block(0..self.width(), 0..self.height())
    }

    /// Whether `cell` is on the board.
    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// The number of cells.
    #[inline(always)]
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The place of `cell` in reading order, from 0.
    #[inline(always)]
    #[doc(hidden)]
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }

    /// The cell that has `index` others before it in reading order: row × width + column.
    pub fn cell(self, index: usize) -> Option<Cell> {
        (index < self.area()).then(|| Cell::at(index % self.width(), index / self.width()))
    }

    /// The reverse of [`Board::cell`]; `None` for a cell that is off the board.
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| self.index(cell))
    }

    pub(crate) fn border(self) -> Grid {
        self.cells() - Grid::block(1..(self.width() - 1).max(1), 1..(self.height() - 1).max(1))
    }

    pub(crate) fn transposed(self) -> Board {
        Board { width: self.height, height: self.width }
    }
}

impl Grid {
    /// Writes one value for each cell of `board`, in reading order: true or 1 where the cell is in
    /// the set.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless `buffer` has just one place for each cell.
    pub fn write_to<T: From<bool>>(&self, board: Board, buffer: &mut [T]) -> Result<()> {
        if buffer.len() != board.area() {
            refuse!(
                "a {board} board needs a buffer of {} values, not {}",
                board.area(),
                buffer.len()
            );
        }
        for (bits, values) in self.rows().iter().zip(buffer.chunks_exact_mut(board.width())) {
            for (column, value) in values.iter_mut().enumerate() {
                *value = T::from(bits >> column & 1 == 1);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Board::new(width, height),
            _ => refuse!("{} is not a board: write 10, or 12x10 (width by height)", quoted(text)),
        }
    }
}
