//! What both ways of counting give.

use crate::rules::{Berth, Board};

/// The layouts that agree with a history, and how many cover each cell, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub layouts: u128,
    pub covering: Vec<u128>,
}

impl Counted {
    pub(super) fn none(board: Board) -> Counted {
        Counted { layouts: 0, covering: vec![0; board.area()] }
    }

    /// Notes that so many `layouts` have a ship at `berth`.
    pub(super) fn cover(&mut self, board: Board, berth: Berth, layouts: u128) {
        for cell in berth.iter() {
            self.covering[board.index(cell)] += layouts;
        }
    }

    pub(super) fn add(&mut self, more: &Counted) {
        self.layouts += more.layouts;
        for (sum, layouts) in self.covering.iter_mut().zip(&more.covering) {
            *sum += layouts;
        }
    }
}
