//! Sixteen floats that are worked on at once.
//!
//! Only `+ - * /` and square roots are used, in a fixed order, so every CPU gives the same bits.

use crate::base::simd::{filled, hidden};
use std::ops;

pub(crate) const CHUNK: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Chunk(pub [f32; CHUNK]);

impl Chunk {
    pub const ZERO: Chunk = Chunk([0.0; CHUNK]);
    pub const ONE: Chunk = Chunk([1.0; CHUNK]);

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Chunk {
        Chunk(filled(|lane| change(self.0[lane])))
    }

    #[inline(always)]
    pub fn zip(self, other: Chunk, join: impl Fn(f32, f32) -> f32) -> Chunk {
        Chunk(filled(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub fn at_least(self, least: f32) -> Chunk {
        self.map(|value| if value > least { value } else { least })
    }

    #[inline(always)]
    pub fn at_most(self, most: f32) -> Chunk {
        self.map(|value| if value < most { value } else { most })
    }

    #[inline(always)]
    pub fn squared(self) -> Chunk {
        self * self
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        // Hidden, or the compiler would start from this sum and use no vectors before it.
        let lanes = hidden(self).0;
        let quarters: [f32; 4] =
            filled(|at| (lanes[at] + lanes[at + 4]) + (lanes[at + 8] + lanes[at + 12]));
        (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
    }
}

macro_rules! chunk_operator {
    ($trait:ident, $method:ident, $sign:tt) => {
        impl ops::$trait for Chunk {
            type Output = Chunk;

            #[inline(always)]
            fn $method(self, other: Chunk) -> Chunk {
                self.zip(other, |value, other| value $sign other)
            }
        }

        impl ops::$trait<f32> for Chunk {
            type Output = Chunk;

            #[inline(always)]
            fn $method(self, other: f32) -> Chunk {
                self.map(|value| value $sign other)
            }
        }
    };
}

chunk_operator!(Add, add, +);
chunk_operator!(Sub, sub, -);
chunk_operator!(Mul, mul, *);
chunk_operator!(Div, div, /);
