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
        *self.0[CHUNK + place as usize..].first_chunk_mut().expect("it is on the board") = chunk.0;
    }

    #[inline(always)]
    pub fn add(&mut self, place: isize, chunk: Chunk) {
        self.set(place, self.at(place) + chunk);
    }
}

/// A [run](FeatureMap::run) in each of two maps, from the same place. `count` is at least 1.
#[inline(always)]
pub(super) fn runs(
    one: &FeatureMap,
    other: &FeatureMap,
    place: isize,
    steps: [isize; 2],
    count: usize,
) -> [Chunk; 2] {
    let mut sums = [one.at(place), other.at(place)];
    for nth in 1..count as isize {
        sums[0] = sums[0] + one.at(place + nth * steps[0]);
        sums[1] = sums[1] + other.at(place + nth * steps[1]);
    }
    sums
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

    /// The cell at each place. A spare place has the one before it.
    pub fn cells(self) -> Vec<Cell> {
        let column = |place: usize| (place % self.stride).min(self.board.width() - 1);
        let places = 0..self.stride * self.board.height();
        places.map(|place| Cell::at(column(place), place / self.stride)).collect()
    }

    /// Sets `places` to those of `cells`, in order.
    pub fn list(self, cells: Grid, places: &mut Vec<usize>) {
        places.resize(self.board.area() + 1, 0);
        // Each is written whether it counts or not, for a branch would often be foretold wrongly.
        let mut count = 0;
        for (row, bits) in cells.rows()[..self.board.height()].iter().enumerate() {
            for column in 0..self.board.width() {
                places[count] = row * self.stride + column;
                count += (bits >> column & 1) as usize;
            }
        }
        places.truncate(count);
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
