//! Estimates each cell's chance by sequential importance sampling.
//!
//! A draw covers the hits, then places the other ships one by one. Its weight is one over the
//! chance of drawing it, so the weighted shares converge to the exact ones. Only `+ - * /` and
//! square roots are used, which give the same bits on every CPU.

use super::covers::{Evidence, Survived};
use crate::base::rng::{Rng, mix};
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::layouts::berth_table::{BerthId, BerthTable, ShipKind};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board};

/// An estimate of the layouts that agree with a history.
#[derive(Clone, Debug, PartialEq)]
pub struct Sampled {
    pub layouts: f64,
    /// The squared standard error of that number, over its square.
    pub relative_variance: f64,
    pub draws: usize,
    /// Each cell's chance with its standard error, in reading order.
    pub chances: Vec<(f64, f64)>,
    pub by_berth: Vec<(Berth, f64)>,
}

/// A way to draw layouts that agree with the evidence.
pub(super) trait Proposal {
    /// A layout with its weight, or `None` at a dead end.
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)>;
}

/// The sums of some draws' weights and of their squares.
#[derive(Clone, Copy, Default)]
pub(super) struct WeightSums {
    weights: f64,
    squares: f64,
}

impl WeightSums {
    pub fn of(weight: f64) -> WeightSums {
        WeightSums { weights: weight, squares: weight * weight }
    }

    pub fn add(&mut self, more: WeightSums) {
        self.weights += more.weights;
        self.squares += more.squares;
    }

    /// The share that these draws have of `total`, and its standard error by the delta method.
    pub fn share_of(self, total: WeightSums) -> (f64, f64) {
        let chance = (self.weights / total.weights).min(1.0);
        let scatter = self.squares * (1.0 - 2.0 * chance) + total.squares * chance * chance;
        // What no draw has shown may still have about the share of one.
        let least_error = (total.squares / (total.weights * total.weights)).min(0.5);
        (chance, (scatter.max(0.0).sqrt() / total.weights).max(least_error))
    }
}

/// The position that is sampled.
pub(super) struct Target<'a> {
    board: Board,
    kinds: &'a [ShipKind],
    /// The berths that agree with the history.
    berths: Vec<BerthId>,
    hits: Grid,
    survived: Survived,
    seed: u64,
}

impl<'a> Target<'a> {
    pub fn new<const W: usize>(
        table: &'a BerthTable<W>,
        evidence: &Evidence<W>,
        history: &[(Cell, Answer)],
    ) -> Self {
        Target {
            board: table.board,
            kinds: &table.kinds,
            berths: evidence.berth_ids(),
            hits: evidence.hits,
            survived: evidence.survived,
            seed: seed_of(history),
        }
    }

    /// `None` if no draw finds a layout, or after a stop.
    pub fn sample(
        &self,
        proposal: &mut dyn Proposal,
        draws: usize,
        stop: &Stop,
    ) -> Option<Sampled> {
        let mut rng = Rng::new(self.seed);
        // The sums are in units of the first weight, so that the squares do not overflow.
        let mut unit = None;
        let mut total = WeightSums::default();
        let no_sums = |kind: &ShipKind| vec![WeightSums::default(); kind.berths.len()];
        let mut by_berth: Vec<_> = self.kinds.iter().map(no_sums).collect();
        for _ in 0..draws {
            if stop.is_requested() {
                return None;
            }
            let Some((placed, weight)) = proposal.draw(&mut rng) else { continue };
            if self
                .survived
                .rules_out(placed.iter().map(|id| self.kinds[id.kind].berths[id.number]))
            {
                continue;
            }
            let drawn = WeightSums::of(weight / *unit.get_or_insert(weight));
            total.add(drawn);
            for id in placed {
                by_berth[id.kind][id.number].add(drawn);
            }
        }
        let layouts = unit? * total.weights / draws as f64;
        let relative_variance =
            (total.squares / (total.weights * total.weights) - 1.0 / draws as f64).max(0.0);
        let chances = self.chances(&by_berth, total);
        let share = |&BerthId { kind, number }: &BerthId| {
            (self.kinds[kind].berths[number], by_berth[kind][number].weights / total.weights)
        };
        let by_berth = self.berths.iter().map(share).collect();
        Some(Sampled { layouts, relative_variance, draws, chances, by_berth })
    }

    /// Each cell's chance with its standard error, in reading order.
    fn chances(&self, by_berth: &[Vec<WeightSums>], total: WeightSums) -> Vec<(f64, f64)> {
        let board = self.board;
        // `None` for a cell that no berth crosses, which is surely empty.
        let mut by_cell: Vec<Option<WeightSums>> = vec![None; board.area()];
        for &BerthId { kind, number } in &self.berths {
            for cell in self.kinds[kind].berths[number].iter() {
                by_cell[board.index(cell)].get_or_insert_default().add(by_berth[kind][number]);
            }
        }
        let estimate = |cell| {
            if self.hits.contains(cell) {
                return (1.0, 0.0);
            }
            by_cell[board.index(cell)].map_or((0.0, 0.0), |sums| sums.share_of(total))
        };
        board.cells().iter().map(estimate).collect()
    }
}

/// A position always gets the same draws, and so the same odds.
fn seed_of(history: &[(Cell, Answer)]) -> u64 {
    let mut seed = 0;
    for (cell, answer) in history {
        seed = (mix(seed + 1) >> 1) ^ (u64::from(cell.code()) << 2) ^ answer.effect() as u64;
    }
    seed
}
