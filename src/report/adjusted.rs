//! Means with the luck taken out.

use super::{aligned, decimals, fixed, range, ranking, roughly};
use crate::formats::table::{Value, row};
use crate::runner::results::summary::Summary;

/// A table of those strategies that have an adjusted mean, or nothing if none has.
pub(super) fn render(summaries: &[Summary]) -> String {
    let ranked = ranking::ranked(summaries);
    let adjusted: Vec<&Summary> = ranked.filter(|summary| summary.luck.is_some()).collect();
    let widths = adjusted.iter().map(|summary| decimals(summary.adjusted_interval()));
    let Some(decimals) = widths.max() else { return String::new() };
    let row = |summary: &Summary| {
        let worth = summary.adjusted_worth().map_or("-".into(), |games| roughly(games, f64::round));
        row![
            summary.name(),
            fixed(summary.adjusted_mean(), decimals),
            range(summary.adjusted_interval(), decimals),
            Value::Number(worth)
        ]
    };
    let columns = "strategy,adjusted,95% interval,worth in plain games";
    let table = aligned(columns, adjusted.into_iter().map(row));
    format!("\nThe same means, with the luck taken out\n{table}")
}
