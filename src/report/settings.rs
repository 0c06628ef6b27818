//! What the settings of a sweep share, and what sets them apart, in words.

use crate::base::text::{counted, grouped, joined, printable};
use crate::experiments::sweep::results::{Fields, SETTING_COLUMNS};
use crate::runner::results::Results;
use crate::runner::results::setup::{Shard, is_implied};
use std::collections::BTreeSet;

/// The indices of the [`SETTING_COLUMNS`] in which some of `all` differ.
pub(super) fn varied(all: &[Fields]) -> Vec<usize> {
    let is_varied = |&index: &usize| all.iter().any(|values| values[index] != all[0][index]);
    (0..SETTING_COLUMNS.len()).filter(is_varied).collect()
}

/// Those in which they agree, unless that goes without saying.
pub(super) fn shared(all: &[Fields]) -> Vec<usize> {
    let varied = varied(all);
    let is_said = |&index: &usize| !is_implied(SETTING_COLUMNS[index], &all[0][index]);
    (0..SETTING_COLUMNS.len()).filter(|index| !varied.contains(index)).filter(is_said).collect()
}

/// `board 8x8, touch none`.
pub(super) fn named(values: &Fields, indices: &[usize]) -> String {
    let named =
        |&index: &usize| format!("{} {}", SETTING_COLUMNS[index], printable(&values[index]));
    joined(indices.iter().map(named), ", ")
}

/// The games and the seed of some runs, and whether their figures are `adjusted`.
pub(super) fn provenance(runs: &[&Results], is_adjusted: bool) -> String {
    let games = BTreeSet::from_iter(runs.iter().map(|run| run.games()));
    let (fewest, most) = (games.first().unwrap_or(&0), games.last().unwrap_or(&0));
    let from = if fewest == most { String::new() } else { format!("{} to ", grouped(fewest)) };
    let seeds = joined(BTreeSet::from_iter(runs.iter().map(|run| run.seed())), " and ");
    let mut text = format!("{from}{} each, seed {seeds}", counted(most, "game"));
    if let Some(run) = runs.iter().find(|run| run.shard() != Shard::WHOLE) {
        text += &format!(", shard {}", run.shard());
    }
    text + if is_adjusted { ", adjusted for luck" } else { ", not adjusted" }
}

/// The items without repeats, in their order.
pub(super) fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}
