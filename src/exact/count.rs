//! The number of layouts.

use super::cell_count;
use super::odds::{Effort, OddsTables};
use crate::base::error::{Result, bad_input};
use crate::base::simd::Simd;
use crate::game::answer::{Answer, Effect};
use crate::rules::{Berth, Reveal, Rules, Symmetry};
use std::collections::BTreeMap;

/// Adds up the layouts with a longest ship at each berth, which shows progress and lets
/// symmetry spare most of the work.
fn berth_by_berth(rules: &Rules, simd: Simd, watch: &mut impl FnMut(u64, u64)) -> Option<u128> {
    let ((length, twins), symmetries) = (rules.fleet().kinds()[0], Symmetry::all(rules.board()));
    let mut images: BTreeMap<Berth, u128> = BTreeMap::new();
    for berth in Berth::all(rules.board(), length) {
        *images
            .entry(symmetries.iter().map(|symmetry| symmetry.berth(berth)).min()?)
            .or_default() += 1;
    }
    let mut counter = OddsTables::new(&rules.clone().with_reveal(Reveal::Hits), simd).counter();
    let (mut total, effort) = (0, Effort { work: 3e8, ..Effort::QUICK });
    for (done, (&berth, &times)) in (0..).zip(&images) {
        watch(done, images.len() as u64);
        let known = (berth.first(), Answer::new(Effect::Hit, Some(length), Some(berth)));
        total += times * counter.ship_by_ship(&[known], effort)?.layouts;
    }
    Some(total / twins as u128)
}

/// The number in decimal digits. `watch` gets the steps done and due.
pub(crate) fn count(rules: &Rules, simd: Simd, mut watch: impl FnMut(u64, u64)) -> Result<String> {
    let count = berth_by_berth(rules, simd, &mut watch).map(|layouts| layouts.to_string());
    count.or_else(|| cell_count::count(rules, watch)).ok_or_else(|| {
        bad_input!(
            "the layouts are out of reach: there are too many ships for so wide a board; \
             `battlesim analyze` estimates their number"
        )
    })
}
