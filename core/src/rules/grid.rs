//! A set of cells as a bitboard.

use super::cell::{Cell, MAX_SIDE};
use crate::base::bits::choose_bit;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::simd::filled;
use crate::base::text::joined;
use std::str::FromStr;
use std::{fmt, ops};
use wide::bytemuck::cast;
use wide::{i16x8, u32x4};

const WHOLE_ROW: u32 = (1 << MAX_SIDE) - 1;
/// Rows go four to a vector: left to itself, the compiler takes a user's code row by row.
const QUADS: usize = MAX_SIDE.div_ceil(4);
/// Those beyond the largest board are always empty.
const ROWS: usize = 4 * QUADS;
/// The corner that most boards fit in. Sets within it take a shorter way.
const SMALL_ROWS: usize = 12;
const SMALL_QUADS: usize = SMALL_ROWS / 4;
const SMALL_COLUMNS: u32 = 15;

const LARGEST_BOARD: Grid = {
    let mut rows = [0; ROWS];
    let mut row = 0;
    while row < MAX_SIDE {
        rows[row] = WHOLE_ROW;
        row += 1;
    }
    Grid { rows }
};

/// A set of cells, one `u32` for each row. `|`, `&` and `-` are union, intersection and difference.
/// It prints and parses as its cells, with spaces between them.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::Grid;
///
/// let corner: Grid = "A1".parse()?;
/// assert_eq!(corner.neighbours().to_string(), "B1 A2");
/// for cell in corner.neighbours() {
///     assert_eq!(cell.column() + cell.row(), 1);
/// }
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub struct Grid {
    rows: [u32; ROWS],
}

impl Grid {
    /// The empty set.
    pub const fn new() -> Grid {
        Grid { rows: [0; ROWS] }
    }

    /// The rectangle of these columns and rows.
    #[inline]
    pub(crate) fn block(columns: ops::Range<usize>, rows: ops::Range<usize>) -> Grid {
        let bits = u32x4::splat(((1 << columns.end) - (1 << columns.start)) & WHOLE_ROW);
        let wanted = u32x4::splat((1 << rows.end.min(MAX_SIDE)) - (1 << rows.start));
        let mut grid = Grid::new();
        for index in 0..QUADS {
            let row_bits = u32x4::new(filled(|row| 1 << (4 * index + row)));
            grid.set_quad(index, bits & (wanted & row_bits).simd_eq(row_bits));
        }
        grid
    }

