//! `replay`: one solo game.

use super::args::{FormatArg, PlacerArg, SeedArg};
use super::rules::RuleArgs;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::values::{parse_count, strategy_text};
use crate::base::error::Result;
use crate::experiments::defaults;
use crate::runner::replay::Replay;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim replay --strategy hunt --game 488
  battlesim replay --rules compact --game 7 --format csv > shots.csv")]
pub(super) struct Args {
    /// Which game to show. The first game of a run is 1
    #[arg(long, value_name = "K", value_parser = parse_count, allow_negative_numbers = true)]
    game: u64,
    /// Draw the board only for shot N. The first shot is 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    shot: Option<usize>,
    /// The strategy that shoots
    #[arg(long, default_value = defaults::STRATEGY, value_parser = strategy_text())]
    strategy: String,
    /// Add the luck of each shot to CSV and the other formats. The default format already shows it
    #[arg(long)]
    adjust: bool,
    #[command(flatten)]
    placer: PlacerArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    let rules = args.rules.rules()?;
    let strategy = args.bots.strategy(&args.strategy, added)?;
    let placer = args.placer.read(&rules)?;
    let mut run =
        Run::new(rules).placer(placer).seed(args.seed.resolve()).control(terminal::control());
    // Luck depends on where the ships lie, which a shots file does not give away unasked.
    if args.adjust || args.format.is_for_people() && run.placer.can_adjust() {
        run = run.adjust();
    }
    let replay = run.replay(&strategy, args.game)?;
    let replay = args.shot.into_iter().try_fold(replay, Replay::showing)?;
    if replay.fault().is_some() && !args.format.is_for_people() {
        note(&replay.verdict());
    }
    args.format.print(&replay, &replay.to_table())
}
