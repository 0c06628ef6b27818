//! Searches that are made of runs: for a better strategy, and for harder layouts.

pub(crate) mod hide;
pub(crate) mod train;
pub(crate) mod tune;

use crate::base::rng::{MAX_SEED, Rng};

/// A seed for part of a search. It is never `seed` itself, which is kept for measuring the result.
fn other_seed(seed: u64, rng: &mut Rng) -> u64 {
    (seed + 1 + rng.next_u64() % MAX_SEED) % (MAX_SEED + 1)
}
