//! Rows under named columns, in every output format.

use super::markup::{html, latex, markdown};
use crate::base::text::{joined, keywords, printable};
use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

/// How a [`Table`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// In aligned columns, for people.
    Table,
    /// With nothing that a spreadsheet would take for a formula.
    Csv,
    /// An array with an object for each row.
    Json,
    /// A table of GitHub's Markdown.
    Markdown,
    /// A `tabular` of LaTeX, which needs no package.
    Latex,
}

keywords!(Format, "format", "table" => Table, "csv" => Csv, "json" => Json, "markdown" => Markdown, "latex" => Latex);

impl Format {
    /// Whether the command prints a result's short table in it, as for a paper.
    pub fn is_for_paper(self) -> bool {
        matches!(self, Format::Markdown | Format::Latex)
    }
}

/// One value of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Not known, or not defined.
    Empty,
    /// A name or a word.
    Text(String),
    /// A number that is written out already. In a result's `to_table`, it is a whole one.
    Number(String),
    /// Any other number.
    Float(f64),
    /// True or false.
    Bool(bool),
}

macro_rules! into_value {
    ($($type:ty: $make:expr;)+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                $make(value)
            }
        }
    )+};
}

fn number(digits: impl ToString) -> Value {
    Value::Number(digits.to_string())
}

into_value! {
    String: Value::Text;
    &str: |text: &str| Value::Text(text.into());
    f64: Value::Float;
    bool: Value::Bool;
    u32: number;
    u64: number;
    usize: number;
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Empty, Into::into)
    }
}

/// A row of values of any types.
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::formats::table::Value::from($value)),*] };
}

pub use row;

/// Significant digits for programs. More would show how maths libraries differ in the last bit.
const FULL_DIGITS: usize = 12;
const SHORT_DIGITS: usize = 6;
/// A smaller number is written with an exponent.
const SMALLEST_PLAIN: f64 = 1e-4;
/// A longer value sticks out of its column, so that it does not widen every row.
const WIDEST_COLUMN: usize = 1000;

impl Value {
    pub(super) fn plain(&self, digits: usize) -> String {
        match self {
            Value::Empty => String::new(),
            Value::Text(text) | Value::Number(text) => text.clone(),
            Value::Bool(truth) => truth.to_string(),
            Value::Float(value) => {
                let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(*value);
                let tiny = rounded != 0.0 && rounded.abs() < SMALLEST_PLAIN;
                if tiny { format!("{rounded:e}") } else { (rounded + 0.0).to_string() }
            }
        }
    }

    fn csv(&self) -> String {
        match self {
            Value::Text(text) => defused(text).into(),
            other => other.plain(FULL_DIGITS),
        }
    }

    fn json(&self) -> String {
        match self {
            Value::Empty => "null".into(),
            Value::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
            // Such as an estimate with its interval.
            Value::Number(text) if text.parse::<f64>().is_err() => {
                Value::from(text.as_str()).json()
            }
            other => other.plain(FULL_DIGITS),
        }
    }
}

/// Whether a spreadsheet would take `text` for a formula.
pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '\'']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Puts an apostrophe before what would be a formula. Our reader takes it off again.
fn defused(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// One line of CSV.
pub fn csv_line(values: &[Value]) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(values.iter().map(Value::csv)).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

/// Turns rows into text one at a time, for output that is too long to hold.
pub struct RowPrinter {
    format: Format,
    columns: Vec<String>,
    /// For the formats that align their columns: each column's width, and whether it is text.
    layout: Vec<(usize, bool)>,
    started: bool,
}

impl RowPrinter {
    pub fn head(&self) -> String {
        let names: Vec<_> = self.columns.iter().map(|name| Value::from(name.as_str())).collect();
        match self.format {
            Format::Json => "[".into(),
            Format::Markdown => {
                let rule = |&(_, text): &(usize, bool)| if text { "---" } else { "---:" };
                format!("{}|{}|\n", self.line(&names), joined(self.layout.iter().map(rule), "|"))
            }
            Format::Latex => {
                let sides = self.layout.iter().map(|&(_, text)| if text { 'l' } else { 'r' });
                let (sides, names) = (String::from_iter(sides), self.line(&names));
                format!("\\begin{{tabular}}{{{sides}}}\n\\hline\n{names}\\hline\n")
            }
            _ => self.line(&names),
        }
    }

    pub fn row(&mut self, values: &[Value]) -> String {
        let line = self.line(values);
        self.started = true;
        line
    }

    pub fn foot(&self) -> &'static str {
        match self.format {
            Format::Json => "\n]\n",
            Format::Latex => "\\hline\n\\end{tabular}\n",
            _ => "",
        }
    }

    fn line(&self, values: &[Value]) -> String {
        let shown = values.iter().map(|value| printable(&value.plain(SHORT_DIGITS)));
        match self.format {
            Format::Csv => csv_line(values),
            Format::Json => {
                let member = |(name, value): (&String, &Value)| {
                    format!("{}: {}", Value::from(name.as_str()).json(), value.json())
                };
                let members = joined(self.columns.iter().zip(values).map(member), ", ");
                format!("{}\n  {{{members}}}", if self.started { "," } else { "" })
            }
            Format::Markdown => {
                format!("| {} |\n", joined(shown.map(|text| markdown(&text)), " | "))
            }
            Format::Latex => {
                let cell = |(text, value): (String, &Value)| {
                    latex(&text, !matches!(value, Value::Text(_)))
                };
                format!("{} \\\\\n", joined(shown.zip(values).map(cell), " & "))
            }
            Format::Table => {
                let pad = |(text, &(width, is_text)): (String, &(usize, bool))| {
                    let spaces = " ".repeat(width.saturating_sub(text.width()));
                    if is_text { text + &spaces } else { spaces + &text }
                };
                format!("{}\n", joined(shown.zip(&self.layout).map(pad), "  ").trim_end())
            }
        }
    }
}

