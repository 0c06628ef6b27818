//! What everything else stands on: random streams, vectors, errors and words.

pub(crate) mod bits;
pub mod control;
pub mod error;
pub mod game_numbers;
pub mod message;
pub mod number;
pub mod pool;
pub(crate) mod prefetch;
pub mod regression;
pub mod rng;
pub mod simd;
pub mod stop;
pub mod text;
