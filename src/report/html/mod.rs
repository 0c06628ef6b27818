//! One page of HTML with the tables and the figures of some results. It needs nothing else.
//!
//! `solo`, `contest` and `bots` write its parts, and `commands` says how to get them again. `svg`
//! draws, with the scales of `axis` and the colours of `looks`.

mod axis;
mod bots;
mod commands;
mod contest;
mod elements;
mod looks;
mod solo;
mod svg;
mod trends;

use crate::base::error::{Result, refuse};
use crate::base::text::joined;
use crate::experiments::contest::file::MARKS;
use crate::experiments::contest::standings::Standings;
use crate::experiments::merge::Merged;
use crate::experiments::sweep::results::SweepResults;
use crate::formats::options::TableOptions;
use crate::formats::reader::{Reader, TextFile};
use crate::runner::results::Results;
use crate::runner::results::file::is_results;
use crate::system::output::{Output, Replace, check_is_no_input};
use elements::element;
use std::path::{Path, PathBuf};

const VERSION: &str = concat!("battlesim ", env!("CARGO_PKG_VERSION"));
const STYLE: &str = include_str!("style.css");

/// A page of HTML with the tables and the figures of some results, the version, and the commands
/// that give them again. It has no script, and loads nothing.
///
/// ```
/// use battlesim::{HtmlReport, Rules, Run};
///
/// let results = Run::new(Rules::default()).strategy("hunt".parse()?).games(100).play()?;
/// let page = HtmlReport::new().run(&results).to_html();
/// assert!(page.contains("<svg") && page.contains("100 games each, seed 1"));
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HtmlReport {
    parts: Vec<Part>,
    /// What to type to run the command.
    pub(crate) program: &'static str,
    /// The command as it was typed, and the seconds that it took.
    pub(crate) played: Option<(String, f64)>,
}

#[derive(Clone, Debug)]
struct Part {
    findings: Findings,
    file: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Findings {
    Run(Box<Results>),
    Sweep(SweepResults),
    Contest(Box<Standings>),
}

impl Default for HtmlReport {
    fn default() -> HtmlReport {
        HtmlReport { parts: Vec::new(), program: "battlesim", played: None }
    }
}

impl HtmlReport {
    /// A page with no results yet.
    pub fn new() -> HtmlReport {
        HtmlReport::default()
    }

    fn with(mut self, findings: Findings, file: Option<&Path>) -> HtmlReport {
        self.parts.push(Part { findings, file: file.map(PathBuf::from) });
        self
    }

    /// Adds a run. If it has just been played, the page has its bots' times and first faults.
    pub fn run(self, results: &Results) -> HtmlReport {
        self.with(Findings::Run(Box::new(results.clone())), None)
    }

    /// Adds a sweep, likewise.
    pub fn sweep(self, results: &SweepResults) -> HtmlReport {
        self.with(Findings::Sweep(results.clone()), None)
    }

    /// Adds a duel or a tournament, likewise.
    pub fn contest(self, standings: &Standings) -> HtmlReport {
        self.with(Findings::Contest(Box::new(standings.clone())), None)
    }

    /// Adds a results, sweep or contest file.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the file, the line and the cause.
    pub fn file(self, path: impl AsRef<Path>) -> Result<HtmlReport> {
        self.file_with(path.as_ref(), Ok)
    }

    /// As [`HtmlReport::file`], with what `prepare` makes of a run or a sweep.
    pub(crate) fn file_with(
        self,
        path: &Path,
        prepare: impl Fn(Merged) -> Result<Merged>,
    ) -> Result<HtmlReport> {
        let file = TextFile::open(path)?;
        let has = |columns: &[&str]| file.find_header(columns, &TableOptions::new()).is_some();
        if has(&MARKS) {
            let standings = Standings::read(Reader::new(file, &MARKS)?)?;
            return Ok(self.with(Findings::Contest(Box::new(standings)), Some(path)));
        }
        let name = file.name().to_owned();
        let reader = has(&["shots"]).then(|| Reader::new(file, &["shots"])).transpose()?;
        let Some(reader) = reader.filter(|reader| is_results(reader) != Ok(false)) else {
            refuse!("{name} is not the output file of a run, a sweep, a duel or a tournament");
        };
        let sweep = SweepResults::read(reader)?;
        let merged = match Vec::from_iter(sweep.runs())[..] {
            [run] => Merged::Results(Box::new(run.clone())),
            _ => Merged::Sweep(sweep),
        };
        let findings = match prepare(merged)? {
            Merged::Results(results) => Findings::Run(results),
            Merged::Sweep(sweep) => Findings::Sweep(sweep),
            Merged::Games(_) => unreachable!("no per-game file was read"),
        };
        Ok(self.with(findings, Some(path)))
    }

    /// The text of the page.
    pub fn to_html(&self) -> String {
        let mut body = element("h1", "Battleship results");
        body += &element("p", &format!("Made by {VERSION}."));
        body.extend(self.parts.iter().map(|part| self.section(part)));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"generator\" content=\"{VERSION}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Battleship results</title>\n<style>\n{STYLE}</style>\n</head>\n\
             <body>\n{body}</body>\n</html>\n"
        )
    }

    fn section(&self, Part { findings, file }: &Part) -> String {
        let program = self.program;
        let (kind, lines, contents) = match findings {
            Findings::Run(run) => {
                ("run".into(), vec![commands::of_run(run)], solo::run(run, program))
            }
            Findings::Sweep(sweep) => {
                ("sweep".into(), commands::of_sweep(sweep), solo::sweep(sweep, program))
            }
            Findings::Contest(standings) => (
                standings.terms.kind.to_string(),
                vec![commands::of_contest(standings)],
                contest::section(standings, program),
            ),
        };
        let mut page = match file.as_ref().and_then(|path| path.file_name()) {
            Some(name) => element("h2", &format!("The {kind} in {}", name.to_string_lossy())),
            None => element("h2", &format!("The {kind}")),
        };
        let (words, command) = match &self.played {
            Some((command, seconds)) => {
                (format!("It took {seconds:.1} s, by this command:"), command.clone())
            }
            None => {
                let command = joined(lines.iter().map(|line| line.of(program)), "\n");
                let placeholders = ", with what the results cannot tell in angle brackets";
                (
                    format!(
                        "To play these games again{}:",
                        if command.contains('<') { placeholders } else { "" }
                    ),
                    command,
                )
            }
        };
        page += &element("p", &words);
        page + &element("pre", &command) + &contents
    }

    /// Writes the page to a file that is new or empty.
    ///
    /// # Errors
    ///
    /// Those of [`Results::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write(path.as_ref(), Replace::Nothing)
    }

    /// As [`HtmlReport::save`], whatever the file holds, unless the page was made from it.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write(path.as_ref(), Replace::Anything)
    }

    fn write(&self, path: &Path, replace: Replace) -> Result<()> {
        check_is_no_input(path, self.parts.iter().filter_map(|part| part.file.as_ref()))?;
        Output::claim(path, replace)?.replace(&self.to_html())
    }
}