/// Rows under named columns: what the command prints in every format but `table`.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
    caption: Option<String>,
}

impl Table {
    /// `columns` has the names with commas between them.
    #[doc(hidden)]
    pub fn new(columns: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> Table {
        let columns = columns.split(',').map(String::from).collect();
        Table::with_columns(columns, rows.into_iter().collect())
    }

    #[doc(hidden)]
    pub fn with_columns(columns: Vec<String>, rows: Vec<Vec<Value>>) -> Table {
        Table { columns, rows, caption: None }
    }

    #[doc(hidden)]
    pub fn with_caption(self, caption: String) -> Table {
        Table { caption: Some(caption), ..self }
    }

    /// What a table for a paper shows, and the rules, games and seed behind it. It is not rendered.
    pub fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The rows, each with a value for every column.
    pub fn rows(&self) -> &[Vec<Value>] {
        &self.rows
    }

    /// Leaves out the columns that have no value.
    #[doc(hidden)]
    pub fn without_empty_columns(mut self) -> Table {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column] == Value::Empty) {
                self.columns.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
        self
    }

    /// A printer for rows like these.
    #[doc(hidden)]
    pub fn printer(&self, format: Format) -> RowPrinter {
        let layout = |(column, name): (usize, &String)| {
            let values = || self.rows.iter().map(|row| &row[column]);
            let widths = values().map(|value| printable(&value.plain(SHORT_DIGITS)).width());
            let is_text = values().any(|value| matches!(value, Value::Text(_) | Value::Bool(_)));
            (widths.fold(printable(name).width(), usize::max).min(WIDEST_COLUMN), is_text)
        };
        let layout = self.columns.iter().enumerate().map(layout).collect();
        RowPrinter { format, columns: self.columns.clone(), layout, started: false }
    }

    /// The whole table as text.
    pub fn render(&self, format: Format) -> String {
        let mut printer = self.printer(format);
        let mut text = printer.head();
        for row in &self.rows {
            text += &printer.row(row);
        }
        text + printer.foot()
    }

    /// A `<table>` of HTML, with any caption.
    pub fn to_html(&self) -> String {
        let layout = self.printer(Format::Table).layout;
        let line = |tag: &str, texts: Vec<String>| {
            let cell = |(text, &(_, is_text)): (&String, &(usize, bool))| {
                let side = if is_text { "left" } else { "right" };
                format!("<{tag} style=\"text-align:{side}\">{}</{tag}>", html(&printable(text)))
            };
            format!("<tr>{}</tr>\n", joined(texts.iter().zip(&layout).map(cell), ""))
        };
        let mut text = String::from("<table>\n");
        text.extend(
            self.caption().map(|caption| format!("<caption>{}</caption>\n", html(caption))),
        );
        text += &format!("<thead>{}</thead>\n", line("th", self.columns.clone()));
        for row in &self.rows {
            text += &line("td", row.iter().map(|value| value.plain(SHORT_DIGITS)).collect());
        }
        text + "</table>\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_has_the_same_rows() {
        let rows = [row!["=a|b,c", 1.0 / 3.0, 7u64], row!["d", None::<f64>, 10u64]];
        let table = Table::new("name,share,n", rows);
        assert_eq!(
            table.render(Format::Csv),
            "name,share,n\n\"'=a|b,c\",0.333333333333,7\nd,,10\n"
        );
        assert_eq!(
            table.render(Format::Markdown),
            "| name | share | n |\n|---|---:|---:|\n| =a\\|b,c | 0.333333 | 7 |\n| d |  | 10 |\n"
        );
        assert_eq!(
            table.render(Format::Table),
            "name       share   n\n=a|b,c  0.333333   7\nd                 10\n"
        );
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&table.render(Format::Json)).unwrap(),
            serde_json::json!([
                {"name": "=a|b,c", "share": 0.333333333333, "n": 7},
                {"name": "d", "share": null, "n": 10},
            ])
        );
    }
}
