//! One thread's share of a run.

use super::Run;
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::score::Score;
use crate::lab::results::tally::Tally;
use crate::lab::results::until::next_look;
use crate::lab::schedule::block_for;
use crate::layouts::Dealer;
use crate::layouts::layout::Layouts;
use crate::strategies::engine::{DealtGames, Engine};
use crate::strategies::strategy::Context;

/// Some consecutive games.
pub(super) struct Played {
    pub games: GameNumbers,
    /// A list for each strategy.
    pub scores: Vec<Vec<Score>>,
    pub tally: Tally,
}

impl Played {
    fn new(games: GameNumbers, scores: Vec<Vec<Score>>) -> Played {
        Played { games, tally: Tally::of(games, &scores), scores }
    }

    /// Just `games`, which are among these.
    fn part(&self, games: GameNumbers) -> Played {
        let skipped = (games.first - self.games.first) as usize;
        let scores = self.scores.iter().map(|scores| scores[skipped..][..games.count].to_vec());
        Played::new(games, scores.collect())
    }

    /// Parts that each end at a look of the stopping rules, or with the last game.
    pub fn split_at_looks(self) -> Vec<Played> {
        let last = self.games.number(self.games.count - 1);
        if next_look(self.games.first) >= last {
            return vec![self];
        }
        let mut parts = Vec::new();
        let mut first = self.games.first;
        while first <= last {
            let end = next_look(first).min(last) + 1;
            parts.push(self.part(GameNumbers::consecutive(first, (end - first) as usize)));
            first = end;
        }
        parts
    }
}

pub(super) struct Worker<'a> {
    seed: u64,
    dealer: &'a Dealer,
    /// Of the whole run, whatever the shard.
    last_game: u64,
    block: u64,
    engines: Vec<Box<dyn Engine>>,
    layouts: Layouts,
    stop: Stop,
}

impl<'a> Worker<'a> {
    pub fn new(
        run: &Run,
        dealer: &'a Dealer,
        last_game: u64,
        simd: Simd,
        stop: Stop,
    ) -> Result<Worker<'a>> {
        let context = Context { rules: &run.rules, simd, stop: &stop };
        let engines = run.strategies.iter().map(|strategy| strategy.engine(context));
        Ok(Worker {
            seed: run.seed,
            dealer,
            last_game,
            block: block_for(run.strategies.iter()),
            engines: engines.collect::<Result<_>>()?,
            layouts: Layouts::new(&run.rules),
            stop,
        })
    }

    pub fn play(&mut self, wanted: GameNumbers) -> Result<Played> {
        // A shard may begin or end within a block, which a strategy must see whole all the same.
        let first = wanted.first - (wanted.first - 1) % self.block;
        let last = wanted.number(wanted.count - 1).next_multiple_of(self.block).min(self.last_game);
        let games = GameNumbers::consecutive(first, (last - first + 1) as usize);
        self.dealer.deal(self.seed, games, &mut self.layouts);
        let dealt = DealtGames { seed: self.seed, games, layouts: &self.layouts, stop: &self.stop };
        let played = Played::new(games, dealt.scores_of(&mut self.engines)?);
        Ok(if games.count == wanted.count { played } else { played.part(wanted) })
    }
}
