//! Plain blunders: shots at cells where no ship afloat fits, taking the ships one at a time.

use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board, Rules};

pub(super) struct BlunderTest {
    board: Board,
    /// For each cell, the berths that cross it, each with the index of its kind.
    crossing: Vec<Vec<(usize, Berth)>>,
}

impl BlunderTest {
    pub fn new(rules: &Rules) -> BlunderTest {
        let board = rules.board();
        let mut crossing = vec![Vec::new(); board.area()];
        // The smallest ships come first, for they are the likeliest to fit.
        for (kind, &(shape, _)) in rules.fleet().kinds().iter().enumerate().rev() {
            for berth in rules.berths(shape) {
                for cell in berth.iter() {
                    crossing[board.index(cell)].push((kind, berth));
                }
            }
        }
        BlunderTest { board, crossing }
    }

    pub fn is_blunder(&self, view: &View, cell: Cell) -> bool {
        let (afloat, hits) = (view.afloat_by_kind(), view.hits());
        let hits_needed = hits_on_the_last_ship(view);
        let fits = |&(kind, berth): &(usize, Berth)| {
            let hits_covered = || berth.iter().filter(|&cell| hits.contains(cell)).count();
            afloat[kind] > 0
                && !berth.iter().any(|cell| view.blocked().contains(cell))
                && hits_needed.is_none_or(|needed| hits_covered() == needed)
        };
        !self.crossing[self.board.index(cell)].iter().any(fits)
    }
}

/// Once all ships but one are known to have sunk, the hits that they leave over are on that one.
fn hits_on_the_last_ship(view: &View) -> Option<usize> {
    let fleet = view.rules().fleet();
    let mut afloat = view.afloat();
    let (Some(size), None) = (afloat.next(), afloat.next()) else { return None };
    // A ship with heads may sink with cells unhit.
    if fleet.has_heads() {
        return None;
    }
    (view.hits().len() + size).checked_sub(fleet.area())
}
