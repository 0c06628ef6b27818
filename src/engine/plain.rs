//! One game at a time, shot by shot.

use super::{Batch, Engine};
use crate::Rules;
use crate::base::error::Result;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::game::solo::{self, Shooter};

pub(crate) struct OneByOne<S> {
    shooter: S,
    referee: Referee,
}

impl<S> OneByOne<S> {
    pub fn new(rules: &Rules, shooter: S) -> Self {
        OneByOne { shooter, referee: Referee::new(rules, &[]) }
    }
}

impl<S: Shooter> Engine for OneByOne<S> {
    fn play(&mut self, batch: Batch, scores: &mut [Score]) -> Result<()> {
        for ((game, layout), score) in batch.games.iter().zip(batch.layouts.iter()).zip(scores) {
            self.referee.reset(layout);
            let rng = solo::strategy_rng(batch.seed, game);
            let ending = solo::play(&mut self.shooter, &mut self.referee, rng, batch.stop);
            *score = solo::score(&ending, &self.referee)?;
        }
        Ok(())
    }
}
