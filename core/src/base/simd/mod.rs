//! Chooses vector instructions at run time.
//!
//! A fast path is marked `#[inline(always)]`, and is built once for each instruction set. It is
//! either ordinary loops over `Lanes`, for [`Simd::run`], or written in the explicit
//! vectors of `vector`, for [`Simd::with_registers`].
//!
//! All that is inlined there is compiled three times, and large functions cost more than their
//! share. So give [`Simd::run`] one stage at a time, and keep scalar code out of it.

mod lanes;
mod level;
mod portable;
pub(crate) mod streams;
#[cfg(test)]
mod tests;
pub(crate) mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::error::{Result, refuse};
use super::text::joined;
pub use lanes::hidden;
pub(crate) use lanes::{LANES, Lanes, Word, filled};
use level::{Level, has};
use vector::Register;

const VARIABLE: &str = "BATTLESIM_SIMD";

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
        let level: Level = name.to_string_lossy().parse()?;
        if !has(level) {
            let offered = joined(Simd::available().map(|simd| simd.0), ", ");
            refuse!("{VARIABLE} asks for {level}, but this CPU has only: {offered}");
        }
        Ok(Simd(level))
    }

    pub(crate) fn is_portable(self) -> bool {
        self.0 == Level::Portable
    }

    /// Calls `work`, which must be `#[inline(always)]`, compiled for this instruction set.
    #[inline]
    #[allow(unsafe_code)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: a `Simd` holds only a level for which `has` found every feature.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { level::with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { level::with_avx512(work) },
            _ => level::with_portable(work),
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
