//! The open berths of a straight ship, among other straight ships.

use super::zone::Zone;
use crate::base::bits::ones;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Touch};

/// Each row and then each column, with an empty line on either side.
const LINES: usize = 2 * SPAN;
const SPAN: usize = MAX_SIDE + 2;

/// The line of a berth, and its place along that.
fn start_of(berth: Berth) -> (usize, usize) {
    let (column, row) = (berth.first().column(), berth.first().row());
    if berth.is_down() { (SPAN + column + 1, row) } else { (row + 1, column) }
}

/// The number of [slots](Lines::slot).
pub(super) const SLOTS: usize = LINES * MAX_SIDE;

/// A set of berths of one length, as a bit at the first cell of each, by rows and by columns.
///
/// For a ship of three cells, a miss `o` clears these bits of its row, and likewise of its column:
///
/// ```text
/// cells    . . . . o . . . . .
/// starts   1 1 0 0 0 1 1 1 0 0
/// ```
#[derive(Clone, Copy)]
pub(super) struct Lines {
    length: usize,
    /// For each line, a bit for each place along it at which a berth starts.
    starts: [u32; LINES],
    count: u32,
}

impl Lines {
    pub fn within(board: Board, usable: &Grid, length: usize) -> Lines {
        let mut open = Lines { length, starts: [0; LINES], count: 0 };
        for berth in Berth::all(board, length).filter(|berth| berth.is_within(usable)) {
            let (line, place) = start_of(berth);
            open.starts[line] |= 1 << place;
            open.count += 1;
        }
        open
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Where the weight of a berth is kept.
    pub fn slot(berth: Berth) -> usize {
        let (line, place) = start_of(berth);
        line * MAX_SIDE + place
    }

    /// How many have a cell in `zone`.
    #[inline(always)]
    pub fn meeting(&self, zone: Zone) -> u32 {
        let mut count = 0;
        zone.for_each_line(
            self.length,
            #[inline(always)]
            |line, starts| count += (self.starts[line] & starts).count_ones(),
        );
        count
    }

    /// The share of their `weights` that those with a cell in `zone` have.
    pub fn share_meeting(&self, zone: Zone, weights: &[f64]) -> f64 {
        let sum = |line: usize, starts: u32| -> f64 {
            ones([starts.into()]).map(|place| weights[line * MAX_SIDE + place]).sum()
        };
        let mut in_zone = 0.0;
        zone.for_each_line(self.length, |line, starts| {
            in_zone += sum(line, self.starts[line] & starts)
        });
        let mut total = 0.0;
        for (line, &starts) in self.starts.iter().enumerate().filter(|&(_, &starts)| starts != 0) {
            total += sum(line, starts);
        }
        in_zone / total
    }

    /// Drops those that have a cell in `zone`.
    #[inline(always)]
    pub fn avoid(&mut self, zone: Zone) {
        zone.for_each_line(
            self.length,
            #[inline(always)]
            |line, starts| {
                self.count -= (self.starts[line] & starts).count_ones();
                self.starts[line] &= !starts;
            },
        );
    }

    /// Keeps only those that cross `cell`.
    #[inline(always)]
    pub fn keep_crossing(&mut self, cell: Cell) {
        let before = std::mem::replace(&mut self.starts, [0; LINES]);
        Zone::cell(cell).for_each_line(
            self.length,
            #[inline(always)]
            |line, starts| self.starts[line] = before[line] & starts,
        );
        self.count = self.meeting(Zone::cell(cell));
    }
}

impl Zone {
    /// Hands `each` the lines that it meets, with the starts of the berths of `length` that meet it.
    #[inline(always)]
    fn for_each_line(self, length: usize, mut each: impl FnMut(usize, u32)) {
        let [left, top, right, bottom] = self.cells.sides().map(|side| side as usize);
        let rows = (top + 1, bottom + 1, left, right);
        let columns = (SPAN + left + 1, SPAN + right + 1, top, bottom);
        for (first_line, last_line, from, to) in [rows, columns] {
            // A berth meets the cells `from..=to`, widened by `beyond` at each end, if it starts in
            // `first..=to + beyond`. The difference of two powers of two sets just those bits.
            let starts = |beyond: usize| {
                let first = (from + 1).saturating_sub(length + beyond);
                (2 << (to + beyond)) - (1 << first)
            };
            for line in first_line..last_line + 1 {
                each(line, starts(usize::from(self.touch != Touch::Any)));
            }
            if self.touch != Touch::Any {
                let beside = starts(usize::from(self.touch == Touch::None));
                each(first_line - 1, beside);
                each(last_line + 1, beside);
            }
        }
    }
}
