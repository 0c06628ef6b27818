//! Reads a table as people and spreadsheets save it. Every CSV file that we read comes through here.

mod filter;
mod record;
mod source;
mod text_file;

pub use super::messages::at_line;
pub use record::{Column, NOT_AVAILABLE, is_total};
pub use text_file::{Header, TextFile};

use super::messages::{NOT_UTF_8, is_garbled, listed};
use super::options::TableOptions;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::Message;
use crate::base::number::whole_number;
use crate::base::text::{joined, quoted};
use filter::Filter;
use record::{is_empty, parser, without_zero_decimals};
use source::{MAX_LINE, QuoteGuard};
use std::{borrow::Cow, cell::OnceCell, fmt::Display, path::Path, str::FromStr};

pub struct Reader {
    file: String,
    csv: csv::Reader<QuoteGuard>,
    delimiter: u8,
    /// The columns as the file calls them.
    headings: Vec<String>,
    /// The columns as we call them.
    names: Vec<String>,
    /// How many of the columns the latest header has.
    width: usize,
    title_lines: u64,
    record: csv::ByteRecord,
    line: u64,
    options: TableOptions,
    filters: Vec<Filter>,
    has_kept_a_row: bool,
    /// The refusal of the first value that was asked for and could not be decoded.
    garbled: OnceCell<Error>,
}

impl Reader {
    /// Opens the table whose header has the `required` columns; `-` is standard input.
    pub fn open(path: &Path, required: &[&str]) -> Result<Reader> {
        Reader::new(TextFile::open(path)?, required)
    }

    pub fn new(file: TextFile, required: &[&str]) -> Result<Reader> {
        let options = TableOptions::default();
        match file.find_header(required, &options) {
            Some(header) => Reader::below(header, file, &options),
            None => Err(file.lacks_header(required, None)),
        }
    }

    /// Another program's table, whose header has one of some `sets` of columns.
    pub(super) fn of_any(
        file: TextFile,
        sets: &[&[&str]],
        options: &TableOptions,
    ) -> Result<Reader> {
        let header = sets.iter().find_map(|names| file.find_header(names, options));
        let header = header.ok_or_else(|| file.lacks_header(sets[0], Some(options)))?;
        let reader = Reader::below(header, file, options)?;
        options.check_used(reader.headings()).map(|()| reader)
    }

    /// The rows of `file` below its `header`.
    pub fn below(header: Header, file: TextFile, options: &TableOptions) -> Result<Reader> {
        let Header { delimiter, headings, title_lines, is_written } = header;
        let mut reader = Reader {
            file: file.name().into(),
            csv: parser(delimiter).from_reader(QuoteGuard::new(file.into_bytes(title_lines))),
            delimiter,
            names: options.names(&headings),
            width: headings.len(),
            headings,
            title_lines: title_lines as u64,
            record: csv::ByteRecord::new(),
            line: 0,
            options: options.clone(),
            filters: Vec::new(),
            has_kept_a_row: false,
            garbled: OnceCell::new(),
        };
        reader.filters = Filter::all(options.filters(), &reader.headings, &reader.names);
        if is_written {
            reader.read_record()?;
        }
        Ok(reader)
    }

    /// The columns of the latest header, as the file calls them.
    pub fn headings(&self) -> &[String] {
        &self.headings[..self.width]
    }

    pub fn heading(&self, column: Column) -> &str {
        &self.headings[column.0]
    }

    /// The columns that we have no use for: their names are not among `known`, and the user has
    /// not said what to do with them.
    pub fn columns_besides(&self, known: &[&str]) -> impl Iterator<Item = Column> {
        (0..self.width).map(Column).filter(|&column| {
            !known.contains(&&*self.names[column.0])
                && !self.chooses_rows_by(column)
                && !self.options.ignores(self.heading(column))
        })
    }

    pub fn is_filtered(&self) -> bool {
        !self.filters.is_empty()
    }

    pub fn chooses_rows_by(&self, column: Column) -> bool {
        self.filters.iter().any(|filter| filter.column == column)
    }

