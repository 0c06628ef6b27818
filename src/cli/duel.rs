//! `duel` and `tournament`: two-player games.

use super::args::{SaveArgs, SetupArgs};
use super::progress::Meter;
use super::report::Claimed;
use super::strategies::{BotArgs, EachArgs};
use super::terminal::{self, note};
use super::values::{parse_count, parse_positive, strategy_text};
use super::{notes, outputs};
use crate::base::error::{Error, Result};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::text::{joined, printable};
use crate::experiments::contest::Contest;
use crate::experiments::contest::standings::Standings;
use crate::experiments::defaults;
use crate::layouts::Placer;
use crate::rules::{Fleet, Rules};
use crate::runner::files::Files;
use crate::strategies::strategy::Strategy;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim duel density parity --turns alternate
  battlesim duel density density --placer-a edge
  battlesim duel density density --fleet-a 5,4,3 --fleet-b 3x2,2,2 --turns streak
  battlesim duel tuned density --until-decided
  battlesim duel hunt \"bot:python3 bot.py\" --log -")]
pub(super) struct DuelArgs {
    /// The strategy that moves first in odd-numbered games
    #[arg(value_parser = strategy_text())]
    a: String,
    /// The strategy that moves first in even-numbered games
    #[arg(value_parser = strategy_text())]
    b: String,
    /// The ships that A hides, in place of --fleet
    #[arg(long, value_name = "SHIPS", allow_negative_numbers = true)]
    fleet_a: Option<Fleet>,
    /// The ships that B hides, in place of --fleet
    #[arg(long, value_name = "SHIPS", allow_negative_numbers = true)]
    fleet_b: Option<Fleet>,
    /// How A hides its fleet, in place of --placer
    #[arg(long, value_name = "PLACER")]
    placer_a: Option<String>,
    /// How B hides its fleet, in place of --placer
    #[arg(long, value_name = "PLACER")]
    placer_b: Option<String>,
    /// Write every shot of every game to this file, or print them with "-". Without --games, only
    /// one game is played
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play until the winner is known, with at most a 5% chance of error. --games is then an upper
    /// limit
    #[arg(long)]
    until_decided: bool,
    /// With --until-decided, treat a lead of fewer percentage points than this as a tie
    #[arg(long, value_name = "POINTS", default_value_t = defaults::DUEL_MARGIN, requires = "until_decided")]
    #[arg(value_parser = parse_positive, allow_negative_numbers = true)]
    margin: f64,
    #[command(flatten)]
    shared: ContestArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim tournament random hunt parity density
  battlesim tournament hunt density \"bot:python3 bot.py\" --games 1000 --format csv
  battlesim tournament --each \"python3 {}\" class/*.py --games 200 --ratings --output class.csv
  battlesim tournament --each \"python3 {}\" class/*/bot.py --own-folder --report class.html
  battlesim tournament --gauntlet \"mine=bot:./mine\" hunt parity density --games 1000")]
pub(super) struct TournamentArgs {
    /// The strategies that take part. With --each, these may also be the files of bots
    #[arg(required = true, value_name = "STRATEGY", value_parser = strategy_text())]
    strategies: Vec<String>,
    #[command(flatten)]
    each: EachArgs,
    /// Play only the first strategy against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Print one row for each strategy, with its rating, and not one for each pair
    #[arg(long, conflicts_with = "lengths")]
    ratings: bool,
    #[command(flatten)]
    shared: ContestArgs,
}

#[derive(clap::Args)]
struct ContestArgs {
    /// How many games each pair plays, such as 1000000, 1e6 or 1M [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    /// How the fleets are hidden: uniform, sequential, edge, apart, people, file:PATH or habit:PATH
    /// [default: uniform, unless a bot places its own fleet]
    #[arg(long)]
    placer: Option<String>,
    /// Print how many games lasted each number of turns, in place of the wins
    #[arg(long)]
    lengths: bool,
    #[command(flatten)]
    save: SaveArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    bots: BotArgs,
}

fn placer(text: &str, rules: &Rules) -> Result<Placer> {
    let placer = Placer::read(text, rules)?;
    if placer.listed().is_some_and(|layouts| layouts % 2 == 0) {
        note(
            "The layouts file has an even number of layouts. Each side fires at every second one, so it meets only half of them.",
        );
    }
    Ok(placer)
}

