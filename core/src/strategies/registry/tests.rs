//! The contract that every registered strategy keeps.

use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::game::view::View;
use crate::layouts::layout::Layouts;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules, Touch};
use crate::strategies::engine::{DealtGames, Engine};
use crate::strategies::shooter;
use crate::strategies::shooter::Shooter;
use crate::strategies::strategy::{Context, Strategy};
use crate::testing::{agreeing, chances_by_habit, random_shots, view_of};
use crate::testing::{deal, random_habit, random_rules, random_variant, rules, with_any_salvo};

const SEED: u64 = 11;

fn shooter(strategy: &Strategy, rules: &Rules) -> Box<dyn Shooter> {
    strategy.shooter(Context { rules, simd: Simd::widest(), stop: &Stop::default() }).unwrap()
}

/// `lookahead` gets little effort, or it would spend seconds on solving each small board.
fn built_in(name: &str) -> Strategy {
    if name == "lookahead" { "lookahead:effort=1" } else { name }.parse().unwrap()
}

fn is_slow(name: &str) -> bool {
    matches!(name, "posterior" | "lookahead" | "adaptive" | "robust")
}

/// Random rules that the strategy can play many games under in little time.
fn rules_for(name: &str, rng: &mut Rng, side: usize) -> Rules {
    match name {
        "optimal" => random_rules(rng, 3, 2),
        _ if is_slow(name) => random_rules(rng, side.min(12), if side > 8 { 2 } else { 4 }),
        _ => random_rules(rng, side, 6),
    }
}

/// The referee refuses a repeated or off-board shot, so a game that ends here had none.
fn play(shooter: &mut dyn Shooter, rules: &Rules, layout: &[Berth], game: u64) -> Referee {
    let mut referee = Referee::new(rules, layout);
    shooter::play(shooter, &mut referee, SEED, game, &Stop::default()).unwrap();
    referee
}

fn scores(engine: &mut dyn Engine, layouts: &Layouts) -> Vec<Score> {
    let games = GameNumbers::consecutive(1, layouts.len());
    let dealt = DealtGames { seed: SEED, games, layouts, stop: &Stop::default() };
    dealt.play(engine, &mut Default::default()).unwrap()
}

/// The cells that the touching rule bars after `hits`, worked out from the true layout.
fn barred(rules: &Rules, layout: &[Berth], hits: Grid) -> Grid {
    let mut barred = Grid::new();
    for ship in layout.iter().filter(|ship| ship.is_within(&hits) && rules.reveal() != Reveal::Hits)
    {
        barred |= ship.claim(rules.touch()) - ship.cells();
    }
    if rules.touch() == Touch::None {
        for (right, down) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            barred |= hits.shifted(right, down);
        }
    }
    barred
}

#[test]
fn every_strategy_finishes_skips_barred_cells_and_forgets_the_last_game() {
    check_games(12);
}

#[test]
#[ignore = "long"]
fn every_strategy_finishes_under_many_more_rules() {
    check_games(60);
}

fn check_games(rounds: usize) {
    for name in Strategy::built_in() {
        let (strategy, mut rng) = (built_in(name), Rng::new(4));
        for round in 0..if is_slow(name) { rounds / 2 } else { rounds } {
            let rules = rules_for(name, &mut rng, if round % 10 == 0 { 26 } else { 8 });
            let mut reused = shooter(&strategy, &rules);
            for (game, layout) in (1..).zip(deal(&rules, 3).iter()) {
                let played = play(&mut *reused, &rules, layout, game);
                let afresh = play(&mut *shooter(&strategy, &rules), &rules, layout, game);
                assert_eq!(played.view().history(), afresh.view().history(), "{name}, {rules}");
                let mut hits = Grid::new();
                for &(cell, answer) in played.view().history().iter().filter(|_| name != "random") {
                    assert!(!barred(&rules, layout, hits).contains(cell), "{name}, {rules}");
                    hits |= answer.is_hit().then_some(cell).into_iter().collect();
                }
            }
        }
    }
}

