//! `compare`: saved results, pair by pair.

use super::args::FormatArg;
use super::columns::ColumnArgs;
use super::notes::warn;
use super::terminal::note;
use crate::base::error::Result;
use crate::lab::compare::compare;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim compare results.csv
  battlesim compare games.csv their-games.csv --format csv
  battlesim compare theirs.csv --column shots=moves --column strategy=agent --where won=1")]
pub(super) struct Args {
    /// Results files, per-game files, any CSV with a "shots" column, or lists of scores
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    format: FormatArg,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let comparison = compare(&args.files, &args.columns.options())?;
    for warning in &comparison.warnings {
        warn(warning);
    }
    args.format.print(&comparison, &comparison.to_table())?;
    if comparison.pairs.is_empty() {
        note("There is only one strategy, so there is no pair to compare.");
    }
    Ok(())
}
