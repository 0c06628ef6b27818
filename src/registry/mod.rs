//! The built-in strategies by name. Help, `strategies`, the tests and the benches all read this.

#[cfg(test)]
mod tests;

use crate::base::error::{Error, Result, refuse};
use crate::base::text::{quoted, unknown};
use crate::bot::{Bot, Patience, Program};
use crate::engine::sweep::{self, Style};
use crate::engine::{density, strategy::Context};
use crate::exact::{odds::Oracle, solver::Solution};
use crate::strategy::{Density, Hunt, Optimal, Parity, Posterior, Random};
use crate::{Rules, Strategy, Targeter};
use std::str::FromStr;

pub(crate) struct Entry {
    pub name: &'static str,
    /// Goes up whenever the shots change.
    pub revision: u32,
    pub about: &'static str,
    /// Makes the strategy under the given name.
    build: fn(&str) -> Strategy,
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "random",
        revision: 1,
        about: "A uniformly random unshot cell",
        build: |name| sweeping(name, Random::new, Style::Random),
    },
    Entry {
        name: "hunt",
        revision: 1,
        about: "The first cell beside an open hit; with none, a random one",
        build: |name| sweeping(name, Hunt::new, Style::Hunt),
    },
    Entry {
        name: "parity",
        revision: 1,
        about: "Searches a lattice spaced by the shortest ship, and follows lines",
        build: |name| sweeping(name, Parity::new, Style::Parity),
    },
    Entry {
        name: "density",
        revision: 1,
        about: "The cell that the most positions of the ships afloat cross",
        build: |name| Strategy::of_views(name, |_| Ok(Density)).with_fast_path(density::engine),
    },
    Entry {
        name: "posterior",
        revision: 1,
        about: "The cell that holds a ship in the most layouts that agree with every answer",
        build: |name| {
            let oracle = |context: Context| Ok(Oracle::new(context.rules, context.simd));
            Strategy::of_tables(name, oracle, |oracle| Posterior(oracle.reckoner()))
        },
    },
    Entry {
        name: "optimal",
        revision: 1,
        about: "The shot with the least expected total; small boards only",
        build: |name| {
            let solve = |context: Context| Solution::new(context.rules, context.simd, context.stop);
            Strategy::of_tables(name, solve, Optimal)
        },
    },
];

fn sweeping<T: Targeter + 'static>(name: &str, plain: fn(&Rules) -> T, style: Style) -> Strategy {
    Strategy::new(name, plain).with_fast_path(move |rules, simd| sweep::engine(style, rules, simd))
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
        parse(text, Patience::default())
    }
}

fn bot_command(text: &str) -> Option<&str> {
    let (name, command) = text.split_once(':').unwrap_or((text, ""));
    name.trim().eq_ignore_ascii_case("bot").then_some(command.trim())
}

pub(crate) fn parse(text: &str, patience: Patience) -> Result<Strategy> {
    if let Some(command) = bot_command(text) {
        let program = Program::new(command, patience)?;
        let launch = move |context: Context| Bot::launch(&program, context.rules, context.stop);
        return Ok(Strategy::of_shooters(&format!("bot:{command}"), launch).with_revision(0));
    }
    let mut parts = text.trim().split(':');
    let name = parts.next().unwrap_or_default().trim();
    let entry = ENTRIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
    let entry = entry
        .ok_or_else(|| unknown("strategy", name, Strategy::built_in().chain(["bot:COMMAND"])))?;
    if let Some(parameter) = parts.next() {
        refuse!("unknown parameter {}: {} takes none", quoted(parameter), entry.name);
    }
    Ok((entry.build)(entry.name).with_revision(entry.revision))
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
