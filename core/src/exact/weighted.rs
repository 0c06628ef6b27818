//! Sums of weights over the layouts of one kind of a habit.
//!
//! A layout's weight is the product of one factor for each ship, given the ships before it. Where
//! few ships are left, every layout is added up. Elsewhere the sums are sampled.

use super::covers::{Cover, Covers, Evidence};
use super::effort::Effort;
use super::position_diagram::list_layouts;
use super::sampler::{Sampled, Target};
use super::source::{self, KindPosition};
use super::weighted_proposal::WeightedProposal;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::game::facts::Facts;
use crate::layouts::berth_table::{BerthId, BerthTable, ShipKind, most_ways};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board, Rules};
use std::sync::Arc;

/// Roughly what a layout takes to add up, and what each clue adds to that.
const NANOSECONDS_PER_LAYOUT: f64 = 8.0;
const NANOSECONDS_PER_CLUE: f64 = 50.0;

/// The weight of the layouts that agree with a history, and of those that cover each cell.
pub(super) struct Weighed {
    pub total: f64,
    pub covering: Vec<f64>,
    pub by_berth: Vec<(Berth, f64)>,
}

/// Each method gives `None` where its effort is not enough, or after a stop.
pub(super) trait WeightedCounter {
    /// From now on, every history comes with these `facts`.
    fn assume(&mut self, facts: &Facts);

    fn ship_by_ship(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Weighed>;

    /// Its number of layouts is their weight.
    fn sample(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Sampled>;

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
    /// `table` and `rules` are those that the kind has [narrowed](Weighting::narrowed).
    pub fn new(table: Arc<BerthTable<W>>, weighting: Arc<Weighting>, rules: &Rules) -> Self {
        let evidence = Evidence::weighted(&table, &weighting, rules);
        WeightedWorkspace { table, weighting, evidence, covers: Covers::default() }
    }

    /// Adds every layout of `cover` to `sums`. The last ship has a loop of its own, so that the
    /// ships before it are weighed, and added to, once for all of its berths.
    fn add_cover(&self, cover: &Cover<W>, sums: &mut WeightByBerth, stop: &Stop) -> Option<()> {
        let (table, weighting, evidence) = (&*self.table, &*self.weighting, &self.evidence);
        let last_kind = cover.free.last().copied();
        let earlier_kinds = &cover.free[..cover.free.len().saturating_sub(1)];
        let mut placed = cover.placed.to_vec();
        let mut stack = cover.berths.to_vec();
        let is_whole =
            table.each_way(earlier_kinds, &mut placed, &mut stack, &mut |placed, stack| {
                let weight_so_far = weighting.of_placed(&table.kinds, placed);
                let Some(kind) = last_kind else {
                    if evidence.meets_clues(table, placed) {
                        sums.add_layouts(placed, weight_so_far);
                    }
                    return true;
                };
                let mut sum = 0.0;
                for number in table.top(stack)[kind].iter() {
                    let id = BerthId { kind, number };
                    if !evidence.clues.is_empty()
                        && !evidence.meets_clues(table, &[placed, &[id][..]].concat())
                    {
                        continue;
                    }
                    let weight = weight_so_far * weighting.factor(&table.kinds, id, placed);
                    sums.by_berth[kind][number] += weight;
                    sum += weight;
                }
                sums.add_layouts(placed, sum);
                !stop.is_requested()
            });
        is_whole.then_some(())
    }
}

impl<const W: usize> WeightedCounter for WeightedWorkspace<W> {
    fn assume(&mut self, facts: &Facts) {
        self.evidence.assume(&self.table, facts);
    }

    fn ship_by_ship(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Weighed> {
        self.evidence.update(&self.table, history);
        self.covers.find(&self.table, &self.evidence, effort.cover_words())?;
        let most_layouts =
            |cover: Cover<W>| most_ways(cover.free, &|kind| cover.berths[kind].len());
        let layouts: f64 = self.covers.iter().map(most_layouts).sum();
        let clues = self.evidence.clues.len() as f64;
        if layouts * (NANOSECONDS_PER_LAYOUT + clues * NANOSECONDS_PER_CLUE) > effort.work {
            return None;
        }
        let mut sums = WeightByBerth::new(&self.table.kinds);
        for cover in self.covers.iter() {
            self.add_cover(&cover, &mut sums, stop)?;
        }
        Some(sums.by_cell(self.table.board, &self.table.kinds))
    }

    fn sample(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Sampled> {
        let WeightedWorkspace { table, weighting, evidence, .. } = self;
        evidence.update(table, history);
        if !evidence.clues.is_empty() {
            return source::sample(
                KindPosition { table, weighting, evidence },
                history,
                effort,
                stop,
            );
        }
        let draws = (effort.sampling / WeightedProposal::nanoseconds(table, evidence)).max(1);
        let mut proposal = WeightedProposal::new(table, weighting, evidence);
        Target::new(table, evidence, history).sample(&mut proposal, draws, stop)
    }

    fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>> {
        self.evidence.update(&self.table, history);
        list_layouts(&self.table, &self.evidence, &mut self.covers, most)
    }
}

/// The weight of some layouts: in all, and of those that have a ship at each berth.
struct WeightByBerth {
    total: f64,
    /// By kind, then number.
    by_berth: Vec<Vec<f64>>,
}

impl WeightByBerth {
    fn new(kinds: &[ShipKind]) -> WeightByBerth {
        let by_berth = kinds.iter().map(|kind| vec![0.0; kind.berths.len()]).collect();
        WeightByBerth { total: 0.0, by_berth }
    }

    /// Adds layouts of this `weight` that all have the ships in `placed`.
    fn add_layouts(&mut self, placed: &[BerthId], weight: f64) {
        self.total += weight;
        for id in placed {
            self.by_berth[id.kind][id.number] += weight;
        }
    }

    fn by_cell(&self, board: Board, kinds: &[ShipKind]) -> Weighed {
        let (mut covering, mut by_berth) = (vec![0.0; board.area()], Vec::new());
        for (kind, weights) in kinds.iter().zip(&self.by_berth) {
            for (&berth, &weight) in
                kind.berths.iter().zip(weights).filter(|(_, weight)| **weight > 0.0)
            {
                by_berth.push((berth, weight));
                for cell in berth.iter() {
                    covering[board.index(cell)] += weight;
                }
            }
        }
        Weighed { total: self.total, covering, by_berth }
    }
}
