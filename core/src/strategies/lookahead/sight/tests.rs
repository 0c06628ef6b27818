use super::*;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::game::solo::Game;
use crate::layouts::{Habit, Placer};
use crate::strategies::belief::BeliefTables;
use crate::testing::*;

fn sight_of(view: &View, sight: &mut Sight) -> Option<()> {
    let tables = BeliefTables::new(view.rules(), Habit::UNIFORM.weightings(view.rules()).unwrap());
    sight.update(view, tables.believer(Simd::widest()).believe(view)?)
}

#[test]
fn features_are_modest_numbers_that_depend_on_the_view_alone() {
    let (mut rng, mut described) = (Rng::new(1), 0);
    for round in 0..200 {
        let any_rules = if round < 150 { random_rules } else { random_variant };
        let rules = any_rules(&mut rng, if round % 30 == 0 { 26 } else { 10 }, 5);
        let mut reused = Sight::new(&rules, Simd::widest());
        for layout in deal(&rules, 3).iter() {
            let count = rng.index(rules.board().area() / 2 + 1);
            let view = view_of(&rules, layout, random_shots(rules.board(), count, &mut rng));
            let mut fresh = Sight::new(&rules, Simd::widest());
            if sight_of(&view, &mut fresh).and(sight_of(&view, &mut reused)).is_none() {
                continue;
            }
            assert_eq!(fresh.shots, reused.shots, "{rules}");
            for (cell, features) in &fresh.shots {
                assert!(view.candidates().contains(*cell), "{rules}");
                let mut all = features.iter().chain(&fresh.position);
                assert!(all.all(|feature| feature.abs() < 100.0), "{rules}: {features:?}");
                described += 1;
            }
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
        let tables = BeliefTables::new(&rules, Habit::UNIFORM.weightings(&rules).unwrap());
        let mut believer = tables.believer(Simd::widest());
        for number in 1..=200 {
            let mut game = Game::numbered(&rules, &Placer::Uniform, 1, number).unwrap();
            while !game.is_won() {
                let view = game.view();
                believer.believe(view).and_then(|belief| sight.update(view, belief));
                let of_shots = sight.shots.iter().flat_map(|(_, features)| features);
                let is_finite = of_shots.chain(&sight.position).all(|feature| feature.is_finite());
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
    sight_of(&view, &mut sight).unwrap();
    let all = chances_by_habit(&rules, &Habit::UNIFORM).unwrap();
    let exact = chances_among(rules.board(), &agreeing(&all, &view));
    for cell in view.candidates() {
        let found = f64::from(sight.chances.all[sight.frame.place(cell)]);
        assert!((found - exact[rules.board().index(cell)]).abs() < 1e-6, "{cell}");
    }
}
