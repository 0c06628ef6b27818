use super::berths::OpenBerths;
use super::zone::Zone;
use super::*;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::layouts::habit::HabitKind;
use crate::rules::{Reveal, Touch};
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
fn totals(rules: &Rules, kind: &HabitKind, aim: Aim) -> [(f64, f64); TERMS] {
    let mut totals = [(0.0, 0.0); TERMS];
    let mut ledger = Ledger::of_kind(rules, &Weighting::new(rules, kind, 1.0).unwrap());
    // Ships of one length come in order of position here, which no term may profit from.
    for layout in all_layouts(rules) {
        let weight = weight_in(kind, &layout);
        if weight == 0.0 {
            continue;
        }
        let mut referee = Referee::new(rules, &layout);
        ledger.start(&layout);
        while let Some(shot) = (!referee.is_won()).then(|| aim(referee.view())).flatten() {
            referee.call(shot).unwrap();
        }
        referee.shots().for_each(|shot| ledger.fire(shot.cell));
        for ((sum, size), term) in totals.iter_mut().zip(ledger.terms()) {
            *sum += weight * f64::from(term);
            *size += weight * f64::from(term.abs());
        }
    }
    totals
}

#[test]
fn every_term_sums_to_zero_over_all_layouts() {
    let mut was_tested = [false; TERMS];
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
    assert_eq!(was_tested, [true; TERMS]);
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
    let (rules, stop) = (rules("6 3,2,2 corners names"), &Stop::default());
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
        let weights: Vec<_> = model.weights.iter().map(|weights| weights.0).collect();
        (weights, model.luck_of(dealt, &log).unwrap())
    };
    let widest = luck_on(Simd::widest(), 3);
    assert!(Simd::available().all(|simd| luck_on(simd, 1) == widest));
}
