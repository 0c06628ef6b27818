//! `merge`: one run from its shards.

use super::args::{FormatArg, GapArgs, OverwriteArg, VouchArg, WithinArg};
use super::{notes, outputs, terminal};
use crate::base::error::{Result, refuse};
use crate::experiments::merge::{Merge, Merged};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim merge part*.csv --output results.csv
  battlesim merge part*.csv games*.csv --output results.csv --per-game all-games.csv")]
pub(super) struct Args {
    /// The files that the shards saved with --output, with --per-game, or with both, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Save the joined file. With "-", print the joined results as CSV in place of the summary
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the joined per-game file here, when you join both kinds of file
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    vouch: VouchArg,
    #[command(flatten)]
    within: WithinArg,
    #[command(flatten)]
    gaps: GapArgs,
    #[command(flatten)]
    format: FormatArg,
}

pub(super) fn execute(args: Args) -> Result<()> {
    outputs::check_is_named("per-game", &args.per_game)?;
    let [output, per_game] = [&args.output, &args.per_game].map(outputs::csv_file);
    let mut merge = Merge::new(outputs::expanded(&args.files));
    merge.to = args.replace.files(output);
    merge.to.per_game = per_game.map(PathBuf::from);
    merge.to.vouched = args.vouch.names;
    let merged = args.gaps.applied(args.within.applied(merge.join()?, Merged::within))?;
    let prints = outputs::prints(&args.output);
    match &merged {
        Merged::Results(results) if prints => terminal::print(&results.to_csv())?,
        Merged::Sweep(sweep) if prints => terminal::print(&sweep.to_csv())?,
        Merged::Games(_) if prints => {
            refuse!("joined per-game files cannot be printed, so --output needs a file name")
        }
        _ => args.format.print_either(&merged, || merged.to_table(), || merged.paper_table())?,
    }
    if let Merged::Games(_) = merged {
        terminal::note(
            "Per-game files do not show whether the last shard is missing. To check that, give \
             the results files too.",
        );
    }
    merged.notes().iter().for_each(|line| terminal::note(line));
    for path in [output, per_game].into_iter().flatten() {
        notes::saved(path);
    }
    Ok(())
}
