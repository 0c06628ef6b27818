//! What every way of counting gives.

use crate::rules::{Berth, Board};
use rustc_hash::FxHashMap;

/// The layouts that agree with a history, and how many cover each cell, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub layouts: u128,
    pub covering: Vec<u128>,
    /// Those that have a ship at each berth, if the effort [asks](super::effort::Effort::by_berth).
    pub by_berth: Option<FxHashMap<Berth, u128>>,
}

impl Counted {
    pub(super) fn none(board: Board, by_berth: bool) -> Counted {
        Counted {
            layouts: 0,
            covering: vec![0; board.area()],
            by_berth: by_berth.then(FxHashMap::default),
        }
    }

    /// Notes that so many `layouts` have a ship at `berth`.
    pub(super) fn cover(&mut self, board: Board, berth: Berth, layouts: u128) {
        if let Some(by_berth) = self.by_berth.as_mut().filter(|_| layouts > 0) {
            *by_berth.entry(berth).or_default() += layouts;
        }
        for cell in berth.iter() {
            self.covering[board.index(cell)] += layouts;
        }
    }

    pub(super) fn add(&mut self, more: &Counted) {
        self.layouts += more.layouts;
        for (sum, layouts) in self.covering.iter_mut().zip(&more.covering) {
            *sum += layouts;
        }
        if let Some((sums, more)) = self.by_berth.as_mut().zip(more.by_berth.as_ref()) {
            for (&berth, layouts) in more {
                *sums.entry(berth).or_default() += layouts;
            }
        }
    }

    /// Takes away a `part` of these layouts. Neither may be counted by berth.
    pub(super) fn subtract(&mut self, part: &Counted) {
        self.layouts -= part.layouts;
        for (left, layouts) in self.covering.iter_mut().zip(&part.covering) {
            *left -= layouts;
        }
    }

    /// There must be at least one part.
    pub(super) fn sum(mut parts: Vec<Counted>) -> Counted {
        let mut sum = parts.remove(0);
        parts.iter().for_each(|part| sum.add(part));
        sum
    }
}
