//! The registers of AVX2 and AVX-512.
//!
//! SAFETY, for every block here: only [`super::Simd::with_registers`] gives out these types, and
//! it gives the one whose features the CPU was found to have. Only `look_up` touches memory.

#![allow(unsafe_code)]

use super::lanes::{filled, hidden};
use super::vector::{Register, Vector};
use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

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
/// They work on 128 bits at a time, and this puts the quarters of a 256-bit result in order.
const IN_ORDER: i32 = 0b11_01_10_00;

/// The number of set bits in each of the numbers from 0 to 15.
// SAFETY: any 16 bytes make a register.
const ONES_IN_A_NIBBLE: __m128i =
    unsafe { transmute([0_u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]) };
const LOW_NIBBLES: u32 = 0x0f0f_0f0f;

/// An instruction whose intrinsic the compiler spoils. It takes a product apart, and in a loop does
/// not find it again. It guards a shift that needs no guard, and packs a mask only to unpack it.
macro_rules! instruction {
    ($name:ident, $code:literal, $type:ty, $class:ident, $feature:literal) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $type, b: $type) -> $type {
            let result;
            unsafe {
                asm!(
                    concat!($code, " {}, {}, {}"), lateout($class) result, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags)
                );
            }
            result
        }
    };
}

instruction!(high_products_256, "vpmulhuw", __m256i, ymm_reg, "avx2");
instruction!(high_products_512, "vpmulhuw", __m512i, zmm_reg, "avx512bw");
instruction!(equals_256, "vpcmpeqd", __m256i, ymm_reg, "avx2");
instruction!(halves_equal_256, "vpcmpeqw", __m256i, ymm_reg, "avx2");
instruction!(left_by_lane_256, "vpsllvd", __m256i, ymm_reg, "avx2");

