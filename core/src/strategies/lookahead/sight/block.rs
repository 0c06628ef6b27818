//! The features of sixteen cells, side by side.
//!
//! Many features are zero in a whole position, such as those of wounded ships during a search.
//! They are left out, which saves their products in the network.

use super::names::OF_A_SHOT;
use crate::strategies::chunk::Chunk;

pub struct Block {
    /// The index of each feature that is kept, and its values.
    features: [usize; OF_A_SHOT],
    values: [Chunk; OF_A_SHOT],
    kept: usize,
}

impl Default for Block {
    fn default() -> Block {
        Block { features: [0; _], values: [Chunk::ZERO; _], kept: 0 }
    }
}

impl Block {
    #[inline(always)]
    pub(super) fn writer(&mut self) -> BlockWriter<'_> {
        BlockWriter { block: self, next: 0, kept: 0, factor: Chunk::ONE }
    }

    /// The index of each feature and its values, in order, less some that are zero.
    #[inline(always)]
    pub fn features(&self) -> (&[usize], &[Chunk]) {
        (&self.features[..self.kept], &self.values[..self.kept])
    }
}

/// Takes the features in order.
pub(super) struct BlockWriter<'a> {
    block: &'a mut Block,
    pub next: usize,
    kept: usize,
    /// What all further features are multiplied by.
    pub factor: Chunk,
}

impl BlockWriter<'_> {
    #[inline(always)]
    pub fn put(&mut self, values: Chunk) {
        self.block.features[self.kept] = self.next;
        self.block.values[self.kept] = values * self.factor;
        self.kept += 1;
        self.next += 1;
    }

    /// Passes over so many features that are zero.
    #[inline(always)]
    pub fn skip(&mut self, features: usize) {
        self.next += features;
    }

    #[inline(always)]
    pub fn put_if(&mut self, is_present: bool, values: Chunk) {
        if is_present { self.put(values) } else { self.skip(1) }
    }

    #[inline(always)]
    pub fn finish(self) {
        debug_assert_eq!(self.next, OF_A_SHOT);
        self.block.kept = self.kept;
    }
}
