//! What a strategy does when it plays a person, beyond its shots.

use super::strategy::{Expectation, Strategy};
use crate::base::rng::Rng;
use crate::layouts::Habit;
use crate::rules::{Rules, Symmetry};

impl Strategy {
    /// How it hides its own fleet from a person: `robust` by the habit that it expects, and any
    /// other uniformly.
    pub fn own_habit(&self, rules: &Rules) -> Habit {
        match self.expectation() {
            Expectation::Guarded(habit) => habit.clone().unwrap_or_else(|| Habit::safest(rules)),
            _ => Habit::UNIFORM,
        }
    }

    /// The board is turned, or a person could learn where a deterministic strategy looks last. But
    /// the habit of a file may tell one side of the board from another.
    #[doc(hidden)]
    pub fn turning(&self, rules: &Rules, seed: u64) -> Symmetry {
        let symmetries = Symmetry::all(rules);
        let tells_sides =
            matches!(self.expectation(), Expectation::Told(habit) if !habit.is_named());
        let is_turned = self.is_deterministic() && !tells_sides;
        symmetries[if is_turned { Rng::new(seed).index(symmetries.len()) } else { 0 }]
    }
}
