//! Means and differences of means, with Student's t intervals and tests.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::erfc;

/// The normal distribution's 97.5% point.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// Above this many degrees of freedom, expansions around the normal distribution are more
/// accurate than the incomplete beta function.
const MANY: f64 = 10_000.0;

/// The count, sum and sum of squares of some integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    fn scatter(self) -> f64 {
        (i128::from(self.count) * self.squares - self.sum * self.sum) as f64
    }

    /// The mean of the population that the values were drawn from.
    pub fn estimate(self) -> Option<Estimate> {
        let n = self.count as f64;
        let noise = match self.variance() {
            Some(variance) if variance > 0.0 => {
                Noise::Sampling { variance: variance / n, freedom: n - 1.0 }
            }
            _ => Noise::Unknown,
        };
        Some(Estimate::new(self.mean()?, noise))
    }

    /// As [`Moments::estimate`], where the values go round a list of `length` at least once, and
    /// the list is worth so many independent `cases`.
    pub fn estimate_of_list(self, length: u64, cases: u64) -> Option<Estimate> {
        let (mean, variance) = (self.mean()?, self.population_variance()?);
        if variance == 0.0 {
            return Some(Estimate::unbounded(mean));
        }
        let freedom = (cases - 1) as f64;
        let noise = Noise::Sampling { variance: variance / freedom, freedom };
        // A last pass that is cut short gives some of the list more weight. Whatever the order,
        // that moves the mean by at most this, by the Cauchy-Schwarz inequality.
        let passes = (self.count / length) as f64;
        let rest = (self.count % length) as f64 / length as f64;
        let bias = (variance * rest * (1.0 - rest) / (passes * (passes + rest))).sqrt();
        Some(Estimate { bias, ..Estimate::new(mean, noise) })
    }
}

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
        let variance =
            partial.iter().map(|own| (own - mean).powi(2)).sum::<f64>() * (parts - 1.0) / parts;
        let sampling = Noise::Sampling { variance, freedom: parts - 1.0 };
        Estimate::new(value, if variance > 1e-18 { sampling } else { Noise::Unknown })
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
                Sampling { variance: a + b, freedom: (a + b) * (a + b) / (a * a / m + b * b / n) }
            }
            _ => Noise::Unknown,
        };
        Estimate { bias: self.bias + other.bias, ..Estimate::new(self.value - other.value, noise) }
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

    pub fn interval(self) -> Option<(f64, f64)> {
        let (half, (least, most)) = (self.half_width()?, self.limits);
        Some(((self.value - half).max(least), (self.value + half).min(most)))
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
        const Z_POWER: f64 = 0.841_621_233_572_914_3;
        let Noise::Sampling { variance, .. } = self.noise else { return None };
        (self.value != 0.0).then(|| (Z + Z_POWER).powi(2) * variance / self.value.powi(2))
    }
}

/// The 97.5% point of Student's t distribution.
fn t_quantile(freedom: f64) -> f64 {
    if freedom > MANY {
        let (z3, z5) = (Z.powi(3), Z.powi(5));
        return Z
            + (z3 + Z) / (4.0 * freedom)
            + (5.0 * z5 + 16.0 * z3 + 3.0 * Z) / (96.0 * freedom * freedom);
    }
    let (mut low, mut high) = (Z, 13.0);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if t_tails(middle, freedom) > 0.05 { &mut low } else { &mut high }) = middle;
    }
    high
}

fn t_tails(t: f64, freedom: f64) -> f64 {
    if freedom > MANY {
        // Hill's transformation to a normal deviate.
        let a = freedom - 0.5;
        let y = a * (t * t / freedom).ln_1p();
        return erfc(y.sqrt() * (1.0 + (y + 3.0) / (48.0 * a * a)) / std::f64::consts::SQRT_2);
    }
    StudentsT::new(0.0, 1.0, freedom).map_or(1.0, |student| 2.0 * student.sf(t))
}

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

/// Holm's adjustment of p-values for the number of tests.
pub(crate) fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut order: Vec<_> =
        p_values.iter().enumerate().filter_map(|(i, p)| Some((i, (*p)?))).collect();
    order.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut adjusted, mut floor) = (vec![None; p_values.len()], 0.0_f64);
    for (rank, (index, p)) in order.into_iter().enumerate() {
        floor = floor.max(p * (p_values.len() - rank) as f64).min(1.0);
        adjusted[index] = Some(floor);
    }
    adjusted
}
