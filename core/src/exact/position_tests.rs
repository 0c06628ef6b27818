//! Drawings, clues and draws, against trying every layout.

use super::analysis::{analyze_against, analyze_with};
use super::count::count_position;
use super::drawn_layouts::draw_layouts;
use super::draws::DrawTables;
use super::effort::Effort;
use super::many_positions::analyze_many;
use super::odds::{Odds, OddsTables};
use super::question::ask;
use crate::base::control::Control;
use crate::base::error::Error;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::game::view::View;
use crate::layouts::layout::canonical;
use crate::layouts::{Habit, Placer};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules};
use crate::testing::*;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

type Weighted = Vec<(Vec<Berth>, f64)>;

/// A position in plain terms. A clue without a region is about the sunk ships.
#[derive(Debug)]
struct Case {
    rules: Rules,
    marks: BTreeMap<Cell, char>,
    shots: Vec<(Cell, Answer)>,
    clues: Vec<(Option<Grid>, RangeInclusive<usize>)>,
}

/// The answer to the latest of the cells that were `shot`, and whether it sank a ship.
fn answer(rules: &Rules, layout: &[Berth], shot: &Grid, cell: Cell) -> (Answer, bool) {
    let Some(ship) = layout.iter().position(|berth| berth.contains(cell)) else {
        return (Answer::MISS, false);
    };
    let sinks = layout[ship].sinks_at(cell, shot);
    (Answer::to_hit(ship, layout[ship], sinks, rules.reveal()), sinks)
}

fn number(layout: &[Berth], region: Option<Grid>, shot: &Grid) -> usize {
    let Some(region) = region else {
        return layout.iter().filter(|berth| berth.is_sunk_by(shot)).count();
    };
    layout.iter().flat_map(|berth| berth.iter()).filter(|&cell| region.contains(cell)).count()
}

fn random_region(rules: &Rules, rng: &mut Rng) -> Grid {
    let size = 1 + rng.index(rules.board().area());
    random_shots(rules.board(), size, rng).into_iter().collect()
}

impl Case {
    /// It is true of `layout`, but for the `lies`.
    fn random(rules: &Rules, layout: &[Berth], lies: bool, rng: &mut Rng) -> Case {
        let mut case =
            Case { rules: rules.clone(), marks: BTreeMap::new(), shots: vec![], clues: vec![] };
        let (mut shot, water) = (Grid::new(), rules.water());
        for _ in 0..rng.index(water.len()) * rng.index(3) / 2 {
            let cell = rng.pick(water - shot).unwrap();
            shot.insert(cell);
            let (told, _) = answer(rules, layout, &shot, cell);
            case.marks.insert(cell, if told.is_hit() { 'X' } else { 'O' });
            for berth in layout.iter().filter(|berth| told.is_sunk() && berth.contains(cell)) {
                let marked = berth.iter().filter(|&own| own == cell || !berth.shape().has_heads());
                case.marks.extend(marked.map(|cell| (cell, '#')));
            }
        }
        for _ in 0..rng.index(3) {
            let is_won = layout.iter().all(|berth| berth.is_sunk_by(&shot));
            let Some(cell) = rng.pick(water - shot).filter(|_| !is_won) else { break };
            shot.insert(cell);
            case.shots.push((cell, answer(rules, layout, &shot, cell).0));
        }
        for _ in 0..rng.index(5) {
            let region = (rng.below(4) > 0).then(|| random_region(rules, rng));
            let truth = number(layout, region, &shot) + usize::from(lies && rng.below(3) == 0);
            let range = [truth..=truth, 0..=truth, truth..=usize::MAX][rng.index(3)].clone();
            case.clues.push((region, range));
        }
        if let Some(cell) = rng.pick(case.marks.keys().copied().collect()).filter(|_| lies) {
            case.marks.insert(cell, ['O', 'X', '#'][rng.index(3)]);
        }
        case
    }

