//! Fits the kinds of a habit to layouts, or to counts by cell.

pub mod counts;
pub mod cross_validation;
mod effects;
mod kind;
pub mod mixture;
