//! `report`, and `--report` after playing: one page of HTML.

use super::args::{GapArgs, OverwriteArg, WithinArg};
use super::terminal::{self, note};
use super::{notes, outputs, wording};
use crate::base::error::Result;
use crate::experiments::merge::Merged;
use crate::report::html::HtmlReport;
use crate::runner::files::Files;
use crate::system::output::Output;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  battlesim report results.csv class.csv --output report.html
  battlesim report sweep.csv --baseline hunt --change touch --output report.html")]
pub(super) struct Args {
    /// Files that a run, a sweep, a duel or a tournament saved with --output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The HTML file to write. With "-", print the HTML
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    replace: OverwriteArg,
    #[command(flatten)]
    gaps: GapArgs,
    #[command(flatten)]
    within: WithinArg,
}

fn new_page() -> HtmlReport {
    let mut page = HtmlReport::new();
    page.program = wording::program();
    page
}

pub(super) fn execute(args: Args) -> Result<()> {
    let prepare = |merged| args.gaps.applied(args.within.applied(merged, Merged::within));
    let paths = outputs::expanded(&args.files);
    let page = paths.iter().try_fold(new_page(), |page, path| page.file_with(path, prepare))?;
    if outputs::is_stdout(&args.output) {
        return terminal::print(&page.to_html());
    }
    if args.replace.overwrite { page.save_over(&args.output) } else { page.save(&args.output) }?;
    notes::saved(&args.output);
    Ok(())
}

/// The file of `--report`, if there is one. It is claimed before the games, and written after them.
pub(super) struct Claimed(Option<Output>);

impl Claimed {
    pub fn new(files: &Files) -> Result<Claimed> {
        outputs::check_is_named("report", &files.report)?;
        files.check(&[])?;
        let output = files.report.as_deref().map(|path| Output::claim(path, files.replace()));
        output.transpose().map(Claimed)
    }

    /// `add` puts the results on the page. They were played with this `seed`, in so many `seconds`.
    pub fn write(
        self,
        seed: u64,
        seconds: f64,
        add: impl FnOnce(HtmlReport) -> HtmlReport,
    ) -> Result<()> {
        let Some(output) = self.0 else { return Ok(()) };
        // A page of half the games would be in the way of the command that goes on.
        if terminal::interrupted() {
            note("The report was not written, because the games were interrupted.");
            return Ok(());
        }
        let mut page = new_page();
        page.played = Some((wording::whole_command(seed), seconds));
        output.replace(&add(page).to_html())?;
        notes::saved(output.name());
        Ok(())
    }
}