    fn history(&self) -> History {
        let (board, mut history) = (self.rules.board(), History::new(&self.rules));
        let mut drawing = String::new();
        for cell in board.cells() {
            drawing.extend((cell.column() == 0).then_some('\n'));
            drawing.push(self.marks.get(&cell).copied().unwrap_or('.'));
        }
        history.add_drawing(&drawing).unwrap();
        for (cell, answer) in &self.shots {
            history.add_typed(&format!("{cell} {answer}")).unwrap();
        }
        for (region, range) in &self.clues {
            let subject = region.map_or("sunk".into(), |region| region.to_string());
            let clue = match (*range.start(), *range.end()) {
                (least, usize::MAX) => format!("{subject} >= {least}"),
                (0, most) => format!("{subject} <= {most}"),
                (number, _) => format!("{subject} = {number}"),
            };
            history.add_clue(&clue).unwrap();
        }
        history
    }

    fn shot(&self) -> Grid {
        self.marks.keys().copied().chain(self.shots.iter().map(|&(cell, _)| cell)).collect()
    }

    fn shows(&self, layout: &[Berth], cell: Cell, mark: char) -> bool {
        let Some(ship) = layout.iter().find(|berth| berth.contains(cell)) else {
            return mark == 'O';
        };
        let is_sunk = ship.vital().all(|cell| self.marks.contains_key(&cell));
        let marked = ship.iter().filter(|cell| self.marks.get(cell) == Some(&'#')).count();
        let hides_sinkings =
            self.rules.reveal() == Reveal::Hits || self.clues.iter().any(|clue| clue.0.is_none());
        match (mark, ship.shape().has_heads()) {
            ('#', false) => is_sunk,
            ('#', true) => is_sunk && marked == 1 && ship.heads().contains(cell),
            ('X', false) => !is_sunk || hides_sinkings || self.rules.fleet().has_heads(),
            ('X', true) => !is_sunk || hides_sinkings || marked > 0,
            _ => false,
        }
    }

    fn agrees(&self, layout: &[Berth]) -> bool {
        let mut shot: Grid = self.marks.keys().copied().collect();
        let gives = |&(cell, told): &(Cell, Answer)| {
            let has_ended = layout.iter().all(|berth| berth.is_sunk_by(&shot));
            shot.insert(cell);
            !(has_ended && self.rules.hides_the_end())
                && answer(&self.rules, layout, &shot, cell).0 == told
        };
        self.marks.iter().all(|(&cell, &mark)| self.shows(layout, cell, mark))
            && self.shots.iter().all(gives)
            && self
                .clues
                .iter()
                .all(|(region, range)| range.contains(&number(layout, *region, &shot)))
    }

    /// The layouts that agree, with their chances now.
    fn left(&self, all: &Weighted) -> Weighted {
        let left: Weighted =
            all.iter().filter(|(layout, _)| self.agrees(layout)).cloned().collect();
        let total: f64 = left.iter().map(|(_, chance)| chance).sum();
        left.into_iter().map(|(layout, chance)| (layout, chance / total)).collect()
    }
}

/// Small rules of every sort, with a habit for every third, and the chances of their layouts.
fn setups(count: usize, seed: u64) -> Vec<(Rules, Habit, Weighted)> {
    let (mut rng, mut all) = (Rng::new(seed), Vec::new());
    while all.len() < count {
        let rules = [random_rules, random_variant][all.len() % 2](&mut rng, 5, 4);
        let berths = rules.fleet().shapes().iter().map(|&shape| rules.berths(shape).count());
        if !(8..10_000).contains(&berths.product::<usize>()) {
            continue;
        }
        let habit =
            if all.len() % 3 == 0 { random_habit(&rules, &mut rng) } else { Habit::UNIFORM };
        all.extend(chances_by_habit(&rules, &habit).map(|chances| (rules, habit, chances)));
    }
    all
}

fn as_counted(rules: &Rules, layout: &[Berth]) -> Vec<Berth> {
    if rules.reveal() == Reveal::Labels { layout.to_vec() } else { canonical(layout) }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, case: &Case) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}: {case:?}");
}

