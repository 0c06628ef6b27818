//! The built-in strategies by name. Help, `strategies`, the tests and the benches all read this.

mod recipe;
#[cfg(test)]
mod tests;

use super::density::{self, parameters};
use super::engine::plain::OneByOne;
use super::lookahead::{self, weights::Weights};
use super::optimal::Optimal;
use super::parameter::Parameter;
use super::strategy::{Context, Strategy};
use super::sweep::hunt::Hunt;
use super::sweep::parity::Parity;
use super::sweep::random::Random;
use super::sweep::{self, fast::SweepKind};
use super::targeter::Targeter;
use super::{adaptive, posterior, robust, tuned};
use crate::base::error::{Result, refuse};
use crate::exact::solver::Solution;
use crate::layouts::Habit;
use crate::rules::Rules;
pub use recipe::{Readers, Recipe, parse_with};

/// What there is to know of a built-in strategy.
#[derive(Debug)]
pub struct BuiltIn {
    /// The name that a [`Strategy`] parses from.
    pub name: &'static str,
    /// Goes up whenever the shots change.
    pub revision: u32,
    /// What it shoots, in a line.
    pub about: &'static str,
    /// With their defaults, in the order of their names.
    pub parameters: &'static [Parameter],
    /// Makes the strategy under the given name.
    build: fn(&str, &Recipe) -> Strategy,
    takes_habit: bool,
    /// It expects the safest habit, unless it is told another.
    #[doc(hidden)]
    pub is_guarded: bool,
}

/// The others differ from it in what they list.
const RANDOM: BuiltIn = BuiltIn {
    name: "random",
    revision: 1,
    about: "A uniformly random unshot cell",
    parameters: &[],
    build: |name, _| sweeping(name, Random::new, SweepKind::Random),
    takes_habit: false,
    is_guarded: false,
};

const LOOKAHEAD: BuiltIn = BuiltIn {
    name: "lookahead",
    revision: 2,
    about: "The strongest: learned scores, and a search once few layouts are left",
    parameters: &[Parameter::built_in("effort", 10.0, [0.0, 1000.0], 1.0)],
    build: |name, recipe| {
        let (effort, habit) = (recipe.values[0] as usize, recipe.told().unwrap_or_default());
        match recipe.revision {
            1 => lookahead::first::strategy(name, effort),
            _ => lookahead::strategy(name, effort, habit, recipe.weights.clone()),
        }
    },
    takes_habit: true,
    ..RANDOM
};

const BUILT_IN: &[BuiltIn] = &[
    RANDOM,
    BuiltIn {
        name: "hunt",
        about: "The first cell beside an open hit; with none, a random one",
        build: |name, _| sweeping(name, Hunt::new, SweepKind::Hunt),
        ..RANDOM
    },
    BuiltIn {
        name: "parity",
        about: "Searches a lattice spaced by the shortest ship, and follows lines",
        build: |name, _| sweeping(name, Parity::new, SweepKind::Parity),
        ..RANDOM
    },
    BuiltIn {
        name: "density",
        about: "The cell that the most positions of the ships afloat cross",
        parameters: &parameters::parameters(parameters::PLAIN),
        build: |name, recipe| density::strategy(name, &recipe.values),
        ..RANDOM
    },
    BuiltIn {
        name: "tuned",
        revision: 2,
        about: "The best of the quick densities for the rules in hand",
        parameters: &parameters::parameters(parameters::BY_THE_RULES),
        build: |name, recipe| tuned::strategy(name, &recipe.values, recipe.revision),
        ..RANDOM
    },
    BuiltIn {
        name: "posterior",
        about: "The cell that holds a ship in the most layouts that agree with every answer",
        build: |name, recipe| posterior::strategy(name, recipe.told()),
        takes_habit: true,
        ..RANDOM
    },
    LOOKAHEAD,
    BuiltIn {
        name: "optimal",
        about: "The shot with the least expected total; small boards only",
        build: |name, _| {
            let solve = |context: Context| Solution::new(context.rules, context.simd, context.stop);
            Strategy::of_tables(name, solve, |context, solution| Optimal {
                solution,
                simd: context.simd,
                stop: context.stop.clone(),
            })
        },
        ..RANDOM
    },
    BuiltIn {
        name: "adaptive",
        about: "Finds out during the game how its opponent hides",
        build: |name, _| adaptive::strategy(name, Vec::new()),
        ..RANDOM
    },
    BuiltIn {
        name: "robust",
        about: "Shoots with randomness, so that no layout is much worse for it than another",
        build: |name, recipe| robust::strategy(name, recipe.habit.clone()),
        takes_habit: true,
        is_guarded: true,
        ..RANDOM
    },
];

fn sweeping<T: Targeter + 'static>(
    name: &str,
    plain: fn(&Rules) -> T,
    kind: SweepKind,
) -> Strategy {
    Strategy::new(name, plain).with_fast_path(move |rules, simd| {
        sweep::fast::engine(kind, rules, simd, Box::new(OneByOne::new(rules, plain(rules))))
    })
}

impl Strategy {
    /// The names of the built-in strategies.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|entry| entry.name)
    }

    /// A built-in strategy with any parameters, which is told to expect a habit, as by `expect=`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless it is `posterior`, `lookahead` or `robust`.
    pub fn expecting(strategy: &str, habit: &Habit) -> Result<Strategy> {
        Ok(Recipe::parse(strategy)?.expecting(habit.clone())?.strategy())
    }

    /// This built-in strategy, playing by other weights, as by `weights=`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless it is `lookahead`.
    pub fn with_weights(&self, weights: &Weights) -> Result<Strategy> {
        let Some(recipe) = self.recipe() else {
            refuse!("{self} takes no weights; lookahead does")
        };
        Ok(recipe.clone().trained(weights.clone())?.strategy())
    }
}

/// A built-in strategy with any numbers for parameters, such as `density:hit=12`.
pub fn parse(text: &str) -> Result<Strategy> {
    Ok(Recipe::parse(text)?.strategy())
}

impl BuiltIn {
    /// Every built-in strategy.
    pub fn all() -> &'static [BuiltIn] {
        BUILT_IN
    }

    /// Whether it takes `expect=`.
    pub fn takes_habit(&self) -> bool {
        self.takes_habit
    }

    /// Whether it takes `weights=`.
    pub fn takes_weights(&self) -> bool {
        self.name == LOOKAHEAD.name
    }
}
