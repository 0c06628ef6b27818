//! Two ships of an attempt at a layout, one in each half of every lane.
//!
//! A cell takes a half: its column in the low byte, and its row in the high one.

use super::redraw::ShipBerths;
use crate::base::simd::vector::{Register, Vector};
use crate::rules::{Berth, Board};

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

    #[inline(always)]
    pub fn swapped(self) -> Self {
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
    pub fn gap_to(self, other: Self) -> Vector<R> {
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

/// The berths from which the two ships are drawn.
pub(super) struct PairBerths<'a, R> {
    ships: Vec<&'a ShipBerths>,
    counts: Vector<R>,
    unfair: Vector<R>,
    /// Where the tables have every berth on the board, this is quicker than looking one up.
    numbering: Option<Numbering<R>>,
}

impl<'a, R: Register> PairBerths<'a, R> {
    pub fn new(ships: Vec<&'a ShipBerths>, whole_board: Option<Board>) -> Self {
        PairBerths {
            counts: in_halves(&ships, |ship| ship.table.len()),
            unfair: in_halves(&ships, |ship| ship.unfair.into()) ^ Vector::all(SIGNS),
            numbering: whole_board.map(|board| Numbering::new(board, &ships)),
            ships,
        }
    }

    /// A mask of the halves whose random `bits` spoil the attempt.
    #[inline(always)]
    pub fn are_unfair(&self, bits: Vector<R>) -> Vector<R> {
        (bits.times_small(self.counts) ^ Vector::all(SIGNS)).halves_below(self.unfair)
    }

    #[inline(always)]
    pub fn draw(&self, bits: Vector<R>) -> Ends<R> {
        let numbers = bits.halves_times_high(self.counts);
        match &self.numbering {
            Some(numbering) => numbering.ends(numbers),
            None => self.look_up(numbers),
        }
    }

    #[inline(always)]
    fn look_up(&self, numbers: Vector<R>) -> Ends<R> {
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

/// A `value` of each ship in its half of every lane, and zero where there is no ship.
fn in_halves<R: Register>(
    ships: &[&ShipBerths],
    value: impl Fn(&ShipBerths) -> usize,
) -> Vector<R> {
    let half = |index: usize| ships.get(index).map_or(0, |ship| value(ship) as u32);
    Vector::all(half(0) | half(1) << 16)
}

/// A value that depends on which way a ship lies.
struct ByDirection<R> {
    down: Vector<R>,
    /// The bits in which the value across differs.
    change: Vector<R>,
}

impl<R: Register> ByDirection<R> {
    /// `value` is given the ship's length, and whether it lies across.
    fn new(ships: &[&ShipBerths], value: impl Fn(usize, bool) -> usize) -> Self {
        let down = in_halves(ships, |ship| value(ship.length, false));
        ByDirection { down, change: down ^ in_halves(ships, |ship| value(ship.length, true)) }
    }

    #[inline(always)]
    fn given(&self, is_across: Vector<R>) -> Vector<R> {
        self.down ^ self.change & is_across
    }
}

/// Gives the berth at a place in [`Berth::all`] by arithmetic.
struct Numbering<R> {
    /// The number of berths across, which come before those down.
    across: Vector<R>,
    /// 2^16 over the number of berths that start in a row.
    inverse: ByDirection<R>,
    /// What each row adds to a berth's number, to make its first cell.
    per_row: ByDirection<R>,
    /// From the first cell to the last.
    extent: ByDirection<R>,
    absent: Vector<R>,
}

impl<R: Register> Numbering<R> {
    fn new(board: Board, ships: &[&ShipBerths]) -> Self {
        let in_a_row = |length: usize, is_across| {
            if is_across { (board.width() + 1).saturating_sub(length) } else { board.width() }
        };
        let step = |is_across| if is_across { 1 } else { 1 << 8 };
        Numbering {
            across: in_halves(ships, |ship| in_a_row(ship.length, true) * board.height()),
            inverse: ByDirection::new(ships, |length, way| 0xffff / in_a_row(length, way).max(1)),
            per_row: ByDirection::new(ships, |length, way| (1 << 8) - in_a_row(length, way)),
            extent: ByDirection::new(ships, |length, way| (length - 1) * step(way)),
            absent: Vector::all(if ships.len() == 1 { NOWHERE << 16 } else { 0 }),
        }
    }

    #[inline(always)]
    fn ends(&self, numbers: Vector<R>) -> Ends<R> {
        let is_across = numbers.halves_below(self.across);
        let numbers = numbers - (self.across & !is_across);
        let rows =
            (numbers + Vector::all(0x1_0001)).halves_times_high(self.inverse.given(is_across));
        let first = (numbers + rows.times_small(self.per_row.given(is_across))) | self.absent;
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
                let ship = ShipBerths { length: 1 + index / 26 / 26, table: Vec::new(), unfair: 0 };
                let numbering = Numbering::<R>::new(board, &[&ship, &ship]);
                for (number, berth) in (0..).zip(Berth::all(board, ship.length)) {
                    let ends = numbering.ends(Vector::all(number << 16 | number));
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
