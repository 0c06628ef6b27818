//! The running sums of a count that goes ship by ship.

use super::counted::Counted;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};

/// A layout, in sixths.
pub(super) const SIXTHS: u64 = 6;

/// Layouts in all and by berth, in sixths. The last ships are counted in every order, so each
/// order has a share of its layout. The limits on work keep the sums far below 2^64.
#[derive(Default)]
pub(super) struct BerthSums {
    layouts: u64,
    /// The room for each kind in `by_berth`.
    stride: usize,
    by_berth: Vec<u64>,
}

impl BerthSums {
    /// The share of one order of at most three ships of these sorted kinds.
    #[inline(always)]
    pub fn share(kinds: &[usize]) -> u64 {
        let equal_neighbours = kinds.windows(2).filter(|pair| pair[0] == pair[1]).count();
        [SIXTHS, SIXTHS / 2, SIXTHS / 6][equal_neighbours]
    }

    /// Begins a count. The sums by berth are zero already, for [`BerthSums::finish`] takes them.
    pub fn start<const W: usize>(&mut self, table: &BerthTable<W>) {
        self.layouts = 0;
        self.stride = 64 * W;
        self.by_berth.resize(table.kinds.len() * self.stride, 0);
    }

    #[inline(always)]
    pub fn add(&mut self, id: BerthId, sixths: u64) {
        self.by_berth[id.kind * self.stride + id.number] += sixths;
    }

    /// Adds layouts that all have the ships in `placed`.
    #[inline(always)]
    pub fn add_layouts(&mut self, placed: &[BerthId], sixths: u64) {
        self.layouts += sixths;
        for &id in placed {
            self.add(id, sixths);
        }
    }

    /// Ends a count. `berths` has all that were added to.
    pub fn finish<const W: usize>(
        &mut self,
        table: &BerthTable<W>,
        berths: &[BerthSet<W>],
        by_berth: bool,
    ) -> Counted {
        let mut counted = Counted::none(table.board, by_berth);
        counted.layouts = (self.layouts / SIXTHS).into();
        for (kind, berths) in berths.iter().enumerate() {
            for number in berths.iter() {
                let sixths = std::mem::take(&mut self.by_berth[kind * self.stride + number]);
                if sixths > 0 {
                    let berth = table.berth(BerthId { kind, number });
                    counted.cover(table.board, berth, (sixths / SIXTHS).into());
                }
            }
        }
        counted
    }
}
