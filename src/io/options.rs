//! What a user says about another program's table.

use super::doubt::Remedy;
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, quoted};

#[derive(Clone, Default)]
pub(crate) struct TableOptions {
    /// Our name for a column, and the file's, in lower case.
    columns: Vec<(String, String)>,
    /// A column in lower case, and a value of the rows to keep.
    filters: Vec<(String, String)>,
    /// The number of the first row and column, where a file gives cells as two numbers.
    pub count_from: Option<u64>,
    /// How a refusal words its remedy, if not as [`Remedy`] prints.
    pub wording: Option<fn(&Remedy) -> String>,
}

impl TableOptions {
    /// Reads the column `theirs` as `ours`, which must be one of `choices`.
    pub fn name_column(&mut self, ours: &str, theirs: &str, choices: &[&str]) -> Result<()> {
        let choices: Vec<_> = choices.iter().map(|&name| (name, name)).collect();
        let ours = choose("column", ours, &choices)?;
        let theirs = theirs.trim().to_lowercase();
        let clash = self.columns.iter().find(|(name, own)| *own == theirs && name != ours);
        if let Some((other, _)) = clash {
            refuse!("the column {} cannot be both '{other}' and '{ours}'", quoted(&theirs));
        }
        self.columns.push((ours.into(), theirs));
        Ok(())
    }

    /// Keeps the rows that have this value, or another that is given for the same column.
    pub fn keep_rows(&mut self, column: &str, value: &str) {
        self.filters.push((column.trim().to_lowercase(), value.trim().into()));
    }

    pub fn filters(&self) -> &[(String, String)] {
        &self.filters
    }

    /// For our own files, whose columns mean what they say.
    pub fn without_names(&self) -> TableOptions {
        TableOptions { columns: Vec::new(), ..self.clone() }
    }

    /// What files may call our column `name`.
    pub fn headings_for(&self, name: &str) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(move |(ours, _)| ours == name).map(|(_, theirs)| &**theirs)
    }

    /// Our name for each of a file's columns. One whose name went to another column has none.
    pub fn names(&self, headings: &[String]) -> Vec<String> {
        let present: Vec<_> =
            self.columns.iter().filter(|(_, theirs)| headings.contains(theirs)).collect();
        let name = |heading: &String| match present.iter().find(|(_, theirs)| theirs == heading) {
            Some((ours, _)) => ours.clone(),
            None if present.iter().any(|(ours, _)| ours == heading) => String::new(),
            None => heading.clone(),
        };
        headings.iter().map(name).collect()
    }

    /// Refuses a column that was asked for and is in none of the files, which have `seen`.
    pub fn check_used(&self, seen: &[String]) -> Result<()> {
        let names = self.names(seen);
        let named = self.columns.iter().map(|(_, theirs)| theirs);
        let filtered = self.filters.iter().map(|(column, _)| column);
        let mut wanted = named.chain(filtered.filter(|column| !names.contains(column)));
        if let Some(absent) = wanted.find(|column| !seen.contains(column)) {
            let seen = super::reader::listed(seen);
            refuse!("there is no column {}; the columns seen are {seen}", quoted(absent));
        }
        Ok(())
    }

    pub fn advice(&self, remedy: &Remedy) -> String {
        self.wording.map_or_else(|| remedy.to_string(), |wording| wording(remedy))
    }

    /// Nothing where the user has no way to name a column.
    pub fn advice_on_missing(&self, ours: &str) -> Option<String> {
        let remedy = Remedy::Name { ours: ours.into(), theirs: None };
        let advice = self.wording?(&remedy);
        Some(format!("if one of them is it, {advice}"))
    }
}
