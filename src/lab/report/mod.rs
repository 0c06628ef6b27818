//! Results as people read them.

mod chart;
pub(crate) mod comparison;
pub(crate) mod duel;
pub(crate) mod log;
pub(crate) mod odds;
mod ranking;
pub(crate) mod replay;
pub(crate) mod summary;

use crate::io::table::Value;

/// How many decimals show an estimate whose interval is this wide: two digits of its half-width.
pub(crate) fn decimals(interval: Option<(f64, f64)>) -> usize {
    match interval.map(|(low, high)| (high - low) / 2.0) {
        Some(half) if half > 0.0 => (1.0 - half.log10().floor()).clamp(1.0, 9.0) as usize,
        Some(_) => 6,
        None => 2,
    }
}

/// What rounds to zero has no sign.
fn rounded(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.trim_matches(['-', '0', '.']).is_empty() { text.replace('-', "") } else { text }
}

pub(crate) fn fixed(value: Option<f64>, decimals: usize) -> Value {
    Value::Number(value.map_or("-".into(), |value| rounded(value, decimals)))
}

pub(crate) fn range(interval: Option<(f64, f64)>, decimals: usize) -> Value {
    Value::Number(match interval {
        Some((low, high)) if low == high => "exact".into(),
        Some((low, high)) => format!("{low:.decimals$} to {high:.decimals$}"),
        None => "unknown".into(),
    })
}

/// A difference in words.
pub(crate) fn gain(
    difference: &crate::lab::results::summary::Difference,
    decimals: usize,
) -> String {
    let interval = difference
        .interval()
        .map_or("unknown".into(), |(low, high)| format!("{low:.decimals$} to {high:.decimals$}"));
    format!("{:.decimals$} shots (95% interval {interval})", difference.mean())
}
