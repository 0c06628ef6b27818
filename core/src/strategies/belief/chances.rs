//! What a believer finds.

use crate::rules::Berth;

#[derive(Default)]
pub struct Belief {
    /// The berths of ships that were hit, each with its chance.
    pub wounded: Vec<(Berth, f64)>,
    /// For each kind of ship, largest first, the berths of ships that were not hit, with their chances.
    pub free: Vec<Vec<(Berth, f64)>>,
}

impl Belief {
    /// Each cell's chance of holding a ship, in reading order.
    #[cfg(test)]
    pub fn chances(&self, board: crate::rules::Board) -> Vec<f64> {
        let mut chances = vec![0.0; board.area()];
        for (berth, chance) in self.wounded.iter().chain(self.free.iter().flatten()) {
            berth.iter().for_each(|cell| chances[board.index(cell)] += chance);
        }
        chances
    }

    /// Makes chances of weights that have this `total`.
    pub(super) fn divide(&mut self, total: f64) {
        let per_weight = 1.0 / total;
        for (_, weight) in self.wounded.iter_mut().chain(self.free.iter_mut().flatten()) {
            *weight *= per_weight;
        }
    }
}
