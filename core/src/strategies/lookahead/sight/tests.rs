use super::*;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::game::solo::Game;
use crate::layouts::{Habit, Placer};
use crate::rules::grid::Grid;
use crate::strategies::belief::BeliefTables;
use crate::testing::*;

fn believer(rules: &Rules, simd: Simd) -> Box<dyn Believer> {
    BeliefTables::new(rules, Habit::UNIFORM.weightings(rules).unwrap()).believer(simd)
}

/// The promising shots, and if they are several, the features of each and then of the position.
fn seen(view: &View, sight: &mut Sight, believer: &mut dyn Believer) -> (Vec<Cell>, Vec<f32>) {
    let mut features = Vec::new();
    if sight.update(view, believer).is_some() && sight.shots.len() > 1 {
        sight.describe(view);
        features.extend((0..sight.shots.len()).flat_map(|index| sight.features(index)));
        features.extend(sight.position);
    }
    (sight.shots.clone(), features)
}

#[test]
fn features_are_modest_numbers_that_depend_on_the_view_alone() {
    let (mut rng, mut described) = (Rng::new(1), 0);
    for round in 0..200 {
        let any_rules = if round < 150 { random_rules } else { random_variant };
        let rules = any_rules(&mut rng, if round % 30 == 0 { 26 } else { 10 }, 5);
        let mut reused = Sight::new(&rules, Simd::widest());
        let mut believer = believer(&rules, Simd::widest());
        for layout in deal(&rules, 3).iter() {
            let count = rng.index(rules.board().area() / 2 + 1);
            let view = view_of(&rules, layout, random_shots(rules.board(), count, &mut rng));
            let mut fresh = Sight::new(&rules, Simd::widest());
            let (shots, features) = seen(&view, &mut fresh, &mut *believer);
            assert!(shots.iter().all(|&cell| view.candidates().contains(cell)), "{rules}");
            assert!(features.iter().all(|feature| feature.abs() < 100.0), "{rules}: {features:?}");
            described += shots.len();
            assert_eq!((shots, features), seen(&view, &mut reused, &mut *believer), "{rules}");
        }
    }
    assert!(described > 2000, "{described}");
}

#[test]
fn features_stay_finite_through_whole_games_on_crowded_boards() {
    let density: crate::strategies::strategy::Strategy = "density".parse().unwrap();
    for text in ["5x7 5,4,3 none names", "6 4,3,2,1 corners sinks", "5x7 5,4,3 none hits"] {
        let rules = rules(text);
        let (mut sight, mut density) =
            (Sight::new(&rules, Simd::widest()), density.prepare(&rules).unwrap());
        let mut believer = believer(&rules, Simd::widest());
        for number in 1..=200 {
            let mut game = Game::numbered(&rules, &Placer::Uniform, 1, number).unwrap();
            while !game.is_won() {
                let view = game.view();
                let (_, features) = seen(view, &mut sight, &mut *believer);
                let is_finite = features.iter().all(|feature| feature.is_finite());
                assert!(is_finite, "{rules}: {:?}", view.history());
                let cell = density.aim(view, &mut Rng::new(number)).unwrap();
                game.fire(cell).unwrap();
            }
        }
    }
}

#[test]
fn the_chances_of_a_lone_ship_are_exact() {
    let rules = rules("7 3 any names");
    let view = view_after(&rules, "A1-C1", "D4 E2 B6");
    let mut sight = Sight::new(&rules, Simd::widest());
    sight.update(&view, &mut *believer(&rules, Simd::widest())).unwrap();
    let all = chances_by_habit(&rules, &Habit::UNIFORM).unwrap();
    let exact = chances_among(rules.board(), &agreeing(&all, &view));
    for cell in view.candidates() {
        let found = f64::from(sight.chances.all[sight.frame.place(cell)]);
        assert!((found - exact[rules.board().index(cell)]).abs() < 1e-6, "{cell}");
    }
}

/// Stands in where the fast path must do without a belief.
struct Unasked;

impl Believer for Unasked {
    fn believe(&mut self, _: &View) -> Option<&Belief> {
        None
    }
}

