//! Shooting by a belief in a habit: what `lookahead:expect=`, `adaptive` and `robust` share.

use super::belief::{Belief, BeliefTables, Believer};
use super::density::score::{Weights, best_cell};
use super::lookahead::learned::Scorer;
use super::lookahead::learned::description::Promising;
use super::strategy::Context;
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::exact::volley::LIKELY;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

pub(crate) struct Expecting {
    believer: Box<dyn Believer>,
    /// Only for the board and fleet that weights were learned for.
    scorer: Option<Scorer>,
    promising: Promising,
}

impl Expecting {
    pub fn new(context: Context, tables: &BeliefTables) -> Expecting {
        Expecting {
            promising: Promising::USUAL,
            believer: tables.believer(),
            scorer: Scorer::for_beliefs(context.rules, context.simd),
        }
    }

    /// Has it consider cells that are far less likely than the best, for a bonus to choose.
    pub fn broad(self) -> Expecting {
        Expecting { promising: Promising::BROAD, ..self }
    }

    /// The best cell, once each score has its `bonus`. Both are roughly in shots saved.
    pub fn best_cell(&mut self, view: &View, mut bonus: impl FnMut(Cell) -> f32) -> Cell {
        let mut best = None;
        let mut highest = f32::MIN;
        for (cell, score) in self.scores(view).unwrap_or_default() {
            let score = score + bonus(cell);
            if score > highest {
                (best, highest) = (Some(cell), score);
            }
        }
        or_any(best.or_else(|| best_cell(view, &Weights::PLAIN)), view)
    }

    fn scores(&mut self, view: &View) -> Option<Vec<(Cell, f32)>> {
        let belief = self.believer.believe(view)?;
        if let Some(scorer) = &mut self.scorer {
            return scorer.scores_by(view, belief, self.promising);
        }
        // Cells that would find the same ship as those already called are then no longer likely.
        let chances = belief.chances(view.rules().board());
        let is_unlikely = |cell: &Cell| chances[view.rules().board().index(*cell)] < LIKELY;
        let misses: Grid = view.pending().iter().copied().filter(is_unlikely).collect();
        let as_it_is = by_chance(view, belief);
        if misses.is_empty() {
            return as_it_is;
        }
        let supposed = self.believer.believe(&view.as_if_missed(misses));
        supposed.and_then(|belief| by_chance(view, belief)).or(as_it_is)
    }
}

/// Each candidate's chance as a part of the highest, if any may hold a ship.
fn by_chance(view: &View, belief: &Belief) -> Option<Vec<(Cell, f32)>> {
    let board = view.rules().board();
    let chances = belief.chances(board);
    let chance = |cell: Cell| chances[board.index(cell)];
    let highest = view.candidates().iter().map(chance).fold(0.0, f64::max);
    let possible = view.candidates().iter().filter(|&cell| chance(cell) > 0.0);
    (highest > 0.0).then(|| possible.map(|cell| (cell, (chance(cell) / highest) as f32)).collect())
}

impl Targeter for Expecting {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        self.best_cell(view, |_| 0.0)
    }
}
