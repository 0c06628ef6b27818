//! `place`: the layouts of a run.

use super::args::{FormatArg, OverwriteArg, PlacerArg, SeedArg};
use super::rules::RuleArgs;
use super::values::{HowMany, parse_how_many};
use super::{notes, outputs, terminal};
use crate::base::error::Result;
use crate::formats::table::Format;
use crate::layouts::Placer;
use crate::runner::listing::LayoutListing;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim place --games 6
  battlesim place --games 1000 --placer edge --output layouts.csv")]
pub(super) struct Args {
    /// How many layouts, or "all" [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_how_many, allow_negative_numbers = true)]
    games: Option<HowMany>,
    #[command(flatten)]
    placer: PlacerArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    format: FormatArg,
    /// Save a layouts file; "-" prints it
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let file = outputs::csv_file(&args.output);
    let placer = Placer::read(args.placer.text_for(args.games)?, &rules)?;
    let mut listing =
        LayoutListing::new(rules, placer).seed(args.seed.resolve()).control(terminal::control());
    if let Some(games) = args.games.and_then(HowMany::number) {
        listing = listing.games(games);
    }
    let Some(path) = file else {
        let format = if args.output.is_some() { Format::Csv } else { args.format.format };
        return listing.write(format, terminal::Stdout);
    };
    if args.replace.overwrite { listing.save_over(path) } else { listing.save(path) }?;
    notes::saved(path);
    Ok(())
}
