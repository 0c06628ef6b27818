//! The values of one row of a table.

use crate::formats::table::is_formula;
use std::borrow::Cow;

/// How R writes an empty value.
pub const NOT_AVAILABLE: &str = "NA";

/// What spreadsheets call a row that sums up the others.
const TOTALS: [&str; 8] =
    ["total", "totals", "subtotal", "sum", "average", "avg", "mean", "median"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Column(pub(super) usize);

pub(super) fn parser(delimiter: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// The value in `column`, with a replacement character for any bytes that are not UTF-8.
pub(super) fn value(record: &csv::ByteRecord, column: Column) -> Cow<'_, str> {
    match String::from_utf8_lossy(record.get(column.0).unwrap_or_default()) {
        Cow::Borrowed(text) => cleaned(text).into(),
        Cow::Owned(text) => cleaned(&text).to_owned().into(),
    }
}

/// Text without stray spaces, or the apostrophe that keeps it from being a formula.
pub(super) fn cleaned(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    // After a space, the parser takes quotes for part of the value.
    let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

pub(super) fn is_empty(text: &str) -> bool {
    text.is_empty() || text == NOT_AVAILABLE
}

/// `2` for `2.0` or `2,00`, as a spreadsheet may write it. Any other text stays, and so does
/// `2.000`, which is two thousand in some countries.
pub(super) fn without_zero_decimals(text: &str) -> &str {
    let Some((whole, decimals)) = text.split_once(['.', ',']) else { return text };
    let is_whole = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    let are_zeros = decimals.bytes().all(|byte| byte == b'0') && decimals.len() != 3;
    if is_whole && are_zeros { whole } else { text }
}

/// Whether `text` is a label such as `Total:`, `Grand total` or `hunt Average`.
pub fn is_total(text: &str) -> bool {
    let last_word = text.trim_end_matches(':').rsplit(' ').next().unwrap_or_default();
    TOTALS.iter().any(|word| last_word.eq_ignore_ascii_case(word))
}
