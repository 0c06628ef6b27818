//! A strategy's luck totals as one value of a results file.
//!
//! They are text, for a spreadsheet would round such long numbers: `v1`, the sums, and a digest.

use super::tally::Counts;
use crate::base::text::{digest, joined};
use crate::lab::stats::adjusted::Products;

const VERSION: &str = "v1";
/// Above any true sum, and small enough for those of a million shards to be added.
const LIMIT: u128 = 10_u128.pow(30);

pub(super) fn to_text(luck: &Products) -> String {
    let sums = joined(luck.to_list(), " ");
    format!("{VERSION} {sums} {}", digest(sums.bytes()))
}

pub(super) fn parse(text: &str) -> Result<Products, String> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let damaged = || "'luck' is cut short or damaged, or is of a newer battlesim".to_owned();
    let [VERSION, sums @ .., check] = &words[..] else { return Err(damaged()) };
    let number = |word: &&str| word.parse().ok().filter(|sum: &i128| sum.unsigned_abs() < LIMIT);
    let numbers: Option<Vec<i128>> = sums.iter().map(number).collect();
    let is_intact = digest(sums.join(" ").bytes()) == *check;
    numbers.filter(|_| is_intact).and_then(|sums| Products::from_list(&sums)).ok_or_else(damaged)
}

/// Whether the totals are those of the games that were counted.
pub(super) fn agrees(counts: &Counts) -> bool {
    let moments = counts.histogram().moments();
    let counted = (moments.count.into(), moments.sum);
    counts.luck.as_ref().is_some_and(|luck| luck.games_and_shots() == counted)
}
