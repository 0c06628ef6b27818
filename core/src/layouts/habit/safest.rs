//! Habits that give a shooter little to go by.

use super::Habit;
use super::kind::HabitKind;
use crate::rules::{Berth, Rules, Shape};

impl Habit {
    /// The best habit that is known without a search: what `Equilibrium`
    /// found for the classic board and fleet, and elsewhere one that covers all cells about equally.
    /// Ships with heads lie uniformly in it.
    pub fn safest(rules: &Rules) -> Habit {
        let classic = Rules::default();
        if rules.places_as(&classic) {
            return Habit::from_json(include_str!("classic.json")).expect("it is well formed");
        }
        Habit::of_kinds(rules.board(), vec![HabitKind::level(rules)])
    }
}

impl HabitKind {
    /// A kind in which each ship, if it were alone, would cover all cells about equally often.
    /// A ship with heads is left uniform: likelier berths would give away where its heads are.
    pub fn level(rules: &Rules) -> HabitKind {
        let shapes = rules.fleet().kinds().iter().map(|&(shape, _)| shape);
        HabitKind::of_berths(shapes.flat_map(|shape| level(rules, shape))).rounded()
    }
}

/// Takes weight from the berths whose cells are covered most. More rounds would leave only a few
/// tilings of the board, which a shooter could learn.
fn level(rules: &Rules, shape: Shape) -> Vec<(Berth, f64)> {
    const ROUNDS: usize = 4;
    let (board, length) = (rules.board(), shape.size());
    let mut berths: Vec<(Berth, f64)> = rules.berths(shape).map(|berth| (berth, 1.0)).collect();
    for _ in 0..if shape.has_heads() { 0 } else { ROUNDS } {
        let mut covering = vec![0.0; board.area()];
        for (berth, weight) in &berths {
            berth.iter().for_each(|cell| covering[board.index(cell)] += weight);
        }
        for (berth, weight) in &mut berths {
            let covered: f64 = berth.iter().map(|cell| covering[board.index(cell)]).sum();
            *weight *= (length * length) as f64 / covered;
        }
    }
    berths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ships_without_heads_are_levelled() {
        let kind = HabitKind::level(&"board 6, fleet HXX,XX/X.".parse().unwrap());
        let is_uniform = |has_heads: bool| {
            let mut berths =
                kind.berths.iter().filter(|(berth, _)| berth.shape().has_heads() == has_heads);
            berths.all(|(_, &weight)| weight == 1.0)
        };
        assert!(is_uniform(true) && !is_uniform(false));
    }
}
