//! Two ships of an attempt at a layout, one in each half of every lane.
//!
//! A cell takes a half: its column in the low byte, and its row in the high one.

use super::redraw::{Redraw, ShipBerths};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::{Berth, Board};
use std::sync::Arc;

/// Where the second ship lies if there is none: too far off the board to clash.
const NOWHERE: u32 = 0x4040;
/// Steps for the cells of both halves.
pub(super) const ONE_COLUMN: u32 = 0x0001_0001;
pub(super) const ONE_ROW: u32 = 0x0100_0100;
/// Flipped, a half compares without its sign.
const SIGNS: u32 = 0x8000_8000;

/// Where the two ships lie.
#[derive(Clone, Copy)]
pub(super) struct Ends<R> {
    first: Vector<R>,
    last: Vector<R>,
}

impl<R: Register> Ends<R> {
    #[inline(always)]
    pub fn none() -> Self {
        Ends { first: Vector::zero(), last: Vector::zero() }
    }

    /// A mask of the halves where these `claims` miss the other ship of `self`, and each `earlier` one.
    #[inline(always)]
    pub fn gaps(self, claims: Self, earlier: &[Self]) -> Vector<R> {
        let swapped = claims.swapped();
        let mut gaps = swapped.misses(self);
        for &other in earlier {
            gaps &= claims.misses(other) & swapped.misses(other);
        }
        gaps
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Ends { first: self.first.swapped(), last: self.last.swapped() }
    }

    /// With the columns and rows of `reach` added on every side.
    #[inline(always)]
    pub fn widened(self, reach: u32) -> Self {
        let reach = Vector::all(reach);
        Ends { first: self.first.bytes_beyond(reach), last: self.last + reach }
    }

    /// A mask of the halves where the two do not overlap. Each cannot lie beyond the other, so the
    /// two distances are equal only if both are zero.
    #[inline(always)]
    pub fn misses(self, other: Self) -> Vector<R> {
        !self.first.bytes_beyond(other.last).halves_equal(other.first.bytes_beyond(self.last))
    }

    #[inline(always)]
    pub fn berths(&self, lane: usize) -> [Berth; 2] {
        let (first, last) = (self.first.lanes()[lane], self.last.lanes()[lane]);
        let low = first & 0xffff | last << 16;
        let high = first >> 16 | last & 0xffff_0000;
        [Berth::from_packed(low), Berth::from_packed(high)]
    }
}

/// The berths from which the two ships are drawn. A `u32` here has a value for each, in its half.
pub(super) struct PairBerths<'a> {
    ships: Vec<&'a ShipBerths>,
    counts: u32,
    unfair: u32,
    /// What is added to the last cell.
    margin: u32,
    /// Where the tables have every berth on the board, this is quicker than looking one up.
    numbering: Option<Numbering>,
}

impl<'a> PairBerths<'a> {
    pub fn new(redraw: &'a Redraw, pair: usize) -> Self {
        let ships = redraw.ships.iter().skip(2 * pair).take(2).map(Arc::as_ref);
        PairBerths::of(redraw, ships.collect(), 0)
    }

    /// One ship in both halves, for two attempts. It has `margin` more cells to the right and below, so
    /// that two such ships overlap just where they lie within that margin of each other.
    pub fn twice(redraw: &'a Redraw, ship: usize, margin: u32) -> Self {
        PairBerths::of(redraw, vec![&redraw.ships[ship]; 2], margin * (ONE_COLUMN | ONE_ROW))
    }

    fn of(redraw: &Redraw, ships: Vec<&'a ShipBerths>, margin: u32) -> Self {
        let numbering = redraw.whole_board.and_then(|board| Numbering::new(board, &ships));
        PairBerths {
            counts: in_halves(&ships, |ship| ship.table.len()),
            unfair: in_halves(&ships, |ship| ship.unfair.into()) ^ SIGNS,
            margin,
            numbering: numbering.map(|numbering| numbering.lengthened(margin)),
            ships,
        }
    }

    /// A mask of the halves whose random `bits` spoil the attempt.
    #[inline(always)]
    pub fn are_unfair<R: Register>(&self, bits: Vector<R>) -> Vector<R> {
        let remainders = bits.times_small(Vector::all(self.counts)) ^ Vector::all(SIGNS);
        remainders.halves_below(Vector::all(self.unfair))
    }

    #[inline(always)]
    pub fn draw<R: Register>(&self, bits: Vector<R>) -> Ends<R> {
        let numbers = bits.halves_times_high(Vector::all(self.counts));
        match &self.numbering {
            Some(numbering) => numbering.ends(numbers),
            None => self.look_up(numbers),
        }
    }

    /// Writes the draw of each of `bits`.
    #[inline(always)]
    pub fn draw_each<R: Register>(&self, bits: &[Vector<R>], ends: &mut [Ends<R>]) {
        // Copies stay in registers.
        let counts = Vector::all(self.counts);
        if let Some(numbering) = self.numbering {
            for (ends, bits) in ends.iter_mut().zip(bits) {
                *ends = numbering.ends(bits.halves_times_high(counts));
            }
        } else {
            for (ends, bits) in ends.iter_mut().zip(bits) {
                *ends = self.look_up(bits.halves_times_high(counts));
            }
        }
    }

