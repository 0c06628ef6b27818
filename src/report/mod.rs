//! How each result prints for people, as a table for programs or a paper, and as a page of HTML.

mod adjusted;
mod bounds;
mod chart;
mod comparison;
mod duel;
mod gaps;
mod habit;
pub(crate) mod html;
mod paper;
mod ranking;
mod replay;
mod review;
mod search;
mod settings;
mod solo_game;
mod summary;
mod sweep;
mod tournament;

use crate::base::text::grouped;
use crate::formats::paper::{decimals_of_two_digits, rounded};
use crate::formats::table::{Format, Table, Value};

/// How many decimals show an estimate whose interval is this wide: two digits of its half-width.
fn decimals(interval: Option<(f64, f64)>) -> usize {
    match interval.map(|(low, high)| (high - low) / 2.0) {
        Some(half) if half > 0.0 => decimals_of_two_digits(half).max(1),
        Some(_) => 6,
        None => 2,
    }
}

/// The decimals for a column of estimates.
fn most_decimals(intervals: impl IntoIterator<Item = Option<(f64, f64)>>) -> usize {
    intervals.into_iter().map(decimals).max().unwrap_or(2)
}

/// A table for people.
fn aligned(columns: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> String {
    Table::new(columns, rows).render(Format::Table)
}

/// As [`aligned`], without the columns that have no value.
fn aligned_if_filled(columns: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> String {
    Table::new(columns, rows).without_empty_columns().render(Format::Table)
}

fn in_shots(mean: f64, interval: Option<(f64, f64)>) -> String {
    let round = |value| rounded(value, decimals(interval));
    let ends = interval
        .map_or("unknown".into(), |(low, high)| format!("{} to {}", round(low), round(high)));
    format!("{} shots (95% interval {ends})", round(mean))
}

/// A count to two digits.
fn roughly(count: f64, round: fn(f64) -> f64) -> String {
    let unit = 10_f64.powf((count.log10().floor() - 1.0).max(0.0));
    grouped(round(count / unit) * unit)
}

fn in_percent((low, high): (f64, f64)) -> (f64, f64) {
    (100.0 * low, 100.0 * high)
}

fn fixed(value: Option<f64>, decimals: usize) -> Value {
    Value::Number(value.map_or("-".into(), |value| rounded(value, decimals)))
}

fn range(interval: Option<(f64, f64)>, decimals: usize) -> Value {
    Value::Number(match interval {
        Some((low, high)) if low == high => "exact".into(),
        Some((low, high)) => format!("{} to {}", rounded(low, decimals), rounded(high, decimals)),
        None => "unknown".into(),
    })
}
