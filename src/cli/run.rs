//! `run`: solo games.

use super::args::{BotArgs, DealArgs, FormatArg, RuleArgs, ThreadsArg, flag, is_stdout};
use super::notes::{forfeit_hint, speed};
use super::progress::Progress;
use super::terminal::note;
use super::{args, terminal};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::rng::DEFAULT_SEED;
use crate::base::text::{counted, grouped};
use crate::io::table::Format;
use crate::lab::report::summary;
use crate::lab::results::Results;
use crate::lab::results::file::to_csv;
use crate::lab::results::setup::Shard;
use crate::lab::results::summary::Summary;
use crate::lab::run::until::Until;
use crate::lab::run::{DEFAULT_GAMES, Run};
use crate::layouts::Placer;
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "Examples:
  battlesim --games 1000000 --strategy hunt
  battlesim --rules compact --strategy parity,density --output results.csv
  battlesim --board 12 --fleet 6,4,4,2 --touch none --format csv
  battlesim --strategy parity,density --until-decided
  battlesim --games 1e10 --shard 3/100 --output part3.csv --resume";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Games for each strategy: 1000000, 1e6, 1M, or "all" for every layout once [default: 100000]
    #[arg(long, value_name = "N", value_parser = args::parse_how_many, allow_negative_numbers = true)]
    games: Option<args::HowMany>,
    /// Strategies, with commas between them; may be repeated
    #[arg(long, value_name = "LIST", default_value = "random,hunt,parity,density")]
    #[arg(value_parser = args::strategy_text())]
    strategy: Vec<String>,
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
    /// Go on from the --output file, if there is one; more --games extend it
    #[arg(long, requires = "output")]
    resume: bool,
    /// Replace an --output file that holds an unfinished run
    #[arg(long, conflicts_with = "resume")]
    overwrite: bool,
    /// Play only the I-th of N parts of the games; `battlesim merge` joins the parts
    #[arg(long, value_name = "I/N", conflicts_with_all = ["until_precision", "until_decided"])]
    shard: Option<Shard>,
    /// Play until every mean's 95% interval has at most this half-width; --games caps it
    #[arg(long, value_name = "SHOTS", value_parser = args::parse_positive, allow_negative_numbers = true)]
    until_precision: Option<f64>,
    /// Play until the ranking is settled, with a 5% chance of error; --games caps it
    #[arg(long)]
    until_decided: bool,
    /// With --until-decided, a difference that is too small to matter
    #[arg(long, value_name = "SHOTS", default_value = "0.05", requires = "until_decided")]
    #[arg(value_parser = args::parse_positive, allow_negative_numbers = true)]
    margin: f64,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    fn run(&self) -> Result<Run> {
        let rules = self.rules.rules()?;
        let (placer, games) = self.deal.placer_for(self.games, &rules)?;
        if placer == Placer::All && games.is_some() {
            refuse!("--placer all plays every layout once, so it takes no number of --games");
        }
        for output in [&self.output, &self.per_game] {
            args::spare_layouts(&self.deal.placer, output.as_deref())?;
        }
        let mut run = Run::new(rules).placer(placer).threads(self.threads.count());
        run = self.bots.strategies(&self.strategy)?.into_iter().fold(run, Run::strategy);
        if self.per_game.as_deref().is_some_and(is_stdout) {
            refuse!("--per-game needs a file name; only --output takes \"-\"");
        }
        run.files.results = self.output.clone().filter(|path| !is_stdout(path));
        run.files.per_game = self.per_game.clone();
        (run.files.resume, run.files.overwrite) = (self.resume, self.overwrite);
        run.shard = self.shard.unwrap_or(Shard::WHOLE);
        if self.deal.seed.seed == args::Seed::Random && (self.shard.is_some() || self.resume) {
            refuse!(
                "--seed random cannot go with --shard or --resume, for every part needs the same seed; give a number"
            );
        }
        let margin = self.until_decided.then_some(self.margin);
        run.until = Until { precision: self.until_precision, margin };
        let games = games.unwrap_or(if run.until.is_set() { MAX_GAMES } else { DEFAULT_GAMES });
        Ok(run.games(games).seed(self.deal.seed.resolve()))
    }

    /// The command that replays each strategy's worst game.
    fn replays(&self, results: &Results) -> String {
        let placer = if results.setup.is_all() { "all" } else { &self.deal.placer };
        let placer = flag("placer", Some(placer).filter(|&placer| placer != "uniform"));
        let seed = flag("seed", Some(results.setup.seed).filter(|&seed| seed != DEFAULT_SEED));
        let command = |summary: Summary| {
            let (strategy, game) = (flag("strategy", Some(summary.name())), summary.worst_game?);
            Some(format!(
                "  battlesim replay{strategy} --game {game}{}{placer}{seed}\n",
                self.rules.flags()
            ))
        };
        let commands: String = results.summaries().into_iter().filter_map(command).collect();
        if commands.is_empty() {
            commands
        } else {
            format!("\nTo see the worst games:\n{commands}")
        }
    }
}

pub(super) fn execute(args: Args) -> Result<()> {
    let run = args.run()?;
    let (mut progress, mut resumed) = (Progress::new("games"), None);
    let watch = |so_far: &Results, _: &[_]| {
        resumed.get_or_insert_with(|| {
            if so_far.tally.games > 0 {
                note(&format!("Resuming after {}.", counted(so_far.tally.games, "game")));
            }
            so_far.tally.games
        });
        let total =
            if run.until.is_set() { run.until.expected_games(so_far) } else { so_far.due() };
        progress.update(so_far.tally.games, total);
    };
    let results = run.play_watched(terminal::catch_interrupts(), watch)?;
    let seconds = progress.finish();
    terminal::print(&match args.output.as_deref().is_some_and(is_stdout) {
        true => to_csv(&results),
        false => summary::render(&results, args.format.format, &args.replays(&results)),
    })?;

    if !results.is_finished() {
        let (done, due) = (grouped(results.tally.games), counted(results.due(), "game"));
        let hint = if run.files.results.is_some() && !run.until.is_set() {
            " Add --resume to go on."
        } else {
            ""
        };
        note(&format!("Interrupted after {done} of {due}.{hint}"));
    } else if run.single_pass() == Some(results.tally.games) {
        note(
            "The run ended with the layouts file, whatever its goal: a second pass is no new evidence.",
        );
    } else if run.until.is_set() && !run.until.is_met(&results) {
        note("The run reached --games before it reached its goal.");
    }
    if args.format.format != Format::Table || args.output.as_deref().is_some_and(is_stdout) {
        summary::caveat(&results.summaries()).inspect(|caveat| note(caveat));
    }
    forfeit_hint(results.summaries().iter().map(Summary::forfeits).sum());
    note(&speed(
        (results.tally.games - resumed.unwrap_or(0)) * results.entrants.len() as u64,
        seconds,
        args.threads.count(),
    ));
    match &run.files.results {
        Some(path) if results.tally.games > 0 || results.is_finished() => {
            note(&format!("Saved {}.", path.display()))
        }
        None if args.output.is_none() => note("Add --output FILE to save the results as CSV."),
        _ => {}
    }
    Ok(())
}
