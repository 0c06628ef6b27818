//! The berths of straight ships that cover a span of a row or a column, counted without listing them.
//!
//! By inclusion and exclusion, those that cover the span are all that fit between the blocked cells,
//! less those that start after its first cell, less those that end before its last, plus those that do
//! both. Each of the four is the [`Capacity`] of some run of cells.

use super::super::span::Span;
use crate::base::simd::filled;
use crate::rules::Rules;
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

/// For each number of free cells in a row, the weight of the berths that fit in them.
#[derive(Clone)]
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

    /// Visits the cells on both sides of `span`, as far as the `longest` ship may reach.
    #[inline(always)]
    pub fn around(&self, span: Span, longest: usize, mut visit: impl FnMut(Quad)) {
        self.visit_quads(span, 0, &mut visit);
        let mut done = QUAD;
        if done + 1 < longest {
            while done < span.before.max(span.after).min(longest - 1) {
                self.visit_quads(span, done, &mut visit);
                done += QUAD;
            }
        }
    }

    /// Visits a quad on each side of `span`, beyond so many cells that are `done`.
    #[inline(always)]
    fn visit_quads(&self, span: Span, done: usize, visit: &mut impl FnMut(Quad)) {
        let Span { first, length, before, after } = span;
        let all = self.of(before + length + after);
        // The span grows to each cell in turn. Beyond the free cells, the sum is 0 or less.
        let weights = |behind: usize, ahead: usize| {
            let not_later = i32x4::splat(all - self.of(length - 1 + ahead));
            let sum = not_later - self.from(behind + length + done) + self.from(length - 1 + done);
            sum & sum.is_positive()
        };
        visit(Quad { first: (first + length + done) as isize, weights: weights(before, after) });
        let mut backwards = weights(after, before).to_array();
        backwards.reverse();
        visit(Quad { first: first as isize - (done + QUAD) as isize, weights: backwards.into() });
    }
}
