//! Shorthand and brute force for the unit tests.

use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::text::joined;
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::layouts::habit::HabitKind;
use crate::layouts::layout::{Layouts, parse_berth, parse_layout};
use crate::layouts::{Dealer, Habit, Placer};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Reveal, Rules, Salvo, Shape, Touch, Turns};
use statrs::function::gamma::gamma_ur;

pub fn cells(text: &str) -> Grid {
    text.split_whitespace().map(|cell| cell.parse().unwrap()).collect()
}

pub fn berth(text: &str) -> Berth {
    parse_berth(text).unwrap()
}

/// Rules from `BOARD FLEET TOUCH REVEAL`.
pub fn rules(text: &str) -> Rules {
    let words: Vec<&str> = text.split(' ').collect();
    let rules = Rules::new(words[0].parse().unwrap(), words[1].parse().unwrap()).unwrap();
    rules.with_touch(words[2].parse().unwrap()).with_reveal(words[3].parse().unwrap())
}

pub fn view_after(rules: &Rules, layout: &str, shots: &str) -> View {
    let mut referee = Referee::new(rules, &parse_layout(rules, layout).unwrap());
    for shot in shots.split_whitespace() {
        referee.fire(shot.parse().unwrap()).unwrap();
    }
    referee.view().clone()
}

/// Any rules whose fleet fits.
pub fn random_rules(rng: &mut Rng, most_side: usize, most_ships: usize) -> Rules {
    loop {
        let board = Board::new(1 + rng.index(most_side), 1 + rng.index(most_side)).unwrap();
        let side = board.width().max(board.height());
        let longest = if rng.below(4) == 0 { side } else { side.min(5) };
        let lengths: Vec<_> = (0..=rng.index(most_ships)).map(|_| 1 + rng.index(longest)).collect();
        let rules = Rules::new(board, joined(lengths, ",").parse().unwrap())
            .unwrap()
            .with_touch(Touch::CHOICES[rng.index(4) % 3].1)
            .with_reveal(Reveal::CHOICES[rng.index(Reveal::CHOICES.len())].1)
            .with_turns(Turns::CHOICES[rng.index(3)].1);
        if Dealer::new(&rules, &Placer::Uniform, Simd::widest()).is_ok() {
            return rules;
        }
    }
}

/// Small ships of every sort: straight, rectangular, bent, joined by corners, and with heads.
pub const SHAPES: [&str; 12] =
    ["1", "2", "3", "2x2", "XX/X.", "X./.X", "XXX/X..", "XXX/.X.", "HX", "HXH", "HX/X.", ".H./XXX"];

/// Any rules whose fleet fits, with shapes or land or both. Half of them have ships with heads.
pub fn random_variant(rng: &mut Rng, most_side: usize, most_ships: usize) -> Rules {
    const WITHOUT_HEADS: usize = 8;
    let choices = [WITHOUT_HEADS, SHAPES.len()][rng.index(2)];
    loop {
        let plain = random_rules(rng, most_side, most_ships);
        let shapes: Vec<_> =
            plain.fleet().shapes().iter().map(|_| SHAPES[rng.index(choices)]).collect();
        let fleet = if rng.below(5) == 0 {
            plain.fleet().clone()
        } else {
            joined(shapes, ",").parse().unwrap()
        };
        let land =
            random_shots(plain.board(), rng.index(2) * rng.index(5), rng).into_iter().collect();
        let Ok(rules) = plain.with_land(land).unwrap().with_fleet(fleet) else { continue };
        let is_variant = rules.has_land() || !rules.fleet().is_straight();
        let has_heads_as_chosen = rules.fleet().has_heads() == (choices > WITHOUT_HEADS);
        if is_variant
            && has_heads_as_chosen
            && has_room(&rules, rules.fleet().shapes(), rules.water())
        {
            return rules;
        }
    }
}

