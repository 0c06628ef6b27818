//! Ways to play a batch of games with one strategy. All give the scores of [`plain::OneByOne`].

pub(crate) mod book;
pub(crate) mod opening;
pub(crate) mod plain;
pub(crate) mod ships;

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::stop::Stop;
use crate::game::score::Score;
use crate::layouts::layout::Layouts;

/// Games with their layouts.
#[derive(Clone, Copy)]
pub(crate) struct DealtGames<'a> {
    pub seed: u64,
    pub games: GameNumbers,
    pub layouts: &'a Layouts,
    pub stop: &'a Stop,
}

impl DealtGames<'_> {
    /// Each engine's scores in these games.
    pub fn scores_of(self, engines: &mut [Box<dyn Engine>]) -> Result<Vec<Vec<Score>>> {
        let mut all = Vec::with_capacity(engines.len());
        for engine in engines {
            let mut scores = vec![Score::default(); self.games.count];
            engine.play(self, &mut scores)?;
            all.push(scores);
        }
        Ok(all)
    }
}

/// Plays batches for one strategy on one thread. Types are erased here, and not at each shot.
pub(crate) trait Engine {
    /// Writes the score of each game of `batch`.
    fn play(&mut self, batch: DealtGames, scores: &mut [Score]) -> Result<()>;
}

/// The most games to play at once: few enough for their layouts and scores to stay in the cache.
pub(crate) fn largest_batch(rules: &crate::rules::Rules, strategies: usize) -> usize {
    (1 << 20) / (4 * rules.fleet().len() + 4 * strategies)
}
