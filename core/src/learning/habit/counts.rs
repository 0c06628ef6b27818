//! Fits a factor for each cell, so that the fleet covers the cells as often as was counted.
//!
//! Each round fits ships that may overlap, for which sums are quick, and then measures how far
//! real layouts differ from those, for the next round to make up for.

use super::kind::step;
use crate::base::control::Control;
use crate::base::error::{Error, Result, refuse};
use crate::base::simd::Simd;
use crate::base::text::grouped;
use crate::exact::habit_odds::whole_weight;
use crate::exact::odds::Effort;
use crate::layouts::habit::{HabitKind, Weighting};
use crate::rules::cell::Cell;
use crate::rules::{Rules, Shape};

const ROUNDS: u64 = 6;
const SWEEPS: usize = 100;
/// How far the logarithm of a factor is thought to stray from 0.
const DEVIATION: f64 = 0.1;
const EFFORT: Effort = Effort { sampling: 1_000_000_000, ..Effort::QUICK };

/// The kind, and the number of games that the counts amount to.
pub fn fit(rules: &Rules, counts: &[(Cell, u64)], control: &Control) -> Result<(HabitKind, u64)> {
    let board = rules.board();
    let (shares, games) = shares(rules, counts)?;
    let mut loose = LooseShips::new(rules);
    let mut kind = HabitKind::default();
    for round in 0..ROUNDS {
        control.report(round, ROUNDS);
        control.stop.check()?;
        let (odds, _) =
            whole_weight(rules, &Weighting::new(rules, &kind, 1.0)?, Simd::chosen()?, EFFORT);
        let mut targets = Vec::new();
        for (index, share) in shares.iter().enumerate() {
            let Some((chance, _)) = odds.chance(index) else {
                return Err(Error::OutOfReach(
                    "no layout of this fleet was found; check that the fleet fits the board".into(),
                ));
            };
            targets.push(share - chance + loose.covering(index).0);
        }
        for _ in 0..SWEEPS {
            for (index, &target) in targets.iter().enumerate() {
                loose.adjust(index, target, games);
            }
        }
        let factors = loose.logarithms.iter().map(|&logarithm| libm::exp(logarithm));
        kind = HabitKind::of_cells(board.cells().iter().zip(factors)).rounded();
    }
    Ok((kind, games.round() as u64))
}

/// The share of the games in which each cell held a ship, and the number of games.
fn shares(rules: &Rules, counts: &[(Cell, u64)]) -> Result<(Vec<f64>, f64)> {
    let board = rules.board();
    let mut by_cell = vec![0.0; board.area()];
    for &(cell, count) in counts {
        let Some(index) = board.index_of(cell) else { refuse!("{cell} is off the {board} board") };
        if count > 0 && rules.land().contains(cell) {
            refuse!("{cell} is land, and yet has a count of {}", grouped(count));
        }
        by_cell[index] += count as f64;
    }
    let games = by_cell.iter().sum::<f64>() / rules.fleet().area() as f64;
    if games == 0.0 {
        refuse!("every count is 0");
    }
    if let Some(cell) = board.cells().iter().find(|&cell| by_cell[board.index(cell)] > games.ceil())
    {
        refuse!(
            "{cell} has a count of {}, but with this fleet all the counts amount to {} \
             games; check the counts and the fleet",
            grouped(by_cell[board.index(cell)]),
            grouped(games.ceil())
        );
    }
    Ok((by_cell.iter().map(|count| count / games).collect(), games))
}

/// A fleet whose ships lie by the factors of their cells, with no regard for each other.
struct LooseShips {
    /// Of each cell's factor.
    logarithms: Vec<f64>,
    kinds: Vec<LooseKind>,
}

struct LooseKind {
    ships: f64,
    weights: Vec<f64>,
    total: f64,
    /// For each cell, the berths that cross it.
    crossing: Vec<Vec<usize>>,
}

impl LooseKind {
    fn new(rules: &Rules, shape: Shape, ships: usize) -> LooseKind {
        let board = rules.board();
        let mut crossing = vec![Vec::new(); board.area()];
        let mut weights = Vec::new();
        for berth in rules.berths(shape) {
            berth.iter().for_each(|cell| crossing[board.index(cell)].push(weights.len()));
            weights.push(1.0);
        }
        LooseKind { ships: ships as f64, total: weights.len() as f64, weights, crossing }
    }

    fn weight_on(&self, cell: usize) -> f64 {
        self.crossing[cell].iter().map(|&berth| self.weights[berth]).sum()
    }
}

impl LooseShips {
    fn new(rules: &Rules) -> LooseShips {
        let kind = |&(shape, ships): &_| LooseKind::new(rules, shape, ships);
        let kinds = rules.fleet().kinds().iter().map(kind).collect();
        LooseShips { logarithms: vec![0.0; rules.board().area()], kinds }
    }

    /// The mean number of ships on a cell, and its variance.
    fn covering(&self, cell: usize) -> (f64, f64) {
        let (mut mean, mut variance) = (0.0, 0.0);
        for kind in &self.kinds {
            let chance = kind.weight_on(cell) / kind.total;
            mean += kind.ships * chance;
            variance += kind.ships * chance * (1.0 - chance);
        }
        (mean, variance)
    }

    /// Moves a cell's factor towards a mean of `target`, which so many `games` have shown.
    fn adjust(&mut self, cell: usize, target: f64, games: f64) {
        /// Beyond this many, the errors of sampling count for more than those of the counts.
        const MOST_GAMES: f64 = 200_000.0;
        let games = games.min(MOST_GAMES);
        let (mean, variance) = self.covering(cell);
        let change =
            step(games * (target - mean), games * variance, self.logarithms[cell], DEVIATION);
        self.logarithms[cell] += change;
        let factor = libm::exp(change);
        for kind in &mut self.kinds {
            kind.crossing[cell].iter().for_each(|&berth| kind.weights[berth] *= factor);
            kind.total = kind.weights.iter().sum();
        }
    }
}
