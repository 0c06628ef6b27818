//! Draws for the [sampler](super::sampler) where all layouts are equally likely.
//!
//! A draw covers the hits first. It then gives each other ship any berth that is left.

use super::covers::Evidence;
use super::sampler::Proposal;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

/// A berth on a hit, with how much it is favoured.
#[derive(Clone, Copy)]
struct FavouredBerth {
    id: BerthId,
    favour: u32,
}

/// The berths that may cover the hit at `hit`.
fn berths_on<const W: usize>(
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    hit: Cell,
) -> Vec<FavouredBerth> {
    let mut berths = Vec::new();
    for (kind, &crossing) in table.crossing(hit).iter().enumerate() {
        for number in (crossing & evidence.berths[kind]).iter() {
            let id = BerthId { kind, number };
            berths.push(FavouredBerth { id, favour: evidence.favour(table.berth(id)) });
        }
    }
    berths
}

pub(super) struct UniformProposal<'a, const W: usize> {
    table: &'a BerthTable<W>,
    evidence: &'a Evidence<W>,
    /// For each of [`Evidence::to_cover`].
    choices: Vec<Vec<FavouredBerth>>,
    placed: Vec<BerthId>,
    /// The ships of each kind, and those that are not placed.
    fleet: Vec<usize>,
    left: Vec<usize>,
    /// The berths left for each kind.
    berths: Vec<BerthSet<W>>,
    simd: Simd,
}

impl<'a, const W: usize> UniformProposal<'a, W> {
    pub fn new(table: &'a BerthTable<W>, evidence: &'a Evidence<W>, simd: Simd) -> Self {
        UniformProposal {
            table,
            evidence,
            choices: evidence.to_cover.iter().map(|&hit| berths_on(table, evidence, hit)).collect(),
            placed: Vec::new(),
            fleet: table.ships_by_kind(),
            left: table.ships_by_kind(),
            berths: evidence.berths.clone(),
            simd,
        }
    }

    #[inline(always)]
    fn place(&mut self, id: BerthId) {
        self.placed.push(id);
        self.left[id.kind] -= 1;
        for (berths, &clashing) in self.berths.iter_mut().zip(self.table.clashing(id)) {
            *berths = *berths - clashing;
        }
    }

    /// One of the `choices` that are still open, by favour, and one over its chance.
    #[inline(always)]
    fn choose(&self, choices: &[FavouredBerth], rng: &mut Rng) -> Option<(BerthId, f64)> {
        let is_open =
            |id: BerthId| self.left[id.kind] > 0 && self.berths[id.kind].contains(id.number);
        let open = || choices.iter().filter(|choice| is_open(choice.id));
        let total = open().map(|choice| choice.favour).sum();
        let mut drawn = rng.below(total);
        for choice in open() {
            if drawn < choice.favour {
                return Some((choice.id, f64::from(total) / f64::from(choice.favour)));
            }
            drawn -= choice.favour;
        }
        None
    }

    /// Places every ship, and gives one over the chance of that layout.
    #[inline(always)]
    fn place_all(&mut self, rng: &mut Rng) -> Option<f64> {
        let mut weight: f64 = 1.0;
        let mut covered = Grid::new();
        for (index, &hit) in self.evidence.to_cover.iter().enumerate() {
            if covered.contains(hit) {
                continue;
            }
            let (id, rarity) = self.choose(&self.choices[index], rng)?;
            weight *= rarity;
            for cell in self.table.berth(id).iter() {
                covered.insert(cell);
            }
            self.place(id);
        }
        for kind in 0..self.left.len() {
            while self.left[kind] > 0 {
                let berths = self.berths[kind].len();
                // Ships of one kind could have come in any order.
                weight *= berths as f64 / self.left[kind] as f64;
                let number = self.berths[kind].nth(rng.index(berths))?;
                self.place(BerthId { kind, number });
            }
        }
        Some(weight)
    }
}

impl<const W: usize> Proposal for UniformProposal<'_, W> {
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)> {
        self.placed.clear();
        self.left.copy_from_slice(&self.fleet);
        self.berths.copy_from_slice(&self.evidence.berths);
        let weight = self.simd.run(
            #[inline(always)]
            || self.place_all(rng),
        )?;
        weight.is_finite().then_some((&self.placed, weight))
    }
}
