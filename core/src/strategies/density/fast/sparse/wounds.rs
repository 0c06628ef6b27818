//! The part of the scores that comes from berths on open hits.
//!
//! A shot changes only the berths through its cell. They fall into groups by the first and the last hit
//! that they cover, and all the berths of a group change by the same factor.

use super::capacity::{Capacity, Kind, further_quads};
use super::densities::Densities;
use super::plane::{Axis, STRIDE, index};
use crate::base::bits::ones;
use crate::base::simd::Simd;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::density::fast::span::Span;
use crate::strategies::density::score::Scoring;
use wide::i32x4;

/// What has become of a cell.
#[derive(Clone, Copy)]
struct Change {
    was_free: bool,
    is_hit: bool,
}

pub(super) struct Wounds {
    simd: Simd,
    longest: usize,
    /// With the weights of berths on hits.
    kinds: Vec<Kind>,
    /// Of the ships afloat, with those weights.
    capacity: Capacity,
    /// What a berth is multiplied by, for each number of hits that it covers.
    factors: [i32; STRIDE],
    /// For each axis and then each line, a bit for each open hit.
    hits: [[u32; STRIDE]; 2],
    is_empty: bool,
    /// All that has been added, as it was given to [`Densities::add`].
    added: Vec<(usize, usize, i32x4)>,
}

impl Wounds {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> Wounds {
        let factor = |hits: usize| scoring.hit.saturating_pow(hits as u32).min(scoring.cap());
        Wounds {
            simd,
            longest: rules.fleet().longest(),
            kinds: Kind::all(rules, |length| scoring.ship(length)[1]),
            capacity: Capacity::NONE,
            factors: std::array::from_fn(|hits| if hits == 0 { 0 } else { factor(hits) as i32 }),
            hits: [[0; _]; _],
            is_empty: true,
            added: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Forgets every hit, and takes its part out of the scores.
    pub fn clear(&mut self, densities: &mut Densities) {
        for (index, step, amounts) in self.added.drain(..) {
            match step {
                1 => densities.add(index, 1, -amounts),
                _ => densities.add(index, STRIDE, -amounts),
            }
        }
        (self.hits, self.is_empty) = ([[0; _]; _], true);
    }

    /// From now on it counts so many `ships` of each kind. It must be clear.
    pub fn count(&mut self, ships: &[u8]) {
        for (kind, &ships) in self.kinds.iter_mut().zip(ships) {
            kind.recount(ships).inspect(|&weight| self.capacity.add(kind.length, weight));
        }
    }

    /// For a cell that has just been closed.
    pub fn add_miss(&mut self, cell: Cell, densities: &mut Densities) {
        self.change(cell, Change { was_free: true, is_hit: false }, densities);
    }

    /// For a cell that has just been closed.
    pub fn add_hit(&mut self, cell: Cell, densities: &mut Densities) {
        self.change(cell, Change { was_free: true, is_hit: true }, densities);
    }

    /// For a hit that was closed before the wounds were cleared.
    pub fn reopen(&mut self, hit: Cell, densities: &mut Densities) {
        self.change(hit, Change { was_free: false, is_hit: true }, densities);
    }

    #[inline(never)]
    fn change(&mut self, cell: Cell, change: Change, densities: &mut Densities) {
        self.is_empty &= !change.is_hit;
        self.simd.run(
            #[inline(always)]
            || {
                self.change_line(Axis::Across, cell, change, densities);
                self.change_line(Axis::Down, cell, change, densities);
            },
        );
    }

    #[inline(always)]
    fn change_line(&mut self, axis: Axis, cell: Cell, change: Change, densities: &mut Densities) {
        let (line, place) = axis.locate(cell);
        let (free, hits) = (densities.free(axis, line), self.hits[axis as usize][line]);
        self.hits[axis as usize][line] |= u32::from(change.is_hit) << place;
        // The ends of the spans: the cell, and the hits that nothing blocks from it.
        let run = Span::new(place, place, free | hits);
        let (before, after) = (run.before.min(self.longest - 1), run.after.min(self.longest - 1));
        let firsts = hits & ((1 << place) - (1 << (place - before))) | 1 << place;
        let lasts = hits & ((2 << (place + after)) - (1 << place)) | 1 << place;
        for first in ones([firsts.into()]) {
            for last in ones([lasts.into()]) {
                let others = (hits & ((2 << last) - (1 << first))).count_ones() as usize;
                let old = if change.was_free { self.factors[others] } else { 0 };
                let new = if change.is_hit { self.factors[others + 1] } else { 0 };
                if new != old {
                    self.add_berths(axis, line, Span::new(first, last, free), new - old, densities);
                }
            }
        }
    }

    /// Adds `factor` times the berths that cover `span`, and no hit beyond it.
    #[inline(always)]
    fn add_berths(
        &mut self,
        axis: Axis,
        line: usize,
        span: Span,
        factor: i32,
        densities: &mut Densities,
    ) {
        let [before, after] = self.capacity.beside(span, 0);
        self.add(axis.index(line, before.first), axis.step(), before.weights * factor, densities);
        self.add(axis.index(line, after.first), axis.step(), after.weights * factor, densities);
        for done in further_quads(span, self.longest) {
            for quad in self.capacity.beside(span, done) {
                self.add(
                    axis.index(line, quad.first),
                    axis.step(),
                    quad.weights * factor,
                    densities,
                );
            }
        }
        let gaps = densities.free(axis, line) & ((2 << span.last()) - (1 << span.first));
        for gap in ones([gaps.into()]).map(|place| index(axis.cell(line, place))) {
            let amounts = i32x4::new([self.capacity.covering(span) * factor, 0, 0, 0]);
            self.add(gap, 1, amounts, densities);
        }
    }

    #[inline(always)]
    fn add(&mut self, index: usize, step: usize, amounts: i32x4, densities: &mut Densities) {
        densities.add(index, step, amounts);
        self.added.push((index, step, amounts));
    }
}
