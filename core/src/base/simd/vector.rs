//! Explicit vectors of 32-bit lanes, whose speed does not hang on what the compiler can see.

#![allow(unsafe_code)]

use std::{ops, slice};

/// What an instruction set must do, lane by lane. [`Vector`] says what each operation means.
///
/// # Safety
///
/// In memory, the type must be nothing but an array of `u32`.
pub unsafe trait Register: Copy + 'static {
    /// Whether 64-bit products and rotations are quicker in these registers than one at a time.
    const HAS_WIDE_ARITHMETIC: bool;

    /// Calls `work`, which must be `#[inline(always)]`, compiled for this instruction set.
    fn run<T>(work: impl FnOnce() -> T) -> T;

    fn all(value: u32) -> Self;
    fn any(self) -> bool;
    fn top_bits(self) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times_small(self, other: Self) -> Self;
    fn halves_times_high(self, other: Self) -> Self;
    fn halves_below(self, other: Self) -> Self;
    fn halves_equal(self, other: Self) -> Self;
    fn halves_plus_in(self, mask: Self, other: Self) -> Self;
    #[inline(always)]
    fn halves_replaced(self, mask: Self, other: Self) -> Self {
        self.xor(self.xor(other).and(mask))
    }
    #[inline(always)]
    fn halves_transposed(self, other: Self) -> [Self; 2] {
        let (low, high) = (Self::all(0xffff), Self::all(0xffff_0000));
        [self.and(low).or(other.left(16)), self.right(16).or(other.and(high))]
    }
    fn bytes_beyond(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn below(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn left(self, count: u32) -> Self;
    fn right(self, count: u32) -> Self;
    fn single_bit(self) -> Self;
    fn rotate_right(self, counts: Self) -> Self;
    /// The bits of the `f32` that is nearest to each lane as an `i32`.
    fn float_bits(self) -> Self;
    fn ones_in_bytes(self) -> Self;
    fn split_wide(values: &[u64]) -> [Self; 2];
    fn multiply_add_wide(halves: [Self; 2], factor: u64, addend: u64) -> [Self; 2];
    /// Lane `n` of register `half` of the entry of `table` that lane `n` names, or of the last.
    fn look_up(self, table: &[Vector<Self>], half: usize) -> Self;
}

/// Lanes of 32 bits, in two registers, so that one is worked on while the other waits for a result.
///
/// Arithmetic wraps, comparisons are signed, and a shift must be by less than 32. A *mask* has all
/// ones in the lanes where something holds, and zero in the others.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector<R>(pub(super) [R; 2]);

macro_rules! lane_by_lane {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident = $operation:ident;)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> Self {
            Vector([self.0[0].$operation(other.0[0]), self.0[1].$operation(other.0[1])])
        }
    )+};
}

impl<R: Register> Vector<R> {
    pub const LANES: usize = size_of::<[R; 2]>() / size_of::<u32>();

