//! A register in plain Rust, as wide as those of SSE2, NEON and WebAssembly.

use super::filled;
use super::vector::{Register, Vector};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Portable([u32; 4]);

macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $value:expr;)+) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            for lane in 0..self.0.len() {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                self.0[lane] = $value;
            }
            self
        }
    )+};
}

// SAFETY: it is only its lanes, with no padding.
#[allow(unsafe_code)]
unsafe impl Register for Portable {
    const HAS_WIDE_ARITHMETIC: bool = false;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn all(value: u32) -> Self {
        Portable([value; 4])
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != [0; 4]
    }

    lane_by_lane! {
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        plus: |a, b| a.wrapping_add(b);
        minus: |a, b| a.wrapping_sub(b);
        times_small: |a, b| u32::from((a as u16).wrapping_mul(b as u16));
        equals: |a, b| u32::from(a == b).wrapping_neg();
        below: |a, b| u32::from((a as i32) < b as i32).wrapping_neg();
        min: |a, b| (a as i32).min(b as i32) as u32;
        max: |a, b| (a as i32).max(b as i32) as u32;
        left_by_lane: |a, b| a.wrapping_shl(b);
        rotate_right: |a, b| a.rotate_right(b);
    }

    #[inline(always)]
    fn left(self, count: u32) -> Self {
        self.left_by_lane(Self::all(count))
    }

    #[inline(always)]
    fn right(self, count: u32) -> Self {
        Portable(self.0.map(|value| value.wrapping_shr(count)))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Portable(self.0.map(|value| (value as i32 as f32).to_bits()))
    }

    #[inline(always)]
    fn multiply_add_wide([low, high]: [Self; 2], factor: u64, addend: u64) -> [Self; 2] {
        let wide: [u64; 4] = filled(|lane| {
            let value = u64::from(low.0[lane]) | u64::from(high.0[lane]) << 32;
            value.wrapping_mul(factor).wrapping_add(addend)
        });
        [Portable(wide.map(|value| value as u32)), Portable(wide.map(|value| (value >> 32) as u32))]
    }

    #[inline(always)]
    fn look_up(self, table: &[Vector<Self>], half: usize) -> Self {
        let last = table.len() - 1;
        Portable(filled(|lane| table[last.min(self.0[lane] as usize)].0[half].0[lane]))
    }
}
