//! What follows from the answers so far.

use super::answer::Answer;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Knowledge {
    pub unshot: Grid,
    pub hits: Grid,
    /// Hits that the announcements alone have not closed.
    pub unsettled: Grid,
    /// Cells that no ship afloat can use: misses, barred cells and proven wrecks.
    pub blocked: Grid,
    /// The number of ships of each length that are not known to have sunk.
    pub afloat: [u8; MAX_SIDE + 1],
    /// The hits so far, less the announced lengths of the sunk ships.
    pub wounds: i16,
}

impl Knowledge {
    #[inline(always)]
    pub fn record(&mut self, rules: &Rules, cell: Cell, answer: Answer) {
        self.unshot.remove(cell);
        if !answer.is_hit() {
            return self.blocked.insert(cell);
        }
        self.hits.insert(cell);
        self.unsettled.insert(cell);
        self.wounds += 1;
        if rules.touch() == Touch::None {
            for (right, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                self.blocked.extend(cell.offset(right, down));
            }
        }
        if answer.is_sunk() {
            self.record_sinking_out_of_line(rules, cell, answer);
        }
    }

    /// Out of line, which keeps the loop over the shots small.
    #[inline(never)]
    fn record_sinking_out_of_line(&mut self, rules: &Rules, cell: Cell, answer: Answer) {
        self.record_sinking(rules, cell, answer);
    }

    /// Takes in a sinking, after the hit itself.
    #[inline(always)]
    pub fn record_sinking(&mut self, rules: &Rules, cell: Cell, answer: Answer) {
        if rules.locates_wrecks() {
            let wreck = answer.wreck().unwrap_or_else(|| {
                let [across, down] = [false, true].map(|down| self.run_through(cell, down));
                if across.length() > 1 { across } else { down }
            });
            for cell in wreck.iter() {
                self.unsettled.remove(cell);
            }
            self.blocked |= wreck.claim(rules.touch());
            self.strike_off(wreck.length());
        } else if let Some(length) = answer.length() {
            self.strike_off(length);
            self.wounds -= length as i16;
            if self.wounds == 0 {
                self.blocked |= std::mem::take(&mut self.unsettled);
            } else {
                self.block_common_cells(cell, length);
            }
        } else {
            self.record_unnamed_sinking(cell);
        }
    }

    fn strike_off(&mut self, length: usize) {
        self.afloat[length] = self.afloat[length].saturating_sub(1);
    }

    /// The longest run through `cell` of hits that are no proven wreck.
    #[inline]
    fn run_through(&self, cell: Cell, down: bool) -> Berth {
        let end = |step: isize| {
            let (right, down) = if down { (0, step) } else { (step, 0) };
            let usable = |next: &Cell| self.hits.contains(*next) && !self.blocked.contains(*next);
            let run = std::iter::successors(Some(cell), |at| at.offset(right, down).filter(usable));
            run.last().unwrap_or(cell)
        };
        Berth::between(end(-1), end(1)).expect("both ends are in line with the cell")
    }

    /// Blocks the cells common to every run of `length` hits through `cell`.
    fn block_common_cells(&mut self, cell: Cell, length: usize) {
        let runs = [false, true].map(|down| self.run_through(cell, down));
        self.blocked.insert(cell);
        let run = match runs.map(|run| run.length() >= length) {
            [true, false] => runs[0],
            [false, true] => runs[1],
            _ => return,
        };
        let at = run.iter().take_while(|&other| other != cell).count();
        let first_start = at.saturating_sub(length - 1);
        let last_start = at.min(run.length() - length);
        self.blocked.extend(run.iter().take(first_start + length).skip(last_start));
    }

    fn record_unnamed_sinking(&mut self, cell: Cell) {
        let room = [false, true].map(|down| self.run_through(cell, down).length());
        let afloat = self.afloat;
        let mut possible = (1..=room[0].max(room[1])).filter(|&length| afloat[length] > 0);
        let shortest = possible.next().unwrap_or(1);
        if possible.next().is_none() {
            self.strike_off(shortest);
        }
        self.block_common_cells(cell, shortest);
        self.unsettled = Grid::new();
    }
}
