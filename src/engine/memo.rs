//! Keeps the top of a deterministic strategy's decision tree from one batch to the next.
//!
//! A slow strategy gets small batches, which share little by themselves.

use super::tree::{Branch, Policy};
use crate::{Answer, Cell, Rng, Targeter};
use rustc_hash::FxHashMap;

/// About 12 MB for each thread.
const MOST_POSITIONS: usize = 450_000;

pub(super) struct Memo<T> {
    targeter: T,
    unused_rng: Rng,
    /// From a position's parent and the answer that led from it, to its number and its shot.
    positions: FxHashMap<(u32, Answer), (u32, Cell)>,
}

impl<T> Memo<T> {
    pub fn new(targeter: T) -> Self {
        Memo { targeter, unused_rng: Rng::new(0), positions: FxHashMap::default() }
    }
}

impl<T: Targeter> Policy for Memo<T> {
    const WIDTH: usize = 1;

    fn aim(&mut self, branches: &mut [Box<Branch>], shots: &mut [Cell]) {
        let branch = &mut branches[0];
        let key = match branch.view.history().last() {
            Some(&(_, answer)) => branch.bookmark.map(|parent| (parent, answer)),
            None => Some((u32::MAX, Answer::MISS)),
        };
        if let Some(&(number, cell)) = key.and_then(|key| self.positions.get(&key)) {
            (branch.bookmark, shots[0]) = (Some(number), cell);
            return;
        }
        shots[0] = self.targeter.aim(&branch.view, &mut self.unused_rng);
        branch.bookmark = None;
        if let Some(key) = key.filter(|_| self.positions.len() < MOST_POSITIONS) {
            let number = self.positions.len() as u32;
            self.positions.insert(key, (number, shots[0]));
            // A lone game adds one position and no more: its own tail is unlikely to come again.
            branch.bookmark = (branch.games() > 1).then_some(number);
        }
    }
}
