//! A strategy as it is typed: built in or a bot, with any files that it names, and perhaps a name.

use crate::base::error::{Error, Result, refuse};
use crate::base::text::quoted;
use crate::bots::program::BotOptions;
use crate::strategies::lookahead::weights::Weights;
use crate::strategies::registry::{self, Readers};
use crate::strategies::strategy::Strategy;
use std::str::FromStr;

/// A built-in strategy with any parameters, such as `density:hit=12`, or `bot:COMMAND`. Either may
/// have `NAME=` before it.
impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Strategy> {
        parse_named(text, |text| match command_of(text) {
            Some(command) => Strategy::bot(command, BotOptions::default()),
            None => {
                let readers = Readers { habit: str::parse, weights: |path| Weights::load(path) };
                registry::parse_with(text, readers)
            }
        })
    }
}

/// The name and the rest, if `text` is `NAME=STRATEGY`.
pub fn split_name(text: &str) -> Option<(&str, &str)> {
    text.split_once('=')
        .filter(|(name, _)| !name.contains(':'))
        .map(|(name, rest)| (name.trim(), rest))
}

/// Has `parse` read a strategy, and gives that any name that comes before it.
pub fn parse_named(text: &str, parse: impl FnOnce(&str) -> Result<Strategy>) -> Result<Strategy> {
    let Some((name, rest)) = split_name(text) else { return parse(text) };
    if name.is_empty() || rest.trim().is_empty() {
        refuse!("{} is not NAME=STRATEGY, as in eager=density:hit=20", quoted(text));
    }
    Ok(parse(rest)?.with_name(name))
}

/// The command, if `text` is `bot:COMMAND`.
pub fn command_of(text: &str) -> Option<&str> {
    let (name, command) = text.split_once(':').unwrap_or((text, ""));
    name.trim().eq_ignore_ascii_case("bot").then_some(command.trim())
}
