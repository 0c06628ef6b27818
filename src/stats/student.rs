//! Student's t distribution, for 95% intervals and two-sided tests.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::erfc;
use std::f64::consts::SQRT_2;

/// The normal distribution's 97.5% point.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// Above this many degrees of freedom, expansions around the normal distribution are more
/// accurate than the incomplete beta function, which the library uses.
const MOST_FREEDOM_FOR_BETA: f64 = 10_000.0;

/// The 97.5% point.
pub(super) fn t_quantile(freedom: f64) -> f64 {
    if freedom > MOST_FREEDOM_FOR_BETA {
        // The Cornish-Fisher expansion.
        let first = (Z.powi(3) + Z) / (4.0 * freedom);
        let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * freedom * freedom);
        return Z + first + second;
    }
    StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |student| student.inverse_cdf(0.975))
}

/// The chance of a value beyond ±`t`.
pub(super) fn t_tails(t: f64, freedom: f64) -> f64 {
    if freedom > MOST_FREEDOM_FOR_BETA {
        // Hill's transformation to a normal deviate.
        let a = freedom - 0.5;
        let y = a * (t * t / freedom).ln_1p();
        let deviate = y.sqrt() * (1.0 + (y + 3.0) / (48.0 * a * a));
        return erfc(deviate / SQRT_2);
    }
    StudentsT::new(0.0, 1.0, freedom).map_or(1.0, |student| 2.0 * student.sf(t))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_leaves_five_percent_in_the_tails() {
        let whole = (1..=10_100).map(f64::from);
        for freedom in whole.chain([1.01, 1.5, 2.7, 1e6, 1e12]) {
            let tails = t_tails(t_quantile(freedom), freedom);
            assert!((tails - 0.05).abs() < 1e-10, "{freedom}: {tails}");
        }
        assert!((t_quantile(1.0) - 12.706_204_736_174_7).abs() < 1e-10);
    }
}
