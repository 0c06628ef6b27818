//! Moves a habit's weight, round after round, to the berths that cost a seeker who knows it most.

use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::experiments::search::{Budget, other_seed};
use crate::layouts::Habit;
use crate::layouts::habit::draw::WeightedRedraw;
use crate::layouts::habit::{HabitKind, Weighting, touching_pairs};
use crate::rules::{Berth, Symmetry};
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::collections::BTreeMap;

const ROUNDS: u64 = 16;
/// In the first round, the logarithm of a weight moves this far for each deviation of a game's shots.
const FIRST_STEP: f64 = 1.6;
/// A berth is judged as if it had also had so many games of no note.
const CAUTION: f64 = 50.0;
/// For a layout. With more, drawing would take far longer than playing.
const MOST_ATTEMPTS: usize = 10_000;
/// Scores are kept in memory.
const MOST_GAMES_PER_ROUND: u64 = 50_000_000;

/// Where a fleet is too crowded for any weights, that is the uniform habit.
pub(super) fn best_habit(run: &Run, games: u64, budget: &mut Budget) -> Result<Habit> {
    let mut rng = Rng::new(run.seed);
    let mut kind = HabitKind::level(&run.rules);
    let mut drawn = Habit::UNIFORM;
    for round in 0..=ROUNDS {
        let redraw = WeightedRedraw::new(&run.rules, &Weighting::new(&run.rules, &kind, 1.0)?);
        if !redraw.is_some_and(|redraw| redraw.succeeds_within(MOST_ATTEMPTS)) {
            break;
        }
        drawn = Habit::of_kinds(run.rules.board(), vec![kind.clone()]);
        if round == ROUNDS {
            break;
        }
        let trial = run.bare().placer(drawn.clone().into()).seed(other_seed(run.seed, &mut rng));
        let trial = trial.games((games / ROUNDS).min(MOST_GAMES_PER_ROUND)).keep_scores();
        let seeker = Strategy::expecting("robust", &drawn)?;
        let results = budget.play(trial.clone(), vec![seeker])?;
        let summary = results.summaries().remove(0);
        let (mean, deviation) = (summary.mean().unwrap_or(0.0), summary.sd().unwrap_or(0.0));
        let mut scores = results.scores(summary.name()).unwrap_or_default().iter();
        let mut costs = Costs { symmetries: Symmetry::all(&run.rules), ..Costs::default() };
        trial.dealer()?.deal_each(trial.seed, trial.games, |layout| {
            run.control.stop.check()?;
            let shots = scores.next().map_or(mean, |score| score.shots().into());
            costs.add(layout, (shots - mean) / deviation.max(1e-9));
            Ok(())
        })?;
        kind = costs.applied(kind, FIRST_STEP / (1.0 + round as f64 / 4.0));
    }
    Ok(drawn)
}

/// How the games of a round went, against the mean and in deviations.
#[derive(Default)]
struct Costs {
    symmetries: Vec<Symmetry>,
    /// For the least image of each berth, its games and their sum.
    by_berth: BTreeMap<Berth, (f64, f64)>,
    games: f64,
    /// The sums of the pairs that touch, of their squares, and of their products with the excess.
    pairs: f64,
    pairs_squared: f64,
    pairs_by_excess: f64,
}

impl Costs {
    fn add(&mut self, layout: &[Berth], excess: f64) {
        for &berth in layout {
            let image = Symmetry::least_image(&self.symmetries, berth);
            let (games, sum) = self.by_berth.entry(image).or_default();
            *games += 1.0;
            *sum += excess;
        }
        let pairs = touching_pairs(layout) as f64;
        self.games += 1.0;
        self.pairs += pairs;
        self.pairs_squared += pairs * pairs;
        self.pairs_by_excess += pairs * excess;
    }

    fn applied(&self, mut kind: HabitKind, step: f64) -> HabitKind {
        for (&berth, weight) in &mut kind.berths {
            let image = Symmetry::least_image(&self.symmetries, berth);
            let (games, sum) = self.by_berth.get(&image).copied().unwrap_or_default();
            *weight *= libm::exp(step * sum / (games + CAUTION));
        }
        let spread = self.pairs_squared - self.pairs * self.pairs / self.games;
        kind.touching *= libm::exp(step * self.pairs_by_excess / (spread + CAUTION));
        kind.rounded()
    }
}
