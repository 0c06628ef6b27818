//! The flags that several commands share.

use super::{outputs, terminal, wording};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::number::whole_number;
use crate::base::rng::MAX_SEED;
use crate::base::text::{grouped, quoted};
use crate::io::entropy::fresh_seed;
use crate::io::table::{Format, Table};
use crate::lab::crew::{MAX_THREADS, default_threads};
use crate::lab::run::Run;
use crate::layouts::Placer;
use crate::rules::{Board, Fleet, PRESETS, Preset, Reveal, Rules, Salvo, Touch, Turns};
use crate::strategies::strategy::Strategy;
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, PathBuf};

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
    /// Shots in a turn, all called before any is answered: a number, or "ships" for one for each
    /// own ship afloat
    #[arg(long, value_name = "N|ships", allow_negative_numbers = true)]
    salvo: Option<Salvo>,
}

/// The flag with a space before it, or nothing.
pub(super) fn flag(name: &str, value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| format!(" {}", wording::flag(name, &value.to_string())))
}

impl RuleArgs {
    /// The flags that give another command the same solo games.
    pub fn flags(&self) -> String {
        flag("rules", Some(self.preset.name).filter(|&name| name != PRESETS[0].name))
            + &flag("board", self.board)
            + &flag("fleet", self.fleet.as_ref())
            + &flag("touch", self.touch)
            + &flag("reveal", self.reveal)
            + &flag("salvo", self.salvo.filter(|&salvo| salvo != self.preset.rules().salvo()))
    }

    /// Those that override the preset, by their names in a sweep.
    pub fn overrides(&self) -> Vec<(&'static str, String)> {
        let given = [
            ("board", self.board.map(|board| board.to_string())),
            ("fleet", self.fleet.as_ref().map(Fleet::to_string)),
            ("touch", self.touch.map(|touch| touch.to_string())),
            ("reveal", self.reveal.map(|reveal| reveal.to_string())),
            ("salvo", self.salvo.map(|salvo| salvo.to_string())),
        ];
        given.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    pub fn rules(&self) -> Result<Rules> {
        let preset = self.preset.rules();
        let fleet = self.fleet.as_ref().unwrap_or(preset.fleet()).clone();
        Ok(Rules::new(self.board.unwrap_or(preset.board()), fleet)?
            .with_touch(self.touch.unwrap_or(preset.touch()))
            .with_reveal(self.reveal.unwrap_or(preset.reveal()))
            .with_turns(self.turns.unwrap_or(preset.turns()))
            .with_salvo(self.salvo.unwrap_or(preset.salvo())))
    }
}

/// What decides the layout of each game, given the rules.
#[derive(clap::Args)]
pub(super) struct DealArgs {
    /// Where layouts come from: uniform, sequential, edge, apart, people, all, file:PATH or
    /// habit:PATH
    #[arg(long, default_value = "uniform")]
    pub placer: String,
    #[command(flatten)]
    pub seed: SeedArg,
}

#[derive(clap::Args)]
pub(super) struct SeedArg {
    /// A number of at most 12 digits, or "random"
    #[arg(long, default_value = "1", value_parser = parse_seed, allow_negative_numbers = true)]
    pub seed: Seed,
}

impl DealArgs {
    pub fn placer(&self, rules: &Rules) -> Result<Placer> {
        Placer::read(&self.placer, rules)
    }

    /// A run under these rules, placer and seed.
    pub fn run(&self, rules: Rules) -> Result<Run> {
        let placer = self.placer(&rules)?;
        Ok(Run::new(rules).placer(placer).seed(self.seed.resolve()))
    }

    /// The placer as text, given `--games`.
    pub fn placer_for(&self, games: Option<HowMany>) -> Result<&str> {
        match (self.placer.parse(), games) {
            (Ok(Placer::Uniform | Placer::All), Some(HowMany::All)) => Ok("all"),
            (_, Some(HowMany::All)) => {
                refuse!("--games all plays every layout once, so it takes no other --placer")
            }
            _ => Ok(&self.placer),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seed {
    Given(u64),
    Random,
}

impl SeedArg {
    /// Draws the seed if need be, and then says which it is.
    pub fn resolve(&self) -> u64 {
        let Seed::Given(seed) = self.seed else {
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

impl FormatArg {
    pub fn is_for_people(&self) -> bool {
        self.format == Format::Table
    }

    /// Prints a result as people read it, or its `table`.
    pub fn print(&self, for_people: impl Display, table: &Table) -> Result<()> {
        if self.is_for_people() {
            terminal::print(&for_people.to_string())
        } else {
            terminal::print(&table.render(self.format))
        }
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

#[derive(clap::Args)]
pub(super) struct WithinArg {
    /// Also give the share of games that were won in at most this many shots
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(allow_negative_numbers = true)]
    within: Option<u32>,
}

impl WithinArg {
    /// What `limit` makes of `results`, if the flag is given.
    pub fn applied<T>(&self, results: T, limit: impl FnOnce(T, u32) -> T) -> T {
        match self.within {
            Some(shots) => limit(results, shots),
            None => results,
        }
    }
}

/// Where long work is saved.
#[derive(clap::Args)]
pub(super) struct SaveArgs {
    /// Save the results as CSV; "-" prints them in place of the summary
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Go on from the --output file, if there is one; more --games extend it
    #[arg(long, requires = "output")]
    pub resume: bool,
    /// Replace an --output file that holds unfinished work
    #[arg(long, conflicts_with = "resume")]
    pub overwrite: bool,
}

impl SaveArgs {
    pub fn file(&self) -> Option<&Path> {
        outputs::file(&self.output)
    }

    /// Whether the file's text goes to standard output.
    pub fn prints(&self) -> bool {
        self.output.as_deref().is_some_and(outputs::is_stdout)
    }

    /// What to add to the news of an interruption.
    pub fn resume_hint(&self) -> &'static str {
        if self.file().is_some() { " Add --resume to go on." } else { "" }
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
