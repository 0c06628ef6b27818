//! Four kinds of a habit, weighed side by side.

use super::chances::Belief;
use super::guesses::Cover;
use super::scene::{Geometry, Scene};
use crate::layouts::berth_table::{BerthId, BerthSet};
use crate::layouts::habit::{Weighting, touch};
use wide::f64x4;

pub(super) const KINDS: usize = 4;

/// A number for each of the kinds.
type PerKind = f64x4;

pub(super) struct HabitWeigher {
    /// For each length, by the number of the berth.
    weights: Vec<Vec<PerKind>>,
    touching: PerKind,
    /// By the smaller length of a pair, which is the later.
    alongside: Vec<PerKind>,
    /// For two lengths, the part of their weight that two such ships keep on an empty board.
    together: Vec<Vec<PerKind>>,
    /// The share, over the weight of all layouts.
    prior: PerKind,
}

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// For each length, the weights of the open berths beside the settled ships, and their sum.
    weights: Vec<Vec<PerKind>>,
    totals: Vec<PerKind>,
    /// By slot and then length, the part of that sum that a ship on a doubtful berth leaves.
    left: Vec<PerKind>,
    /// By slot, the weight of the covers that have a berth.
    placed: Vec<PerKind>,
    /// For each length, the weight of the covers times their ships of it that were not hit.
    free: Vec<PerKind>,
    /// For the berths of one length, the part of its weight that each keeps.
    kept: Vec<PerKind>,
    /// The lengths of one cover's other ships.
    unhit: Vec<usize>,
}

/// `part / whole`, where 0 of 0 is 0.
#[inline(always)]
fn share_of(part: PerKind, whole: PerKind) -> PerKind {
    part / whole.max(PerKind::splat(f64::MIN_POSITIVE))
}

#[inline(always)]
fn sum_of<const W: usize>(weights: &[PerKind], berths: BerthSet<W>) -> PerKind {
    berths.iter().fold(PerKind::ZERO, |sum, number| sum + weights[number])
}

#[inline(always)]
fn over_the_kinds(lanes: PerKind) -> f64 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

impl HabitWeigher {
    pub fn new<const W: usize>(geometry: &Geometry<W>, kinds: &[Weighting]) -> HabitWeigher {
        let lanes = |value: &dyn Fn(&Weighting) -> f64| {
            PerKind::new(std::array::from_fn(|lane| kinds.get(lane).map_or(0.0, value)))
        };
        let everywhere = geometry.table.everywhere();
        let lengths = 0..everywhere.len();
        let ids = |kind: usize| everywhere[kind].iter().map(move |number| BerthId { kind, number });
        // The berths on land have numbers too.
        let weights = |kind: usize| {
            let numbers = 0..geometry.table.kinds[kind].berths.len();
            numbers.map(|number| lanes(&|hider| hider.of(BerthId { kind, number }))).collect()
        };
        let mut weigher = HabitWeigher {
            weights: lengths.clone().map(weights).collect(),
            touching: lanes(&|hider| hider.touching),
            alongside: lengths.clone().map(|kind| lanes(&|hider| hider.alongside(kind))).collect(),
            together: Vec::new(),
            prior: PerKind::ONE,
        };
        let total = |kind: usize| sum_of(&weigher.weights[kind], everywhere[kind]);
        let totals: Vec<PerKind> = lengths.clone().map(total).collect();
        let together = |kind: usize, other: usize| {
            let with = |id: BerthId| {
                let around = geometry.around(id, other);
                weigher.weights[kind][id.number]
                    * weigher.left(&weigher.weights[other], totals[other], around, kind.max(other))
            };
            share_of(ids(kind).fold(PerKind::ZERO, |sum, id| sum + with(id)), totals[kind])
        };
        let row = |kind| lengths.clone().map(|other| together(kind, other)).collect();
        weigher.together = lengths.clone().map(row).collect();
        let ships = |kind: usize| std::iter::repeat_n(kind, geometry.table.kinds[kind].ships);
        let fleet: Vec<usize> = lengths.flat_map(ships).collect();
        let whole = weigher.of_free_ships(&fleet, |kind| totals[kind]);
        weigher.prior = share_of(lanes(&|hider| hider.share), whole);
        weigher
    }

    /// The part of some `weights` that a ship leaves, given the berths around it.
    #[inline(always)]
    fn left<const W: usize>(
        &self,
        weights: &[PerKind],
        total: PerKind,
        [clashing, touched, alongside]: [BerthSet<W>; 3],
        smaller: usize,
    ) -> PerKind {
        let lost = sum_of(weights, clashing)
            + (PerKind::ONE - self.touching) * sum_of(weights, touched)
            + self.lost_alongside(smaller) * sum_of(weights, alongside);
        share_of((total - lost).max(PerKind::ZERO), total)
    }

    /// The part of its weight that a berth loses by lying alongside a ship, beyond that for touching it.
    #[inline(always)]
    fn lost_alongside(&self, smaller: usize) -> PerKind {
        self.touching * (PerKind::ONE - self.alongside[smaller])
    }

    /// The weight of the ways to place ships of the `free` lengths, given that of one ship's berths.
    #[inline(always)]
    fn of_free_ships(&self, free: &[usize], berths_of: impl Fn(usize) -> PerKind) -> PerKind {
        let mut weight = PerKind::ONE;
        // Ships of one length are listed together, and their order does not count.
        let mut alike = 0.0;
        for (nth, &kind) in free.iter().enumerate() {
            alike = if nth > 0 && free[nth - 1] == kind { alike + 1.0 } else { 1.0 };
            weight *= berths_of(kind) * (1.0 / alike);
            for &earlier in &free[..nth] {
                weight *= self.together[kind][earlier];
            }
        }
        weight
    }

