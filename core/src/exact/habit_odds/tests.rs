//! Answers under a habit, held to brute force.

use crate::base::control::Control;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::exact::analysis::analyze_expecting;
use crate::exact::habit_odds::HabitTables;
use crate::exact::odds::{Effort, Odds, OddsSource};
use crate::exact::optimum::solve_expecting;
use crate::game::history::History;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::testing::*;
use std::collections::HashMap;

type Weighted = Vec<(Vec<Berth>, f64)>;

/// A habit, a position that it allows, and the layouts that are left.
fn random_case(rules: &Rules, shots: usize, rng: &mut Rng) -> Option<(Habit, View, Weighted)> {
    let habit = match rng.below(8) {
        0 => Habit::EDGE,
        1 => Habit::APART,
        _ => random_habit(rules, rng),
    };
    let all = chances_by_habit(rules, &habit)?;
    let view =
        view_of(rules, &all[rng.index(all.len())].0, random_shots(rules.board(), shots, rng));
    let left = agreeing(&all, &view);
    Some((habit, view, left))
}

#[test]
fn chances_are_those_of_weighted_brute_force() {
    let mut rng = Rng::new(1);
    let mut tested = 0;
    while tested < 350 {
        let rules = if tested < 250 {
            random_rules(&mut rng, 5, 3)
        } else {
            random_variant(&mut rng, 4, 3)
        };
        let Some((habit, view, left)) = random_case(&rules, rng.index(8), &mut rng) else {
            continue;
        };
        let analysis = analyze_expecting(&History::from(&view), &habit).unwrap();
        assert!(analysis.is_exact());
        for (cell, chance) in rules.board().cells().iter().zip(chances_among(rules.board(), &left))
        {
            assert!((analysis.chance(cell) - chance).abs() < 1e-9, "{rules}, {view}: {cell}");
        }
        tested += 1;
    }
}

#[test]
#[ignore = "long"]
fn sampled_chances_are_as_near_as_their_errors_say() {
    let only_sampling = Effort { work: 0.0, words: 0, sampling: 3_000_000, ..Effort::QUICK };
    let mut rng = Rng::new(2);
    let mut deviations = Vec::new();
    while deviations.len() < 3000 {
        let rules = rules(["5 3,2,2 any names", "5x4 3,2,1 corners hits"][rng.index(2)]);
        let Some((habit, view, left)) = random_case(&rules, rng.index(6), &mut rng) else {
            continue;
        };
        let tables = HabitTables::new(&rules, &habit, Simd::widest(), only_sampling).unwrap();
        let odds = tables.counter().odds(view.history(), only_sampling);
        assert!(matches!(odds, Odds::Sampled(_)));
        for (index, exact) in chances_among(rules.board(), &left).into_iter().enumerate() {
            let (chance, error) = odds.chance(index).unwrap();
            assert!((chance - exact).abs() <= 6.0 * error + 1e-9, "{chance} ± {error} for {exact}");
            if (0.02..0.98).contains(&exact) {
                deviations.push((chance - exact) / error);
            }
        }
    }
    let variance = deviations.iter().map(|z| z * z).sum::<f64>() / deviations.len() as f64;
    assert!((0.7..1.3).contains(&variance), "{variance}");
}

/// The least sum of weight times shots, if the next is at `cell`.
fn cost_of(cell: Cell, view: &View, layouts: &Weighted) -> f64 {
    let mut by_answer: HashMap<_, (View, Weighted)> = HashMap::new();
    for (layout, weight) in layouts {
        let shots = view.history().iter().map(|&(cell, _)| cell).chain([cell]);
        let after = view_of(view.rules(), layout, shots);
        let answer = after.history().last().unwrap().1;
        by_answer.entry(answer).or_insert((after, Vec::new())).1.push((layout.clone(), *weight));
    }
    let now: f64 = layouts.iter().map(|(_, weight)| weight).sum();
    now + by_answer.values().map(|(view, layouts)| least_cost(view, layouts)).sum::<f64>()
}

fn useful_cells(view: &View, layouts: &Weighted) -> Vec<Cell> {
    let berths = || layouts.iter().flat_map(|(layout, _)| layout);
    view.unshot().iter().filter(|&cell| berths().any(|berth| berth.contains(cell))).collect()
}

fn afloat(view: &View, layouts: &Weighted) -> Weighted {
    let is_afloat = |layout: &[Berth]| !layout.iter().all(|berth| berth.is_sunk_by(&view.hits()));
    layouts.iter().filter(|(layout, _)| is_afloat(layout)).cloned().collect()
}

fn least_cost(view: &View, layouts: &Weighted) -> f64 {
    let layouts = &afloat(view, layouts);
    let costs = useful_cells(view, layouts).into_iter().map(|cell| cost_of(cell, view, layouts));
    costs.reduce(f64::min).unwrap_or(0.0)
}

#[test]
fn optima_are_those_of_weighted_brute_force() {
    let mut rng = Rng::new(3);
    let mut tested = 0;
    while tested < 220 {
        let rules = if tested < 150 {
            random_rules(&mut rng, 4, 2)
        } else {
            random_variant(&mut rng, 4, 2)
        };
        let shots = rules.board().area().saturating_sub(6);
        let Some((habit, view, left)) = random_case(&rules, shots, &mut rng) else { continue };
        let left = if rules.fleet().has_heads() { afloat(&view, &left) } else { left };
        if left.is_empty() {
            continue;
        }
        let optimum = solve_expecting(&History::from(&view), &habit, &Control::new()).unwrap();
        let (least, weight) =
            (least_cost(&view, &left), left.iter().map(|layout| layout.1).sum::<f64>());
        assert!((optimum.mean() - least / weight).abs() < 1e-9, "{rules}, {view}");
        assert_eq!(optimum.layouts(), left.len() as u64);
        let mut best = useful_cells(&view, &left);
        best.retain(|&cell| cost_of(cell, &view, &left) < least + 1e-11 * weight);
        assert_eq!(optimum.best_shots(), best, "{rules}, {view}");
        tested += usize::from(left.len() > 1);
    }
}
