//! The berths of a straight ship within some cells, as bits.

use crate::rules::Berth;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;

/// Whole vectors of rows.
const ROWS: usize = MAX_SIDE.next_multiple_of(8);

#[derive(Clone, Copy)]
pub(super) struct Starts {
    length: usize,
    /// Across and down, the first cells of the berths, row by row.
    rows: [[u32; ROWS]; 2],
}

impl Starts {
    /// A ship of one cell counts as lying across.
    #[inline(always)]
    pub fn within(room: &Grid, length: usize) -> Starts {
        let mut room_rows = [0; ROWS + MAX_SIDE];
        room_rows[..MAX_SIDE].copy_from_slice(room.rows());
        let [mut across, mut down] = [[!0; ROWS], [if length > 1 { !0 } else { 0 }; ROWS]];
        for step in 0..length.min(MAX_SIDE) {
            for row in 0..ROWS {
                across[row] &= room_rows[row] >> step;
                down[row] &= room_rows[row + step];
            }
        }
        Starts { length, rows: [across, down] }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.rows.as_flattened().iter().map(|bits| bits.count_ones()).sum()
    }

    /// How many of the berths share a cell with `other`, which is straight.
    #[inline(always)]
    pub fn count_meeting(&self, other: Berth) -> u32 {
        let mut count = 0;
        self.rows_meeting(other.sides(), |_, _, bits| count += bits.count_ones());
        count
    }

    /// Visits the berths that share a cell with the box of these [sides](Berth::sides).
    #[inline(always)]
    pub fn each_meeting(&self, sides: [u32; 4], mut visit: impl FnMut(Berth)) {
        self.rows_meeting(sides, |is_down, row, mut bits| {
            while bits != 0 {
                let first = Cell::at(bits.trailing_zeros() as usize, row);
                visit(Berth::starting(first, self.length, is_down));
                bits &= bits - 1;
            }
        });
    }

    pub fn berths(&self) -> Vec<Berth> {
        let (mut berths, last) = (Vec::new(), MAX_SIDE as u32 - 1);
        self.each_meeting([0, 0, last, last], |berth| berths.push(berth));
        berths
    }

    /// Visits whether they lie down, a row, and the columns in which they start there.
    #[inline(always)]
    fn rows_meeting(&self, sides: [u32; 4], mut visit: impl FnMut(bool, usize, u32)) {
        let ([left, top, right, bottom], reach) = (sides, self.length as u32 - 1);
        let columns_from = |first: u32| (2 << right) - (1 << first);
        for row in top as usize..bottom as usize + 1 {
            visit(false, row, self.rows[0][row] & columns_from(left.saturating_sub(reach)));
        }
        for row in top.saturating_sub(reach) as usize..bottom as usize + 1 {
            visit(true, row, self.rows[1][row] & columns_from(left));
        }
    }
}
