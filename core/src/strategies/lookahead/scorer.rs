//! From a view to the scores of its promising shots.

use super::network::Sums;
use super::sight::Sight;
use super::weights::Weights;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::strategies::belief::{Belief, BeliefTables, Believer};
use crate::strategies::density::score::{self, best_cell};
use crate::strategies::strategy::Context;
use crate::strategies::targeter::{Targeter, or_any};

pub(crate) struct Scorer {
    believer: Box<dyn Believer>,
    pub sight: Sight,
    weights: Weights,
    simd: Simd,
    sums: Vec<Sums>,
    scores: Vec<(Cell, f32)>,
}

impl Scorer {
    pub fn new(
        Context { rules, simd, .. }: Context,
        tables: &BeliefTables,
        weights: Weights,
    ) -> Scorer {
        let (believer, sight) = (tables.believer(simd), Sight::new(rules, simd));
        Scorer { believer, sight, weights, simd, sums: Vec::new(), scores: Vec::new() }
    }

    /// In reading order, and roughly in shots saved. There are none if no belief fits the view.
    pub fn scores(&mut self, view: &View) -> &[(Cell, f32)] {
        let Scorer { believer, sight, weights, simd, sums, scores } = self;
        scores.clear();
        if sight.update(view, &mut **believer).is_none() {
            return scores;
        }
        if let [cell] = sight.shots[..] {
            scores.push((cell, 0.0));
            return scores;
        }
        sight.describe(view);
        let network = weights.network();
        simd.run(
            #[inline(always)]
            || {
                network.sum_shots(sight, sums);
                for (&cell, sums) in sight.shots.iter().zip(&*sums) {
                    scores.push((cell, sums.score()));
                }
            },
        );
        scores
    }

    /// What the scores of `view` rest on.
    pub fn belief(&mut self, view: &View) -> Option<&Belief> {
        self.believer.believe(view)
    }

    /// Whether the last view got any.
    pub fn has_scores(&self) -> bool {
        !self.scores.is_empty()
    }

    /// The best cell, once each score has its `bonus`.
    pub fn best_cell(&mut self, view: &View, mut bonus: impl FnMut(Cell) -> f32) -> Cell {
        let mut best = None;
        let mut highest = f32::MIN;
        for &(cell, score) in self.scores(view) {
            let score = score + bonus(cell);
            if score > highest {
                (best, highest) = (Some(cell), score);
            }
        }
        best.unwrap_or_else(|| without_belief(view))
    }
}

pub fn without_belief(view: &View) -> Cell {
    or_any(best_cell(view, &score::Scoring::PLAIN), view)
}

impl Targeter for Scorer {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        self.best_cell(view, |_| 0.0)
    }
}
