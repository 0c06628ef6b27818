//! `place`: the layouts of a run, or layouts that agree with a position.

use super::args::{FormatArg, OverwriteArg, PlacerArg, SeedArg};
use super::position::PositionArgs;
use super::rules::RuleArgs;
use super::values::{HowMany, parse_how_many};
use super::{notes, outputs, terminal};
use crate::base::error::Result;
use crate::exact::drawn_layouts::draw_layouts;
use crate::formats::table::Format;
use crate::layouts::Placer;
use crate::runner::listing::LayoutListing;
use crate::system::output::{Output, Replace, check_is_no_input};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim place --games 6
  battlesim place --games 1000 --placer edge --output layouts.csv
  battlesim place --games 6 --shots \"E5 miss, F6 hit\" --clue \"A1:E5 = 0\"")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many layouts to give, or "all" [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_how_many, allow_negative_numbers = true)]
    games: Option<HowMany>,
    #[command(flatten)]
    placer: PlacerArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    format: FormatArg,
    /// Save the layouts as CSV, which --placer file:PATH can read. With "-", print the CSV
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let (history, rules) = (args.position.history(&args.rules)?, args.position.rules(&args.rules)?);
    let placer = if args.position.is_given() {
        args.placer.text_for_whole(args.games)?
    } else {
        args.placer.text_for(args.games)?
    };
    let placer = Placer::read(placer, &rules)?;
    let mut output = None;
    if let Some(path) = outputs::csv_file(&args.output) {
        check_is_no_input(path, args.position.file.as_deref().into_iter().chain(placer.source()))?;
        output = Some((path, Output::claim(path, Replace::with(args.replace.overwrite))?));
    }
    let (games, seed) = (args.games.and_then(HowMany::number), args.seed.resolve());
    let control = terminal::control();
    let listing = if args.position.is_given() {
        let drawn = draw_layouts(&history, &placer, games.unwrap_or(1), seed, &control)?;
        if let Some(warning) = drawn.warning() {
            notes::warn(&warning);
        }
        LayoutListing::of_drawn(rules, &drawn)
    } else {
        games.into_iter().fold(LayoutListing::new(rules, placer).seed(seed), LayoutListing::games)
    };
    let listing = listing.control(control);
    let Some((path, output)) = output else {
        let format = if args.output.is_some() { Format::Csv } else { args.format.format };
        return listing.write(format, terminal::Stdout);
    };
    listing.save_to(&output)?;
    notes::saved(path);
    Ok(())
}
