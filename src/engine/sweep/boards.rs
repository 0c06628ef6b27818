//! The layouts and what is known of them, for a game in each lane: the referee's and the view's
//! part of a sweep.

use crate::base::simd::{LANES, Lanes, Word};
use crate::{Berth, Reveal, Rules, Touch};

/// Empty rows above and below the board, so that no loop has an edge case.
pub(super) const MARGIN: usize = 2;

/// One row of every board, as sets of columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<W: Word> {
    /// Ship cells that have not been hit.
    pub unhit: Lanes<W>,
    pub ships: Lanes<W>,
    pub shot: Lanes<W>,
    pub open: Lanes<W>,
    /// Cells that are off the board or that the touching rule shows to be empty.
    pub barred: Lanes<W>,
}

/// A rectangle in each lane: `columns` in the `height` rows from `top`.
#[derive(Clone, Copy, Default)]
struct Area<W: Word> {
    columns: Lanes<W>,
    top: Lanes<W>,
    height: Lanes<W>,
}

impl<W: Word> Area<W> {
    #[inline(always)]
    fn in_row(&self, row: W, lane: usize) -> W {
        self.columns[lane].when(row.minus(self.top[lane]) < self.height[lane])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ship<W: Word> {
    area: Area<W>,
    pub length: W,
    /// How many of its cells have not been hit.
    pub afloat: Lanes<W>,
}

/// The next hit of each lane; `column` is a single bit, or zero for no hit.
#[derive(Default)]
pub(super) struct Hits<W: Word> {
    pub row: Lanes<W>,
    pub column: Lanes<W>,
}

pub(super) struct Boards<W: Word> {
    pub rules: Rules,
    pub rows: Vec<Row<W>>,
    pub ships: Vec<Ship<W>>,
    /// How many ship cells have not been hit.
    pub afloat: Lanes<W>,
    /// The hits so far, less the lengths of the sunk ships.
    wounds: Lanes<W>,
}

impl<W: Word> Boards<W> {
    pub fn new(rules: &Rules) -> Self {
        let none = Lanes::default();
        let ship = |&n| Ship { area: Area::default(), length: W::of(n as u32), afloat: none };
        Boards {
            rules: rules.clone(),
            rows: vec![Row::default(); rules.board().height() + 2 * MARGIN],
            ships: rules.fleet().lengths().iter().map(ship).collect(),
            afloat: none,
            wounds: none,
        }
    }

    /// The rows of the board itself, with their numbers.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (usize, &mut Row<W>)> {
        self.rows[MARGIN..][..self.rules.board().height()].iter_mut().enumerate()
    }

    /// Starts new games, in which each ship lies at `berth(lane, ship)`.
    #[inline(always)]
    pub fn reset(&mut self, berth: impl Fn(usize, usize) -> Berth) {
        for (index, ship) in self.ships.iter_mut().enumerate() {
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
            ship.afloat = Lanes::all(ship.length);
        }
        let (board, none) = (self.rules.board(), Lanes::default());
        let barred = Lanes::all(W::of(!0 << board.width()));
        for number in 0..board.height() {
            let mut ships = Lanes::all(W::ZERO);
            for ship in &self.ships {
                for lane in 0..LANES {
                    ships[lane] |= ship.area.in_row(W::of(number as u32), lane);
                }
            }
            self.rows[MARGIN + number] =
                Row { unhit: ships, ships, shot: none, open: none, barred };
        }
        (self.afloat, self.wounds) = (Lanes::all(W::of(self.rules.fleet().area() as u32)), none);
    }

    /// Takes in the hits and all that the rules let the shooter conclude from them.
    #[inline(always)]
    pub fn record(&mut self, hits: &Hits<W>) {
        let (wreck, sunk_length) = self.strike(hits);
        let locates = self.rules.locates_wrecks();
        let closes_all_on_sinking = !locates && self.rules.reveal() == Reveal::Sinks;
        let closes_all_on_balance = self.rules.identifies_wrecks();
        let mut stays_open = Lanes::all(W::ZERO);
        for lane in 0..LANES {
            let hit = W::ONE.when(hits.column[lane] != W::ZERO);
            self.afloat[lane] = self.afloat[lane].minus(hit);
            self.wounds[lane] = self.wounds[lane].plus(hit).minus(sunk_length[lane]);
            let closes = (self.afloat[lane] == W::ZERO)
                | closes_all_on_sinking & (sunk_length[lane] != W::ZERO)
                | closes_all_on_balance & (self.wounds[lane] == W::ZERO);
            stays_open[lane] = (!W::ZERO).when(!closes);
        }
        for (number, row) in self.rows_mut() {
            for lane in 0..LANES {
                let hit = hits.column[lane].when(hits.row[lane] == W::of(number as u32));
                row.unhit[lane] &= !hit;
                row.open[lane] = (row.open[lane] | hit) & stays_open[lane];
            }
        }
        match self.rules.touch() {
            Touch::Any if locates => self.close(&wreck),
            Touch::Any => {}
            // Ships lie apart, so one is finished before the next is found and the hits balance.
            touch => self.bar(hits, &wreck, locates, touch == Touch::None),
        }
    }

    /// Damages the ships, and returns the one that sank in each lane with its length.
    #[inline(always)]
    fn strike(&mut self, hits: &Hits<W>) -> (Area<W>, Lanes<W>) {
        let (mut wreck, mut length) = (Area::<W>::default(), Lanes::all(W::ZERO));
        for ship in &mut self.ships {
            for lane in 0..LANES {
                let hit = ship.area.in_row(hits.row[lane], lane) & hits.column[lane] != W::ZERO;
                let sinks = hit & (ship.afloat[lane] == W::ONE);
                ship.afloat[lane] = ship.afloat[lane].minus(W::ONE.when(hit));
                length[lane] |= ship.length.when(sinks);
                wreck.columns[lane] |= ship.area.columns[lane].when(sinks);
                wreck.top[lane] |= ship.area.top[lane].when(sinks);
                wreck.height[lane] |= ship.area.height[lane].when(sinks);
            }
        }
        (wreck, length)
    }

    #[inline(always)]
    fn close(&mut self, wreck: &Area<W>) {
        for (number, row) in self.rows_mut() {
            for lane in 0..LANES {
                row.open[lane] &= !wreck.in_row(W::of(number as u32), lane);
            }
        }
    }

    /// Bars the cells beside a wreck if it is `located`, and the `diagonals` of a hit. Those of a
    /// wreck's cells make up its corners.
    #[inline(always)]
    fn bar(&mut self, hits: &Hits<W>, wreck: &Area<W>, located: bool, diagonals: bool) {
        let (mut ends, mut sides, mut corners) = (*wreck, *wreck, Lanes::all(W::ZERO));
        for lane in 0..LANES {
            let (columns, hit) = (wreck.columns[lane].when(located), hits.column[lane]);
            sides.columns[lane] = columns << 1 | columns >> 1;
            ends.columns[lane] = columns;
            ends.top[lane] = wreck.top[lane].minus(W::ONE);
            ends.height[lane] = wreck.height[lane].plus(W::of(2));
            corners[lane] = (hit << 1 | hit >> 1).when(diagonals);
        }
        for (number, row) in self.rows_mut() {
            let number = W::of(number as u32);
            let (above, below) = (number.minus(W::ONE), number.plus(W::ONE));
            for lane in 0..LANES {
                let diagonal = (hits.row[lane] == above) | (hits.row[lane] == below);
                row.barred[lane] |= sides.in_row(number, lane)
                    | ends.in_row(number, lane)
                    | corners[lane].when(diagonal);
            }
        }
    }
}
