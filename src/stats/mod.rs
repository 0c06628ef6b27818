//! Histograms, intervals and tests. Sums are integers, so their order never matters.

pub(crate) mod adjusted;
mod estimate;
mod histogram;
mod sequential;

pub(crate) use estimate::{Estimate, Moments, holm, lead_interval, wilson};
pub(crate) use histogram::Histogram;
pub(crate) use sequential::anytime_estimate;
