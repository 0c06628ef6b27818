//! The search for the next ship, as a game against a hider, solved by multiplicative weights.
//!
//! In each round the seeker orders the cells greedily, by the hider's weights on the berths. The hider
//! then moves weight to the berths that this order found late. An even mixture of the rounds' orders
//! costs about the same on every berth. To play that mixture, the seeker draws a round first, and
//! works out only the rounds up to it.

use super::sought::Sought;
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::Board;
use crate::rules::cell::Cell;
use crate::strategies::belief::Belief;

/// More rounds make the berths more alike, and cost shots against a hider who is not that cunning.
const ROUNDS: usize = 8;
/// The weight on a cell that is off the lattice counts this much.
const OFF_THE_LATTICE: f32 = 0.75;
/// The weight on a cell counts up to this much more at random, so that no order can be foreseen.
const NOISE: f32 = 0.1;
/// The lattice is that of the smallest kind of which more ships than this are expected to be whole.
const LIKELY_SHIPS: f32 = 0.3;
/// While several ships are whole, an order ends once it has less than this chance of hitting none.
const UNLIKELY: f32 = 0.03;
/// Stands for a chance of zero, in a division.
const TINY: f32 = 1e-6;

#[derive(Default)]
pub(super) struct SearchGame {
    sought: Sought,
    /// For each berth, the hider's chance of it among those of its kind.
    weights: Vec<f32>,
    /// For each berth, how long the order takes to cross it, if it does.
    waits: Vec<Option<f32>>,
    /// For each cell, the weight of the berths on it that the order has yet to cross.
    covering: Vec<f32>,
    /// The cells that the order may still take, each with the factor by which its weight counts.
    untried: Vec<(usize, f32)>,
    order: Vec<usize>,
}

/// How the search for one kind of ship stands, along an order.
#[derive(Clone, Copy)]
struct Progress {
    /// The chance that such a ship has not been hit.
    unfound: f32,
    /// The shots so far. Each counts by the chance that no other ship has ended the order before it.
    wait: f32,
}

impl SearchGame {
    /// The cells to shoot until one hits, with the first at the end.
    pub fn plan(&mut self, view: &View, belief: &Belief, rng: &mut Rng) -> Vec<Cell> {
        self.sought.update(view, belief);
        if self.sought.berths.is_empty() {
            return Vec::new();
        }
        let board = view.rules().board();
        let lattice = self.lattice(board, rng);
        self.weights.clear();
        self.weights.extend(self.sought.berths.iter().map(|berth| berth.chance));
        for _ in 0..rng.index(ROUNDS) {
            let progress = self.order_greedily(&lattice, rng);
            self.move_weights(&progress);
        }
        self.order_greedily(&lattice, rng);
        self.order.iter().rev().filter_map(|&cell| board.cell(cell)).collect()
    }

    /// For each cell, whether it is on the lattice that needs the fewest shots. A lattice is every n-th
    /// diagonal, which a straight ship of length n must cross. Other shapes have all cells.
    fn lattice(&self, board: Board, rng: &mut Rng) -> Vec<bool> {
        let kinds = &self.sought.kinds;
        let kind = kinds.iter().rposition(|kind| kind.ships > LIKELY_SHIPS).unwrap_or(0);
        let spacing = if kinds[kind].shape.is_straight() { kinds[kind].shape.size() } else { 1 };
        // The rising diagonals have the first numbers, and the falling ones the rest.
        let lattices_of = |cell: usize| {
            let (column, row) = (cell % board.width(), cell / board.width());
            [(column + row) % spacing, spacing + (column + spacing - row % spacing) % spacing]
        };
        // A fraction of a shot breaks ties.
        let mut shots: Vec<f64> = (0..2 * spacing).map(|_| rng.fraction()).collect();
        for cell in (0..board.area()).filter(|&cell| self.sought.may_hold(cell, kind)) {
            lattices_of(cell).into_iter().for_each(|lattice| shots[lattice] += 1.0);
        }
        let best = (0..shots.len()).min_by(|&a, &b| shots[a].total_cmp(&shots[b])).unwrap_or(0);
        (0..board.area()).map(|cell| lattices_of(cell).contains(&best)).collect()
    }

    /// The seeker's move. It sets `order` and `waits`, and says how far the order got with each kind.
    fn order_greedily(&mut self, lattice: &[bool], rng: &mut Rng) -> Vec<Progress> {
        self.start_order(lattice, rng);
        let mut progress = vec![Progress { unfound: 1.0, wait: 0.0 }; self.sought.kinds.len()];
        let mut uncrossed = self.sought.berths.len();
        while uncrossed > 0 && self.count_a_shot(&mut progress) {
            let cell = self.take_heaviest_cell();
            let before = uncrossed;
            for index in 0..self.sought.crossing[cell].len() {
                let berth = self.sought.crossing[cell][index];
                if self.waits[berth].is_none() {
                    let progress = &mut progress[self.sought.berths[berth].kind];
                    progress.unfound -= self.weights[berth];
                    self.waits[berth] = Some(progress.wait);
                    self.cover(berth, -1.0);
                    uncrossed -= 1;
                }
            }
            if uncrossed < before {
                self.order.push(cell);
            }
        }
        progress
    }

