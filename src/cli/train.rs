//! `train`: the table of weights behind `lookahead`. It is for maintainers, and help hides it.

use super::args::{RuleArgs, SeedArg, ThreadsArg};
use super::progress::Meter;
use super::{args, terminal};
use crate::base::error::Result;
use crate::lab::run::Run;
use crate::lab::search::train::train;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim train --games 1M > weights.csv")]
pub(super) struct Args {
    /// The games to learn from
    #[arg(long, value_name = "N", value_parser = args::parse_count)]
    games: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let run = Run::new(args.rules.rules()?)
        .games(args.games)
        .seed(args.seed.resolve())
        .threads(args.threads.count());
    let meter = Meter::new("games");
    let control = meter.control();
    let model = train(&run, &control.stop, |done| control.report(done, args.games))?;
    meter.finish();
    terminal::print(&model.to_csv())
}
