//! The open berths of a ship of any shape, as a bit for each.

use super::zone::Zone;
use crate::base::bits::ones;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Board, Shape, Touch};
use std::borrow::Cow;
use std::sync::Arc;

/// For each cell in reading order, the set of the berths that cross it, and of those in which it is vital.
type Crossings = Vec<[Vec<u64>; 2]>;

/// A berth's bit is its place in [`Shape::berths`].
#[derive(Clone)]
pub(super) struct Listed {
    board: Board,
    crossings: Arc<Crossings>,
    open: Vec<u64>,
    pub count: u32,
}

impl Listed {
    pub fn within(board: Board, usable: &Grid, shape: Shape) -> Listed {
        let mut open = vec![0; shape.berths(board).count().div_ceil(64)];
        let mut crossings = vec![[open.clone(), open.clone()]; board.area()];
        let mut count = 0;
        for (number, berth) in
            shape.berths(board).enumerate().filter(|(_, berth)| berth.is_within(usable))
        {
            let insert = |set: &mut Vec<u64>| set[number / 64] |= 1 << (number % 64);
            insert(&mut open);
            berth.iter().for_each(|cell| insert(&mut crossings[board.index(cell)][0]));
            berth.vital().for_each(|cell| insert(&mut crossings[board.index(cell)][1]));
            count += 1;
        }
        Listed { board, crossings: Arc::new(crossings), open, count }
    }

    /// The berths that meet `zone`, open or not.
    fn in_zone<'a>(board: Board, crossings: &'a Crossings, zone: Zone) -> Cow<'a, [u64]> {
        let at = |cell| &crossings[board.index(cell)][usize::from(zone.is_for_heads)];
        let mut set = Cow::from(at(zone.cells.first()));
        if zone.touch != Touch::Any || zone.cells.length() > 1 {
            for cell in zone.cells.claim(zone.touch) & board.cells() {
                set.to_mut().iter_mut().zip(at(cell)).for_each(|(word, more)| *word |= more);
            }
        }
        set
    }

    /// How many have a cell in `zone`.
    pub fn meeting(&self, zone: Zone) -> u32 {
        let in_zone = Listed::in_zone(self.board, &self.crossings, zone);
        self.open.iter().zip(&*in_zone).map(|(open, met)| (open & met).count_ones()).sum()
    }

    /// The share of their `weights` that those with a cell in `zone` have.
    pub fn share_meeting(&self, zone: Zone, weights: &[f64]) -> f64 {
        let in_zone = Listed::in_zone(self.board, &self.crossings, zone);
        let (mut met, mut total) = (0.0, 0.0);
        for ((&open, in_zone), weights) in self.open.iter().zip(&*in_zone).zip(weights.chunks(64)) {
            for bit in ones([open]) {
                met += if in_zone >> bit & 1 == 1 { weights[bit] } else { 0.0 };
                total += weights[bit];
            }
        }
        met / total
    }

    /// Drops those that have a cell in `zone`.
    pub fn avoid(&mut self, zone: Zone) {
        let in_zone = Listed::in_zone(self.board, &self.crossings, zone);
        for (open, met) in self.open.iter_mut().zip(&*in_zone) {
            self.count -= (*open & met).count_ones();
            *open &= !met;
        }
    }

    /// Keeps only those that cross `cell`, and for which it `is_vital` or not.
    pub fn keep_crossing(&mut self, cell: Cell, is_vital: bool) {
        let [crossing, vital] = &self.crossings[self.board.index(cell)];
        for ((open, crossing), &vital) in self.open.iter_mut().zip(crossing).zip(vital) {
            *open &= if is_vital { vital } else { crossing & !vital };
        }
        self.count = self.open.iter().map(|word| word.count_ones()).sum();
    }
}
