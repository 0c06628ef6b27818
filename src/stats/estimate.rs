//! Means and differences of means, with Student's t intervals and tests.

use super::student::{Z, t_quantile, t_tails};

/// A jackknife variance below this is only rounding: the parts all gave one value.
const LEAST_VARIANCE: f64 = 1e-18;

/// The count, sum and sum of squares of some integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Moments {
    pub count: u64,
    pub sum: i128,
    pub squares: i128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64, times: u64) {
        self.count += times;
        self.sum += i128::from(value) * i128::from(times);
        self.squares += i128::from(value * value) * i128::from(times);
    }

    pub fn merge(&mut self, other: Moments) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn negated(self) -> Moments {
        Moments { sum: -self.sum, ..self }
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// The variance of a sample, which one value does not have.
    pub fn variance(self) -> Option<f64> {
        let n = self.count as f64;
        (self.count > 1).then(|| self.scatter() / (n * (n - 1.0)))
    }

    /// The variance where the values are the whole population.
    pub fn population_variance(self) -> Option<f64> {
        (self.count > 0).then(|| self.scatter() / (self.count as f64 * self.count as f64))
    }

    /// The count times the sum of the squared deviations from the mean.
    fn scatter(self) -> f64 {
        (i128::from(self.count) * self.squares - self.sum * self.sum) as f64
    }

    /// The mean of the population that the values were drawn from.
    pub fn estimate(self) -> Option<Estimate> {
        let (mean, n) = (self.mean()?, self.count as f64);
        Some(match self.variance() {
            Some(variance) if variance > 0.0 => Estimate::sampled(mean, variance / n, n - 1.0, 0.0),
            _ => Estimate::unbounded(mean),
        })
    }

    /// As [`Moments::estimate`], where the values go round a list of `length` at least once, and
    /// the list is worth so many independent `cases`.
    pub fn estimate_of_list(self, length: u64, cases: u64) -> Option<Estimate> {
        let (mean, variance) = (self.mean()?, self.population_variance()?);
        if variance == 0.0 {
            return Some(Estimate::unbounded(mean));
        }
        let freedom = (cases - 1) as f64;
        // A last pass that is cut short gives some of the list more weight. Whatever the order,
        // that moves the mean by at most this, by the Cauchy-Schwarz inequality.
        let passes = (self.count / length) as f64;
        let rest = (self.count % length) as f64 / length as f64;
        let bias = (variance * rest * (1.0 - rest) / (passes * (passes + rest))).sqrt();
        Some(Estimate::sampled(mean, variance / freedom, freedom, bias))
    }
}

/// A value, with what is known of how far it may be from the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    noise: Noise,
    /// How far the value may be off, beside the noise.
    bias: f64,
    /// The least and the most that the truth can be.
    limits: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Noise {
    None,
    Sampling {
        variance: f64,
        /// The degrees of freedom of that variance.
        freedom: f64,
    },
    /// The half-width of an interval that holds however often one has looked.
    Sequential(f64),
    /// One value, or equal values, say nothing of how much values vary.
    Unknown,
}

impl Estimate {
    fn new(value: f64, noise: Noise) -> Estimate {
        Estimate { value, noise, bias: 0.0, limits: (f64::NEG_INFINITY, f64::INFINITY) }
    }

    pub fn exact(value: f64) -> Estimate {
        Estimate::new(value, Noise::None)
    }

    /// `variance` is that of the value itself, which may be off by `bias` besides.
    pub fn sampled(value: f64, variance: f64, freedom: f64, bias: f64) -> Estimate {
        Estimate { bias, ..Estimate::new(value, Noise::Sampling { variance, freedom }) }
    }

    pub fn sequential(value: f64, half_width: f64) -> Estimate {
        Estimate::new(value, Noise::Sequential(half_width))
    }

    /// This estimate of something that is known to lie within `limits`.
    pub fn within(self, limits: (f64, f64)) -> Estimate {
        Estimate { limits, ..self }
    }

    /// A value of which nobody can say how far off it is.
    pub fn unbounded(value: f64) -> Estimate {
        Estimate::new(value, Noise::Unknown)
    }

    /// A statistic, given its values with each of some equal parts of the sample left out.
    pub fn jackknife(value: f64, partial: &[f64]) -> Estimate {
        let parts = partial.len() as f64;
        let mean = partial.iter().sum::<f64>() / parts;
        let squares: f64 = partial.iter().map(|value| (value - mean).powi(2)).sum();
        let variance = squares * (parts - 1.0) / parts;
        let sampling = Noise::Sampling { variance, freedom: parts - 1.0 };
        Estimate::new(value, if variance > LEAST_VARIANCE { sampling } else { Noise::Unknown })
    }