#[test]
fn counts_chances_and_questions_agree_with_trying_every_layout() {
    let (mut rng, control, mut refused) = (Rng::new(1), Control::new(), 0);
    for (round, (rules, habit, all)) in setups(200, 1).into_iter().enumerate() {
        let case = Case::random(&rules, &all[rng.index(all.len())].0, round % 5 == 0, &mut rng);
        let (history, left) = (case.history(), case.left(&all));
        if left.is_empty() {
            let refusal = analyze_with(&history, &habit, &control);
            assert!(matches!(refusal, Err(Error::Impossible { .. })), "{case:?}");
            refused += 1;
            continue;
        }
        let analysis = analyze_with(&history, &habit, &control).unwrap();
        let many = analyze_many(&[history.clone(), history.after(0)], &habit, &control);
        for (cell, chance) in rules.board().cells().iter().zip(chances_among(rules.board(), &left))
        {
            assert_near(analysis.chance(cell), chance, &case);
            assert_near(
                many.as_ref().unwrap()[0].chances()[rules.board().index(cell)],
                chance,
                &case,
            );
            let (mut answers, mut sinks) = (BTreeMap::new(), 0.0);
            for (layout, chance) in left.iter().filter(|_| !case.shot().contains(cell)) {
                let (told, sank) =
                    answer(&rules, layout, &(case.shot() | cells(&cell.to_string())), cell);
                *answers.entry(told).or_insert(0.0) += chance;
                sinks += chance * f64::from(sank);
            }
            assert_near(analysis.sinking_chance(cell), sinks, &case);
            assert_near(
                analysis.bits(cell),
                answers.values().map(|p: &f64| -p * p.log2()).sum(),
                &case,
            );
        }
        let region = random_region(&rules, &mut rng);
        let question = ask(&history, &region.to_string(), &habit.clone().into(), &control).unwrap();
        for (cells, &found) in question.chances().iter().enumerate() {
            let so_many =
                left.iter().filter(|(layout, _)| number(layout, Some(region), &region) == cells);
            assert_near(found, so_many.map(|(_, chance)| chance).sum(), &case);
        }
        if habit == Habit::UNIFORM {
            check_every_method(&case, &left);
        }
    }
    assert!(refused > 10);
}

fn check_every_method(case: &Case, left: &Weighted) {
    let (history, control) = (case.history(), Control::one_thread());
    let count = count_position(&history, control).unwrap();
    assert_eq!(count.to_u128(), Some(left.len() as u128), "{case:?}");
    let listed = draw_layouts(&history, &Placer::All, 1, 1, control).unwrap();
    let key = |layout: &[Berth]| as_counted(&case.rules, layout);
    let mut listed: Vec<_> = listed.iter().map(key).collect();
    let mut expected: Vec<_> = left.iter().map(|(layout, _)| key(layout)).collect();
    listed.sort();
    expected.sort();
    assert_eq!(listed, expected, "{case:?}");
    let mut counter = OddsTables::new(&case.rules, Simd::widest()).counter();
    counter.assume(&history.facts());
    let effort = Effort { by_berth: true, ..Effort::QUICK };
    let by_ship = counter.ship_by_ship(history.shots(), effort, control).unwrap();
    let by_cell = counter.cell_by_cell(history.shots(), effort, control).unwrap();
    assert!(by_ship.is_some() && (by_cell == by_ship || case.rules.hides_the_end()), "{case:?}");
}

#[test]
fn threads_change_no_count_with_clues() {
    let mut history = History::parse(&rules("8 5,4,3,3,2 any names"), "").unwrap();
    history.add_clue("A1:D8 >= 7").unwrap();
    let count = |threads| count_position(&history, &Control::new().threads(threads)).unwrap();
    assert_eq!(count(1), count(3));
}

/// Compares `draws` with the chances of the layouts that are `left`, in classes that are large
/// enough for a chi-squared test: neighbours in the list together, and then apart.
fn assert_draws_fit(rules: &Rules, left: &Weighted, draws: impl Iterator<Item = Vec<Berth>>) {
    const CLASSES: usize = 23;
    let key = |layout: &[Berth]| as_counted(rules, layout);
    let mut seen: BTreeMap<_, _> =
        left.iter().map(|(layout, chance)| (key(layout), (0, *chance))).collect();
    draws.for_each(|layout| seen.get_mut(&key(&layout)).expect("it agrees").0 += 1);
    for run in [1, seen.len().div_ceil(CLASSES)] {
        let mut classes = [(0, 0.0); CLASSES];
        for (index, (count, chance)) in seen.values().enumerate() {
            let class = &mut classes[index / run % CLASSES];
            *class = (class.0 + count, class.1 + chance);
        }
        assert_fits(classes.into_iter().filter(|&(_, chance)| chance > 0.0));
    }
}

