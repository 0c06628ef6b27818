//! `random`, `hunt` and `parity`, which shoot in an order that only a hit changes.
//!
//! Each has a module, and all use `order`. `fast` takes the same shots in many games at once.

pub(crate) mod fast;
pub(crate) mod hunt;
pub(crate) mod order;
pub(crate) mod parity;
pub(crate) mod random;

/// Which of the three strategies is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Random,
    Hunt,
    Parity,
}
