//! A board of at most 10x10 as one run of numbers or bits, with an empty column after each row.

use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

pub(super) const SIDE: usize = 10;
const STRIDE: usize = SIDE + 1;
/// The index of a cell is below this.
pub(super) const CELLS: usize = 112;
/// The steps along a row and down a column.
pub(super) const STEPS: [usize; 2] = [1, STRIDE];
/// Zeros on both sides, for the longest ship to reach into.
const MARGIN: usize = 48;

#[inline(always)]
pub(super) fn index(cell: Cell) -> usize {
    cell.row() * STRIDE + cell.column()
}

#[inline(always)]
pub(super) fn cell(index: usize) -> Cell {
    Cell::at(index % STRIDE, index / STRIDE)
}

#[inline(always)]
pub(super) fn bits(cells: &Grid) -> u128 {
    (0..SIDE).fold(0, |bits, row| bits | u128::from(cells.row(row)) << (row * STRIDE))
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane([f32; MARGIN + CELLS + MARGIN]);

impl Plane {
    pub const ZERO: Plane = Plane([0.0; MARGIN + CELLS + MARGIN]);

    #[inline(always)]
    pub fn cells(&self) -> &[f32; CELLS] {
        self.shifted(0)
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [f32; CELLS] {
        self.0[MARGIN..].first_chunk_mut().expect("there is a margin")
    }

    #[inline(always)]
    fn shifted(&self, offset: isize) -> &[f32; CELLS] {
        self.0[MARGIN.wrapping_add_signed(offset)..].first_chunk().expect("there is a margin")
    }

    #[inline(always)]
    pub fn fill(&mut self, value: impl Fn(usize) -> f32) {
        for (index, cell) in self.cells_mut().iter_mut().enumerate() {
            *cell = value(index);
        }
    }

    /// Ones at `bits`, and zeros elsewhere.
    #[inline(always)]
    pub fn fill_bits(&mut self, bits: u128) {
        for (part, cells) in self.cells_mut().as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let own_bits = (bits >> (16 * part)) as u32;
            for (bit, cell) in cells.iter_mut().enumerate() {
                *cell = (own_bits >> bit & 1) as i32 as f32;
            }
        }
    }

    /// For each cell, the sum of `length` cells from it on, `step` apart.
    #[inline(always)]
    pub fn sums(&self, step: isize, length: usize) -> [f32; CELLS] {
        let mut sums = *self.cells();
        for nth in 1..length as isize {
            let more = self.shifted(nth * step);
            for index in 0..CELLS {
                sums[index] += more[index];
            }
        }
        sums
    }
}

/// The highest of numbers that are not negative, whose bits sort as they do.
#[inline(always)]
pub(super) fn highest(values: &[f32; CELLS]) -> f32 {
    f32::from_bits(values.iter().fold(0, |highest, value| value.to_bits().max(highest)))
}
