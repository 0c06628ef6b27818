//! The tag by which a report names its job, so that the job may replace it when it is resumed.

use super::{Findings, HtmlReport};
use crate::base::text::{digest, joined};
use crate::experiments::contest::standings::Terms;
use crate::runner::results::Results;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The tag comes within so many bytes of the start of a report.
const HEAD_BYTES: u64 = 1024;

/// The tag of the job that is saved in `output`, if that is a file of results. It stays the same
/// as the job gains games.
pub(crate) fn tag_of(output: &Path) -> Option<String> {
    // Reading a pipe would wait, or take what is meant for its reader.
    let saved = HtmlReport::new().file(Some(output).filter(|path| path.is_file())?).ok()?;
    let job = match &saved.parts.first()?.findings {
        Findings::Run(run) => describe(run),
        Findings::Sweep(sweep) => joined(sweep.runs().map(describe), "\n"),
        Findings::Contest(standings) => {
            let Terms { kind, rules, fleet_b, placer, seed, .. } = &standings.terms;
            let names = joined(standings.entrants.iter().map(|entrant| &entrant.id.name), ",");
            format!("{kind} {rules} {} {placer} {seed} {names}", joined(fleet_b, ""))
        }
    };
    let job = digest(format!("{}\n{job}", output.display()).bytes());
    Some(format!("<meta name=\"battlesim-job\" content=\"{job}\">\n"))
}

fn describe(run: &Results) -> String {
    format!("{} {} {}", run.setup, run.shard, joined(run.ids().map(|id| &id.name), ","))
}

/// Whether the ordinary file `report` was written by the job that is saved in `output`.
pub(crate) fn is_report_of(report: &Path, output: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(report).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && tag_of(output).is_some_and(|tag| String::from_utf8_lossy(&head).contains(&tag))
}
