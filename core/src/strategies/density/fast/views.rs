//! A game in each lane, with what its shooter knows:
//! [`Knowledge`](crate::game::knowledge::Knowledge) as rows of lanes.

use crate::base::simd::{LANES, Lanes, Simd, Word, hidden};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Rules, Touch};
use crate::strategies::engine::ships::{Damage, LaneFleet, Shots};

/// A cell's code has its column in these low bits, and its row above them.
pub(super) const COLUMN_BITS: usize = 5;
pub(super) const COLUMN_MASK: u32 = (1 << COLUMN_BITS) - 1;

/// The cells with these codes, in the lanes that are `firing`.
#[inline(always)]
pub(super) fn shots_at<W: Word, S: Word>(codes: &Lanes<S>, firing: &Lanes<W>) -> Shots<W> {
    Shots {
        code: Lanes::from_fn(|lane| W::of(codes[lane].into())),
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

/// What `labels` tell. A hit is then blocked at once, and its ship is no longer counted as afloat.
pub(super) struct LaneLabels<W: Word> {
    /// For each ship, the codes of its first and its last hit in reading order.
    ends: Vec<[Lanes<W>; 2]>,
    /// The number of the ship that the last shot hit, or 0.
    pub struck: Lanes<W>,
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
    /// All ones where the last shot left an open hit, which under `labels` none does.
    pub open_hit: Lanes<W>,
    /// Not zero where the last shot sank a ship, and the rules tell so.
    pub sank: Lanes<W>,
    /// Not zero where the last shot changed more scores than those of its row and column.
    pub needs_renewal: Lanes<W>,
    pub labels: Option<LaneLabels<W>>,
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
            open_hit: Lanes::default(),
            sank: Lanes::default(),
            needs_renewal: Lanes::default(),
            labels: (rules.reveal() == Reveal::Labels).then(|| LaneLabels {
                ends: vec![[Lanes::default(); 2]; rules.fleet().len()],
                struck: Lanes::default(),
            }),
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
        if let Some(labels) = &mut self.labels {
            labels.ends.fill([Lanes::all(!W::ZERO), Lanes::default()]);
        }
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
        if let (Some(labels), Some(other)) = (&mut self.labels, &other.labels) {
            for ([first, last], other) in labels.ends.iter_mut().zip(&other.ends) {
                (first[lane], last[lane]) = (other[0][from], other[1][from]);
            }
        }
    }

    /// A bit for each ship that has been hit and has not sunk.
    #[inline(always)]
    pub fn wounded_ships(&self, lane: usize) -> u64 {
        self.ships.each.iter().rev().fold(0, |ships, ship| {
            let is_wounded = ship.cells_left[lane].minus(W::ONE) < ship.length.minus(W::ONE);
            ships << 1 | u64::from(is_wounded)
        })
    }

    /// Under `labels`, the first and the last hit on a wounded `ship`.
    #[inline(always)]
    pub fn hit_ends(&self, lane: usize, ship: usize) -> [Cell; 2] {
        let [first, last] = &self.labels.as_ref().expect("there are labels").ends[ship];
        [Cell::from_code(first[lane].into() as u16), Cell::from_code(last[lane].into() as u16)]
    }

    /// Fires `shots` and takes in the answers.
    /// After a sinking, a lane must not fire again before [`LaneViews::close_hits`].
    #[inline(never)]
    pub fn fire(&mut self, shots: &Shots<W>) {
        if self.labels.is_some() {
            self.simd.run(
                #[inline(always)]
                || self.read_labels(shots),
            );
        }
        self.simd.run(
            #[inline(always)]
            || self.fire_in_lanes(shots),
        );
    }

    /// Takes in which ships the `shots` are about to hit.
    #[inline(always)]
    fn read_labels(&mut self, shots: &Shots<W>) {
        let Some(labels) = &mut self.labels else { return };
        let [mut struck, mut is_first] = [Lanes::all(W::ZERO); 2];
        for (number, (ship, ends)) in (1..).zip(self.ships.each.iter().zip(&mut labels.ends)) {
            let (hit, [first, last]) = (ship.hit_by(shots), *ends);
            let found = Lanes::from_fn(|lane| hit[lane].when(ship.cells_left[lane] == ship.length));
            ends[0] = Lanes::from_fn(|lane| first[lane].min(shots.code[lane] | !hit[lane]));
            ends[1] = Lanes::from_fn(|lane| last[lane].max(shots.code[lane] & hit[lane]));
            struck = Lanes::from_fn(|lane| struck[lane] | W::of(number) & hit[lane]);
            is_first = Lanes::from_fn(|lane| is_first[lane] | found[lane]);
            // All ones are -1.
            let whole = &mut self.afloat[ship.length.into() as usize - 1];
            *whole = Lanes::from_fn(|lane| whole[lane].plus(found[lane]));
        }
        (labels.struck, self.needs_renewal) = (struck, is_first);
    }

    #[inline(always)]
    fn fire_in_lanes(&mut self, shots: &Shots<W>) {
        let Damage { hit, sunk_length } = self.ships.strike(shots);
        let (rules, has_labels) = (&self.rules, self.labels.is_some());
        // All ones where a rule holds.
        let [tells_sinkings, may_close, blocks_wrecks, bars_diagonals, leaves_open] = [
            rules.reveal() != Reveal::Hits,
            rules.identifies_wrecks() && !has_labels,
            rules.touch() != Touch::Any || !has_labels,
            rules.touch() == Touch::None,
            !has_labels,
        ]
        .map(|holds| hidden((!W::ZERO).when(holds)));
        // The lanes with a sinking that does not account for every hit.
        let mut unclear = Lanes::all(W::ZERO);
        for lane in 0..LANES {
            let length = sunk_length[lane] & tells_sinkings;
            let fired = W::ONE.when(shots.column[lane] != W::ZERO);
            self.shots_fired[lane] = self.shots_fired[lane].plus(fired);
            self.wounds[lane] = self.wounds[lane].minus(hit[lane]).minus(length);
            let adds_up = may_close.when(self.wounds[lane] == W::ZERO);
            self.closing[lane] |= length & adds_up;
            let wreck = length & blocks_wrecks;
            unclear[lane] = (wreck & !adds_up).when(self.ships.cells_left[lane] != W::ZERO);
            let found = self.needs_renewal[lane] & !leaves_open;
            self.needs_renewal[lane] = found | wreck | hit[lane] & bars_diagonals;
            (self.sank[lane], self.open_hit[lane]) = (length, hit[lane] & leaves_open);
        }
        let (shots, open_hit) = (&{ *shots }, self.open_hit);
        for (number, row) in self.rows.iter_mut().enumerate() {
            for lane in 0..LANES {
                let shot = shots.in_row(number, lane);
                row.shot[lane] |= shot;
                row.unsettled[lane] |= shot & open_hit[lane];
                row.blocked[lane] |= shot & !open_hit[lane];
            }
        }
        if bars_diagonals != W::ZERO {
            self.bar_diagonals(shots, &hit);
        }
        if unclear.any() {
            for lane in unclear.nonzero() {
                self.record_sinking(lane, shots.cell(lane));
            }
        }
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
