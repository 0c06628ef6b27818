//! A number for each cell of a board, for arithmetic on sixteen cells at a time.
//!
//! The rows lie end to end, with one spare place after each. Only `+ - * /` and square roots are
//! used, in a fixed order, so every CPU gives the same bits.

use crate::base::simd::{filled, hidden};
use crate::rules::Board;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use std::ops;

pub(crate) const CHUNK: usize = 16;
const MOST_PLACES: usize = (MAX_SIDE * (MAX_SIDE + 1)).next_multiple_of(CHUNK);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Chunk(pub [f32; CHUNK]);

impl Chunk {
    pub const ZERO: Chunk = Chunk([0.0; CHUNK]);
    pub const ONE: Chunk = Chunk([1.0; CHUNK]);

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Chunk {
        Chunk(filled(|lane| change(self.0[lane])))
    }

    #[inline(always)]
    pub fn zip(self, other: Chunk, join: impl Fn(f32, f32) -> f32) -> Chunk {
        Chunk(filled(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub fn at_least(self, least: f32) -> Chunk {
        self.map(|own| if own > least { own } else { least })
    }

    #[inline(always)]
    pub fn at_most(self, most: f32) -> Chunk {
        self.map(|own| if own < most { own } else { most })
    }

    #[inline(always)]
    pub fn squared(self) -> Chunk {
        self * self
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        // Hidden, or the compiler would start from this sum and use no vectors before it.
        let lanes = hidden(self).0;
        let quarters: [f32; 4] =
            filled(|at| (lanes[at] + lanes[at + 4]) + (lanes[at + 8] + lanes[at + 12]));
        (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
    }
}

macro_rules! chunk_operator {
    ($trait:ident, $method:ident, $sign:tt) => {
        impl ops::$trait for Chunk {
            type Output = Chunk;

            #[inline(always)]
            fn $method(self, other: Chunk) -> Chunk {
                self.zip(other, |own, other| own $sign other)
            }
        }

        impl ops::$trait<f32> for Chunk {
            type Output = Chunk;

            #[inline(always)]
            fn $method(self, other: f32) -> Chunk {
                self.map(|own| own $sign other)
            }
        }
    };
}

chunk_operator!(Add, add, +);
chunk_operator!(Sub, sub, -);
chunk_operator!(Mul, mul, *);
chunk_operator!(Div, div, /);

/// The places, with a chunk of zeros on either side.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Plane([f32; CHUNK + MOST_PLACES + CHUNK]);

impl Default for Plane {
    fn default() -> Plane {
        Plane([0.0; _])
    }
}

impl Plane {
    /// The chunk that starts at `place`, which may lie off the board. There all is zero.
    #[inline(always)]
    pub fn at(&self, place: isize) -> Chunk {
        // A place far before the board wraps round, and also ends on the last zeros.
        let start = ((place + CHUNK as isize) as usize).min(CHUNK + MOST_PLACES);
        Chunk(*self.0[start..].first_chunk().expect("there is a margin"))
    }

    /// The sum of so many chunks, from that at `place` on, `step` apart.
    #[inline(always)]
    pub fn run(&self, place: isize, step: isize, count: usize) -> Chunk {
        let mut sum = Chunk::ZERO;
        for nth in 0..count as isize {
            sum = sum + self.at(place + nth * step);
        }
        sum
    }

    /// The sum of the chunks one `step` before and after `place`.
    #[inline(always)]
    pub fn beside(&self, place: isize, step: isize) -> Chunk {
        self.at(place - step) + self.at(place + step)
    }

    #[inline(always)]
    pub fn set(&mut self, place: isize, chunk: Chunk) {
        self.0[CHUNK + place as usize..][..CHUNK].copy_from_slice(&chunk.0);
    }

    #[inline(always)]
    pub fn add(&mut self, place: isize, chunk: Chunk) {
        self.set(place, self.at(place) + chunk);
    }
}

impl ops::Index<usize> for Plane {
    type Output = f32;

    #[inline(always)]
    fn index(&self, place: usize) -> &f32 {
        &self.0[CHUNK + place]
    }
}

impl ops::IndexMut<usize> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut f32 {
        &mut self.0[CHUNK + place]
    }
}

/// How a board lies in a plane.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub board: Board,
    stride: usize,
    chunks: usize,
}

impl Frame {
    pub fn new(board: Board) -> Frame {
        let stride = board.width() + 1;
        Frame { board, stride, chunks: (stride * board.height()).div_ceil(CHUNK) }
    }

    #[inline(always)]
    pub fn place(self, cell: Cell) -> usize {
        cell.row() * self.stride + cell.column()
    }

    #[inline(always)]
    pub fn cell(self, place: usize) -> Cell {
        Cell::at(place % self.stride, place / self.stride)
    }

    /// Along a row, and down a column.
    #[inline(always)]
    pub fn steps(self) -> [isize; 2] {
        [1, self.stride as isize]
    }

    /// Where each chunk starts.
    #[inline(always)]
    pub fn starts(self) -> impl Iterator<Item = isize> {
        (0..self.chunks).map(|chunk| (chunk * CHUNK) as isize)
    }

    #[inline(always)]
    pub fn clear(self, plane: &mut Plane) {
        plane.0[CHUNK..][..self.chunks * CHUNK].fill(0.0);
    }

    /// Ones on `cells`, and zeros elsewhere.
    #[inline(always)]
    pub fn mark(self, plane: &mut Plane, cells: Grid) {
        self.clear(plane);
        for cell in cells {
            plane[self.place(cell)] = 1.0;
        }
    }

    #[inline(always)]
    pub fn sum(self, plane: &Plane) -> f32 {
        plane.run(0, CHUNK as isize, self.chunks).sum()
    }

    /// Of a plane with no number below zero, whose bits then sort as the numbers do.
    #[inline(always)]
    pub fn highest(self, plane: &Plane) -> f32 {
        let mut highest = Chunk::ZERO;
        for at in self.starts() {
            highest = plane.at(at).zip(highest, |own, best| if own > best { own } else { best });
        }
        f32::from_bits(hidden(highest).0.iter().fold(0, |best, own| own.to_bits().max(best)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plane_is_zero_however_far_off_the_board() {
        let frame = Frame::new(Board::new(26, 26).unwrap());
        let mut plane = Plane::default();
        frame.mark(&mut plane, frame.board.cells());
        assert_eq!((frame.sum(&plane), frame.highest(&plane)), (676.0, 1.0));
        for place in -1500..1500 {
            let is_on = |place: isize| (0..26 * 27).contains(&place) && place % 27 != 26;
            let expected = std::array::from_fn(|lane| f32::from(is_on(place + lane as isize)));
            assert_eq!(plane.at(place).0, expected, "{place}");
        }
    }
}
