use super::counted::Counted;
use super::covers::{Covers, Evidence};
use super::odds::{Effort, Odds, OddsTables};
use super::ship_count::ShipCount;
use super::solver::Solution;
use crate::base::control::Control;
use crate::base::error::Error;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::base::text::joined;
use crate::game::answer::Answer;
use crate::game::referee::Referee;
use crate::layouts::Placer;
use crate::layouts::berth_table::BerthTable;
use crate::layouts::forward::{count_ways, threads_for};
use crate::layouts::layout::canonical;
use crate::layouts::ways::{Limits, Moves};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Rules};
use crate::testing::{all_layouts, deal, random_rules, random_variant, rules};
use std::collections::{BTreeMap, BTreeSet};

/// An upper bound on the number of layouts.
fn size(rules: &Rules) -> f64 {
    rules.fleet().shapes().iter().map(|&shape| rules.berths(shape).count() as f64).product()
}

fn small_rules(rng: &mut Rng, side: usize, ships: usize, most: f64) -> Rules {
    std::iter::repeat_with(|| random_rules(rng, side, ships))
        .find(|rules| size(rules) < most)
        .unwrap()
}

fn small_variant(rng: &mut Rng, side: usize, ships: usize, most: f64) -> Rules {
    std::iter::repeat_with(|| random_variant(rng, side, ships))
        .find(|rules| size(rules) < most)
        .unwrap()
}

fn random_history(rules: &Rules, rng: &mut Rng) -> Vec<(Cell, Answer)> {
    let mut referee = Referee::new(rules, deal(rules, 20).get(rng.index(20)));
    for _ in 0..rng.index(rules.water_area()) * rng.index(3) / 2 {
        if rules.hides_the_end() && referee.is_won() {
            break;
        }
        referee.fire(rng.pick(referee.view().unshot()).unwrap()).unwrap();
    }
    referee.view().history().to_vec()
}

/// Ships of one length are in order of position, unless the rules tell them apart.
fn as_counted(rules: &Rules, layout: &[Berth]) -> Vec<Berth> {
    if rules.reveal() == Reveal::Labels { layout.to_vec() } else { canonical(layout) }
}

fn agreeing(rules: &Rules, all: &[Vec<Berth>], history: &[(Cell, Answer)]) -> BTreeSet<Vec<Berth>> {
    let mut referee = Referee::new(rules, &[]);
    let agrees = |layout: &&Vec<Berth>| {
        referee.reset(layout);
        history.iter().all(|&(cell, answer)| {
            if rules.hides_the_end() && referee.is_won() {
                return false;
            }
            let truth = referee.fire(cell).unwrap().answer;
            // A person may leave out a ship's number.
            truth == answer || truth.labelled(None) == answer
        })
    };
    all.iter().filter(agrees).map(|layout| as_counted(rules, layout)).collect()
}

fn counted(rules: &Rules, layouts: &BTreeSet<Vec<Berth>>) -> Counted {
    let mut covering = vec![0; rules.board().area()];
    layouts
        .iter()
        .flatten()
        .flat_map(|berth| berth.iter())
        .for_each(|cell| covering[rules.board().index(cell)] += 1);
    Counted { layouts: layouts.len() as u128, covering, by_berth: None }
}

#[test]
fn every_method_agrees_with_trying_every_layout() {
    compare_with_trying_every_layout(100, straight_rules);
}

#[test]
fn every_method_agrees_with_shapes_heads_and_land() {
    compare_with_trying_every_layout(150, |rng, round| match round % 30 {
        0 => small_variant(rng, 26, 2, 2e4),
        _ => small_variant(rng, 5, 5, 2e5),
    });
}

#[test]
#[ignore = "long"]
fn every_method_agrees_under_many_more_rules() {
    compare_with_trying_every_layout(600, straight_rules);
}

