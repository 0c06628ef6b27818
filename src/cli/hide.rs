//! `hide`: the layouts that cost a strategy the most.

use super::args::{OverwriteArg, PlacerArg, SetupArgs};
use super::progress::Meter;
use super::strategies::BotArgs;
use super::terminal::{self, note};
use super::values::{parse_count, strategy_text};
use super::{notes, outputs};
use crate::base::error::Result;
use crate::base::text::counted;
use crate::experiments::defaults;
use crate::experiments::search::hide::Hide;
use crate::formats::table::Format;
use crate::runner::listing::LayoutListing;
use crate::strategies::strategy::Strategy;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim hide --strategy density --output hard.csv
  battlesim hide --strategy \"bot:python3 bot.py\" --layouts 20 --games 10k --output hard.csv")]
pub(super) struct Args {
    /// The strategy to hide from
    #[arg(long, default_value = defaults::STRATEGY, value_parser = strategy_text())]
    strategy: String,
    /// Save the layouts as CSV. With "-", print the CSV in place of the summary
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// How many layouts to search for. Duplicates are dropped, so you may get fewer
    #[arg(long, value_name = "N", default_value_t = defaults::HIDE_LAYOUTS, value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    layouts: u64,
    /// How many games the search may play in all
    #[arg(long, value_name = "N", default_value = defaults::HIDE_GAMES, value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    placer: PlacerArg,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    bots: BotArgs,
}

pub(super) fn execute(args: Args, added: &[Strategy]) -> Result<()> {
    let rules = args.setup.rules.rules()?;
    let mut hide = Hide::new(args.bots.strategy(&args.strategy, added)?).layouts(args.layouts);
    let prints = outputs::is_stdout(&args.output);
    hide.files = args.replace.files(outputs::csv_file(&Some(&args.output)));
    let run = args.setup.budget(&args.placer, args.games)?;
    let meter = Meter::new("games");
    let hidden = hide.search(&run.control(meter.control())).inspect_err(notes::nothing_saved)?;
    meter.finish();
    let found = hidden.after().layouts;
    if prints {
        return LayoutListing::new(rules, hidden.placer())
            .games(found)
            .write(Format::Csv, terminal::Stdout);
    }
    args.setup.format.print(&hidden, &hidden.to_table())?;
    if args.output.is_file() {
        let (layouts, path) = (counted(found, "layout"), args.output.display());
        note(&format!("Saved {layouts} in {path}; play them with --placer file:{path}"));
    }
    Ok(())
}
