//! The flags that say how to read another program's table.

use crate::base::text::quoted;
use crate::formats::options::TableOptions;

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
    pub fn options(&self) -> TableOptions {
        let mut options = TableOptions::new();
        for (ours, theirs) in &self.columns {
            options = options.column(ours, theirs);
        }
        for (column, value) in &self.filters {
            options = options.rows_where(column, value);
        }
        options
    }
}

fn pair(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((left, right)) => Ok((left.into(), right.into())),
        None => Err(format!("{} has no '='", quoted(text))),
    }
}
