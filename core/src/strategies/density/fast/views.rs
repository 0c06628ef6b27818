//! A game in each lane, with what its shooter knows:
//! [`Knowledge`](crate::game::knowledge::Knowledge) as rows of lanes.

use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::rules::{Berth, Reveal, Rules, Touch};
use crate::strategies::engine::ships::{LaneFleet, Shots};

/// A cell's code has its column in these low bits, and its row above them.
pub(super) const COLUMN_BITS: usize = 5;
pub(super) const COLUMN_MASK: u32 = (1 << COLUMN_BITS) - 1;

/// The cells with these codes, in the lanes that are `firing`.
#[inline(always)]
pub(super) fn shots_at<W: Word, S: Word>(codes: &Lanes<S>, firing: &Lanes<W>) -> Shots<W> {
    Shots {
        row: Lanes::from_fn(|lane| W::of(codes[lane].into() >> COLUMN_BITS)),
        column: Lanes::from_fn(|lane| {
            W::of(1 << (codes[lane].into() & COLUMN_MASK)).when(firing[lane] != W::ZERO)
        }),
    }
}

/// One row of every board, as sets of columns.
#[derive(Clone, Copy, Default)]
pub(super) struct ViewRow<W: Word> {
    pub shot: Lanes<W>,
    pub unsettled: Lanes<W>,
    pub blocked: Lanes<W>,
}

pub(super) struct LaneViews<W: Word> {
    simd: Simd,
    pub rules: Rules,
    pub ships: LaneFleet<W>,
    pub rows: Vec<ViewRow<W>>,
    /// The number of ships not known to have sunk, by length less one.
    pub afloat: Vec<Lanes<W>>,
    pub shots_fired: Lanes<W>,
    /// The hits so far, less the lengths of the sunk ships.
    pub wounds: Lanes<W>,
    /// All ones where the last shot hit.
    pub hit: Lanes<W>,
    /// Not zero where the last shot sank a ship, and the rules tell so.
    pub sank: Lanes<W>,
    /// The length of a ship whose sinking has accounted for every hit, until the hits are closed.
    closing: Lanes<W>,
}

impl<W: Word> LaneViews<W> {
    pub fn new(rules: &Rules, simd: Simd) -> Self {
        LaneViews {
            simd,
            rules: rules.clone(),
            ships: LaneFleet::new(rules),
            rows: vec![ViewRow::default(); rules.board().height()],
            afloat: vec![Lanes::default(); rules.fleet().longest()],
            shots_fired: Lanes::default(),
            wounds: Lanes::default(),
            hit: Lanes::default(),
            sank: Lanes::default(),
            closing: Lanes::default(),
        }
    }

    /// Starts new games, in which each ship lies at `berth(lane, ship)`.
    #[inline(always)]
    pub fn reset(&mut self, berth: impl Fn(usize, usize) -> Berth) {
        self.ships.reset(berth);
        for (row, &land) in self.rows.iter_mut().zip(self.rules.land().rows()) {
            *row = ViewRow { blocked: Lanes::all(W::of(land)), ..ViewRow::default() };
        }
        for (length, afloat) in (1..).zip(&mut self.afloat) {
            let ships = self.rules.fleet().lengths().iter().filter(|&&other| other == length);
            *afloat = Lanes::all(W::of(ships.count() as u32));
        }
        self.shots_fired = Lanes::default();
        self.wounds = Lanes::default();
    }