/// `_mm512_mask_shuffle_epi8`, which the compiler would take apart too.
#[inline]
#[target_feature(enable = "avx512bw")]
fn merge_shuffled_512(mut into: __m512i, mask: u64, bytes: __m512i, order: __m512i) -> __m512i {
    unsafe {
        asm!(
            "vpshufb {} {{{}}}, {}, {}", inout(zmm_reg) into, in(kreg) mask, in(zmm_reg) bytes, in(zmm_reg) order,
            options(pure, nomem, nostack, preserves_flags)
        );
    }
    into
}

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
        halves_equal: |a, b| halves_equal_256(a, b);
        bytes_beyond: |a, b| _mm256_subs_epu8(a, b);
        equals: |a, b| equals_256(a, b);
        below: |a, b| _mm256_cmpgt_epi32(b, a);
        min: |a, b| _mm256_min_epi32(a, b);
        max: |a, b| _mm256_max_epi32(a, b);
        rotate_right: |a, b| {
            let wrapped = left_by_lane_256(a, _mm256_sub_epi32(_mm256_set1_epi32(32), b));
            _mm256_or_si256(_mm256_srlv_epi32(a, b), wrapped)
        };
    }

    #[inline(always)]
    fn left(self, count: u32) -> Self {
        Self(unsafe { _mm256_sllv_epi32(self.0, Self::all(count).0) })
    }

    #[inline(always)]
    fn single_bit(self) -> Self {
        Self(unsafe { _mm256_sllv_epi32(Self::all(1).0, self.0) })
    }

    #[inline(always)]
    fn halves_plus_in(self, mask: Self, other: Self) -> Self {
        Self(unsafe { _mm256_add_epi16(self.0, other.and(mask).0) })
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
    fn ones_in_bytes(self) -> Self {
        let (low, high) =
            (self.and(Self::all(LOW_NIBBLES)), self.right(4).and(Self::all(LOW_NIBBLES)));
        unsafe {
            let table = _mm256_broadcastsi128_si256(ONES_IN_A_NIBBLE);
            Self(_mm256_shuffle_epi8(table, low.0)).plus(Self(_mm256_shuffle_epi8(table, high.0)))
        }
    }

    #[inline(always)]
    fn split_wide(values: &[u64]) -> [Self; 2] {
        unsafe {
            let [first, second]: [__m256; 2] = transmute(values.as_chunks::<8>().0[0]);
            let low = _mm256_castps_si256(_mm256_shuffle_ps::<LOW_HALVES>(first, second));
            let high = _mm256_castps_si256(_mm256_shuffle_ps::<HIGH_HALVES>(first, second));
            [
                Self(_mm256_permute4x64_epi64::<IN_ORDER>(low)),
                Self(_mm256_permute4x64_epi64::<IN_ORDER>(high)),
            ]
        }
    }

    #[inline(always)]
    fn multiply_add_wide([low, high]: [Self; 2], factor: u64, addend: u64) -> [Self; 2] {
        unsafe {
            let factor = _mm256_set1_epi64x(factor as i64);
            let low_factor = Self(_mm256_shuffle_epi32::<0b00_00_00_00>(factor));
            let high_factor = Self(_mm256_shuffle_epi32::<0b01_01_01_01>(factor));
            let addend = _mm256_set1_epi64x(addend as i64);
            let first = _mm256_mul_epu32(_mm256_unpacklo_epi32(low.0, low.0), factor);
            let second = _mm256_mul_epu32(_mm256_unpackhi_epi32(low.0, low.0), factor);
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
        // Single loads are quicker than `vpgatherdd` on most CPUs that stop at AVX2.
        // SAFETY: each offset is that of one of the 16 lanes of an entry of `table`.
        unsafe {
            let offsets = hidden(transmute::<Self, [u32; 8]>(offset));
            transmute(filled::<u32, 8>(|lane| {
                *table.as_ptr().cast::<u32>().add(offsets[lane] as usize)
            }))
        }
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
        halves_equal: |a, b| _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b));
        bytes_beyond: |a, b| _mm512_subs_epu8(a, b);
        equals: |a, b| _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
        below: |a, b| _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b));
        min: |a, b| _mm512_min_epi32(a, b);
        max: |a, b| _mm512_max_epi32(a, b);
        rotate_right: |a, b| _mm512_rorv_epi32(a, b);
    }

    #[inline(always)]
    fn halves_replaced(self, mask: Self, other: Self) -> Self {
        Self(unsafe { _mm512_mask_blend_epi16(_mm512_movepi16_mask(mask.0), self.0, other.0) })
    }

    #[inline(always)]
    fn left(self, count: u32) -> Self {
        Self(unsafe { _mm512_sllv_epi32(self.0, Self::all(count).0) })
    }

    #[inline(always)]
    fn single_bit(self) -> Self {
        Self(unsafe { _mm512_sllv_epi32(Self::all(1).0, self.0) })
    }

    #[inline(always)]
    fn halves_plus_in(self, mask: Self, other: Self) -> Self {
        Self(unsafe {
            _mm512_mask_add_epi16(self.0, _mm512_movepi16_mask(mask.0), self.0, other.0)
        })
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
    fn halves_transposed(self, other: Self) -> [Self; 2] {
        // Given the plain form, the compiler picks `vpermt2w`, which on Intel CPUs takes three times as long.
        unsafe {
            let swap = _mm512_set4_epi32(0x0d0c_0f0e, 0x0908_0b0a, 0x0504_0706, 0x0100_0302);
            let high = 0xcccc_cccc_cccc_cccc;
            [
                Self(merge_shuffled_512(self.0, high, other.0, swap)),
                Self(merge_shuffled_512(other.0, !high, self.0, swap)),
            ]
        }
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        let (low, high) =
            (self.and(Self::all(LOW_NIBBLES)), self.right(4).and(Self::all(LOW_NIBBLES)));
        unsafe {
            let table = _mm512_broadcast_i32x4(ONES_IN_A_NIBBLE);
            Self(_mm512_shuffle_epi8(table, low.0)).plus(Self(_mm512_shuffle_epi8(table, high.0)))
        }
    }

    #[inline(always)]
    fn split_wide(values: &[u64]) -> [Self; 2] {
        unsafe {
            let [first, second]: [__m512i; 2] = transmute(values.as_chunks::<16>().0[0]);
            let even =
                Self(_mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30));
            let odd = even.plus(Self::all(1));
            [
                Self(_mm512_permutex2var_epi32(first, even.0, second)),
                Self(_mm512_permutex2var_epi32(first, odd.0, second)),
            ]
        }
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