fn straight_rules(rng: &mut Rng, round: usize) -> Rules {
    match round % 10 {
        0 => small_rules(rng, 26, 3, 2e5),
        _ => small_rules(rng, 6, 7, 2e6),
    }
}

fn compare_with_trying_every_layout(rounds: usize, rules_for: fn(&mut Rng, usize) -> Rules) {
    let mut rng = Rng::new(1);
    for round in 0..rounds {
        let rules = rules_for(&mut rng, round);
        let all = all_layouts(&rules);
        assert_eq!(
            super::count::count(&rules, &Default::default()).unwrap().to_string(),
            all.len().to_string()
        );
        let mut counters: Vec<_> =
            Simd::available().map(|simd| OddsTables::new(&rules, simd).counter()).collect();
        for lies in [false, false, true] {
            let mut history = random_history(&rules, &mut rng);
            if let Some(index) = (lies && !history.is_empty()).then(|| rng.index(history.len())) {
                history[index].1 = Answer::MISS;
            }
            if round % 2 == 0 {
                history
                    .iter_mut()
                    .step_by(2)
                    .for_each(|(_, answer)| *answer = answer.labelled(None));
            }
            let layouts = agreeing(&rules, &all, &history);
            let places: BTreeSet<_> = layouts.iter().map(|layout| canonical(layout)).collect();
            let (expected, case) =
                (Some(counted(&rules, &places)), format!("{rules}, {history:?}"));
            assert_eq!(
                super::numberings::count(&rules, &history) * places.len(),
                layouts.len().into()
            );
            for counter in &mut counters {
                assert_eq!(
                    counter
                        .ship_by_ship(&history, Effort::THOROUGH, Control::one_thread())
                        .unwrap(),
                    expected,
                    "{case}"
                );
            }
            let counter = &mut counters[0];
            let by_cell =
                counter.cell_by_cell(&history, Effort::THOROUGH, Control::one_thread()).unwrap();
            assert!(by_cell == expected || by_cell.is_none() && rules.hides_the_end(), "{case}");
            let only_graph = Effort { work: -1.0, ..Effort::THOROUGH };
            let on_graph = counter.on_graph(&history, only_graph, &Stop::default());
            let is_too_large = rules.board().area() > 128 || rules.hides_the_end();
            assert!(on_graph == expected || on_graph.is_none() && is_too_large, "{case}");
            let listed = counter.layouts(&history, 2_000_000).unwrap();
            assert_eq!(listed.len(), layouts.len() * rules.fleet().len());
            assert_eq!(
                listed
                    .chunks(rules.fleet().len())
                    .map(|layout| as_counted(&rules, layout))
                    .collect::<BTreeSet<_>>(),
                layouts
            );
            if layouts.is_empty() {
                let first =
                    (0..).find(|&shots| agreeing(&rules, &all, &history[..shots]).is_empty());
                assert_eq!(Some(counter.first_impossible(&history)), first, "{case}");
            }
        }
    }
}

#[test]
fn shifts_pieces_and_threads_count_as_clashes_do() {
    let mut rng = Rng::new(5);
    let has_few_berths = |rules: &Rules| {
        let berths = |&length: &usize| Berth::all(rules.board(), length).count();
        rules.fleet().lengths().iter().all(|length| berths(length) <= 192)
    };
    let random = std::iter::repeat_with(|| small_rules(&mut rng, 16, 5, 2e9));
    let mut cases: Vec<Rules> = random.filter(has_few_berths).take(150).collect();
    // The most cells that shifts allow, and the most ways that a lane must hold.
    cases.extend(
        ["16x8 9,6,5,1 any names", "10 2,2,2,2 any hits", "10 3,2,2,2 none hits"].map(rules),
    );
    for rules in cases {
        let table = BerthTable::<3>::new(&rules);
        let mut evidence = Evidence::new(&table, &rules);
        let mut covers = Covers::default();
        let (mut quick, mut plain) = (ShipCount::new(&table, &rules), ShipCount::plain());
        let history = random_history(&rules, &mut rng);
        for shots in (0..=history.len()).step_by(1 + history.len() / 5) {
            evidence.update(&table, &history[..shots]);
            covers.find(&table, &evidence, usize::MAX).unwrap();
            let count = |ship_count: &mut ShipCount<3>, simd, threads| {
                ship_count.count(&table, &covers, &evidence.berths, simd, threads, &Stop::default())
            };
            let expected = count(&mut plain, Simd::widest(), 1);
            assert_eq!(count(&mut plain, Simd::widest(), 3), expected, "{rules}");
            for simd in Simd::available() {
                let counted = count(&mut quick, simd, 1);
                assert_eq!(counted, expected, "{rules}, {:?}", &history[..shots]);
            }
        }
    }
}

