//! `tune`: better values for a strategy's parameters.

use super::args::{PlacerArg, SetupArgs};
use super::progress::Meter;
use super::strategies::find_added;
use super::terminal::note;
use super::values::parse_count;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Call;
use crate::bots::strategy_text::command_of;
use crate::experiments::defaults;
use crate::experiments::search::tune::Tune;
use crate::strategies::strategy::Strategy;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim tune --rules compact
  battlesim tune --strategy density --placer edge --games 10M")]
pub(super) struct Args {
    /// The strategy to tune. Any values that you give it, as in density:hit=4, are where the search
    /// starts
    #[arg(long, default_value = defaults::TUNE_STRATEGY)]
    strategy: String,
    /// How many games to play in all. A tenth of them are used to measure the result
    #[arg(long, value_name = "N", default_value = defaults::TUNE_GAMES, value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    /// Search with plain scores, and not with adjusted ones. Each game is quicker, but far more are
    /// needed
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    placer: PlacerArg,
    #[command(flatten)]
    setup: SetupArgs,
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    let rules = args.setup.rules.rules()?;
    if command_of(&args.strategy).is_some() {
        refuse!(["a bot has no parameters to tune; ", Call("strategies"), " lists those that do"]);
    }
    if let Some(strategy) = find_added(&args.strategy, added) {
        refuse!(
            "{strategy} has no parameters that the command knows; tune it from Rust, with battlesim::Tune"
        );
    }
    let mut tune = Tune::built_in(&args.strategy, &rules)?;
    if args.strategy.starts_with("lookahead") {
        note(
            "Tuning lookahead is slow, and changes only how much it searches. To fit its weights, use `train`.",
        );
    }
    if args.plain {
        tune = tune.plain();
    }
    let run = args.setup.budget(&args.placer, args.games)?;
    let meter = Meter::new("games");
    let tuning = tune.search(&run.control(meter.control()))?;
    note(&format!("Searched for {:.1} s.", meter.finish()));
    let for_people = format!("{tuning}\n--strategy {}\n", tuning.name());
    args.setup.format.print(for_people, &tuning.to_table())
}