pub(super) fn duel(args: DuelArgs, added: &[Strategy]) -> Result<()> {
    let shared = &args.shared;
    let rules_of = |fleet: &Option<Fleet>| {
        shared.setup.rules.rules_with(fleet.as_ref().map(|fleet| ("fleet", fleet.to_string())))
    };
    let (rules_a, rules_b) = (rules_of(&args.fleet_a)?, rules_of(&args.fleet_b)?);
    let log = args.log.as_deref();
    let (a, b) = (shared.bots.strategy(&args.a, added)?, shared.bots.strategy(&args.b, added)?);
    notes::misfits(std::slice::from_ref(&a), [&rules_b]);
    notes::misfits(std::slice::from_ref(&b), [&rules_a]);
    let mut contest = Contest::duel(rules_a.clone(), a, b).fleet_b(rules_b.fleet().clone());
    let [text_a, text_b] =
        [&args.placer_a, &args.placer_b].map(|text| text.as_ref().or(shared.placer.as_ref()));
    // A file is read only once if it can be, for it may be a pipe.
    if let Some(text) = text_a.filter(|_| text_a == text_b && rules_a == rules_b) {
        contest = contest.placer(placer(text, &rules_a)?);
    } else {
        if let Some(text) = text_a {
            contest = contest.placer_a(placer(text, &rules_a)?);
        }
        if let Some(text) = text_b {
            contest = contest.placer_b(placer(text, &rules_b)?);
        }
    }
    if args.until_decided {
        contest = contest.until_decided((args.margin / 100.0).min(1.0)).games(MAX_GAMES);
    } else if log.is_some() {
        contest = contest.games(1);
    }
    play(contest, shared, log, |standings| {
        shared.setup.format.print_either(
            standings,
            || standings.to_table(),
            || standings.paper_table(),
        )?;
        if !shared.setup.format.is_for_people() {
            standings.decision().inspect(|decision| note(decision));
        }
        Ok(())
    })
}

pub(super) fn tournament(args: TournamentArgs, added: &[Strategy]) -> Result<()> {
    let shared = &args.shared;
    let rules = shared.setup.rules.rules()?;
    let strategies = shared.bots.with_files(&args.each, &args.strategies, added)?;
    notes::misfits(&strategies, [&rules]);
    let make = if args.gauntlet { Contest::gauntlet } else { Contest::tournament };
    let mut contest = make(rules.clone(), strategies);
    if let Some(text) = &shared.placer {
        contest = contest.placer(placer(text, &rules)?);
    }
    play(contest, shared, None, |standings| match args.ratings {
        true => shared.setup.format.print(standings.leaderboard(), &standings.ratings_table()),
        false => shared.setup.format.print_either(
            standings,
            || standings.to_table(),
            || standings.paper_table(),
        ),
    })
}

/// Tells why each bot was disqualified, and then fails as the first of them did.
fn report_disqualified(standings: &Standings) -> Result<()> {
    let out = standings.disqualified();
    let Some(first) = out.first() else { return Ok(()) };
    for side in &out {
        notes::warn(&format!("{} is disqualified: {}", printable(&side.name), side.error));
    }
    let text =
        format!("disqualified: {}", joined(out.iter().map(|side| printable(&side.name)), ", "));
    Err(if first.error.is_bad_input() { Error::Input(text.into()) } else { Error::Strategy(text) })
}

fn play(
    mut contest: Contest,
    shared: &ContestArgs,
    log: Option<&Path>,
    print: impl FnOnce(&Standings) -> Result<()>,
) -> Result<()> {
    contest.run.files = shared.save.files();
    if shared.save.resume {
        shared.setup.seed.check_is_given("resume")?;
    }
    if let Some(games) = shared.games {
        contest = contest.games(games);
    }
    let per_game = log.filter(|path| !outputs::is_stdout(path)).map(PathBuf::from);
    let report = Claimed::new(&Files { per_game, ..contest.run.files.clone() })?;
    let meter = Meter::new("games");
    let threads = shared.setup.threads.count();
    let contest = contest
        .seed(shared.setup.seed.resolve())
        .threads(threads)
        .control(meter.control_with_forecast());
    let standings = match log {
        None => contest.play()?,
        // A bar would come between the lines.
        Some(path) if outputs::is_stdout(path) => {
            contest.control(terminal::control()).play_telling(terminal::print)?
        }
        Some(path) => contest.play_logging(path)?,
    };
    let seconds = meter.finish();
    let reported = report.write(standings.terms.seed, seconds, |page| page.contest(&standings));
    if shared.save.prints() {
        terminal::print(&standings.to_csv())?;
    } else if shared.lengths {
        terminal::print(&standings.lengths_table().render(shared.setup.format.format))?;
    } else {
        print(&standings)?;
    }
    if !standings.is_finished() {
        note(&format!("Interrupted.{}", shared.save.resume_hint()));
    }
    if let Some(caveat) = standings.caveat() {
        notes::warn(caveat);
    }
    let records = standings.records();
    notes::forfeits(records.iter().flat_map(|record| record.forfeits).sum());
    if !shared.save.resume {
        notes::speed(standings.games() * records.len() as u64, seconds, threads);
    }
    shared.save.tell(standings.notes(), || standings.to_csv());
    reported.and(report_disqualified(&standings))
}
