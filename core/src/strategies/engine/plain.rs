//! One game at a time, shot by shot.

use super::{DealtGames, Engine, ShotLog};
use crate::base::error::Result;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::rules::Rules;
use crate::strategies::context::Context;
use crate::strategies::shooter;
use crate::strategies::shooter::Shooter;

/// The engine of a strategy that has no faster one.
pub(crate) fn one_by_one(
    context: Context,
    shooter: impl Shooter + 'static,
) -> Result<Box<dyn Engine>> {
    Ok(Box::new(OneByOne::new(context.rules, shooter)))
}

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
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        for (index, score) in scores.iter_mut().enumerate() {
            let game = batch.games.number(index);
            self.referee.reset(batch.layouts.get(index));
            let ending =
                shooter::play(&mut self.shooter, &mut self.referee, batch.seed, game, batch.stop);
            *score = shooter::score(&ending, &self.referee)?;
            log.copy(index, self.referee.view());
        }
        Ok(())
    }
}
