//! How many berths of the ships afloat cross each cell, computed in the plainest way.

use crate::{Berth, Cell, View};
use std::cmp::Reverse;

/// A berth counts this many times over for each open hit that it covers...
pub(crate) const HIT_WEIGHT: u32 = 8;
/// ...up to this weight, which is four hits' worth.
pub(crate) const MAX_WEIGHT: u32 = 4096;

/// The candidate with the highest score, the first in reading order among equals.
pub(crate) fn best_cell(view: &View) -> Option<Cell> {
    let (board, open) = (view.rules().board(), view.open_hits());
    let usable = board.cells() - *view.blocked();
    let mut scores = [0; 1024];
    for length in view.afloat() {
        for berth in Berth::all(board, length).filter(|berth| berth.is_within(&usable)) {
            let hits = berth.iter().filter(|&cell| open.contains(cell));
            let weight = hits.fold(1, |weight, _| (weight * HIT_WEIGHT).min(MAX_WEIGHT));
            berth.iter().for_each(|cell| scores[usize::from(cell.code())] += weight);
        }
    }
    view.candidates().iter().min_by_key(|cell| Reverse(scores[usize::from(cell.code())]))
}
