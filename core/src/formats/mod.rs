//! Reads and writes tables, and the files of layouts, shots, habits and weights.

pub mod cell_counts;
mod cells;
pub mod exact_report;
pub mod grids;
pub mod habit;
pub mod history_csv;
pub mod ignored;
pub mod json;
pub mod layouts;
mod messages;
pub mod options;
pub mod reader;
pub mod sealed;
pub mod shots;
pub mod table;
