//! The limits of play, against brute force.

use super::lower_bound::{OneHiddenShip, lower_bound};
use super::optimum::solve;
use super::within::{solve_within, solve_worst};
use crate::base::control::Control;
use crate::base::rng::Rng;
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::game::referee::Referee;
use crate::layouts::Habit;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::testing::{
    all_layouts, chances_by_habit, random_habit, random_rules, random_variant, rules,
};
use std::collections::BTreeMap;

/// Games with their chances.
type Games = Vec<(Referee, f64)>;

/// Tries every shot in every position.
fn most_won(games: &Games, shots: usize) -> f64 {
    let (won, playing): (Games, Games) = games.iter().cloned().partition(|(game, _)| game.is_won());
    let won: f64 = won.iter().map(|(_, chance)| chance).sum();
    if playing.is_empty() || shots == 0 {
        return won;
    }
    let cells = playing[0].0.view().unshot();
    won + cells.iter().map(|cell| most_won_by(&playing, cell, shots)).fold(0.0, f64::max)
}

fn most_won_by(games: &Games, cell: Cell, shots: usize) -> f64 {
    let mut parts: BTreeMap<Answer, Games> = BTreeMap::new();
    for (mut game, chance) in games.iter().cloned() {
        parts.entry(game.fire(cell).unwrap().answer).or_default().push((game, chance));
    }
    parts.values().map(|part| most_won(part, shots - 1)).sum()
}

fn small_rules(seed: u64, areas: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = Rules> {
    let mut rng = Rng::new(seed);
    let draw = move |round| match round % 2 {
        0 => random_rules(&mut rng, 4, 3),
        _ => random_variant(&mut rng, 4, 2),
    };
    (0..).map(draw).filter(move |rules| areas.contains(&rules.water_area()))
}

#[test]
fn within_and_worst_agree_with_trying_every_order_of_shots() {
    let (mut rng, control) = (Rng::new(5), Control::new());
    for (round, rules) in small_rules(6, 4..=6).take(150).enumerate() {
        let habit = if round % 3 == 0 { random_habit(&rules, &mut rng) } else { Habit::UNIFORM };
        let Some(layouts) = chances_by_habit(&rules, &habit) else { continue };
        let start = |(layout, chance): &(Vec<_>, f64)| (Referee::new(&rules, layout), *chance);
        let mut games: Games = layouts.iter().map(start).collect();
        let mut history = History::new(&rules);
        if round % 2 == 0 {
            let cell = rng.pick(rules.water()).unwrap();
            let answer = games[rng.index(games.len())].0.clone().fire(cell).unwrap().answer;
            games.retain_mut(|(game, _)| {
                game.fire(cell).unwrap().answer == answer && !game.is_won()
            });
            history.add_typed(&format!("{cell} {answer}")).unwrap();
        }
        if games.is_empty() {
            continue;
        }
        let total: f64 = games.iter().map(|(_, chance)| chance).sum();
        let worst = solve_worst(&history, &habit, &control).unwrap();
        for shots in 1..=history.unshot().len() {
            let most = most_won(&games, shots);
            let is_best = |&cell: &Cell| most_won_by(&games, cell, shots) > most - 1e-9;
            let best: Vec<Cell> = history.unshot().iter().filter(is_best).collect();
            let found = solve_within(&history, &habit, shots, &control).unwrap();
            assert!((found.chance() - most / total).abs() < 1e-9, "{rules}, {shots} shots");
            assert_eq!(found.best_shots(), best, "{rules}, {shots} shots");
            assert_eq!(most > total - 1e-9, shots >= worst.shots(), "{rules}, {shots} shots");
            if shots == worst.shots() {
                assert_eq!(worst.best_shots(), best, "{rules}");
            }
        }
    }
}

#[test]
fn the_known_limits_of_small_games_are_reproduced() {
    let control = Control::new();
    let known: [(&str, &[u64]); 3] = [
        ("board 3, fleet 2", &[0, 1, 3, 6, 9, 11, 12]),
        ("board 4x3, fleet 2", &[0, 1, 3, 6, 10, 13, 16, 17]),
        ("board 4, fleet 3", &[0, 0, 1, 4, 8, 11, 14, 16]),
    ];
    for (text, won) in known {
        let start = History::new(&text.parse().unwrap());
        for (shots, &won) in (1..).zip(won) {
            let found = solve_within(&start, &Habit::UNIFORM, shots, &control).unwrap();
            assert_eq!(found.won(), Some(won), "{text}, {shots} shots");
        }
        assert_eq!(solve_worst(&start, &Habit::UNIFORM, &control).unwrap().shots(), won.len());
    }
    // As the program mayflower publishes them.
    for (text, shots) in [("board 4, fleet 2", 10), ("board 5x4, fleet 3", 9)] {
        let start = History::new(&text.parse().unwrap());
        assert_eq!(solve_worst(&start, &Habit::UNIFORM, &control).unwrap().shots(), shots);
    }
}

#[test]
fn the_lower_bound_is_never_above_the_optimum() {
    let mut tight = 0;
    for rules in small_rules(7, 4..=10).take(300) {
        let (layouts, mut game) = (all_layouts(&rules), OneHiddenShip::new(&rules));
        let optimum = solve(&rules, &Control::new()).unwrap().mean();
        for &(shape, ships) in rules.fleet().kinds() {
            let mut sum = 0.0;
            for layout in &layouts {
                let alike = (0..layout.len()).filter(|&ship| layout[ship].shape() == shape);
                sum += alike.map(|ship| game.bound(layout, ship)).sum::<f64>();
            }
            let bound = sum / (ships * layouts.len()) as f64;
            assert!(bound <= optimum + 1e-9, "{rules}: {bound} is above {optimum}");
            tight += usize::from(bound > optimum - 1e-9);
        }
    }
    assert!(tight > 30, "{tight}");
}

#[test]
fn the_sampled_bound_is_just_under_a_known_optimum() {
    let bound = lower_bound(&rules("5 1 any names"), 1, &Control::new()).unwrap();
    assert!((12.99..=13.0).contains(&bound), "{bound}");
}
