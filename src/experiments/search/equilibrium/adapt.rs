//! Moves a habit's weight, round after round, to the berths and the contacts between ships that
//! cost most against a seeker who knows the habit. This is stochastic gradient ascent.

use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::experiments::search::{Budget, other_seed};
use crate::layouts::Habit;
use crate::layouts::habit::draw::WeightedRedraw;
use crate::layouts::habit::{HabitKind, Weighting, alongside, pairs, touch};
use crate::rules::{Berth, Rules, Shape, Symmetry};
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use std::collections::BTreeMap;

const ROUNDS: u64 = 24;
/// In the first round, the logarithm of a weight moves this far for each deviation of a game's shots.
const FIRST_STEP: f64 = 1.6;
/// After so many rounds, the step is half of that.
const HALVING_ROUNDS: f64 = 8.0;
/// A berth is judged as if it had also had so many games of no note.
const CAUTION: f64 = 50.0;
/// For a layout. With more, drawing would take far longer than playing.
const MOST_ATTEMPTS: usize = 10_000;
/// Scores are kept in memory.
const MOST_GAMES_PER_ROUND: u64 = 50_000_000;

/// Where a fleet is too crowded for any weights, that is the uniform habit.
pub(super) fn best_habit(run: &Run, games: u64, budget: &mut Budget) -> Result<Habit> {
    let (rules, mut rng) = (&run.rules, Rng::new(run.seed));
    let mut kind = HabitKind::level(rules);
    if !can_be_drawn(rules, &kind)? {
        return Ok(Habit::UNIFORM);
    }
    let mut kinds = vec![kind.clone()];
    for round in 0..ROUNDS {
        let trial = run.bare().games((games / ROUNDS).min(MOST_GAMES_PER_ROUND));
        let costs = costs_of(&kind, trial.seed(other_seed(run.seed, &mut rng)), budget)?;
        kind = costs.applied(kind, FIRST_STEP / (1.0 + round as f64 / HALVING_ROUNDS));
        if !can_be_drawn(rules, &kind)? {
            break;
        }
        kinds.push(kind.clone());
    }
    // The rounds overshoot by turns, so the mean of the later ones is better than the last.
    Ok(Habit::of_kinds(rules.board(), vec![geometric_mean(&kinds[kinds.len() / 2..])]))
}

fn can_be_drawn(rules: &Rules, kind: &HabitKind) -> Result<bool> {
    let redraw = WeightedRedraw::new(rules, &Weighting::new(rules, kind, 1.0)?);
    Ok(redraw.is_some_and(|redraw| redraw.succeeds_within(MOST_ATTEMPTS)))
}

/// Plays the games of `trial` against a hider of this `kind`.
fn costs_of(kind: &HabitKind, trial: Run, budget: &mut Budget) -> Result<Costs> {
    let habit = Habit::of_kinds(trial.rules.board(), vec![kind.clone()]);
    let seeker = Strategy::expecting("lookahead", &habit)?;
    let trial = trial.placer(habit.into()).keep_scores();
    let results = budget.play(trial.clone(), vec![seeker])?;
    let summary = results.summaries().remove(0);
    let (mean, deviation) = (summary.mean().unwrap_or(0.0), summary.sd().unwrap_or(0.0));
    let mut scores = results.scores(summary.name()).unwrap_or_default().iter();
    let mut costs = Costs { symmetries: Symmetry::all(&trial.rules), ..Costs::default() };
    trial.dealer()?.deal_each(trial.seed, trial.games, |layout| {
        let shots = scores.next().map_or(mean, |score| score.shots().into());
        costs.add(layout, (shots - mean) / deviation.max(1e-9));
        trial.control.stop.check()
    })?;
    Ok(costs)
}

fn geometric_mean(kinds: &[HabitKind]) -> HabitKind {
    let mean = |number: &dyn Fn(&HabitKind) -> f64| {
        let logs = kinds.iter().map(|kind| libm::log(number(kind)));
        libm::exp(logs.sum::<f64>() / kinds.len() as f64)
    };
    let mut kind = kinds[kinds.len() - 1].clone();
    kind.touching = mean(&|kind| kind.touching);
    for (berth, weight) in &mut kind.berths {
        *weight = mean(&|kind| kind.berths[berth]);
    }
    for (shape, factor) in &mut kind.alongside {
        *factor = mean(&|kind| kind.alongside.get(shape).copied().unwrap_or(1.0));
    }
    kind.rounded()
}

/// How the games of a round went, against the mean and in deviations.
#[derive(Default)]
struct Costs {
    symmetries: Vec<Symmetry>,
    /// For the least image of each berth, its games and their sum.
    by_berth: BTreeMap<Berth, (f64, f64)>,
    touching: Slope,
    /// By the shape of the smaller ship.
    alongside: BTreeMap<Shape, Slope>,
}

/// How the excess goes with a number of pairs of ships, by least squares.
#[derive(Default)]
struct Slope {
    games: f64,
    /// The sums of the pairs, of their squares, and of their products with the excess.
    pairs: f64,
    pairs_squared: f64,
    pairs_by_excess: f64,
}

impl Slope {
    fn add(&mut self, pairs: usize, excess: f64) {
        let pairs = pairs as f64;
        self.games += 1.0;
        self.pairs += pairs;
        self.pairs_squared += pairs * pairs;
        self.pairs_by_excess += pairs * excess;
    }

    fn per_pair(&self) -> f64 {
        let spread = self.pairs_squared - self.pairs * self.pairs / self.games;
        self.pairs_by_excess / (spread + CAUTION)
    }
}

impl Costs {
    fn add(&mut self, layout: &[Berth], excess: f64) {
        for &berth in layout {
            let image = Symmetry::least_image(&self.symmetries, berth);
            let (games, sum) = self.by_berth.entry(image).or_default();
            *games += 1.0;
            *sum += excess;
        }
        self.touching.add(pairs(layout, touch), excess);
        // The largest ships come first.
        let mut placed = 0;
        for alike in layout.chunk_by(|a, b| a.shape() == b.shape()) {
            let before = pairs(&layout[..placed], alongside);
            placed += alike.len();
            let added = pairs(&layout[..placed], alongside) - before;
            self.alongside.entry(alike[0].shape()).or_default().add(added, excess);
        }
    }

    fn applied(&self, mut kind: HabitKind, step: f64) -> HabitKind {
        for (&berth, weight) in &mut kind.berths {
            let image = Symmetry::least_image(&self.symmetries, berth);
            let (games, sum) = self.by_berth.get(&image).copied().unwrap_or_default();
            *weight *= libm::exp(step * sum / (games + CAUTION));
        }
        kind.touching *= libm::exp(step * self.touching.per_pair());
        for (&shape, slope) in self.alongside.iter().filter(|(_, slope)| slope.pairs > 0.0) {
            *kind.alongside.entry(shape).or_insert(1.0) *= libm::exp(step * slope.per_pair());
        }
        kind.rounded()
    }
}
