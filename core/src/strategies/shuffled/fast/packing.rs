//! A set of cells as a few words, each with as many whole rows as fit. The bits are in reading
//! order.

use crate::base::simd::vector::{Register, SmallDivisor, Vector};
use crate::rules::Board;

/// Empty words before and after a set whose neighbours are wanted, so that no loop has an edge case.
pub(super) const MARGIN: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub width: usize,
    pub height: usize,
    pub rows_per_word: usize,
    /// The first bit of a word's last row.
    last_row: u32,
    but_first_column: u32,
    but_last_column: u32,
    /// Divides by `rows_per_word`.
    row_to_word: SmallDivisor,
    /// Divides by `width`.
    bit_to_row: SmallDivisor,
}

impl Packing {
    pub fn new(board: Board) -> Packing {
        let (width, height) = (board.width(), board.height());
        let rows_per_word = 32 / width;
        let first_column = (0..rows_per_word).fold(0, |bits, row| bits | 1 << (row * width));
        let every_column = u32::MAX >> (32 % width);
        Packing {
            width,
            height,
            rows_per_word,
            last_row: ((rows_per_word - 1) * width) as u32,
            but_first_column: every_column & !first_column,
            but_last_column: every_column & !(first_column << (width - 1)),
            row_to_word: SmallDivisor::new(rows_per_word),
            bit_to_row: SmallDivisor::new(width),
        }
    }

    pub fn words(self) -> usize {
        self.height.div_ceil(self.rows_per_word)
    }

    /// The words of the cells for which `wanted(column, row)` holds.
    pub fn pack(self, wanted: impl Fn(usize, usize) -> bool) -> Vec<u32> {
        let mut words = vec![0; self.words()];
        for row in 0..self.height {
            for column in (0..self.width).filter(|&column| wanted(column, row)) {
                words[row / self.rows_per_word] |=
                    1 << (row % self.rows_per_word * self.width + column);
            }
        }
        words
    }

    /// The number of a cell in reading order.
    #[inline(always)]
    pub fn index<R: Register>(self, column: Vector<R>, row: Vector<R>) -> Vector<R> {
        row.times_small(Vector::all(self.width as u32)) + column
    }

    #[inline(always)]
    pub fn spot<R: Register>(self, column: Vector<R>, row: Vector<R>) -> Spot<R> {
        let word = row.divided_by(self.row_to_word);
        let earlier_cells = word.times_small(Vector::all((self.rows_per_word * self.width) as u32));
        Spot { word, bit: (self.index(column, row) - earlier_cells).single_bit() }
    }

    /// The column of `spot` in the lowest byte, and its row in the next.
    #[inline(always)]
    pub fn column_and_row<R: Register>(self, spot: Spot<R>) -> Vector<R> {
        let bit = spot.bit.bit_number();
        let within_the_word =
            bit + bit.divided_by(self.bit_to_row).times_small(Vector::all(256 - self.width as u32));
        within_the_word + spot.word.times_small(Vector::all(256 * self.rows_per_word as u32))
    }

    /// The cells of a word that are in `column`.
    #[inline(always)]
    pub fn column<R: Register>(self, column: Vector<R>) -> Vector<R> {
        let bit = column.single_bit();
        let mut cells = bit;
        for row in 1..self.rows_per_word {
            cells |= bit << (row * self.width) as u32;
        }
        cells
    }

    #[inline(always)]
    fn moved_right<R: Register>(self, word: Vector<R>) -> Vector<R> {
        word << 1 & Vector::all(self.but_first_column)
    }

    #[inline(always)]
    fn moved_left<R: Register>(self, word: Vector<R>) -> Vector<R> {
        word >> 1 & Vector::all(self.but_last_column)
    }

    /// Like all that is built on it, this may set bits that are off the board.
    #[inline(always)]
    fn moved_down<R: Register>(self, before: Vector<R>, word: Vector<R>) -> Vector<R> {
        word << self.width as u32 | before >> self.last_row
    }