    /// Takes over the game in lane `from` of `other`.
    #[inline(always)]
    pub fn adopt(&mut self, lane: usize, other: &Self, from: usize) {
        // The remainders spare a check of bounds at each use.
        let (lane, from) = (lane % LANES, from % LANES);
        self.ships.adopt(lane, &other.ships, from);
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            row.shot[lane] = other.shot[from];
            row.unsettled[lane] = other.unsettled[from];
            row.blocked[lane] = other.blocked[from];
        }
        for (afloat, other) in self.afloat.iter_mut().zip(&other.afloat) {
            afloat[lane] = other[from];
        }
        self.shots_fired[lane] = other.shots_fired[from];
        self.wounds[lane] = other.wounds[from];
    }

    /// Fires `shots` and takes in the answers.
    /// After a sinking, a lane must not fire again before [`LaneViews::close_hits`].
    #[inline(never)]
    pub fn fire(&mut self, shots: &Shots<W>) {
        self.simd.run(
            #[inline(always)]
            || self.fire_in_lanes(shots),
        );
    }

    #[inline(always)]
    fn fire_in_lanes(&mut self, shots: &Shots<W>) {
        let mut damage = self.ships.strike(shots);
        if self.rules.reveal() == Reveal::Hits {
            damage.sunk_length = Lanes::default();
        }
        let identifies = self.rules.identifies_wrecks();
        // The lanes with a sinking that does not account for every hit.
        let mut unclear = Lanes::all(W::ZERO);
        for lane in 0..LANES {
            let (fired, length) = (shots.column[lane] != W::ZERO, damage.sunk_length[lane]);
            self.shots_fired[lane] = self.shots_fired[lane].plus(W::ONE.when(fired));
            self.wounds[lane] = self.wounds[lane].plus(damage.hit[lane] & W::ONE).minus(length);
            let adds_up = identifies & (self.wounds[lane] == W::ZERO);
            self.closing[lane] |= length.when(adds_up);
            unclear[lane] = length.when(!adds_up & (self.ships.cells_left[lane] != W::ZERO));
        }
        for (number, row) in self.rows.iter_mut().enumerate() {
            for lane in 0..LANES {
                let shot = shots.in_row(number, lane);
                row.shot[lane] |= shot;
                row.unsettled[lane] |= shot & damage.hit[lane];
                row.blocked[lane] |= shot & !damage.hit[lane];
            }
        }
        if self.rules.touch() == Touch::None {
            self.bar_diagonals(shots, &damage.hit);
        }
        if unclear.any() {
            for lane in unclear.nonzero() {
                self.record_sinking(lane, shots.cell(lane), damage.berth(lane));
            }
        }
        (self.hit, self.sank) = (damage.hit, damage.sunk_length);
    }

    #[inline(always)]
    fn bar_diagonals(&mut self, shots: &Shots<W>, hit: &Lanes<W>) {
        for (number, row) in self.rows.iter_mut().enumerate() {
            for lane in 0..LANES {
                let near =
                    shots.in_row(number + 1, lane) | shots.in_row(number.wrapping_sub(1), lane);
                let near = near & hit[lane];
                row.blocked[lane] |= near << 1 | near >> 1;
            }
        }
    }

    /// Takes in the usual sinkings: those after which every hit belongs to a sunk ship.
    #[inline(never)]
    pub fn close_hits(&mut self) {
        self.simd.run(
            #[inline(always)]
            || self.close_hits_in_lanes(),
        );
    }

    #[inline(always)]
    fn close_hits_in_lanes(&mut self) {
        let sunk_length = std::mem::take(&mut self.closing);
        if !sunk_length.any() {
            return;
        }
        for (length, afloat) in (1..).zip(&mut self.afloat) {
            for lane in 0..LANES {
                afloat[lane] = afloat[lane].minus(W::ONE.when(sunk_length[lane] == W::of(length)));
            }
        }
        let closes = Lanes::from_fn(|lane| (!W::ZERO).when(sunk_length[lane] != W::ZERO));
        if self.rules.touch() != Touch::Any {
            self.bar_neighbours(&closes);
        }
        for row in &mut self.rows {
            for lane in 0..LANES {
                row.blocked[lane] |= row.unsettled[lane] & closes[lane];
                row.unsettled[lane] &= !closes[lane];
            }
        }
    }

    /// Blocks the cells beside the unsettled hits, in the lanes where `closes` is all ones.
    #[inline(always)]
    fn bar_neighbours(&mut self, closes: &Lanes<W>) {
        let mut above = Lanes::all(W::ZERO);
        for number in 0..self.rows.len() {
            let below = self.rows.get(number + 1).map_or(Lanes::default(), |row| row.unsettled);
            let row = &mut self.rows[number];
            for lane in 0..LANES {
                let hits = row.unsettled[lane];
                let around = above[lane] | hits << 1 | hits >> 1 | below[lane];
                row.blocked[lane] |= around & closes[lane];
                above[lane] = hits;
            }
        }
    }
}
