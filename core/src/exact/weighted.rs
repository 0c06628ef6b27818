//! Sums over the layouts of one kind of a habit: exactly, ship by ship, or by sampling.

use super::covers::{Covers, Evidence};
use super::odds::{Effort, seed_of};
use super::sampler::{Proposal, Sampled, sample_by};
use crate::base::rng::Rng;
use crate::game::answer::Answer;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable, most_ways};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal};
use std::sync::Arc;

/// Roughly what a layout takes to add up, and a berth to weigh in a draw.
const NANOSECONDS_PER_LAYOUT: f64 = 8.0;
const NANOSECONDS_PER_BERTH: usize = 4;

/// The weight of the layouts that agree with a history, and of those that cover each cell.
pub(super) struct Weighed {
    pub total: f64,
    pub covering: Vec<f64>,
}

/// Each method gives `None` where its effort is not enough.
pub(super) trait WeightedCounter {
    fn ship_by_ship(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Weighed>;
    /// Its number of layouts is their weight.
    fn sample(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Sampled>;
    /// The berths of the layouts that have any weight, end to end, unless there are over `most`.
    fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>>;
}

pub(super) struct WeightedWorkspace<const W: usize> {
    table: Arc<BerthTable<W>>,
    weighting: Arc<Weighting>,
    evidence: Evidence<W>,
    covers: Covers<W>,
}

impl<const W: usize> WeightedWorkspace<W> {
    /// `table` is for the rules that the kind has [narrowed](Weighting::narrowed).
    pub fn new(table: Arc<BerthTable<W>>, weighting: Arc<Weighting>, reveal: Reveal) -> Self {
        let mut allowed = table.everywhere();
        for (berths, weights) in allowed.iter_mut().zip(&weighting.weights) {
            (0..weights.len())
                .filter(|&own| weights[own] == 0.0)
                .for_each(|own| berths.remove(own));
        }
        let evidence = Evidence::within(allowed, reveal);
        WeightedWorkspace { table, weighting, evidence, covers: Covers::default() }
    }
}

/// What a ship at `id` multiplies the weight of those that are `placed` by.
#[inline(always)]
fn factor<const W: usize>(
    table: &BerthTable<W>,
    weighting: &Weighting,
    id: BerthId,
    placed: &[BerthId],
) -> f64 {
    if weighting.touching == 1.0 {
        return weighting.of(id);
    }
    weighting.beside(table.berth(id), placed.iter().map(|&other| table.berth(other)))
}

impl<const W: usize> WeightedCounter for WeightedWorkspace<W> {
    fn ship_by_ship(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Weighed> {
        let WeightedWorkspace { table, weighting, evidence, covers } = self;
        evidence.update(table, history);
        covers.find(table, evidence, usize::MAX, (effort.work / 100.0).min(2e7) as usize)?;
        let layouts: f64 =
            covers.iter().map(|cover| most_ways(cover.free, |kind| cover.berths[kind].len())).sum();
        if layouts * NANOSECONDS_PER_LAYOUT > effort.work {
            return None;
        }
        let mut by_berth: Vec<_> =
            weighting.weights.iter().map(|own| vec![0.0; own.len()]).collect();
        let mut total = 0.0;
        for cover in covers.iter() {
            let (last, outer) = cover.free.split_last().unzip();
            let (placed, stack) = (&mut cover.placed.to_vec(), &mut cover.berths.to_vec());
            table.each_way(outer.unwrap_or_default(), placed, stack, &mut |placed, stack| {
                let each = |ship: usize| factor(table, weighting, placed[ship], &placed[..ship]);
                let so_far: f64 = (0..placed.len()).map(each).product();
                let mut sum = if last.is_some() { 0.0 } else { so_far };
                if let Some(&kind) = last {
                    for number in table.top(stack)[kind].iter() {
                        let own =
                            so_far * factor(table, weighting, BerthId { kind, number }, placed);
                        by_berth[kind][number] += own;
                        sum += own;
                    }
                }
                placed.iter().for_each(|id| by_berth[id.kind][id.number] += sum);
                total += sum;
                true
            });
        }
        let mut covering = vec![0.0; table.board.area()];
        let berths = table.kinds.iter().flat_map(|kind| &kind.berths);
        for (berth, sum) in berths.zip(by_berth.concat()) {
            berth.iter().for_each(|cell| covering[table.board.index(cell)] += sum);
        }
        Some(Weighed { total, covering })
    }

    fn sample(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Sampled> {
        let WeightedWorkspace { table, weighting, evidence, .. } = self;
        evidence.update(table, history);
        let each = table.kinds.iter().zip(&evidence.berths);
        let berths: usize = each.map(|(kind, berths)| kind.ships * (10 + berths.len())).sum();
        let draws = (effort.sampling / (berths * NANOSECONDS_PER_BERTH)).max(1);
        let (placed, left, stack, choices) = Default::default();
        let proposal = ByWeight { table, weighting, evidence, placed, left, stack, choices };
        sample_by(proposal, table, evidence, draws, Rng::new(seed_of(history)))
    }

    fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>> {
        self.evidence.update(&self.table, history);
        self.covers.layouts(&self.table, &self.evidence, most)
    }
}

/// Covers the hits and then places the other ships, each time by the weights of the berths left.
struct ByWeight<'a, const W: usize> {
    table: &'a BerthTable<W>,
    weighting: &'a Weighting,
    evidence: &'a Evidence<W>,
    placed: Vec<BerthId>,
    /// The ships of each kind that are not placed.
    left: Vec<usize>,
    stack: Vec<BerthSet<W>>,
    /// Those of the step in hand, each with the favours up to it, and what its own exceeds its
    /// weight by.
    choices: Vec<(BerthId, f64, f64)>,
}

impl<const W: usize> ByWeight<'_, W> {
    /// Adds `berths` to the choices.
    fn offer(&mut self, kind: usize, berths: BerthSet<W>, has_hits: bool) {
        let mut sum = self.choices.last().map_or(0.0, |&(_, sum, _)| sum);
        for number in berths.iter() {
            let id = BerthId { kind, number };
            let bonus =
                if has_hits { f64::from(self.evidence.favour(self.table.berth(id))) } else { 1.0 };
            sum += bonus * factor(self.table, self.weighting, id, &self.placed);
            self.choices.push((id, sum, bonus));
        }
    }

    /// Places one of the choices, and gives its weight over its chance.
    fn place_one(&mut self, rng: &mut Rng) -> Option<f64> {
        let &(_, total, _) = self.choices.last()?;
        let drawn = rng.fraction() * total;
        let chosen = self.choices.partition_point(|&(_, sum, _)| sum <= drawn);
        let &(id, _, bonus) = self.choices.get(chosen)?;
        self.choices.clear();
        self.placed.push(id);
        self.left[id.kind] -= 1;
        self.table.push(&mut self.stack, id);
        Some(total / bonus)
    }
}

impl<const W: usize> Proposal for ByWeight<'_, W> {
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)> {
        let table = self.table;
        self.placed.clear();
        self.choices.clear();
        self.left.clear();
        self.left.extend(table.kinds.iter().map(|kind| kind.ships));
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
