//! The register that every CPU of its kind has: that of SSE2, NEON or WebAssembly.

use super::lanes::{filled, hidden};
use super::vector::{Register, Vector};
use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16, u16x8, u32x4};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Portable(u32x4);

/// Each operation sees the register as the type that it names.
macro_rules! lane_by_lane {
    ($($name:ident: $type:ty, |$a:ident, $b:ident| $value:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b): ($type, $type) = (cast(self.0), cast(other.0));
            Portable(cast($value))
        }
    )+};
}

// SAFETY: it is only its lanes, with no padding.
#[allow(unsafe_code)]
unsafe impl Register for Portable {
    const HAS_WIDE_ARITHMETIC: bool = false;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        super::level::with_portable(work)
    }

    #[inline(always)]
    fn all(value: u32) -> Self {
        Portable(u32x4::splat(value))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != u32x4::ZERO
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.0.to_bitmask()
    }

    lane_by_lane! {
        and: u32x4, |a, b| a & b;
        or: u32x4, |a, b| a | b;
        xor: u32x4, |a, b| a ^ b;
        plus: u32x4, |a, b| a + b;
        minus: u32x4, |a, b| a - b;
        times_small: u16x8, |a, b| a * b;
        halves_times_high: u16x8, |a, b| a.mul_keep_high(b);
        halves_below: i16x8, |a, b| a.simd_lt(b);
        halves_equal: i16x8, |a, b| a.simd_eq(b);
        bytes_beyond: u8x16, |a, b| a.saturating_sub(b);
        equals: i32x4, |a, b| a.simd_eq(b);
        below: i32x4, |a, b| a.simd_lt(b);
        min: i32x4, |a, b| a.min(b);
        max: i32x4, |a, b| a.max(b);
        rotate_right: [u32; 4], |a, b| filled::<u32, 4>(|lane| a[lane].rotate_right(b[lane]));
    }

    #[inline(always)]
    fn left(self, count: u32) -> Self {
        Portable(self.0 << count)
    }

    #[inline(always)]
    fn right(self, count: u32) -> Self {
        Portable(self.0 >> count)
    }

    #[inline(always)]
    fn halves_plus_in(self, mask: Self, other: Self) -> Self {
        Portable(cast(cast::<_, u16x8>(self.0) + cast::<_, u16x8>(other.0 & mask.0)))
    }

    /// Through the float -2^n, for SSE2 and WebAssembly cannot shift each lane by its own count.
    #[inline(always)]
    fn single_bit(self) -> Self {
        let power: f32x4 = cast((self.0 << 23) + u32x4::splat((-1.0_f32).to_bits()));
        Portable(cast(i32x4::ZERO - power.fast_trunc_int()))
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Portable(cast(cast::<_, i32x4>(self.0).round_float()))
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        let repeated = |byte: u32| u32x4::splat(byte * 0x0101_0101);
        let twos = self.0 - (self.0 >> 1 & repeated(0x55));
        let fours: u32x4 = (twos & repeated(0x33)) + (twos >> 2 & repeated(0x33));
        Portable((fours + (fours >> 4)) & repeated(0x0f))
    }

    #[inline(always)]
    fn split_wide(values: &[u64]) -> [Self; 2] {
        [0, 32].map(|shift| Portable(u32x4::new(filled(|lane| (values[lane] >> shift) as u32))))
    }

    #[inline(always)]
    fn multiply_add_wide(halves: [Self; 2], factor: u64, addend: u64) -> [Self; 2] {
        let [low, high] = halves.map(|half| half.0.to_array());
        let wide: [u64; 4] = filled(|lane| {
            let value = u64::from(low[lane]) | u64::from(high[lane]) << 32;
            value.wrapping_mul(factor).wrapping_add(addend)
        });
        Self::split_wide(&wide)
    }

    #[inline(always)]
    fn look_up(self, table: &[Vector<Self>], half: usize) -> Self {
        // Hidden, for the compiler would take longer to get the lanes from the register.
        let (indices, last) = (hidden(self.0.to_array()), &table[table.len() - 1]);
        let entry = |lane: usize| table.get(indices[lane] as usize).unwrap_or(last);
        Portable(u32x4::new(filled(|lane| entry(lane).0[half].0.as_array()[lane])))
    }
}
