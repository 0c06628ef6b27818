//! Reads and writes tables, and the files of layouts, shots, habits and weights.
//!
//! `reader` reads every table, and `table` writes them. Each kind of file has a module on top of
//! those, such as `layouts`, `shots` and `cell_counts`. Habits and weights go through `json`.

mod berth_columns;
pub mod cell_counts;
mod cells;
mod drawing_file;
pub(crate) mod exact_report;
pub(crate) mod grids;
pub(crate) mod habit;
pub(crate) mod history_csv;
pub mod ignored;
pub(crate) mod json;
pub mod layouts;
pub mod log;
pub mod markup;
mod messages;
pub mod options;
pub mod paper;
pub mod reader;
pub mod sealed;
pub mod shots;
mod solve_report;
pub mod table;
#[cfg(test)]
mod tests;
