//! The built-in strategies by name. Help, `strategies`, the tests and the benches all read this.

#[cfg(test)]
mod tests;

use super::density::parameters::{self, resolved};
use super::density::score::Weights;
use super::density::{self, Density};
use super::engine::plain::OneByOne;
use super::lookahead::{self, Lookahead};
use super::optimal::Optimal;
use super::parameter::Parameter;
use super::strategy::{Context, Expectation, Strategy};
use super::sweep::hunt::Hunt;
use super::sweep::parity::Parity;
use super::sweep::random::Random;
use super::sweep::{self, fast::SweepKind};
use super::targeter::Targeter;
use super::{adaptive, posterior, robust};
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, joined, quoted, unknown};
use crate::exact::odds::OddsTables;
use crate::exact::solver::Solution;
use crate::layouts::Habit;
use crate::rules::Rules;

/// The parameter whose value is a habit.
const EXPECT: &str = "expect";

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
    /// Makes the strategy under the given name, with a value for each parameter.
    build: fn(&str, &[f64]) -> Strategy,
    /// The same for one that is told a habit, if it can be.
    build_expecting: Option<BuildExpecting>,
}

type BuildExpecting = fn(&str, &[f64], Habit) -> Strategy;

const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "random",
        revision: 1,
        about: "A uniformly random unshot cell",
        parameters: &[],
        build: |name, _| sweeping(name, Random::new, SweepKind::Random),
        build_expecting: None,
    },
    BuiltIn {
        name: "hunt",
        revision: 1,
        about: "The first cell beside an open hit; with none, a random one",
        parameters: &[],
        build: |name, _| sweeping(name, Hunt::new, SweepKind::Hunt),
        build_expecting: None,
    },
    BuiltIn {
        name: "parity",
        revision: 1,
        about: "Searches a lattice spaced by the shortest ship, and follows lines",
        parameters: &[],
        build: |name, _| sweeping(name, Parity::new, SweepKind::Parity),
        build_expecting: None,
    },
    BuiltIn {
        name: "density",
        revision: 1,
        about: "The cell that the most positions of the ships afloat cross",
        parameters: &parameters::parameters(parameters::PLAIN),
        build: weighted_density,
        build_expecting: None,
    },
    BuiltIn {
        name: "tuned",
        revision: 1,
        about: "A density with weights that `battlesim tune` fitted for each kind of rules",
        parameters: &parameters::parameters(parameters::BY_THE_RULES),
        build: weighted_density,
        build_expecting: None,
    },
    BuiltIn {
        name: "posterior",
        revision: 1,
        about: "The cell that holds a ship in the most layouts that agree with every answer",
        parameters: &[],
        build: |name, _| posterior::strategy(name, None),
        build_expecting: Some(|name, _, habit| posterior::strategy(name, Some(habit))),
    },
    BuiltIn {
        name: "lookahead",
        revision: 1,
        about: "The strongest: learned scores, and a search once few layouts are left",
        parameters: &[Parameter::built_in("effort", 10.0, [0.0, 1000.0], 1.0)],
        build: |name, values| {
            let effort = values[0] as usize;
            let tables = |context: Context| Ok(OddsTables::new(context.rules, context.simd));
            Strategy::of_tables(name, tables, move |context, tables| {
                Lookahead::new(
                    context.rules,
                    context.simd,
                    context.stop,
                    tables.counter(),
                    Weights::new(&parameters::fitted(context.rules)),
                    effort,
                )
            })
        },
        build_expecting: Some(|name, values, habit| {
            lookahead::told::strategy(name, habit, values[0] as usize)
        }),
    },
    BuiltIn {
        name: "optimal",
        revision: 1,
        about: "The shot with the least expected total; small boards only",
        parameters: &[],
        build: |name, _| {
            let solve = |context: Context| Solution::new(context.rules, context.simd, context.stop);
            Strategy::of_tables(name, solve, |context, solution| Optimal {
                solution,
                simd: context.simd,
                stop: context.stop.clone(),
            })
        },
        build_expecting: None,
    },
    BuiltIn {
        name: "adaptive",
        revision: 1,
        about: "Finds out during the game how its opponent hides",
        parameters: &[],
        build: |name, _| adaptive::strategy(name, Vec::new()),
        build_expecting: None,
    },
    BuiltIn {
        name: "robust",
        revision: 1,
        about: "Shoots with randomness, so that no layout is much worse for it than another",
        parameters: &[],
        build: |name, _| robust::strategy(name, None),
        build_expecting: Some(|name, _, habit| robust::strategy(name, Some(habit))),
    },
];

fn weighted_density(name: &str, values: &[f64]) -> Strategy {
    let values = values.to_vec();
    let weights = move |rules: &Rules| Weights::new(&resolved(&values, rules));
    let plain = weights.clone();
    Strategy::of_views(name, move |context| Ok(Density(plain(context.rules))))
        .with_fast_path(move |rules, simd| density::fast::engine(rules, &weights(rules), simd))
}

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
        let (built_in, values) = parse_built_in(strategy)?;
        built_in.strategy_expecting(&values, habit.clone())
    }
}

