//! A game in each lane, with what its shooter knows: [`Knowledge`] as rows of lanes.

use crate::base::simd::{LANES, Lanes, Word};
use crate::game::answer::Answer;
use crate::game::knowledge::Knowledge;
use crate::rules::{Berth, Reveal, Rules, Touch};
use crate::strategies::engine::ships::{Damage, LaneFleet, Shots};

/// One row of every board, as sets of columns.
#[derive(Clone, Copy, Default)]
pub(super) struct ViewRow<W: Word> {
    pub shot: Lanes<W>,
    pub unsettled: Lanes<W>,
    pub blocked: Lanes<W>,
}

pub(super) struct LaneViews<W: Word> {
    pub rules: Rules,
    pub ships: LaneFleet<W>,
    pub rows: Vec<ViewRow<W>>,
    /// The number of ships not known to have sunk, by length less one.
    pub afloat: Vec<Lanes<W>>,
    pub shots_fired: Lanes<W>,
    /// The hits so far, less the lengths of the sunk ships.
    wounds: Lanes<W>,
}

impl<W: Word> LaneViews<W> {
    pub fn new(rules: &Rules) -> Self {
        LaneViews {
            rules: rules.clone(),
            ships: LaneFleet::new(rules),
            rows: vec![ViewRow::default(); rules.board().height()],
            afloat: vec![Lanes::default(); rules.fleet().longest()],
            shots_fired: Lanes::default(),
            wounds: Lanes::default(),
        }
    }

    /// Starts new games, in which each ship lies at `berth(lane, ship)`.
    #[inline(always)]
    pub fn reset(&mut self, berth: impl Fn(usize, usize) -> Berth) {
        self.ships.reset(berth);
        self.rows.fill(ViewRow::default());
        for (length, afloat) in (1..).zip(&mut self.afloat) {
            let ships = self.rules.fleet().lengths().iter().filter(|&&own| own == length);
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
        for (own, other) in self.rows.iter_mut().zip(&other.rows) {
            own.shot[lane] = other.shot[from];
            own.unsettled[lane] = other.unsettled[from];
            own.blocked[lane] = other.blocked[from];
        }
        for (own, other) in self.afloat.iter_mut().zip(&other.afloat) {
            own[lane] = other[from];
        }
        self.shots_fired[lane] = other.shots_fired[from];
        self.wounds[lane] = other.wounds[from];
    }

    /// Fires `shots` and takes in the answers. A sinking that the rules hide is no damage.
    #[inline(always)]
    pub fn fire(&mut self, shots: &Shots<W>) -> Damage<W> {
        let mut damage = self.ships.strike(shots);
        if self.rules.reveal() == Reveal::Hits {
            damage.sunk_length = Lanes::default();
        }
        let identifies = self.rules.identifies_wrecks();
        // The lanes with a sinking that accounts for every hit, and those with any other.
        let [mut balanced, mut unclear] = [Lanes::all(W::ZERO); 2];
        for lane in 0..LANES {
            let (fired, length) = (shots.column[lane] != W::ZERO, damage.sunk_length[lane]);
            self.shots_fired[lane] = self.shots_fired[lane].plus(W::ONE.when(fired));
            self.wounds[lane] = self.wounds[lane].plus(damage.hit[lane] & W::ONE).minus(length);
            let adds_up = identifies & (self.wounds[lane] == W::ZERO);
            balanced[lane] = (!W::ZERO).when(adds_up & (length != W::ZERO));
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
        self.close_all_hits(&balanced, &damage.sunk_length);
        for lane in unclear.nonzero() {
            self.sink_plainly(lane, shots, &damage);
        }
        damage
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

    /// The usual sinking: in the `balanced` lanes, every hit belongs to a sunk ship.
    #[inline(always)]
    fn close_all_hits(&mut self, balanced: &Lanes<W>, sunk_length: &Lanes<W>) {
        for (length, afloat) in (1..).zip(&mut self.afloat) {
            for lane in 0..LANES {
                let sank = W::ONE.when(sunk_length[lane] == W::of(length));
                afloat[lane] = afloat[lane].minus(sank & balanced[lane]);
            }
        }
        let apart = (!W::ZERO).when(self.rules.touch() != Touch::Any);
        let mut above = Lanes::all(W::ZERO);
        for number in 0..self.rows.len() {
            let below = self.rows.get(number + 1).map_or(Lanes::default(), |row| row.unsettled);
            let row = &mut self.rows[number];
            for lane in 0..LANES {
                let own = row.unsettled[lane];
                let around = above[lane] | own << 1 | own >> 1 | below[lane];
                row.blocked[lane] |= (own | around & apart) & balanced[lane];
                row.unsettled[lane] = own & !balanced[lane];
                above[lane] = own;
            }
        }
    }

    /// Any other sinking is left to the plain code.
    #[inline(always)]
    fn sink_plainly(&mut self, lane: usize, shots: &Shots<W>, damage: &Damage<W>) {
        let lane = lane % LANES;
        let mut known = Knowledge::default();
        for (number, row) in self.rows.iter().enumerate() {
            // Misses are blocked, and no blocked cell matters here.
            known.hits.set_row(number, row.shot[lane].into());
            known.unsettled.set_row(number, row.unsettled[lane].into());
            known.blocked.set_row(number, row.blocked[lane].into());
        }
        for (known, afloat) in known.afloat[1..].iter_mut().zip(&self.afloat) {
            *known = afloat[lane].into() as u8;
        }
        known.wounds = self.wounds[lane].plus(damage.sunk_length[lane]).into() as i16;
        let answer = Answer::to_hit(damage.berth(lane), true, self.rules.reveal());
        known.record_sinking(&self.rules, shots.cell(lane), answer);
        for (number, row) in self.rows.iter_mut().enumerate() {
            row.unsettled[lane] = W::of(known.unsettled.row(number));
            row.blocked[lane] = W::of(known.blocked.row(number));
        }
        for (&known, afloat) in known.afloat[1..].iter().zip(&mut self.afloat) {
            afloat[lane] = W::of(known.into());
        }
    }
}
