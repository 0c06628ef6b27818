//! A layout under fire in each lane: the referee's part of every fast path.

use crate::base::simd::{LANES, Lanes, Word};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};

/// A shot in each lane; `column` is a single bit, or zero for no shot.
#[derive(Default)]
pub(crate) struct Shots<W: Word> {
    pub row: Lanes<W>,
    pub column: Lanes<W>,
}

impl<W: Word> Shots<W> {
    /// The shot of `lane`, as a set of columns in row `number`.
    #[inline(always)]
    pub fn in_row(&self, number: usize, lane: usize) -> W {
        self.column[lane].when(self.row[lane] == W::of(number as u32))
    }

    #[inline(always)]
    pub fn cell(&self, lane: usize) -> Cell {
        let column = self.column[lane].into().trailing_zeros();
        Cell::at(column as usize, self.row[lane].into() as usize)
    }
}

/// A rectangle in each lane: `columns` in the `height` rows from `top`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rectangle<W: Word> {
    pub columns: Lanes<W>,
    pub top: Lanes<W>,
    pub height: Lanes<W>,
}

impl<W: Word> Rectangle<W> {
    /// The rectangle of `lane`, as a set of columns in `row`.
    #[inline(always)]
    pub fn in_row(&self, row: W, lane: usize) -> W {
        self.columns[lane].when(row.minus(self.top[lane]) < self.height[lane])
    }
}

/// What the shots did.
#[derive(Default)]
pub(crate) struct Damage<W: Word> {
    /// All ones in a lane that hit.
    pub hit: Lanes<W>,
    /// The ship that sank and its length, or zeros.
    pub wreck: Rectangle<W>,
    pub sunk_length: Lanes<W>,
}

impl<W: Word> Damage<W> {
    /// Where the ship lay that sank in `lane`.
    #[inline(always)]
    pub fn berth(&self, lane: usize) -> Berth {
        let number = |lanes: &Lanes<W>| lanes[lane].into() as usize;
        let left = number(&self.wreck.columns).trailing_zeros() as usize;
        let first = Cell::at(left, number(&self.wreck.top));
        let is_vertical = number(&self.wreck.height) > 1;
        Berth::starting(first, number(&self.sunk_length), is_vertical)
    }
}

/// One ship of the fleet, where it lies in each lane.
#[derive(Clone, Copy)]
pub(crate) struct LaneShip<W: Word> {
    pub area: Rectangle<W>,
    pub length: W,
    /// How many of its cells have not been hit.
    pub cells_left: Lanes<W>,
}

/// A layout in each lane.
pub(crate) struct LaneFleet<W: Word> {
    pub each: Vec<LaneShip<W>>,
    /// How many ship cells have not been hit.
    pub cells_left: Lanes<W>,
}

impl<W: Word> LaneFleet<W> {
    pub fn new(rules: &Rules) -> Self {
        let none = Lanes::default();
        let ship = |&length| LaneShip {
            area: Rectangle::default(),
            length: W::of(length as u32),
            cells_left: none,
        };
        LaneFleet { each: rules.fleet().lengths().iter().map(ship).collect(), cells_left: none }
    }

    /// Starts new games, in which each ship lies at `berth(lane, ship)`.
    #[inline(always)]
    pub fn reset(&mut self, berth: impl Fn(usize, usize) -> Berth) {
        let mut cells = W::ZERO;
        for (index, ship) in self.each.iter_mut().enumerate() {
            let mut berths = Lanes::default();
            for lane in 0..LANES {
                berths[lane] = berth(lane, index);
            }
            for lane in 0..LANES {
                let [_, top, _, bottom] = berths[lane].sides();
                ship.area.columns[lane] = W::of(berths[lane].columns());
                ship.area.top[lane] = W::of(top);
                ship.area.height[lane] = W::of(bottom + 1 - top);
            }
            ship.cells_left = Lanes::all(ship.length);
            cells = cells.plus(ship.length);
        }
        self.cells_left = Lanes::all(cells);
    }

    /// Takes over the game in lane `from` of `other`.
    #[inline(always)]
    pub fn adopt(&mut self, lane: usize, other: &Self, from: usize) {
        for (ship, other) in self.each.iter_mut().zip(&other.each) {
            ship.area.columns[lane] = other.area.columns[from];
            ship.area.top[lane] = other.area.top[from];
            ship.area.height[lane] = other.area.height[from];
            ship.cells_left[lane] = other.cells_left[from];
        }
        self.cells_left[lane] = other.cells_left[from];
    }

    /// Fires `shots`, none of which may be a repeat.
    #[inline(always)]
    pub fn strike(&mut self, shots: &Shots<W>) -> Damage<W> {
        let mut damage = Damage::<W>::default();
        for ship in &mut self.each {
            for lane in 0..LANES {
                let hit = ship.area.in_row(shots.row[lane], lane) & shots.column[lane] != W::ZERO;
                let sinks = hit & (ship.cells_left[lane] == W::ONE);
                ship.cells_left[lane] = ship.cells_left[lane].minus(W::ONE.when(hit));
                damage.hit[lane] |= (!W::ZERO).when(hit);
                damage.sunk_length[lane] |= ship.length.when(sinks);
                damage.wreck.columns[lane] |= ship.area.columns[lane].when(sinks);
                damage.wreck.top[lane] |= ship.area.top[lane].when(sinks);
                damage.wreck.height[lane] |= ship.area.height[lane].when(sinks);
            }
        }
        for lane in 0..LANES {
            self.cells_left[lane] = self.cells_left[lane].minus(damage.hit[lane] & W::ONE);
        }
        damage
    }
}
