//! Scores shots by a weighted sum of features.
//!
//! Only `+ - * /` and square roots are used, in a fixed order, so every CPU gives the same bits.

use super::description::{Description, STAGES};
use crate::base::simd::{Simd, hidden};
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

/// The shortest length that has features.
pub(super) const SHORTEST: usize = 2;
/// The number of lengths, from the shortest up, that have features.
pub(super) const LENGTHS: usize = 4;
pub(crate) const FEATURES: usize = 64;

/// What is known of one shot, in the order of [`super::slot::NAMES`].
pub(crate) type Features = [f32; FEATURES];

/// A row of weights for each stage of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model(pub [Features; STAGES]);

impl Model {
    /// `table` has a header, and then a line for each stage: its number and its weights.
    fn parse(table: &str) -> Model {
        let mut model = Model([[0.0; FEATURES]; STAGES]);
        for (weights, line) in model.0.iter_mut().zip(table.lines().skip(1)) {
            for (weight, text) in weights.iter_mut().zip(line.split(',').skip(1)) {
                *weight = text.parse().expect("the table is well formed");
            }
        }
        model
    }

    /// Roughly the shots saved.
    #[inline(always)]
    pub fn score(&self, stage: usize, features: &Features) -> f32 {
        dot(&self.0[stage], features)
    }
}

/// A model with its working space.
pub(crate) struct Scorer {
    model: Model,
    description: Description,
    simd: Simd,
}

impl Scorer {
    /// `None` unless weights were learned under these rules.
    pub fn learned(rules: &Rules, simd: Simd) -> Option<Scorer> {
        (rules.solo() == Rules::default().solo()).then(|| Scorer {
            model: Model::parse(include_str!("classic.csv")),
            description: Description::new(rules),
            simd,
        })
    }

    /// The shots that score `within` so much of the best, the best first, and in reading order
    /// among equals. `None` where the position is too tangled.
    pub fn best_shots(&mut self, view: &View, within: f32) -> Option<Vec<Cell>> {
        let Scorer { model, description, simd } = self;
        let mut scored = Vec::with_capacity(64);
        let mut best = f32::MIN;
        simd.run(
            #[inline(always)]
            || {
                description.update(view)?;
                for (cell, features) in &description.shots {
                    let score = model.score(description.stage, features);
                    scored.push((*cell, score));
                    best = best.max(score);
                }
                Some(())
            },
        )?;
        scored.retain(|&(_, score)| score >= best - within);
        scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Some(scored.into_iter().map(|(cell, _)| cell).collect())
    }
}

#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    // Hidden, or the compiler would start from the last sum and not use vectors for the loop.
    hidden(sums).iter().sum()
}
