//! Estimates rounded to their intervals, as a paper prints them.

use super::table::{Table, Value};

/// For an estimate that has no sampling error.
const EXACT_DECIMALS: usize = 4;
/// For a number without an interval, in a table of several.
const OTHER_DIGITS: usize = 4;

/// What rounds to zero has no sign.
pub fn rounded(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.trim_matches(['-', '0', '.']).is_empty() { text.replace('-', "") } else { text }
}

/// How many decimals show two digits of a positive number.
pub fn decimals_of_two_digits(number: f64) -> usize {
    (1.0 - number.log10().floor()).clamp(0.0, 9.0) as usize
}

/// The heading of a column of [estimates](estimate).
pub fn with_interval(heading: &str) -> String {
    format!("{heading} (95% CI)")
}

/// `44.61 ± 0.18`, or `3.2 (1.9 to 5.4)` where the value is not in the middle. The half-width has
/// two digits, and the value as many decimals.
pub fn estimate(value: f64, interval: Option<(f64, f64)>) -> Value {
    let Some((low, high)) = interval else {
        return Value::Number(format!("{} (no interval)", rounded(value, 2)));
    };
    if low == high {
        return Value::Number(format!("{} (exact)", rounded(value, EXACT_DECIMALS)));
    }
    let half = (high - low) / 2.0;
    let round = |number| rounded(number, decimals_of_two_digits(half));
    let is_centred = (low + half - value).abs() <= 1e-6 * half;
    Value::Number(match is_centred {
        true => format!("{} ± {}", round(value), round(half)),
        false => format!("{} ({} to {})", round(value), round(low), round(high)),
    })
}

impl Table {
    /// This table as a paper would have it. Each estimate shares a column with its interval, and is
    /// rounded to that. A column without values is left out.
    ///
    /// The results of runs, sweeps, comparisons and contests have a shorter `paper_table`.
    #[must_use]
    pub fn for_paper(&self) -> Table {
        let names = self.columns();
        let ends_with =
            |column: usize, end| names.get(column).is_some_and(|name| name.ends_with(end));
        let has_interval = |column| ends_with(column + 1, "_low") && ends_with(column + 2, "_high");
        let is_end = |column| ends_with(column, "_low") || ends_with(column, "_high");
        let kept = Vec::from_iter((0..names.len()).filter(|&column| !is_end(column)));
        // A single row without an interval is an exact answer, which keeps its digits.
        let is_one_answer = self.rows().len() == 1 && kept.len() == names.len();

        let heading = |&column: &usize| {
            let words = names[column].replace('_', " ");
            if has_interval(column) { with_interval(&words) } else { words }
        };
        let value = |row: &[Value], column: usize| match row[column..] {
            [Value::Float(value), Value::Float(low), Value::Float(high), ..]
                if has_interval(column) =>
            {
                estimate(value, Some((low, high)))
            }
            [Value::Float(value), ..] if has_interval(column) => estimate(value, None),
            [Value::Float(_), ..] if !is_one_answer => {
                Value::Number(row[column].plain(OTHER_DIGITS))
            }
            _ => row[column].clone(),
        };
        let rows = self.rows().iter();
        let rows = rows.map(|row| kept.iter().map(|&column| value(row, column)).collect());
        let table = Table::with_columns(kept.iter().map(heading).collect(), rows.collect());
        if self.rows().is_empty() { table } else { table.without_empty_columns() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::table::{Format, row};

    #[test]
    fn an_estimate_is_rounded_to_its_interval() {
        let rows = [
            row!["a", 5.30393, 5.28, 5.32786, 1.23456, None::<f64>],
            row!["b", -812.4, -900.0, -701.0, 2.0, None::<f64>],
            row!["c", 1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0, 2.0, None::<f64>],
            row!["d", 7.0, None::<f64>, None::<f64>, 2.0, None::<f64>],
        ];
        let table = Table::new("name,mean,ci_low,ci_high,the_sd,note", rows).for_paper();
        assert_eq!(
            table.render(Format::Csv),
            "name,mean (95% CI),the sd\na,5.304 ± 0.024,1.235\nb,-812 (-900 to -701),2\n\
             c,0.3333 (exact),2\nd,7.00 (no interval),2\n"
        );
    }
}
