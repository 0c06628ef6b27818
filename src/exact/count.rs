//! The number of layouts.

use super::frontier_count;
use super::odds::{Effort, Oracle};
use crate::Rules;
use crate::base::error::{Result, bad_input};
use crate::base::simd::Simd;

/// The number in decimal digits. `watch` gets the steps done and due, where the work is long.
pub(crate) fn count(rules: &Rules, simd: Simd, watch: impl FnMut(u64, u64)) -> Result<String> {
    let few_ships = Oracle::new(rules, simd).reckoner().ship_by_ship(&[], Effort::THOROUGH);
    let count = few_ships.map(|odds| odds.layouts.to_string());
    count.or_else(|| frontier_count::count(rules, watch)).ok_or_else(|| {
        bad_input!(
            "the layouts are out of reach: there are too many ships for so wide a board; \
             `battlesim analyze` estimates their number"
        )
    })
}
