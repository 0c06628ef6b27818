//! A uniformly random order of the cells, drawn once for a game.
//!
//! The first cell in this order that is still wanted is a uniformly random one of them. An order
//! that does not depend on the answers lets the fast path skip over runs of misses.

use crate::base::rng::Rng;
use crate::rules::Board;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

/// The part of a key that holds a cell's code.
const CODE_MASK: u32 = 0x3ff;

/// Cells go in the order of their keys: 22 random bits, then the cell's code. The code is
/// scrambled by the game's `salt`, so that a tie is as likely to fall either way.
#[inline(always)]
pub(crate) fn key(cell: Cell, random: u32, salt: u32) -> u32 {
    random & !CODE_MASK | (u32::from(cell.code()) ^ salt) & CODE_MASK
}

#[inline(always)]
pub(crate) fn cell_of(key: u32, salt: u32) -> Cell {
    Cell::from_code(((key ^ salt) & CODE_MASK) as u16)
}

pub(crate) struct RandomOrder {
    board: Board,
    salt: u32,
    keys: Vec<u32>,
}

impl RandomOrder {
    pub fn new(board: Board) -> RandomOrder {
        RandomOrder { board, salt: 0, keys: Vec::with_capacity(board.area()) }
    }

    pub fn shuffle(&mut self, rng: &mut Rng) {
        self.salt = rng.next_u32();
        self.keys.clear();
        for cell in self.board.cells().iter() {
            self.keys.push(key(cell, rng.next_u32(), self.salt));
        }
        self.keys.sort_unstable();
    }

    pub fn first_of(&self, cells: Grid) -> Option<Cell> {
        self.keys.iter().map(|&key| cell_of(key, self.salt)).find(|&cell| cells.contains(cell))
    }
}
