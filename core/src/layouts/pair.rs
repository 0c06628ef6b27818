//! Two ships of an attempt at a layout, one in each half of every lane.
//!
//! A cell takes a half: its column in the low byte, and its row in the high one.

use super::redraw::{Redraw, ShipBerths};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::{Berth, Board};
use std::sync::Arc;

/// Where the second ship lies if there is none: too far off the board to clash.
const NOWHERE: u32 = 0x4040;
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

    /// Zero in a half where these `claims` meet the other ship of `self`, or an `earlier` one, and
    /// positive elsewhere.
    #[inline(always)]
    pub fn gaps(self, claims: Self, earlier: &[Self]) -> Vector<R> {
        let swapped = claims.swapped();
        let mut gaps = swapped.gap_to(self);
        for &other in earlier {
            gaps = gaps.halves_min(claims.gap_to(other)).halves_min(swapped.gap_to(other));
        }
        gaps
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Ends { first: self.first.swapped(), last: self.last.swapped() }
    }

    /// With so many more columns and rows on every side.
    #[inline(always)]
    pub fn widened(self, [columns, rows]: [u32; 2]) -> Self {
        let reach = Vector::all((columns | rows << 8) * 0x1_0001);
        Ends { first: self.first.bytes_beyond(reach), last: self.last + reach }
    }

    /// Zero in a half where the two overlap, and positive elsewhere.
    #[inline(always)]
    fn gap_to(self, other: Self) -> Vector<R> {
        self.first.bytes_beyond(other.last) | other.first.bytes_beyond(self.last)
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
    /// Where the tables have every berth on the board, this is quicker than looking one up.
    numbering: Option<Numbering>,
}

impl<'a> PairBerths<'a> {
    pub fn new(redraw: &'a Redraw, pair: usize) -> Self {
        let ships: Vec<_> = redraw.ships.iter().skip(2 * pair).take(2).map(Arc::as_ref).collect();
        PairBerths {
            counts: in_halves(&ships, |ship| ship.table.len()),
            unfair: in_halves(&ships, |ship| ship.unfair.into()) ^ SIGNS,
            numbering: redraw.whole_board.map(|board| Numbering::new(board, &ships)),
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

    /// Writes the draw of each of `bits`, with `margin` more cells to the right and below. Two such
    /// ships overlap just where they lie within that margin of each other.
    #[inline(always)]
    pub fn draw_each<'b, R: Register>(
        &self,
        bits: &[Vector<R>],
        margin: u32,
        ends: impl Iterator<Item = &'b mut Ends<R>>,
    ) {
        // Copies stay in registers.
        let (counts, margin) = (Vector::all(self.counts), margin * 0x0101_0101);
        let numbering = self.numbering.map(|numbering| numbering.lengthened(margin));
        for (ends, bits) in ends.zip(bits) {
            let numbers = bits.halves_times_high(counts);
            if let Some(numbering) = &numbering {
                *ends = numbering.ends(numbers);
            } else {
                *ends = self.look_up(numbers);
                ends.last += Vector::all(margin);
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
            ends.last.lanes_mut()[lane] = low >> 16 | high & 0xffff_0000;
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
    /// The bits in which the value across differs.
    change: u32,
}

impl ByDirection {
    /// `value` is given the ship's length, and whether it lies across.
    fn new(ships: &[&ShipBerths], value: impl Fn(usize, bool) -> usize) -> Self {
        let down = in_halves(ships, |ship| value(ship.length, false));
        ByDirection { down, change: down ^ in_halves(ships, |ship| value(ship.length, true)) }
    }

    #[inline(always)]
    fn given<R: Register>(self, is_across: Vector<R>) -> Vector<R> {
        Vector::all(self.down) ^ Vector::all(self.change) & is_across
    }
}

/// Gives the berth at a place in [`Berth::all`] by arithmetic.
#[derive(Clone, Copy)]
struct Numbering {
    /// The number of berths across, which come before those down.
    across: u32,
    /// 2^16 over the number of berths that start in a row.
    inverse: ByDirection,
    /// What each row adds to a berth's number, to make its first cell.
    per_row: ByDirection,
    /// From the first cell to the last.
    extent: ByDirection,
}

impl Numbering {
    fn new(board: Board, ships: &[&ShipBerths]) -> Self {
        let in_a_row = |length: usize, is_across| {
            if is_across { (board.width() + 1).saturating_sub(length) } else { board.width() }
        };
        let step = |is_across| if is_across { 1 } else { 1 << 8 };
        // Where there is no second ship, its number is zero, and taking this off sends it nowhere.
        let absent = if ships.len() == 1 { (NOWHERE << 16).wrapping_neg() } else { 0 };
        Numbering {
            across: absent | in_halves(ships, |ship| in_a_row(ship.length, true) * board.height()),
            inverse: ByDirection::new(ships, |length, way| 0xffff / in_a_row(length, way).max(1)),
            per_row: ByDirection::new(ships, |length, way| (1 << 8) - in_a_row(length, way)),
            extent: ByDirection::new(ships, |length, way| (length - 1) * step(way)),
        }
    }

    #[inline(always)]
    fn lengthened(self, margin: u32) -> Self {
        let down = self.extent.down + margin;
        let across = (self.extent.down ^ self.extent.change) + margin;
        Numbering { extent: ByDirection { down, change: down ^ across }, ..self }
    }

    #[inline(always)]
    fn ends<R: Register>(&self, numbers: Vector<R>) -> Ends<R> {
        let is_across = numbers.halves_below(Vector::all(self.across));
        let numbers = numbers - (Vector::all(self.across) & !is_across);
        let rows =
            (numbers + Vector::all(0x1_0001)).halves_times_high(self.inverse.given(is_across));
        let first = numbers + rows.times_small(self.per_row.given(is_across));
        Ends { first, last: first + self.extent.given(is_across) }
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
                let numbering = Numbering::new(board, &[&ship, &ship]);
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