    #[inline(always)]
    fn look_up<R: Register>(&self, numbers: Vector<R>) -> Ends<R> {
        let mut ends = Ends::none();
        for (lane, &both) in numbers.lanes().iter().enumerate() {
            let low = self.ships[0].table[both as usize & 0xffff].packed();
            let high = match self.ships.get(1) {
                Some(ship) => ship.table[both as usize >> 16].packed(),
                None => NOWHERE << 16 | NOWHERE,
            };
            ends.first.lanes_mut()[lane] = low & 0xffff | high << 16;
            ends.last.lanes_mut()[lane] = (low >> 16 | high & 0xffff_0000) + self.margin;
        }
        ends
    }
}

/// A `value` of each ship in its half, and zero where there is no ship.
fn in_halves(ships: &[&ShipBerths], value: impl Fn(&ShipBerths) -> usize) -> u32 {
    let half = |index: usize| ships.get(index).map_or(0, |ship| value(ship) as u32);
    half(0) | half(1) << 16
}

/// A value that depends on which way a ship lies.
#[derive(Clone, Copy)]
struct ByDirection {
    down: u32,
    across: u32,
}

impl ByDirection {
    /// `value` is given the ship's length, and whether it lies across.
    fn new(ships: &[&ShipBerths], value: impl Fn(usize, bool) -> usize) -> Self {
        let [down, across] =
            [false, true].map(|way| in_halves(ships, |ship| value(ship.length, way)));
        ByDirection { down, across }
    }

    #[inline(always)]
    fn given<R: Register>(self, is_down: Vector<R>) -> Vector<R> {
        Vector::all(self.across).halves_replaced(is_down, Vector::all(self.down))
    }
}

/// Gives the berth at a place in [`Berth::all`] by arithmetic.
#[derive(Clone, Copy)]
struct Numbering {
    /// The number of the last berth across, or -1. Those down come after it.
    last_across: u32,
    /// What takes the number of a berth down to its place among those.
    to_place: u32,
    /// 2^16 over the number of berths that start in a row, rounded up.
    inverse: ByDirection,
    /// What each row adds to a berth's place, to make its first cell.
    per_row: ByDirection,
    /// From the first cell to the last.
    extent: ByDirection,
}

impl Numbering {
    /// `None` where a row has just one berth, for 2^16 does not fit a half.
    fn new(board: Board, ships: &[&ShipBerths]) -> Option<Self> {
        let in_a_row = |length: usize, is_across| {
            if is_across { (board.width() + 1).saturating_sub(length) } else { board.width() }
        };
        let step = |is_across| if is_across { 1 } else { 1 << 8 };
        let across = |length| in_a_row(length, true) * board.height();
        if ships.iter().any(|ship| board.width() == 1 || board.width() == ship.length) {
            return None;
        }
        // The number of a ship that is not there is zero, and it lies down.
        let (no_berth_across, to_nowhere) =
            if ships.len() == 1 { (0xffff << 16, NOWHERE << 16) } else { (0, 0) };
        Some(Numbering {
            last_across: no_berth_across
                | in_halves(ships, |ship| across(ship.length).wrapping_sub(1) & 0xffff),
            to_place: to_nowhere
                | in_halves(ships, |ship| across(ship.length).wrapping_neg() & 0xffff),
            inverse: ByDirection::new(ships, |length, way| {
                (1_usize << 16).div_ceil(in_a_row(length, way).max(2))
            }),
            per_row: ByDirection::new(ships, |length, way| (1 << 8) - in_a_row(length, way)),
            extent: ByDirection::new(ships, |length, way| (length - 1) * step(way)),
        })
    }

    fn lengthened(self, margin: u32) -> Self {
        let ByDirection { down, across } = self.extent;
        Numbering { extent: ByDirection { down: down + margin, across: across + margin }, ..self }
    }

    #[inline(always)]
    fn ends<R: Register>(&self, numbers: Vector<R>) -> Ends<R> {
        let is_down = Vector::all(self.last_across).halves_below(numbers);
        let places = numbers.halves_plus_in(is_down, Vector::all(self.to_place));
        let rows = places.halves_times_high(self.inverse.given(is_down));
        let first = places + rows.times_small(self.per_row.given(is_down));
        Ends { first, last: first + self.extent.given(is_down) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::{RegisterTask, Simd};

    struct EveryBerth;

    impl RegisterTask for EveryBerth {
        type Output = ();

        fn run<R: Register>(self) {
            for index in 0..26 * 26 * 26 {
                let board = Board::new(1 + index % 26, 1 + index / 26 % 26).unwrap();
                let ship = ShipBerths { length: 1 + index / 26 / 26, ..ShipBerths::default() };
                let Some(numbering) = Numbering::new(board, &[&ship, &ship]) else {
                    assert!([1, ship.length].contains(&board.width()));
                    continue;
                };
                for (number, berth) in (0..).zip(Berth::all(board, ship.length)) {
                    let ends = numbering.ends(Vector::<R>::all(number << 16 | number));
                    assert_eq!(ends.berths(0), [berth; 2]);
                }
            }
        }
    }

    #[test]
    fn the_numbering_gives_every_berth_of_every_board_in_order() {
        Simd::available().next().unwrap().with_registers(EveryBerth);
    }
}
