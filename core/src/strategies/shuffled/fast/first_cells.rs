//! The first few cells of a set, for a game in each lane.

use super::keys::LEAST_KEY;
use super::packing::Packing;
use crate::base::simd::vector::{Register, Vector};

const KEY_BITS: usize = u32::BITS as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Reading,
    /// That of the keys.
    Random,
}

pub(super) struct FirstCells<R> {
    /// For each bit of a key, from the top, the set of the cells that have it. An empty set comes
    /// last, so that even the greatest key has a bit to be chosen by.
    planes: Vec<Vector<R>>,
    /// Room for a set.
    undecided: Vec<Vector<R>>,
}

impl<R: Register> FirstCells<R> {
    pub fn new(packing: Packing) -> Self {
        let set = vec![Vector::zero(); packing.words()];
        FirstCells { planes: set.repeat(KEY_BITS + 1), undecided: set }
    }

    /// Takes in the `keys` of the cells of word `number`.
    #[inline(always)]
    pub fn set_keys(&mut self, number: usize, keys: &[Vector<R>]) {
        let mut matrix = [Vector::zero(); KEY_BITS];
        for (row, &key) in matrix.iter_mut().zip(keys) {
            *row = key ^ Vector::all(LEAST_KEY);
        }
        transpose(&mut matrix);
        for (plane, &row) in
            self.planes.chunks_exact_mut(self.undecided.len()).zip(matrix.iter().rev())
        {
            plane[number] = row;
        }
    }

    /// Cuts `cells` down to the first that are `wanted`, and takes their number off that.
    #[inline(never)]
    pub fn keep(&mut self, order: Order, cells: &mut [Vector<R>], wanted: &mut Vector<R>) {
        R::run(
            #[inline(always)]
            || match order {
                Order::Reading => *wanted = keep_in_reading_order(cells, *wanted),
                Order::Random => *wanted = self.keep_in_random_order(cells, *wanted),
            },
        );
    }

    /// Radix selection: each bit of the keys splits the undecided cells in two. If all the lesser
    /// ones are wanted they are kept, and if not, the greater ones are dropped.
    #[inline(always)]
    fn keep_in_random_order(
        &mut self,
        cells: &mut [Vector<R>],
        mut wanted: Vector<R>,
    ) -> Vector<R> {
        let undecided = &mut self.undecided[..];
        for (undecided, cells) in undecided.iter_mut().zip(cells.iter_mut()) {
            (*undecided, *cells) = (*cells, Vector::zero());
        }
        for plane in self.planes.chunks_exact(cells.len()) {
            let mut lesser = Vector::zero();
            for (&undecided, &greater) in undecided.iter().zip(plane) {
                lesser += (undecided & !greater).ones_in_bytes();
            }
            let lesser = lesser.sum_of_bytes();
            let too_many = wanted.below(lesser);
            wanted -= lesser & !too_many;
            let mut left = Vector::zero();
            for ((undecided, &greater), cells) in
                undecided.iter_mut().zip(plane).zip(cells.iter_mut())
            {
                *cells |= *undecided & !(greater | too_many);
                *undecided &= greater ^ too_many;
                left |= *undecided;
            }
            if !(left & !wanted.is_zero()).any() {
                break;
            }
        }
        wanted
    }
}

#[inline(always)]
fn keep_in_reading_order<R: Register>(cells: &mut [Vector<R>], mut wanted: Vector<R>) -> Vector<R> {
    for word in cells {
        let mut rest = *word;
        loop {
            let takes_one = !(rest.is_zero() | wanted.is_zero());
            if !takes_one.any() {
                break;
            }
            // To add a mask is to take one away.
            rest &= rest + takes_one;
            wanted += takes_one;
        }
        *word -= rest;
    }
    wanted
}

/// Transposes a matrix of bits in each lane, by exchanging ever smaller blocks across the diagonal.
#[inline(always)]
fn transpose<R: Register>(matrix: &mut [Vector<R>; KEY_BITS]) {
    for (side, low_blocks) in
        [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    {
        for rows in matrix.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> side as u32 ^ *lower) & Vector::all(low_blocks);
                *upper = *upper ^ difference << side as u32;
                *lower = *lower ^ difference;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::{RegisterTask, Simd};
    use crate::rules::Board;
    use crate::strategies::shuffled::fast::keys::GREATEST_KEY;

    struct CloseKeys;

    impl RegisterTask for CloseKeys {
        type Output = ();

        fn run<R: Register>(self) {
            // The last cell has the least key, and the first has the greatest that there is.
            let keys: Vec<_> = (0..32).map(|cell| Vector::<R>::all(GREATEST_KEY - cell)).collect();
            let mut first_cells = FirstCells::new(Packing::new(Board::new(8, 4).unwrap()));
            first_cells.set_keys(0, &keys);
            for count in 0..=33 {
                let (mut cells, mut wanted) = ([Vector::all(!0)], Vector::all(count));
                first_cells.keep(Order::Random, &mut cells, &mut wanted);
                assert_eq!(cells[0].lanes()[0], !u32::MAX.unbounded_shr(count));
                assert_eq!(wanted.lanes()[0], count.saturating_sub(32));
            }
        }
    }

    #[test]
    fn keys_that_differ_only_in_their_last_bits_are_told_apart() {
        Simd::available().for_each(|simd| simd.with_registers(CloseKeys));
    }
}