/// It is just large enough for both passes to use several threads.
const CROWDED: &str = "9x8 4,3,3,2,2,2,1,1 none names";

#[test]
fn threads_change_neither_a_count_by_cell_nor_the_memory_that_it_holds() {
    let rules = rules(CROWDED);
    let limits = Limits::within(rules.board().cells());
    let held_words = |threads| {
        let mut all = Vec::new();
        let total =
            count_ways(&Moves::new(&rules, &limits).unwrap(), threads, &mut |_, _, _, words| {
                all.push(words);
                true
            });
        (total.unwrap().unwrap(), all)
    };
    let on_one_thread = held_words(1);
    assert!(threads_for(*on_one_thread.1.iter().max().unwrap(), 3) == 3);
    assert!(held_words(3) == on_one_thread);

    let mut counter = OddsTables::new(&rules, Simd::widest()).counter();
    let [one, three] = [1, 3].map(|threads| {
        let control = Control::new().threads(threads);
        counter.cell_by_cell(&[], Effort::THOROUGH, &control).unwrap().unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn a_graph_counts_each_berth_as_cell_by_cell_does() {
    let mut rng = Rng::new(6);
    let effort = Effort { work: -1.0, by_berth: true, ..Effort::THOROUGH };
    for text in [
        "6 3,2,2,1,1,1 any ships",
        "6x5 3,3,2,2,1,1 any hits",
        "8x3 3,2,2,1 any sinks",
        "7 4,3,2,2,1,1 none wrecks",
        "5x7 3,3,2,1 corners names",
    ] {
        let rules = rules(text);
        let mut counter = OddsTables::new(&rules, Simd::widest()).counter();
        let history = random_history(&rules, &mut rng);
        for shots in (0..history.len().min(13)).step_by(3) {
            let by_cell = counter.cell_by_cell(&history[..shots], effort, Control::one_thread());
            let on_graph = counter.on_graph(&history[..shots], effort, &Stop::default());
            assert!(on_graph.is_some() && on_graph == by_cell.unwrap(), "{text}, {shots} shots");
        }
    }
}

#[test]
#[ignore = "long"]
fn the_crowded_presets_have_exact_chances_before_the_first_shot() {
    // Three ships of one cell fit in 84 cells in 95,284 ways.
    for (preset, layouts) in [
        ("russian", 1_855_545_978_831_780),
        ("german", 26_509_655_816_984),
        ("flotilla", 688_668_486_712 * 95_284),
    ] {
        let mut counter =
            OddsTables::new(&Rules::preset(preset).unwrap(), Simd::widest()).counter();
        let Odds::Exact(counted) = counter.odds(&[], Effort::THOROUGH) else { panic!("{preset}") };
        assert_eq!((counted.layouts, counted.covering[1]), (layouts, counted.covering[89]));
    }
}

#[test]
fn every_method_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    let sampling = Effort { work: 0.0, words: 0, ..Effort::THOROUGH };
    for (text, effort) in [
        ("14 5,4,3,3,2 any names", Effort::THOROUGH),
        (CROWDED, Effort::THOROUGH),
        (CROWDED, sampling),
    ] {
        let mut counter = OddsTables::new(&rules(text), Simd::widest()).counter();
        assert_eq!(counter.odds_under(&[], effort, &control), Err(Error::Cancelled));
    }
}

#[test]
fn a_bad_number_of_threads_is_refused() {
    let refusal = super::count::count(&Rules::default(), &Control::new().threads(0));
    assert!(refusal.unwrap_err().to_string().contains("threads must be 1 to"));
}

#[test]
fn the_empty_classic_board_has_the_published_counts() {
    let odds =
        OddsTables::new(&Rules::default(), Simd::widest()).counter().odds(&[], Effort::QUICK);
    let Odds::Exact(Counted { covering, .. }) = odds else { panic!("{odds:?}") };
    assert_eq!([covering[0], covering[44]], [1_203_741_932, 3_214_027_020]);
}

/// The counts of the planes game are those of mathmonkeyliu/zfj, and the last is from the tests of
/// terry-u16/schale-inventory-management. The others were found by brute force.
#[test]
fn shapes_and_land_have_the_known_counts() {
    for (text, layouts) in [
        ("board 5, fleet XX/X.,2", 2016_u128),
        ("board 6, fleet 3x2,2x2", 636),
        ("board 6, fleet 4,3,2, land B2 C2 E5", 22_519),
        ("board 6, fleet XXX/.X.,XXX/X..,2, touch any", 311_144),
        ("board 6, fleet XXX/.X.,XXX/X..,2, touch corners", 81_144),
        ("board 6, fleet XXX/.X.,XXX/X..,2, touch none", 39_312),
        ("planes, board 8", 328),
        ("planes", 66_816),
        ("board 9x5, fleet 3x2,3,3,3,2,2,2,2,2", 93_072_764_854),
    ] {
        let count = super::count::count(&text.parse().unwrap(), &Control::new()).unwrap();
        assert_eq!(count.to_u128(), Some(layouts), "{text}");
    }
}

#[test]
fn a_count_may_need_more_than_128_bits() {
    let rules = rules(&format!("26 {} any names", joined([1; 40], ",")));
    // 676 choose 40.
    assert_eq!(
        super::count::count(&rules, &Default::default()).unwrap().to_string(),
        "59574167601292046504367984100224700173384951360966555404669352720"
    );
}

#[test]
fn sampled_chances_are_within_their_errors_of_exact_ones() {
    let (mut rng, effort) = (Rng::new(2), Effort { sampling: 3_000_000, ..Effort::QUICK });
    let (mut cells, mut beyond_two) = (0, 0);
    for round in 0..200 {
        let rules = if round < 150 {
            small_rules(&mut rng, 10, 5, 1e9)
        } else {
            small_variant(&mut rng, 7, 3, 1e7)
        };
        let history = random_history(&rules, &mut rng);
        let mut counter = OddsTables::new(&rules, Simd::widest()).counter();
        let exact = counter
            .ship_by_ship(&history, Effort::THOROUGH, Control::one_thread())
            .unwrap()
            .unwrap();
        let sampled = counter.sample(&history, effort, &Stop::default()).unwrap();
        let portable = OddsTables::new(&rules, Simd::available().next().unwrap()).counter().sample(
            &history,
            effort,
            &Stop::default(),
        );
        assert_eq!(portable.as_ref(), Some(&sampled));
        assert!((sampled.layouts / exact.layouts as f64 - 1.0).abs() < 0.15, "{rules}");
        for (&(chance, error), &covering) in sampled.chances.iter().zip(&exact.covering) {
            let off = (chance - covering as f64 / exact.layouts as f64).abs();
            assert!(off <= 6.0 * error && error < 0.05, "{rules}, {history:?}");
            cells += u32::from(off > 1e-12);
            beyond_two += u32::from(off > 2.0 * error);
        }
    }
    assert!(
        (0.02..0.08).contains(&(f64::from(beyond_two) / f64::from(cells))),
        "{beyond_two} of {cells}"
    );
}

/// Tries every shot in every position.
fn least_shots(games: &[Referee], known: &mut BTreeMap<Vec<(Cell, Answer)>, u64>) -> u64 {
    let history = games[0].view().history().to_vec();
    // Where the rules hide the end, it may be all that tells two games apart.
    let games: Vec<_> = games.iter().filter(|game| !game.is_won()).cloned().collect();
    if games.is_empty() || known.contains_key(&history) {
        return known.get(&history).copied().unwrap_or(0);
    }
    let mut total = |cell| {
        let mut parts: BTreeMap<Answer, Vec<Referee>> = BTreeMap::new();
        for mut game in games.iter().cloned() {
            parts.entry(game.fire(cell).unwrap().answer).or_default().push(game);
        }
        games.len() as u64 + parts.values().map(|part| least_shots(part, known)).sum::<u64>()
    };
    let is_live =
        |cell: &Cell| games.iter().flat_map(Referee::layout).any(|berth| berth.contains(*cell));
    let least = games[0].view().unshot().iter().filter(is_live).map(&mut total).min().unwrap();
    known.insert(history, least);
    least
}

#[test]
fn the_solver_agrees_with_trying_every_order_of_shots() {
    let mut rng = Rng::new(3);
    let tiny = std::iter::repeat_with(|| random_rules(&mut rng, 7, 3))
        .filter(|rules| (5..=7).contains(&rules.board().area()));
    let mut all: Vec<Rules> = tiny.take(80).collect();
    let variants = std::iter::repeat_with(|| random_variant(&mut rng, 4, 2));
    all.extend(variants.filter(|rules| (4..=7).contains(&rules.water_area())).take(120));
    for rules in all {
        let games: Vec<_> =
            all_layouts(&rules).iter().map(|layout| Referee::new(&rules, layout)).collect();
        let solution = Solution::new(&rules, Simd::widest(), &Stop::default()).unwrap();
        assert_eq!(solution.total_shots, least_shots(&games, &mut BTreeMap::new()), "{rules}");
    }
}

#[test]
fn the_solver_does_not_try_every_order_of_a_large_ship_s_sure_hits() {
    let rules = "board 9, fleet 8x8".parse().unwrap();
    let solution = Solution::within(&rules, 1_000_000, Simd::chosen().unwrap(), &Stop::default());
    assert_eq!(solution.unwrap().total_shots, 4 * 65);
}

#[test]
fn the_placer_all_deals_each_layout_once_wherever_it_starts() {
    use crate::layouts::Dealer;
    use crate::layouts::layout::Layouts;
    let mut rng = Rng::new(4);
    let crowded = rules("7 4,3,3,2,2,2,1,1,1,1 none names");
    let random = |round| {
        if round < 100 {
            small_rules(&mut rng, 6, 6, 1e6)
        } else {
            small_variant(&mut rng, 5, 5, 1e5)
        }
    };
    for rules in (0..140).map(random).chain([crowded]) {
        let dealer = Dealer::new(&rules, &Placer::All, Simd::widest()).unwrap();
        let (count, mut layouts) = (dealer.all().unwrap() as usize, Layouts::new(&rules));
        dealer.deal(1, crate::base::game_numbers::GameNumbers::consecutive(1, count), &mut layouts);
        let legal = |layout: &[Berth]| {
            as_counted(
                &rules,
                &crate::layouts::layout::check_layout(&rules, layout.to_vec()).unwrap(),
            )
        };
        assert_eq!(layouts.iter().map(legal).collect::<BTreeSet<_>>().len(), count);
        assert_eq!(
            super::count::count(&rules, &Default::default()).unwrap().to_string(),
            count.to_string()
        );
        for index in (0..count).step_by(1 + count / 50) {
            assert_eq!(dealer.layout(2, index as u64 + 1), layouts.get(index));
        }
    }
}
