//! Ways to play a batch of games with one strategy. All give the scores of [`plain::OneByOne`].

pub(crate) mod density;
mod memo;
pub(crate) mod plain;
pub(crate) mod strategy;
pub(crate) mod sweep;
pub(crate) mod tree;

use crate::base::error::Result;
use crate::base::games::Games;
use crate::game::score::Score;
use crate::game::solo::Stop;
use crate::placement::layout::Layouts;

/// Games with their layouts.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub seed: u64,
    pub games: Games,
    pub layouts: &'a Layouts,
    pub stop: &'a Stop,
}

/// Plays batches for one strategy on one thread. Types are erased here, and not at each shot.
pub(crate) trait Engine {
    /// Writes the score of each game of `batch`.
    fn play(&mut self, batch: Batch, scores: &mut [Score]) -> Result<()>;
}

/// The most games to play at once. A shared tree gains from more games; the others, from few
/// enough to stay in the cache.
pub(crate) fn largest_batch(rules: &crate::Rules, strategies: &[crate::Strategy]) -> usize {
    let shares = strategies.iter().any(crate::Strategy::is_deterministic);
    let bytes = if shares { 12 << 20 } else { 3 << 20 };
    // A layout, the tree's lists, and two batches of scores.
    bytes / (4 * rules.fleet().len() + 24 + 4 * strategies.len())
}
