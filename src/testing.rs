//! Shorthand and brute force for the unit tests.

use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::text::joined;
use crate::game::referee::Referee;
use crate::game::view::View;
use crate::layouts::layout::{Layouts, parse_berth, parse_layout};
use crate::layouts::{Dealer, Placer};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Reveal, Rules, Salvo, Touch, Turns};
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

/// With a salvo, and a turn rule that can go with one.
pub fn with_any_salvo(rules: Rules, rng: &mut Rng) -> Rules {
    let salvo =
        if rng.below(3) == 0 { Salvo::SHIPS } else { Salvo::new(2 + rng.index(6)).unwrap() };
    rules.with_salvo(salvo).with_turns([Turns::Alternate, Turns::Rounds][rng.index(2)])
}

/// Every layout, by trying every berth for every ship. Ships of one length come in order of
/// position, unless the rules tell them apart.
pub fn all_layouts(rules: &Rules) -> Vec<Vec<Berth>> {
    fn extend(rules: &Rules, free: Grid, layout: &mut Vec<Berth>, all: &mut Vec<Vec<Berth>>) {
        let Some(&length) = rules.fleet().lengths().get(layout.len()) else {
            return all.push(layout.clone());
        };
        let twin = layout
            .last()
            .copied()
            .filter(|last| last.length() == length && rules.reveal() != Reveal::Labels);
        for berth in Berth::all(rules.board(), length) {
            if twin.is_none_or(|twin| twin < berth) && berth.iter().all(|cell| free.contains(cell))
            {
                layout.push(berth);
                extend(rules, free - berth.claim(rules.touch()), layout, all);
                layout.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(rules, rules.board().cells(), &mut Vec::new(), &mut all);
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
