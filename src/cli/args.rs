//! The flags that several commands share.

use super::terminal;
use crate::base::error::{Result, refuse};
use crate::base::games::MAX_GAMES;
use crate::base::rng::{MAX_SEED, fresh_seed};
use crate::base::text::{choose, grouped, quoted};
use crate::files::table::Format;
use crate::rules::{PRESETS, Preset};
use crate::sim::schedule::{MAX_THREADS, default_threads};
use crate::{Board, Fleet, Placer, Reveal, Rules, Strategy, Touch, Turns};
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;

/// Parses with our own messages, and still lists the choices in help and completions.
#[derive(Clone)]
pub(super) struct Listed<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T>,
}

impl<T: std::str::FromStr<Err = crate::Error>> Listed<T> {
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

pub(super) fn strategy_list() -> Listed<Vec<Strategy>> {
    Listed { names: Strategy::built_in().collect(), parse: crate::registry::parse_list }
}

fn presets() -> Listed<&'static Preset> {
    Listed { names: PRESETS.iter().map(|preset| preset.name).collect(), parse: Preset::named }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// A preset, which the flags below override
    #[arg(long = "rules", value_name = "PRESET", default_value = "classic", value_parser = presets())]
    pub preset: &'static Preset,
    /// 10, or 12x10 (width by height); each side 1 to 26
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    board: Option<Board>,
    /// 5,4,3,3,2 or "Carrier:5,Patrol Boat:2"; 1 to 64 ships
    #[arg(long, value_name = "SHIPS", allow_negative_numbers = true)]
    fleet: Option<Fleet>,
    /// How closely ships may lie
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Touch::CHOICES))]
    touch: Option<Touch>,
    /// What the shooter is told
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Reveal::CHOICES))]
    reveal: Option<Reveal>,
    /// Who shoots next in a two-player game
    #[arg(long, value_name = "RULE", value_parser = Listed::keywords(Turns::CHOICES))]
    turns: Option<Turns>,
}

impl RuleArgs {
    pub fn rules(&self) -> Result<Rules> {
        let preset = self.preset.rules();
        let fleet = self.fleet.as_ref().unwrap_or(preset.fleet()).clone();
        Ok(Rules::new(self.board.unwrap_or(preset.board()), fleet)?
            .with_touch(self.touch.unwrap_or(preset.touch()))
            .with_reveal(self.reveal.unwrap_or(preset.reveal()))
            .with_turns(self.turns.unwrap_or(preset.turns())))
    }
}

/// What decides the layout of each game, given the rules.
#[derive(clap::Args)]
pub(super) struct DealArgs {
    /// Where layouts come from: uniform, sequential or edge
    #[arg(long, default_value = "uniform")]
    placer: String,
    /// A number of at most 12 digits, or "random"
    #[arg(long, default_value = "1", value_parser = parse_seed, allow_negative_numbers = true)]
    pub seed: Seed,
}

impl DealArgs {
    pub fn placer(&self, rules: &Rules) -> Result<Placer> {
        parse_placer(&self.placer, rules)
    }
}

pub(super) fn parse_placer(text: &str, _rules: &Rules) -> Result<Placer> {
    let choices = [
        ("uniform", &Placer::Uniform),
        ("sequential", &Placer::Sequential),
        ("edge", &Placer::Edge),
    ];
    choose("placer", text, &choices).cloned()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seed {
    Given(u64),
    Random,
}

impl Seed {
    /// Draws the seed if need be, and then says which it is.
    pub fn resolve(self) -> u64 {
        let Seed::Given(seed) = self else {
            let seed = fresh_seed();
            terminal::note(&format!("Drew seed {seed}."));
            return seed;
        };
        seed
    }
}

pub(super) fn parse_seed(text: &str) -> Result<Seed> {
    match text.trim().parse() {
        Ok(seed @ ..=MAX_SEED) => Ok(Seed::Given(seed)),
        _ if text.eq_ignore_ascii_case("random") => Ok(Seed::Random),
        _ => refuse!("a seed is a whole number of at most 12 digits, or \"random\""),
    }
}

#[derive(clap::Args)]
pub(super) struct ThreadsArg {
    /// Threads to work on; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(default_threads)
    }
}

fn parse_threads(text: &str) -> Result<usize> {
    match text.trim().parse() {
        Ok(threads @ 1..=MAX_THREADS) => Ok(threads),
        _ => refuse!("give 1 to {MAX_THREADS} threads, or leave the flag out to use every core"),
    }
}

#[derive(clap::Args)]
pub(super) struct FormatArg {
    /// How to print the result
    #[arg(long, default_value = "table", value_parser = Listed::keywords(Format::CHOICES))]
    pub format: Format,
}

/// A number of games: `1000000`, `1_000_000`, `1,000,000`, `1e6`, `10k` or `1.5M`.
pub(super) fn parse_count(text: &str) -> Result<u64> {
    let text = text.trim();
    let Some((digits, exponent)) = scaled(text.strip_prefix('-').unwrap_or(text)) else {
        refuse!("{} is not a whole number: write 1000000, 1,000,000, 1e6 or 1M", quoted(text));
    };
    let count =
        digits.parse::<u64>().ok().and_then(|n| n.checked_mul(10u64.checked_pow(exponent)?));
    match count {
        Some(count @ 1..=MAX_GAMES) if !text.starts_with('-') => Ok(count),
        _ => refuse!("it must be from 1 to {} (1e12)", grouped(MAX_GAMES)),
    }
}

/// The digits of a whole number, and the power of ten to multiply them by.
fn scaled(text: &str) -> Option<(String, u32)> {
    let (number, exponent) = if let Some((number, exponent)) = text.split_once(['e', 'E']) {
        (number, exponent.parse().ok()?)
    } else if let Some(number) = text.strip_suffix(['k', 'K']) {
        (number, 3)
    } else {
        text.strip_suffix(['m', 'M']).map_or((text, 0u32), |number| (number, 6))
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // `1,5` and `1.000` mean different numbers in different countries.
    let ambiguous = whole.split(',').skip(1).any(|group| group.len() != 3)
        || exponent == 0 && fraction.len() == 3;
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace([',', '_'], "") + fraction;
    let valid = !ambiguous && !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    Some((digits, exponent.checked_sub(fraction.len() as u32).filter(|_| valid)?))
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
    fn a_count_that_is_unclear_or_out_of_range_is_refused() {
        for text in ["", "0", "-5", "1.5", "1,5M", "1.000", "k", "1e13", "1e99", "1e-2", "ten"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