#[test]
fn exact_draws_have_their_true_chances_by_either_method() {
    let mut rng = Rng::new(2);
    for (round, (rules, habit, all)) in setups(80, 2).into_iter().enumerate() {
        let case = Case::random(&rules, &all[rng.index(all.len())].0, false, &mut rng);
        // Without work there is no graph, and so a diagram is used.
        let effort =
            if round % 4 < 2 { Effort::QUICK } else { Effort { work: 0.0, ..Effort::QUICK } };
        let tables = DrawTables::new(&rules, &habit.into(), &Control::new()).unwrap();
        let draws = tables.at(&case.history(), effort, &Stop::default()).unwrap();
        assert!(draws.is_exact(), "{case:?}");
        let mut layout = vec![Berth::default(); rules.fleet().len()];
        let draw = |_| {
            assert_eq!(draws.draw(&mut rng, &mut layout), 1.0);
            layout.clone()
        };
        assert_draws_fit(&rules, &case.left(&all), (0..2000).map(draw));
    }
}

#[test]
fn weighted_draws_say_so_and_samples_with_clues_are_within_their_errors() {
    const DRAWS: usize = 2000;
    let mut rng = Rng::new(3);
    for (rules, habit, all) in setups(30, 3) {
        let case = Case::random(&rules, &all[rng.index(all.len())].0, false, &mut rng);
        let (history, chances) = (case.history(), chances_among(rules.board(), &case.left(&all)));
        let tables = DrawTables::new(&rules, &habit.clone().into(), &Control::new()).unwrap();
        let effort = Effort { work: 0.0, words: 0, ..Effort::GLANCE };
        let draws = tables.at(&history, effort, &Stop::default()).unwrap();
        assert!(!draws.is_exact(), "{case:?}");
        let mut layout = vec![Berth::default(); rules.fleet().len()];
        let draw = |_| (draws.draw(&mut rng, &mut layout), layout.clone());
        let drawn: Weighted =
            (0..DRAWS).map(draw).map(|(weight, layout)| (layout, weight)).collect();
        let sum = |power| drawn.iter().map(|(_, weight)| weight.powi(power)).sum::<f64>();
        let most_error = 0.5 * sum(2).sqrt() / sum(1);
        for (found, expected) in chances_among(rules.board(), &drawn).iter().zip(&chances) {
            assert!((found - expected).abs() < 5.0 * most_error, "{case:?}");
        }
        if habit == Habit::UNIFORM {
            let mut counter = OddsTables::new(&rules, Simd::widest()).counter();
            counter.assume(&history.facts());
            let sampled =
                counter.sample(history.shots(), Effort::GLANCE, &Stop::default()).unwrap();
            for (&(found, error), expected) in sampled.chances.iter().zip(&chances) {
                assert!((found - expected).abs() <= 5.0 * error + 1e-9, "{case:?}");
            }
        }
    }
}

/// Every layout under `labels`, with its chance when the ships are placed one by one.
fn sequential_chances(rules: &Rules) -> Weighted {
    let chance = |layout: &[Berth]| {
        let (mut free, mut chance) = (rules.water(), 1.0);
        for berth in layout {
            chance /=
                rules.berths(berth.shape()).filter(|other| other.is_within(&free)).count() as f64;
            free -= berth.claim(rules.touch());
        }
        chance
    };
    let all = all_layouts(rules);
    // Ships of one kind get their numbers at random afterwards.
    let mut by_places = BTreeMap::new();
    all.iter()
        .for_each(|layout| *by_places.entry(canonical(layout)).or_insert(0.0) += chance(layout));
    all.iter().map(|layout| (layout.clone(), by_places[&canonical(layout)])).collect()
}

#[test]
fn draws_under_sequential_have_that_placers_chances() {
    let control = Control::new();
    for text in ["4x3 3,2,2 any labels", "5x4 3,2 none labels", "4 XX/X.,2,2 corners labels"] {
        let (rules, all) = (rules(text), sequential_chances(&rules(text)));
        let clues = vec![(Some(cells("A1 B1 B2")), 1..=usize::MAX)];
        let case = Case { rules: rules.clone(), marks: BTreeMap::new(), shots: vec![], clues };
        let drawn = draw_layouts(&case.history(), &Placer::Sequential, 5000, 1, &control).unwrap();
        assert!(drawn.is_exact());
        assert_draws_fit(&rules, &case.left(&all), drawn.iter().map(<[_]>::to_vec));
    }
}

