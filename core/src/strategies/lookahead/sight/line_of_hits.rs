//! A quick belief for the usual finish, against uniform layouts: the open hits form one line, which a
//! single ship could cover.
//!
//! This is a fast path beside the general belief, whose chances it mostly gives to within a hundredth.
//! It lets one ship or two cover the line, and leaves out the rare layouts with more. A berth weighs
//! as much as the room that it leaves the other ships, and two berths weigh their product.

use crate::game::view::View;
use crate::rules::{Berth, Reveal, Rules, Shape, Spacing, Touch};
use crate::strategies::lookahead::starts::Starts;

/// With less room than this, ships are too far from independent.
const LEAST_WATER_PER_SHIP_CELL: usize = 5;
const FEWEST_BERTHS: u32 = 8;

/// A berth on one end of the line.
#[derive(Clone, Copy)]
struct Cover {
    berth: Berth,
    kind: usize,
    /// How many of the hits it has.
    hits: u32,
    /// Against the layouts in which its ship lies on any berth that has no hit.
    weight: f32,
    /// The weight of the ways to cover the rest of the line.
    rest: f32,
}

/// The ships of one kind that are afloat.
struct Afloat {
    kind: usize,
    ships: u8,
    /// Their berths that have no hit, and one over the number of those.
    starts: Starts,
    per_berth: f32,
}

pub(super) struct LineOfHits {
    /// For two kinds, one over the share of the ways to place two such ships in which they do not clash.
    crowding: Vec<Vec<f32>>,
    afloat: Vec<Afloat>,
    /// The berths on the first hit, and those on the last but not the first.
    covers: [Vec<Cover>; 2],
    /// The berths of ships that were hit, each with its chance.
    pub wounded: Vec<(Berth, f64)>,
    /// For each kind, the ships that are expected to have no hit.
    pub unhit: Vec<f32>,
}

impl LineOfHits {
    /// `None` under rules that it does not suit.
    pub fn new(rules: &Rules) -> Option<LineOfHits> {
        let (fleet, reveal) = (rules.fleet(), rules.reveal());
        let is_roomy = LEAST_WATER_PER_SHIP_CELL * fleet.area() <= rules.water_area();
        let tells_only_sinkings = reveal != Reveal::Hits && !reveal.names_every_hit();
        if !(fleet.is_straight() && rules.touch() == Touch::Any && is_roomy && tells_only_sinkings)
        {
            return None;
        }
        let everywhere = |&(shape, _): &(Shape, _)| Starts::within(&rules.water(), shape.size());
        let all = Vec::from_iter(fleet.kinds().iter().map(everywhere));
        let row = |one: &Starts| {
            let berths = one.berths();
            let crowding = |other: &Starts| {
                let clashes: u32 = berths.iter().map(|&berth| other.count_meeting(berth)).sum();
                let ways = one.count() * other.count();
                ways as f32 / (ways - clashes).max(1) as f32
            };
            all.iter().map(crowding).collect()
        };
        Some(LineOfHits {
            crowding: all.iter().map(row).collect(),
            afloat: Vec::new(),
            covers: Default::default(),
            wounded: Vec::new(),
            unhit: Vec::new(),
        })
    }

    /// Sets `wounded` and `unhit`, unless the position is of another sort. The open hits of `view` must
    /// be all those that are on ships afloat.
    #[inline(always)]
    pub fn believe(&mut self, view: &View) -> Option<()> {
        let hits = view.open_hits();
        let line = Berth::between(hits.first()?, hits.iter().last()?)?;
        if line.cells() != hits {
            return None;
        }
        self.list_covers(view, line)?;
        let total = self.pair_covers(view, line.length() as u32)?;
        self.wounded.clear();
        self.unhit.clear();
        self.unhit.extend(view.afloat_by_kind().iter().map(|&ships| f32::from(ships)));
        for cover in self.covers.iter().flatten().filter(|cover| cover.rest > 0.0) {
            let chance = cover.weight * cover.rest / total;
            self.wounded.push((cover.berth, chance.into()));
            self.unhit[cover.kind] -= chance;
        }
        Some(())
    }

    #[inline(always)]
    fn list_covers(&mut self, view: &View, line: Berth) -> Option<()> {
        let (kinds, candidates) = (view.rules().fleet().kinds(), view.candidates());
        let room = candidates | line.cells();
        self.afloat.clear();
        self.covers.iter_mut().for_each(Vec::clear);
        for (kind, &ships) in view.afloat_by_kind().iter().enumerate().filter(|kind| *kind.1 > 0) {
            let length = kinds[kind].0.size();
            let starts = Starts::within(&candidates, length);
            let berths = Some(starts.count()).filter(|&berths| berths >= FEWEST_BERTHS)?;
            self.afloat.push(Afloat { kind, ships, starts, per_berth: 1.0 / berths as f32 });
            let starts = Starts::within(&room, length);
            for (end, cell) in [line.first(), line.last()].into_iter().enumerate() {
                starts.each_meeting(Berth::single(cell).sides(), |berth| {
                    let hits = shared_cells(berth, line);
                    if hits < length as u32 && (end == 0 || !berth.contains(line.first())) {
                        self.covers[end].push(Cover { berth, kind, hits, weight: 1.0, rest: 0.0 });
                    }
                });
            }
        }
        for cover in self.covers.iter_mut().flatten() {
            for other in &self.afloat {
                let mut others = other.ships;
                if other.kind == cover.kind {
                    cover.weight *= f32::from(other.ships) * other.per_berth;
                    others -= 1;
                }
                for _ in 0..others {
                    let left =
                        1.0 - other.starts.count_meeting(cover.berth) as f32 * other.per_berth;
                    cover.weight *= left.max(0.0) * self.crowding[cover.kind][other.kind];
                }
            }
        }
        Some(())
    }

    /// Sets each cover's `rest`, and gives the weight of the position. `None` if no ship covers all `hits`.
    #[inline(always)]
    fn pair_covers(&mut self, view: &View, hits: u32) -> Option<f32> {
        let ([firsts, lasts], spacing) = (&mut self.covers, Spacing::new(Touch::Any));
        let (mut alone, mut total) = (0.0, 0.0);
        for first in firsts {
            if first.hits == hits {
                first.rest = 1.0;
                alone += first.weight;
            }
            // Of the ships of its own kind, one fewer is left.
            let ships_left = 1.0 - 1.0 / f32::from(view.afloat_by_kind()[first.kind]);
            for last in lasts.iter_mut() {
                let fits =
                    (first.hits + last.hits == hits) & !spacing.clash(first.berth, last.berth);
                let share =
                    f32::from(fits) * if last.kind == first.kind { ships_left } else { 1.0 };
                first.rest += share * last.weight;
                last.rest += share * first.weight;
            }
            total += first.weight * first.rest;
        }
        (alone > 0.0).then_some(total)
    }
}

/// Of two straight berths that meet.
#[inline(always)]
fn shared_cells(one: Berth, other: Berth) -> u32 {
    let (one, other) = (one.sides(), other.sides());
    let shared = |side: usize| one[side + 2].min(other[side + 2]) + 1 - one[side].max(other[side]);
    shared(0) * shared(1)
}
