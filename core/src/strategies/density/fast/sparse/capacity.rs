//! The berths of straight ships that cover a span of a row or a column, counted without listing them.
//!
//! By inclusion and exclusion, those that cover the span are all that fit between the blocked cells,
//! less those that start after its first cell, less those that end before its last, plus those that do
//! both. Each of the four is the [`Capacity`] of some run of cells.

use crate::base::simd::filled;
use crate::rules::Rules;
use crate::strategies::density::fast::span::Span;
use wide::i32x4;

/// The cells that are worked on at once.
pub(super) const QUAD: usize = 4;
/// More than the cells of a line and of the quads beyond it.
const RUNS: usize = 64;

/// The ships of one length.
pub(super) struct Kind {
    pub length: usize,
    /// How many are counted.
    pub ships: u8,
    /// Of one ship's berth.
    weight: i32,
}

impl Kind {
    /// As in the fleet, so the longest comes first. No ship is counted yet.
    pub fn all(rules: &Rules, weight: impl Fn(usize) -> u32) -> Vec<Kind> {
        let lengths = rules.fleet().kinds().iter().map(|(shape, _)| shape.size());
        lengths.map(|length| Kind { length, ships: 0, weight: weight(length) as i32 }).collect()
    }

    /// From now on it counts so many `ships`. It gives what that adds to the weight of a berth, if anything.
    pub fn recount(&mut self, ships: u8) -> Option<i32> {
        let before = std::mem::replace(&mut self.ships, ships);
        Some(self.weight * (i32::from(ships) - i32::from(before))).filter(|&weight| weight != 0)
    }
}

/// A few cells in a row beside a span.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// The place of the first along the line, which may be off the board.
    pub first: isize,
    /// For each, the weight of the berths that cover both it and the span.
    pub weights: i32x4,
}

impl Quad {
    /// Those before and after `span`, beyond so many cells that are `done`.
    #[inline(always)]
    fn beside(span: Span, done: usize, [before, after]: [[i32; QUAD]; 2]) -> [Quad; 2] {
        [
            Quad {
                first: span.first as isize - (done + QUAD) as isize,
                weights: i32x4::new(before),
            },
            Quad { first: (span.first + span.length + done) as isize, weights: i32x4::new(after) },
        ]
    }
}

/// For each number of free cells in a row, the weight of the berths that fit in them.
pub(super) struct Capacity([i32; RUNS]);

impl Capacity {
    pub const NONE: Capacity = Capacity([0; _]);

    /// Adds the berths of `length`, which each have this `weight`.
    #[inline(always)]
    pub fn add(&mut self, length: usize, weight: i32) {
        // Products of 16 bits are much cheaper.
        let berths = |cells: usize| i32::from((cells as i16 + 1 - length as i16).max(0));
        self.0 = filled(|cells| self.0[cells] + i32::from(weight as i16) * berths(cells));
    }

    #[inline(always)]
    fn of(&self, cells: usize) -> i32 {
        // The remainder spares a check of bounds.
        self.0[cells % RUNS]
    }

    /// For `cells` and the next few numbers.
    #[inline(always)]
    fn from(&self, cells: usize) -> i32x4 {
        i32x4::new(*self.0[cells..].first_chunk().expect("no run is so long"))
    }

    /// The weight of the berths that cover `span`.
    #[inline(always)]
    pub fn covering(&self, Span { length, before, after, .. }: Span) -> i32 {
        let (later, earlier) = (self.of(length - 1 + after), self.of(before + length - 1));
        self.of(before + length + after) - later - earlier + self.of(length.saturating_sub(2))
    }

    /// The quads before and after `span`, beyond so many cells that are `done`.
    #[inline(always)]
    pub fn beside(&self, span: Span, done: usize) -> [Quad; 2] {
        let Span { length, before, after, .. } = span;
        let all = self.of(before + length + after);
        // The span grows to each cell in turn. Beyond the free cells, the sum is 0 or less.
        let weights = |behind: usize, ahead: usize| {
            let not_later = i32x4::splat(all - self.of(length - 1 + ahead));
            let sum = not_later - self.from(behind + length + done) + self.from(length - 1 + done);
            (sum & sum.is_positive()).to_array()
        };
        let mut backwards = weights(after, before);
        backwards.reverse();
        Quad::beside(span, done, [backwards, weights(before, after)])
    }
}

/// For ships that reach beyond the nearest quads: the cells that are done before each further pair.
#[inline(always)]
pub(super) fn further_quads(span: Span, longest: usize) -> impl Iterator<Item = usize> {
    let reach = if longest > QUAD + 1 { span.before.max(span.after).min(longest - 1) } else { 0 };
    (1..).map(|quads| quads * QUAD).take_while(move |&done| done < reach)
}

/// The nearest quads [beside](Capacity::beside) a single cell, for any room around it.
pub(super) struct QuadTable {
    /// No more room than this makes a difference.
    reach: usize,
    /// By the room before, and then by that after.
    weights: Vec<[[i32; QUAD]; 2]>,
}

impl QuadTable {
    /// For one ship of `length` whose berths weigh 1, in a fleet with this `longest` ship.
    pub fn new(length: usize, longest: usize) -> QuadTable {
        let mut capacity = Capacity::NONE;
        capacity.add(length, 1);
        let weights = (0..longest * longest).map(|index| {
            let span =
                Span { first: 0, length: 1, before: index / longest, after: index % longest };
            capacity.beside(span, 0).map(|quad| quad.weights.to_array())
        });
        QuadTable { reach: longest - 1, weights: weights.collect() }
    }

    pub fn clear(&mut self) {
        self.weights.fill([[0; QUAD]; 2]);
    }

    /// Adds `weight` times another.
    #[inline(always)]
    pub fn add(&mut self, other: &QuadTable, weight: i32) {
        let sums = self.weights.as_flattened_mut().as_flattened_mut();
        for (sum, added) in sums.iter_mut().zip(other.weights.as_flattened().as_flattened()) {
            *sum += weight * added;
        }
    }

    #[inline(always)]
    pub fn beside(&self, span: Span) -> [Quad; 2] {
        let index = span.before.min(self.reach) * (self.reach + 1) + span.after.min(self.reach);
        Quad::beside(span, 0, self.weights[index])
    }
}
