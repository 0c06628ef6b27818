//! What everything else stands on: random streams, vectors, errors and words.

pub(crate) mod bits;
pub(crate) mod control;
pub(crate) mod error;
pub(crate) mod game_numbers;
pub(crate) mod number;
pub(crate) mod prefetch;
pub(crate) mod rng;
pub(crate) mod simd;
pub(crate) mod stop;
pub(crate) mod text;