    #[inline(always)]
    pub fn all(value: u32) -> Self {
        Vector([R::all(value); 2])
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::all(0)
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[u32] {
        // SAFETY: `Register` promises that these bytes are lanes.
        unsafe { slice::from_raw_parts(self.0.as_ptr().cast(), Self::LANES) }
    }

    #[inline(always)]
    pub fn lanes_mut(&mut self) -> &mut [u32] {
        // SAFETY: as above, and any values make a register.
        unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), Self::LANES) }
    }

    /// Whether some lane is not zero.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0[0].or(self.0[1]).any()
    }

    /// The top bit of each lane, that of the first lowest.
    #[inline(always)]
    pub fn top_bits(self) -> u32 {
        self.0[0].top_bits() | self.0[1].top_bits() << (Self::LANES / 2)
    }

    /// Each lane with its halves exchanged.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        self << 16 | self >> 16
    }

    lane_by_lane! {
        /// A mask.
        pub fn equals = equals;
        /// A mask.
        pub fn below = below;
        /// The low 16 bits of the product of each half of a lane, which is much cheaper than a whole
        /// product, and the same for small numbers.
        pub fn times_small = times_small;
        /// The high 16 bits of the product of each half, without signs.
        pub fn halves_times_high = halves_times_high;
        /// A mask for each half.
        pub fn halves_below = halves_below;
        /// A mask for each half.
        pub fn halves_equal = halves_equal;
        /// By how much each byte is greater than the other's, or zero.
        pub fn bytes_beyond = bytes_beyond;
        pub fn min = min;
        pub fn max = max;
        pub fn rotate_right = rotate_right;
    }

    /// A mask.
    #[inline(always)]
    pub fn is_zero(self) -> Self {
        self.equals(Self::zero())
    }

    /// `other` in the lanes of `mask`, and `self` in the rest.
    #[inline(always)]
    pub fn replaced(self, mask: Self, other: Self) -> Self {
        other & mask | self & !mask
    }

    /// As [`Vector::replaced`], given a mask for each half.
    #[inline(always)]
    pub fn halves_replaced(self, mask: Self, other: Self) -> Self {
        Vector([
            self.0[0].halves_replaced(mask.0[0], other.0[0]),
            self.0[1].halves_replaced(mask.0[1], other.0[1]),
        ])
    }

    /// Adds the halves of `other` that are in `mask`.
    #[inline(always)]
    pub fn halves_plus_in(self, mask: Self, other: Self) -> Self {
        Vector([
            self.0[0].halves_plus_in(mask.0[0], other.0[0]),
            self.0[1].halves_plus_in(mask.0[1], other.0[1]),
        ])
    }

    /// The low halves of the two side by side, and the high halves likewise.
    #[inline(always)]
    pub fn halves_transposed(self, other: Self) -> [Self; 2] {
        let (first, second) =
            (self.0[0].halves_transposed(other.0[0]), self.0[1].halves_transposed(other.0[1]));
        [Vector([first[0], second[0]]), Vector([first[1], second[1]])]
    }

    /// Just the bit that has this number.
    #[inline(always)]
    pub fn single_bit(self) -> Self {
        Vector([self.0[0].single_bit(), self.0[1].single_bit()])
    }

    /// The number of the only bit that is set.
    #[inline(always)]
    pub fn bit_number(self) -> Self {
        let sign_and_exponent = Vector([self.0[0].float_bits(), self.0[1].float_bits()]) >> 23;
        // This drops the sign, and takes the bias of 127 off the exponent.
        sign_and_exponent.bytes_beyond(Self::all(0x100 + 127))
    }

    /// The number of set bits of each byte.
    #[inline(always)]
    pub fn ones_in_bytes(self) -> Self {
        Vector([self.0[0].ones_in_bytes(), self.0[1].ones_in_bytes()])
    }

    #[inline(always)]
    pub fn sum_of_bytes(self) -> Self {
        let halves = (self & Self::all(0x00ff_00ff)) + (self >> 8 & Self::all(0x00ff_00ff));
        (halves + (halves << 16)) >> 16
    }

    /// The quotient of lanes that are at most 50, by a divisor of at most 26 or a power of two.
    #[inline(always)]
    pub fn divided_by(self, divisor: SmallDivisor) -> Self {
        self.times_small(Self::all(divisor.reciprocal)) >> SmallDivisor::PRECISION
    }

    /// The low and the high halves of the first lanes' worth of `values`.
    #[inline(always)]
    pub fn split_wide(values: &[u64]) -> [Self; 2] {
        let (first, second) = (R::split_wide(values), R::split_wide(&values[Self::LANES / 2..]));
        [Vector([first[0], second[0]]), Vector([first[1], second[1]])]
    }

    /// `value * factor + addend` for 64-bit values, which come and go as low and high halves.
    #[inline(always)]
    pub fn multiply_add_wide([low, high]: [Self; 2], factor: u64, addend: u64) -> [Self; 2] {
        let first = R::multiply_add_wide([low.0[0], high.0[0]], factor, addend);
        let second = R::multiply_add_wide([low.0[1], high.0[1]], factor, addend);
        [Vector([first[0], second[0]]), Vector([first[1], second[1]])]
    }

    /// Each lane's own value in the entry of `table` that it names, or else in the last.
    #[inline(always)]
    pub fn look_up(self, table: &[Self]) -> Self {
        Vector([self.0[0].look_up(table, 0), self.0[1].look_up(table, 1)])
    }
}

/// A number to divide by, with a multiplication.
#[derive(Clone, Copy)]
pub struct SmallDivisor {
    reciprocal: u32,
}

impl SmallDivisor {
    const PRECISION: u32 = 10;

    pub fn new(divisor: usize) -> SmallDivisor {
        SmallDivisor { reciprocal: (1u32 << Self::PRECISION).div_ceil(divisor as u32) }
    }
}

macro_rules! operators {
    ($($trait:ident, $name:ident = $operation:ident;)+) => {$(
        impl<R: Register> ops::$trait for Vector<R> {
            type Output = Self;

            lane_by_lane! { fn $name = $operation; }
        }
    )+};
}

operators! {
    BitAnd, bitand = and;
    BitOr, bitor = or;
    BitXor, bitxor = xor;
    Add, add = plus;
    Sub, sub = minus;
}

macro_rules! assignments {
    ($($trait:ident, $name:ident = $operator:tt;)+) => {$(
        impl<R: Register> ops::$trait for Vector<R> {
            #[inline(always)]
            fn $name(&mut self, other: Self) {
                *self = *self $operator other;
            }
        }
    )+};
}

assignments! {
    BitAndAssign, bitand_assign = &;
    BitOrAssign, bitor_assign = |;
    AddAssign, add_assign = +;
    SubAssign, sub_assign = -;
}

impl<R: Register> ops::Not for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(!0)
    }
}

impl<R: Register> ops::Shl<u32> for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        let count = within_a_lane(count);
        Vector([self.0[0].left(count), self.0[1].left(count)])
    }
}

impl<R: Register> ops::Shr<u32> for Vector<R> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        let count = within_a_lane(count);
        Vector([self.0[0].right(count), self.0[1].right(count)])
    }
}

/// Shows the compiler that it need not check a shift by `count`.
#[inline(always)]
fn within_a_lane(count: u32) -> u32 {
    count % u32::BITS
}
