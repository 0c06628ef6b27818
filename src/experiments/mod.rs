//! The questions that are answered with runs, or with their saved results.

pub(crate) mod bounds;
pub(crate) mod compare;
pub(crate) mod contest;
pub mod defaults;
pub(crate) mod learn;
pub(crate) mod merge;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod sweep;
