//! What a strategy is made ready for.

use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::rules::Rules;

/// The rules to play under, the instruction set to use, and what cuts long work short.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub rules: &'a Rules,
    pub simd: Simd,
    pub stop: &'a Stop,
}
