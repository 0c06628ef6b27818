//! `duel` and `tournament`: two-player games.

use super::args::{self, FormatArg, RuleArgs, SeedArg, ThreadsArg};
use super::progress::Meter;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::{notes, outputs};
use crate::base::error::Result;
use crate::lab::contest::Contest;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::strategies::strategy::Strategy;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim duel density parity --turns alternate
  battlesim duel density density --placer-a edge
  battlesim duel hunt \"bot:python3 bot.py\" --log -")]
pub(super) struct DuelArgs {
    /// The strategy that moves first in odd games
    #[arg(value_parser = args::strategy_text())]
    a: String,
    /// The strategy that moves first in even games
    #[arg(value_parser = args::strategy_text())]
    b: String,
    /// Where A's own fleet lies, in place of --placer
    #[arg(long, value_name = "PLACER")]
    placer_a: Option<String>,
    /// Where B's own fleet lies, in place of --placer
    #[arg(long, value_name = "PLACER")]
    placer_b: Option<String>,
    /// Tell each game in this file; "-" is the screen. Without --games, it plays one
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim tournament random hunt parity density
  battlesim tournament hunt density \"bot:python3 bot.py\" --games 1000 --format csv")]
pub(super) struct TournamentArgs {
    /// The strategies
    #[arg(required = true, value_name = "STRATEGY", value_parser = args::strategy_text())]
    strategies: Vec<String>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
struct Shared {
    /// Games for each pair: 1000000, 1e6 or 1M [default: 100000]
    #[arg(long, value_name = "N", value_parser = args::parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    /// Where fleets lie: uniform, sequential, edge or file:PATH [default: uniform, or a bot's own]
    #[arg(long)]
    placer: Option<String>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn placer(text: &str, rules: &Rules, log: Option<&Path>) -> Result<Placer> {
    if let Some(log) = log {
        outputs::spare_layouts(text, log)?;
    }
    let placer = args::parse_placer(text, rules)?;
    if placer.listed().is_some_and(|layouts| layouts % 2 == 0) {
        note("A side meets every second layout, so a file with an even number shows it only half.");
    }
    Ok(placer)
}

pub(super) fn duel(args: DuelArgs, own: &[Strategy]) -> Result<()> {
    let shared = &args.shared;
    let rules = shared.rules.rules()?;
    let log = args.log.as_deref();
    let (a, b) = (shared.bots.strategy(&args.a, own)?, shared.bots.strategy(&args.b, own)?);
    let mut contest = Contest::duel(rules.clone(), a, b);
    if let Some(text) = &shared.placer {
        contest = contest.placer(placer(text, &rules, log)?);
    }
    if let Some(text) = &args.placer_a {
        contest = contest.placer_a(placer(text, &rules, log)?);
    }
    if let Some(text) = &args.placer_b {
        contest = contest.placer_b(placer(text, &rules, log)?);
    }
    if log.is_some() {
        contest = contest.games(1);
    }
    play(contest, shared, log)
}

pub(super) fn tournament(args: TournamentArgs, own: &[Strategy]) -> Result<()> {
    let shared = &args.shared;
    let rules = shared.rules.rules()?;
    let mut contest =
        Contest::tournament(rules.clone(), shared.bots.strategies(&args.strategies, own)?);
    if let Some(text) = &shared.placer {
        contest = contest.placer(placer(text, &rules, None)?);
    }
    play(contest, shared, None)
}

fn play(mut contest: Contest, shared: &Shared, log: Option<&Path>) -> Result<()> {
    if let Some(games) = shared.games {
        contest = contest.games(games);
    }
    let meter = Meter::new("games");
    let threads = shared.threads.count();
    let contest = contest.seed(shared.seed.resolve()).threads(threads).control(meter.control());
    let standings = match log {
        None => contest.play()?,
        // A bar would come between the lines.
        Some(path) if outputs::is_stdout(path) => {
            contest.control(terminal::control()).play_telling(terminal::print)?
        }
        Some(path) => contest.play_logging(path)?,
    };
    let seconds = meter.finish();
    shared.format.print(&standings, &standings.to_table())?;
    if let Some(caveat) = standings.caveat() {
        notes::warn(caveat);
    }
    let records = standings.records();
    notes::forfeits(records.iter().flat_map(|record| record.forfeits).sum());
    notes::speed(standings.games() * records.len() as u64, seconds, threads);
    Ok(())
}
