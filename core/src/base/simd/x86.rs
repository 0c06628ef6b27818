//! The registers of AVX2 and AVX-512.
//!
//! SAFETY, for every block here: only [`super::Simd::with_registers`] gives out these types, and
//! it gives the one whose features the CPU was found to have. Only the gathers touch memory.

#![allow(unsafe_code)]

use super::vector::{Register, Vector};
use std::arch::asm;
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx512(__m512i);

macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $value:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            Self(unsafe { $value })
        }
    )+};
}

/// Shuffles that take the low and the high halves of the 64-bit lanes of two registers.
const LOW_HALVES: i32 = 0b10_00_10_00;
const HIGH_HALVES: i32 = 0b11_01_11_01;

/// The compiler takes the intrinsic for `vpmulhuw` apart, and in a loop it does not find it again.
macro_rules! high_products {
    ($name:ident, $type:ty, $class:ident, $feature:literal) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $type, b: $type) -> $type {
            let products;
            unsafe {
                asm!(
                    "vpmulhuw {}, {}, {}", lateout($class) products, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags)
                );
            }
            products
        }
    };
}

high_products!(high_products_256, __m256i, ymm_reg, "avx2");
high_products!(high_products_512, __m512i, zmm_reg, "avx512bw");

/// The index of the last entry of `table`, in which any lane's offset fits an `i32`.
#[inline(always)]
fn last_entry<T>(table: &[T]) -> u32 {
    assert!((1..1 << 24).contains(&table.len()));
    table.len() as u32 - 1
}

// SAFETY: it is only its lanes, with no padding.
unsafe impl Register for Avx2 {
    const HAS_WIDE_ARITHMETIC: bool = true;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        unsafe { super::level::with_avx2(work) }
    }

    #[inline(always)]
    fn all(value: u32) -> Self {
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
    }

    lane_by_lane! {
        and: |a, b| _mm256_and_si256(a, b);
        or: |a, b| _mm256_or_si256(a, b);
        xor: |a, b| _mm256_xor_si256(a, b);
        plus: |a, b| _mm256_add_epi32(a, b);
        minus: |a, b| _mm256_sub_epi32(a, b);
        times_small: |a, b| _mm256_mullo_epi16(a, b);
        halves_times_high: |a, b| high_products_256(a, b);
        halves_below: |a, b| _mm256_cmpgt_epi16(b, a);
        halves_min: |a, b| _mm256_min_epi16(a, b);
        bytes_beyond: |a, b| _mm256_subs_epu8(a, b);
        equals: |a, b| _mm256_cmpeq_epi32(a, b);
        below: |a, b| _mm256_cmpgt_epi32(b, a);
        min: |a, b| _mm256_min_epi32(a, b);
        max: |a, b| _mm256_max_epi32(a, b);
        left_by_lane: |a, b| _mm256_sllv_epi32(a, b);
        rotate_right: |a, b| {
            let wrapped = _mm256_sllv_epi32(a, _mm256_sub_epi32(_mm256_set1_epi32(32), b));
            _mm256_or_si256(_mm256_srlv_epi32(a, b), wrapped)
        };
    }

    #[inline(always)]
    fn left(self, count: u32) -> Self {
        self.left_by_lane(Self::all(count))
    }

    #[inline(always)]
    fn right(self, count: u32) -> Self {
        Self(unsafe { _mm256_srlv_epi32(self.0, Self::all(count).0) })
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(self.0)) })
    }

    #[inline(always)]
    fn multiply_add_wide([low, high]: [Self; 2], factor: u64, addend: u64) -> [Self; 2] {
        let (low_factor, high_factor) =
            (Self::all(factor as u32), Self::all((factor >> 32) as u32));
        unsafe {
            let addend = _mm256_set1_epi64x(addend as i64);
            let first = _mm256_mul_epu32(_mm256_unpacklo_epi32(low.0, low.0), low_factor.0);
            let second = _mm256_mul_epu32(_mm256_unpackhi_epi32(low.0, low.0), low_factor.0);
            let first = _mm256_castsi256_ps(_mm256_add_epi64(first, addend));
            let second = _mm256_castsi256_ps(_mm256_add_epi64(second, addend));
            let new_low = Self(_mm256_castps_si256(_mm256_shuffle_ps::<LOW_HALVES>(first, second)));
            let carry = Self(_mm256_castps_si256(_mm256_shuffle_ps::<HIGH_HALVES>(first, second)));
            let from_low = Self(_mm256_mullo_epi32(low.0, high_factor.0));
            let from_high = Self(_mm256_mullo_epi32(high.0, low_factor.0));
            [new_low, carry.plus(from_low).plus(from_high)]
        }
    }

    #[inline(always)]
    fn look_up(self, table: &[Vector<Self>], half: usize) -> Self {
        let entry = Self(unsafe { _mm256_min_epu32(self.0, Self::all(last_entry(table)).0) });
        let lane = Self(unsafe { _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7) });
        let offset = entry.left(4).plus(lane).plus(Self::all(8 * (half % 2) as u32));
        // SAFETY: each offset is that of one of the 16 lanes of an entry of `table`.
        Self(unsafe { _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), offset.0) })
    }
}