    pub fn over(self, divisor: f64) -> Estimate {
        let noise = match self.noise {
            Noise::Sampling { variance, freedom } => {
                Noise::Sampling { variance: variance / (divisor * divisor), freedom }
            }
            Noise::Sequential(half_width) => Noise::Sequential(half_width / divisor),
            other => other,
        };
        let limits = (self.limits.0 / divisor, self.limits.1 / divisor);
        Estimate { value: self.value / divisor, noise, bias: self.bias / divisor, limits }
    }

    pub fn is_exact(self) -> bool {
        self.noise == Noise::None
    }

    /// The difference from an independent estimate, by Welch's method.
    pub fn minus(self, other: Estimate) -> Estimate {
        use Noise::Sampling;
        let noise = match (self.noise, other.noise) {
            (Noise::None, noise) | (noise, Noise::None) => noise,
            (Sampling { variance: a, freedom: m }, Sampling { variance: b, freedom: n }) => {
                // The Welch-Satterthwaite equation.
                let freedom = (a + b) * (a + b) / (a * a / m + b * b / n);
                Sampling { variance: a + b, freedom }
            }
            _ => Noise::Unknown,
        };
        Estimate { bias: self.bias + other.bias, ..Estimate::new(self.value - other.value, noise) }
    }

    /// With another `value`, and an interval that still holds all of this one's.
    pub fn moved_to(self, value: f64) -> Estimate {
        Estimate { value, bias: self.bias + (value - self.value).abs(), ..self }
    }

    /// Half the width of the 95% interval.
    pub fn half_width(self) -> Option<f64> {
        match self.noise {
            Noise::None => Some(0.0),
            Noise::Sampling { variance, freedom } => {
                Some(t_quantile(freedom) * variance.sqrt() + self.bias)
            }
            Noise::Sequential(half_width) => Some(half_width),
            Noise::Unknown => None,
        }
    }

    /// The 95% interval, cut off at the limits.
    pub fn interval(self) -> Option<(f64, f64)> {
        let half = self.half_width()?;
        let (least, most) = self.limits;
        // An adjusted value may itself lie beyond the limits, so each end needs both.
        let limited = |end: f64| end.max(least).min(most);
        Some((limited(self.value - half), limited(self.value + half)))
    }

    /// The two-sided p-value for a true value of zero.
    pub fn p(self) -> Option<f64> {
        match self.noise {
            _ if self.value == 0.0 => Some(1.0),
            Noise::None => Some(0.0),
            Noise::Sampling { variance, freedom } => {
                let beyond_bias = (self.value.abs() - self.bias).max(0.0);
                Some(t_tails(beyond_bias / variance.sqrt(), freedom))
            }
            Noise::Sequential(_) | Noise::Unknown => None,
        }
    }

    /// How many times more games would show a true value of this size four times in five.
    pub fn games_factor(self) -> Option<f64> {
        /// The normal distribution's 80% point.
        const Z_POWER: f64 = 0.841_621_233_572_914_3;
        let Noise::Sampling { variance, .. } = self.noise else { return None };
        (self.value != 0.0).then(|| (Z + Z_POWER).powi(2) * variance / self.value.powi(2))
    }
}

/// Holm's step-down adjustment of p-values for the number of tests.
pub(crate) fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let known = |(index, p): (usize, &Option<f64>)| Some((index, (*p)?));
    let mut smallest_first: Vec<_> = p_values.iter().enumerate().filter_map(known).collect();
    smallest_first.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let mut adjusted = vec![None; p_values.len()];
    // A larger p-value never ends below a smaller one.
    let mut largest: f64 = 0.0;
    for (rank, (index, p)) in smallest_first.into_iter().enumerate() {
        let tests_left = (p_values.len() - rank) as f64;
        largest = largest.max(p * tests_left).min(1.0);
        adjusted[index] = Some(largest);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_keeps_to_the_limits_even_if_its_value_does_not() {
        let interval = |value| Estimate::sequential(value, 1.0).within((3.0, 9.0)).interval();
        let expected = [(3.0, 3.0), (3.0, 4.5), (7.5, 9.0), (9.0, 9.0)];
        assert_eq!([1.0, 3.5, 8.5, 11.0].map(interval), expected.map(Some));
    }
}
