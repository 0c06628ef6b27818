use super::diagram::LayoutDiagram;
use super::layout::{Layouts, canonical, check_layout};
use super::paths::LayoutPaths;
use super::{Dealer, Placer};
use crate::base::error::Error;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::rules::{Berth, Reveal, Rules};
use crate::testing::{all_layouts, assert_fits, random_rules, random_variant, rules};
use std::collections::HashMap;

fn deal(rules: &Rules, placer: &Placer, count: usize, simd: Simd) -> Layouts {
    let mut layouts = Layouts::new(rules);
    Dealer::new(rules, placer, simd).unwrap().deal(
        5,
        GameNumbers::consecutive(1, count),
        &mut layouts,
    );
    layouts
}

/// Checks that the layouts dealt are these, with these chances.
fn assert_deals(rules: &Rules, placer: &Placer, chances: HashMap<Vec<Berth>, f64>) {
    let mut counts = HashMap::<Vec<Berth>, u64>::new();
    for layout in deal(rules, placer, 100_000, Simd::widest()).iter() {
        *counts.entry(canonical(layout)).or_default() += 1;
    }
    assert!(counts.keys().all(|layout| chances.contains_key(layout)), "{rules}");
    let seen = |layout| counts.get(layout).copied().unwrap_or(0);
    assert_fits(chances.iter().map(|(layout, &chance)| (seen(layout), chance)));
}

fn equally_likely(layouts: Vec<Vec<Berth>>) -> HashMap<Vec<Berth>, f64> {
    let chance = 1.0 / layouts.len() as f64;
    layouts.iter().map(|layout| (canonical(layout), chance)).collect()
}

#[test]
fn uniform_and_edge_are_uniform_over_the_enumerated_layouts() {
    for touch in ["any", "corners", "none"] {
        for setup in ["4 3,2", "5x3 2,2,1", "2x7 3,1,1", "7x1 2,1,1", "1 1"] {
            let rules = rules(&format!("{setup} {touch} names"));
            let mut all = all_layouts(&rules);
            assert_deals(&rules, &Placer::Uniform, equally_likely(all.clone()));
            all.retain(|layout| layout.iter().all(|b| b.is_within(&rules.board().border())));
            assert_deals(&rules, &Placer::Edge, equally_likely(all));
        }
    }
}

#[test]
fn shapes_heads_and_land_are_dealt_uniformly() {
    let mut rng = Rng::new(3);
    let random =
        std::iter::repeat_with(|| random_variant(&mut rng, 4, 3).with_reveal(Reveal::Names));
    let few = random.filter(|rules| all_layouts(rules).len() < 3000).take(20);
    let crowded =
        "board 6x4, fleet XX/X.,XX/X.,XX/X.,XX/X.,XX/X.,2x2,2x2, land A1".parse().unwrap();
    for rules in few.chain([crowded]) {
        assert_deals(&rules, &Placer::Uniform, equally_likely(all_layouts(&rules)));
    }
}

#[test]
fn land_that_leaves_no_room_is_named() {
    for text in [
        "board 3, fleet 2x2, land B2",
        "board 3, fleet 3,3, land B1:B2",
        "board 2, fleet 1, land A1:B2",
    ] {
        for placer in [Placer::Uniform, Placer::Sequential, Placer::Edge, Placer::All] {
            let rules: Rules = text.parse().unwrap();
            let dealer = Dealer::new(&rules, &placer, Simd::widest());
            let is_refused = dealer.is_err_and(|error| error.to_string().contains("of land"));
            assert_eq!(is_refused, all_layouts(&rules).is_empty(), "{text}");
        }
    }
}

#[test]
fn fleets_too_crowded_for_redrawing_are_uniform_too() {
    for text in ["6x5 2,2,2,1,1,1,1,1 none names", "4 2,2,2,2,2,2,2,1,1 any names"] {
        let rules = rules(text);
        assert_deals(&rules, &Placer::Uniform, equally_likely(all_layouts(&rules)));
    }
}

#[test]
fn sequential_is_uniform_ship_by_ship() {
    let rules = rules("4x3 3,2 none names");
    let all = all_layouts(&rules);
    let seconds = |first| all.iter().filter(|layout| layout[0] == first).count() as f64;
    let firsts = Berth::all(rules.board(), 3).filter(|&first| seconds(first) > 0.0).count() as f64;
    let chances = all.iter().map(|layout| (layout.clone(), 1.0 / firsts / seconds(layout[0])));
    assert_deals(&rules, &Placer::Sequential, chances.collect());
}

#[test]
fn the_diagram_and_the_paths_hold_every_layout_once() {
    let mut rng = Rng::new(1);
    for round in 0..300 {
        let rules =
            if round < 200 { random_rules(&mut rng, 5, 4) } else { random_variant(&mut rng, 4, 3) };
        let rules = rules.with_reveal(Reveal::Names);
        let usable =
            if round % 4 == 0 { rules.board().border() & rules.water() } else { rules.water() };
        let mut all: Vec<_> = all_layouts(&rules).iter().map(|layout| canonical(layout)).collect();
        all.retain(|layout| layout.iter().all(|berth| berth.is_within(&usable)));
        all.sort();
        let read_all = |count: u128, read: &dyn Fn(u128, &mut [Berth])| {
            let mut layout = vec![Berth::default(); rules.fleet().len()];
            let layout_of = |rank| {
                read(rank, &mut layout);
                assert_eq!(check_layout(&rules, layout.clone()).as_ref(), Ok(&layout));
                canonical(&layout)
            };
            let mut found: Vec<_> = (0..count).map(layout_of).collect();
            found.sort();
            found
        };
        let diagram = LayoutDiagram::new(&rules, &usable, &Stop::default()).unwrap();
        assert_eq!(read_all(diagram.len(), &|rank, to| diagram.read(rank, to)), all, "{rules}");
        let paths = LayoutPaths::new(&rules, &usable, &Stop::default()).unwrap();
        assert_eq!(read_all(paths.len(), &|rank, to| paths.read(rank, to)), all, "{rules}");
    }
}

