//! A number for each cell of a board, for arithmetic on sixteen cells at a time.
//!
//! The rows lie end to end, with one spare place after each.

use crate::base::simd::hidden;
use crate::rules::Board;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::strategies::chunk::{CHUNK, Chunk};
use std::ops;

const MOST_PLACES: usize = (MAX_SIDE * (MAX_SIDE + 1)).next_multiple_of(CHUNK);

/// The places, with a chunk of zeros on either side.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct FeatureMap([f32; CHUNK + MOST_PLACES + CHUNK]);

impl Default for FeatureMap {
    fn default() -> FeatureMap {
        FeatureMap([0.0; _])
    }
}

impl FeatureMap {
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

impl ops::Index<usize> for FeatureMap {
    type Output = f32;

    #[inline(always)]
    fn index(&self, place: usize) -> &f32 {
        &self.0[CHUNK + place]
    }
}

impl ops::IndexMut<usize> for FeatureMap {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut f32 {
        &mut self.0[CHUNK + place]
    }
}

/// How a board lies in a map.
#[derive(Clone, Copy)]
pub(super) struct Frame {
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
    pub fn clear(self, map: &mut FeatureMap) {
        map.0[CHUNK..][..self.chunks * CHUNK].fill(0.0);
    }

    /// Ones on `cells`, and zeros elsewhere.
    #[inline(always)]
    pub fn mark(self, map: &mut FeatureMap, cells: Grid) {
        self.clear(map);
        for cell in cells {
            map[self.place(cell)] = 1.0;
        }
    }

    #[inline(always)]
    pub fn sum(self, map: &FeatureMap) -> f32 {
        map.run(0, CHUNK as isize, self.chunks).sum()
    }

    /// Of a map with no number below zero, whose bits then sort as the numbers do.
    #[inline(always)]
    pub fn highest(self, map: &FeatureMap) -> f32 {
        let mut highest = Chunk::ZERO;
        for at in self.starts() {
            highest =
                map.at(at).zip(highest, |value, best| if value > best { value } else { best });
        }
        f32::from_bits(hidden(highest).0.iter().fold(0, |best, value| value.to_bits().max(best)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_is_zero_however_far_off_the_board() {
        let frame = Frame::new(Board::new(26, 26).unwrap());
        let mut map = FeatureMap::default();
        frame.mark(&mut map, frame.board.cells());
        assert_eq!((frame.sum(&map), frame.highest(&map)), (676.0, 1.0));
        for place in -1500..1500 {
            let is_on = |place: isize| (0..26 * 27).contains(&place) && place % 27 != 26;
            let expected = std::array::from_fn(|lane| f32::from(is_on(place + lane as isize)));
            assert_eq!(map.at(place).0, expected, "{place}");
        }
    }
}
