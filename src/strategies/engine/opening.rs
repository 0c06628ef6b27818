//! The early positions of a dear strategy, which all its engines share.
//!
//! Each engine has a book of its own, and would otherwise work out the same opening again.

use crate::base::rng::mix;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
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
    /// The shot after `history`, which `aim` works out unless somebody has. After a `stop`, a
    /// search gives up half way, so its shot is not kept.
    pub fn shot(
        &self,
        history: &[(Cell, Answer)],
        stop: &Stop,
        aim: impl FnOnce() -> Cell,
    ) -> Cell {
        let Some(shared) = self.entry(digest(history)) else { return aim() };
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
fn digest(history: &[(Cell, Answer)]) -> [u64; 2] {
    let mut digest = [1, 2];
    for (_, answer) in history {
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

    #[test]
    fn a_shot_is_worked_out_once_unless_a_stop_spoilt_it() {
        let (opening, stopped, running) = (Opening::default(), Stop::default(), Stop::default());
        stopped.request();
        let [a, b, c] = [0, 1, 2].map(|column| Cell::at(column, 0));
        let history = [(a, Answer::MISS)];
        assert_eq!(opening.shot(&history, &stopped, || a), a);
        assert_eq!(opening.shot(&history, &running, || b), b);
        assert_eq!(opening.shot(&history, &running, || c), b);
        assert_eq!(opening.shot(&[(a, Answer::HIT)], &running, || c), c);
    }
}
