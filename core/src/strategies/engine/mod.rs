//! Ways to play a batch of games with one strategy. All give the scores of `plain::OneByOne`.

pub(crate) mod book;
mod log;
pub(crate) mod opening;
pub(crate) mod plain;
pub(crate) mod ships;

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::stop::Stop;
use crate::game::score::Score;
use crate::layouts::layout::Layouts;
use crate::rules::cell::Cell;
pub use log::ShotLog;

/// Games with their layouts.
#[derive(Clone, Copy)]
pub struct DealtGames<'a> {
    pub seed: u64,
    pub games: GameNumbers,
    pub layouts: &'a Layouts,
    pub stop: &'a Stop,
}

impl DealtGames<'_> {
    /// Each engine's scores in these games.
    #[cfg(test)]
    pub fn scores_of(self, engines: &mut [Box<dyn Engine>]) -> Result<Vec<Vec<Score>>> {
        let scores =
            |engine: &mut Box<dyn Engine>| self.play(&mut **engine, &mut ShotLog::default());
        engines.iter_mut().map(scores).collect()
    }

    /// One engine's scores.
    pub fn play(self, engine: &mut dyn Engine, log: &mut ShotLog) -> Result<Vec<Score>> {
        let mut scores = vec![Score::default(); self.games.count];
        engine.play(self, &mut scores, log)?;
        Ok(scores)
    }
}

/// Plays batches for one strategy on one thread. Types are erased here, and not at each shot.
pub trait Engine {
    /// Writes the score of each game of `batch`, and its shots too if the `log` is kept.
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()>;

    /// The same, where somebody else has `fired` the first shots of each game, which may have won it.
    /// It gives `None` unless it has a quicker way than a shot at a time.
    fn take_over(
        &mut self,
        _batch: DealtGames,
        _fired: &[&[Cell]],
        _scores: &mut [Score],
        _log: &mut ShotLog,
    ) -> Option<Result<()>> {
        None
    }
}

/// The most games to play at once: few enough for their layouts and scores to stay in the cache.
pub fn largest_batch(rules: &crate::rules::Rules, strategies: usize) -> usize {
    const CACHE_BYTES: usize = 1 << 20;
    const BYTES_PER_SHIP: usize = 4;
    const BYTES_PER_STRATEGY: usize = 4;
    CACHE_BYTES / (BYTES_PER_SHIP * rules.fleet().len() + BYTES_PER_STRATEGY * strategies)
}
