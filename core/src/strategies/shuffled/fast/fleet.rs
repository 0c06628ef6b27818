//! A layout under fire in each lane.

use super::packing::{Packing, Spot};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::Rules;
use crate::strategies::engine::DealtGames;

/// The cells of `columns` whose positions are in `start..end`.
#[derive(Clone, Copy)]
pub(super) struct Stretch<R> {
    start: Vector<R>,
    end: Vector<R>,
    columns: Vector<R>,
}

impl<R: Register> Stretch<R> {
    #[inline(always)]
    fn empty() -> Self {
        Stretch { start: Vector::zero(), end: Vector::zero(), columns: Vector::zero() }
    }

    /// Word `number` of the set of these cells.
    #[inline(always)]
    pub fn in_word(&self, number: Vector<R>) -> Vector<R> {
        Spot::at(self.start).onwards(number) & !Spot::at(self.end).onwards(number) & self.columns
    }
}

/// One ship of the fleet, where it lies in each lane.
pub(super) struct Ship<R> {
    pub length: u32,
    /// The left, top, right and bottom, a byte each.
    sides: Vector<R>,
    pub cells: Stretch<R>,
    /// How many of its cells have not been hit.
    pub cells_left: Vector<R>,
}

impl<R: Register> Ship<R> {
    /// The column and row of the top or left end.
    #[inline(always)]
    pub fn first(&self) -> (Vector<R>, Vector<R>) {
        (self.sides & Vector::all(0xff), self.sides >> 8 & Vector::all(0xff))
    }

    #[inline(always)]
    fn last(&self) -> (Vector<R>, Vector<R>) {
        (self.sides >> 16 & Vector::all(0xff), self.sides >> 24)
    }

    /// A mask.
    #[inline(always)]
    pub fn is_across(&self) -> Vector<R> {
        self.first().1.equals(self.last().1)
    }

    /// A mask of the lanes in which `hit`, which is at `position`, is on this ship.
    #[inline(always)]
    fn is_on(&self, hit: Spot<R>, position: Vector<R>) -> Vector<R> {
        let Stretch { start, end, columns } = self.cells;
        position.below(end) & !(position.below(start) | (hit.bit & columns).is_zero())
    }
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
            cells_left: none,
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
                *sides = layout[index].packed();
            }
            spare.fill(used[0]);
            let ((left, top), (right, bottom)) = (ship.first(), ship.last());
            ship.cells = Stretch {
                start: packing.position(left, top),
                end: packing.position(right, bottom) + Vector::all(1),
                columns: packing.column(left) | ship.is_across(),
            };
            ship.cells_left = Vector::all(ship.length);
        }
    }

    /// Takes in a new hit, and returns the length of the ship that it sinks, or zero.
    #[inline(always)]
    pub fn strike(&mut self, hit: Spot<R>) -> Vector<R> {
        let position = hit.position();
        let (mut length, mut cells_left) = (Vector::zero(), Vector::zero());
        for ship in &mut self.ships {
            let struck = ship.is_on(hit, position);
            length |= Vector::all(ship.length) & struck;
            cells_left |= ship.cells_left & struck;
            ship.cells_left = ship.cells_left.replaced(struck, ship.cells_left - Vector::all(1));
        }
        length & cells_left.equals(Vector::all(1))
    }

    /// The cells of the ship that `hit` has sunk, if any.
    #[inline(always)]
    pub fn wreck(&self, hit: Spot<R>) -> Stretch<R> {
        let position = hit.position();
        let mut wreck = Stretch::empty();
        for ship in &self.ships {
            let sunk = ship.is_on(hit, position) & ship.cells_left.is_zero();
            wreck.start |= ship.cells.start & sunk;
            wreck.end |= ship.cells.end & sunk;
            wreck.columns |= ship.cells.columns & sunk;
        }
        wreck
    }
}