    /// Whether `cell` is in the set.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.rows[cell.row()] >> cell.column() & 1 == 1
    }

    /// Adds `cell`.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.rows[cell.row()] |= 1 << cell.column();
    }

    /// Takes `cell` out.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        self.rows[cell.row()] &= !(1 << cell.column());
    }

    /// As [`Grid::insert`], for a set that is soon read whole, on a board of this `height`.
    #[inline(always)]
    pub(crate) fn insert_whole(&mut self, cell: Cell, height: usize) {
        let Some(quads) = small_quads(cell, height) else { return self.insert(cell) };
        for (index, quad) in quads.into_iter().enumerate() {
            self.set_quad(index, self.quad(index) | quad);
        }
    }

    /// The same for [`Grid::remove`].
    #[inline(always)]
    pub(crate) fn remove_whole(&mut self, cell: Cell, height: usize) {
        let Some(quads) = small_quads(cell, height) else { return self.remove(cell) };
        for (index, quad) in quads.into_iter().enumerate() {
            self.set_quad(index, self.quad(index) & !quad);
        }
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    /// Whether there is no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.union_of_quads(0..QUADS) == u32x4::ZERO
    }

    /// The first cell in reading order.
    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> GridIter {
        GridIter { rows: self.rows, row: 0 }
    }

    /// The 26 rows from the top. Bit *n* of a row is its column *n*, from 0.
    #[inline]
    pub fn rows(&self) -> &[u32] {
        &self.rows[..MAX_SIDE]
    }

    /// The cells that share a side with a cell of the set. Some may lie beyond a small board.
    #[inline(always)]
    pub fn neighbours(&self) -> Grid {
        if self.is_empty() {
            Grid::new()
        } else if self.is_small() {
            self.neighbours_of_quads::<SMALL_QUADS>()
        } else {
            self.neighbours_of_quads::<QUADS>()
        }
    }

    /// The neighbours of the cells in the first `N` quads.
    #[inline(always)]
    fn neighbours_of_quads<const N: usize>(&self) -> Grid {
        let quad = |index: usize| if index < N { self.quad(index) } else { u32x4::ZERO };
        let mut beside = Grid::new();
        for index in 0..QUADS.min(N + 1) {
            let rows = quad(index);
            let [a, b, c, d] = rows.to_array();
            let before = quad(index.wrapping_sub(1)).to_array()[3];
            let after = quad(index + 1).to_array()[0];
            let upright = u32x4::new([before, a, b, c]) | u32x4::new([b, c, d, after]);
            beside.set_quad(index, (upright | rows << 1 | rows >> 1) & LARGEST_BOARD.quad(index));
        }
        beside
    }

    /// The set with every cell that shares a side or a corner with one of its own.
    pub(crate) fn with_all_around(&self) -> Grid {
        let wide = *self | self.shifted(1, 0) | self.shifted(-1, 0);
        wide | wide.shifted(0, 1) | wide.shifted(0, -1)
    }

    /// Four rows.
    #[inline(always)]
    fn quad(&self, index: usize) -> u32x4 {
        u32x4::new(self.rows.as_chunks().0[index])
    }

    #[inline(always)]
    fn set_quad(&mut self, index: usize, rows: u32x4) {
        self.rows.as_chunks_mut().0[index] = rows.to_array();
    }

    #[inline(always)]
    fn union_of_quads(&self, indices: ops::Range<usize>) -> u32x4 {
        let mut union = u32x4::ZERO;
        for index in indices {
            union |= self.quad(index);
        }
        union
    }

    #[inline(always)]
    fn is_small(&self) -> bool {
        self.union_of_quads(0..SMALL_QUADS) >> SMALL_COLUMNS
            | self.union_of_quads(SMALL_QUADS..QUADS)
            == u32x4::ZERO
    }

    /// The rows of a small set, in 16 bits each, four to a word.
    #[inline(always)]
    fn small_rows(&self) -> [u64; SMALL_QUADS] {
        filled(|index| {
            cast::<_, [u64; 2]>(i16x8::from_i32x8_saturate(cast([self.quad(index); 2])))[0]
        })
    }

    /// The rows, two to a word.
    #[inline(always)]
    fn row_pairs(&self) -> [u64; MAX_SIDE / 2] {
        filled(|pair| u64::from(self.rows[2 * pair]) | u64::from(self.rows[2 * pair + 1]) << 32)
    }

    /// The set moved right and down; what leaves the largest board is lost.
    #[inline(always)]
    pub(crate) fn shifted(&self, right: isize, down: isize) -> Grid {
        let slide = |bits: u32| if right >= 0 { bits << right } else { bits >> -right };
        let source = |row: usize| self.rows.get(row.wrapping_add_signed(-down));
        Grid { rows: filled(|row| source(row).map_or(0, |&bits| slide(bits))) } & LARGEST_BOARD
    }

    /// One column, with the top row in the lowest bit.
    #[inline(always)]
    pub(crate) fn column(&self, column: usize) -> u32 {
        let mut bits = 0;
        for index in 0..QUADS {
            bits |= (self.quad(index) << (31 - column) as u32).to_bitmask() << (4 * index);
        }
        bits
    }

    /// One row, with column A in the lowest bit.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> u32 {
        self.rows[row]
    }
}

/// The first rows of the set of just `cell`, if a board of this `height` has no others. A read of
/// four rows must wait for a write of one to reach the cache, but not for a write of all four.
#[inline(always)]
fn small_quads(cell: Cell, height: usize) -> Option<[u32x4; SMALL_QUADS]> {
    const CODES: usize = 32 * SMALL_ROWS;
    static BY_CODE: [[[u32; 4]; 4]; CODES] = {
        let mut table = [[[0; 4]; 4]; CODES];
        let mut code = 0;
        while code < CODES {
            table[code][code / 32 / 4][code / 32 % 4] = 1 << (code % 32);
            code += 1;
        }
        table
    };
    let quads = BY_CODE.get(usize::from(cell.code())).filter(|_| height <= SMALL_ROWS)?;
    Some(filled(|index| u32x4::new(quads[index])))
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident, $combine:expr) => {
        impl ops::$trait for Grid {
            type Output = Grid;

            #[inline(always)]
            fn $method(mut self, other: Grid) -> Grid {
                ops::$assign_trait::$assign(&mut self, other);
                self
            }
        }

        impl ops::$assign_trait for Grid {
            #[inline(always)]
            fn $assign(&mut self, other: Grid) {
                for index in 0..QUADS {
                    self.set_quad(index, $combine(self.quad(index), other.quad(index)));
                }
            }
        }
    };
}

set_operator!(BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a & b);
set_operator!(Sub, sub, SubAssign, sub_assign, |a: u32x4, b: u32x4| a & !b);

