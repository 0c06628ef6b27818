//! The built-in strategies by name. Help, `strategies`, the tests and the benches all read this.

#[cfg(test)]
mod tests;

use super::density::parameters::{self, resolved};
use super::density::score::Weights;
use super::density::{self, Density};
use super::engine::plain::OneByOne;
use super::lookahead::Lookahead;
use super::optimal::Optimal;
use super::parameter::Parameter;
use super::posterior::Posterior;
use super::strategy::{Context, Strategy};
use super::sweep::hunt::Hunt;
use super::sweep::parity::Parity;
use super::sweep::random::Random;
use super::sweep::{self, fast::SweepKind};
use super::targeter::Targeter;
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, quoted, unknown};
use crate::exact::odds::OddsTables;
use crate::exact::solver::Solution;
use crate::rules::Rules;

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
}

const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "random",
        revision: 1,
        about: "A uniformly random unshot cell",
        parameters: &[],
        build: |name, _| sweeping(name, Random::new, SweepKind::Random),
    },
    BuiltIn {
        name: "hunt",
        revision: 1,
        about: "The first cell beside an open hit; with none, a random one",
        parameters: &[],
        build: |name, _| sweeping(name, Hunt::new, SweepKind::Hunt),
    },
    BuiltIn {
        name: "parity",
        revision: 1,
        about: "Searches a lattice spaced by the shortest ship, and follows lines",
        parameters: &[],
        build: |name, _| sweeping(name, Parity::new, SweepKind::Parity),
    },
    BuiltIn {
        name: "density",
        revision: 1,
        about: "The cell that the most positions of the ships afloat cross",
        parameters: &parameters::parameters(parameters::PLAIN),
        build: weighted_density,
    },
    BuiltIn {
        name: "tuned",
        revision: 1,
        about: "A density with weights that `battlesim tune` fitted for each kind of rules",
        parameters: &parameters::parameters(parameters::BY_THE_RULES),
        build: weighted_density,
    },
    BuiltIn {
        name: "posterior",
        revision: 1,
        about: "The cell that holds a ship in the most layouts that agree with every answer",
        parameters: &[],
        build: |name, _| {
            let tables = |context: Context| Ok(OddsTables::new(context.rules, context.simd));
            Strategy::of_tables(name, tables, |_, tables| Posterior::new(tables.counter()))
        },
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
}

/// A built-in strategy with any parameters, such as `density:hit=12`.
pub(crate) fn parse(text: &str) -> Result<Strategy> {
    let (built_in, values) = parse_built_in(text)?;
    Ok(built_in.strategy(&values))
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

    /// The strategy, named with the values that are not the defaults.
    pub(crate) fn strategy(&self, values: &[f64]) -> Strategy {
        let mut name = self.name.to_owned();
        for (parameter, &value) in self.parameters.iter().zip(values) {
            if value != parameter.value && !value.is_nan() {
                name += &format!(":{}={value}", parameter.name);
            }
        }
        (self.build)(&name, values).with_revision(self.revision)
    }

    /// Reads `key=value` as the index of a parameter, and its value.
    fn parse_setting(&self, text: &str) -> Result<(usize, f64)> {
        if self.parameters.is_empty() {
            refuse!("unknown parameter {}: {} takes none", quoted(text), self.name);
        }
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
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
