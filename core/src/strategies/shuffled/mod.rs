//! `random`, `hunt` and `parity`, which shoot in an order that only a hit changes.

pub mod fast;
pub mod hunt;
pub mod order;
pub mod parity;
pub mod random;
