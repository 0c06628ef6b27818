//! An estimate of the time that counting ship by ship takes, roughly in nanoseconds.
//!
//! It depends on the position alone, and decides where strategies count and where they sample. So
//! none of its numbers may change, even if the counting gets quicker.

use super::covers::Covers;
use super::triples::GROUP_SIZE;
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthTable, most_ways};

/// For each way to place the ships before the last three.
const PER_POSITION: f64 = 100.0;
/// For each clash between two of the last three, and for each word of the sets that it compares.
const PER_CLASH: f64 = 8.0;
const PER_WORD: f64 = 2.0;

pub(super) struct WorkEstimate {
    /// The words of a set of berths.
    words: usize,
    /// For each kind, its berths on an empty board.
    all_berths: Vec<usize>,
    /// For each kind, the berths of each kind that its middle berth clashes with.
    typical_clashes: Vec<Vec<usize>>,
    /// Working space: the berths that each cover leaves for each kind.
    berths_left: Vec<usize>,
}

impl WorkEstimate {
    pub fn new<const W: usize>(table: &BerthTable<W>) -> WorkEstimate {
        let mut all_berths = Vec::new();
        let mut typical_clashes = Vec::new();
        for (kind, ships) in table.kinds.iter().enumerate() {
            // Half of the berths lie across, and they come first.
            let middle = BerthId { kind, number: ships.berths.len() / 4 };
            all_berths.push(ships.berths.len());
            typical_clashes.push(table.clashing(middle).iter().map(|set| set.len()).collect());
        }
        WorkEstimate { words: W, all_berths, typical_clashes, berths_left: Vec::new() }
    }

    pub fn of<const W: usize>(&mut self, covers: &Covers<W>, simd: Simd) -> f64 {
        self.berths_left.clear();
        simd.run(
            #[inline(always)]
            || {
                for berths in covers.all_berths() {
                    self.berths_left.push(berths.len());
                }
            },
        );
        let berths_left = self.berths_left.chunks_exact(self.all_berths.len());
        covers
            .iter()
            .zip(berths_left)
            .map(|(cover, berths)| self.of_cover(cover.free, berths))
            .sum()
    }

    /// For the `free` ships, given the number of `berths` for each kind.
    #[inline(never)]
    fn of_cover(&self, free: &[usize], berths: &[usize]) -> f64 {
        let [ref outer @ .., a, b, c] = *free else {
            return (free.iter().map(|&kind| berths[kind]).sum::<usize>() * self.words) as f64;
        };
        let clashes_with = |kind: usize| {
            (self.typical_clashes[b][kind] * berths[kind]) as f64 / self.all_berths[kind] as f64
        };
        let clashes = berths[b] as f64 * (1.0 + clashes_with(c));
        let per_group = clashes * (PER_CLASH + PER_WORD * self.words as f64 + clashes_with(a));
        most_ways(outer, &|kind| berths[kind]) * (PER_POSITION + per_group / GROUP_SIZE as f64)
    }
}
