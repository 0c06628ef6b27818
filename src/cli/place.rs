//! `place`: the layouts of a run.

use super::args::{self, DealArgs, FormatArg, RuleArgs};
use super::{notes, outputs, terminal};
use crate::base::error::Result;
use crate::io::table::Format;
use crate::lab::listing::LayoutListing;
use crate::layouts::Placer;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim place --games 6
  battlesim place --games 1000 --placer edge --output layouts.csv")]
pub(super) struct Args {
    /// How many layouts, or "all" [default: 1]
    #[arg(long, value_name = "N", value_parser = args::parse_how_many, allow_negative_numbers = true)]
    games: Option<args::HowMany>,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    format: FormatArg,
    /// Save a layouts file; "-" prints it
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let file = outputs::file(&args.output);
    if let Some(path) = file {
        outputs::check_csv(&args.deal.placer, path)?;
    }
    let placer = Placer::read(args.deal.placer_for(args.games)?, &rules)?;
    let mut listing = LayoutListing::new(rules, placer)
        .seed(args.deal.seed.resolve())
        .control(terminal::control());
    if let Some(games) = args.games.and_then(args::HowMany::number) {
        listing = listing.games(games);
    }
    let Some(path) = file else {
        let format = if args.output.is_some() { Format::Csv } else { args.format.format };
        return listing.write(format, terminal::Stdout);
    };
    listing.save(path)?;
    notes::saved(path);
    Ok(())
}
