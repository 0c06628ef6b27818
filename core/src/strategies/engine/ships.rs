//! A layout under fire in each lane: the referee's part of every fast path.

use crate::base::simd::{LANES, Lanes, Word};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};

/// A shot in each lane; `column` is a single bit, or zero for no shot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shots<W: Word> {
    pub code: Lanes<W>,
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
        Cell::from_code(self.code[lane].into() as u16)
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
pub(crate) struct Damage<W: Word> {
    /// All ones in a lane that hit.
    pub hit: Lanes<W>,
    /// The length of the ship that sank, or zero.
    pub sunk_length: Lanes<W>,
}

/// One ship of the fleet, where it lies in each lane.
#[derive(Clone, Copy)]
pub(crate) struct LaneShip<W: Word> {
    pub area: Rectangle<W>,
    pub length: W,
    /// How many of its cells have not been hit.
    pub cells_left: Lanes<W>,
}

impl<W: Word> LaneShip<W> {
    /// All ones in the lanes where it lies on the shot.
    #[inline(always)]
    pub fn hit_by(&self, shots: &Shots<W>) -> Lanes<W> {
        let is_hit = |lane| self.area.in_row(shots.row[lane], lane) & shots.column[lane] != W::ZERO;
        Lanes::from_fn(|lane| (!W::ZERO).when(is_hit(lane)))
    }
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
        let ([mut hit, mut sunk_length], shots) = ([Lanes::all(W::ZERO); 2], *shots);
        for ship in &mut self.each {
            let (on_ship, length) = (ship.hit_by(&shots), ship.length);
            // All ones are -1.
            let left = Lanes::from_fn(|lane| ship.cells_left[lane].plus(on_ship[lane]));
            ship.cells_left = left;
            hit = Lanes::from_fn(|lane| hit[lane] | on_ship[lane]);
            sunk_length = Lanes::from_fn(|lane| {
                sunk_length[lane] | (length & on_ship[lane]).when(left[lane] == W::ZERO)
            });
        }
        self.cells_left = Lanes::from_fn(|lane| self.cells_left[lane].plus(hit[lane]));
        Damage { hit, sunk_length }
    }

    /// Where the ship lies that is on `cell` in `lane`.
    pub fn berth_at(&self, lane: usize, cell: Cell) -> Berth {
        let row = W::of(cell.row() as u32);
        let is_on =
            |ship: &&LaneShip<W>| ship.area.in_row(row, lane).into() >> cell.column() & 1 == 1;
        let LaneShip { area, length, .. } = self.each.iter().find(is_on).expect("a ship is there");
        let left = area.columns[lane].into().trailing_zeros() as usize;
        let first = Cell::at(left, area.top[lane].into() as usize);
        Berth::starting(first, (*length).into() as usize, area.height[lane] > W::ONE)
    }
}
