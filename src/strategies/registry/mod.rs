//! The built-in strategies by name. Help, `strategies`, the tests and the benches all read this.

#[cfg(test)]
mod tests;

use super::density::parameters::{self, resolved};
use super::density::score::Weights;
use super::density::{self, Density};
use super::lookahead::Lookahead;
use super::optimal::Optimal;
use super::parameter::Parameter;
use super::posterior::Posterior;
use super::strategy::{Context, Strategy};
use super::sweep::hunt::Hunt;
use super::sweep::parity::Parity;
use super::sweep::random::Random;
use super::sweep::{self, fast::Style};
use super::targeter::Targeter;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{choose, quoted, unknown};
use crate::exact::odds::OddsTables;
use crate::exact::solver::Solution;
use crate::io::bot::{Bot, BotOptions, Program};
use crate::rules::Rules;
use std::str::FromStr;

pub(crate) struct Entry {
    pub name: &'static str,
    /// Goes up whenever the shots change.
    pub revision: u32,
    pub about: &'static str,
    /// With their defaults, in the order of their names.
    pub parameters: &'static [Parameter],
    /// Makes the strategy under the given name, with a value for each parameter.
    build: fn(&str, &[f64]) -> Strategy,
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "random",
        revision: 1,
        about: "A uniformly random unshot cell",
        parameters: &[],
        build: |name, _| sweeping(name, Random::new, Style::Random),
    },
    Entry {
        name: "hunt",
        revision: 1,
        about: "The first cell beside an open hit; with none, a random one",
        parameters: &[],
        build: |name, _| sweeping(name, Hunt::new, Style::Hunt),
    },
    Entry {
        name: "parity",
        revision: 1,
        about: "Searches a lattice spaced by the shortest ship, and follows lines",
        parameters: &[],
        build: |name, _| sweeping(name, Parity::new, Style::Parity),
    },
    Entry {
        name: "density",
        revision: 1,
        about: "The cell that the most positions of the ships afloat cross",
        parameters: &parameters::parameters(parameters::PLAIN),
        build: weighted_density,
    },
    Entry {
        name: "tuned",
        revision: 1,
        about: "A density with weights that `battlesim tune` fitted for each kind of rules",
        parameters: &parameters::parameters(parameters::BY_THE_RULES),
        build: weighted_density,
    },
    Entry {
        name: "posterior",
        revision: 1,
        about: "The cell that holds a ship in the most layouts that agree with every answer",
        parameters: &[],
        build: |name, _| {
            let tables = |context: Context| Ok(OddsTables::new(context.rules, context.simd));
            Strategy::of_tables(name, tables, |_, tables| Posterior(tables.counter()))
        },
    },
    Entry {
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
    Entry {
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

fn sweeping<T: Targeter + 'static>(name: &str, plain: fn(&Rules) -> T, style: Style) -> Strategy {
    Strategy::new(name, plain)
        .with_fast_path(move |rules, simd| sweep::fast::engine(style, rules, simd))
}

impl Strategy {
    /// The names of the built-in strategies.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        ENTRIES.iter().map(|entry| entry.name)
    }
}

/// A built-in strategy or `bot:COMMAND`, as `--strategy` takes it.
impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Strategy> {
        parse(text, BotOptions::default())
    }
}

fn bot_command(text: &str) -> Option<&str> {
    let (name, command) = text.split_once(':').unwrap_or((text, ""));
    name.trim().eq_ignore_ascii_case("bot").then_some(command.trim())
}

pub(crate) fn parse(text: &str, options: BotOptions) -> Result<Strategy> {
    if let Some(command) = bot_command(text) {
        let program = Program::new(command, options)?;
        let launch = move |context: Context| Bot::launch(&program, context.rules, context.stop);
        return Ok(Strategy::of_bot(&format!("bot:{command}"), launch));
    }
    let (entry, values) = parse_built_in(text)?;
    Ok(entry.strategy(&values))
}

/// A built-in strategy, with a value for each of its parameters.
pub(crate) fn parse_built_in(text: &str) -> Result<(&'static Entry, Vec<f64>)> {
    let mut parts = text.trim().split(':');
    let name = parts.next().unwrap_or_default().trim();
    let entry = ENTRIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
    let entry = entry
        .ok_or_else(|| unknown("strategy", name, Strategy::built_in().chain(["bot:COMMAND"])))?;
    let mut values = vec![None; entry.parameters.len()];
    for part in parts {
        if values.is_empty() {
            refuse!("unknown parameter {}: {} takes none", quoted(part), entry.name);
        }
        let (key, value) = part.split_once('=').unwrap_or((part, ""));
        let keys: Vec<_> =
            entry.parameters.iter().map(|parameter| &*parameter.name).zip(0..).collect();
        let index: usize = choose("parameter", key, &keys)?;
        let parameter @ Parameter { name: key, .. } = &entry.parameters[index];
        let Ok(value) = value.trim().parse() else {
            refuse!(
                "the parameter '{key}' needs a number, as in {}:{key}={}",
                entry.name,
                parameter.high
            );
        };
        parameter.check(value)?;
        if parameter.nearest(value) != value {
            refuse!(
                "the parameter '{key}' goes in steps of {}; try {}",
                1.0 / parameter.parts,
                parameter.nearest(value)
            );
        }
        if values[index].replace(value + 0.0).is_some() {
            refuse!("the parameter '{key}' is given twice");
        }
    }
    Ok((
        entry,
        values
            .iter()
            .zip(entry.parameters)
            .map(|(value, default)| value.unwrap_or(default.value))
            .collect(),
    ))
}

impl Entry {
    /// The strategy, named with the values that are not the defaults.
    pub fn strategy(&self, values: &[f64]) -> Strategy {
        let changed = self
            .parameters
            .iter()
            .zip(values)
            .filter(|&(default, &value)| value != default.value && !value.is_nan());
        let settings: String =
            changed.map(|(parameter, value)| format!(":{}={value}", parameter.name)).collect();
        (self.build)(&format!("{}{settings}", self.name), values).with_revision(self.revision)
    }
}

/// Splits a list at its commas. A bot takes the rest of it.
pub(crate) fn split_list(mut list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while let Some((first, rest)) =
        list.split_once(',').filter(|(first, _)| bot_command(first).is_none())
    {
        items.push(first);
        list = rest;
    }
    items.push(list);
    items
}
