//! A number for each cell of a small board, and the berths of a ship as such numbers.

use crate::base::simd::{Word, filled};
use crate::layouts::berth_table::BerthSet;
use crate::rules::Board;
use std::ops;

/// The most cells that a board may have.
pub(super) const CELLS: usize = 128;

/// In reading order. Sums may wrap on the way, if what they come to is small.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ByCell<T>(pub [T; CELLS]);

impl<T: Word> ByCell<T> {
    pub const ZERO: Self = ByCell([T::ZERO; CELLS]);

    #[inline(always)]
    pub fn all(value: T) -> Self {
        ByCell([value; CELLS])
    }
}

macro_rules! cell_operator {
    ($trait:ident, $method:ident, $combine:ident) => {
        impl<T: Word> ops::$trait for ByCell<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                ByCell(filled(|cell| self.0[cell].$combine(other.0[cell])))
            }
        }
    };
}

cell_operator!(Add, add, plus);
cell_operator!(Sub, sub, minus);
cell_operator!(Mul, mul, times);

/// Numbers by cell with zeros on either side, so that they can be read at an offset.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Padded<T>([[T; CELLS]; 3]);

impl<T: Word> Default for Padded<T> {
    fn default() -> Self {
        Padded([[T::ZERO; CELLS]; 3])
    }
}

impl<T: Word> Padded<T> {
    #[inline(always)]
    pub fn get(&self) -> ByCell<T> {
        ByCell(self.0[1])
    }

    #[inline(always)]
    pub fn set(&mut self, numbers: ByCell<T>) {
        self.0[1] = numbers.0;
    }

    /// Each cell gets the number of the one that is so many `cells` before it.
    #[inline(always)]
    pub fn behind(&self, cells: usize) -> ByCell<T> {
        self.window(CELLS - cells % CELLS)
    }

    /// Each cell gets the number of the one that is so many `cells` after it.
    #[inline(always)]
    pub fn ahead(&self, cells: usize) -> ByCell<T> {
        self.window(CELLS + cells % CELLS)
    }

    #[inline(always)]
    fn window(&self, first: usize) -> ByCell<T> {
        let window = &self.0.as_flattened()[first..][..CELLS];
        ByCell(filled(|cell| window[cell]))
    }
}

impl Padded<u16> {
    /// Sets each cell to its bit.
    #[inline(always)]
    pub fn set_bits(&mut self, bits: u128) {
        static BITS_OF_BYTES: [[u16; 8]; 256] = {
            let mut table = [[0; 8]; 256];
            let mut index = 0;
            while index < 256 * 8 {
                table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u16;
                index += 1;
            }
            table
        };
        for (cells, byte) in self.0[1].as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
            *cells = BITS_OF_BYTES[usize::from(byte)];
        }
    }
}

/// How the berths of one length lie among the cells.
///
/// Berths across are numbered without gaps, and their first cells have one at the end of each row.
/// For a ship of three cells on a board of five columns:
///
/// ```text
/// numbers    first cells
/// 0 1 2      0 1 2 . .
/// 3 4 5      5 6 7 . .
/// ```
pub(super) struct Span {
    /// The length, less one.
    pub extent: usize,
    /// From one cell of a berth to the next, across and down.
    pub steps: [usize; 2],
    /// The number of berths across, which come before those down.
    across: usize,
    /// Bits, and how far to shift them. In turn, these take each berth across to its first cell.
    moves: Vec<(u128, usize)>,
}

impl Span {
    pub fn new(board: Board, length: usize) -> Span {
        let in_row = (board.width() + 1).saturating_sub(length);
        let gap = board.width() - in_row;
        // A row moves by its number of gaps, one binary digit at a time, the highest first.
        let mut moves = Vec::new();
        for digit in (0..=board.height().ilog2()).rev().map(|place| 1 << place) {
            let mut bits = 0;
            for row in (0..board.height()).filter(|row| row & digit != 0) {
                let moved = row - row % (2 * digit);
                bits |= ((1 << in_row) - 1) << (row * in_row + moved * gap);
            }
            if bits != 0 {
                moves.push((bits, digit * gap));
            }
        }
        let across = in_row * board.height();
        Span { extent: length - 1, steps: [1, board.width()], across, moves }
    }

    /// The first cells of `berths`, across and down.
    #[inline(always)]
    pub fn first_cells<const W: usize>(&self, berths: BerthSet<W>) -> [u128; 2] {
        let word = |index: usize| u128::from(berths.0.get(index).copied().unwrap_or(0));
        let (low, high) = (word(0) | word(1) << 64, word(2) | word(3) << 64);
        let (mut across, down) = match self.across {
            0 => (0, low),
            CELLS.. => (low, high),
            count => (low & !(!0 << count), low >> count | high << (CELLS - count)),
        };
        for &(bits, shift) in &self.moves {
            across = across & !bits | (across & bits) << shift;
        }
        [across, down]
    }
}
