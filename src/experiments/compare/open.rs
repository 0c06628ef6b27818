//! Opens any table of scores: ours, another program's, or a bare list.

use crate::base::error::Result;
use crate::base::number::whole_number;
use crate::formats::doubt::Doubts;
use crate::formats::options::TableOptions;
use crate::formats::reader::{Header, Reader, TextFile};

pub(super) fn scores(file: TextFile, options: &TableOptions, doubts: &Doubts) -> Result<Reader> {
    // The options serve several files, and our `games` is no count.
    let plain = options.without_names();
    if let Some(header) = file.find_header(&["shots"], &plain).filter(is_ours) {
        return Reader::below(header, file, &plain, doubts);
    }
    let header = match file.find_header(&["shots"], options) {
        Some(header) => header,
        None if is_list(&file) => Header::of_list("shots"),
        None => return Err(file.lacks_header(&["shots"], Some(options))),
    };
    Reader::below(header, file, options, doubts)
}

fn is_ours(header: &Header) -> bool {
    let has_all = |names: &[&str]| names.iter().all(|name| header.has(name));
    has_all(&["planned", "strategies"]) || has_all(&["game", "strategy", "outcome", "setup"])
}

/// Whether the file starts with lines of one whole number each. A title may be a number too.
fn is_list(file: &TextFile) -> bool {
    let lines: Vec<_> = file.first_lines().collect();
    let is_padding = |c: char| c.is_whitespace() || c == '"' || c == ',';
    let values = lines.iter().map(|line| line.trim_matches(is_padding));
    let mut values = values.filter(|value| !value.is_empty()).take(2).peekable();
    let is_score = |value: &str| !value.contains([',', ' ']) && whole_number(value).is_some();
    values.peek().is_some() && values.all(is_score)
}
