//! A sinking that leaves hits unexplained, in one lane. Its plain twin is
//! [`Knowledge::record_sinking`](crate::game::knowledge::Knowledge::record_sinking).

use super::views::LaneViews;
use crate::base::simd::{LANES, Word};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Reveal, Touch};

/// The hits in line with a shot, and next to it, that are no proven wreck.
#[derive(Clone, Copy)]
struct HitRun {
    before: usize,
    after: usize,
}

impl HitRun {
    /// The run through bit `at` of `hits`.
    fn through(hits: u32, at: usize) -> HitRun {
        let before = (hits << (31 - at) << 1).leading_ones() as usize;
        let after = (hits >> (at + 1)).trailing_ones() as usize;
        HitRun { before, after }
    }

    fn length(self) -> usize {
        self.before + 1 + self.after
    }

    /// The part that a ship of `length` covers, wherever in the run it lies across the shot.
    fn surely_covered(self, length: usize) -> HitRun {
        let others = length - 1;
        HitRun {
            before: others.saturating_sub(self.after),
            after: others.saturating_sub(self.before),
        }
    }
}

impl<W: Word> LaneViews<W> {
    /// Takes in what the rules tell when the `shot` in `lane` sinks a ship.
    pub(super) fn record_sinking(&mut self, lane: usize, shot: Cell) {
        // The remainder spares a check of bounds at each use.
        let lane = lane % LANES;
        let length = self.sank[lane].into() as usize;
        if self.rules.locates_wrecks() {
            // With labels, it was struck off at its first hit.
            if self.labels.is_none() {
                self.strike_off(lane, length);
            }
            return self.block_wreck(lane, self.ships.berth_at(lane, shot));
        }
        let runs = self.runs_through(lane, shot);
        if self.rules.reveal() == Reveal::Sinks {
            self.record_unnamed_sinking(lane, shot, runs);
        } else {
            self.strike_off(lane, length);
            self.block_common_cells(lane, shot, runs, length);
        }
    }

    fn strike_off(&mut self, lane: usize, length: usize) {
        let afloat = &mut self.afloat[length - 1][lane];
        *afloat = afloat.minus(W::ONE.when(*afloat != W::ZERO));
    }

    fn block_wreck(&mut self, lane: usize, wreck: Berth) {
        let (top, bottom) = (wreck.first().row(), wreck.last().row());
        let columns = W::of(wreck.columns());
        let wide = columns | columns << 1 | columns >> 1;
        let (beside, beyond) = match self.rules.touch() {
            Touch::Any => (columns, W::ZERO),
            Touch::Corners => (wide, columns),
            Touch::None => (wide, wide),
        };
        for row in &mut self.rows[top..=bottom] {
            row.unsettled[lane] &= !columns;
            row.blocked[lane] |= beside;
        }
        for number in [top.wrapping_sub(1), bottom + 1] {
            if let Some(row) = self.rows.get_mut(number) {
                row.blocked[lane] |= beyond;
            }
        }
    }

    /// The runs across and down.
    #[inline(always)]
    fn runs_through(&self, lane: usize, shot: Cell) -> [HitRun; 2] {
        let hits_in = |row: usize| -> u32 {
            (self.rows[row].shot[lane] & !self.rows[row].blocked[lane]).into()
        };
        let mut down = 0;
        for row in (0..self.rows.len()).rev() {
            down = down << 1 | hits_in(row) >> shot.column() & 1;
        }
        [HitRun::through(hits_in(shot.row()), shot.column()), HitRun::through(down, shot.row())]
    }

    /// Blocks the cells common to every run of `length` hits through `shot`.
    #[inline(always)]
    fn block_common_cells(&mut self, lane: usize, shot: Cell, runs: [HitRun; 2], length: usize) {
        let only_the_shot = HitRun { before: 0, after: 0 };
        let (across, down) = match runs.map(|run| run.length() >= length) {
            [true, false] => (runs[0].surely_covered(length), only_the_shot),
            [false, true] => (only_the_shot, runs[1].surely_covered(length)),
            _ => (only_the_shot, only_the_shot),
        };
        let columns = ((1 << across.length()) - 1) << (shot.column() - across.before);
        for row in &mut self.rows[shot.row() - down.before..][..down.length()] {
            row.blocked[lane] |= W::of(columns);
        }
    }

    #[inline(always)]
    fn record_unnamed_sinking(&mut self, lane: usize, shot: Cell, runs: [HitRun; 2]) {
        let room = runs[0].length().max(runs[1].length()).min(self.afloat.len());
        let mut possible = (1..=room).filter(|length| self.afloat[length - 1][lane] != W::ZERO);
        let shortest = possible.next().unwrap_or(1);
        if possible.next().is_none() {
            self.strike_off(lane, shortest);
        }
        self.block_common_cells(lane, shot, runs, shortest);
        for row in &mut self.rows {
            row.unsettled[lane] = W::ZERO;
        }
    }
}
