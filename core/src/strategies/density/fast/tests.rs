use super::*;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::rules::Berth;
use crate::rules::cell::Cell;
use crate::strategies::density::parameters::resolved;
use crate::strategies::density::score::best_cell;
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::registry::Recipe;
use crate::strategies::targeter::or_any;
use crate::testing::{deal, random_rules, random_variant, rules, with_any_land, with_any_salvo};

#[test]
fn engines_fire_the_shots_of_the_plain_targeter() {
    check_engines(24);
}

#[test]
#[ignore = "long"]
fn engines_fire_the_shots_of_the_plain_targeter_under_many_more_rules() {
    check_engines(200);
}

fn check_engines(random_rounds: usize) {
    let mut rng = Rng::new(7);
    let unusual = [
        "9 9,8,7,6,6 any names",
        "20x6 12,6,5 any hits",
        "12 6,4,4,2 any sinks",
        "17x4 6,3,2 none names",
        "8x5 8,7,2 any wrecks",
        // Lines that are longer than the scorer's tail, by odd and even counts.
        "13x11 5,4,3 any names",
        "25x3 4,4,2 corners sinks",
        "5x26 5,5,2 any ships",
        // Most sinkings leave wounds.
        "5 4,3,3,2,2,2 any names",
        "5 4,3,3,2,2,2 any sinks",
        "5 4,3,3,2,2,2 any wrecks",
        // Wounded ships cross each other's lines.
        "5 4,3,3,2,2,2 any labels",
        "7 4,3,2,1 none labels",
        "18x4 9,3,2 corners labels",
        // More ships than the book tells apart.
        "6 2,2,2,2,1,1,1,1,1,1,1,1,1,1,1,1,1 any labels",
        "26 26,11,2 any names",
        "6 2x2,XX/X.,2 any names",
        "6 HXX/.X.,HX corners sinks",
    ];
    // Twice in a row, so that each meets plain weights and fitted ones.
    let presets =
        ["hasbro", "salvo", "classic salvo 5", "compact salvo 9", "compact reveal labels salvo 9"]
            .map(|text| text.parse().unwrap());
    let unusual =
        unusual.into_iter().map(rules).chain(presets).flat_map(|rules| [rules.clone(), rules]);
    let side = |round| if round % 12 == 0 { 26 } else { 9 };
    let random = (0..random_rounds).map(|round| {
        let rules = random_rules(&mut rng, side(round), 7);
        let rules = if round % 7 < 3 { with_any_land(rules, &mut rng) } else { rules };
        if round % 5 == 0 { with_any_salvo(rules, &mut rng) } else { rules }
    });
    let settings = [
        "density",
        "tuned",
        "density",
        "tuned:hit=40:edge=0.3:ship2=5:long=1:lattice4=0.6",
        "density:hit=5",
        "density:hit=2:edge=-0.3",
    ];
    for (rules, text) in random.chain(unusual).zip(settings.iter().cycle()) {
        let weights = Scoring::new(&resolved(Recipe::parse(text).unwrap().values(), &rules));
        let count = if rules.board().area() > 150 { 10 } else { 150 };
        let layouts = deal(&rules, count);
        let plain_shots = |layout, fired: &[Cell]| {
            let mut referee = Referee::new(&rules, layout);
            for &cell in fired {
                referee.fire(cell).unwrap();
            }
            while !referee.is_won() {
                let view = referee.view();
                referee.call(or_any(best_cell(view, &weights), view)).unwrap();
            }
            Vec::from_iter(referee.shots().map(|shot| shot.cell))
        };
        let plain = Vec::from_iter(layouts.iter().map(|layout| plain_shots(layout, &[])));
        // Stray shots leave wounds that `density` itself would not.
        let stray = Vec::from_iter(layouts.iter().map(|layout| stray_shots(&rules, layout)));
        let stray = Vec::from_iter(stray.iter().map(Vec::as_slice));
        let after_stray =
            layouts.iter().zip(&stray).map(|(layout, fired)| plain_shots(layout, fired));
        let after_stray = Vec::from_iter(after_stray);
        let games = GameNumbers::consecutive(1, count);
        let batch = DealtGames { seed: 0, games, layouts: &layouts, stop: &Stop::default() };
        for simd in Simd::available() {
            for (number, engine) in engines(&rules, &weights, simd).iter_mut().enumerate() {
                let mut log = ShotLog::default();
                // The book grows with each round.
                for _ in 0..5 {
                    log.keep(count);
                    batch.play(&mut **engine, &mut log).unwrap();
                    assert!(log.games() == plain, "{rules}, {text}, {simd:?}, engine {number}");
                }
                log.keep(count);
                let mut scores = vec![Score::default(); count];
                engine.take_over(batch, &stray, &mut scores, &mut log).unwrap().unwrap();
                assert!(log.games() == after_stray, "{rules}, {text}, {simd:?}, engine {number}");
                let shots = scores.iter().map(|score| usize::from(score.shots()));
                assert!(shots.eq(after_stray.iter().map(Vec::len)), "{rules}, engine {number}");
            }
        }
    }
}

