//! Ridge regression, with the same bits on every CPU.

/// Predicts a number from `N` others.
#[derive(Clone)]
pub struct Regression<const N: usize> {
    count: f64,
    /// Each predictor times the target, summed over all the cases.
    with_target: [f64; N],
    /// The products of the predictors, in `N` rows, which may be too much for a stack. Only the lower
    /// triangle is complete.
    products: Vec<[f64; N]>,
}

impl<const N: usize> Default for Regression<N> {
    fn default() -> Self {
        Regression { count: 0.0, with_target: [0.0; N], products: vec![[0.0; N]; N] }
    }
}

impl<const N: usize> Regression<N> {
    pub fn count(&self) -> f64 {
        self.count
    }

    #[inline(always)]
    pub fn add(&mut self, predictors: &[f32; N], target: f32) {
        let mut wide = [0.0; N];
        for index in 0..N {
            wide[index] = f64::from(predictors[index]);
            self.with_target[index] += wide[index] * f64::from(target);
        }
        self.count += 1.0;
        for row in (0..N).filter(|&row| wide[row] != 0.0) {
            // Going a little past the diagonal fills whole vectors.
            let end = (row + 1).next_multiple_of(8).min(N);
            for (sum, other) in self.products[row][..end].iter_mut().zip(&wide) {
                *sum += wide[row] * other;
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        add_each(&mut self.with_target, &other.with_target);
        add_each(self.products.as_flattened_mut(), other.products.as_flattened());
    }

    /// Has the cases so far count for only this `share`.
    pub fn fade(&mut self, share: f64) {
        self.count *= share;
        for sum in self.with_target.iter_mut().chain(self.products.as_flattened_mut()) {
            *sum *= share;
        }
    }

    /// The weights. `ridge` is added to each variance as a share of it, and as a share of their mean
    /// for the sake of predictors that hardly vary.
    pub fn solve(&self, ridge: f64) -> [f64; N] {
        let mean = |row: &[f64; N]| row.map(|sum| sum / self.count.max(1.0));
        let mut matrix = Vec::from_iter(self.products.iter().map(mean));
        let variances: f64 = (0..N).map(|row| matrix[row][row]).sum();
        let floor = 0.1 * variances / N as f64 + 1e-9;
        for (index, row) in matrix.iter_mut().enumerate() {
            row[index] += ridge * (row[index] + floor);
        }
        let has_enough = self.count > N as f64;
        solve(
            &mut matrix,
            self.with_target.map(|sum| if has_enough { sum / self.count } else { 0.0 }),
        )
    }
}

/// The lower triangle that gives `matrix` when multiplied by its transpose. The matrix is symmetric
/// and positive definite, and only its lower triangle is read.
pub fn cholesky<const N: usize>(mut matrix: [[f64; N]; N]) -> [[f64; N]; N] {
    factor_in_place(&mut matrix);
    matrix
}

fn factor_in_place<const N: usize>(lower: &mut [[f64; N]]) {
    for row in 0..N {
        for column in 0..=row {
            let known: f64 = (0..column).map(|k| lower[row][k] * lower[column][k]).sum();
            let rest = lower[row][column] - known;
            lower[row][column] =
                if column == row { rest.sqrt() } else { rest / lower[column][column] };
        }
    }
}

/// The `x` with `matrix` times `x` equal to `values`. The matrix is as for [`cholesky`], and is used up.
pub fn solve<const N: usize>(matrix: &mut [[f64; N]], mut values: [f64; N]) -> [f64; N] {
    factor_in_place(matrix);
    let lower = &*matrix;
    for row in 0..N {
        let known: f64 = (0..row).map(|k| lower[row][k] * values[k]).sum();
        values[row] = (values[row] - known) / lower[row][row];
    }
    for row in (0..N).rev() {
        let known: f64 = (row + 1..N).map(|k| lower[k][row] * values[k]).sum();
        values[row] = (values[row] - known) / lower[row][row];
    }
    values
}

/// Adds each of `a` times each of `b`. It is never inlined, so it is optimised whoever calls it.
#[inline(never)]
pub fn add_outer_product(sums: &mut [[i128; 6]; 6], a: [i64; 6], b: [i64; 6]) {
    for (row, value) in sums.iter_mut().zip(a) {
        for (sum, other) in row.iter_mut().zip(b) {
            *sum += i128::from(value * other);
        }
    }
}

fn add_each(sums: &mut [f64], more: &[f64]) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum += more;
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
            regression.add(&[1.0, a, a + b], 5.0 - 2.0 * a + 3.0 * (a + b));
        }
        assert_eq!(
            regression.solve(1e-12).map(|weight| (weight * 1e4).round() / 1e4),
            [5.0, -2.0, 3.0]
        );
    }
}
