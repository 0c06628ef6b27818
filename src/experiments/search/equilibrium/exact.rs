//! The value of a tiny game, proved.
//!
//! A linear programme finds the hider's best mixture against the plans of the seeker so far, and
//! the solver adds the best plan against that, until it is no better than they are. Both sides may
//! turn the board at random, so layouts that are images of each other count as one class.

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::exact::endgame::Endgame;
use crate::exact::odds::OddsTables;
use crate::exact::solver::{MOST_STEPS, Solver};
use crate::layouts::Habit;
use crate::layouts::habit::{HabitKind, MAX_KINDS};
use crate::layouts::layout::canonical;
use crate::rules::{Berth, Rules, Symmetry};
use std::collections::{BTreeMap, BTreeSet};

/// In shots: the ends are taken as equal once they are this close.
const TOLERANCE: f64 = 1e-8;
/// A class with less of the mixture is left out.
const LEAST_SHARE: f64 = 1e-10;
const MOST_PLANS: usize = 500;
/// For all plans together, and for the first, which shows whether there is hope.
const STEPS: usize = 2 * MOST_STEPS;
const FIRST_STEPS: usize = STEPS / 50;

/// The best habit and the value, unless they are out of reach.
pub(super) fn solve(rules: &Rules, stop: &Stop) -> Result<Option<(Habit, f64)>> {
    let mut counter = OddsTables::new(rules, Simd::chosen()?).counter();
    let berths = counter.layouts(&[], MAX_KINDS).filter(|_| !rules.has_salvo());
    let solved = berths.and_then(|berths| TinyGame::new(rules, &berths).solve(stop));
    stop.check()?;
    Ok(solved)
}

struct TinyGame<'a> {
    rules: &'a Rules,
    /// Every layout, end to end.
    berths: &'a [Berth],
    /// The indices of the layouts of each class.
    classes: Vec<Vec<usize>>,
}

impl<'a> TinyGame<'a> {
    fn new(rules: &'a Rules, berths: &'a [Berth]) -> Self {
        let symmetries = Symmetry::all(rules);
        let mut classes: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, layout) in berths.chunks_exact(rules.fleet().len()).enumerate() {
            let images = symmetries.iter().map(|symmetry| canonical(&symmetry.layout(layout)));
            classes.entry(images.min()).or_default().push(index);
        }
        TinyGame { rules, berths, classes: classes.into_values().collect() }
    }

    fn solve(&self, stop: &Stop) -> Option<(Habit, f64)> {
        let layouts = self.classes.concat().len() as f64;
        let mut hiding: Vec<f64> =
            self.classes.iter().map(|class| class.len() as f64 / layouts).collect();
        let mut plans = Vec::new();
        let mut steps = FIRST_STEPS;
        while plans.len() < MOST_PLANS {
            let plan = self.best_plan(&hiding, &mut steps, stop)?;
            if plans.is_empty() {
                steps = STEPS;
            }
            let lower = mean(&hiding, plan.iter().copied());
            plans.push(plan);
            // Both ends are worked out from the mixtures, so no error of the programme can pass.
            let seeking = seeker_mixture(&plans)?;
            let against = |class: usize| mean(&seeking, plans.iter().map(|plan| plan[class]));
            let upper = (0..self.classes.len()).map(against).fold(0.0, f64::max);
            if upper - lower < TOLERANCE {
                return Some((self.habit(&hiding), lower));
            }
            hiding = best_mixture(&plans)?;
        }
        None
    }

    /// For each class, the mean shots of the best play against a hider with these `shares` of them.
    fn best_plan(&self, shares: &[f64], steps: &mut usize, stop: &Stop) -> Option<Vec<f64>> {
        let endgame = Endgame::new(self.rules, self.rules.board().cells(), self.berths)?;
        let mut weights = vec![0.0; endgame.covered.len()];
        for (class, share) in self.classes.iter().zip(shares) {
            class.iter().for_each(|&layout| weights[layout] = share / class.len() as f64);
        }
        let shots;
        (shots, *steps) =
            Solver::new(&endgame.weighted(&weights), *steps, stop).shots_by_layout()?;
        let of_class = |class: &Vec<usize>| {
            class.iter().map(|&layout| f64::from(shots[layout])).sum::<f64>() / class.len() as f64
        };
        Some(self.classes.iter().map(of_class).collect())
    }

    /// Each layout is a kind of its own.
    fn habit(&self, shares: &[f64]) -> Habit {
        let layouts: Vec<_> = self.berths.chunks_exact(self.rules.fleet().len()).collect();
        let mut kinds = Vec::new();
        for (class, &share) in self.classes.iter().zip(shares).filter(|(_, share)| **share > 0.0) {
            let distinct: BTreeSet<_> =
                class.iter().map(|&index| canonical(layouts[index])).collect();
            for layout in &distinct {
                let only_these = HabitKind::of_berths(layout.iter().map(|&berth| (berth, 1.0)));
                let share = (share / distinct.len() as f64).max(LEAST_SHARE / 10.0);
                kinds.push(HabitKind { share, unlisted: 0.0, ..only_these });
            }
        }
        Habit::of_kinds(self.rules.board(), kinds)
    }
}

fn mean(shares: &[f64], values: impl Iterator<Item = f64>) -> f64 {
    shares.iter().zip(values).map(|(share, value)| share * value).sum()
}

/// The shares of the plans that minimise the shots that the hardest class takes.
fn seeker_mixture(plans: &[Vec<f64>]) -> Option<Vec<f64>> {
    let gains = |class: usize| plans.iter().map(|plan| -plan[class]).collect();
    best_mixture(&(0..plans[0].len()).map(gains).collect::<Vec<_>>())
}

/// The shares of some choices that gain most against the worst of the other side's. `gains` has a
/// row for each of those, with what each choice gains against it.
#[cfg(not(target_family = "wasm"))]
fn best_mixture(gains: &[Vec<f64>]) -> Option<Vec<f64>> {
    use microlp::{ComparisonOp, OptimizationDirection, Problem};

    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let sure_gain = problem.add_var(1.0, (f64::NEG_INFINITY, f64::INFINITY));
    let shares: Vec<_> = gains[0].iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
    for row in gains {
        let terms = shares.iter().copied().zip(row.iter().copied());
        problem.add_constraint(terms.chain([(sure_gain, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let found = shares.iter().map(|&share| solution.var_value(share));
    let kept: Vec<f64> = found.map(|share| if share < LEAST_SHARE { 0.0 } else { share }).collect();
    let total: f64 = kept.iter().sum();
    Some(kept.iter().map(|share| share / total).collect())
}

/// That library's clock would tie every WebAssembly program to wasm-bindgen.
#[cfg(target_family = "wasm")]
fn best_mixture(_: &[Vec<f64>]) -> Option<Vec<f64>> {
    None
}
