use super::draw::WeightedRedraw;
use super::side_by_side::SideBySide;
use super::*;
use crate::base::error::Error;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::layouts::layout::canonical;
use crate::layouts::{Dealer, Placer};
use crate::rules::{Berth, Reveal};
use crate::testing::{
    assert_fits, chances_by_habit, random_habit, random_rules, random_variant, rules,
};
use std::collections::BTreeMap;

#[test]
fn layouts_are_drawn_by_their_exact_chances() {
    const DRAWS: u64 = 20_000;
    let mut rng = Rng::new(1);
    let mut tested = 0;
    while tested < 80 {
        let rules =
            if tested < 60 { random_rules(&mut rng, 4, 3) } else { random_variant(&mut rng, 4, 2) };
        let rules = rules.with_reveal(Reveal::Names);
        let habit = if tested % 10 == 0 { Habit::APART } else { random_habit(&rules, &mut rng) };
        let Some(chances) = chances_by_habit(&rules, &habit) else { continue };
        let dealer = Dealer::new(&rules, &Placer::Habit(habit), Simd::widest()).unwrap();
        let mut seen: BTreeMap<_, u64> = BTreeMap::new();
        let count = |layout: &[Berth]| {
            *seen.entry(canonical(layout)).or_default() += 1;
            Ok(())
        };
        dealer.deal_each(tested, DRAWS, count).unwrap();
        let mut classes = Vec::new();
        for (layout, chance) in chances {
            let count = seen.remove(&canonical(&layout)).unwrap_or(0);
            // Rare layouts are pooled, or the test would not hold.
            match classes.last_mut() {
                Some((pooled, sum)) if *sum * (DRAWS as f64) < 20.0 => {
                    (*pooled, *sum) = (*pooled + count, *sum + chance);
                }
                _ => classes.push((count, chance)),
            }
        }
        assert!(seen.is_empty(), "{rules}: {seen:?} have no chance");
        assert_fits(classes.into_iter());
        tested += 1;
    }
}

#[test]
fn games_side_by_side_get_the_layouts_of_single_draws() {
    let mut rng = Rng::new(4);
    let random = std::iter::repeat_with(|| random_rules(&mut rng, 7, 5)).take(30);
    // The last of these has a ship with one berth.
    for rules in
        Vec::from_iter(random.chain([rules("3x2 2,2,1 any names"), rules("5x1 5 any names")]))
    {
        let weightings = random_habit(&rules, &mut rng).weightings(&rules).unwrap();
        for weighting in weightings.into_iter().filter(|kind| !kind.weighs_alongside()) {
            let redraw = WeightedRedraw::new(&rules, &weighting);
            let Some(redraw) = redraw.filter(|redraw| redraw.succeeds_within(300)) else {
                continue;
            };
            let redraw = SideBySide::new(redraw);
            let mut dealt = 0;
            let streams = (0..100).map(|game| (game, Rng::new(game as u64))).collect();
            redraw.draw(streams, &mut |game, layout| {
                let mut alone = layout.to_vec();
                redraw.plain.draw(&mut Rng::new(game as u64), &mut alone);
                assert_eq!(layout, alone, "{rules}");
                dealt += 1;
            });
            assert_eq!(dealt, 100);
        }
    }
}

#[test]
fn a_batch_of_a_mixture_has_the_layouts_of_single_games() {
    let rules = rules("7 3,2,2,1 any names");
    let text = r#"{"battlesim_habit": 1, "board": "7",
        "kinds": [{"touching": 4}, {"touching": 0}, {"cells": {"A1": 3}}]}"#;
    let dealer =
        Dealer::new(&rules, &Habit::from_json(text).unwrap().into(), Simd::widest()).unwrap();
    let mut games = 1..;
    let check = |layout: &[Berth]| {
        assert_eq!(layout, dealer.layout(3, games.next().unwrap()));
        Ok(())
    };
    dealer.deal_each(3, 90, check).unwrap();
}

#[test]
fn a_habit_with_no_layout_is_refused() {
    let refusal =
        |rules: &Rules, habit: Habit| Dealer::new(rules, &habit.into(), Simd::widest()).err();
    assert!(matches!(
        refusal(&rules("3x2 3,2 any names"), Habit::APART),
        Some(Error::DoesNotFit(_))
    ));
    let overlapping = r#"{"battlesim_habit": 1, "board": "4",
        "kinds": [{"berths": {"A1-C1": 1, "A1-B1": 1, "B1-C1": 2}, "unlisted": 0}]}"#;
    let error = refusal(&rules("4 3,2 any names"), Habit::from_json(overlapping).unwrap()).unwrap();
    assert!(error.to_string().contains("no layout"), "{error}");
}

#[test]
fn a_habit_reads_back_as_it_was_written() {
    let mut rng = Rng::new(2);
    for round in 0..120 {
        let rules =
            if round < 100 { random_rules(&mut rng, 8, 3) } else { random_variant(&mut rng, 5, 3) };
        let habit = random_habit(&rules, &mut rng);
        assert_eq!(Habit::from_json(&habit.to_json(rules.board()).unwrap()).unwrap(), habit);
    }
}

#[test]
fn a_weighting_finds_each_berth() {
    let mut rng = Rng::new(3);
    for _ in 0..100 {
        let rules = random_rules(&mut rng, 12, 4);
        for weighting in random_habit(&rules, &mut rng).weightings(&rules).unwrap() {
            assert!(
                weighting.berths().all(|(berth, weight)| weighting.beside(berth, []) == weight)
            );
        }
    }
}

#[test]
fn a_bad_habit_is_refused_with_its_cause() {
    let of_kind =
        |kind: &str| format!(r#"{{"battlesim_habit": 1, "board": "4", "kinds": [{kind}]}}"#);
    for (text, cause) in [
        (String::new(), "no habit file"),
        ("{}".into(), "lacks \"battlesim_habit\""),
        (r#"{"battlesim_habit": 3, "new": 1}"#.into(), "format 3 is newer"),
        (r#"{"battlesim_habit": 1, "kinds": [{}]}"#.into(), "missing field 'board'"),
        (of_kind("{}")[..40].into(), "damaged"),
        (of_kind(""), "1 to 256 kinds"),
        (of_kind(r#"{"share": 0}"#), "share of 0"),
        (of_kind(r#"{"touch": 0}"#), "unknown field 'touch'"),
        (of_kind(r#"{"share": 1, "share": 2}"#), "duplicate field"),
        (of_kind(r#"{}, {"touching": -1}"#), "kind 2: 'touching' must be 0, or from"),
        (of_kind(r#"{"unlisted": 1e300}"#), "'unlisted' must be"),
        (of_kind(r#"{"cells": {"A1": "2"}}"#), "expected f64"),
        (of_kind(r#"{"cells": {"A5": 2}}"#), "A5 is off the 4x4 board"),
        (of_kind(r#"{"cells": {"A1": 2, "A1": 3}}"#), "A1 is given twice"),
        (of_kind(r#"{"berths": {"A1-A2": 2, "a2-a1": 3}}"#), "A1-A2 is given twice"),
        (of_kind(r#"{"berths": {"A1-B2": 2}}"#), "bent"),
    ] {
        let error = Habit::from_json(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let habit = Habit::from_json(&of_kind(r#"{"berths": {"A1-A4": 2}}"#)).unwrap();
    for (text, cause) in
        [("5 4 any names", "for a 4x4 board"), ("4 3 any names", "no ship of length 4")]
    {
        assert!(habit.weightings(&rules(text)).unwrap_err().to_string().contains(cause));
    }
}