#[test]
#[ignore = "long"]
fn chances_under_sequential_are_within_their_errors() {
    let (rules, control) = (rules("5x4 3,2,2 corners labels"), Control::new());
    let clues = vec![(Some(cells("A1 B1 B2")), 0..=1)];
    let case =
        Case { rules: rules.clone(), marks: [(Cell::at(3, 1), 'X')].into(), shots: vec![], clues };
    let left = case.left(&sequential_chances(&rules));
    let analysis = analyze_against(&case.history(), &Placer::Sequential, &control).unwrap();
    for (cell, chance) in rules.board().cells().iter().zip(chances_among(rules.board(), &left)) {
        let error = analysis.standard_error(cell);
        assert!((analysis.chance(cell) - chance).abs() <= 4.0 * error + 1e-9 && error < 0.005);
    }
    let question = ask(&case.history(), "A4", &Placer::Sequential, &control).unwrap();
    assert!(!question.is_exact() && !analysis.is_exact());
    assert!((question.chances()[1] - analysis.chance(Cell::at(0, 3))).abs() < 1e-9);
}

#[test]
#[ignore = "long"]
fn a_question_is_not_exact_if_the_weights_of_the_kinds_are_sampled() {
    // The kinds mirror each other, and each allows one of the two cells that are left.
    let habit = r#"{"battlesim_habit": 1, "board": "14x14", "kinds": [
        {"touching": 0.5, "cells": {"A14": 0}}, {"touching": 0.5, "cells": {"N14": 0}}]}"#;
    let placer = Habit::from_json(habit).unwrap().into();
    let mut rows = vec!["O".repeat(14); 13];
    for (index, length) in [8, 7, 6, 5, 4, 3].into_iter().enumerate() {
        rows[2 * index].replace_range(..length, &"#".repeat(length));
    }
    rows.push(format!(".{}.", "O".repeat(12)));
    let mut history = History::new(&rules("14 8,7,6,5,4,3,1 any names"));
    history.add_drawing(&rows.join("\n")).unwrap();
    let question = ask(&history, "A14", &placer, &Control::new()).unwrap();
    assert!(!question.is_exact() && (question.chances()[1] - 0.5).abs() < 0.02, "{question}");
}

#[test]
fn many_positions_get_the_chances_that_each_gets_alone() {
    let mut rng = Rng::new(5);
    // The first has so many layouts that a miss is counted from the position before it.
    for (text, games, shots) in [("9 3,2,2,1 any names", 2, 12), ("5 3,2 any sinks", 25, 25)] {
        let (rules, mut histories) = (rules(text), Vec::new());
        for layout in deal(&rules, games).iter() {
            let game = History::from(&view_of(
                &rules,
                layout,
                random_shots(rules.board(), shots, &mut rng),
            ));
            histories.extend((0..game.shots().len()).map(|shots| game.after(shots)));
        }
        let found = analyze_many(&histories, &Habit::UNIFORM, &Control::new().threads(3)).unwrap();
        let mut counter = OddsTables::new(&rules, Simd::widest()).counter();
        for (history, found) in histories.iter().zip(found) {
            let odds: Odds = counter.odds(history.shots(), Effort::QUICK);
            let expected = Vec::from_iter(
                (0..rules.board().area()).map(|index| odds.chance(index).unwrap().0),
            );
            assert_eq!((found.chances(), found.largest_error()), (&expected[..], None));
        }
    }
}

#[test]
fn a_strategy_gets_a_drawing_only_as_shots_that_make_nothing_up() {
    let view = |rules_text, drawing| View::from_drawing(&rules(rules_text), drawing);
    let touching = view("4 3,2,2 any names", "###.\n#...\n#..x\n....").unwrap();
    assert_eq!((touching.afloat().collect(), touching.open_hits()), (vec![2], cells("D3")));
    let plane = view("4x2 HXX,HXX any sinks", "#x..\n....").unwrap();
    assert_eq!(plane.to_string(), "B1 hit, A1 sunk");
    for (rules_text, drawing) in
        [("4x3 2x2,2,2 any names", "##..\n##..\n...."), ("4x2 3,2 any ships", "x...\n....")]
    {
        assert!(view(rules_text, drawing).unwrap_err().to_string().contains("list the shots"));
    }
}
