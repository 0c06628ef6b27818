//! The table of built-in strategies.

use crate::layouts::Habit;
use crate::rules::Rules;
use crate::strategies::density::{self, parameters};
use crate::strategies::engine::plain::one_by_one;
use crate::strategies::lookahead::{self, weights::Weights};
use crate::strategies::parameter::Parameter;
use crate::strategies::shuffled::hunt::Hunt;
use crate::strategies::shuffled::parity::Parity;
use crate::strategies::shuffled::random::Random;
use crate::strategies::shuffled::{self, Variant};
use crate::strategies::strategy::{Context, Nature, Strategy};
use crate::strategies::targeter::Targeter;
use crate::strategies::{adaptive, optimal, posterior, robust, tuned};

/// What a built-in strategy is given.
#[derive(Clone)]
pub(super) struct Arguments {
    /// One for each parameter.
    pub values: Vec<f64>,
    pub habit: Option<Habit>,
    pub weights: Option<Weights>,
}

impl Arguments {
    /// The habit that it is told, unless that makes no difference.
    pub fn told(&self) -> Option<Habit> {
        self.habit.clone().filter(|habit| !habit.is_uniform())
    }
}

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
    pub(super) build: fn(&str, &Arguments) -> Strategy,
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
    build: |name, _| in_shuffled_order(name, Random::new, Variant::Random),
    takes_habit: false,
    is_guarded: false,
};

const LOOKAHEAD: BuiltIn = BuiltIn {
    name: "lookahead",
    revision: 3,
    about: "The strongest: learned scores, and a search once few layouts are left",
    parameters: &[Parameter::built_in("effort", 10.0, [0.0, 1000.0], 1.0)],
    build: |name, settings| {
        let (effort, habit) = (settings.values[0] as usize, settings.told().unwrap_or_default());
        lookahead::strategy(name, effort, habit, settings.weights.clone())
    },
    takes_habit: true,
    ..RANDOM
};

const BUILT_IN: &[BuiltIn] = &[
    RANDOM,
    BuiltIn {
        name: "hunt",
        about: "The first cell beside an open hit; with none, a random one",
        build: |name, _| in_shuffled_order(name, Hunt::new, Variant::Hunt),
        ..RANDOM
    },
    BuiltIn {
        name: "parity",
        about: "Searches a lattice spaced by the shortest ship, and follows lines",
        build: |name, _| in_shuffled_order(name, Parity::new, Variant::Parity),
        ..RANDOM
    },
    BuiltIn {
        name: "density",
        about: "The cell that the most positions of the ships afloat cross",
        parameters: &parameters::parameters(parameters::PLAIN),
        build: |name, settings| density::strategy(name, &settings.values),
        ..RANDOM
    },
    BuiltIn {
        name: "tuned",
        revision: 3,
        about: "The best of the quick densities for the rules in hand",
        parameters: &parameters::parameters(parameters::BY_THE_RULES),
        build: |name, settings| tuned::strategy(name, &settings.values),
        ..RANDOM
    },
    BuiltIn {
        name: "posterior",
        about: "The cell that holds a ship in the most layouts that agree with every answer",
        build: |name, settings| posterior::strategy(name, settings.told()),
        takes_habit: true,
        ..RANDOM
    },
    LOOKAHEAD,
    BuiltIn {
        name: "optimal",
        about: "The shot with the least expected total; small boards only",
        build: |name, _| optimal::strategy(name),
        ..RANDOM
    },
    BuiltIn {
        name: "adaptive",
        revision: 2,
        about: "Finds out during the game how its opponent hides",
        build: |name, _| adaptive::strategy(name, Vec::new()),
        ..RANDOM
    },
    BuiltIn {
        name: "robust",
        revision: 2,
        about: "Searches so that no layout is much worse for it than another",
        build: |name, settings| robust::strategy(name, settings.habit.clone()),
        takes_habit: true,
        is_guarded: true,
        ..RANDOM
    },
];

fn in_shuffled_order<T: Targeter + 'static>(
    name: &str,
    plain: fn(&Rules) -> T,
    kind: Variant,
) -> Strategy {
    let make = move |context: Context| Ok(plain(context.rules));
    Strategy::from_parts(name, Nature::General, make, move |context, targeter| {
        Ok(shuffled::fast::engine(
            kind,
            context.rules,
            context.simd,
            one_by_one(context, targeter)?,
        ))
    })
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
