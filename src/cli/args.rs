//! The flags that several commands share.

use super::rules::RuleArgs;
use super::values::{HowMany, Listed, Seed, parse_seed, parse_threads};
use super::{outputs, terminal};
use crate::base::error::{Result, refuse};
use crate::base::pool::default_threads;
use crate::experiments::defaults;
use crate::experiments::merge::Merged;
use crate::formats::table::{Format, Table};
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::runner::files::Files;
use crate::runner::run::Run;
use crate::system::entropy::fresh_seed;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// What every command takes that plays many games.
#[derive(clap::Args)]
pub(super) struct SetupArgs {
    #[command(flatten)]
    pub seed: SeedArg,
    #[command(flatten)]
    pub threads: ThreadsArg,
    #[command(flatten)]
    pub format: FormatArg,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl SetupArgs {
    /// On uniform layouts, with no strategy yet.
    pub fn run(&self) -> Result<Run> {
        Ok(Run::new(self.rules.rules()?).seed(self.seed.resolve()).threads(self.threads.count()))
    }

    /// For a search that may spend so many `games`.
    pub fn budget(&self, placer: &PlacerArg, games: u64) -> Result<Run> {
        let placer = placer.read(&self.rules.rules()?)?;
        Ok(self.run()?.placer(placer).games(games))
    }
}

#[derive(clap::Args)]
pub(super) struct PlacerArg {
    /// How the layouts are chosen: uniform (all are equally likely), sequential (one ship after
    /// another), edge, apart, people, all (each layout once), file:PATH or habit:PATH
    #[arg(id = "placer", long, value_name = "PLACER", default_value = defaults::PLACER)]
    pub text: String,
}

impl PlacerArg {
    pub fn read(&self, rules: &Rules) -> Result<Placer> {
        Placer::read(&self.text, rules)
    }

    /// The placer as text, given `--games`.
    pub fn text_for(&self, games: Option<HowMany>) -> Result<&str> {
        match (self.text.parse(), games) {
            (Ok(Placer::Uniform | Placer::All), Some(HowMany::All)) => Ok("all"),
            (_, Some(HowMany::All)) => {
                refuse!(
                    "--games all plays every layout once, so it takes no other --placer; leave one of them out"
                )
            }
            _ => Ok(&self.text),
        }
    }

    /// As [`PlacerArg::text_for`], for work that cannot stop part of the way through every layout.
    pub fn text_for_whole(&self, games: Option<HowMany>) -> Result<&str> {
        let placer = self.text_for(games)?;
        if placer.parse() == Ok(Placer::All) && games.and_then(HowMany::number).is_some() {
            refuse!(
                "--placer all uses every layout once, so it takes no number of --games; leave one of them out"
            );
        }
        Ok(placer)
    }
}

#[derive(clap::Args)]
pub(super) struct SeedArg {
    /// The number that fixes every random choice. Give up to 12 digits, or "random"
    #[arg(long, default_value = "1", value_parser = parse_seed, allow_negative_numbers = true)]
    pub seed: Seed,
}

impl SeedArg {
    /// Refuses a random seed, for work that the `flag` splits into parts.
    pub fn check_is_given(&self, flag: &str) -> Result<()> {
        if self.seed == Seed::Random {
            refuse!(
                "--seed random cannot go with --{flag}, because every part needs the same seed; give a number"
            );
        }
        Ok(())
    }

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

#[derive(clap::Args)]
pub(super) struct ThreadsArg {
    /// How many threads to use. The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(default_threads)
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

    /// Prints a result as people read it, or its `table`, which is rounded for a paper.
    pub fn print(&self, for_people: impl Display, table: &Table) -> Result<()> {
        self.print_either(for_people, || table.clone(), || table.for_paper())
    }

    /// The same, for a result that has a short table of its own `for_paper`.
    pub fn print_either(
        &self,
        for_people: impl Display,
        for_programs: impl FnOnce() -> Table,
        for_paper: impl FnOnce() -> Table,
    ) -> Result<()> {
        if self.is_for_people() {
            return terminal::print(&for_people.to_string());
        }
        let table = if self.format.is_for_paper() { for_paper() } else { for_programs() };
        terminal::print(&table.render(self.format))?;
        table.caption().inspect(|caption| terminal::note(caption));
        Ok(())
    }
}

#[derive(clap::Args)]
pub(super) struct GapArgs {
    /// Compare each strategy with this one, and not with the best
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    /// Show how each strategy's gap to the --baseline changes when only KEY changes in a sweep. KEY
    /// is rules, placer, or one rule such as touch
    #[arg(long, value_name = "KEY", requires = "baseline")]
    pub change: Option<String>,
}

impl GapArgs {
    pub fn applied(&self, merged: Merged) -> Result<Merged> {
        let merged = self.baseline.as_deref().into_iter().try_fold(merged, Merged::baseline)?;
        self.change.as_deref().into_iter().try_fold(merged, Merged::change)
    }
}

#[derive(clap::Args)]
pub(super) struct WithinArg {
    /// Also give the share of games that were won in at most N shots
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(allow_negative_numbers = true)]
    within: Option<u32>,
}

impl WithinArg {
    /// What `limit` makes of `results`, if the flag is given.
    pub fn applied<T>(&self, results: T, limit: impl Fn(T, u32) -> T) -> T {
        self.within.into_iter().fold(results, limit)
    }
}

/// Where long work is saved.
#[derive(clap::Args)]
pub(super) struct SaveArgs {
    /// Save the results as CSV. With "-", print the CSV in place of the summary
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also write an HTML report, with tables, figures, and each bot's times and faults
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Continue the work that is saved in the --output file, if that exists. A larger --games
    /// extends it
    #[arg(long, requires = "output")]
    pub resume: bool,
    #[command(flatten)]
    pub replace: OverwriteArg,
    #[command(flatten)]
    pub vouch: VouchArg,
}

impl SaveArgs {
    pub fn file(&self) -> Option<&Path> {
        outputs::file(&self.output)
    }

    pub fn files(&self) -> Files {
        let files = self.replace.files(outputs::csv_file(&self.output));
        let (report, vouched) = (self.report.clone(), self.vouch.names.clone());
        Files { report, resume: self.resume, vouched, ..files }
    }

    /// Whether the file's text goes to standard output.
    pub fn prints(&self) -> bool {
        outputs::prints(&self.output)
    }

    /// What to add to the message about an interruption.
    pub fn resume_hint(&self) -> &'static str {
        if self.file().is_some() { " To continue, run the same command with --resume." } else { "" }
    }

    /// Passes on the library's `notes`, and says so if the file now has this `text`.
    pub fn tell(&self, notes: &[String], text: impl FnOnce() -> String) {
        notes.iter().for_each(|line| terminal::note(line));
        if let Some(path) = self.file().filter(|path| path.is_file())
            && std::fs::read_to_string(path).is_ok_and(|saved| saved == text())
        {
            terminal::note(&format!("Saved {}.", path.display()));
        }
    }
}

#[derive(clap::Args)]
pub(super) struct OverwriteArg {
    /// Replace output files that already exist, whatever they hold
    #[arg(long)]
    pub overwrite: bool,
}

impl OverwriteArg {
    pub fn files(&self, output: Option<&Path>) -> Files {
        Files { output: output.map(PathBuf::from), overwrite: self.overwrite, ..Files::default() }
    }
}

#[derive(clap::Args)]
pub(super) struct VouchArg {
    /// Accept the saved games of this strategy although its command or its files have changed. Use
    /// it only if the strategy still plays the same. May be repeated
    #[arg(long = "vouch", value_name = "NAME")]
    pub names: Vec<String>,
}
