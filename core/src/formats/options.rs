//! What a user says about another program's table.

use super::messages::listed;
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, quoted};

/// How to read another program's table, for `compare`, `Learn::from_table` and
/// [`History::add_file`](crate::History::add_file). Letter case does not matter in a column's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TableOptions {
    /// Our name for a column, and the file's, in lower case.
    columns: Vec<(String, String)>,
    /// A column in lower case, and a value of the rows to keep.
    filters: Vec<(String, String)>,
    /// Columns to leave unread, in lower case.
    ignored: Vec<String>,
    /// The first number, where a file gives cells by numbers.
    pub(crate) count_from: Option<u64>,
}

impl TableOptions {
    /// Reads tables as they are.
    pub fn new() -> TableOptions {
        TableOptions::default()
    }

    /// Reads the file's column `theirs` as `ours`, such as `moves` as `shots`.
    pub fn column(mut self, ours: &str, theirs: &str) -> TableOptions {
        self.columns.push((ours.trim().to_lowercase(), theirs.trim().to_lowercase()));
        self
    }

    /// Keeps only the rows where `column` has this value, or another that is given for it. Messages
    /// call this setting `where`.
    pub fn rows_where(mut self, column: &str, value: &str) -> TableOptions {
        self.filters.push((column.trim().to_lowercase(), value.trim().into()));
        self
    }

    /// Leaves a column unread. Without this, a file is refused if it has a column that looks as if
    /// it would change the result.
    pub fn ignore(mut self, column: &str) -> TableOptions {
        self.ignored.push(column.trim().to_lowercase());
        self
    }

    /// Sets the first number, 0 or 1, where a file gives a cell by its row and column, or by its
    /// place in reading order.
    pub fn count_from(self, first: u64) -> TableOptions {
        TableOptions { count_from: Some(first), ..self }
    }

    /// Refuses what makes no sense for a reader of the columns `names`.
    #[doc(hidden)]
    pub fn check(&self, names: &[&str]) -> Result<()> {
        let choices: Vec<_> = names.iter().map(|&name| (name, ())).collect();
        for (ours, theirs) in &self.columns {
            choose("column", ours, &choices)?;
            if let Some((other, _)) =
                self.columns.iter().find(|(name, heading)| heading == theirs && name != ours)
            {
                refuse!(
                    "the column {} cannot be both '{ours}' and {}; give it only one meaning",
                    quoted(theirs),
                    quoted(other)
                );
            }
        }
        if let Some(first @ 2..) = self.count_from {
            refuse!("rows and columns count from 0 or 1, not from {first}");
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn filters(&self) -> &[(String, String)] {
        &self.filters
    }

    /// For our own files, whose columns mean what they say.
    #[doc(hidden)]
    pub fn without_names(&self) -> TableOptions {
        TableOptions { columns: Vec::new(), ignored: Vec::new(), ..self.clone() }
    }

    pub(crate) fn ignores(&self, heading: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == heading)
    }

    /// What files may call our column `name`.
    pub(crate) fn headings_for(&self, name: &str) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(move |(ours, _)| ours == name).map(|(_, theirs)| &**theirs)
    }

    /// Our name for each of a file's columns. One has none if it is ignored, or if its name went
    /// to another column.
    pub(crate) fn names(&self, headings: &[String]) -> Vec<String> {
        let present: Vec<_> =
            self.columns.iter().filter(|(_, theirs)| headings.contains(theirs)).collect();
        let name = |heading: &String| match present.iter().find(|(_, theirs)| theirs == heading) {
            Some((ours, _)) => ours.clone(),
            None if self.ignores(heading) => String::new(),
            None if present.iter().any(|(ours, _)| ours == heading) => String::new(),
            None => heading.clone(),
        };
        headings.iter().map(name).collect()
    }

    /// Refuses a column that was asked for and is in none of the files, which have `seen`.
    #[doc(hidden)]
    pub fn check_used(&self, seen: &[String]) -> Result<()> {
        let names = self.names(seen);
        let named = self.columns.iter().map(|(_, theirs)| theirs).chain(&self.ignored);
        let filtered = self.filters.iter().map(|(column, _)| column);
        let mut wanted = named.chain(filtered.filter(|column| !names.contains(column)));
        if let Some(absent) = wanted.find(|column| !seen.contains(column)) {
            let seen = listed(seen);
            refuse!("there is no column {}; the columns seen are {seen}", quoted(absent));
        }
        Ok(())
    }
}
