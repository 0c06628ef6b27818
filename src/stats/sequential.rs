//! An interval for a mean that holds at every moment, however often one looks.

use super::estimate::{Estimate, Moments};

/// The rates 1/2, 1/4 and so on. The smallest suits 10^12 values.
const RATES: i32 = 24;

/// With chance `1 - error`, the intervals of all sample sizes at once hold the true mean of
/// independent values within `±bound`.
///
/// For y ≥ −1 and 0 < λ < 1, exp(λy − ψy²) ≤ 1 + λy with ψ = −ln(1 − λ) − λ. So the product of
/// exp(λ(y − μ) − ψy²) over the sample is a supermartingale, which by Ville's inequality ever
/// reaches 1/α with chance at most α. The error is shared among the rates and the two sides.
pub(crate) fn anytime_estimate(moments: Moments, bound: f64, error: f64) -> Option<Estimate> {
    let (mean, count) = (moments.mean()?, moments.count as f64);
    if bound == 0.0 {
        return Some(Estimate::exact(mean));
    }
    let threshold = (2.0 * f64::from(RATES) / error).ln();
    let half_width = |power| {
        let rate = 0.5_f64.powi(power);
        let psi = -(-rate).ln_1p() - rate;
        (psi * moments.squares as f64 / bound + threshold * bound) / (rate * count)
    };
    let half = (1..=RATES).map(half_width).fold(f64::INFINITY, f64::min);
    Some(Estimate::sequential(mean, half).within((-bound, bound)))
}
