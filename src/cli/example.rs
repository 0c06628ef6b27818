//! `example`: the files that a user with only the program lacks.

use super::args::OverwriteArg;
use super::plot_script::plot_script;
use super::{notes, outputs, terminal};
use crate::base::error::Result;
use crate::base::text::choose;
use crate::system::output::{Output, Replace};
use std::path::PathBuf;

/// Gives the text of a file.
type Text = fn() -> String;

/// Each with what it is for.
const FILES: [(&str, (&str, Text)); 5] = [
    ("bot.py", ("A bot to copy from", || whole(include_str!("../../examples/bot.py")))),
    (
        "many_bot.py",
        ("The same, playing many games at once", || {
            whole(include_str!("../../examples/many_bot.py"))
        }),
    ),
    ("plot.py", ("Draws figures from the CSV files", plot_script)),
    (
        "slurm.sh",
        ("Plays a run's shards as a Slurm job array", || {
            whole(include_str!("../../scripts/slurm.sh"))
        }),
    ),
    (
        "parallel.sh",
        ("Plays them through GNU parallel", || whole(include_str!("../../scripts/parallel.sh"))),
    ),
];

/// The cluster scripts read a file beside them, which takes the place of those lines here.
const READS_SHARED: &str =
    "# shellcheck source=scripts/shards.sh\n. \"$(dirname \"$0\")/shards.sh\"\n";
const SHARED: &str = include_str!("../../scripts/shards.sh");

/// A file with Unix line ends, which needs no other beside it.
fn whole(text: &str) -> String {
    let [text, shared] = [text, SHARED].map(|text| text.replace("\r\n", "\n"));
    text.replace(READS_SHARED, &shared)
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim example
  battlesim example bot.py --output bot.py")]
pub(super) struct Args {
    /// The file to print: bot.py, many_bot.py, plot.py, slurm.sh or parallel.sh. Leave it out to
    /// see what each is for
    name: Option<String>,
    /// Save it in this file. In PowerShell, use this and not ">", which writes a file that Python
    /// cannot run
    #[arg(long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
    #[command(flatten)]
    replace: OverwriteArg,
}

pub(super) fn execute(args: Args) -> Result<()> {
    let Some(name) = args.name else {
        return terminal::print(
            &FILES.map(|(name, (about, _))| format!("{name:13}{about}\n")).concat(),
        );
    };
    let (_, text) = choose("example", &name, &FILES)?;
    let text = text();
    let Some(path) = outputs::file(&args.output) else { return terminal::print(&text) };
    Output::claim(path, Replace::with(args.replace.overwrite))?.replace(&text)?;
    notes::saved(path);
    Ok(())
}
