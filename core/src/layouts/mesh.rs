//! Tests whether the first ships of some attempts at a layout clash.
//!
//! A lane has the same ship of two attempts, one in each half, so no test is made twice.

use super::pair::{Ends, PairBerths};
use super::redraw::Redraw;
use crate::base::simd::vector::{Register, Vector};
use crate::rules::Touch;

/// It takes `N` vectors at once. Each step is a short loop over those, so that the CPU need not wait
/// for one result before it starts on the next.
pub(super) struct Mesh<'a, R, const N: usize> {
    /// These two have an entry for each pair of ships.
    berths: Vec<[PairBerths<'a>; 2]>,
    ends: Vec<[[Ends<R>; N]; 2]>,
    /// Every way to choose two pairs. In nested loops, the compiler would copy one pair to the stack.
    two_pairs: Vec<[usize; 2]>,
    /// Room for one pair's random bits in the attempts of each half.
    bits: [[Vector<R>; 2]; N],
}

impl<'a, R: Register, const N: usize> Mesh<'a, R, N> {
    pub fn new(redraw: &'a Redraw, pairs: usize) -> Self {
        // Ships that may meet at their corners are tested only for overlaps.
        let margin = u32::from(redraw.touch == Touch::None);
        let berths =
            |pair: usize| [0, 1].map(|ship| PairBerths::twice(redraw, 2 * pair + ship, margin));
        Mesh {
            berths: (0..pairs).map(berths).collect(),
            ends: vec![[[Ends::none(); N]; 2]; pairs],
            two_pairs: (0..pairs)
                .flat_map(|later| (0..later).map(move |earlier| [earlier, later]))
                .collect(),
            bits: [[Vector::zero(); 2]; N],
        }
    }

    /// Masks of the halves in which no ships clash. `write_bits(pair, index, half, bits)` gives the
    /// random bits of a pair of ships, for the attempts in one half of the vector at that index.
    #[inline(always)]
    pub fn sift(
        &mut self,
        write_bits: impl Fn(usize, usize, usize, &mut Vector<R>),
    ) -> [Vector<R>; N] {
        for (pair, (berths, ends)) in self.berths.iter().zip(&mut self.ends).enumerate() {
            for (index, [low, high]) in self.bits.iter_mut().enumerate() {
                write_bits(pair, index, 0, low);
                write_bits(pair, index, 1, high);
            }
            let mut by_ship = [[Vector::zero(); N]; 2];
            for (index, &[low, high]) in self.bits.iter().enumerate() {
                [by_ship[0][index], by_ship[1][index]] = low.halves_transposed(high);
            }
            berths[0].draw_each(&by_ship[0], &mut ends[0]);
            berths[1].draw_each(&by_ship[1], &mut ends[1]);
        }
        // To replace halves takes AVX-512 one step less than `&` does.
        let mut gaps = [Vector::all(!0); N];
        for [a, b] in &self.ends {
            for (index, gaps) in gaps.iter_mut().enumerate() {
                *gaps = Vector::zero().halves_replaced(a[index].misses(b[index]), *gaps);
            }
        }
        for &[earlier, later] in &self.two_pairs {
            for (index, gaps) in gaps.iter_mut().enumerate() {
                let ([a, b], [c, d]) = (&self.ends[earlier], &self.ends[later]);
                let [a, b, c, d] = [a[index], b[index], c[index], d[index]];
                let misses = a.misses(c) & a.misses(d) & b.misses(c) & b.misses(d);
                *gaps = Vector::zero().halves_replaced(misses, *gaps);
            }
        }
        gaps
    }
}
