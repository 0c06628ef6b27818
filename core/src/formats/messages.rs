//! Parts of the messages that refuse a file.

use crate::base::error::{Error, bad_input};
use crate::base::message::Message;
use crate::base::text::{joined, quoted};

const MOST_LISTED: usize = 30;

pub const NOT_UTF_8: &str = "is not in UTF-8; save the file as UTF-8";

pub fn at_line(file: &str, line: u64, cause: impl Into<Message>) -> Error {
    bad_input!(["{file}, line {line}: ", cause])
}

/// Whether some of the bytes of `text` could not be decoded. Every decoder marks those in this way.
pub fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Some of a file's texts.
pub fn listed(texts: &[String]) -> String {
    let mut list = joined(texts.iter().take(MOST_LISTED).map(|text| quoted(text)), ", ");
    if texts.len() > MOST_LISTED {
        list += " and more";
    }
    if texts.iter().any(|text| is_garbled(text)) {
        list += &format!(" (some of that {NOT_UTF_8})");
    }
    list
}
