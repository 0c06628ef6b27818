//! `compare`: saved results, pair by pair.

use super::args::FormatArg;
use super::columns::ColumnArgs;
use super::terminal::note;
use super::{columns, terminal};
use crate::base::error::Result;
use crate::io::doubt::Doubts;
use crate::lab::report::comparison;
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
    let options = args.columns.options(&crate::lab::compare::NAMES)?;
    let doubts = Doubts::default();
    let comparison = crate::lab::compare::compare(&args.files, &options, &doubts)?;
    columns::warn(&doubts);
    comparison.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    terminal::print(&comparison::render(&comparison, args.format.format))?;
    if comparison.pairs.is_empty() {
        note("There is only one strategy, so there is no pair to compare.");
    }
    Ok(())
}
