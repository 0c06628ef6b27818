//! `run`: solo games.

use super::args::{self, DealArgs, FormatArg, RuleArgs, ThreadsArg};
use super::progress::Progress;
use super::terminal::{self, note};
use crate::base::error::{Result, refuse};
use crate::base::text::{counted, grouped};
use crate::files::results::to_csv;
use crate::report::summary;
use crate::run::DEFAULT_GAMES;
use crate::{Results, Run, Strategy};
use std::path::{Path, PathBuf};

pub(super) const EXAMPLES: &str = "Examples:
  battlesim --games 1000000 --strategy hunt
  battlesim --rules compact --strategy parity,density --output results.csv
  battlesim --board 12 --fleet 6,4,4,2 --touch none --format csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Games for each strategy: 1000000, 1e6 or 1M [default: 100000]
    #[arg(long, value_name = "N", value_parser = args::parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    /// Strategies, with commas between them; may be repeated
    #[arg(long, value_name = "LIST", default_value = "random,hunt,parity,density")]
    #[arg(value_parser = args::strategy_list())]
    strategy: Vec<StrategyList>,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    format: FormatArg,
    /// Save the results as CSV; "-" prints them in place of the summary
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write every game's score as CSV
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// An alias, or clap would read the nested `Vec` as groups of values.
type StrategyList = Vec<Strategy>;

pub(super) fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Args {
    fn run(&self) -> Result<Run> {
        let rules = self.rules.rules()?;
        let placer = self.deal.placer(&rules)?;
        let mut run = Run::new(rules).placer(placer).threads(self.threads.count());
        run = self.strategy.iter().flatten().cloned().fold(run, Run::strategy);
        if self.per_game.as_deref().is_some_and(is_stdout) {
            refuse!("--per-game needs a file name; only --output takes \"-\"");
        }
        run.files.results = self.output.clone().filter(|path| !is_stdout(path));
        run.files.per_game = self.per_game.clone();
        Ok(run.games(self.games.unwrap_or(DEFAULT_GAMES)).seed(self.deal.seed.resolve()))
    }
}

pub(super) fn execute(args: Args) -> Result<()> {
    let run = args.run()?;
    let mut progress = Progress::new("games");
    let watch = |so_far: &Results| progress.update(so_far.tally.games, so_far.due());
    let results = run.play_watched(terminal::catch_interrupts(), watch)?;
    let seconds = progress.finish();
    terminal::print(&match args.output.as_deref().is_some_and(is_stdout) {
        true => to_csv(&results),
        false => summary::render(&results, args.format.format),
    })?;

    if !results.is_finished() {
        let (done, due) = (grouped(results.tally.games), counted(results.due(), "game"));
        note(&format!("Interrupted after {done} of {due}."));
    }
    note(&speed(
        results.tally.games * results.entrants.len() as u64,
        seconds,
        args.threads.count(),
    ));
    match &run.files.results {
        Some(path) if results.tally.games > 0 => note(&format!("Saved {}.", path.display())),
        None if args.output.is_none() => note("Add --output FILE to save the results as CSV."),
        _ => {}
    }
    Ok(())
}

pub(super) fn speed(games: u64, seconds: f64, threads: usize) -> String {
    let (rate, threads) = (grouped((games as f64 / seconds).round()), counted(threads, "thread"));
    format!("Played {} in {seconds:.2} s on {threads}: {rate} a second.", counted(games, "game"))
}