    fn start_order(&mut self, lattice: &[bool], rng: &mut Rng) {
        self.order.clear();
        self.waits.clear();
        self.waits.resize(self.weights.len(), None);
        self.covering.clear();
        self.covering.resize(lattice.len(), 0.0);
        (0..self.weights.len()).for_each(|berth| self.cover(berth, 1.0));
        self.untried.clear();
        for (cell, &is_on_lattice) in lattice.iter().enumerate() {
            if !self.sought.crossing[cell].is_empty() {
                let factor = if is_on_lattice { 1.0 } else { OFF_THE_LATTICE };
                self.untried.push((cell, factor * (1.0 + NOISE * rng.fraction() as f32)));
            }
        }
    }

    /// Adds a berth's weight to its cells, or with a `sign` of -1 takes it away.
    #[inline]
    fn cover(&mut self, berth: usize, sign: f32) {
        let ships = self.sought.kinds[self.sought.berths[berth].kind].ships;
        let weight = sign * ships * self.weights[berth];
        self.sought.cells_of(berth).iter().for_each(|&cell| self.covering[cell] += weight);
    }

    fn take_heaviest_cell(&mut self) -> usize {
        let (mut best, mut heaviest) = (0, f32::MIN);
        for (index, &(cell, factor)) in self.untried.iter().enumerate() {
            let weight = self.covering[cell] * factor;
            if weight > heaviest {
                (best, heaviest) = (index, weight);
            }
        }
        self.untried.swap_remove(best).0
    }

    /// Adds one more shot to the waits, unless the order is unlikely to get that far.
    fn count_a_shot(&self, progress: &mut [Progress]) -> bool {
        let (mut ships, mut none_found) = (0, 1.0);
        for (kind, progress) in self.sought.kinds.iter().zip(&*progress) {
            for _ in 0..kind.ships.round() as usize {
                ships += 1;
                none_found *= progress.unfound.max(TINY);
            }
        }
        if ships > 1 && none_found < UNLIKELY {
            return false;
        }
        for progress in progress {
            progress.wait += (none_found / progress.unfound.max(TINY)).min(1.0);
        }
        true
    }

    /// The hider's move. A berth's weight at most doubles or halves.
    fn move_weights(&mut self, progress: &[Progress]) {
        for (kind, progress) in self.sought.kinds.iter().zip(progress) {
            let weights = &mut self.weights[kind.berths.clone()];
            let waits = self.waits[kind.berths.clone()].iter();
            let waits = waits.map(|wait| wait.unwrap_or(progress.wait));
            let mean: f32 =
                weights.iter().zip(waits.clone()).map(|(weight, wait)| weight * wait).sum();
            for (weight, wait) in weights.iter_mut().zip(waits) {
                let lateness = (wait - mean) / progress.wait;
                *weight *= if lateness > 0.0 { 1.0 + lateness } else { 1.0 / (1.0 - lateness) };
            }
            let total: f32 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::Simd;
    use crate::layouts::habit::Weighting;
    use crate::strategies::belief::BeliefTables;
    use crate::testing::{rules, view_after};

    #[test]
    fn a_berth_in_a_gap_is_found_about_as_soon_as_any_other() {
        // A1-B1 is walled in, so a greedy order would always try it last.
        let rules = rules("6 4,2 any names");
        let view = view_after(&rules, "A2-D2 E6-F6", "C1 A2 B2 C2 D2");
        let tables = BeliefTables::new(&rules, vec![Weighting::uniform(&rules, 1.0)]);
        let mut believer = tables.believer(Simd::widest());
        let belief = believer.believe(&view).unwrap();
        let (mut game, mut rng) = (SearchGame::default(), Rng::new(1));
        let plans: Vec<_> = (0..1000).map(|_| game.plan(&view, belief, &mut rng)).collect();
        let mut waits = Vec::new();
        for (berth, _) in &belief.free[1] {
            let wait = |plan: &Vec<Cell>| {
                1 + plan.iter().rev().position(|&cell| berth.contains(cell)).unwrap()
            };
            waits.push(plans.iter().map(wait).sum::<usize>() as f64 / plans.len() as f64);
        }
        let shortest_plan = plans.iter().map(Vec::len).min().unwrap();
        let longest_wait = waits.iter().copied().fold(0.0, f64::max);
        assert!(longest_wait < 0.8 * shortest_plan as f64, "{waits:?} of {shortest_plan}");
    }
}
