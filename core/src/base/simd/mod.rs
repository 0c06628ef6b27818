//! Chooses vector instructions at run time.
//!
//! A fast path is marked `#[inline(always)]`, and is built once for each instruction set. It is
//! either ordinary loops over [`Lanes`], for [`Simd::run`], or written in explicit
//! [vectors](vector::Vector), for [`Simd::with_registers`].
//!
//! All that is inlined there is compiled three times, and large functions cost more than their
//! share. So give [`Simd::run`] one stage at a time, and keep scalar code out of it.

mod portable;
pub mod streams;
#[cfg(test)]
mod tests;
pub mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::error::{Result, refuse};
use super::text::{joined, keywords};
use std::ops;
use vector::Register;

const VARIABLE: &str = "BATTLESIM_SIMD";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    Avx2,
    Avx512,
}

keywords!(Level, "BATTLESIM_SIMD value", "portable" => Portable, "avx2" => Avx2, "avx512" => Avx512);

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

impl Simd {
    /// Every instruction set of this CPU, the widest last.
    pub fn available() -> impl Iterator<Item = Simd> {
        Level::CHOICES.iter().map(|&(_, level)| level).filter(|&level| has(level)).map(Simd)
    }

    /// The widest instruction set of this CPU.
    pub fn widest() -> Simd {
        Simd::available().last().unwrap_or(Simd(Level::Portable))
    }

    /// The one that `BATTLESIM_SIMD` names, or else the widest.
    pub fn chosen() -> Result<Simd> {
        let Some(name) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(Simd::widest());
        };
        let level = name.to_string_lossy().parse()?;
        if !has(level) {
            let offered = joined(Simd::available().map(|simd| simd.0), ", ");
            refuse!("{VARIABLE} asks for {level}, but this CPU has only: {offered}");
        }
        Ok(Simd(level))
    }

    /// Calls `work`, which must be `#[inline(always)]`, compiled for this instruction set.
    #[inline]
    #[allow(unsafe_code)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: a `Simd` holds only a level for which `has` found every feature.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
            _ => with_portable(work),
        }
    }

    /// Does `task` with the registers of this instruction set. Nothing else gives out their types.
    pub fn with_registers<T: RegisterTask>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => task.run::<x86::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => task.run::<x86::Avx512>(),
            _ => task.run::<portable::Portable>(),
        }
    }
}

/// Stands for a closure that is generic over the kind of register.
pub trait RegisterTask {
    type Output;

    fn run<R: Register>(self) -> Self::Output;
}

/// Out of line like the others, or each caller would optimise the whole of `work` once more.
#[inline(never)]
fn with_portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Keeps the features that a function may use equal to those that are checked for.
#[cfg(target_arch = "x86_64")]
macro_rules! levels {
    ($($level:ident, $function:ident: [$($feature:tt)+];)+) => {
        fn has(level: Level) -> bool {
            match level {
                Level::Portable => true,
                $(Level::$level => $(std::arch::is_x86_feature_detected!($feature))&&+,)+
            }
        }

        $($(#[target_feature(enable = $feature)])+
        fn $function<T>(work: impl FnOnce() -> T) -> T {
            work()
        })+
    };
}

#[cfg(target_arch = "x86_64")]
levels! {
    Avx2, with_avx2: ["avx2" "bmi1" "bmi2" "lzcnt" "popcnt"];
    Avx512, with_avx512: ["avx512f" "avx512bw" "avx512dq" "avx512vl" "bmi1" "bmi2" "lzcnt" "popcnt"];
}

#[cfg(not(target_arch = "x86_64"))]
fn has(level: Level) -> bool {
    level == Level::Portable
}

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
