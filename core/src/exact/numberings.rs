//! Under `labels`, layouts differ by the numbers of their ships too. The counts go by the ships'
//! places alone, for all that agree with a history have equally many numberings.

use crate::game::answer::Answer;
use crate::layouts::labels::Twins;
use crate::layouts::layout::sort_as_fleet;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Rules};
use num_bigint::BigUint;

/// The index of each ship whose number has been told, with a cell of it.
pub(super) fn told_ships(history: &[(Cell, Answer)]) -> (Vec<usize>, Vec<Cell>) {
    history.iter().filter_map(|&(cell, answer)| Some((answer.ship()? - 1, cell))).unzip()
}

/// Gives the [told ships](told_ships) their places in `layout`.
pub(super) fn put_told_ships((ships, cells): &(Vec<usize>, Vec<Cell>), layout: &mut [Berth]) {
    for (&ship, &cell) in ships.iter().zip(cells) {
        let place = layout.iter().position(|berth| berth.contains(cell));
        layout.swap(ship, place.expect("the layout covers every hit"));
    }
}

/// The indices that the ship at `berth` may have in the fleet, given the [told ships](told_ships).
/// Each is as likely.
pub(super) fn ships_at(
    rules: &Rules,
    (ships, cells): &(Vec<usize>, Vec<Cell>),
    berth: Berth,
) -> Vec<usize> {
    if let Some(hit) = cells.iter().position(|&cell| berth.contains(cell)) {
        return vec![ships[hit]];
    }
    let shapes = rules.fleet().shapes();
    (0..shapes.len())
        .filter(|ship| shapes[*ship] == berth.shape() && !ships.contains(ship))
        .collect()
}

/// Numbers whose product is [`count`].
pub(super) fn factors(rules: &Rules, history: &[(Cell, Answer)]) -> Vec<u64> {
    Twins::of(rules).factors(&told_ships(history).0)
}

/// The ways to number a layout that agrees with `history`.
pub(super) fn count(rules: &Rules, history: &[(Cell, Answer)]) -> BigUint {
    factors(rules, history).into_iter().product()
}

/// Each of `layouts`, which are end to end, with every numbering that agrees with `history`, unless
/// that makes over `most`.
pub(super) fn expand(
    rules: &Rules,
    history: &[(Cell, Answer)],
    mut layouts: Vec<Berth>,
    most: usize,
) -> Option<Vec<Berth>> {
    if rules.reveal() != Reveal::Labels {
        return Some(layouts);
    }
    let (ships, twins) = (rules.fleet().len(), Twins::of(rules));
    let told = told_ships(history);
    let (known, _) = &told;
    let numberings = twins.numberings(known)?;
    if numberings.checked_mul((layouts.len() / ships) as u64)? > most as u64 {
        return None;
    }
    let mut all = Vec::new();
    for layout in layouts.chunks_exact_mut(ships) {
        sort_as_fleet(layout);
        put_told_ships(&told, layout);
        for rank in 0..numberings {
            let start = all.len();
            all.extend_from_slice(layout);
            twins.number(rank, known, &mut all[start..]);
        }
    }
    Some(all)
}
