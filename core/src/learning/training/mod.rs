//! Natural policy gradient for `lookahead`: the games, their baseline, and the steps.

pub mod critic;
pub mod descent;
pub mod lesson;
