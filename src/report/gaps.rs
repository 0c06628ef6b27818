//! Each strategy's rank in a run, and its gap from the best or from a baseline.

use super::ranking::order;
use crate::formats::table::{Value, row};
use crate::runner::results::Results;
use crate::runner::results::summary::{Difference, Summary};

/// One strategy in one setting.
pub(super) struct Entry {
    pub summary: Summary,
    /// `None` without games.
    pub rank: Option<usize>,
    /// `None` for the strategy that gaps are taken from.
    pub gap: Option<Difference>,
    /// In that gap, from another setting.
    pub change: Option<Difference>,
}

/// In the order given. Strategies with equal means share a rank. `origin` is the setting that
/// changes are taken from.
pub(super) fn entries(results: &Results, origin: Option<&Results>) -> Vec<Entry> {
    let summaries = results.summaries();
    let order = order(&summaries);
    let reference = results.baseline.unwrap_or(order[0]);
    let behind = |index| results.difference_of(&summaries, index, order[0]).map(|gap| gap.mean());
    let origin = origin.map(|origin| (origin, origin.summaries()));
    let entry = |(index, summary): (usize, &Summary)| {
        let mine = behind(index);
        let is_ahead = |&&other: &&usize| other != index && behind(other) != mine;
        let rank = (summary.games() > 0).then(|| 1 + order.iter().take_while(is_ahead).count());
        let gap =
            results.difference_of(&summaries, index, reference).filter(|_| index != reference);
        let earlier = origin.as_ref().and_then(|(origin, all)| {
            origin.difference_of(all, origin.index_of(summary.name())?, origin.baseline?)
        });
        let change = gap.zip(earlier).map(|(gap, earlier)| gap.minus(earlier));
        Entry { summary: summary.clone(), rank, gap, change }
    };
    summaries.iter().enumerate().map(entry).collect()
}

/// The strategy that gaps are taken from, in words.
pub(super) fn reference_of(results: &Results) -> &str {
    results.baseline.map_or("the best", |index| &results.strategies[index].id.name)
}

pub(super) const GAP_COLUMNS: &str = "gap,gap_low,gap_high";
pub(super) const CHANGE_COLUMNS: &str = "change,change_low,change_high";

impl Entry {
    /// The values of the [`GAP_COLUMNS`].
    pub fn gap_values(&self) -> Vec<Value> {
        match (self.gap, self.rank) {
            (None, Some(_)) => row![0.0, 0.0, 0.0],
            (gap, _) => values_of(gap),
        }
    }

    /// The mean, adjusted if the run was, with its interval.
    pub fn mean(&self) -> Option<(f64, Option<(f64, f64)>)> {
        self.summary.best_estimate().map(|mean| (mean.value, mean.interval()))
    }
}

/// A difference and the ends of its interval.
pub(super) fn values_of(difference: Option<Difference>) -> Vec<Value> {
    let (low, high) = difference.and_then(|difference| difference.interval()).unzip();
    row![difference.map(|difference| difference.mean()), low, high]
}