#[test]
fn lanes_deal_the_legal_layouts_that_single_draws_do() {
    let mut rng = Rng::new(2);
    for round in 0..90 {
        let rules = if round < 60 {
            random_rules(&mut rng, 26, 7)
        } else {
            random_variant(&mut rng, 12, 5)
        };
        for simd in Simd::available() {
            let dealer = Dealer::new(&rules, &Placer::Uniform, simd).unwrap();
            for (game, layout) in (1..).zip(deal(&rules, &Placer::Uniform, 150, simd).iter()) {
                assert_eq!(layout, dealer.layout(5, game), "{rules}");
                assert_eq!(check_layout(&rules, layout.to_vec()).as_deref(), Ok(layout));
            }
        }
    }
}

#[test]
fn crowded_fleets_get_the_layouts_of_single_draws_in_batches_of_any_size() {
    for (text, placer) in [
        ("10 4,3,3,2,2,2,1,1,1,1 none names", Placer::Uniform),
        ("8 5,4,3,3,2 none names", Placer::Uniform),
        ("8 4,3,3,3,2,2,2 none names", Placer::Uniform),
        ("5x12 5,5,4,3,3,2 none names", Placer::Uniform),
        ("9x7 5,4,3,3,2,2,1 corners names", Placer::Uniform),
        ("6x7 5,4,4,3,3,2,2 any names", Placer::Uniform),
        ("10 5,4,3,3,2,2 none names", Placer::Edge),
    ] {
        let rules = rules(text);
        for simd in Simd::available() {
            let dealer = Dealer::new(&rules, &placer, simd).unwrap();
            for count in [0, 1, 3, 70] {
                let games = GameNumbers { first: 9, step: 2, count };
                let mut layouts = Layouts::new(&rules);
                dealer.deal(5, games, &mut layouts);
                for (game, layout) in games.iter().zip(layouts.iter()) {
                    assert_eq!(layout, dealer.layout(5, game), "{rules}");
                }
            }
        }
    }
}

#[test]
fn labels_change_no_layout_and_every_numbering_is_as_likely() {
    let [ships, labels] =
        ["ships", "labels"].map(|reveal| rules(&format!("4x2 2,2,1,1,1 any {reveal}")));
    let one = Placer::from_layouts(&labels, &all_layouts(&ships)[..1]).unwrap();
    for placer in [Placer::Uniform, Placer::Sequential, Placer::Edge, one] {
        let [plain, numbered] =
            [&ships, &labels].map(|rules| deal(rules, &placer, 24_000, Simd::widest()));
        let mut counts = HashMap::<Vec<usize>, u64>::new();
        for (plain, numbered) in plain.iter().zip(numbered.iter()) {
            let sorted = canonical(plain);
            let place = |berth| sorted.iter().position(|other| other == berth).unwrap();
            *counts.entry(numbered.iter().map(place).collect()).or_default() += 1;
        }
        assert_eq!(counts.len(), 12);
        assert_fits(counts.values().map(|&count| (count, 1.0 / 12.0)));
    }
}

#[test]
fn names_order_and_the_reveal_rule_do_not_change_layouts() {
    let [a, b] = ["10 5,3,2 any hits", "10 Sub:2,Big:5,3 any ships"].map(rules);
    for placer in [Placer::Uniform, Placer::Sequential, Placer::Edge] {
        assert_eq!(deal(&a, &placer, 50, Simd::widest()), deal(&b, &placer, 50, Simd::widest()));
    }
}

#[test]
fn a_fleet_is_said_not_to_fit_only_where_that_is_proved() {
    let refusal = |text: &str, placer| {
        Dealer::new(&rules(text), &placer, Simd::widest()).err().unwrap().to_string()
    };
    for placer in [Placer::Uniform, Placer::Sequential, Placer::Edge] {
        assert!(refusal("3 3,3,3 none names", placer.clone()).contains("does not fit"));
        assert!(refusal("6 5,4,3,3,2 none names", placer).contains("does not fit"));
    }
    let message = refusal(&format!("26 {} any names", ["5"; 64].join(",")), Placer::Uniform);
    assert!(
        message.contains("too crowded") && message.contains("`placer sequential`"),
        "{message}"
    );
}

#[test]
fn a_stop_ends_the_building_of_a_diagram_or_an_index() {
    let stop = Stop::default();
    stop.request();
    for (text, placer) in [
        ("10 5,4,4,3,3,3,2,2,2,2 none names", Placer::Uniform),
        ("11 5,4,3,3,2 any names", Placer::All),
    ] {
        let dealer = Dealer::unless_stopped(&rules(text), &placer, Simd::widest(), &stop);
        assert_eq!(dealer.err(), Some(Error::Cancelled));
    }
}
