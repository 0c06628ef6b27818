//! `random`, `hunt` and `parity`, which shoot in an order that only a hit changes.

pub(crate) mod fast;
pub(crate) mod hunt;
pub(crate) mod order;
pub(crate) mod parity;
pub(crate) mod random;
