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
const BUCKETS: usize = 256;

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
    cells: Vec<Cell>,
    salt: u32,
    unsorted: Vec<u32>,
    keys: Vec<u32>,
}

impl RandomOrder {
    pub fn new(board: Board) -> RandomOrder {
        let cells = board.cells().iter().collect();
        RandomOrder { cells, salt: 0, unsorted: Vec::new(), keys: vec![0; board.area()] }
    }

    pub fn shuffle(&mut self, rng: &mut Rng) {
        self.salt = rng.next_u32();
        self.unsorted.clear();
        self.unsorted.extend(self.cells.iter().map(|&cell| key(cell, rng.next_u32(), self.salt)));
        self.sort();
    }

    /// Random keys are nearly in order once they are dealt out by their top bits.
    fn sort(&mut self) {
        let mut starts = [0_u16; BUCKETS + 1];
        let bucket = |key: u32| (key >> (u32::BITS - BUCKETS.ilog2())) as usize;
        for &key in &self.unsorted {
            starts[bucket(key) + 1] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        for &key in &self.unsorted {
            self.keys[usize::from(starts[bucket(key)])] = key;
            starts[bucket(key)] += 1;
        }
        for next in 1..self.keys.len() {
            let mut at = next;
            while at > 0 && self.keys[at - 1] > self.keys[at] {
                self.keys.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    pub fn first_of(&self, cells: Grid) -> Option<Cell> {
        self.keys.iter().map(|&key| cell_of(key, self.salt)).find(|&cell| cells.contains(cell))
    }

    /// Adds the first of `cells` to `volley` until it has `size`.
    pub fn fill(&self, volley: &mut Vec<Cell>, size: usize, cells: &Grid) {
        let mut taken = volley.len();
        // Each cell is written, and only those that are wanted are kept, which spares a branch.
        volley.resize(size, Cell::at(0, 0));
        for &key in &self.keys {
            let Some(slot) = volley.get_mut(taken) else { break };
            *slot = cell_of(key, self.salt);
            taken += usize::from(cells.contains(*slot));
        }
        volley.truncate(taken);
    }
}
