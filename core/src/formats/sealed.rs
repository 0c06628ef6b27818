//! A list of whole numbers as one value of a table.
//!
//! It is text, for a spreadsheet would round long numbers: `v1`, the numbers, and a digest of them.

use crate::base::text::{digest, joined};

pub const VERSION: &str = "v1";
/// Above any true total, and small enough for those of a million shards to be added.
const LIMIT: u128 = 10_u128.pow(30);

pub fn to_text(numbers: impl IntoIterator<Item = i128>) -> String {
    let numbers = joined(numbers, " ");
    format!("{VERSION} {numbers} {}", digest(numbers.bytes()))
}

/// What `read` makes of the numbers in the `text` of a `column`, or else why there is nothing.
pub fn parse<T>(
    column: &str,
    text: &str,
    read: impl FnOnce(&[i128]) -> Option<T>,
) -> Result<T, String> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let damaged = || format!("'{column}' is cut short or damaged, or is of a newer battlesim");
    let [VERSION, words @ .., check] = &words[..] else { return Err(damaged()) };
    let number = |word: &&str| word.parse().ok().filter(|sum: &i128| sum.unsigned_abs() < LIMIT);
    let numbers: Option<Vec<i128>> = words.iter().map(number).collect();
    let is_intact = digest(words.join(" ").bytes()) == *check;
    numbers.filter(|_| is_intact).and_then(|numbers| read(&numbers)).ok_or_else(damaged)
}
