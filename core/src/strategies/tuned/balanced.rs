//! Plays by a [`Balance`]: one view at a time, or a game in each lane.

use super::balance::Balance;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::score::Score;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::strategies::chunk::{CHUNK, Chunk};
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::strategy::{Context, Nature, Strategy};
use crate::strategies::targeter::Targeter;

/// Only for single shots that are answered with hit or miss, and ships without heads.
pub(super) fn strategy(name: &str) -> Strategy {
    let make = |context: Context| Ok(Balanced::new(context.rules));
    Strategy::from_parts(name, Nature::Deterministic, make, |context, _| {
        Ok(Box::new(BalancedLanes::new(context.rules, context.simd)))
    })
}

pub(super) struct Balanced {
    balance: Balance<f32>,
    cells: Vec<Cell>,
    /// What the balance rests on.
    heard: Vec<(Cell, Answer)>,
}

impl Balanced {
    pub fn new(rules: &Rules) -> Balanced {
        let cells = rules.board().cells().iter().collect();
        let mut balanced = Balanced { balance: Balance::new(rules), cells, heard: Vec::new() };
        balanced.count();
        balanced
    }

    #[inline(never)]
    fn count(&mut self) {
        self.balance.count();
    }
}

impl Targeter for Balanced {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        if !view.history().starts_with(&self.heard) {
            *self = Balanced::new(view.rules());
        }
        for &(cell, answer) in &view.history()[self.heard.len()..] {
            self.heard.push((cell, answer));
            self.balance.rebalance();
            self.balance.hear(0, cell, answer.is_hit());
            self.count();
        }
        self.cells[self.balance.likeliest() as usize]
    }
}

struct BalancedLanes {
    balance: Balance<Chunk>,
    cells: Vec<Cell>,
    ship_cells: usize,
    simd: Simd,
}

/// The game in a lane.
struct LaneGame {
    /// In its batch.
    index: usize,
    ships: Grid,
    hits: usize,
    shots: usize,
}

impl BalancedLanes {
    fn new(rules: &Rules, simd: Simd) -> BalancedLanes {
        BalancedLanes {
            balance: Balance::new(rules),
            cells: rules.board().cells().iter().collect(),
            ship_cells: rules.fleet().area(),
            simd,
        }
    }

    fn play_all(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) {
        let mut waiting = (0..scores.len()).map(|index| {
            let ships = batch.layouts.get(index).iter().flat_map(|ship| ship.iter()).collect();
            LaneGame { index, ships, hits: 0, shots: 0 }
        });
        let mut games: [Option<LaneGame>; CHUNK] = std::array::from_fn(|_| waiting.next());
        (0..CHUNK).for_each(|lane| self.balance.restart(lane));
        while games.iter().any(Option::is_some) {
            self.simd.run(
                #[inline(always)]
                || self.balance.count(),
            );
            let likeliest = self.simd.run(
                #[inline(always)]
                || self.balance.likeliest(),
            );
            self.simd.run(
                #[inline(always)]
                || self.balance.rebalance(),
            );
            for (lane, place) in games.iter_mut().enumerate() {
                let Some(game) = place else { continue };
                let cell = self.cells[likeliest.0[lane] as usize];
                let is_hit = game.ships.contains(cell);
                self.balance.hear(lane, cell, is_hit);
                game.shots += 1;
                game.hits += usize::from(is_hit);
                if log.is_kept() {
                    log.push(game.index, cell);
                }
                if game.hits == self.ship_cells {
                    scores[game.index] = Score::won(game.shots);
                    *place = waiting.next();
                    self.balance.restart(lane);
                }
            }
        }
    }
}

impl Engine for BalancedLanes {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        self.play_all(batch, scores, log);
        Ok(())
    }
}
