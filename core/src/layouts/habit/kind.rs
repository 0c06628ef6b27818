//! One way of hiding, as a habit file has it.

use crate::rules::cell::Cell;
use crate::rules::{Berth, Shape};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Of any number but 0. The weight of a berth is then a finite number on any board.
pub(super) const RANGE: RangeInclusive<f64> = 1e-12..=1e9;

#[derive(Clone, Debug, PartialEq)]
pub struct HabitKind {
    /// In proportion to the share of the layouts that are of this kind.
    pub share: f64,
    /// The factor for each pair of ships that touch, even at a corner.
    pub touching: f64,
    /// A further factor for each pair in which one ship lies wholly alongside the other. It goes by the
    /// smaller ship, and other shapes have 1.
    pub alongside: BTreeMap<Shape, f64>,
    /// A factor for each berth that crosses the cell. Other cells have 1.
    pub cells: BTreeMap<Cell, f64>,
    pub berths: BTreeMap<Berth, f64>,
    /// The weight of the other berths.
    pub unlisted: f64,
}

impl Default for HabitKind {
    /// Uniform.
    fn default() -> HabitKind {
        let (alongside, cells, berths) = Default::default();
        HabitKind { share: 1.0, touching: 1.0, alongside, cells, berths, unlisted: 1.0 }
    }
}

impl HabitKind {
    pub(crate) fn of_cells(factors: impl IntoIterator<Item = (Cell, f64)>) -> HabitKind {
        HabitKind { cells: factors.into_iter().collect(), ..Default::default() }
    }

    pub fn of_berths(weights: impl IntoIterator<Item = (Berth, f64)>) -> HabitKind {
        HabitKind { berths: weights.into_iter().collect(), ..Default::default() }
    }

    pub fn weight(&self, berth: Berth) -> f64 {
        let listed = self.berths.get(&berth).copied().unwrap_or(self.unlisted);
        berth.iter().filter_map(|cell| self.cells.get(&cell)).fold(listed, |weight, by| weight * by)
    }

    pub(super) fn transposed(self) -> HabitKind {
        let cells = self.cells.iter().map(|(cell, &factor)| (cell.transposed(), factor));
        let berths =
            self.berths.iter().map(|(berth, &weight)| (berth.mapped(Cell::transposed), weight));
        HabitKind { cells: cells.collect(), berths: berths.collect(), ..self }
    }

    /// With every number at four digits, and in range, so that a file of it is easy to read.
    pub fn rounded(mut self) -> HabitKind {
        let single = [&mut self.share, &mut self.touching, &mut self.unlisted];
        let numbers = self
            .cells
            .values_mut()
            .chain(self.berths.values_mut())
            .chain(single)
            .chain(self.alongside.values_mut());
        for number in numbers.filter(|number| **number != 0.0) {
            let within = number.clamp(*RANGE.start(), *RANGE.end());
            *number = format!("{within:.3e}").parse().expect("it was printed as a number");
        }
        self
    }
}

/// The most kinds that one habit can mix.
pub const MAX_KINDS: usize = 256;
