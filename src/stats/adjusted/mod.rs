//! Means with the luck taken out, by control variates that are fitted on other games.
//!
//! Games fall into folds by their numbers. Each is adjusted with coefficients from the other folds,
//! so its adjusted score has exactly the mean of its plain one.

#[cfg(test)]
mod tests;

use super::estimate::Estimate;
use crate::base::regression::{add_outer_product, solve};
use crate::luck::units::{LUCK_VERSION, Luck, SUMS};

const FOLDS: usize = 5;
/// A game's row is 1, its shots, and its luck.
const COLUMNS: usize = 2 + SUMS;
/// With fewer games to fit on, nothing is taken out.
const FEWEST_TO_FIT: f64 = 16.0;
/// The ridge, as a share of one game's variance.
const RIDGE: f64 = 0.1;
/// An interval allows for this share of one more game whose luck cannot be told. Such games are
/// rare, so a small sample may have none.
const UNSEEN_GAMES: f64 = 0.1;
/// In shots. Luck is summed in single precision, which would show where nearly all of it is taken out.
const ROUNDING: f64 = 1e-5;

/// One game of one strategy.
#[derive(Clone, Copy)]
pub(crate) struct LuckyGame {
    pub number: u64,
    pub shots: u32,
    pub luck: Luck,
}

impl LuckyGame {
    fn row(self) -> [i64; COLUMNS] {
        let [a, b, c, d] = self.luck.map(i64::from);
        [1, self.shots.into(), a, b, c, d]
    }
}

type Matrix<T> = [[T; COLUMNS]; COLUMNS];
/// What makes a score of a row, in each fold.
type Coefficients = [[f64; COLUMNS]; FOLDS];

const PLAIN: Coefficients = [[0.0, 1.0, 0.0, 0.0, 0.0, 0.0]; FOLDS];

/// For each fold, the sums over its games of one strategy's row times another's, or times its own.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Products {
    folds: Box<[Matrix<i128>; FOLDS]>,
    /// That of the measures of luck. It is today's, unless the games come from a file.
    pub version: u8,
}

impl Default for Products {
    fn default() -> Products {
        Products { folds: Box::default(), version: LUCK_VERSION }
    }
}

impl Products {
    /// The two have the same games, in the same order.
    pub fn of(a: impl Iterator<Item = LuckyGame>, b: impl Iterator<Item = LuckyGame>) -> Products {
        let mut products = Products::default();
        for (a, b) in a.zip(b) {
            let fold = &mut products.folds[(a.number % FOLDS as u64) as usize];
            add_outer_product(fold, a.row(), b.row());
        }
        products
    }

    pub fn with_version(self, version: u8) -> Products {
        Products { version, ..self }
    }

    pub fn merge(&mut self, other: &Products) {
        let more = other.folds.as_flattened().as_flattened();
        for (sum, more) in self.folds.as_flattened_mut().as_flattened_mut().iter_mut().zip(more) {
            *sum += more;
        }
    }

    /// The places of the sums that make up one strategy's own products, which are symmetric.
    fn places() -> impl Iterator<Item = (usize, usize, usize)> {
        let triangle = (0..COLUMNS).flat_map(|row| (0..=row).map(move |column| (row, column)));
        (0..FOLDS)
            .flat_map(move |fold| triangle.clone().map(move |(row, column)| (fold, row, column)))
    }

    /// One strategy's own products, as a list.
    pub fn to_list(&self) -> Vec<i128> {
        Products::places().map(|(fold, row, column)| self.folds[fold][row][column]).collect()
    }

    pub fn from_list(sums: &[i128]) -> Option<Products> {
        let mut products = Products::default();
        for ((fold, row, column), &sum) in Products::places().zip(sums) {
            products.folds[fold][row][column] = sum;
            products.folds[fold][column][row] = sum;
        }
        (sums.len() == Products::places().count()).then_some(products)
    }

    /// Every sum, as two strategies' products need.
    pub fn sums(&self) -> &[i128] {
        self.folds.as_flattened().as_flattened()
    }

    pub fn from_sums(sums: &[i128]) -> Option<Products> {
        let mut products = Products::default();
        let places = products.folds.as_flattened_mut().as_flattened_mut();
        (places.len() == sums.len()).then(|| places.copy_from_slice(sums))?;
        Some(products)
    }

    fn total(&self, row: usize, column: usize) -> i128 {
        self.folds.iter().map(|fold| fold[row][column]).sum()
    }

    /// The number of games, and the sum of the first strategy's shots.
    pub fn games_and_shots(&self) -> (i128, i128) {
        (self.total(0, 0), self.total(1, 0))
    }