/// A built-in strategy with any numbers for parameters, such as `density:hit=12`.
pub(crate) fn parse(text: &str) -> Result<Strategy> {
    let (built_in, values) = parse_built_in(text)?;
    Ok(built_in.strategy(&values))
}

/// As [`parse`], and `read` gives the habit that any `expect=` names.
pub(crate) fn parse_expecting(text: &str, read: fn(&str) -> Result<Habit>) -> Result<Strategy> {
    let Some((others, habit)) = split_expect(text) else { return parse(text) };
    let (built_in, values) = parse_built_in(&others)?;
    let habit = read(&habit)?;
    let is_named = habit.is_named();
    let strategy = built_in.strategy_expecting(&values, habit)?;
    Ok(if is_named { strategy } else { strategy.with_spelling(text) })
}

/// `text` without its `expect=`, and the value of that. A path may have colons, so the value goes
/// on up to the next parameter.
fn split_expect(text: &str) -> Option<(String, String)> {
    let mut parts: Vec<&str> = text.split(':').collect();
    let key = |part: &str| part.split('=').next().unwrap_or_default().trim().to_lowercase();
    let first = 1 + parts[1..].iter().position(|part| key(part) == EXPECT)?;
    let more = parts[first + 1..].iter().take_while(|part| !part.contains('=')).count();
    let whole = parts.drain(first..=first + more).collect::<Vec<_>>().join(":");
    Some((parts.join(":"), whole.split_once('=').unwrap_or_default().1.into()))
}

/// A built-in strategy, with a value for each of its parameters.
pub(crate) fn parse_built_in(text: &str) -> Result<(&'static BuiltIn, Vec<f64>)> {
    let mut parts = text.trim().split(':');
    let name = parts.next().unwrap_or_default().trim();
    let Some(built_in) = BUILT_IN.iter().find(|own| own.name.eq_ignore_ascii_case(name)) else {
        return Err(unknown("strategy", name, Strategy::built_in().chain(["bot:COMMAND"])));
    };
    let mut values: Vec<f64> =
        built_in.parameters.iter().map(|parameter| parameter.value).collect();
    let mut given = Vec::new();
    for part in parts {
        let (index, value) = built_in.parse_setting(part)?;
        if given.contains(&index) {
            refuse!("the parameter '{}' is given twice", built_in.parameters[index].name);
        }
        given.push(index);
        values[index] = value;
    }
    Ok((built_in, values))
}

impl BuiltIn {
    /// Every built-in strategy.
    pub fn all() -> &'static [BuiltIn] {
        BUILT_IN
    }

    /// Whether it takes `expect=`.
    pub fn takes_habit(&self) -> bool {
        self.build_expecting.is_some()
    }

    pub(crate) fn strategy(&self, values: &[f64]) -> Strategy {
        (self.build)(&self.name_with(values), values).with_revision(self.revision)
    }

    fn strategy_expecting(&self, values: &[f64], habit: Habit) -> Result<Strategy> {
        let Some(build) = self.build_expecting else {
            let able = BUILT_IN.iter().filter(|own| own.takes_habit()).map(|own| own.name);
            refuse!("{} takes no '{EXPECT}'; these do: {}", self.name, joined(able, ", "));
        };
        let name = format!("{}:{EXPECT}={habit}", self.name_with(values));
        let plain = self.strategy(values);
        // What is guarded expects the safest habit, unless it is told otherwise.
        let strategy = match plain.expectation() {
            Expectation::Guarded(_) => build(&name, values, habit),
            _ if habit == Habit::UNIFORM => plain,
            _ if habit.is_uniform() => (self.build)(&name, values),
            _ => build(&name, values, habit.clone()).with_expectation(Expectation::Told(habit)),
        };
        Ok(strategy.with_revision(self.revision))
    }

    /// Its name, with the values that are not the defaults.
    fn name_with(&self, values: &[f64]) -> String {
        let mut name = self.name.to_owned();
        for (parameter, &value) in self.parameters.iter().zip(values) {
            if value != parameter.value && !value.is_nan() {
                name += &format!(":{}={value}", parameter.name);
            }
        }
        name
    }

    /// Reads `key=value` as the index of a parameter, and its value.
    fn parse_setting(&self, text: &str) -> Result<(usize, f64)> {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        if key.trim().eq_ignore_ascii_case(EXPECT) {
            refuse!("the parameter '{EXPECT}' is given twice, or where only numbers can go");
        }
        if self.parameters.is_empty() {
            let taken = if self.takes_habit() { "only 'expect'" } else { "none" };
            refuse!("unknown parameter {}: {} takes {taken}", quoted(text), self.name);
        }
        let keys: Vec<_> = self.parameters.iter().map(Parameter::name).zip(0..).collect();
        let index: usize = choose("parameter", key, &keys)?;
        let parameter = &self.parameters[index];
        let key = parameter.name();
        let Ok(value) = value.trim().parse() else {
            refuse!(
                "the parameter '{key}' needs a number, as in {}:{key}={}",
                self.name,
                parameter.high
            );
        };
        parameter.check(value)?;
        let nearest = parameter.nearest(value);
        if nearest != value {
            refuse!(
                "the parameter '{key}' goes in steps of {}; try {nearest}",
                1.0 / parameter.parts
            );
        }
        Ok((index, nearest))
    }
}
