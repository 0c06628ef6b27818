//! A file whose first lines have been read, so that they can tell what kind of file it is.

use super::record::{cleaned, parser};
use super::source;
use crate::base::error::{Error, Result, bad_input};
use crate::base::message::{Mention, message};
use crate::base::text::{joined, printable, quoted};
use crate::formats::messages::{at_line, listed};
use crate::formats::options::TableOptions;
use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, Cursor, Read};
use std::path::Path;

/// How far down the header may be.
const HEAD_LINES: usize = 100;
const DELIMITERS: [u8; 3] = *b",;\t";

pub struct TextFile {
    name: String,
    head: Vec<Vec<u8>>,
    rest: Box<dyn BufRead>,
}

pub struct Header {
    pub(super) delimiter: u8,
    /// The columns as the file calls them, in lower case.
    pub(super) headings: Vec<String>,
    pub(super) title_lines: usize,
    /// A bare list has no line for its header.
    pub(super) is_written: bool,
}

impl Header {
    /// The header that a list of values leaves out.
    pub fn of_list(name: &str) -> Header {
        Header { delimiter: b',', headings: vec![name.into()], title_lines: 0, is_written: false }
    }

    pub fn has(&self, heading: &str) -> bool {
        self.headings.iter().any(|other| other == heading)
    }
}

impl TextFile {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<TextFile> {
        if path.as_os_str() == "-" {
            return TextFile::new("standard input", Box::new(std::io::stdin()));
        }
        let name = printable(&path.display().to_string());
        let file = File::open(path).map_err(|cause| bad_input!("cannot read {name}: {cause}"))?;
        TextFile::new(&name, Box::new(file))
    }

    /// A file that is held in memory.
    pub fn of_text(name: &str, text: impl Into<Vec<u8>>) -> Result<TextFile> {
        TextFile::new(name, Box::new(Cursor::new(text.into())))
    }

    fn new(name: &str, bytes: Box<dyn Read>) -> Result<TextFile> {
        let mut rest = source::open(bytes);
        rest.fill_buf().map_err(|cause| bad_input!("cannot read {name}: {cause}"))?;
        let mut head = Vec::new();
        for number in 1..=HEAD_LINES as u64 {
            let line = source::line(&mut rest)
                .map_err(|cause| at_line(name, number, cause.to_string()))?;
            if line.is_empty() {
                break;
            }
            head.push(line);
        }
        Ok(TextFile { name: name.into(), head, rest })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn first_lines(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.head.iter().map(|line| String::from_utf8_lossy(line))
    }

    /// Hands `each` every line with its number. What cannot be decoded is a replacement character.
    pub(crate) fn for_each_line(self, mut each: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        let mut all = Cursor::new(self.head.concat()).chain(self.rest);
        for number in 1.. {
            let line = source::line(&mut all)
                .map_err(|why| at_line(&self.name, number, why.to_string()))?;
            if line.is_empty() {
                break;
            }
            each(number, &String::from_utf8_lossy(&line))?;
        }
        Ok(())
    }

    pub(super) fn into_bytes(self, skipped_lines: usize) -> Box<dyn Read> {
        Box::new(Cursor::new(self.head[skipped_lines..].concat()).chain(self.rest))
    }

    /// The first line that has the `required` columns.
    pub fn find_header(&self, required: &[&str], options: &TableOptions) -> Option<Header> {
        for (title_lines, line) in self.head.iter().enumerate() {
            // Making a parser takes far longer than this search.
            let text = String::from_utf8_lossy(line).to_lowercase();
            let is_mentioned = |name: &&str| {
                text.contains(name)
                    || options.headings_for(name).any(|heading| text.contains(heading))
            };
            if !required.iter().all(is_mentioned) {
                continue;
            }
            for delimiter in DELIMITERS {
                let headings = split(line, delimiter);
                if missing(required, &options.names(&headings)).is_empty() && !is_data(&headings) {
                    return Some(Header { delimiter, headings, title_lines, is_written: true });
                }
            }
        }
        None
    }

    /// The refusal of a file in which `find_header` finds nothing, with the user's `options` if there can
    /// be any.
    pub fn lacks_header(&self, required: &[&str], options: Option<&TableOptions>) -> Error {
        let may_name_columns = options.is_some();
        let options = options.cloned().unwrap_or_default();
        let mut seen = self.likeliest_headings();
        seen.retain(|heading| !heading.is_empty());
        let mut absent = missing(required, &options.names(&seen));
        if absent.is_empty() {
            absent = required.to_vec();
        }
        let wanted = joined(absent.iter().map(|name| quoted(name)), " and ");
        let name = &self.name;
        let columns = if absent.len() == 1 { "column" } else { "columns" };
        let mut message = message!["{name}: found no header row with the {columns} {wanted}"];
        if is_data(&seen) {
            message
                .push("; its rows have only numbers, so add a line with the names of the columns");
            return Error::Input(message);
        }
        if !seen.is_empty() {
            message.push(format!("; the columns seen are {}", listed(&seen)));
        }
        if !seen.is_empty() && may_name_columns {
            let naming = Mention::given("column", format!("{}=NAME", absent[0]));
            message.push(message!["; to read a column under another name, add ", naming]);
        }
        Error::Input(message)
    }

    /// The values of the first line that has the most words.
    fn likeliest_headings(&self) -> Vec<String> {
        let is_word = |value: &&str| cleaned(value).starts_with(char::is_alphabetic);
        let mut best = None;
        for line in self.head.iter().filter(|line| !line.trim_ascii().is_empty()) {
            let text = String::from_utf8_lossy(line);
            for delimiter in DELIMITERS {
                let words = text.split(char::from(delimiter)).filter(is_word).count();
                if best.is_none_or(|(most, _, _)| words > most) {
                    best = Some((words, line, delimiter));
                }
            }
        }
        best.map(|(_, line, delimiter)| split(line, delimiter)).unwrap_or_default()
    }
}

/// Whether a line has only numbers, and so is no header. pandas does number its columns from 0.
fn is_data(values: &[String]) -> bool {
    let values = || values.iter().filter(|value| !value.is_empty());
    let counts_from_zero = values().zip(0..).all(|(value, index)| *value == index.to_string());
    !counts_from_zero && values().all(|value| value.parse::<f64>().is_ok())
}

fn missing<'a>(required: &[&'a str], names: &[String]) -> Vec<&'a str> {
    required.iter().copied().filter(|&name| !names.iter().any(|other| other == name)).collect()
}

fn split(line: &[u8], delimiter: u8) -> Vec<String> {
    let record = parser(delimiter).from_reader(line).into_byte_records().next();
    let values = record.and_then(|record| record.ok()).unwrap_or_default();
    values.iter().map(|value| cleaned(&String::from_utf8_lossy(value)).to_lowercase()).collect()
}
