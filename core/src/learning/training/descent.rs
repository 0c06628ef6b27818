//! Steps along the natural gradient.
//!
//! The gradient of a few games is mostly noise, whose covariance is Fisher's matrix. That is taken
//! as the product of one matrix for the features and one for the sums, as in Martens and Grosse's
//! K-FAC.

use crate::base::regression::cholesky;
use crate::base::simd::hidden;
use crate::strategies::lookahead::network::{INPUTS, Network, SUMS, Sums};

/// The share of the covariances that each round replaces.
const FORGETTING: f32 = 0.02;
/// The rounds that only measure them.
const FIRST_ROUNDS: usize = 4;
/// Many units do nearly the same, and with less damping their differences would be all noise.
const DAMPING_OF_SUMS: f32 = 2.0;
const DAMPING_OF_FEATURES: f32 = 0.03;

/// The gradient of some games, or the sum of several, with the sums of their squares.
pub struct Gradient {
    slope: Network,
    /// The lower triangle.
    by_features: Vec<[f32; INPUTS]>,
    by_sums: Vec<Sums>,
}

impl Gradient {
    #[inline(always)]
    pub fn new(slope: Network) -> Gradient {
        let mut by_features = vec![[0.0; INPUTS]; INPUTS];
        let mut by_sums = vec![Sums::default(); SUMS];
        for (index, row) in slope.0.iter().enumerate() {
            for (product, other) in by_features[index].iter_mut().zip(&slope.0[..=index]) {
                *product = row.dot(other);
            }
            for (sum, products) in by_sums.iter_mut().enumerate() {
                *products = products.plus(row, hidden(row.get(sum)));
            }
        }
        Gradient { slope, by_features, by_sums }
    }

    pub fn zero() -> Gradient {
        Gradient::new(Network::zero())
    }

    /// Keeps the share `kept` of itself, and adds the share `added` of `other`.
    pub fn blend(&mut self, kept: f32, other: &Gradient, added: f32) {
        let rows = self.slope.0.iter_mut().chain(&mut self.by_sums);
        for (value, other) in rows.zip(other.slope.0.iter().chain(&other.by_sums)) {
            *value = Sums::default().plus(value, kept).plus(other, added);
        }
        let products = self.by_features.as_flattened_mut().iter_mut();
        for (value, other) in products.zip(other.by_features.as_flattened()) {
            *value = *value * kept + other * added;
        }
    }
}

pub struct Descent {
    /// Of the latest rounds.
    mean: Gradient,
    rounds: usize,
}

impl Default for Descent {
    fn default() -> Descent {
        Descent { mean: Gradient::zero(), rounds: 0 }
    }
}

impl Descent {
    /// Moves `network` this `part` of the way to what one round's `gradient` suggests.
    pub fn step(&mut self, network: &mut Network, gradient: Gradient, part: f32) {
        let size = |of: &Gradient| (0..SUMS).map(|sum| of.by_sums[sum].get(sum)).sum::<f32>();
        if !size(&gradient).is_normal() {
            return;
        }
        self.rounds += 1;
        let added = FORGETTING.max(1.0 / self.rounds as f32);
        self.mean.blend(1.0 - added, &gradient, added);
        if self.rounds <= FIRST_ROUNDS {
            return;
        }
        let mut by_features = gradient.slope.0;
        divide::<INPUTS>(
            &mut by_features,
            |row, column| self.mean.by_features[row][column],
            DAMPING_OF_FEATURES,
        );
        let mut inverse: Vec<_> =
            (0..SUMS).map(|row| Sums::from_fn(|column| f32::from(row == column))).collect();
        divide::<SUMS>(
            &mut inverse,
            |row, column| self.mean.by_sums[row].get(column),
            DAMPING_OF_SUMS,
        );
        let length = part * size(&self.mean);
        for (weights, row) in network.0.iter_mut().zip(&by_features) {
            for (sum, inverse) in inverse.iter().enumerate() {
                *weights = weights.plus(inverse, length * row.get(sum));
            }
        }
    }
}

/// Multiplies `rows` by the inverse of a covariance, of which only the lower triangle is read.
/// `damping`, as a share of the mean variance, holds back what the games say little about.
fn divide<const N: usize>(
    rows: &mut [Sums],
    covariance: impl Fn(usize, usize) -> f32,
    damping: f32,
) {
    let mean = (0..N).map(|row| covariance(row, row)).sum::<f32>() / N as f32;
    let damped = |row: usize, column: usize| {
        f64::from(covariance(row, column) + f32::from(row == column) * damping * mean)
    };
    let lower: [[f64; N]; N] =
        cholesky(std::array::from_fn(|row| std::array::from_fn(|column| damped(row, column))));
    for row in 0..N {
        let less = |rest: Sums, known: usize| rest.plus(&rows[known], -lower[row][known] as f32);
        let rest = (0..row).fold(rows[row], less);
        rows[row] = Sums::default().plus(&rest, (1.0 / lower[row][row]) as f32);
    }
    for row in (0..N).rev() {
        let less = |rest: Sums, known: usize| rest.plus(&rows[known], -lower[known][row] as f32);
        let rest = (row + 1..N).fold(rows[row], less);
        rows[row] = Sums::default().plus(&rest, (1.0 / lower[row][row]) as f32);
    }
}
