//! Listing the set bits of some words, and choosing one by the CPU's own instructions where it has them.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones<const N: usize>(words: [u64; N]) -> impl Iterator<Item = usize> {
    let mut word = 0;
    let mut bits = words[0];
    std::iter::from_fn(move || {
        while bits == 0 {
            word += 1;
            bits = *words.get(word)?;
        }
        let position = word * 64 + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(position)
    })
}

use std::hint::select_unpredictable;

/// The set bit that has `rank(their number)` others before it, as the index of its word and its
/// position there. There must be one.
#[inline(always)]
pub(crate) fn choose_bit<const N: usize>(
    words: [u64; N],
    rank: impl FnOnce(u32) -> u32,
) -> (u32, u32) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") {
        return choose_bit_with_bmi2(words, rank);
    }
    choose_bit_portably(words, rank)
}

/// Out of line, for on most CPUs it would only swell its caller.
#[cfg_attr(target_arch = "x86_64", cold)]
#[inline(never)]
fn choose_bit_portably<const N: usize>(
    words: [u64; N],
    rank: impl FnOnce(u32) -> u32,
) -> (u32, u32) {
    choose_bit_by(words, rank, u64::count_ones, nth_bit)
}

/// Only for a CPU that has BMI2, and so the older POPCNT too. Unlike their intrinsics, assembly
/// can be inlined into a user's code, which is built without them.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn choose_bit_with_bmi2<const N: usize>(
    words: [u64; N],
    rank: impl FnOnce(u32) -> u32,
) -> (u32, u32) {
    use std::arch::asm;
    // SAFETY, for both: the CPU has these instructions, and they touch only registers. They are not
    // marked `pure`, so that they cannot be moved before the test of the CPU.
    let ones = |mut word: u64| {
        unsafe { asm!("popcnt {0}, {0}", inout(reg) word, options(nomem, nostack)) };
        word as u32
    };
    let nth_bit = |word: u64, rank: u32| {
        let mut bit = 1_u64;
        unsafe {
            asm!(
                "shlx {bit}, {bit}, {rank:r}", "pdep {bit}, {bit}, {word}", "tzcnt {bit}, {bit}",
                bit = inout(reg) bit, rank = in(reg) rank, word = in(reg) word, options(nomem, nostack)
            );
        }
        bit as u32
    };
    choose_bit_by(words, rank, ones, nth_bit)
}

#[inline(always)]
fn choose_bit_by<const N: usize>(
    words: [u64; N],
    rank: impl FnOnce(u32) -> u32,
    ones: impl Fn(u64) -> u32,
    nth_bit: impl Fn(u64, u32) -> u32,
) -> (u32, u32) {
    let mut before = [0; N];
    let mut total = 0;
    for index in 0..N {
        before[index] = total;
        total += ones(words[index]);
    }
    let rank = rank(total);
    let (mut word, mut rank_in_word, mut chosen) = (words[0], rank, 0);
    for index in 1..N {
        let is_reached = before[index] <= rank;
        word = select_unpredictable(is_reached, words[index], word);
        rank_in_word =
            select_unpredictable(is_reached, rank.wrapping_sub(before[index]), rank_in_word);
        chosen += u32::from(is_reached);
    }
    (chosen, nth_bit(word, rank_in_word))
}

#[inline(always)]
fn nth_bit(mut word: u64, mut rank: u32) -> u32 {
    let mut skipped = 0;
    for half in [32, 16] {
        let in_low_half = (word % (1 << half)).count_ones();
        if rank >= in_low_half {
            (word, rank, skipped) = (word >> half, rank - in_low_half, skipped + half);
        }
    }
    for _ in 0..rank {
        word &= word - 1;
    }
    skipped + word.trailing_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn both_ways_choose_the_bit_that_counting_does() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            let words: [u64; 4] = std::array::from_fn(|_| rng.next_u64() * u64::from(rng.below(2)));
            let bits: Vec<usize> =
                (0..256).filter(|bit| words[bit / 64] >> (bit % 64) & 1 == 1).collect();
            for (rank, &bit) in (0..).zip(&bits) {
                let checked_rank =
                    |total| if total as usize == bits.len() { rank } else { panic!("{total}") };
                assert_eq!(
                    [choose_bit(words, checked_rank), choose_bit_portably(words, checked_rank)],
                    [(bit as u32 / 64, bit as u32 % 64); 2]
                );
            }
        }
    }
}
