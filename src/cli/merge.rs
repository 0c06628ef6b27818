//! `merge`: one run from its shards.

use super::args::{FormatArg, is_stdout};
use super::terminal;
use super::terminal::note;
use crate::base::error::{Result, refuse};
use crate::lab::merge::{Merged, merge};
use crate::lab::report::summary;
use crate::lab::results::file::to_csv;
use crate::lab::run::Files;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim merge part*.csv --output results.csv
  battlesim merge part*.csv games*.csv --output results.csv --per-game all-games.csv")]
pub(super) struct Args {
    /// The shards' results files, their per-game files, or both, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Save the joined file; "-" prints joined results in place of the summary
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where the per-game files go, if results files are given too
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    /// Replace an --output file that holds an unfinished run
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    format: FormatArg,
}

pub(super) fn execute(Args { files, output, per_game, overwrite, format }: Args) -> Result<()> {
    const ONLY_RESULTS: &str = "a per-game file needs a name; only results can go to \"-\"";
    if per_game.as_deref().is_some_and(is_stdout) {
        refuse!("{ONLY_RESULTS}");
    }
    let prints = output.as_deref().is_some_and(is_stdout);
    let to = Files { results: output.filter(|_| !prints), per_game, resume: false, overwrite };
    terminal::print(&match merge(&files, &to)? {
        Merged::Results(results) if prints => to_csv(&results),
        Merged::Results(results) => summary::render(&results, format.format, ""),
        Merged::Games(_) if prints => refuse!("{ONLY_RESULTS}"),
        Merged::Games(summaries) => {
            note(
                "warning: per-game files alone cannot show that the last shard is there and finished; give the results files too.",
            );
            summary::rows(&summaries, format.format)
        }
    })?;
    [&to.results, &to.per_game]
        .into_iter()
        .flatten()
        .for_each(|path| note(&format!("Saved {}.", path.display())));
    Ok(())
}
