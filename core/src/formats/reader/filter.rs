//! Keeps only the rows that have given values.

use super::{Column, Reader, listed};
use crate::base::error::{Error, bad_input};
use crate::base::number::whole_number;
use crate::base::text::{joined, quoted};

const MOST_REMEMBERED: usize = 31;

pub(super) struct Filter {
    pub column: Column,
    /// In lower case.
    wanted: Vec<String>,
    /// Some values of the rows that it left out.
    rejected: Vec<String>,
}

impl Filter {
    /// One filter for each of these columns that the table has.
    pub fn all(reader: &Reader, conditions: &[(String, String)]) -> Vec<Filter> {
        let mut filters: Vec<Filter> = Vec::new();
        for (name, value) in conditions {
            let place = |names: &[String]| names.iter().position(|own| own == name);
            let Some(index) = place(&reader.headings).or(place(&reader.names)) else { continue };
            let value = value.to_lowercase();
            match filters.iter_mut().find(|filter| filter.column.0 == index) {
                Some(filter) => filter.wanted.push(value),
                None => {
                    let column = Column(index);
                    filters.push(Filter { column, wanted: vec![value], rejected: Vec::new() });
                }
            }
        }
        filters
    }

    pub fn keeps(&mut self, record: &csv::ByteRecord) -> bool {
        let text = super::value(record, self.column).to_lowercase();
        // A spreadsheet may have turned 1 into 1.0.
        let number = whole_number(&text).filter(|&number| number < u64::MAX);
        let is_same = |wanted: &String| {
            *wanted == text || number.is_some() && wanted.parse::<u64>().ok() == number
        };
        let keeps = self.wanted.iter().any(is_same);
        if !keeps && self.rejected.len() < MOST_REMEMBERED && !self.rejected.contains(&text) {
            self.rejected.push(text);
        }
        keeps
    }
}

pub(super) fn nothing_kept(reader: &Reader) -> Error {
    let describe = |filter: &Filter| {
        let heading = quoted(&reader.headings[filter.column.0]);
        let wanted = joined(filter.wanted.iter().map(|value| quoted(value)), " or ");
        if filter.rejected.is_empty() {
            return format!("{wanted} in {heading}");
        }
        format!("{wanted} in {heading} (seen: {})", listed(&filter.rejected))
    };
    let conditions = joined(reader.filters.iter().map(describe), " and ");
    bad_input!("{}: no row has {conditions}", reader.file)
}
