//! What a position leaves possible, whatever the habit.

use super::chances::Belief;
use super::guesses::{Cover, Guesses, Inputs};
use crate::exact::covers::Evidence;
use crate::game::view::View;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::layouts::habit::{Weighting, alongside};
use crate::rules::{Rules, Touch};
use std::sync::Arc;

/// How many ways to cover the hits are kept: at first, and in further tries if none is left.
const MOST_COVERS: [usize; 3] = [128, 1024, 8192];

pub(super) struct Geometry<const W: usize> {
    pub table: BerthTable<W>,
    /// In this one, berths that touch clash too.
    apart: BerthTable<W>,
    /// By [`Scene::slot`] and then kind, the berths that lie alongside. It is empty if no habit cares.
    alongside: Vec<Vec<BerthSet<W>>>,
    /// As in [`Inputs::priors`].
    priors: Vec<Vec<f64>>,
}

impl<const W: usize> Geometry<W> {
    pub fn new(rules: &Rules, kinds: &[Weighting]) -> Self {
        let apart = BerthTable::new(&rules.clone().with_touch(Touch::None));
        let mut priors: Vec<_> =
            apart.kinds.iter().map(|alike| vec![0.0; alike.berths.len()]).collect();
        for kind in kinds {
            for (priors, weights) in priors.iter_mut().zip(&kind.weights) {
                let mean = weights.iter().sum::<f64>() / weights.len() as f64;
                for (prior, weight) in priors.iter_mut().zip(weights) {
                    *prior += kind.share * weight / mean.max(f64::MIN_POSITIVE);
                }
            }
        }
        let table = BerthTable::new(rules);
        let mut geometry = Geometry { table, apart, alongside: Vec::new(), priors };
        if kinds.iter().any(Weighting::weighs_alongside) {
            geometry.alongside = geometry.berths_alongside();
        }
        geometry
    }

    fn berths_alongside(&self) -> Vec<Vec<BerthSet<W>>> {
        let (table, kinds) = (&self.table, self.table.kinds.len());
        let mut sets = vec![vec![BerthSet::EMPTY; kinds]; kinds * 64 * W];
        for (kind, berths) in table.everywhere().iter().enumerate() {
            for id in berths.iter().map(|number| BerthId { kind, number }) {
                for (other, set) in sets[Scene::<W>::slot(id)].iter_mut().enumerate() {
                    let [_, touched, _] = self.around(id, other);
                    let berth = |number| table.berth(BerthId { kind: other, number });
                    let along =
                        touched.iter().filter(|&number| alongside(table.berth(id), berth(number)));
                    along.for_each(|number| set.insert(number));
                }
            }
        }
        sets
    }

    /// The berths of a `kind` that a ship at `id` rules out, the others that touch it, and those of
    /// them that lie alongside it.
    #[inline(always)]
    pub fn around(&self, id: BerthId, kind: usize) -> [BerthSet<W>; 3] {
        let clashing = self.table.clashing(id)[kind];
        let alongside = self.alongside.get(Scene::<W>::slot(id));
        let alongside = alongside.map_or(BerthSet::EMPTY, |sets| sets[kind]);
        [clashing, self.apart.clashing(id)[kind] - clashing, alongside]
    }
}

pub(super) struct Scene<const W: usize> {
    pub geometry: Arc<Geometry<W>>,
    evidence: Evidence<W>,
    pub guesses: Guesses<W>,
    /// The berths that every cover has, and those that only some have.
    pub settled: Vec<BerthId>,
    pub doubtful: Vec<BerthId>,
    /// For each kind, the berths that a ship which was not hit may have beside the settled ones.
    pub open: Vec<BerthSet<W>>,
    /// By [`Scene::slot`], how many covers have a berth.
    uses: Vec<usize>,
}

impl<const W: usize> Scene<W> {
    pub fn new(geometry: Arc<Geometry<W>>, rules: &Rules) -> Self {
        Scene {
            evidence: Evidence::new(&geometry.table, rules),
            uses: vec![0; geometry.table.kinds.len() * 64 * W],
            geometry,
            guesses: Guesses::default(),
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
        let Scene { geometry, evidence, guesses, open, .. } = self;
        let Geometry { table, priors, .. } = &**geometry;
        evidence.update(table, view.history());
        open.clone_from(&evidence.berths);
        evidence.to_cover.iter().for_each(|&hit| close(open, table.crossing(hit)));
        let inputs = Inputs { table, evidence, open, priors };
        MOST_COVERS.into_iter().find(|&most| guesses.find(&inputs, most))?;
        self.sort_berths();
        for &id in &self.settled {
            close(&mut self.open, self.geometry.table.clashing(id));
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

    /// Lists the kinds of the ships that `cover` leaves, in order.
    #[inline(always)]
    pub fn list_unhit(&self, cover: &Cover, unhit: &mut Vec<usize>) {
        unhit.clear();
        for (kind, alike) in self.geometry.table.kinds.iter().enumerate() {
            let placed = cover.placed.iter().filter(|id| id.kind == kind).count();
            for _ in placed..alike.ships {
                unhit.push(kind);
            }
        }
    }

    fn sort_berths(&mut self) {
        self.settled.clear();
        self.doubtful.clear();
        let mut covers = 0;
        for cover in self.guesses.iter() {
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

#[inline(always)]
fn close<const W: usize>(open: &mut [BerthSet<W>], closed: &[BerthSet<W>]) {
    for (open, &closed) in open.iter_mut().zip(closed) {
        *open = *open - closed;
    }
}
