//! What follows from the answers so far. This file has the reasoning for straight ships, and
//! `wrecks` that for any shapes.

use super::answer::Answer;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, MAX_KINDS, Rules, Shape, Touch};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Knowledge {
    pub unshot: Grid,
    pub hits: Grid,
    /// Hits that the announcements alone have not closed.
    pub unsettled: Grid,
    /// Cells that no ship afloat can use: land, misses, barred cells and proven wrecks.
    pub blocked: Grid,
    /// The number of ships of each kind that are not known to have sunk.
    pub afloat: [u8; MAX_KINDS],
    /// The hits so far, less the announced lengths of the sunk ships.
    pub wounds: i16,
}

impl Knowledge {
    /// Before the first shot.
    #[inline]
    pub fn new(rules: &Rules) -> Knowledge {
        let mut known =
            Knowledge { unshot: rules.water(), blocked: rules.land(), ..Default::default() };
        for (afloat, &(_, ships)) in known.afloat.iter_mut().zip(rules.fleet().kinds()) {
            *afloat = ships as u8;
        }
        known
    }

    /// Takes in an answer, where every ship is straight.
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
            self.record_sinking(rules, cell, answer);
        }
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
            self.strike_off(rules, wreck.shape());
        } else if let Some(shape) = answer.shape() {
            let length = shape.size();
            self.strike_off(rules, shape);
            self.wounds -= length as i16;
            if self.wounds == 0 {
                self.blocked |= std::mem::take(&mut self.unsettled);
            } else {
                self.block_common_cells(cell, length);
            }
        } else {
            self.record_unnamed_sinking(rules, cell);
        }
    }

    #[inline]
    pub fn strike_off(&mut self, rules: &Rules, shape: Shape) {
        // Going through every kind has no branch to mispredict.
        for (afloat, &(kind, _)) in self.afloat.iter_mut().zip(rules.fleet().kinds()) {
            *afloat = afloat.saturating_sub(u8::from(kind == shape));
        }
    }

    /// The kinds of which some ship is not known to have sunk, largest first.
    #[inline]
    pub fn kinds_afloat(&self, rules: &Rules) -> impl DoubleEndedIterator<Item = Shape> {
        let kinds = rules.fleet().kinds().iter().zip(self.afloat);
        kinds.filter(|&(_, afloat)| afloat > 0).map(|(&(shape, _), _)| shape)
    }

    /// The longest run through `cell` of hits that are no proven wreck.
    #[inline]
    fn run_through(&self, cell: Cell, down: bool) -> Berth {
        let usable = self.hits - self.blocked;
        let (column, row) = (cell.column(), cell.row());
        let (line, at) =
            if down { (usable.column(column), row) } else { (usable.row(row), column) };
        let before = (line << 1 << (31 - at)).leading_ones() as usize;
        let after = (line >> 1 >> at).trailing_ones() as usize;
        let first =
            if down { Cell::at(column, row - before) } else { Cell::at(column - before, row) };
        Berth::starting(first, before + 1 + after, down)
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
        let at = cell.column() - run.first().column() + cell.row() - run.first().row();
        let first_start = at.saturating_sub(length - 1);
        let last_start = at.min(run.length() - length);
        self.blocked.extend(run.iter().take(first_start + length).skip(last_start));
    }

    fn record_unnamed_sinking(&mut self, rules: &Rules, cell: Cell) {
        let [across, down] = [false, true].map(|down| self.run_through(cell, down).length());
        let before = *self;
        let mut possible =
            before.kinds_afloat(rules).rev().filter(|shape| shape.size() <= across.max(down));
        let shortest = possible.next();
        if let (Some(only), None) = (shortest, possible.next()) {
            self.strike_off(rules, only);
        }
        self.block_common_cells(cell, shortest.map_or(1, Shape::size));
        self.unsettled = Grid::new();
    }
}
