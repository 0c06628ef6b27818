//! `duel` and `tournament`: two-player games.

use super::args::{BotArgs, FormatArg, RuleArgs, SeedArg, ThreadsArg, is_stdout};
use super::notes::{forfeit_hint, speed};
use super::progress::Progress;
use super::terminal::note;
use super::{args, terminal};
use crate::base::error::Result;
use crate::io::output::Output;
use crate::lab::contest::{Contest, Contestant, DuelGame, Narrator};
use crate::lab::report::{duel, log};
use crate::lab::run::{DEFAULT_GAMES, check_names};
use crate::layouts::Placer;
use crate::rules::Rules;
use std::io::Write;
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

impl Shared {
    fn placer(&self, own: &Option<String>, rules: &Rules) -> Result<Option<Placer>> {
        let text = own.as_ref().or(self.placer.as_ref());
        let placer = text.map(|text| args::parse_placer(text, rules)).transpose()?;
        if placer.as_ref().and_then(Placer::listed).is_some_and(|layouts| layouts % 2 == 0) {
            note(
                "A side meets every second layout, so a file with an even number shows it only half.",
            );
        }
        Ok(placer)
    }

    fn contest(&self, rules: Rules, sides: Vec<Contestant>, default_games: u64) -> Contest {
        let games = self.games.unwrap_or(default_games);
        Contest { rules, sides, games, seed: self.seed.resolve(), threads: self.threads.count() }
    }
}

pub(super) fn duel(args: DuelArgs) -> Result<()> {
    let (shared, rules) = (&args.shared, args.shared.rules.rules()?);
    for placer in [&args.placer_a, &args.placer_b, &shared.placer].into_iter().flatten() {
        args::spare_layouts(placer, args.log.as_deref())?;
    }
    let side = |text, placer| {
        Ok(Contestant {
            strategy: shared.bots.strategy(text)?,
            placer: shared.placer(placer, &rules)?,
        })
    };
    let sides = [side(&args.a, &args.placer_a), side(&args.b, &args.placer_b)]
        .into_iter()
        .collect::<Result<_>>()?;
    let contest = shared.contest(rules, sides, if args.log.is_some() { 1 } else { DEFAULT_GAMES });
    play(&contest, shared, args.log.as_deref(), true)
}

pub(super) fn tournament(args: TournamentArgs) -> Result<()> {
    let (shared, rules) = (&args.shared, args.shared.rules.rules()?);
    let (strategies, placer) =
        (shared.bots.strategies(&args.strategies)?, shared.placer(&None, &rules)?);
    check_names(&strategies)?;
    let sides =
        strategies.into_iter().map(|strategy| Contestant { strategy, placer: placer.clone() });
    play(&shared.contest(rules, sides.collect(), DEFAULT_GAMES), shared, None, false)
}

fn play(contest: &Contest, shared: &Shared, log: Option<&Path>, as_duel: bool) -> Result<()> {
    let output = log.filter(|path| !is_stdout(path)).map(Output::claim).transpose()?;
    let narrate = |bout: &DuelGame| {
        log::narrate(bout, [0, 1].map(|side| contest.sides[side].strategy.name()))
    };
    let (mut progress, mut file) = (Progress::new("games"), None);
    let standings = contest.play(
        log.map(|_| &narrate as Narrator),
        terminal::catch_interrupts(),
        |so_far, story| {
            match &output {
                None if log.is_some() => return terminal::print(story),
                Some(output) if !story.is_empty() => {
                    let open = file.take().map_or_else(|| output.open_at(0), Ok)?;
                    file.insert(open)
                        .write_all(story.as_bytes())
                        .map_err(|cause| output.failed(cause))?;
                }
                _ => {}
            }
            progress.update(so_far.games, contest.games);
            Ok(())
        },
    )?;
    let seconds = progress.finish();
    terminal::print(&duel::render(contest, &standings, shared.format.format, as_duel))?;
    if !contest.is_sample() {
        note(&format!("warning: {}", duel::NO_SAMPLE));
    }
    forfeit_hint(standings.records().iter().flat_map(|(_, record)| record.forfeits).sum());
    note(&speed(standings.games * standings.pairs.len() as u64, seconds, contest.threads));
    Ok(())
}
