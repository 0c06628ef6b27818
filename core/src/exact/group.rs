//! Positions that are counted side by side.

use super::berth_sums::BerthSums;
use crate::layouts::berth_table::{BerthId, BerthSet};

/// Positions that each have three ships of these kinds left to place.
pub(super) struct Group<const W: usize> {
    pub kinds: [usize; 3],
    /// For each position, the berths of each ship.
    pub berths: Vec<[BerthSet<W>; 3]>,
    /// The ships already placed, as many for each position.
    placed: Vec<BerthId>,
}

impl<const W: usize> Group<W> {
    pub fn new(kinds: [usize; 3]) -> Self {
        Group { kinds, berths: Vec::new(), placed: Vec::new() }
    }

    /// Adds the position in which the ships `placed` leave these `berths` for each kind.
    #[inline(always)]
    pub fn push(&mut self, placed: &[BerthId], berths: &[BerthSet<W>]) {
        self.berths.push(self.kinds.map(|kind| berths[kind]));
        self.placed.extend_from_slice(placed);
    }

    pub fn clear(&mut self) {
        self.berths.clear();
        self.placed.clear();
    }

    /// The ships that were placed before have all the `layouts` of their position.
    pub fn add_placed(&self, layouts: &[u64], sums: &mut BerthSums) {
        let share = BerthSums::share(&self.kinds);
        let ships = self.placed.len() / self.berths.len();
        for (lane, layouts) in layouts[..self.berths.len()].iter().enumerate() {
            sums.add_layouts(&self.placed[lane * ships..][..ships], layouts * share);
        }
    }
}

/// Gives an array of counts, with a lane for each position, an operator that works lane by lane.
macro_rules! lane_operator {
    ($type:ty, $lanes:expr, $trait:ident, $method:ident, $combine:expr) => {
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..$lanes {
                    self.0[lane] = $combine(self.0[lane], other.0[lane]);
                }
                self
            }
        }
    };
}
pub(super) use lane_operator;
