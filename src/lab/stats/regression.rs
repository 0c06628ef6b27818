//! Ridge regression, with the same bits on every CPU.

/// Predicts a number from `N` others.
#[derive(Clone)]
pub(crate) struct Regression<const N: usize> {
    count: f64,
    with_target: [f64; N],
    /// The products of the predictors, over `studied` of the cases.
    studied: f64,
    products: Box<[[f64; N]; N]>,
}

impl<const N: usize> Default for Regression<N> {
    fn default() -> Self {
        Regression {
            count: 0.0,
            with_target: [0.0; N],
            studied: 0.0,
            products: Box::new([[0.0; N]; N]),
        }
    }
}

impl<const N: usize> Regression<N> {
    pub fn count(&self) -> f64 {
        self.count
    }

    /// The costly products are summed only for the cases that are `studied`.
    #[inline(always)]
    pub fn add(&mut self, predictors: &[f32; N], target: f32, is_studied: bool) {
        let mut wide = [0.0; N];
        for index in 0..N {
            wide[index] = f64::from(predictors[index]);
            self.with_target[index] += wide[index] * f64::from(target);
        }
        (self.count, self.studied) = (self.count + 1.0, self.studied + f64::from(is_studied));
        for row in (0..N).filter(|&row| is_studied && wide[row] != 0.0) {
            let end = (row + 1).next_multiple_of(8).min(N);
            self.products[row][..end]
                .iter_mut()
                .zip(&wide)
                .for_each(|(sum, other)| *sum += wide[row] * other);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        (self.count, self.studied) = (self.count + other.count, self.studied + other.studied);
        let own = self.products.as_flattened_mut().iter_mut().chain(&mut self.with_target);
        own.zip(other.products.as_flattened().iter().chain(&other.with_target))
            .for_each(|(own, other)| *own += other);
    }

    /// The weights, by Cholesky's method. `ridge` is added to each variance as a share of it, and
    /// as a share of their mean for the sake of predictors that hardly vary.
    pub fn solve(&self, ridge: f64) -> [f64; N] {
        let mut lower = self.products.map(|row| row.map(|sum| sum / self.studied.max(1.0)));
        let floor = 0.1 * (0..N).map(|row| lower[row][row]).sum::<f64>() / N as f64 + 1e-9;
        let mut weights = self
            .with_target
            .map(|sum| if self.studied > N as f64 { sum / self.count } else { 0.0 });
        for row in 0..N {
            lower[row][row] += ridge * (lower[row][row] + floor);
            for column in 0..=row {
                let rest = lower[row][column]
                    - (0..column).map(|k| lower[row][k] * lower[column][k]).sum::<f64>();
                lower[row][column] =
                    if column == row { rest.sqrt() } else { rest / lower[column][column] };
            }
            weights[row] = (weights[row]
                - (0..row).map(|k| lower[row][k] * weights[k]).sum::<f64>())
                / lower[row][row];
        }
        for row in (0..N).rev() {
            weights[row] = (weights[row]
                - (row + 1..N).map(|k| lower[k][row] * weights[k]).sum::<f64>())
                / lower[row][row];
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_linear_law_is_recovered() {
        let (mut regression, mut rng) = (Regression::<3>::default(), crate::base::rng::Rng::new(1));
        for _ in 0..100 {
            let [a, b] = [0; 2].map(|_| rng.below(10) as f32);
            regression.add(&[1.0, a, a + b], 5.0 - 2.0 * a + 3.0 * (a + b), true);
        }
        assert_eq!(
            regression.solve(1e-12).map(|weight| (weight * 1e4).round() / 1e4),
            [5.0, -2.0, 3.0]
        );
    }
}
