//! Keeps only the rows that have given values.

use super::record::{Column, is_empty, without_zero_decimals};
use crate::base::number::whole_number;
use crate::base::text::{joined, quoted};
use crate::formats::messages::listed;

const MOST_REMEMBERED: usize = 31;

pub(super) struct Filter {
    pub column: Column,
    /// In lower case.
    wanted: Vec<String>,
    /// Some values of the rows that it left out.
    rejected: Vec<String>,
}

impl Filter {
    /// One filter for each column of the `conditions` that is among a table's `headings`, or our
    /// `names` for them.
    pub fn all(
        conditions: &[(String, String)],
        headings: &[String],
        names: &[String],
    ) -> Vec<Self> {
        let mut filters: Vec<Filter> = Vec::new();
        for (name, value) in conditions {
            let place = |names: &[String]| names.iter().position(|other| other == name);
            let Some(column) = place(headings).or(place(names)).map(Column) else { continue };
            let value = value.to_lowercase();
            match filters.iter_mut().find(|filter| filter.column == column) {
                Some(filter) => filter.wanted.push(value),
                None => filters.push(Filter { column, wanted: vec![value], rejected: Vec::new() }),
            }
        }
        filters
    }

    /// Whether to keep a row that has this `value` in the column.
    pub fn keeps(&mut self, value: &str) -> bool {
        let text = value.to_lowercase();
        // A spreadsheet may have turned 1 into 1.0.
        let number = whole_number(without_zero_decimals(&text)).filter(|&number| number < u64::MAX);
        let is_same = |wanted: &String| {
            let is_same_number = number.is_some() && wanted.parse().ok() == number;
            *wanted == text || is_same_number || wanted.is_empty() && is_empty(value)
        };
        let keeps = self.wanted.iter().any(is_same);
        if !keeps && self.rejected.len() < MOST_REMEMBERED && !self.rejected.contains(&text) {
            self.rejected.push(text);
        }
        keeps
    }

    /// What it wanted in the column, and what it saw.
    pub fn describe(&self, heading: &str) -> String {
        let wanted = joined(self.wanted.iter().map(|value| quoted(value)), " or ");
        let heading = quoted(heading);
        if self.rejected.is_empty() {
            return format!("{wanted} in {heading}");
        }
        format!("{wanted} in {heading} (seen: {})", listed(&self.rejected))
    }
}