#[test]
fn a_search_has_the_same_features_without_a_belief_on_every_instruction_set() {
    let (mut rng, mut searches) = (Rng::new(2), 0);
    for round in 0..120 {
        let rules = random_rules(&mut rng, if round % 40 == 0 { 26 } else { 10 }, 5);
        let rules = if round % 3 == 0 { with_any_land(rules, &mut rng) } else { rules };
        let layouts = deal(&rules, 1);
        let ships = layouts.get(0).iter().flat_map(|berth| berth.iter()).collect::<Grid>();
        let sunk = layouts.get(0)[1..].iter().filter(|_| rng.index(2) == 0);
        let hits = Vec::from_iter(sunk.flat_map(|berth| berth.iter()));
        let misses = random_shots(rules.board(), rng.index(rules.board().area() / 2 + 1), &mut rng);
        let misses = Grid::from_iter(misses) & (rules.water() - ships);
        let view = view_of(&rules, layouts.get(0), hits.into_iter().chain(misses));
        let portable = Simd::available().next().unwrap();
        let plain =
            seen(&view, &mut Sight::new(&rules, portable), &mut *believer(&rules, portable));
        for simd in Simd::available() {
            let mut sight = Sight { expects_uniform: true, ..Sight::new(&rules, simd) };
            assert_eq!(seen(&view, &mut sight, &mut *believer(&rules, simd)), plain, "{rules}");
            searches += usize::from(sight.update(&view, &mut Unasked).is_some());
        }
    }
    assert!(searches > 60 * Simd::available().count(), "{searches}");
}

/// The chance of each of several shots that were [`seen`].
fn chances_of((shots, features): &(Vec<Cell>, Vec<f32>)) -> impl Iterator<Item = (Cell, f32)> {
    let chance = names::SHOT.iter().position(|&name| name == "chance").unwrap();
    shots.iter().copied().zip(features.chunks_exact(OF_A_SHOT).map(move |shot| shot[chance]))
}

#[test]
fn a_line_of_hits_has_nearly_the_beliefs_chances_on_every_instruction_set() {
    let density: crate::strategies::strategy::Strategy = "density".parse().unwrap();
    let mut errors: Vec<f32> = Vec::new();
    for text in
        ["classic", "board 12x8 fleet 4,3,3,1 reveal sinks land C3", "board 8 fleet 3,2,2,2"]
    {
        let rules: Rules = text.parse().unwrap();
        let mut density = density.prepare(&rules).unwrap();
        let mut believer = believer(&rules, Simd::widest());
        let mut plain = Sight::new(&rules, Simd::widest());
        let mut sights = Vec::from_iter(Simd::available().map(|simd| Sight::new(&rules, simd)));
        sights.iter_mut().for_each(|sight| sight.take_shortcuts(&rules));
        for number in 1..=12 {
            let mut game = Game::numbered(&rules, &Placer::Uniform, 1, number).unwrap();
            while !game.is_won() {
                let view = game.view();
                let (quick, others) = sights.split_first_mut().unwrap();
                let found = seen(view, quick, &mut Unasked);
                for other in others {
                    assert_eq!(seen(view, other, &mut Unasked), found, "{rules}: {view}");
                }
                if !found.0.is_empty() && !view.open_hits().is_empty() {
                    let expected = seen(view, &mut plain, &mut *believer);
                    // Of several sure hits, either may come first.
                    let shares_a_shot = found.0.iter().any(|cell| expected.0.contains(cell));
                    assert!(shares_a_shot || quick.is_certain, "{rules}: {view}");
                    for (cell, chance) in chances_of(&found) {
                        let same = chances_of(&expected).find(|&(other, _)| other == cell);
                        errors.extend(same.map(|(_, expected)| (chance - expected).abs()));
                    }
                    if quick.is_certain {
                        let wounded = believer.believe(view).unwrap().wounded.iter();
                        let on_it = wounded.filter(|(berth, _)| berth.contains(found.0[0]));
                        errors.push(1.0 - on_it.map(|&(_, chance)| chance as f32).sum::<f32>());
                    }
                }
                let cell = density.aim(view, &mut Rng::new(number)).unwrap();
                game.fire(cell).unwrap();
            }
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    let worst = errors.iter().copied().fold(0.0, f32::max);
    assert!(errors.len() > 500 && mean < 0.005 && worst < 0.15, "{} {mean} {worst}", errors.len());
}