    /// Like all that is built on it, this may set bits that are off the board.
    #[inline(always)]
    fn moved_up<R: Register>(self, word: Vector<R>, after: Vector<R>) -> Vector<R> {
        word >> self.width as u32 | after << self.last_row
    }

    /// The cells to the left and right of those of `word`.
    #[inline(always)]
    pub fn sideways<R: Register>(self, word: Vector<R>) -> Vector<R> {
        self.moved_left(word) | self.moved_right(word)
    }

    /// The cells of the middle of three words that are above or below one of theirs.
    #[inline(always)]
    pub fn upright<R: Register>(self, [before, word, after]: [Vector<R>; 3]) -> Vector<R> {
        self.moved_down(before, word) | self.moved_up(word, after)
    }

    /// The cells of the middle of five words that are beside one of theirs.
    #[inline(always)]
    pub fn neighbours<R: Register>(self, words: &[Vector<R>]) -> Vector<R> {
        self.sideways(words[2]) | self.upright([words[1], words[2], words[3]])
    }

    /// The cells that are beside those of `word`: in the word before it, in itself, and in the next.
    #[inline(always)]
    pub fn spread<R: Register>(self, word: Vector<R>) -> [Vector<R>; 3] {
        let width = self.width as u32;
        [
            word << self.last_row,
            self.sideways(word) | word << width | word >> width,
            word >> self.last_row,
        ]
    }

    /// The cells of the middle of five words that share just a corner with one of theirs.
    #[inline(always)]
    pub fn diagonals<R: Register>(self, words: &[Vector<R>]) -> Vector<R> {
        self.upright([self.sideways(words[1]), self.sideways(words[2]), self.sideways(words[3])])
    }

    /// The cells of the middle of five words that would lengthen a line of theirs.
    #[inline(always)]
    pub fn line_ends<R: Register>(self, words: &[Vector<R>]) -> Vector<R> {
        let (before, word, after) = (words[1], words[2], words[3]);
        let lower = word & self.moved_down(before, word);
        let lower_before = before & self.moved_down(words[0], before);
        let upper = word & self.moved_up(word, after);
        let upper_after = after & self.moved_up(after, words[4]);
        self.moved_down(lower_before, lower)
            | self.moved_up(upper, upper_after)
            | self.moved_right(word & self.moved_right(word))
            | self.moved_left(word & self.moved_left(word))
    }
}

/// One cell in each lane, or none.
#[derive(Clone, Copy)]
pub(super) struct Spot<R> {
    pub word: Vector<R>,
    /// Zero for no cell.
    pub bit: Vector<R>,
}

impl<R: Register> Spot<R> {
    #[inline(always)]
    pub fn none() -> Self {
        Spot { word: Vector::zero(), bit: Vector::zero() }
    }

    /// `other` in the lanes of `mask`, and `self` in the rest.
    #[inline(always)]
    pub fn replaced(self, mask: Vector<R>, other: Self) -> Self {
        Spot { word: self.word.replaced(mask, other.word), bit: self.bit.replaced(mask, other.bit) }
    }

    /// Takes `other` in the lanes of `mask`, where it must be [`Spot::none`] so far.
    #[inline(always)]
    pub fn add(&mut self, mask: Vector<R>, other: Self) {
        self.word |= other.word & mask;
        self.bit |= other.bit & mask;
    }

    /// Word `number` of the set of just this cell.
    #[inline(always)]
    pub fn in_word(self, number: Vector<R>) -> Vector<R> {
        self.bit & self.word.equals(number)
    }

    /// Word `number` of the set of this cell and all after it.
    #[inline(always)]
    pub fn onwards(self, number: Vector<R>) -> Vector<R> {
        (Vector::zero() - self.bit) & self.word.equals(number) | self.word.below(number)
    }
}