impl FromIterator<Cell> for Grid {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Grid {
        let mut grid = Grid::new();
        grid.extend(cells);
        grid
    }
}

impl Extend<Cell> for Grid {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

/// The cells of a [`Grid`], in reading order.
#[derive(Clone, Debug)]
pub struct GridIter {
    rows: [u32; ROWS],
    row: usize,
}

impl Iterator for GridIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while *self.rows.get(self.row)? == 0 {
            self.row += 1;
        }
        let bits = &mut self.rows[self.row];
        let column = bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(Cell::at(column, self.row))
    }
}

impl IntoIterator for Grid {
    type Item = Cell;
    type IntoIter = GridIter;

    #[inline]
    fn into_iter(self) -> GridIter {
        self.iter()
    }
}

impl IntoIterator for &Grid {
    type Item = Cell;
    type IntoIter = GridIter;

    #[inline]
    fn into_iter(self) -> GridIter {
        self.iter()
    }
}

impl Rng {
    /// A uniformly random cell of `cells`, or `None` if there is none.
    #[inline(always)]
    pub fn pick(&mut self, cells: Grid) -> Option<Cell> {
        if cells.is_empty() {
            // The stream moves on all the same.
            self.next_u32();
            return None;
        }
        if cfg!(target_endian = "big") || !cells.is_small() {
            return Some(self.pick_anywhere(cells.row_pairs()));
        }
        let (word, bit) = choose_bit(cells.small_rows(), |count| self.below(count));
        // A row has 16 bits here, and 32 in a cell's code.
        Some(Cell::from_code(((128 * word + bit) + (bit & !15)) as u16))
    }

    /// Out of line, which keeps a user's code small.
    #[cold]
    #[inline(never)]
    fn pick_anywhere(&mut self, row_pairs: [u64; MAX_SIDE / 2]) -> Cell {
        let (word, bit) = choose_bit(row_pairs, |count| self.below(count));
        Cell::from_code((64 * word + bit) as u16)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&joined(self, " "))
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Grid> {
        text.replace(',', " ").split_whitespace().map(str::parse::<Cell>).collect()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Board;
    use crate::testing::cells;

    #[test]
    fn neighbours_stop_at_the_edges_of_the_largest_board() {
        assert_eq!(cells("Z26 A1").neighbours(), cells("Y26 Z25 B1 A2"));
        assert_eq!(cells("Z1").neighbours(), cells("Y1 Z2"));
    }

    #[test]
    fn picks_and_neighbours_are_those_of_going_cell_by_cell() {
        let mut rng = Rng::new(1);
        for _ in 0..3000 {
            let board = Board::new(1 + rng.index(26), 1 + rng.index(26)).unwrap();
            let odds = 1 + rng.below(40);
            let cells: Grid = board.cells().iter().filter(|_| rng.below(odds) == 0).collect();
            let mut twin = rng.clone();
            assert_eq!(rng.pick(cells), cells.iter().nth(twin.index(cells.iter().count())));
            assert_eq!(rng, twin);
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            let beside =
                cells.iter().flat_map(|cell| steps.map(|(right, down)| cell.offset(right, down)));
            assert_eq!(cells.neighbours(), beside.flatten().collect());
            let column = rng.index(MAX_SIDE);
            let in_column = cells.iter().filter(|cell| cell.column() == column);
            assert_eq!(cells.column(column), in_column.map(|cell| 1 << cell.row()).sum::<u32>());
            assert_eq!((cells.first(), cells.len()), (cells.iter().min(), cells.iter().count()));
        }
    }

    #[test]
    fn a_block_has_the_cells_of_its_columns_and_rows_on_the_largest_board() {
        let mut rng = Rng::new(2);
        for _ in 0..200 {
            let [columns, rows] = [(); 2].map(|()| {
                let start = rng.index(MAX_SIDE);
                start..start + rng.index(MAX_SIDE + 2 - start)
            });
            let is_inside =
                |cell: &Cell| columns.contains(&cell.column()) && rows.contains(&cell.row());
            let expected: Grid = LARGEST_BOARD.iter().filter(is_inside).collect();
            assert_eq!(Grid::block(columns, rows), expected);
        }
    }

    #[test]
    fn operators_are_those_of_sets() {
        let (a, b) = (cells("A1 B2 Z26"), cells("B2 C3"));
        assert_eq!([a | b, a & b, a - b], ["A1 B2 C3 Z26", "B2", "A1 Z26"].map(cells));
        assert_eq!((a.len(), b.first()), (3, Some(Cell::at(1, 1))));
    }
}
