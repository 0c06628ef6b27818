//! The instruction sets, and the functions that are compiled for each.

use crate::base::text::keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Portable,
    Avx2,
    Avx512,
}

keywords!(Level, "BATTLESIM_SIMD value", "portable" => Portable, "avx2" => Avx2, "avx512" => Avx512);

/// Out of line like the others, or each caller would optimise the whole of `work` once more.
#[inline(never)]
pub(super) fn with_portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Keeps the features that a function may use equal to those that are checked for.
#[cfg(target_arch = "x86_64")]
macro_rules! levels {
    ($($level:ident, $function:ident: [$($feature:tt)+];)+) => {
        pub(super) fn has(level: Level) -> bool {
            match level {
                Level::Portable => true,
                $(Level::$level => $(std::arch::is_x86_feature_detected!($feature))&&+,)+
            }
        }

        $($(#[target_feature(enable = $feature)])+
        pub(super) fn $function<T>(work: impl FnOnce() -> T) -> T {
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
pub(super) fn has(level: Level) -> bool {
    level == Level::Portable
}
