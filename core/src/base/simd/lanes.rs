//! Plain arrays, whose loops the compiler turns into vectors.

use std::ops;

/// How many games or positions a fast path works on at once.
pub(crate) const LANES: usize = 64;

/// One value for each lane, aligned for the widest vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes<T>(pub [T; LANES]);

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    pub fn all(value: T) -> Self {
        Lanes([value; LANES])
    }
}

impl<T: Copy + Default> Lanes<T> {
    #[inline(always)]
    pub fn from_fn(value: impl Fn(usize) -> T) -> Self {
        Lanes(filled(value))
    }
}

/// As [`std::array::from_fn`], but always inlined, so that it is built for the caller's instruction set.
#[inline(always)]
pub(crate) fn filled<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    for (index, slot) in values.iter_mut().enumerate() {
        *slot = value(index);
    }
    values
}

impl<W: Word> Lanes<W> {
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(W::ZERO, |any, &value| any | value) != W::ZERO
    }

    /// The lanes whose value is not zero.
    #[inline(always)]
    pub fn nonzero(&self) -> impl Iterator<Item = usize> + use<W> {
        Lanes::from_fn(|lane| self[lane] != W::ZERO).selected()
    }
}

impl Lanes<bool> {
    /// The lanes that are `true`.
    #[inline(always)]
    pub fn selected(&self) -> impl Iterator<Item = usize> + use<> {
        // A multiplication gathers the low bits of eight bytes into one.
        let gather =
            |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let flags = Lanes::from_fn(|lane| u8::from(self[lane]));
        let mut bits =
            flags.0.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes));
        std::iter::from_fn(move || {
            let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
            bits &= bits.wrapping_sub(1);
            lane
        })
    }
}

impl<T: Copy + Default> Default for Lanes<T> {
    #[inline(always)]
    fn default() -> Self {
        Lanes::all(T::default())
    }
}

impl<T> ops::Index<usize> for Lanes<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        &self.0[lane]
    }
}

impl<T> ops::IndexMut<usize> for Lanes<T> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut T {
        &mut self.0[lane]
    }
}

/// `value`, hidden from the compiler. Where it can see that some lanes keep their values, it
/// writes the others with a masked store, which on AMD CPUs takes ten times as long as a whole one.
#[inline(always)]
pub fn hidden<T>(value: T) -> T {
    std::hint::black_box(value)
}

/// What a lane holds. Fast paths take `u16` where it is enough: a vector has room for twice as many.
pub(crate) trait Word:
    Copy
    + Default
    + Ord
    + Into<u32>
    + ops::Not<Output = Self>
    + ops::BitAnd<Output = Self>
    + ops::BitOr<Output = Self>
    + ops::BitXor<Output = Self>
    + ops::BitAndAssign
    + ops::BitOrAssign
    + ops::Shl<usize, Output = Self>
    + ops::Shr<usize, Output = Self>
    + 'static
{
    const ZERO: Self;
    const ONE: Self;

    /// The low bits of `value`.
    fn of(value: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn ones(self) -> Self;

    /// `self` if `condition` holds, or else zero; it compiles to a mask and not to a branch.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }

    /// `other` if `condition` holds, or else `self`. With both read first, it needs no branch.
    #[inline(always)]
    fn replaced(self, condition: bool, other: Self) -> Self {
        if condition { other } else { self }
    }
}

macro_rules! word {
    ($($type:ty),+) => {$(
        impl Word for $type {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn of(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn ones(self) -> Self {
                self.count_ones() as Self
            }
        }
    )+};
}

word!(u16, u32);
