//! How likely the placer `sequential` makes a layout.
//!
//! Each ship takes one of the berths that the ships before it have left, so the chance of a layout
//! is one over the product of those numbers. Starting again at a dead end scales all chances alike.

use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::Berth;
use std::sync::Arc;

pub(super) struct SequentialWeight<const W: usize> {
    table: Arc<BerthTable<W>>,
    in_the_water: Vec<BerthSet<W>>,
    /// For each ship, its kind and a lower bound on the berths that it is left.
    ships: Vec<(usize, usize)>,
}

impl<const W: usize> SequentialWeight<W> {
    pub fn new(table: Arc<BerthTable<W>>) -> Self {
        let in_the_water = table.everywhere();
        let mut fewest: Vec<usize> = in_the_water.iter().map(|berths| berths.len()).collect();
        let mut ships = Vec::new();
        for (kind, berths) in in_the_water.iter().enumerate() {
            let most_taken = |other: usize| {
                let taken =
                    |number| table.clashing(BerthId { kind, number })[other] & in_the_water[other];
                berths.iter().map(|number| taken(number).len()).max().unwrap_or(0)
            };
            for _ in 0..table.kinds[kind].ships {
                ships.push((kind, fewest[kind].max(1)));
                for (other, left) in fewest.iter_mut().enumerate() {
                    *left = left.saturating_sub(most_taken(other));
                }
            }
        }
        SequentialWeight { table, in_the_water, ships }
    }

    /// In proportion to the chance that the ships were placed so, in this order. It is at most 1.
    pub fn of(&self, layout: &[Berth]) -> f64 {
        let mut left = self.in_the_water.clone();
        let mut weight = 1.0;
        for (&(kind, fewest), berth) in self.ships.iter().zip(layout) {
            weight *= fewest as f64 / left[kind].len() as f64;
            let id = BerthId { kind, number: berth.number_on(self.table.board) };
            for (berths, &clashing) in left.iter_mut().zip(self.table.clashing(id)) {
                *berths = *berths - clashing;
            }
        }
        weight
    }
}
