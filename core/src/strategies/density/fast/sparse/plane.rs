//! A number for each cell, column by column, with margins so that a step off the board needs no test.

use super::capacity::QUAD;
use crate::base::simd::hidden;
use crate::rules::cell::Cell;
use wide::i32x4;

/// From one column to the next.
pub(super) const STRIDE: usize = 32;
/// Longer than any ship, in either direction.
const MARGIN: usize = STRIDE * STRIDE;

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    /// The number of the line through `cell`, and its place along that line.
    #[inline(always)]
    pub fn locate(self, cell: Cell) -> (usize, usize) {
        match self {
            Axis::Across => (cell.row(), cell.column()),
            Axis::Down => (cell.column(), cell.row()),
        }
    }

    #[inline(always)]
    pub fn cell(self, line: usize, place: usize) -> Cell {
        match self {
            Axis::Across => Cell::at(place, line),
            Axis::Down => Cell::at(line, place),
        }
    }

    /// From the index of a cell to that of the next along a line.
    #[inline(always)]
    pub fn step(self) -> usize {
        match self {
            Axis::Across => STRIDE,
            Axis::Down => 1,
        }
    }

    /// The [`index`] of a `place` along a `line`, which may be off the board.
    #[inline(always)]
    pub fn index(self, line: usize, place: isize) -> usize {
        let start = MARGIN + line % STRIDE * (STRIDE / self.step());
        start.wrapping_add_signed(place * self.step() as isize)
    }
}

/// Where `cell` is in a [`Plane`].
#[inline(always)]
pub(super) fn index(cell: Cell) -> usize {
    MARGIN + cell.column() * STRIDE + cell.row() % STRIDE
}

#[repr(align(64))]
pub(super) struct Plane<T>(pub [T; 3 * MARGIN]);

impl<T: Copy + Default> Plane<T> {
    pub fn new() -> Self {
        Plane([T::default(); _])
    }

    /// The first few columns.
    #[inline(always)]
    pub fn columns(&self, width: usize) -> &[[T; STRIDE]] {
        &self.0[MARGIN..].as_chunks().0[..width]
    }

    #[inline(always)]
    pub fn columns_mut(&mut self, width: usize) -> &mut [[T; STRIDE]] {
        &mut self.0[MARGIN..].as_chunks_mut().0[..width]
    }
}

impl Plane<i32> {
    /// Takes `amounts` from the value at `first` and from those a few times `step` after it.
    #[inline(always)]
    pub fn subtract(&mut self, first: usize, step: usize, amounts: i32x4) {
        let values = &mut self.0[first..][..(QUAD - 1) * step + 1];
        if step == 1 {
            let quad = values.first_chunk_mut().expect("there are so many");
            *quad = (i32x4::new(*quad) - amounts).to_array();
        } else {
            for (nth, amount) in amounts.to_array().into_iter().enumerate() {
                values[nth * step] -= amount;
            }
        }
    }
}

/// Keeps the compiler from taking the steps of a loop side by side, where the vectors belong within a step.
#[inline(always)]
pub(super) fn one_step_at_a_time() {
    hidden(());
}
