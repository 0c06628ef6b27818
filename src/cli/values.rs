//! Reading the value of a flag.

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::number::whole_number;
use crate::base::pool::MAX_THREADS;
use crate::base::rng::MAX_SEED;
use crate::base::text::{grouped, quoted};
use crate::rules::{PRESETS, Preset};
use crate::strategies::strategy::Strategy;
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;

/// Parses with our own messages, and still lists the choices in help and completions.
#[derive(Clone)]
pub(super) struct Listed<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T>,
}

impl<T: std::str::FromStr<Err = crate::base::error::Error>> Listed<T> {
    pub fn keywords(choices: &[(&'static str, T)]) -> Self {
        Listed { names: choices.iter().map(|(name, _)| *name).collect(), parse: str::parse }
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Listed<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

/// Strategies stay text until the flags for bots can say how long a bot may take.
pub(super) fn strategy_text() -> Listed<String> {
    Listed {
        names: Strategy::built_in().chain(["bot:COMMAND"]).collect(),
        parse: |text| Ok(text.into()),
    }
}

pub(super) fn presets() -> Listed<&'static Preset> {
    Listed { names: PRESETS.iter().map(|preset| preset.name).collect(), parse: Preset::named }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seed {
    Given(u64),
    Random,
}

pub(super) fn parse_seed(text: &str) -> Result<Seed> {
    match text.trim().parse() {
        Ok(seed @ ..=MAX_SEED) => Ok(Seed::Given(seed)),
        _ if text.eq_ignore_ascii_case("random") => Ok(Seed::Random),
        _ => refuse!("a seed is a whole number of at most 12 digits, or \"random\""),
    }
}

pub(super) fn parse_threads(text: &str) -> Result<usize> {
    match text.trim().parse() {
        Ok(threads @ 1..=MAX_THREADS) => Ok(threads),
        _ => refuse!("give 1 to {MAX_THREADS} threads, or leave the flag out to use every core"),
    }
}

/// A number of games: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `10k` or `1.5M`.
pub(super) fn parse_count(text: &str) -> Result<u64> {
    let text = text.trim();
    match whole_number(text.strip_prefix('-').unwrap_or(text)) {
        Some(count @ 1..=MAX_GAMES) if !text.starts_with('-') => Ok(count),
        Some(_) => refuse!("it must be from 1 to {} (1e12)", grouped(MAX_GAMES)),
        None => {
            refuse!("{} is not a whole number: write 1000000, 1,000,000, 1e6 or 1M", quoted(text))
        }
    }
}

/// A number of games, or every layout once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HowMany {
    Games(u64),
    All,
}

impl HowMany {
    pub fn number(self) -> Option<u64> {
        if let HowMany::Games(games) = self { Some(games) } else { None }
    }
}

pub(super) fn parse_how_many(text: &str) -> Result<HowMany> {
    if text.trim().eq_ignore_ascii_case("all") {
        Ok(HowMany::All)
    } else {
        parse_count(text).map(HowMany::Games)
    }
}

pub(super) fn parse_positive(text: &str) -> Result<f64> {
    match text.trim().parse() {
        Ok(number @ 1e-9..=f64::MAX) => Ok(number),
        Ok(f64::INFINITY) => refuse!("it is too large; give a finite number, such as 1e9"),
        Ok(number) if number > 0.0 => refuse!("it is too small; give at least 1e-9"),
        _ => refuse!("give a positive number, such as 0.05"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_be_written_in_many_ways() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "1000k", "1M", "0.001e9"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!((parse_count("2.5k"), parse_count("1e12")), (Ok(2500), Ok(MAX_GAMES)));
    }

    #[test]
    fn only_what_is_not_positive_is_called_so() {
        assert_eq!(parse_positive("1e18"), Ok(1e18));
        for (text, cause) in
            [("1e-12", "small"), ("1e999", "large"), ("0", "positive"), ("nan", "positive")]
        {
            assert!(parse_positive(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_count_that_is_unclear_or_out_of_range_is_refused() {
        for text in ["", "0", "-5", "1.5", "1,5M", "1.000", "k", "1e13", "1e99", "1e-2", "ten"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
