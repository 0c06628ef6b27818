//! Scores shots by a weighted sum of features, with weights that `battlesim train` learned.
//!
//! Only `+ - * /` and square roots are used, in a fixed order, so every CPU gives the same bits.

pub(crate) mod features;
pub(crate) mod free_ship;
pub(crate) mod plane;
pub(crate) mod wounds;

pub(crate) use features::{STAGES, Survey};

use crate::base::simd::Simd;
use crate::base::text::joined;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

const SHORTEST: usize = 2;
/// The number of lengths, from the shortest up, that have features.
const LENGTHS: usize = 4;
pub(crate) const FEATURES: usize = 64;

pub(crate) type Features = [f32; FEATURES];

/// The weights that were learned under each preset.
const TABLES: [(&str, &str); 1] = [("classic", include_str!("classic.csv"))];

/// Whether positions under these rules can be described.
pub(crate) fn can_describe(rules: &Rules) -> bool {
    let (board, fleet) = (rules.board(), rules.fleet());
    board.width().max(board.height()) <= plane::SIDE
        && fleet.shortest() >= SHORTEST
        && fleet.longest() < SHORTEST + LENGTHS
        && fleet.len() <= 12
}

/// A row of weights for each stage of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model(pub [Features; STAGES]);

impl Model {
    /// The one that was learned under these rules, if any.
    fn learned(rules: &Rules) -> Option<Model> {
        let is_own = |(preset, _): &(&str, &str)| {
            Rules::preset(preset).is_ok_and(|own| own.solo() == rules.solo())
        };
        let (_, table) = TABLES.into_iter().find(is_own)?;
        let mut weights =
            table.lines().skip(1).flat_map(|line| line.split(',').skip(1)).map(str::parse);
        let mut next = || weights.next().and_then(Result::ok).expect("the table is well formed");
        Some(Model(std::array::from_fn(|_| std::array::from_fn(|_| next()))))
    }

    pub fn to_csv(&self) -> String {
        let row = |(stage, weights): (usize, &Features)| {
            format!("{stage},{}\n", joined(weights.map(|weight| format!("{weight:.4}")), ","))
        };
        format!(
            "stage,{}\n{}",
            joined((0..FEATURES).map(|feature| format!("w{feature}")), ","),
            joined(self.0.iter().enumerate().map(row), "")
        )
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
    survey: Survey,
    simd: Simd,
}

impl Scorer {
    /// `None` unless weights were learned under these rules.
    pub fn learned(rules: &Rules, simd: Simd) -> Option<Scorer> {
        Some(Scorer { model: Model::learned(rules)?, survey: Survey::new(rules), simd })
    }

    /// The shots that score `within` so much of the best, the best first, and in reading order
    /// among equals. `None` where the position is too tangled.
    pub fn best_shots(&mut self, view: &View, within: f32) -> Option<Vec<Cell>> {
        let (Scorer { model, survey, simd }, mut scored, mut best) =
            (self, Vec::with_capacity(64), f32::MIN);
        simd.run(
            #[inline(always)]
            || {
                survey.describe(view)?;
                for (cell, features) in &survey.shots {
                    let score = model.score(survey.stage, features);
                    scored.push((*cell, score));
                    best = best.max(score);
                }
                Some(())
            },
        )?;
        scored.retain(|&(_, score)| score >= best - within);
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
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
    crate::base::simd::hidden(sums).iter().sum()
}
