//! The random order of the cells, for a game in each lane.

use crate::base::rng::Streams;
use crate::base::simd::{LANES, Lanes, Word, hidden};
use crate::rules::Board;
use crate::rules::cell::Cell;
use crate::strategies::sweep::order;

pub(super) struct Keys {
    width: usize,
    pub salts: Lanes<u32>,
    /// For each cell, in reading order.
    keys: Vec<Lanes<u32>>,
}

impl Keys {
    pub fn new(board: Board) -> Keys {
        Keys { width: board.width(), salts: Lanes::all(0), keys: vec![Lanes::all(0); board.area()] }
    }

    /// Draws the orders of the games `first`, `first + step` and so on.
    #[inline(always)]
    pub fn shuffle(&mut self, streams: Streams, first: u64, step: u64) {
        let (mut states, mut salts) = (Lanes::all(0), Lanes::all(0));
        for lane in 0..LANES {
            states[lane] = streams.state(first + step * lane as u64);
            salts[lane] = streams.next(&mut states[lane]);
        }
        for (row, keys) in self.keys.chunks_exact_mut(self.width).enumerate() {
            for (column, keys) in keys.iter_mut().enumerate() {
                let cell = Cell::at(column, row);
                for lane in 0..LANES {
                    keys[lane] = order::key(cell, streams.next(&mut states[lane]), salts[lane]);
                }
            }
        }
        self.salts = salts;
    }

    /// Lowers `least` to the keys of `cells` in `row`, after `flip` is XORed into each key.
    #[inline(always)]
    pub fn lower_to_least<W: Word>(
        &self,
        least: &mut Lanes<u32>,
        row: usize,
        cells: &Lanes<W>,
        flip: u32,
    ) {
        let mut wide = Lanes::all(0u32);
        let none = hidden(u32::MAX);
        for lane in 0..LANES {
            wide[lane] = cells[lane].into();
        }
        for (column, keys) in self.row(row).iter().enumerate() {
            let bit = 1u32 << column;
            for lane in 0..LANES {
                least[lane] =
                    least[lane].min(none.replaced(wide[lane] & bit != 0, keys[lane] ^ flip));
            }
        }
    }

    /// The cells of `row` whose keys are at most `limit`.
    #[inline(always)]
    pub fn up_to<W: Word>(&self, limit: &Lanes<u32>, row: usize) -> Lanes<W> {
        let mut wide = Lanes::all(0u32);
        for (column, keys) in self.row(row).iter().enumerate() {
            let bit = 1u32 << column;
            for lane in 0..LANES {
                wide[lane] |= bit.when(keys[lane] <= limit[lane]);
            }
        }
        let mut cells = Lanes::all(W::ZERO);
        for lane in 0..LANES {
            cells[lane] = W::of(wide[lane]);
        }
        cells
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Lanes<u32>] {
        &self.keys[row * self.width..][..self.width]
    }
}
