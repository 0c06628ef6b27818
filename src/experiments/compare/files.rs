//! The samples of any table of scores: ours, another program's, or a bare list.

use super::rows;
use super::sample::{Sample, from_source, of_results};
use crate::base::error::{Result, refuse};
use crate::base::number::whole_number;
use crate::base::text::grouped;
use crate::formats::options::TableOptions;
use crate::formats::reader::{Header, Reader, TextFile};
use crate::runner::results::MAX_STRATEGIES;
use crate::runner::results::file::{self, MAX_RUNS, Stored};
use std::collections::BTreeSet;
use std::path::Path;

const MOST_SAMPLES_READ: usize = MAX_STRATEGIES * MAX_RUNS;

/// The samples of all the `files`, and warnings about them.
pub(super) fn read<'a>(
    files: impl IntoIterator<Item = Result<(TextFile, &'a Path)>>,
    options: &TableOptions,
) -> Result<(Vec<Sample>, Vec<String>)> {
    options.check(&rows::NAMES)?;
    let mut samples = Vec::new();
    let mut warnings = Vec::new();
    let mut headings = BTreeSet::new();
    let mut suspicion = None;
    for file in files {
        let (file, path) = file?;
        let reader = open(file, options)?;
        let name = reader.file().to_owned();
        headings.extend(reader.headings().iter().cloned());
        if !options.filters().is_empty() && !reader.is_filtered() {
            warnings
                .push(format!("{name} has no column to choose rows by, so all its rows are kept"));
        }
        let has_several_counts = reader.columns("count").nth(1).is_some();
        if !has_several_counts && file::is_results(&reader)? {
            samples.extend(read_results(reader, &mut warnings)?);
        } else {
            let (found, doubt) = rows::read(reader, path, &mut warnings)?;
            suspicion = suspicion.or(doubt);
            samples.extend(from_source(found, &name, &mut warnings));
        }
        if samples.len() > MOST_SAMPLES_READ {
            refuse!("there are over {} strategies and settings", grouped(MOST_SAMPLES_READ));
        }
    }
    // A misspelt option comes first, for it may be why a column was not read.
    options.check_used(&Vec::from_iter(headings))?;
    suspicion.map_or(Ok((samples, warnings)), Err)
}

fn read_results(reader: Reader, warnings: &mut Vec<String>) -> Result<Vec<Sample>> {
    let (name, is_filtered) = (reader.file().to_owned(), reader.is_filtered());
    let mut samples = Vec::new();
    for Stored { results, strategies, .. } in file::read(reader)? {
        let found = results.strategies.len();
        if found < strategies && !is_filtered {
            warnings.push(format!(
                "{name} has {found} of its {strategies} strategies; is it cut short?"
            ));
        }
        samples.extend(of_results(&results, &name, warnings));
    }
    Ok(samples)
}

fn open(file: TextFile, options: &TableOptions) -> Result<Reader> {
    // Column options are meant for other programs' tables. In a file that battlesim wrote they
    // could misread a column, such as its total `games` as the count of games in one row.
    let plain = options.without_names();
    if let Some(header) = file.find_header(&["shots"], &plain).filter(is_ours) {
        return Reader::below(header, file, &plain);
    }
    let header = match file.find_header(&["shots"], options) {
        Some(header) => header,
        None if is_list(&file) => Header::of_list("shots"),
        None => return Err(file.lacks_header(&["shots"], Some(options))),
    };
    Reader::below(header, file, options)
}

fn is_ours(header: &Header) -> bool {
    let has_all = |names: &[&str]| names.iter().all(|name| header.has(name));
    has_all(&["planned", "strategies"]) || has_all(&["game", "strategy", "outcome", "setup"])
}

/// Whether the file starts with lines of one whole number each.
/// It checks two lines, because the first alone could be a table's title, such as a year.
fn is_list(file: &TextFile) -> bool {
    let lines: Vec<_> = file.first_lines().collect();
    let is_padding = |c: char| c.is_whitespace() || c == '"' || c == ',';
    let values = lines.iter().map(|line| line.trim_matches(is_padding));
    let mut values = values.filter(|value| !value.is_empty()).take(2).peekable();
    let is_score = |value: &str| !value.contains([',', ' ']) && whole_number(value).is_some();
    values.peek().is_some() && values.all(is_score)
}