    /// Adds the weight of each berth to `belief`, and gives that of the whole position.
    pub fn weigh<const W: usize>(
        &self,
        scene: &Scene<W>,
        scratch: &mut Scratch,
        belief: &mut Belief,
    ) -> f64 {
        self.weigh_open_berths(scene, scratch);
        let mut total = PerKind::ZERO;
        for cover in scene.guesses.iter() {
            scene.list_unhit(&cover, &mut scratch.unhit);
            let weight = self.of_cover(scene, scratch, &cover);
            total += weight;
            cover.placed.iter().for_each(|&id| scratch.placed[Scene::<W>::slot(id)] += weight);
            scratch.unhit.iter().for_each(|&kind| scratch.free[kind] += weight);
        }
        let on_hits = scene.settled.iter().chain(&scene.doubtful);
        for (&id, (_, weight)) in on_hits.zip(&mut belief.wounded) {
            *weight += over_the_kinds(scratch.placed[Scene::<W>::slot(id)]);
        }
        for (kind, berths) in belief.free.iter_mut().enumerate() {
            self.avoid_doubtful_ships(scene, scratch, kind, total);
            let sum = sum_of(&scratch.weights[kind], scene.open[kind]);
            let scale = share_of(scratch.free[kind], sum);
            for (number, (_, weight)) in scene.open[kind].iter().zip(berths) {
                *weight += over_the_kinds(scratch.weights[kind][number] * scale);
            }
        }
        over_the_kinds(total)
    }

    /// Makes `scratch` ready for the covers.
    fn weigh_open_berths<const W: usize>(&self, scene: &Scene<W>, scratch: &mut Scratch) {
        let Scratch { weights, totals, left, placed, free, .. } = scratch;
        let lengths = scene.open.len();
        weights.clone_from(&self.weights);
        totals.clear();
        for (kind, &open) in scene.open.iter().enumerate() {
            for &id in &scene.settled {
                let [_, touched, alongside] = scene.geometry.around(id, kind);
                (touched & open).iter().for_each(|number| weights[kind][number] *= self.touching);
                (alongside & open)
                    .iter()
                    .for_each(|number| weights[kind][number] *= self.alongside[kind.max(id.kind)]);
            }
            totals.push(sum_of(&weights[kind], open));
        }
        free.clear();
        free.resize(lengths, PerKind::ZERO);
        placed.resize(lengths * 64 * W, PerKind::ZERO);
        left.resize(placed.len() * lengths, PerKind::ZERO);
        for &id in &scene.settled {
            placed[Scene::<W>::slot(id)] = PerKind::ZERO;
            left[Scene::<W>::slot(id) * lengths..][..lengths].fill(PerKind::ONE);
        }
        for &id in &scene.doubtful {
            placed[Scene::<W>::slot(id)] = PerKind::ZERO;
            for (kind, &open) in scene.open.iter().enumerate() {
                let around = scene.geometry.around(id, kind).map(|berths| berths & open);
                left[Scene::<W>::slot(id) * lengths + kind] =
                    self.left(&weights[kind], totals[kind], around, kind.max(id.kind));
            }
        }
    }

    #[inline(always)]
    fn of_cover<const W: usize>(
        &self,
        scene: &Scene<W>,
        scratch: &Scratch,
        cover: &Cover,
    ) -> PerKind {
        let table = &scene.geometry.table;
        let mut weight = self.prior * cover.share;
        for (nth, &id) in cover.placed.iter().enumerate() {
            weight *= self.weights[id.kind][id.number];
            for &earlier in &cover.placed[..nth] {
                if touch(table.berth(id), table.berth(earlier)) {
                    weight *= self.touching;
                    let [_, _, alongside] = scene.geometry.around(id, earlier.kind);
                    if alongside.contains(earlier.number) {
                        weight *= self.alongside[id.kind.max(earlier.kind)];
                    }
                }
            }
        }
        let berths_of = |kind: usize| {
            let left = |&id: &BerthId| scratch.left[Scene::<W>::slot(id) * scene.open.len() + kind];
            cover.placed.iter().map(left).fold(scratch.totals[kind], |sum, left| sum * left)
        };
        weight * self.of_free_ships(&scratch.unhit, berths_of)
    }

    /// Takes from the weights of one length what the doubtful berths do on average. `total` is the
    /// weight of the position.
    fn avoid_doubtful_ships<const W: usize>(
        &self,
        scene: &Scene<W>,
        scratch: &mut Scratch,
        kind: usize,
        total: PerKind,
    ) {
        let Scratch { weights, placed, kept, .. } = scratch;
        if scene.doubtful.is_empty() {
            return;
        }
        let (open, weights) = (scene.open[kind], &mut weights[kind]);
        kept.clear();
        kept.resize(weights.len(), PerKind::ONE);
        for &id in &scene.doubtful {
            let chance = share_of(placed[Scene::<W>::slot(id)], total);
            let by_touching = chance * (PerKind::ONE - self.touching);
            let by_lying_alongside = chance * self.lost_alongside(kind.max(id.kind));
            let [clashing, touched, alongside] = scene.geometry.around(id, kind);
            (clashing & open).iter().for_each(|number| kept[number] -= chance);
            (touched & open).iter().for_each(|number| kept[number] -= by_touching);
            (alongside & open).iter().for_each(|number| kept[number] -= by_lying_alongside);
        }
        open.iter().for_each(|number| weights[number] *= kept[number].max(PerKind::ZERO));
    }
}
