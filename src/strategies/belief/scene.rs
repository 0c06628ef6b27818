//! What a position leaves possible, whatever the habit.

use super::Belief;
use crate::exact::covers::{Covers, Evidence};
use crate::game::view::View;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::{Reveal, Rules, Touch};
use std::sync::Arc;

/// Bounds the search for ways to cover the hits, for each word of a set of berths.
const MOST_WORDS: usize = 40_000;

pub(super) struct Geometry<const W: usize> {
    pub table: BerthTable<W>,
    /// In this one, berths that touch clash too.
    apart: BerthTable<W>,
}

impl<const W: usize> Geometry<W> {
    pub fn new(rules: &Rules) -> Self {
        let apart = BerthTable::new(&rules.clone().with_touch(Touch::None));
        Geometry { table: BerthTable::new(rules), apart }
    }

    /// The berths of a `kind` that a ship at `id` rules out, and the others that touch it.
    #[inline(always)]
    pub fn around(&self, id: BerthId, kind: usize) -> [BerthSet<W>; 2] {
        let clashing = self.table.clashing(id)[kind];
        [clashing, self.apart.clashing(id)[kind] - clashing]
    }
}

pub(super) struct Scene<const W: usize> {
    pub geometry: Arc<Geometry<W>>,
    evidence: Evidence<W>,
    pub covers: Covers<W>,
    /// The berths that every cover has, and those that only some have.
    pub settled: Vec<BerthId>,
    pub doubtful: Vec<BerthId>,
    /// For each kind, the berths that a ship which was not hit may have beside the settled ones.
    pub open: Vec<BerthSet<W>>,
    /// By [`Scene::slot`], how many covers have a berth.
    uses: Vec<usize>,
}

impl<const W: usize> Scene<W> {
    pub fn new(geometry: Arc<Geometry<W>>, reveal: Reveal) -> Self {
        Scene {
            evidence: Evidence::new(&geometry.table, reveal),
            uses: vec![0; geometry.table.kinds.len() * 64 * W],
            geometry,
            covers: Covers::default(),
            settled: Vec::new(),
            doubtful: Vec::new(),
            open: Vec::new(),
        }
    }

    /// The place of a berth in a list of them all.
    #[inline(always)]
    pub fn slot(id: BerthId) -> usize {
        id.kind * 64 * W + id.number
    }

    pub fn update(&mut self, view: &View) -> Option<()> {
        self.find_covers(view)?;
        self.sort_berths();
        let table = &self.geometry.table;
        self.open.clone_from(&self.evidence.berths);
        let on_hits = self.evidence.to_cover.iter().map(|&hit| table.crossing(hit));
        for closed in on_hits.chain(self.settled.iter().map(|&id| table.clashing(id))) {
            for (open, &closed) in self.open.iter_mut().zip(closed) {
                *open = *open - closed;
            }
        }
        for kind in 0..self.open.len() {
            if self.unsettled(kind) == 0 {
                self.open[kind] = BerthSet::EMPTY;
            }
        }
        Some(())
    }

    /// The ships of a kind whose berths are not known.
    fn unsettled(&self, kind: usize) -> usize {
        let settled = self.settled.iter().filter(|id| id.kind == kind).count();
        self.geometry.table.kinds[kind].ships - settled
    }

    /// Finds those that have the fewest ships, and those with one more unless they are too many.
    fn find_covers(&mut self, view: &View) -> Option<()> {
        let Scene { geometry, evidence, covers, .. } = self;
        evidence.update(&geometry.table, view.history());
        let fleet = view.rules().fleet().len();
        let mut fewest = fleet - view.afloat().count() + usize::from(!view.open_hits().is_empty());
        loop {
            if covers.find(&geometry.table, evidence, fewest + 1, MOST_WORDS * W).is_none() {
                covers.find(&geometry.table, evidence, fewest, MOST_WORDS * W)?;
                return covers.iter().next().map(drop);
            }
            let found = covers.iter().map(|cover| cover.placed.len()).min();
            if found.is_some_and(|ships| ships <= fewest) || fewest + 1 >= fleet {
                return found.map(drop);
            }
            fewest += 1;
        }
    }

    fn sort_berths(&mut self) {
        self.settled.clear();
        self.doubtful.clear();
        let mut covers = 0;
        for cover in self.covers.iter() {
            covers += 1;
            for &id in cover.placed {
                if self.uses[Self::slot(id)] == 0 {
                    self.doubtful.push(id);
                }
                self.uses[Self::slot(id)] += 1;
            }
        }
        let is_settled =
            |id: &mut BerthId| std::mem::take(&mut self.uses[Self::slot(*id)]) == covers;
        self.settled.extend(self.doubtful.extract_if(.., is_settled));
    }

    /// Gives `belief` the settled berths, the doubtful ones and the open ones, with no weight yet.
    pub fn list_berths(&self, belief: &mut Belief) {
        let table = &self.geometry.table;
        belief.wounded.clear();
        let on_hits = self.settled.iter().chain(&self.doubtful);
        belief.wounded.extend(on_hits.map(|&id| (table.berth(id), 0.0)));
        belief.free.resize(self.open.len(), Vec::new());
        for ((free, open), kind) in belief.free.iter_mut().zip(&self.open).zip(&table.kinds) {
            free.clear();
            free.extend(open.iter().map(|number| (kind.berths[number], 0.0)));
        }
    }
}
