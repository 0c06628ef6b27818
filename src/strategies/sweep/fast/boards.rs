//! What is known of the layout, for a game in each lane of a sweep.

use crate::base::simd::{LANES, Lanes, Word};
use crate::rules::{Berth, Reveal, Rules, Touch};
use crate::strategies::engine::ships::{Damage, LaneFleet, Rectangle, Shots};

/// Empty rows above and below the board, so that no loop has an edge case.
pub(super) const MARGIN: usize = 2;

/// One row of every board, as sets of columns.
#[derive(Clone, Copy, Default)]
pub(super) struct BoardRow<W: Word> {
    /// Ship cells that have not been hit.
    pub unhit: Lanes<W>,
    pub ships: Lanes<W>,
    pub shot: Lanes<W>,
    /// Hits that are still to be followed up.
    pub open: Lanes<W>,
    /// Cells that are off the board or that the touching rule shows to be empty.
    pub barred: Lanes<W>,
}

pub(super) struct Boards<W: Word> {
    pub rules: Rules,
    pub rows: Vec<BoardRow<W>>,
    pub ships: LaneFleet<W>,
    /// The hits so far, less the lengths of the sunk ships.
    wounds: Lanes<W>,
}

impl<W: Word> Boards<W> {
    pub fn new(rules: &Rules) -> Self {
        Boards {
            rules: rules.clone(),
            rows: vec![BoardRow::default(); rules.board().height() + 2 * MARGIN],
            ships: LaneFleet::new(rules),
            wounds: Lanes::default(),
        }
    }

    /// The rows of the board itself, with their numbers.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (usize, &mut BoardRow<W>)> {
        self.rows[MARGIN..][..self.rules.board().height()].iter_mut().enumerate()
    }

    /// Starts new games, in which each ship lies at `berth(lane, ship)`.
    #[inline(always)]
    pub fn reset(&mut self, berth: impl Fn(usize, usize) -> Berth) {
        self.ships.reset(berth);
        let board = self.rules.board();
        let none = Lanes::default();
        let barred = Lanes::all(W::of(!0 << board.width()));
        for number in 0..board.height() {
            let mut ships = Lanes::all(W::ZERO);
            for ship in &self.ships.each {
                for lane in 0..LANES {
                    ships[lane] |= ship.area.in_row(W::of(number as u32), lane);
                }
            }
            self.rows[MARGIN + number] =
                BoardRow { unhit: ships, ships, shot: none, open: none, barred };
        }
        self.wounds = none;
    }

    /// Takes in the hits and all that the rules let the shooter conclude from them.
    #[inline(always)]
    pub fn record(&mut self, hits: &Shots<W>) {
        let Damage { hit, wreck, sunk_length } = self.ships.strike(hits);
        let locates = self.rules.locates_wrecks();
        let closes_all_on_sinking = !locates && self.rules.reveal() == Reveal::Sinks;
        let closes_all_on_balance = self.rules.identifies_wrecks();
        let mut stays_open = Lanes::all(W::ZERO);
        for lane in 0..LANES {
            self.wounds[lane] = self.wounds[lane].plus(hit[lane] & W::ONE).minus(sunk_length[lane]);
            let closes = (self.ships.cells_left[lane] == W::ZERO)
                | closes_all_on_sinking & (sunk_length[lane] != W::ZERO)
                | closes_all_on_balance & (self.wounds[lane] == W::ZERO);
            stays_open[lane] = (!W::ZERO).when(!closes);
        }
        for (number, row) in self.rows_mut() {
            for lane in 0..LANES {
                let hit = hits.in_row(number, lane);
                row.unhit[lane] &= !hit;
                row.open[lane] = (row.open[lane] | hit) & stays_open[lane];
            }
        }
        match self.rules.touch() {
            Touch::Any if locates => self.close_wreck(&wreck),
            Touch::Any => {}
            // Ships lie apart, so one is finished before the next is found and the hits balance.
            touch => self.bar(hits, &wreck, locates, touch == Touch::None),
        }
    }

    #[inline(always)]
    fn close_wreck(&mut self, wreck: &Rectangle<W>) {
        for (number, row) in self.rows_mut() {
            for lane in 0..LANES {
                row.open[lane] &= !wreck.in_row(W::of(number as u32), lane);
            }
        }
    }

    /// Bars the cells beside a wreck if it is `located`, and the `diagonals` of a hit. Those of a
    /// wreck's cells make up its corners.
    #[inline(always)]
    fn bar(&mut self, hits: &Shots<W>, wreck: &Rectangle<W>, located: bool, diagonals: bool) {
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