#[test]
fn under_variants_every_strategy_finishes_and_its_engines_fire_the_same_shots() {
    for name in Strategy::built_in().chain(["density:edge=0.1:lattice2=0.3:ship3=2"]) {
        let (strategy, mut rng) = (built_in(name), Rng::new(10));
        // `tuned` holds a trial for each set of rules.
        let is_quick = !is_slow(name) && name != "tuned";
        for round in 0..if is_quick { 40 } else { 12 } {
            let side = if is_quick && round % 8 == 1 { 20 } else { 7 };
            let (side, ships) = if name == "optimal" { (3, 2) } else { (side, 4) };
            let rules = random_variant(&mut rng, side, ships);
            let rules = if round % 4 == 0 { with_any_salvo(rules, &mut rng) } else { rules };
            let (layouts, mut plain) = (deal(&rules, 10), shooter(&strategy, &rules));
            let mut expected = Vec::new();
            for (game, layout) in (1..).zip(layouts.iter()) {
                let played = play(&mut *plain, &rules, layout, game);
                expected.push(Score::won(played.view().history().len()));
                let mut earlier = View::new(&rules);
                for &(cell, answer) in played.view().history() {
                    let may_waste_shots = name == "random" || rules.has_salvo();
                    assert!(
                        may_waste_shots || earlier.candidates().contains(cell),
                        "{name}, {rules}"
                    );
                    earlier.record(cell, answer);
                }
            }
            for simd in Simd::available() {
                let context = Context { rules: &rules, simd, stop: &Stop::default() };
                let found = scores(&mut *strategy.engine(context).unwrap(), &layouts);
                assert_eq!(found, expected, "{name}, {rules}, {simd:?}");
            }
        }
    }
}

#[test]
fn a_shot_does_not_depend_on_which_earlier_positions_were_seen() {
    let rules = rules("5x7 5,4,3 none names");
    let (strategy, layouts) = (built_in("lookahead"), deal(&rules, 500));
    let mut plain = shooter(&strategy, &rules);
    let length = |layout| play(&mut *plain, &rules, layout, 1).view().history().len();
    let expected: Vec<_> = layouts.iter().map(length).map(Score::won).collect();
    let context = Context { rules: &rules, simd: Simd::widest(), stop: &Stop::default() };
    assert_eq!(scores(&mut *strategy.engine(context).unwrap(), &layouts), expected);
}

#[test]
fn the_view_rules_out_just_what_the_touching_rule_bars_and_never_a_ship() {
    let (strategy, mut rng) = ("random".parse().unwrap(), Rng::new(5));
    for _ in 0..500 {
        let rules = random_rules(&mut rng, 7, 6);
        let layouts = deal(&rules, 1);
        let (layout, mut referee) = (layouts.get(0), Referee::new(&rules, layouts.get(0)));
        for shot in play(&mut *shooter(&strategy, &rules), &rules, layout, 1).shots() {
            referee.fire(shot.cell).unwrap();
            let view = referee.view();
            assert_eq!(view.candidates(), view.unshot() - barred(&rules, layout, view.hits()));
            let afloat: Vec<_> =
                layout.iter().filter(|ship| !ship.is_within(&view.hits())).collect();
            for ship in &afloat {
                assert!((ship.cells() & *view.blocked()).is_empty(), "{rules}");
                let alike = afloat.iter().filter(|other| other.length() == ship.length());
                assert!(view.afloat_by_length()[ship.length()] >= alike.count() as u8, "{rules}");
            }
        }
    }
}

#[test]
fn every_engine_scores_as_the_plain_targeter_on_every_instruction_set() {
    check_engines(6);
}

#[test]
#[ignore = "long"]
fn every_engine_scores_as_the_plain_targeter_under_many_more_rules() {
    check_engines(36);
}