    /// The adjusted mean, from a strategy's own products.
    pub fn mean(&self) -> Option<Adjusted> {
        let scores = |coefficients: &Coefficients| ScoreSums {
            sum: self.sum(coefficients),
            squares: self.sum_of_products(coefficients, coefficients),
        };
        Adjusted::new(self.total(0, 0) as f64, scores(&self.fit()), scores(&PLAIN))
    }

    /// The adjusted mean of `a` less that of `b`, game by game, if these are a's rows times b's.
    /// `None` if their luck was measured in different ways.
    pub fn difference(&self, a: &Products, b: &Products) -> Option<Adjusted> {
        if a.version != b.version {
            return None;
        }
        let scores = |of_a: &Coefficients, of_b: &Coefficients| ScoreSums {
            sum: a.sum(of_a) - b.sum(of_b),
            squares: a.sum_of_products(of_a, of_a) + b.sum_of_products(of_b, of_b)
                - 2.0 * self.sum_of_products(of_a, of_b),
        };
        Adjusted::new(self.total(0, 0) as f64, scores(&a.fit(), &b.fit()), scores(&PLAIN, &PLAIN))
    }

    fn sum(&self, coefficients: &Coefficients) -> f64 {
        self.sum_of_products(coefficients, &[[1.0, 0.0, 0.0, 0.0, 0.0, 0.0]; FOLDS])
    }

    fn sum_of_products(&self, first: &Coefficients, second: &Coefficients) -> f64 {
        let mut total = 0.0;
        for (fold, matrix) in self.folds.iter().enumerate() {
            for (sums, coefficient) in matrix.iter().zip(first[fold]) {
                for (&sum, other) in sums.iter().zip(second[fold]) {
                    total += coefficient * other * sum as f64;
                }
            }
        }
        total
    }

    fn fit(&self) -> Coefficients {
        std::array::from_fn(|fold| {
            let others =
                |row, column| (self.total(row, column) - self.folds[fold][row][column]) as f64;
            let [a, b, c, d] = slopes(others);
            [0.0, 1.0, -a, -b, -c, -d]
        })
    }
}

/// How the shots rise with each measure of luck, in the games whose products are `sum`.
fn slopes(sum: impl Fn(usize, usize) -> f64) -> [f64; SUMS] {
    let games = sum(0, 0);
    if games < FEWEST_TO_FIT {
        return [0.0; SUMS];
    }
    let scatter = |row, column| sum(row, column) - sum(row, 0) * sum(column, 0) / games;
    let mut matrix: [[f64; SUMS]; SUMS] =
        std::array::from_fn(|row| std::array::from_fn(|column| scatter(2 + row, 2 + column)));
    let variance = (0..SUMS).map(|row| matrix[row][row]).sum::<f64>() / SUMS as f64 / games;
    for (index, row) in matrix.iter_mut().enumerate() {
        row[index] += RIDGE * variance + games;
    }
    let with_shots = std::array::from_fn(|row| scatter(2 + row, 1));
    let slopes = solve(&mut matrix, with_shots);
    // Slopes that explain no more than chance would are noise, so they shrink to nothing.
    let explained: f64 =
        slopes.iter().zip(with_shots).map(|(slope, covariance)| slope * covariance).sum();
    let by_chance = SUMS as f64 * (scatter(1, 1) - explained) / (games - 1.0 - SUMS as f64);
    let trust = if explained > by_chance { 1.0 - by_chance / explained } else { 0.0 };
    slopes.map(|slope| trust * slope)
}

/// The sum of some scores, and of their squares.
#[derive(Clone, Copy)]
struct ScoreSums {
    sum: f64,
    squares: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Adjusted {
    pub estimate: Estimate,
    /// The plain games that would give an estimate as sure.
    pub worth: Option<f64>,
}

impl Adjusted {
    pub fn negated(mut self) -> Adjusted {
        self.estimate.value = -self.estimate.value;
        self
    }

    fn new(games: f64, adjusted: ScoreSums, plain: ScoreSums) -> Option<Adjusted> {
        if games == 0.0 {
            return None;
        }
        let mean = adjusted.sum / games;
        let variance =
            |scores: ScoreSums| (scores.squares - scores.sum * scores.sum / games) / (games - 1.0);
        let (seen, plain) = (variance(adjusted).max(0.0), variance(plain));
        if games < 2.0 || plain <= 0.0 {
            return Some(Adjusted { estimate: Estimate::unbounded(mean), worth: None });
        }
        // The folds are fitted on one another's games, so their errors do not quite cancel.
        let overlap = 1.0 + SUMS as f64 / games;
        let variance = overlap * seen + UNSEEN_GAMES * (plain - seen).max(0.0) / games;
        Some(Adjusted {
            estimate: Estimate::sampled(mean, variance / games, games - 1.0, ROUNDING),
            worth: Some(games * plain / variance),
        })
    }
}
