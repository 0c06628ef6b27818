//! Two-player games between every pair of some strategies. A duel has one pair.
//!
//! In game k, side A plays solo game 2k − 1 and side B solo game 2k; A moves first when k is odd.

pub(crate) mod rating;
pub(crate) mod record;
#[cfg(test)]
mod tests;
mod worker;

use super::results::basis::Basis;
use super::schedule::Schedule;
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::layouts::{Dealer, Placer};
use crate::rules::Rules;
use crate::strategies::strategy::Strategy;
use record::Standings;
use std::ops::ControlFlow;
pub(crate) use worker::DuelGame;
use worker::Worker;

const MAX_SIDES: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Contestant {
    pub strategy: Strategy,
    /// With none, a bot that can place its fleet does, and any other fleet is uniform.
    pub placer: Option<Placer>,
}

pub(crate) struct Contest {
    pub rules: Rules,
    /// More than two must all have the same placer.
    pub sides: Vec<Contestant>,
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
}

/// Turns a game into the text of a log.
pub(crate) type Narrator<'a> = &'a (dyn Fn(&DuelGame) -> String + Sync);

/// The side that moves first in a game.
fn first_mover(game: u64) -> usize {
    usize::from(game.is_multiple_of(2))
}

impl Contest {
    /// Whether some bot is free to place its own fleet.
    pub fn may_place(&self) -> bool {
        self.sides.iter().any(|side| side.strategy.is_bot() && side.placer.is_none())
    }

    /// Whether the games are independent. A list of layouts fixes which of them meet.
    pub fn is_sample(&self) -> bool {
        let mut placers = self.sides.iter().filter_map(|side| side.placer.as_ref());
        placers.all(|placer| Basis::of(placer, false) == Basis::Sample)
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        let sides = self.sides.len();
        (0..sides).flat_map(|a| (a + 1..sides).map(move |b| [a, b])).collect()
    }

    /// Plays until done or interrupted. `watch` gets the standings so far, and what the
    /// `narrator` made of the games that are new in them.
    pub fn play(
        &self,
        narrator: Option<Narrator>,
        interrupt: &Stop,
        mut watch: impl FnMut(&Standings, &str) -> Result<()>,
    ) -> Result<Standings> {
        if !(2..=MAX_SIDES).contains(&self.sides.len()) {
            refuse!("a tournament takes 2 to {MAX_SIDES} strategies, not {}", self.sides.len());
        }
        if self.sides.iter().any(|side| side.placer == Some(Placer::All)) {
            refuse!("the placer 'all' is for solo games");
        }
        let simd = Simd::chosen()?;
        let placer = |side: usize| self.sides[side].placer.clone().unwrap_or_default();
        let dealers = [
            Dealer::new(&self.rules, &placer(0), simd)?,
            Dealer::new(&self.rules, &placer(1), simd)?,
        ];
        let schedule = Schedule {
            games: 1..self.games + 1,
            threads: self.threads,
            largest_batch: narrator.map_or(
                crate::strategies::engine::largest_batch(&self.rules, self.sides.len()),
                |_| 16,
            ),
            boundary: |_| MAX_GAMES,
            interrupt,
        };
        let mut standings = Standings::new(self.pairs());
        schedule.run(
            |stop| {
                let mut worker = Worker::new(self, &dealers, narrator, simd, stop)?;
                Ok(move |games| worker.play(games))
            },
            |played| {
                let log = played.map(|(later, log)| {
                    standings.merge(&later);
                    log
                });
                watch(&standings, &log.unwrap_or_default()).map(ControlFlow::Continue)
            },
        )?;
        Ok(standings)
    }
}
