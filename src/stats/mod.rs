//! Histograms, intervals and tests. Sums are integers, so their order never matters.

mod estimate;
mod histogram;

pub(crate) use estimate::{Estimate, Moments, holm};
pub(crate) use histogram::Histogram;
