//! The numerical work of fitting a habit to layouts, and of training `lookahead`.

pub mod habit;
pub mod training;
