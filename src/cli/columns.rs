//! The flags that say how to read another program's table.

use crate::base::text::quoted;
use crate::formats::options::TableOptions;

#[derive(clap::Args)]
pub(super) struct ColumnArgs {
    /// Read the file's column THEIRS as the column that battlesim calls OURS. May be repeated
    #[arg(long = "column", value_name = "OURS=THEIRS", value_parser = pair)]
    columns: Vec<(String, String)>,
    /// Read only the rows that have this value in this column. May be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = pair)]
    filters: Vec<(String, String)>,
    /// Ignore a column that battlesim would otherwise ask about. May be repeated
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
    /// Whether the file counts from 0 or from 1, if it gives cells as numbers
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
