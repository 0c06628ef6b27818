//! The flags that say how to read another program's table.

use super::terminal::note;
use crate::base::error::Result;
use crate::base::text::{excerpt, quoted};
use crate::io::doubt::{Doubts, Remedy};
use crate::io::options::TableOptions;

#[derive(clap::Args)]
pub(super) struct ColumnArgs {
    /// Read a column under one of our names; may be repeated
    #[arg(long = "column", value_name = "OURS=THEIRS", value_parser = pair)]
    columns: Vec<(String, String)>,
    /// Keep only the rows with this value; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = pair)]
    filters: Vec<(String, String)>,
}

impl ColumnArgs {
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() && self.filters.is_empty()
    }

    /// `names` are the columns that the command reads.
    pub fn options(&self, names: &[&str]) -> Result<TableOptions> {
        let mut options = TableOptions::default();
        options.wording = Some(as_flag);
        for (ours, theirs) in &self.columns {
            options.name_column(ours, theirs, names)?;
        }
        for (column, value) in &self.filters {
            options.keep_rows(column, value);
        }
        Ok(options)
    }
}

pub(super) fn warn(doubts: &Doubts) {
    for doubt in doubts.take() {
        note(&format!("warning: {}", doubt.sentence(as_flag(&doubt.remedy))));
    }
}

fn pair(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((left, right)) => Ok((left.into(), right.into())),
        None => Err(format!("{} has no '='", quoted(text))),
    }
}

fn as_flag(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Name { ours, theirs } => {
            format!("add --column {ours}={}", shell_word(theirs.as_deref().unwrap_or("NAME")))
        }
        Remedy::Filter { column, value } => {
            format!("choose rows, as with --where {}={}", shell_word(column), shell_word(value))
        }
        Remedy::CountFrom => "add --count-from 0 or --count-from 1".into(),
    }
}

fn shell_word(text: &str) -> String {
    let text = excerpt(text, 60);
    shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from)
}