fn check_engines(rounds: usize) {
    for name in Strategy::built_in() {
        let (strategy, mut rng) = (built_in(name), Rng::new(6));
        for round in 0..rounds {
            let many = if is_slow(name) { 20 } else { 100 };
            let (side, games) = if round % 6 == 0 { (26, 5) } else { (7, many) };
            let rules = rules_for(name, &mut rng, side);
            let rules = if round % 5 == 0 { with_any_salvo(rules, &mut rng) } else { rules };
            let (layouts, mut plain) = (deal(&rules, games), shooter(&strategy, &rules));
            let length =
                |(game, layout)| play(&mut *plain, &rules, layout, game).view().history().len();
            let expected: Vec<_> = (1..).zip(layouts.iter()).map(length).map(Score::won).collect();
            for simd in Simd::available() {
                let context = Context { rules: &rules, simd, stop: &Stop::default() };
                let mut engine = strategy.engine(context).unwrap();
                for _ in 0..2 {
                    assert_eq!(
                        scores(&mut *engine, &layouts),
                        expected,
                        "{name}, {rules}, {simd:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_volley_that_is_chosen_at_once_has_the_cells_of_single_calls() {
    let mut rng = Rng::new(8);
    for (round, name) in ["random", "hunt"].repeat(150).into_iter().enumerate() {
        let any_rules = if round % 3 == 0 { random_variant } else { random_rules };
        let rules = with_any_salvo(any_rules(&mut rng, 9, 5), &mut rng);
        let (mut shooter, layouts) = (shooter(&name.parse().unwrap(), &rules), deal(&rules, 1));
        let at_once = play(&mut *shooter, &rules, layouts.get(0), 1);
        let mut referee = Referee::new(&rules, layouts.get(0));
        while !referee.is_won() {
            referee.call(shooter.aim(referee.view(), &mut rng).unwrap()).unwrap();
        }
        assert_eq!(referee.view().history(), at_once.view().history(), "{name}, {rules}");
    }
}

#[test]
fn a_strategy_that_is_told_the_wrong_habit_still_finishes() {
    let played = games_with_the_wrong_habit(300, random_rules);
    assert!(played > 750, "{played}");
}

#[test]
fn under_variants_a_strategy_that_is_told_the_wrong_habit_still_finishes() {
    let played = games_with_the_wrong_habit(45, random_variant);
    assert!(played > 100, "{played}");
}

/// Gives the number of games that were won. Some random habits are refused.
fn games_with_the_wrong_habit(
    rounds: usize,
    any_rules: fn(&mut Rng, usize, usize) -> Rules,
) -> usize {
    let mut rng = Rng::new(9);
    let mut played = 0;
    for round in 0..rounds {
        let rules = any_rules(&mut rng, 6, 3);
        let rules = if round % 5 == 0 { with_any_salvo(rules, &mut rng) } else { rules };
        let name = ["posterior", "lookahead", "robust"][round % 3];
        let strategy = Strategy::expecting(name, &random_habit(&rules, &mut rng)).unwrap();
        let context = Context { rules: &rules, simd: Simd::widest(), stop: &Stop::default() };
        let Ok(mut shooter) = strategy.shooter(context) else { continue };
        for (game, layout) in (1..).zip(deal(&rules, 5).iter()) {
            played += usize::from(play(&mut *shooter, &rules, layout, game).is_won());
        }
    }
    played
}

#[test]
fn beliefs_give_the_same_shots_on_every_instruction_set() {
    let (rules, layouts) = (Rules::default(), deal(&Rules::default(), 30));
    for name in ["adaptive", "robust", "lookahead:expect=people"] {
        let scores_on = |simd| {
            let context = Context { rules: &rules, simd, stop: &Stop::default() };
            scores(&mut *name.parse::<Strategy>().unwrap().engine(context).unwrap(), &layouts)
        };
        let widest = scores_on(Simd::widest());
        assert!(Simd::available().all(|simd| scores_on(simd) == widest), "{name}");
    }
}

#[test]
fn with_heads_posterior_shoots_the_cell_that_is_likeliest_to_be_vital() {
    let mut rng = Rng::new(12);
    for _ in 0..40 {
        let rules = random_variant(&mut rng, 4, 2);
        let habit = random_habit(&rules, &mut rng);
        let all = chances_by_habit(&rules, &habit).filter(|_| rules.fleet().has_heads());
        let Some(all) = all else { continue };
        let shots = random_shots(rules.board(), rng.index(5), &mut rng);
        let view = view_of(&rules, &all[rng.index(all.len())].0, shots);
        if view.is_won() {
            continue;
        }
        let mut left = agreeing(&all, &view);
        left.retain(|(layout, _)| !layout.iter().all(|ship| ship.is_sunk_by(&view.hits())));
        let chance = |cell| -> f64 {
            let is_vital = |layout: &[Berth]| {
                layout.iter().flat_map(|ship| ship.vital()).any(|vital| vital == cell)
            };
            left.iter().filter(|(layout, _)| is_vital(layout)).map(|(_, chance)| chance).sum()
        };
        let shot = Strategy::expecting("posterior", &habit).unwrap().aim(&view, &mut rng).unwrap();
        assert!(
            view.unshot().iter().all(|cell| chance(cell) < chance(shot) + 1e-9),
            "{rules}: {view}"
        );
    }
}

#[test]
fn adaptive_finds_a_fleet_sooner_once_it_has_seen_its_like() {
    let rules = Rules::default();
    let layouts = deal(&rules, 20);
    let shots = |has_seen: bool| -> usize {
        let needed = |layout: &[Berth]| {
            let seen = if has_seen { vec![layout.to_vec(); 2] } else { Vec::new() };
            let strategy = crate::strategies::adaptive::strategy("adaptive", seen);
            play(&mut *shooter(&strategy, &rules), &rules, layout, 1).view().history().len()
        };
        layouts.iter().map(needed).sum()
    };
    assert!(shots(true) < 20 * 20 && shots(false) > 20 * 35);
}
