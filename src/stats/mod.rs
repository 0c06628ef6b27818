//! Histograms, intervals and tests. Sums are integers, so their order never matters.

pub(crate) mod adjusted;
mod estimate;
mod histogram;
mod proportions;
mod sequential;
mod student;

pub(crate) use estimate::{Estimate, Moments, holm};
pub(crate) use histogram::Histogram;
pub(crate) use proportions::{lead_interval, wilson};
pub(crate) use sequential::anytime_estimate;