/// All that can play under `rules`, whatever the size of the board.
fn engines(rules: &Rules, weights: &Scoring, simd: Simd) -> Vec<Box<dyn Engine>> {
    if !rules.fleet().is_straight() {
        return vec![shaped_engine(rules, ShapedScorer::new(rules, weights, simd))];
    }
    let mut engines = vec![lanes::engine(rules, &weights.under(rules), simd)];
    engines.extend(suits_sparse(rules).then(|| sparse_engine(rules, weights, simd)));
    engines
}

/// The first shots of a game that is played at random. They may win it.
fn stray_shots(rules: &Rules, layout: &[Berth]) -> Vec<Cell> {
    let mut rng = Rng::new(layout[0].code().into());
    let mut referee = Referee::new(rules, layout);
    for _ in 0..rng.below(rules.water_area() as u32) {
        if !referee.is_won() {
            referee.fire(rng.pick(referee.view().unshot()).unwrap()).unwrap();
        }
    }
    referee.shots().map(|shot| shot.cell).collect()
}

#[test]
fn tables_give_the_cell_that_a_walk_through_the_berths_of_shaped_ships_does() {
    let mut rng = Rng::new(8);
    let unusual = [
        "10 ..H../XXXXX/..X../.XXX.,..H../XXXXX/..X../.XXX. any sinks",
        // More berths on a hit than one table has, and than a byte can count.
        "12x11 XXXXXX/XXXXXX/XXXXXX/XXXXXX/XXXXXX/XXXX..,XXXX/XXXX/XXX.,XXX/X..,3,1 any names",
        "26x3 26,X./.X,2x2 any hits",
        "3x26 20,HXH,HX/X. corners ships",
    ];
    let random =
        (0..150).map(|round| random_variant(&mut rng, if round % 30 == 0 { 16 } else { 7 }, 5));
    let all: Vec<_> =
        random.chain(unusual.map(rules)).filter(|rules| !rules.fleet().is_straight()).collect();
    let settings =
        ["density", "density:hit=2", "tuned:hit=40:edge=0.3:ship2=5:long=0.5:lattice2=0.6"];
    for (round, rules) in all.into_iter().enumerate() {
        let rules = if round % 4 == 0 { with_any_salvo(rules, &mut rng) } else { rules };
        let weights =
            Scoring::new(&resolved(Recipe::parse(settings[round % 3]).unwrap().values(), &rules));
        let scorer = |simd| shaped::ShapedScorer::new(&rules, &weights, simd);
        let mut scorers: Vec<_> = Simd::available().map(scorer).collect();
        let mut referee = Referee::new(&rules, deal(&rules, 1).get(0));
        while !referee.is_won() {
            let view = referee.view();
            let best = best_cell(view, &weights);
            for scorer in &mut scorers {
                scorer.read(view);
                assert_eq!(scorer.best_cell(view), best, "{rules}: {view}");
            }
            // Stray shots leave wounds that `density` itself would not.
            let shot = if rng.below(3) > 0 { best } else { rng.pick(view.unshot()) };
            referee.call(or_any(shot, view)).unwrap();
        }
    }
}
