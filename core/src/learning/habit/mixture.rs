//! Fits a mixture of kinds to layouts, by expectation-maximisation (EM).
//!
//! Each layout starts in one kind, at random. A step then fits each kind to its share of the
//! layouts (M), and shares each layout among the kinds by their chances of giving it (E).

use super::effects::Effects;
use super::kind::{KindFit, Prior, ShipChoice};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::exact::habit_odds::whole_weight;
use crate::exact::odds::Effort;
use crate::layouts::habit::{HabitKind, Weighting};
use crate::rules::{Berth, Rules};

const STEPS: usize = 30;
/// For the whole weight of a kind, where a fit is scored.
const SCORING_EFFORT: Effort = Effort { sampling: 50_000_000, ..Effort::QUICK };

/// The form of a fit. With no kinds, it is uniform.
#[derive(Clone, Copy)]
pub struct Model {
    pub kinds: usize,
    pub prior: Prior,
}

/// A layout, with the other berths that each of its ships might have had.
pub struct Example<'a> {
    pub layout: &'a [Berth],
    choices: Vec<ShipChoice>,
}

/// What all fits under some rules share. Threads share it too.
pub struct Fitter<'a> {
    rules: &'a Rules,
    effects: Effects,
    simd: Simd,
    seed: u64,
    stop: &'a Stop,
}

impl<'a> Fitter<'a> {
    pub fn new(rules: &'a Rules, seed: u64, stop: &'a Stop) -> Result<Self> {
        Ok(Fitter { rules, effects: Effects::new(rules), simd: Simd::chosen()?, seed, stop })
    }

    pub fn example<'b>(&self, layout: &'b [Berth]) -> Example<'b> {
        Example { layout, choices: ShipChoice::all(self.rules, &self.effects, layout) }
    }

    /// The kinds that fit the `examples`. A uniform model has none.
    pub fn fit(&self, examples: &[&Example], model: Model) -> Result<Vec<HabitKind>> {
        if model.kinds == 0 {
            return Ok(Vec::new());
        }
        // For each layout, the part of it that each kind is fitted to.
        let mut responsibilities = vec![vec![0.0; model.kinds]; examples.len()];
        let mut rng = Rng::new(self.seed);
        for by_kind in &mut responsibilities {
            by_kind[rng.index(model.kinds)] = 1.0;
        }
        let mut fits = vec![KindFit::uniform(&self.effects); model.kinds];
        for step in 0..STEPS {
            self.stop.check()?;
            if step > 0 && model.kinds > 1 {
                let kinds = self.kinds(&fits, &responsibilities);
                responsibilities = self.responsibilities(&kinds, examples)?;
            }
            for (kind, fit) in fits.iter_mut().enumerate() {
                let choices = examples.iter().map(|example| example.choices.as_slice());
                let parts = responsibilities.iter().map(|by_kind| by_kind[kind]);
                fit.improve(&self.effects, choices.zip(parts), model.prior);
            }
        }
        Ok(self.kinds(&fits, &responsibilities))
    }

    /// The logarithm of the chance that a fit gives each of the `examples`.
    pub fn log_likelihoods(&self, kinds: &[HabitKind], examples: &[&Example]) -> Result<Vec<f64>> {
        let uniform = [HabitKind::default()];
        let kinds = if kinds.is_empty() { &uniform } else { kinds };
        let chances = self.chances(kinds, examples, SCORING_EFFORT)?;
        Ok(chances.iter().map(|by_kind| libm::log(by_kind.iter().sum())).collect())
    }

    /// The kinds with their shares. By Laplace's rule, each counts one layout more than it has.
    fn kinds(&self, fits: &[KindFit], responsibilities: &[Vec<f64>]) -> Vec<HabitKind> {
        let total = (responsibilities.len() + fits.len()) as f64;
        let kind = |(index, fit): (usize, &KindFit)| {
            let layouts: f64 = responsibilities.iter().map(|by_kind| by_kind[index]).sum();
            fit.to_kind(&self.effects, (layouts + 1.0) / total)
        };
        fits.iter().enumerate().map(kind).collect()
    }

    /// For each layout, the chance that it came from each of the `kinds`.
    fn responsibilities(
        &self,
        kinds: &[HabitKind],
        examples: &[&Example],
    ) -> Result<Vec<Vec<f64>>> {
        let mut chances = self.chances(kinds, examples, Effort::GLANCE)?;
        for by_kind in &mut chances {
            let total: f64 = by_kind.iter().sum();
            for chance in by_kind {
                *chance /= total;
            }
        }
        Ok(chances)
    }

    /// For each layout, the chance that each of `kinds` is chosen and gives it. None is quite 0.
    fn chances(
        &self,
        kinds: &[HabitKind],
        examples: &[&Example],
        effort: Effort,
    ) -> Result<Vec<Vec<f64>>> {
        let mut chances = vec![Vec::new(); examples.len()];
        for kind in kinds {
            let weighting = Weighting::new(self.rules, kind, kind.share)?;
            let (_, whole) = whole_weight(self.rules, &weighting, self.simd, effort);
            // Where sampling finds no layout, the kind predicts nothing.
            let per_weight = if whole > 0.0 { kind.share / whole } else { 0.0 };
            for (by_kind, example) in chances.iter_mut().zip(examples) {
                let chance = per_weight * weighting.of_layout(example.layout);
                by_kind.push(chance.max(f64::MIN_POSITIVE));
            }
        }
        Ok(chances)
    }
}