/// With up to five cells of land, if the fleet still fits.
pub fn with_any_land(rules: Rules, rng: &mut Rng) -> Rules {
    let land = random_shots(rules.board(), 1 + rng.index(5), rng).into_iter().collect();
    let with_land = rules.clone().with_land(land).unwrap();
    if Dealer::new(&with_land, &Placer::Uniform, Simd::widest()).is_ok() {
        with_land
    } else {
        rules
    }
}

/// Whether these ships fit within the `free` cells, by trying every berth.
fn has_room(rules: &Rules, ships: &[Shape], free: Grid) -> bool {
    let Some((shape, rest)) = ships.split_first() else { return true };
    let mut berths = shape.berths(rules.board()).filter(|berth| berth.is_within(&free));
    berths.any(|berth| has_room(rules, rest, free - berth.claim(rules.touch())))
}

/// With a salvo, and a turn rule that can go with one.
pub fn with_any_salvo(rules: Rules, rng: &mut Rng) -> Rules {
    let salvo =
        if rng.below(3) == 0 { Salvo::SHIPS } else { Salvo::new(2 + rng.index(6)).unwrap() };
    rules.with_salvo(salvo).with_turns([Turns::Alternate, Turns::Rounds][rng.index(2)])
}

/// Every layout, by trying every berth for every ship. Ships of one kind come in order of
/// position, unless the rules tell them apart.
pub fn all_layouts(rules: &Rules) -> Vec<Vec<Berth>> {
    fn extend(rules: &Rules, free: Grid, layout: &mut Vec<Berth>, all: &mut Vec<Vec<Berth>>) {
        let Some(&shape) = rules.fleet().shapes().get(layout.len()) else {
            return all.push(layout.clone());
        };
        let twin = layout
            .last()
            .copied()
            .filter(|last| last.shape() == shape && rules.reveal() != Reveal::Labels);
        for berth in shape.berths(rules.board()) {
            if twin.is_none_or(|twin| twin < berth) && berth.iter().all(|cell| free.contains(cell))
            {
                layout.push(berth);
                extend(rules, free - berth.claim(rules.touch()), layout, all);
                layout.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(rules, rules.water(), &mut Vec::new(), &mut all);
    all
}

/// The layouts of the first games on seed 11.
pub fn deal(rules: &Rules, count: usize) -> Layouts {
    let mut layouts = Layouts::new(rules);
    let dealer = Dealer::new(rules, &Placer::Uniform, Simd::widest()).unwrap();
    dealer.deal(11, GameNumbers::consecutive(1, count), &mut layouts);
    layouts
}

/// A chi-squared test of counts against their chances, at the 0.001% level.
pub fn assert_fits(counts_and_chances: impl Iterator<Item = (u64, f64)>) {
    let classes: Vec<_> = counts_and_chances.collect();
    let total = classes.iter().map(|class| class.0).sum::<u64>() as f64;
    let term =
        |&(count, chance): &(u64, f64)| (count as f64 - total * chance).powi(2) / (total * chance);
    let chi_squared: f64 = classes.iter().map(term).sum();
    let fits =
        chi_squared < 1e-9 || gamma_ur((classes.len() - 1) as f64 / 2.0, chi_squared / 2.0) > 1e-5;
    assert!(fits, "chi-squared is {chi_squared} over {} classes", classes.len());
}

/// Up to three kinds of every sort: with and without weights of 0, and for any touching.
pub fn random_habit(rules: &Rules, rng: &mut Rng) -> Habit {
    let board = rules.board();
    let kind = |rng: &mut Rng| {
        let number = |rng: &mut Rng| [0.0, 0.3, 0.7, 1.0, 1.0, 1.0, 2.0, 5.0][rng.index(8)];
        let mut kind = HabitKind { share: 1.0 + rng.fraction(), ..Default::default() };
        kind.touching = [0.0, 0.4, 1.0, 1.0, 2.0][rng.index(5)];
        if rng.below(3) == 0 {
            kind.alongside.extend(
                rules.fleet().shapes().iter().map(|&shape| (shape, f64::min(number(rng), 2.0))),
            );
        }
        match rng.below(4) {
            0 => kind.cells.extend(rng.pick(board.cells()).map(|cell| (cell, 0.0))),
            1 => kind.cells.extend(board.cells().iter().map(|cell| (cell, number(rng)))),
            _ => {
                let berths = rules.fleet().shapes().iter().flat_map(|shape| shape.berths(board));
                kind.berths.extend(berths.map(|berth| (berth, number(rng))));
            }
        }
        kind
    };
    Habit::of_kinds(board, (0..=rng.index(3)).map(|_| kind(rng)).collect())
}

/// The weight of a layout within a kind, straight from the definition.
pub fn weight_in(kind: &HabitKind, layout: &[Berth]) -> f64 {
    let mut weight = 1.0;
    for (index, &berth) in layout.iter().enumerate() {
        weight *= kind.weight(berth);
        for other in &layout[..index] {
            if !(berth.claim(Touch::None) & other.cells()).is_empty() {
                weight *= kind.touching;
            }
            let lies_along = |a: Berth, b: Berth| (a.cells() - b.claim(Touch::Corners)).is_empty();
            if lies_along(berth, *other) || lies_along(*other, berth) {
                weight *= kind.alongside.get(&berth.shape().min(other.shape())).unwrap_or(&1.0);
            }
        }
    }
    weight
}

/// Every layout that has a chance under `habit`, with that chance. `None` if a kind has no layout.
pub fn chances_by_habit(rules: &Rules, habit: &Habit) -> Option<Vec<(Vec<Berth>, f64)>> {
    let kinds = habit.kinds(rules.board()).unwrap();
    let shares: f64 = kinds.iter().map(|kind| kind.share).sum();
    let mut all: Vec<_> = all_layouts(rules).into_iter().map(|layout| (layout, 0.0)).collect();
    for kind in &kinds {
        let total: f64 = all.iter().map(|(layout, _)| weight_in(kind, layout)).sum();
        if total == 0.0 {
            return None;
        }
        for (layout, chance) in &mut all {
            *chance += kind.share / shares * weight_in(kind, layout) / total;
        }
    }
    all.retain(|&(_, chance)| chance > 0.0);
    Some(all)
}

/// The view after `shots` at `layout`, or fewer if it is won by then. Shots at land are left out.
pub fn view_of(rules: &Rules, layout: &[Berth], shots: impl IntoIterator<Item = Cell>) -> View {
    let mut referee = Referee::new(rules, layout);
    for shot in shots {
        if !referee.is_won() && !rules.land().contains(shot) {
            referee.fire(shot).unwrap();
        }
    }
    referee.view().clone()
}

/// Those of `layouts` that give the answers of `view`.
pub fn agreeing(layouts: &[(Vec<Berth>, f64)], view: &View) -> Vec<(Vec<Berth>, f64)> {
    let shots = || view.history().iter().map(|&(cell, _)| cell);
    let agrees =
        |layout: &[Berth]| view_of(view.rules(), layout, shots()).history() == view.history();
    layouts.iter().filter(|(layout, _)| agrees(layout)).cloned().collect()
}

/// Each cell's chance of a ship among some `layouts` with their weights, in reading order.
pub fn chances_among(board: Board, layouts: &[(Vec<Berth>, f64)]) -> Vec<f64> {
    let total: f64 = layouts.iter().map(|(_, weight)| weight).sum();
    let mut chances = vec![0.0; board.area()];
    for (layout, weight) in layouts {
        let cells = layout.iter().flat_map(|berth| berth.iter());
        cells.for_each(|cell| chances[board.index(cell)] += weight / total);
    }
    chances
}

/// So many different cells, in a random order.
pub fn random_shots(board: Board, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut unshot = board.cells();
    let shots = std::iter::from_fn(|| rng.pick(unshot).inspect(|&cell| unshot.remove(cell)));
    shots.take(count).collect()
}
