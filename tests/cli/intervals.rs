//! Intervals claim no more than the data support.
