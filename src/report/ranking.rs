//! How far each strategy of a run is behind the best or a baseline, and which cannot be told apart.

use super::{aligned, fixed, most_decimals, range, roughly};
use crate::base::text::printable;
use crate::formats::table::row;
use crate::runner::results::Results;
use crate::runner::results::basis::Basis;
use crate::runner::results::stopping::{Verdict, verdict};
use crate::runner::results::summary::{Difference, Summary};

/// The indices of the strategies, the best first.
pub(super) fn order(summaries: &[Summary]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..summaries.len()).collect();
    let mean = |&index: &usize| {
        let summary = &summaries[index];
        let adjusted = summary.adjusted_mean().filter(|_| summary.basis != Basis::Stopped);
        adjusted.or(summary.mean()).unwrap_or_default()
    };
    order.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
    order
}

pub(super) fn ranked(summaries: &[Summary]) -> impl Iterator<Item = &Summary> {
    order(summaries).into_iter().map(|index| &summaries[index])
}

pub(super) fn render(results: &Results) -> String {
    let summaries = results.summaries();
    let order = order(&summaries);
    let [best, _, ..] = order[..] else { return String::new() };
    let name = |index: usize| printable(summaries[index].name());
    let between = |a: usize, b: usize| results.difference_of(&summaries, a, b);
    let reference = results.baseline.unwrap_or(best);
    let others = order.iter().enumerate().filter(|&(_, &index)| index != reference);
    let interval = |index| between(index, reference)?.interval();
    let decimals = most_decimals(others.clone().map(|(_, &index)| interval(index)));
    let row = |(rank, &index): (usize, &usize)| {
        let behind = fixed(between(index, reference).map(|difference| difference.mean()), decimals);
        row![rank + 1, name(index), behind, range(interval(index), decimals)]
    };
    let kind = if results.was_stopped() { "sequential 95% interval" } else { "95% interval" };
    let rows = others.map(row);
    let table = aligned(&format!("rank,strategy,difference,{kind}"), rows);
    let method = match results.tally.paired(0, 1) {
        Some(_) => "paired game by game",
        None => "unpaired: a results file keeps no single games",
    };
    let scores = match results.tally.is_adjusted() {
        true if results.ranks_by_adjusted() => "adjusted, ",
        true => "plain scores, ",
        false => "",
    };
    let role = if results.baseline.is_some() { "baseline" } else { "best" };
    let mut text =
        format!("\nShots more than {}, the {role} ({scores}{method})\n{table}", name(reference));
    let margin = results.until.margin.filter(|_| results.was_stopped());
    for pair in order.windows(2) {
        let (better, worse) = (name(pair[0]), name(pair[1]));
        let names = format!("{better} and {worse}");
        if let Some(margin) = margin {
            text += &match verdict(results, pair[0], pair[1], margin) {
                Verdict::Apart => format!("Decided: {better} beats {worse}.\n"),
                Verdict::WithinMargin => {
                    format!("No winner: {names} differ by under {margin} shots.\n")
                }
                Verdict::Open => format!("Undecided: {names} cannot be told apart yet.\n"),
            };
        } else if let Some(difference) = between(pair[0], pair[1]).filter(|gap| !is_clear(gap)) {
            text += &doubt(&names, &difference);
        }
    }
    if margin.is_some() {
        text += "The chance that any of these verdicts is wrong is at most 5%.\n";
    }
    text
}

fn is_clear(difference: &Difference) -> bool {
    difference.interval().is_some_and(|(low, high)| low > 0.0 || high < 0.0)
}

/// Says that two strategies cannot be told apart, and what it would take.
pub(super) fn doubt(names: &str, difference: &Difference) -> String {
    if difference.estimate.is_exact() {
        return format!("{names} have exactly the same mean.\n");
    }
    if difference.interval().is_none() && difference.games.is_none() {
        return String::new();
    }
    let factor = difference.estimate.games_factor().filter(|&factor| factor > 1.0);
    let remedy = factor.zip(difference.games).map(|(factor, played)| {
        let games = roughly(factor * played as f64, f64::ceil);
        format!("; if the gap is as it seems, about {games} games would do it")
    });
    format!("{names} cannot be told apart{}.\n", remedy.unwrap_or_default())
}
