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
    /// Leave a column unread, though it looks as if it matters; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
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
        self.ignore.iter().fold(options, |options, column| options.ignore(column))
    }
}

/// The same, for a table of cells.
#[derive(clap::Args)]
pub(super) struct CellColumnArgs {
    #[command(flatten)]
    columns: ColumnArgs,
    /// The first number, in a file that gives cells by row and column, or numbers them
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u64).range(0..=1))]
    count_from: Option<u64>,
}

impl CellColumnArgs {
    pub fn options(&self) -> TableOptions {
        self.count_from.into_iter().fold(self.columns.options(), TableOptions::count_from)
    }
}

fn pair(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((left, right)) => Ok((left.into(), right.into())),
        None => Err(format!("{} has no '='", quoted(text))),
    }
}
