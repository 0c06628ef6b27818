//! Intervals for chances that are estimated from counts.

use super::student::Z;

/// Wilson's 95% interval for a chance that came up `count` times in `trials`.
pub(crate) fn wilson(count: u64, trials: u64) -> (f64, f64) {
    let (count, trials) = (count as f64, trials as f64);
    let half = Z * (count * (trials - count) / trials + Z * Z / 4.0).sqrt();
    let end = |sign: f64| ((count + Z * Z / 2.0 + sign * half) / (trials + Z * Z)).clamp(0.0, 1.0);
    (end(-1.0), end(1.0))
}

/// The 95% interval of Bonett and Price for the chance of one outcome less that of another, which
/// came up so often in the same `trials`.
pub(crate) fn lead_interval(counts: [u64; 2], trials: u64) -> (f64, f64) {
    let trials = trials as f64 + 2.0;
    let [a, b] = counts.map(|count| (count as f64 + 1.0) / trials);
    let lead = a - b;
    let half = Z * ((a + b - lead * lead) / trials).sqrt();
    ((lead - half).max(-1.0), (lead + half).min(1.0))
}
