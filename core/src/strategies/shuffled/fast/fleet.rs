//! A layout under fire in each lane.

use super::packing::{Packing, Spot};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::Rules;
use crate::strategies::engine::DealtGames;

/// Turns the right and the bottom into 63 less those, so that all four sides are tested alike.
const FAR_SIDES: u32 = 0x3f3f_0000;

/// The cells of `columns` from `start` up to `end`, in reading order. The bit of `end` is the one
/// after that of the last cell, so it is zero at the end of a word.
#[derive(Clone, Copy)]
pub(super) struct Stretch<R> {
    start: Spot<R>,
    end: Spot<R>,
    columns: Vector<R>,
}

impl<R: Register> Stretch<R> {
    #[inline(always)]
    fn empty() -> Self {
        Stretch { start: Spot::none(), end: Spot::none(), columns: Vector::zero() }
    }

    /// Word `number` of the set of these cells.
    #[inline(always)]
    pub fn in_word(&self, number: Vector<R>) -> Vector<R> {
        (self.start.onwards(number) ^ self.end.onwards(number)) & self.columns
    }
}

/// One ship of the fleet, where it lies in each lane.
pub(super) struct Ship<R> {
    pub length: u32,
    /// The left, top, right and bottom, a byte each, with [`FAR_SIDES`] flipped.
    sides: Vector<R>,
    pub cells: Stretch<R>,
    /// How many of its cells have not been hit, and in the high half its length.
    health: Vector<R>,
    full_health: Vector<R>,
}

impl<R: Register> Ship<R> {
    /// The column and row of the top or left end.
    #[inline(always)]
    pub fn first(&self) -> (Vector<R>, Vector<R>) {
        (self.sides & Vector::all(0xff), self.sides >> 8 & Vector::all(0xff))
    }

    #[inline(always)]
    fn last(&self) -> (Vector<R>, Vector<R>) {
        let sides = self.sides ^ Vector::all(FAR_SIDES);
        (sides >> 16 & Vector::all(0xff), sides >> 24)
    }

    /// A mask.
    #[inline(always)]
    pub fn is_across(&self) -> Vector<R> {
        self.first().1.equals(self.last().1)
    }

    /// A mask.
    #[inline(always)]
    pub fn is_whole(&self) -> Vector<R> {
        self.health.equals(self.full_health)
    }

    /// A mask of the lanes in which it lies on the cell that has these `sides`.
    #[inline(always)]
    fn is_on(&self, sides: Vector<R>) -> Vector<R> {
        self.sides.bytes_beyond(sides).is_zero()
    }
}

/// The sides of the cell at `hit`, in the form of a ship's. Where there is no hit, its word must
/// be the one after the last, so that it is on no ship.
#[inline(always)]
fn sides_of<R: Register>(hit: Spot<R>, packing: Packing) -> Vector<R> {
    let cell = packing.column_and_row(hit);
    cell | cell << 16 ^ Vector::all(FAR_SIDES)
}

pub(super) struct FleetLanes<R> {
    /// The longest first.
    pub ships: Vec<Ship<R>>,
}

impl<R: Register> FleetLanes<R> {
    pub fn new(rules: &Rules) -> Self {
        let none = Vector::zero();
        let ship = |&length| Ship {
            length: length as u32,
            sides: none,
            cells: Stretch::empty(),
            health: none,
            full_health: Vector::all(length as u32 * 0x1_0001),
        };
        FleetLanes { ships: rules.fleet().lengths().iter().map(ship).collect() }
    }

    /// Takes the layouts of `batch` from index `first`. Lanes beyond its end repeat the first.
    #[inline(always)]
    pub fn reset(&mut self, packing: Packing, batch: DealtGames, first: usize) {
        let count = Vector::<R>::LANES.min(batch.games.count - first);
        for (index, ship) in self.ships.iter_mut().enumerate() {
            let (used, spare) = ship.sides.lanes_mut().split_at_mut(count);
            for (sides, layout) in used.iter_mut().zip(batch.layouts.iter().skip(first)) {
                *sides = layout[index].packed() ^ FAR_SIDES;
            }
            spare.fill(used[0]);
        }
        // What was written lane by lane cannot be read at once.
        for ship in &mut self.ships {
            let ((left, top), (right, bottom)) = (ship.first(), ship.last());
            let last = packing.spot(right, bottom);
            ship.cells = Stretch {
                start: packing.spot(left, top),
                end: Spot { bit: last.bit + last.bit, ..last },
                columns: packing.column(left) | ship.is_across(),
            };
            ship.health = ship.full_health;
        }
    }

    /// Takes in a new hit, and returns the length of the ship that it sinks, or zero.
    #[inline(always)]
    pub fn strike(&mut self, hit: Spot<R>, packing: Packing) -> Vector<R> {
        let sides = sides_of(hit, packing);
        let mut health = Vector::zero();
        for ship in &mut self.ships {
            let struck = ship.is_on(sides);
            // To add a mask is to take one away.
            ship.health += struck;
            health |= ship.health & struck;
        }
        health >> 16 & (health << 16).is_zero()
    }

    /// The cells of the ship that `hit` has sunk, if any.
    #[inline(always)]
    pub fn wreck(&self, hit: Spot<R>, packing: Packing) -> Stretch<R> {
        let sides = sides_of(hit, packing);
        let mut wreck = Stretch::empty();
        for ship in &self.ships {
            let sunk = ship.is_on(sides) & (ship.health << 16).is_zero();
            wreck.start.add(sunk, ship.cells.start);
            wreck.end.add(sunk, ship.cells.end);
            wreck.columns |= ship.cells.columns & sunk;
        }
        wreck
    }
}
