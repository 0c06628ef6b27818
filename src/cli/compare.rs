//! `compare`: saved results, pair by pair.

use super::args::FormatArg;
use super::columns::ColumnArgs;
use super::notes::warn;
use super::outputs;
use super::terminal::note;
use crate::base::error::Result;
use crate::experiments::compare::comparison::read;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim compare results.csv
  battlesim compare games.csv their-games.csv --format csv
  battlesim compare sweep.csv --by-setting --format csv
  battlesim compare theirs.csv --column shots=moves --column strategy=agent --where won=1")]
pub(super) struct Args {
    /// Files saved with --output or --per-game, any CSV with a "shots" column, or plain lists of
    /// scores
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Compare strategies only within each setting (one choice of rules and placer), and correct
    /// the p-values within it. This is the default for --format table
    #[arg(long)]
    by_setting: bool,
    /// Compare every pair, even across settings. This is the default for the other formats
    #[arg(long, conflicts_with = "by_setting")]
    all_pairs: bool,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    format: FormatArg,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let samples = read(&outputs::expanded(&args.files), &args.columns.options())?;
    let suits_people = args.format.is_for_people() && samples.has_pairs_in_several_settings();
    if args.by_setting || suits_people && !args.all_pairs {
        let comparisons = samples.by_setting()?;
        comparisons.warnings.iter().for_each(|warning| warn(warning));
        return args.format.print_either(
            &comparisons,
            || comparisons.to_table(),
            || comparisons.paper_table(),
        );
    }
    let comparison = samples.all_pairs()?;
    for warning in &comparison.warnings {
        warn(warning);
    }
    args.format.print_either(&comparison, || comparison.to_table(), || comparison.paper_table())?;
    if comparison.pairs.is_empty() {
        note("There is only one strategy, so there is no pair to compare.");
    }
    Ok(())
}
