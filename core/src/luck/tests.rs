use super::berths::OpenBerths;
use super::zone::Zone;
use super::*;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::layouts::habit::HabitKind;
use crate::layouts::habit::Weighting;
use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::density::score::{self, best_cell};
use crate::testing::{
    all_layouts, deal, random_habit, random_rules, random_variant, rules, weight_in,
};

#[test]
fn open_berths_count_what_a_list_of_them_does() {
    let mut rng = Rng::new(1);
    for round in 0..400 {
        let rules = if round % 4 == 0 {
            random_variant(&mut rng, 12, 3)
        } else {
            random_rules(&mut rng, 26, 3)
        };
        let (board, shape) = (rules.board(), rules.fleet().shapes()[0]);
        let usable = if rng.below(4) == 0 { board.border() } else { board.cells() };
        let mut open = OpenBerths::within(&rules, &usable, shape);
        let mut list: Vec<_> =
            shape.berths(board).filter(|berth| berth.is_within(&usable)).collect();
        let others: Vec<_> = (1..=4).flat_map(|length| Berth::all(board, length)).collect();
        for _ in 0..12 {
            let (other, touch) = (others[rng.index(others.len())], Touch::CHOICES[rng.index(3)].1);
            let meets = |berth: &Berth| !(berth.cells() & other.claim(touch)).is_empty();
            let zone = Zone::around(other, touch);
            assert_eq!(
                open.meeting(zone) as usize,
                list.iter().filter(|berth| meets(berth)).count()
            );
            if rng.below(8) == 0 {
                open.keep_crossing(other.first(), true);
                list.retain(|berth| berth.vital().any(|cell| cell == other.first()));
            } else {
                open.avoid(zone);
                list.retain(|berth| !meets(berth));
            }
            assert_eq!(open.count() as usize, list.len(), "{rules}");
        }
    }
}

/// `None` is a forfeit.
type Aim = fn(&View) -> Option<Cell>;

const STRATEGIES: [Aim; 3] = [
    |view| best_cell(view, &score::Scoring::PLAIN),
    // It avoids its own hits, and wastes shots on barred cells.
    |view| (view.unshot() - view.hits().neighbours()).first().or(view.unshot().first()),
    // It gives up after a run of bad luck.
    |view| {
        let misses = view.history().iter().rev().take_while(|(_, answer)| !answer.is_hit());
        best_cell(view, &score::Scoring::PLAIN).filter(|_| misses.count() < 3)
    },
];

/// Over all layouts by their weights, each term's sum, and the sum of its sizes.
fn totals(rules: &Rules, kind: &HabitKind, aim: Aim) -> [(f64, f64); ALL_TERMS] {
    let (mut layouts, mut weights, mut shots) = (Layouts::new(rules), Vec::new(), Vec::new());
    // Ships of one length come in order of position here, which no term may profit from.
    for layout in all_layouts(rules) {
        let weight = weight_in(kind, &layout);
        if weight == 0.0 {
            continue;
        }
        let mut referee = Referee::new(rules, &layout);
        while let Some(shot) = (!referee.is_won()).then(|| aim(referee.view())).flatten() {
            referee.call(shot).unwrap();
        }
        layouts.push(&layout);
        weights.push(weight);
        shots.push(referee.shots().map(|shot| shot.cell).collect());
    }
    let kinds = vec![Weighting::new(rules, kind, 1.0).unwrap()];
    let mut totals = [(0.0, 0.0); ALL_TERMS];
    let terms = terms_of(&TermCounter::new(rules, kinds, Simd::widest()), &layouts, &shots);
    for (terms, weight) in terms.iter().zip(weights) {
        for ((sum, size), &term) in totals.iter_mut().zip(terms) {
            *sum += weight * f64::from(term);
            *size += weight * f64::from(term.abs());
        }
    }
    totals
}

fn terms_of(counter: &TermCounter, layouts: &Layouts, shots: &[Vec<Cell>]) -> Vec<Vec<f32>> {
    let games = GameNumbers::consecutive(1, shots.len());
    let dealt = DealtGames { seed: 1, games, layouts, stop: &Stop::default() };
    let mut all = vec![Vec::new(); shots.len()];
    counter.each_game(dealt, shots, &mut |index, terms| all[index] = terms.to_vec()).unwrap();
    all
}

#[test]
fn games_in_lockstep_have_the_terms_of_the_ledger_on_every_instruction_set() {
    let (mut rng, mut compared) = (Rng::new(4), 0);
    let presets = ["classic", "flotilla", "salvo"].map(|name| Rules::preset(name).unwrap());
    let widest = ["16 16,9,1,1 any sinks", "1x16 5,2 any names"].map(rules);
    let land = "board 7 fleet 4,2,2 land C3:D4".parse().unwrap();
    let random = Vec::from_iter((0..20).map(|_| random_rules(&mut rng, 16, 5)));
    for rules in presets.into_iter().chain(widest).chain([land]).chain(random) {
        let rules = rules.with_touch(Touch::Any);
        let layouts = deal(&rules, 70);
        // Random shots, which stop at the win or, like a forfeit, sooner.
        let shots = Vec::from_iter(layouts.iter().map(|layout| {
            let (mut unshot, mut shots) = (rules.water(), Vec::new());
            while !layout.iter().all(|berth| (berth.cells() & unshot).is_empty()) {
                if rng.below(300) == 0 {
                    break;
                }
                shots.extend(rng.pick(unshot).inspect(|&cell| unshot.remove(cell)));
            }
            shots
        }));
        let counter = |simd| TermCounter::new(&rules, vec![Weighting::uniform(&rules, 1.0)], simd);
        let Some(plain) = counter(Simd::widest()).plain() else { continue };
        let expected = terms_of(&plain, &layouts, &shots);
        for simd in Simd::available() {
            assert!(terms_of(&counter(simd), &layouts, &shots) == expected, "{rules}, {simd:?}");
        }
        compared += 1;
    }
    assert!(compared > 15, "{compared}");
}