// SAFETY: it is only its lanes, with no padding.
unsafe impl Register for Avx512 {
    const HAS_WIDE_ARITHMETIC: bool = true;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        unsafe { super::level::with_avx512(work) }
    }

    #[inline(always)]
    fn all(value: u32) -> Self {
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        unsafe { _mm512_movepi32_mask(self.0).into() }
    }

    lane_by_lane! {
        and: |a, b| _mm512_and_epi32(a, b);
        or: |a, b| _mm512_or_epi32(a, b);
        xor: |a, b| _mm512_xor_epi32(a, b);
        plus: |a, b| _mm512_add_epi32(a, b);
        minus: |a, b| _mm512_sub_epi32(a, b);
        times_small: |a, b| _mm512_mullo_epi16(a, b);
        halves_times_high: |a, b| high_products_512(a, b);
        halves_below: |a, b| _mm512_movm_epi16(_mm512_cmplt_epi16_mask(a, b));
        halves_min: |a, b| _mm512_min_epi16(a, b);
        bytes_beyond: |a, b| _mm512_subs_epu8(a, b);
        equals: |a, b| _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
        below: |a, b| _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b));
        min: |a, b| _mm512_min_epi32(a, b);
        max: |a, b| _mm512_max_epi32(a, b);
        left_by_lane: |a, b| _mm512_sllv_epi32(a, b);
        rotate_right: |a, b| _mm512_rorv_epi32(a, b);
    }

    #[inline(always)]
    fn left(self, count: u32) -> Self {
        self.left_by_lane(Self::all(count))
    }

    #[inline(always)]
    fn right(self, count: u32) -> Self {
        Self(unsafe { _mm512_srlv_epi32(self.0, Self::all(count).0) })
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(unsafe { _mm512_castps_si512(_mm512_cvtepi32_ps(self.0)) })
    }

    #[inline(always)]
    fn multiply_add_wide([low, high]: [Self; 2], factor: u64, addend: u64) -> [Self; 2] {
        unsafe {
            let factor = _mm512_set1_epi64(factor as i64);
            let addend = _mm512_set1_epi64(addend as i64);
            let first = _mm512_mullo_epi64(_mm512_unpacklo_epi32(low.0, high.0), factor);
            let second = _mm512_mullo_epi64(_mm512_unpackhi_epi32(low.0, high.0), factor);
            let first = _mm512_castsi512_ps(_mm512_add_epi64(first, addend));
            let second = _mm512_castsi512_ps(_mm512_add_epi64(second, addend));
            [
                Self(_mm512_castps_si512(_mm512_shuffle_ps::<LOW_HALVES>(first, second))),
                Self(_mm512_castps_si512(_mm512_shuffle_ps::<HIGH_HALVES>(first, second))),
            ]
        }
    }

    #[inline(always)]
    fn look_up(self, table: &[Vector<Self>], half: usize) -> Self {
        let entry = Self(unsafe { _mm512_min_epu32(self.0, Self::all(last_entry(table)).0) });
        let lane =
            unsafe { _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) };
        let offset = entry.left(5).plus(Self(lane)).plus(Self::all(16 * (half % 2) as u32));
        // SAFETY: each offset is that of one of the 32 lanes of an entry of `table`.
        Self(unsafe { _mm512_i32gather_epi32::<4>(offset.0, table.as_ptr().cast()) })
    }
}
