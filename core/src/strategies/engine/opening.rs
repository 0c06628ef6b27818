//! The early positions of a slow strategy, which all its engines share.
//!
//! Each engine has a book of its own, and would otherwise work out the same opening again.

use crate::base::rng::mix;
use crate::base::stop::Stop;
use crate::game::view::View;
use crate::rules::cell::Cell;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// About 8 MB.
const MOST_POSITIONS: usize = 100_000;

/// Locked while its shot is worked out, so that others wait for that and do not repeat it.
type SharedShot = Arc<Mutex<Option<Cell>>>;

#[derive(Default)]
pub(crate) struct Opening {
    /// By a 128-bit digest of the answers, which is too long to collide by chance.
    shots: Mutex<FxHashMap<[u64; 2], SharedShot>>,
}

impl Opening {
    /// The shot in `view`, which `aim` works out unless somebody has. After a `stop`, a
    /// search gives up half way, so its shot is not kept.
    pub fn shot(&self, view: &View, stop: &Stop, aim: impl FnOnce() -> Cell) -> Cell {
        let Some(shared) = self.entry(digest(view)) else { return aim() };
        let mut known = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let shot = known.unwrap_or_else(aim);
        if !stop.is_requested() {
            *known = Some(shot);
        }
        shot
    }

    /// `None` for a new position once there is no room.
    fn entry(&self, key: [u64; 2]) -> Option<SharedShot> {
        let mut shots = self.shots.lock().unwrap_or_else(PoisonError::into_inner);
        if shots.len() >= MOST_POSITIONS {
            return shots.get(&key).cloned();
        }
        Some(shots.entry(key).or_default().clone())
    }
}

/// The strategy is deterministic, so its shots follow from the answers.
fn digest(view: &View) -> [u64; 2] {
    let mut digest = [mix(view.pending().len() as u64), 2];
    for (_, answer) in view.history() {
        digest = [
            mix(digest[0] ^ answer.code()).wrapping_add(1),
            mix(digest[1].wrapping_add(answer.code())) ^ 2,
        ];
    }
    digest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{rules, view_after};

    #[test]
    fn a_shot_is_worked_out_once_unless_a_stop_spoilt_it() {
        let (opening, stopped, running) = (Opening::default(), Stop::default(), Stop::default());
        stopped.request();
        let [a, b, c] = [0, 1, 2].map(|column| Cell::at(column, 0));
        let after_a1 = |layout| view_after(&rules("3 2 any names"), layout, "A1");
        let (miss, hit) = (after_a1("B1-C1"), after_a1("A1-B1"));
        assert_eq!(opening.shot(&miss, &stopped, || a), a);
        assert_eq!(opening.shot(&miss, &running, || b), b);
        assert_eq!(opening.shot(&miss, &running, || c), b);
        assert_eq!(opening.shot(&hit, &running, || c), c);
    }
}
