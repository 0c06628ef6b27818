//! Fits a mixture of kinds, and chooses how much detail the layouts can bear.

use super::effects::Effects;
use super::kind::{Choice, Freedom, KindFit};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::exact::habit_odds::whole_weight;
use crate::exact::odds::Effort;
use crate::layouts::habit::{HabitKind, Weighting};
use crate::rules::{Berth, Rules};
use std::cell::Cell;

const STEPS: usize = 30;
const FOLDS: usize = 5;
/// Once so many layouts have tested a design, no further fold is fitted.
const ENOUGH_TESTED: usize = 300;
const BOLDNESS: [f64; 4] = [0.5, 1.0, 3.0, 15.0];
const MOST_KINDS: usize = 4;
const FEWEST_LAYOUTS_PER_KIND: usize = 40;
/// In standard errors, what a design must gain over one with fewer kinds, and over a more timid one.
const FOR_A_KIND: f64 = 1.5;
const FOR_BOLDNESS: f64 = 0.5;
/// For the whole weight of a kind that is put to the test.
const CAREFUL: Effort = Effort { sampling: 50_000_000, ..Effort::QUICK };

/// How much a fit may make of the layouts. With no kinds, it is uniform.
#[derive(Clone, Copy)]
pub(super) struct Design {
    kinds: usize,
    freedom: Freedom,
}

pub(super) struct Fitter<'a> {
    rules: &'a Rules,
    effects: Effects,
    simd: Simd,
    seed: u64,
    control: &'a Control,
    fits: Cell<u64>,
}

impl<'a> Fitter<'a> {
    pub fn new(rules: &'a Rules, seed: u64, control: &'a Control) -> Result<Self> {
        let (effects, simd) = (Effects::new(rules), Simd::chosen()?);
        Ok(Fitter { rules, effects, simd, seed, control, fits: Cell::new(0) })
    }

    /// The design that best foretells layouts which it was not fitted to. `layouts` must be in a
    /// random order.
    pub fn best_design(&self, layouts: &[&[Berth]]) -> Result<Design> {
        let mut best = Design { kinds: 0, freedom: Freedom { boldness: 1.0, tells_sides: false } };
        if layouts.len() < 2 {
            return Ok(best);
        }
        let mut best_scores = self.tested(layouts, best)?;
        for kinds in 1..=(layouts.len() / FEWEST_LAYOUTS_PER_KIND).clamp(1, MOST_KINDS) {
            let boldnesses =
                if kinds == 1 { BOLDNESS.to_vec() } else { vec![best.freedom.boldness] };
            let with = |tells_sides| {
                boldnesses.iter().map(move |&boldness| Freedom { boldness, tells_sides })
            };
            for freedom in with(false).chain(with(true)) {
                let design = Design { kinds, freedom };
                let scores = self.tested(layouts, design)?;
                let standard_errors = if kinds > best.kinds { FOR_A_KIND } else { FOR_BOLDNESS };
                if is_better(&scores, &best_scores, standard_errors) {
                    (best, best_scores) = (design, scores);
                }
            }
            if best.kinds + 1 < kinds {
                break;
            }
        }
        Ok(best)
    }

    /// The logarithms of the chances that fits give to layouts which they have not seen.
    fn tested(&self, layouts: &[&[Berth]], design: Design) -> Result<Vec<f64>> {
        let mut scores = Vec::new();
        let size = layouts.len().div_ceil(FOLDS);
        for (fold, tested) in layouts.chunks(size).enumerate() {
            let (before, after) = (&layouts[..fold * size], &layouts[fold * size + tested.len()..]);
            let mut kinds = self.fit(&[before, after].concat(), design)?;
            if kinds.is_empty() {
                kinds.push(HabitKind::default());
            }
            let chances = self.chances(&kinds, tested, CAREFUL)?;
            scores.extend(chances.iter().map(|by_kind| libm::log(by_kind.iter().sum())));
            if scores.len() >= ENOUGH_TESTED {
                break;
            }
        }
        Ok(scores)
    }

    /// Each layout is shared among the kinds by its chances, and each kind is fitted to its part.
    /// It gives no kinds for a design that is uniform.
    pub fn fit(&self, layouts: &[&[Berth]], design: Design) -> Result<Vec<HabitKind>> {
        // It is not known beforehand how many fits the choice of a design takes.
        let done = self.fits.replace(self.fits.get() + 1);
        self.control.report(done, done + 5);
        if design.kinds == 0 {
            return Ok(Vec::new());
        }
        let choices: Vec<_> =
            layouts.iter().map(|layout| Choice::all(self.rules, &self.effects, layout)).collect();
        let mut rng = Rng::new(self.seed);
        let mut parts = vec![vec![0.0; design.kinds]; layouts.len()];
        parts.iter_mut().for_each(|own| own[rng.index(design.kinds)] = 1.0);
        let mut fits = vec![KindFit::uniform(&self.effects); design.kinds];
        let mut kinds = Vec::new();
        for _ in 0..STEPS {
            self.control.stop.check()?;
            kinds.clear();
            for (kind, fit) in fits.iter_mut().enumerate() {
                let own_parts = parts.iter().map(|parts| parts[kind]);
                let share =
                    (own_parts.clone().sum::<f64>() + 1.0) / (layouts.len() + design.kinds) as f64;
                fit.improve(
                    &self.effects,
                    choices.iter().map(Vec::as_slice).zip(own_parts),
                    design.freedom,
                );
                kinds.push(fit.to_kind(&self.effects, share));
            }
            if design.kinds > 1 {
                parts = self.chances(&kinds, layouts, Effort::GLANCE)?;
                for own in &mut parts {
                    let total: f64 = own.iter().sum();
                    own.iter_mut().for_each(|part| *part /= total);
                }
            }
        }
        Ok(kinds)
    }

    /// For each layout, the chance that each of `kinds` is chosen and gives it. None is quite 0.
    fn chances(
        &self,
        kinds: &[HabitKind],
        layouts: &[&[Berth]],
        effort: Effort,
    ) -> Result<Vec<Vec<f64>>> {
        let mut chances = vec![Vec::new(); layouts.len()];
        for kind in kinds {
            let weighting = Weighting::new(self.rules, kind, kind.share)?;
            let (_, whole) = whole_weight(self.rules, &weighting, self.simd, effort);
            // Where sampling finds no layout, the kind foretells nothing.
            let per_weight = if whole > 0.0 { kind.share / whole } else { 0.0 };
            for (own, layout) in chances.iter_mut().zip(layouts) {
                own.push((per_weight * weighting.of_layout(layout)).max(f64::MIN_POSITIVE));
            }
        }
        Ok(chances)
    }
}

/// Whether `scores` beat the `others` on the same layouts by so many `standard_errors`.
fn is_better(scores: &[f64], others: &[f64], standard_errors: f64) -> bool {
    /// A gain in the mean that errors in the whole weights could make.
    const NEGLIGIBLE: f64 = 0.01;
    let gains: Vec<f64> = scores.iter().zip(others).map(|(own, other)| own - other).collect();
    let count = gains.len() as f64;
    let mean = gains.iter().sum::<f64>() / count;
    let variance =
        gains.iter().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() / (count - 1.0);
    mean > NEGLIGIBLE + standard_errors * (variance / count).sqrt()
}