#[test]
fn every_extra_term_sums_to_zero_over_all_layouts() {
    const PER_GROUP: usize = (ALL_TERMS - TERMS) / 2;
    let crowded = ["5 3,2,2,1 none wrecks", "5x4 3,3,2 corners names", "7x3 3,2,2 none hits"];
    let blind = ["5x3 3,2,2 any hits", "4 4,3,2 any hits"];
    for (texts, terms_in_use) in [(&crowded[..], [38, 38]), (&blind[..], [43, 32])] {
        let mut was_tested = [false; ALL_TERMS - TERMS];
        for rules in texts.iter().map(|text| rules(text)) {
            let kind = &Habit::UNIFORM.kinds(rules.board()).unwrap()[0];
            for aim in STRATEGIES {
                for (term, &(sum, size)) in totals(&rules, kind, aim)[TERMS..].iter().enumerate() {
                    assert!(sum.abs() <= 1e-6 * size + 1e-4, "{term}, {rules}: {sum} of {size}");
                    was_tested[term] |= size > 1.0;
                }
            }
        }
        let expected =
            std::array::from_fn(|term| term % PER_GROUP < terms_in_use[term / PER_GROUP]);
        assert_eq!(was_tested, expected);
    }
}

#[test]
fn every_term_sums_to_zero_over_all_layouts() {
    let mut was_tested = [false; ALL_TERMS];
    let mut rng = Rng::new(2);
    let mut check = |rules: &Rules, habit: Habit, aim| {
        let kind = &habit.kinds(rules.board()).unwrap()[0];
        for (term, (sum, size)) in totals(rules, kind, aim).into_iter().enumerate() {
            assert!(sum.abs() <= 1e-6 * size + 1e-4, "term {term}, {rules}: {sum} of {size}");
            was_tested[term] |= size > 1.0;
        }
    };
    for touch in ["any", "corners", "none"] {
        for &(_, reveal) in Reveal::CHOICES {
            for setup in ["4 3,2", "5x3 2,2,1", "9x1 3,1,1"] {
                let rules = rules(&format!("{setup} {touch} {reveal}"));
                for aim in STRATEGIES {
                    check(&rules, Habit::UNIFORM, aim);
                    check(&rules, Habit::EDGE, aim);
                    check(&rules, Habit::APART, aim);
                    check(&rules, random_habit(&rules, &mut rng), aim);
                }
            }
        }
    }
    for text in ["5x4 5,4,3,2,1 any names", "5 4,3,2,1 corners sinks", "6x5 4,3,2,1 none hits"] {
        let rules = rules(text);
        for aim in STRATEGIES {
            check(&rules, Habit::UNIFORM, aim);
        }
    }
    for text in ["board 4 fleet 3,2 salvo 3", "board 4 fleet 2,2,1 reveal labels salvo ships"] {
        let rules: Rules = text.parse().unwrap();
        for aim in STRATEGIES {
            check(&rules, Habit::UNIFORM, aim);
        }
    }
    assert_eq!(was_tested[..TERMS], [true; TERMS]);
}

#[test]
fn with_shapes_heads_and_land_every_term_sums_to_zero_too() {
    // The first follows the answers, and the second goes on after ships with heads have sunk.
    let aims: [Aim; 2] = [
        |view| {
            (view.open_hits().neighbours() & view.candidates())
                .first()
                .or(view.candidates().first())
        },
        |view| view.unshot().iter().nth(view.afloat().count() % view.unshot().len()),
    ];
    let (mut rng, mut tested) = (Rng::new(3), 0);
    for round in 0..150 {
        let rules = random_variant(&mut rng, 4, 3);
        let habit = if round % 3 == 0 { random_habit(&rules, &mut rng) } else { Habit::UNIFORM };
        let kind = &habit.kinds(rules.board()).unwrap()[0];
        for (sum, size) in totals(&rules, kind, aims[round % 2]) {
            assert!(sum.abs() <= 1e-6 * size + 1e-4, "{rules}: {sum} of {size}");
            tested += usize::from(size > 1.0);
        }
    }
    assert!(tested > 1000, "{tested}");
}

#[test]
fn the_weights_and_the_luck_are_the_same_on_any_instruction_set_and_threads() {
    for text in ["6 3,2,2 corners names", "5 3,2 any hits", "5 3,2 any names"] {
        check_instruction_sets(rules(text));
    }
}

fn check_instruction_sets(rules: Rules) {
    let stop = &Stop::default();
    let layouts = deal(&rules, 200);
    let dealt =
        DealtGames { seed: 11, games: GameNumbers::consecutive(1, 200), layouts: &layouts, stop };
    let luck_on = |simd, threads| {
        let context = Context { rules: &rules, simd, stop };
        let dealer = Dealer::new(&rules, &Placer::Uniform, simd).unwrap();
        let model =
            Pilot::deal(threads, context, &Placer::Uniform, &dealer).unwrap().model().unwrap();
        let mut log = ShotLog::default();
        log.keep(200);
        let mut engine = registry::parse("tuned").unwrap().engine(context).unwrap();
        dealt.play(&mut *engine, &mut log).unwrap();
        (model.luck_of(dealt, &log).unwrap(), model.weights)
    };
    let widest = luck_on(Simd::widest(), 3);
    assert!(Simd::available().all(|simd| luck_on(simd, 1) == widest));
}
