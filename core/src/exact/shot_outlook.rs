//! What a shot at each cell may be answered. That depends only on the berth that it strikes, so it
//! follows from the chances of the berths.

use super::numberings;
use crate::game::answer::Answer;
use crate::game::history::History;
use crate::rules::{Berth, Reveal};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ShotOutlook {
    /// The chance that it sinks a ship.
    pub sinks: f64,
    /// The chance that it strikes a cell that must be hit to sink a ship.
    pub vital: f64,
    /// The entropy of its answer.
    pub bits: f64,
}

/// For each cell in reading order, given the chance of a ship `by_berth` and `by_cell`.
pub(super) fn of_every_cell(
    history: &History,
    by_berth: &[(Berth, f64)],
    by_cell: impl Fn(usize) -> f64,
) -> Vec<ShotOutlook> {
    let (rules, unshot, hits) = (history.rules(), history.unshot(), history.hits());
    let board = rules.board();
    let told = numberings::told_ships(history.shots());
    let mut outlooks = vec![ShotOutlook::default(); board.area()];
    let mut answers = vec![BTreeMap::<Answer, f64>::new(); board.area()];
    for &(berth, chance) in by_berth {
        let mut ships = vec![0];
        if rules.reveal() == Reveal::Labels {
            ships = numberings::ships_at(rules, &told, berth);
        }
        for cell in berth.iter().filter(|&cell| unshot.contains(cell)) {
            let mut hits = hits;
            hits.insert(cell);
            let (index, sinks) = (board.index(cell), berth.sinks_at(cell, &hits));
            if berth.is_vital(cell) {
                outlooks[index].vital += chance;
            }
            if sinks {
                outlooks[index].sinks += chance;
            }
            for &ship in &ships {
                let answer = Answer::to_hit(ship, berth, sinks, rules.reveal());
                *answers[index].entry(answer).or_default() += chance / ships.len() as f64;
            }
        }
    }
    for (index, (outlook, hits)) in outlooks.iter_mut().zip(answers).enumerate() {
        let chances: Vec<f64> = hits.into_values().chain([1.0 - by_cell(index)]).collect();
        outlook.bits = entropy(&chances);
        // Rounding must not make a sinking likelier than a hit.
        outlook.sinks = outlook.sinks.min(by_cell(index));
    }
    outlooks
}

/// Shannon's entropy in bits, of outcomes whose chances are in proportion to `weights`.
pub(super) fn entropy(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    let possible = weights.iter().filter(|&&weight| weight > 0.0);
    possible.fold(0.0, |bits, weight| bits + weight / total * libm::log2(total / weight))
}
