//! Draws for the [sampler](super::sampler) under one kind of a habit.
//!
//! A draw covers the hits first, and then places the other ships. Each step picks among the berths
//! that are left in proportion to their weights, times a favour for those that explain more hits.

use super::covers::Evidence;
use super::sampler::Proposal;
use crate::base::rng::Rng;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::layouts::habit::Weighting;

/// A berth that the step in hand may pick.
struct Choice {
    id: BerthId,
    /// The sum of weight times favour, over this choice and those before it.
    running_sum: f64,
    favour: f64,
}

pub(super) struct WeightedProposal<'a, const W: usize> {
    table: &'a BerthTable<W>,
    weighting: &'a Weighting,
    evidence: &'a Evidence<W>,
    placed: Vec<BerthId>,
    /// The ships of each kind, and those that are not placed.
    fleet: Vec<usize>,
    left: Vec<usize>,
    /// The berths left for each kind are on top.
    stack: Vec<BerthSet<W>>,
    choices: Vec<Choice>,
}

impl<'a, const W: usize> WeightedProposal<'a, W> {
    pub fn new(
        table: &'a BerthTable<W>,
        weighting: &'a Weighting,
        evidence: &'a Evidence<W>,
    ) -> Self {
        WeightedProposal {
            table,
            weighting,
            evidence,
            placed: Vec::new(),
            fleet: table.ships_by_kind(),
            left: table.ships_by_kind(),
            stack: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// Roughly what a draw takes.
    pub fn nanoseconds(table: &BerthTable<W>, evidence: &Evidence<W>) -> usize {
        const NANOSECONDS_PER_BERTH: usize = 4;
        /// Placing a ship takes as long as weighing so many berths.
        const BERTHS_PER_PLACING: usize = 10;
        let mut berths_per_draw = 0;
        for (kind, berths) in table.kinds.iter().zip(&evidence.berths) {
            berths_per_draw += kind.ships * (BERTHS_PER_PLACING + berths.len());
        }
        berths_per_draw * NANOSECONDS_PER_BERTH
    }

    /// Adds `berths` to the choices.
    fn offer(&mut self, kind: usize, berths: BerthSet<W>, are_on_a_hit: bool) {
        let mut running_sum = self.choices.last().map_or(0.0, |choice| choice.running_sum);
        for number in berths.iter() {
            let id = BerthId { kind, number };
            let favour =
                if are_on_a_hit { self.evidence.favour(self.table.berth(id)).into() } else { 1.0 };
            running_sum += favour * self.weighting.factor(&self.table.kinds, id, &self.placed);
            self.choices.push(Choice { id, running_sum, favour });
        }
    }

    /// Places one of the choices, and gives its weight over its chance.
    fn place_one(&mut self, rng: &mut Rng) -> Option<f64> {
        let total = self.choices.last()?.running_sum;
        let drawn = rng.fraction() * total;
        let chosen = self.choices.partition_point(|choice| choice.running_sum <= drawn);
        let &Choice { id, favour, .. } = self.choices.get(chosen)?;
        self.choices.clear();
        self.placed.push(id);
        self.left[id.kind] -= 1;
        self.table.push(&mut self.stack, id);
        Some(total / favour)
    }
}

impl<const W: usize> Proposal for WeightedProposal<'_, W> {
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)> {
        let table = self.table;
        self.placed.clear();
        self.choices.clear();
        self.left.copy_from_slice(&self.fleet);
        self.stack.clone_from(&self.evidence.berths);
        let mut weight = 1.0;
        for &hit in &self.evidence.to_cover {
            if self.placed.iter().any(|&id| table.berth(id).contains(hit)) {
                continue;
            }
            for (kind, &crossing) in table.crossing(hit).iter().enumerate() {
                if self.left[kind] > 0 {
                    self.offer(kind, table.top(&self.stack)[kind] & crossing, true);
                }
            }
            weight *= self.place_one(rng)?;
        }
        for kind in 0..table.kinds.len() {
            while self.left[kind] > 0 {
                // Ships of one kind could have come in any order.
                weight /= self.left[kind] as f64;
                self.offer(kind, table.top(&self.stack)[kind], false);
                weight *= self.place_one(rng)?;
            }
        }
        weight.is_normal().then_some((&self.placed, weight))
    }
}
