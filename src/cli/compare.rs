//! `compare`: saved results, pair by pair.

use super::args::FormatArg;
use super::terminal::{self, note};
use crate::base::error::Result;
use crate::report::comparison;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim compare results.csv
  battlesim compare games.csv their-games.csv --format csv")]
pub(super) struct Args {
    /// Results files, per-game files, or any CSV with a "shots" column
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let comparison = crate::compare::compare(&args.files)?;
    comparison.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    terminal::print(&comparison::render(&comparison, args.format.format))?;
    if comparison.pairs.is_empty() {
        note("There is only one strategy, so there is no pair to compare.");
    }
    Ok(())
}
