//! Histograms, intervals and tests. Sums are integers, so their order never matters.

mod estimate;
mod histogram;
#[cfg(feature = "cli")]
mod regression;
mod sequential;

pub(crate) use estimate::{Estimate, Moments, holm, lead_interval, wilson};
pub(crate) use histogram::Histogram;
#[cfg(feature = "cli")]
pub(crate) use regression::Regression;
pub(crate) use sequential::anytime_estimate;
