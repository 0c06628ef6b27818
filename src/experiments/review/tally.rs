//! Losses by part, summed over games.

use super::losses::PartLoss;
use crate::luck::units::Luck;
use crate::review::parts::{Part, TurnKind};
use crate::rules::Rules;
use crate::runner::results::basis::Basis;
use crate::stats::adjusted::{LuckyGame, Products};
use crate::stats::{Estimate, Moments};
use std::iter::once;

/// Losses are summed as whole numbers of such units, so that their order does not matter.
const UNITS_PER_SHOT: f64 = 1e6;
/// The regression on luck takes scores, which are never negative, so a loss is raised by this.
const OFFSET: f64 = 65_536.0;

/// One part of one game.
#[derive(Clone, Copy, Default)]
pub(super) struct PartSum {
    shots: usize,
    differs: bool,
    loss: f64,
    luck: Luck,
}

/// Sums a game's `turns`, each with its loss and its luck, for each of `parts`.
pub(super) fn sum_game(
    parts: &[Part],
    turns: impl Iterator<Item = (TurnKind, f64, Luck)>,
) -> Vec<PartSum> {
    let mut sums = vec![PartSum::default(); parts.len()];
    for (kind, loss, luck) in turns {
        for (&part, sum) in parts.iter().zip(&mut sums) {
            let Some(shots) = kind.shots_in(part) else { continue };
            sum.shots += shots;
            if kind.differs {
                sum.differs = true;
                sum.loss += loss;
                sum.luck = std::array::from_fn(|measure| sum.luck[measure] + luck[measure]);
            }
        }
    }
    sums
}

struct PartTally {
    part: Part,
    shots: u64,
    differs: bool,
    losses: Moments,
    luck: Option<Products>,
}

impl PartTally {
    fn loss(&self, basis: Basis) -> Option<Estimate> {
        if !self.differs && self.losses.count > 1 {
            return Some(Estimate::exact(0.0));
        }
        let Some(luck) = &self.luck else {
            return Some(basis.estimate(self.losses)?.over(UNITS_PER_SHOT));
        };
        Some(luck.mean()?.estimate.minus(Estimate::exact(OFFSET)))
    }
}

/// The games of one player.
pub(super) struct LossTally(Vec<PartTally>);

impl LossTally {
    pub fn new(rules: &Rules, is_adjusted: bool) -> LossTally {
        let empty = |part| PartTally {
            part,
            shots: 0,
            differs: false,
            losses: Moments::default(),
            luck: is_adjusted.then(Products::default),
        };
        LossTally(Part::all(rules).into_iter().map(empty).collect())
    }

    pub fn games(&self) -> u64 {
        self.0[0].losses.count
    }

    /// Adds the next game, with a sum for each part.
    pub fn add(&mut self, sums: &[PartSum]) {
        let number = self.games() + 1;
        for (tally, sum) in self.0.iter_mut().zip(sums) {
            tally.shots += sum.shots as u64;
            tally.differs |= sum.differs;
            tally.losses.add((sum.loss * UNITS_PER_SHOT).round() as i64, 1);
            if let Some(products) = &mut tally.luck {
                let game = LuckyGame { number, shots: (sum.loss + OFFSET) as u32, luck: sum.luck };
                products.merge(&Products::of(once(game), once(game)));
            }
        }
    }

    /// Nothing, before the first game.
    pub fn parts(&self, basis: Basis) -> Vec<PartLoss> {
        let part_loss = |tally: &PartTally| {
            let shots = tally.shots as f64 / self.games() as f64;
            Some(PartLoss { part: tally.part, shots, loss: tally.loss(basis)? })
        };
        self.0.iter().filter_map(part_loss).collect()
    }
}

/// Gives `parts` the `total` of a run. Each adjusted part has a regression of its own, so they would
/// miss that by a little. The least sure part of each breakdown is therefore taken as the total
/// less the others. That difference has an interval as if its terms were independent, and so may be
/// less sure than the part's own regression, widened by the change. The narrower one is taken.
pub(super) fn set_total(parts: &mut [PartLoss], total: Estimate, is_adjusted: bool) {
    let by_phase = |part| matches!(part, Part::Searching | Part::Finishing);
    let by_ships = |part| matches!(part, Part::Afloat(_));
    for is_in_breakdown in [by_phase, by_ships].into_iter().filter(|_| is_adjusted) {
        let mut breakdown = Vec::from_iter(parts.iter_mut().filter(|of| is_in_breakdown(of.part)));
        let width = |loss: Estimate| loss.half_width().unwrap_or(f64::INFINITY);
        breakdown.sort_by(|a, b| width(a.loss).total_cmp(&width(b.loss)));
        if let Some((least_sure, others)) = breakdown.split_last_mut()
            && !least_sure.loss.is_exact()
        {
            let rest = others.iter().fold(total, |rest, other| rest.minus(other.loss));
            let moved = least_sure.loss.moved_to(rest.value);
            least_sure.loss = if width(moved) < width(rest) { moved } else { rest };
        }
    }
    for of in parts.iter_mut().filter(|of| of.part == Part::Total && !of.loss.is_exact()) {
        of.loss = total;
    }
}
