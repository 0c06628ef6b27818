//! A list of whole numbers as one value of a table.
//!
//! It is text, for a spreadsheet would round long numbers: a version such as `v1`, the numbers, and a digest of them.

use crate::base::text::{digest, joined};

pub const FIRST_VERSION: u8 = 1;
/// Above any true total, and small enough for those of a million shards to be added.
const LIMIT: u128 = 10_u128.pow(30);

pub fn version_text(version: u8) -> String {
    format!("v{version}")
}

/// The version that `text` names, unless that is beyond the `newest`.
pub fn read_version(text: &str, newest: u8) -> Option<u8> {
    let number = text.strip_prefix(['v', 'V'])?.parse().ok()?;
    (FIRST_VERSION..=newest).contains(&number).then_some(number)
}

pub fn to_text(numbers: impl IntoIterator<Item = i128>) -> String {
    with_version(FIRST_VERSION, numbers)
}

pub fn with_version(version: u8, numbers: impl IntoIterator<Item = i128>) -> String {
    let numbers = joined(numbers, " ");
    format!("{} {numbers} {}", version_text(version), digest(numbers.bytes()))
}

/// What `read` makes of the numbers in the `text` of a `column`, or else why there is nothing.
pub fn parse<T>(
    column: &str,
    text: &str,
    read: impl FnOnce(&[i128]) -> Option<T>,
) -> Result<T, String> {
    parse_up_to(FIRST_VERSION, column, text, |_, numbers| read(numbers))
}

/// The same for any version up to the `newest`, which `read` gets too.
pub fn parse_up_to<T>(
    newest: u8,
    column: &str,
    text: &str,
    read: impl FnOnce(u8, &[i128]) -> Option<T>,
) -> Result<T, String> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let damaged =
        || format!("'{column}' is cut short or damaged, or was written by a newer battlesim");
    let [version, words @ .., check] = &words[..] else { return Err(damaged()) };
    let version = read_version(version, newest).ok_or_else(damaged)?;
    let number = |word: &&str| word.parse().ok().filter(|sum: &i128| sum.unsigned_abs() < LIMIT);
    let numbers: Option<Vec<i128>> = words.iter().map(number).collect();
    let is_intact = digest(words.join(" ").bytes()) == *check;
    numbers.filter(|_| is_intact).and_then(|numbers| read(version, &numbers)).ok_or_else(damaged)
}
