//! The sums of the extra terms, which only some rules have.

use super::outlook::{Outlook, SameShape};
use super::terms::add;
use super::tracker::Ship;
use crate::rules::cell::Cell;

/// The smallest ships have terms of their own, and the others share theirs.
const GROUPS: usize = 2;
const PER_GROUP: usize = 43;
pub(super) const EXTRA_TERMS: usize = GROUPS * PER_GROUP;

pub(super) type ExtraSums = [[f32; PER_GROUP]; GROUPS];

/// A shot, with what the ledger has worked out for it.
pub(super) struct Shot<'a> {
    pub cell: Cell,
    /// The index of the ship that it hits.
    pub struck: Option<usize>,
    pub outlook: Outlook,
    /// The smallest first.
    pub kinds: &'a [SameShape],
}

impl Shot<'_> {
    /// The number of the kinds that are smaller than the ship's.
    #[inline(always)]
    pub fn rank(&self, ship: &Ship) -> usize {
        self.kinds.len() - 1 - ship.id.kind
    }

    #[inline(always)]
    pub fn kind(&self, ship: &Ship) -> &SameShape {
        &self.kinds[self.rank(ship)]
    }

    /// The sums of a ship's terms for its first hit, and of its `LATER` terms for the others.
    #[inline(always)]
    pub fn sums_of<'a, const LATER: usize>(
        &self,
        ship: &Ship,
        sums: &'a mut ExtraSums,
    ) -> Sums<'a> {
        let (later, first) = sums[self.rank(ship).min(GROUPS - 1)].split_at_mut(LATER);
        Sums(if ship.hits == 0 { first } else { later })
    }
}

/// Some sums, which are added to in order.
pub(super) struct Sums<'a>(&'a mut [f32]);

impl Sums<'_> {
    /// Adds each weight times the `surprise` to the next sums.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, weights: [f32; N], surprise: f32) {
        let (next, rest) = std::mem::take(&mut self.0).split_at_mut(N);
        add(next, weights, surprise);
        self.0 = rest;
    }
}
