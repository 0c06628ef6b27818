//! What a view says of each cell, as bits in reading order with no gap between the rows. A ship's cells
//! are then the same distances apart wherever it lies.

use crate::base::bits::ones;
use crate::game::view::View;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Board, Rules};
use crate::strategies::density::shapes::targets;
use crate::strategies::geometry::Adjacency;

pub(super) const BITS: usize = u64::BITS as usize;
/// The words of the largest board.
const WORDS: usize = (MAX_SIDE * MAX_SIDE).div_ceil(BITS);

/// A set of cells by their indices. It has a board's worth of zeros before and after them.
#[derive(Clone)]
pub(super) struct CellBits([u64; 3 * WORDS + 2]);

impl CellBits {
    pub const EMPTY: CellBits = CellBits([0; _]);

    /// Makes it the set of `cells`, which must be on the `board`.
    pub fn copy(&mut self, cells: &Grid, board: Board) {
        let (mut word, mut bits, mut used) = (WORDS, 0, 0);
        for &row in &cells.rows()[..board.height()] {
            bits |= u64::from(row) << used;
            used += board.width();
            if used >= BITS {
                self.0[word] = bits;
                (word, used) = (word + 1, used - BITS);
                bits = u64::from(row) >> (board.width() - used);
            }
        }
        self.0[word] = bits;
    }

    #[inline(always)]
    fn insert(&mut self, index: usize) {
        self.0[WORDS + index / BITS] |= 1 << (index % BITS);
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) {
        self.0[WORDS + index / BITS] &= !(1 << (index % BITS));
    }

    /// The words from the first cell on.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.0[WORDS..]
    }

    /// The 64 bits that start `back` cells before the one at `index`.
    #[inline(always)]
    pub fn word_at(&self, index: usize, back: usize) -> u64 {
        let start = WORDS * BITS + index - back;
        let (low, high) = (self.0[start / BITS], self.0[start / BITS + 1]);
        ((u128::from(high) << BITS | u128::from(low)) >> (start % BITS)) as u64
    }
}

/// The indices of the set bits of a `word` that has this `number`.
#[inline(always)]
pub(super) fn indices(word: u64, number: usize) -> impl Iterator<Item = usize> {
    ones([word]).map(move |bit| number * BITS + bit)
}

pub(super) struct Known {
    pub blocked: CellBits,
    pub open_hits: CellBits,
    pub candidates: CellBits,
    /// Of the candidates, this has just the [`targets`].
    pub near_hits: CellBits,
    /// Every cell of the board.
    pub cells: Vec<Cell>,
    board: Board,
    adjacency: Adjacency,
    /// For each cell, the indices of those at its sides and of those at its corners. Its own stands for
    /// any that is off the board.
    around: Vec<[[u16; 4]; 2]>,
    corners_adjoin: bool,
}

impl Known {
    pub fn new(rules: &Rules) -> Known {
        let board = rules.board();
        let around = |cell: Cell| {
            let index = |(right, down)| {
                let other = cell.offset(right, down).filter(|&other| board.contains(other));
                board.index(other.unwrap_or(cell)) as u16
            };
            [
                [(0, -1), (-1, 0), (1, 0), (0, 1)].map(index),
                [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(index),
            ]
        };
        Known {
            blocked: CellBits::EMPTY,
            open_hits: CellBits::EMPTY,
            candidates: CellBits::EMPTY,
            near_hits: CellBits::EMPTY,
            cells: board.cells().iter().collect(),
            board,
            adjacency: Adjacency::new(rules),
            around: board.cells().iter().map(around).collect(),
            corners_adjoin: false,
        }
    }

    pub fn read(&mut self, view: &View) {
        self.blocked.copy(view.blocked(), self.board);
        self.open_hits.copy(&view.open_hits(), self.board);
        self.candidates.copy(&view.candidates(), self.board);
        self.near_hits.copy(&targets(view, &self.adjacency), self.board);
        self.corners_adjoin = self.adjacency.has_corners(view);
    }

    /// Takes in a miss, or a hit that tells no more, at a candidate.
    #[inline(always)]
    pub fn record(&mut self, cell: Cell, is_hit: bool) {
        let index = self.board.index(cell);
        self.candidates.remove(index);
        if !is_hit {
            return self.blocked.insert(index);
        }
        self.open_hits.insert(index);
        for &other in self.around[index][..1 + usize::from(self.corners_adjoin)].as_flattened() {
            self.near_hits.insert(other.into());
        }
    }
}