    /// The file's name, for messages.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which the current row starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// An error about the current row. A value that could not be decoded comes before any `cause`.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        self.garbled.get().cloned().unwrap_or_else(|| at_line(&self.file, self.line, cause))
    }

    /// An error about a value of the current row, which may be no row of data at all.
    fn value_error(&self, cause: impl Display) -> Error {
        let mut values = (0..self.record.len()).map(|index| self.text_lossy(Column(index)));
        if values.any(|value| is_total(&value)) {
            return self.error(format!("{cause} (if the row is a total, delete it)"));
        }
        self.error(cause.to_string())
    }

    /// Every column that has this name.
    pub fn columns(&self, name: &str) -> impl Iterator<Item = Column> {
        (0..self.width).filter(move |&index| self.names[index] == name).map(Column)
    }

    pub fn optional(&self, name: &str) -> Result<Option<Column>> {
        let mut found = self.columns(name);
        match (found.next(), found.next()) {
            (first, None) => Ok(first),
            _ => Err(self.header_error(format!("two columns are named '{name}'"))),
        }
    }

    pub fn column(&self, name: &str) -> Result<Column> {
        self.optional(name)?.ok_or_else(|| {
            let seen = listed(self.headings());
            self.header_error(format!(
                "the column '{name}' is missing; the columns seen are {seen}"
            ))
        })
    }

    fn header_error(&self, cause: String) -> Error {
        at_line(&self.file, self.title_lines + 1, cause)
    }

    /// Moves to the next row that holds data, and says whether there is one.
    pub fn next_row(&mut self) -> Result<bool> {
        self.check_decoded()?;
        while self.read_record()? {
            let is_filled = |&index: &usize| !is_empty(&self.text_lossy(Column(index)));
            // R and pandas name even an empty row, in a first column with no heading.
            let first = usize::from(self.headings[0].is_empty());
            let Some(last) = (first..self.record.len()).rfind(is_filled) else { continue };
            if self.follow_header(last + 1) {
                continue;
            }
            if last >= self.width {
                return Err(self.error("the row has more values than the header has columns"));
            }
            if self.passes_filters()? {
                self.has_kept_a_row = true;
                return Ok(true);
            }
        }
        if self.is_filtered() && !self.has_kept_a_row {
            let describe = |filter: &Filter| filter.describe(self.heading(filter.column));
            let conditions = joined(self.filters.iter().map(describe), " and ");
            refuse!("{}: no row has {conditions}", self.file);
        }
        Ok(false)
    }

    fn passes_filters(&mut self) -> Result<bool> {
        for index in 0..self.filters.len() {
            let value = self.text(self.filters[index].column).into_owned();
            self.check_decoded()?;
            if !self.filters[index].keeps(&value) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn check_decoded(&self) -> Result<()> {
        self.garbled.get().cloned().map_or(Ok(()), Err)
    }

    /// Files that were joined end to end repeat the header, perhaps with more or fewer columns at
    /// its end. Says whether the current record, of `width` values, is such a header.
    fn follow_header(&mut self, width: usize) -> bool {
        /// Our results and per-game files are alike up to one of these. Any columns may follow.
        const LAST_FIXED: [&str; 2] = ["format", "setup"];
        let repeats = |(index, heading): (usize, &String)| {
            let text = self.text_lossy(Column(index));
            text.eq_ignore_ascii_case(heading)
                || !text.is_ascii() && text.to_lowercase() == *heading
        };
        let is_cut_short = width == 1 && self.width > 1;
        let known = self.headings.iter().enumerate().take(width);
        let shared = known.take_while(|&heading| repeats(heading)).count();
        let has_other_end = shared < width.min(self.headings.len());
        let may_end_otherwise = || {
            self.headings[..shared].iter().any(|heading| LAST_FIXED.contains(&heading.as_str()))
                && !(shared..self.headings.len()).any(|index| self.chooses_rows_by(Column(index)))
        };
        if is_cut_short || has_other_end && !may_end_otherwise() {
            return false;
        }
        if has_other_end {
            self.headings.truncate(shared);
        }
        for index in self.headings.len()..width {
            self.headings.push(self.text_lossy(Column(index)).to_lowercase());
        }
        self.names = self.options.names(&self.headings);
        self.width = width;
        true
    }

    fn read_record(&mut self) -> Result<bool> {
        self.csv.get_mut().pending = 0;
        let next_line = self.title_lines + self.csv.position().line();
        let read = self.csv.read_byte_record(&mut self.record);
        if !read.map_err(|cause| at_line(&self.file, next_line, cause.to_string()))? {
            return Ok(false);
        }
        let bytes = self.record.as_slice();
        let breaks = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.line = (self.title_lines + self.csv.position().line() - 1 - breaks).max(next_line);
        if bytes.len() > MAX_LINE {
            return Err(self.error(source::LINE_TOO_LONG));
        }
        if bytes.ends_with(b"\n") && self.csv.get_ref().quotes % 2 == 1 {
            return Err(self.error("a quote is not closed"));
        }
        Ok(true)
    }

    /// The value in the current row, which is empty if the row is too short. If it cannot be
    /// decoded, the file is refused before the next row.
    pub fn text(&self, column: Column) -> Cow<'_, str> {
        let text = self.text_lossy(column);
        if is_garbled(&text) {
            let cause = format!("the value of {} {NOT_UTF_8}", quoted(self.heading(column)));
            self.garbled.get_or_init(|| at_line(&self.file, self.line, cause));
        }
        text
    }

    /// A value that we do not use, and so need not be able to decode.
    pub fn text_lossy(&self, column: Column) -> Cow<'_, str> {
        record::value(&self.record, column)
    }

    /// The value in a column that the file may lack, unless it is empty or `NA`.
    pub fn given(&self, column: Option<Column>) -> Option<Cow<'_, str>> {
        column.map(|column| self.text(column)).filter(|text| !is_empty(text))
    }

    /// A name or a word that must be there. So `NA` is one like any other.
    pub fn word(&self, column: Column) -> Result<Cow<'_, str>> {
        let text = self.text(column);
        self.check_decoded()?;
        if text.is_empty() { Err(self.lacks_value(column)) } else { Ok(text) }
    }

    /// A value that must be there, and is never called `NA`.
    fn required(&self, column: Column) -> Result<Cow<'_, str>> {
        let text = self.word(column)?;
        if is_empty(&text) { Err(self.lacks_value(column)) } else { Ok(text) }
    }

    fn lacks_value(&self, column: Column) -> Error {
        let heading = quoted(self.heading(column));
        self.value_error(format!("{heading} has no value; is the file cut short?"))
    }

    /// A rule or another setting, in one spelling: in lower case, and with `2.00` as `2`.
    pub fn setting(&self, column: Column) -> Result<String> {
        Ok(without_zero_decimals(&self.required(column)?).to_lowercase())
    }

    pub fn parse<T: FromStr<Err = Error>>(&self, column: Column) -> Result<T> {
        without_zero_decimals(&self.required(column)?).parse().map_err(|why| self.value_error(why))
    }

    /// A whole number in `range`.
    pub fn number(&self, column: Column, range: std::ops::RangeInclusive<u64>) -> Result<u64> {
        let number = self.whole_number(&self.required(column)?);
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.bad_number(column, range.start(), *range.end()))
    }

    /// A whole number that is at most `most` either side of zero.
    pub fn signed_number(&self, column: Column, most: u64) -> Result<i64> {
        let text = self.required(column)?;
        let digits = text.strip_prefix(['-', '\u{2212}']);
        let sign = if digits.is_some() { -1 } else { 1 };
        let size = self.whole_number(digits.unwrap_or(&text)).filter(|&size| size <= most);
        size.map(|size| sign * size as i64)
            .ok_or_else(|| self.bad_number(column, -(most as i64), most))
    }

    fn bad_number(&self, column: Column, low: impl Display, high: u64) -> Error {
        let (name, text) = (quoted(self.heading(column)), quoted(&self.text(column)));
        self.value_error(format!(
            "{name} is {text}; write a whole number from {low} to {high}, in plain digits"
        ))
    }

    fn whole_number(&self, text: &str) -> Option<u64> {
        if let Ok(number) = text.parse() {
            return Some(number);
        }
        // A spreadsheet rounds what it writes as 1.23457E+11.
        let rounded = text
            .split_once(['e', 'E'])
            .is_some_and(|(digits, _)| digits.trim_end_matches('0').len() > 4);
        // Where commas do not separate values, a lone one may be a decimal comma.
        let decimal_comma =
            self.delimiter != b',' && text.matches(',').count() == 1 && !text.contains('.');
        whole_number(&if decimal_comma { text.replace(',', ".") } else { text.into() })
            .filter(|_| !rounded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<(String, u64)>> {
        let mut reader = Reader::new(TextFile::of_text("f", bytes)?, &["name", "n"])?;
        let (name, n, mut rows) = (reader.column("name")?, reader.column("n")?, Vec::new());
        while reader.next_row()? {
            rows.push((reader.word(name)?.into(), reader.number(n, 0..=u64::MAX)?));
        }
        Ok(rows)
    }

    #[test]
    fn ordinary_forms_read_like_the_clean_one() {
        let utf_16: Vec<u8> = "\u{feff}name\tn\r\né\t42\r\n=b\t1000"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            "name,n\né,42\n'=b,1000\n".as_bytes(),
            "\u{feff}N;Name\r\n42,0;é\r\n1 000;=b".as_bytes(),
            "My games, 2026\n\n name , n ,,\n é , 42.0 ,,\n,,\n\n\"=b\", \"1e3\"\n".as_bytes(),
            "sep=;\rnote;name;n\r\"a\rb\";é;42\rnote;name;n\r;=b;1000\r".as_bytes(),
            b"name,n,r\xe9f\n\xc3\xa9,42,\xe9\n=b,\"1,000\"\n",
            "\"\",\"name\",\"n\"\n\"1\",\"é\",42\n\"2\",\"\",NA\n\"3\",\"=b\",1e+03\n".as_bytes(),
            &utf_16,
        ] {
            assert_eq!(read(bytes), Ok(vec![("é".into(), 42), ("=b".into(), 1000)]), "{bytes:?}");
        }
    }

    #[test]
    fn na_is_a_name_where_one_is_required_and_no_number() {
        assert_eq!(read("name,n\nNA,1\n"), Ok(vec![("NA".into(), 1)]));
        assert!(read("name,n\na,NA\n").unwrap_err().to_string().contains("'n' has no value"));
    }

    #[test]
    fn an_optional_value_that_cannot_be_decoded_is_refused_too() {
        let file = TextFile::of_text("f", b"note\n\xe9\n").unwrap();
        let mut reader = Reader::new(file, &["note"]).unwrap();
        assert_eq!(reader.next_row(), Ok(true));
        reader.given(reader.optional("note").unwrap());
        let error = reader.next_row().unwrap_err().to_string();
        assert!(error.starts_with("f, line 2: the value of 'note' is not in UTF-8"), "{error}");
    }

    #[test]
    fn what_is_ambiguous_or_damaged_is_refused_with_its_line() {
        let long = format!("name,n\na,1\n{},2\n", "x".repeat(2 * MAX_LINE));
        for (text, cause) in [
            ("", "f: found no header row with the columns 'name' and 'n'"),
            ("name,m\n", "f: found no header row with the column 'n'"),
            ("title\nname,n,N\n", "f, line 2: two columns"),
            ("title\r\nname,n\r\n\r\na,1\r\n\r\nb,1.5\r\n", "f, line 6: 'n' is '1.5'"),
            ("name;n\na;1,000\n", "f, line 2: 'n' is '1,000'"),
            ("name,n\na,1.000\n", "f, line 2: 'n' is '1.000'"),
            ("name,n\na,1.23457E+11\n", "f, line 2: 'n' is"),
            ("name,n\na,1,000\n", "f, line 2: the row has more values"),
            ("name,n\na,1\nb", "f, line 3: 'n' has no value"),
            ("name,n,note\na,1,\"x\nb,2,y\n", "f, line 2: a quote is not closed"),
            (&long, "f, line 3: the line is over 1 MB"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{cause}: {error}");
        }
    }
}
