//! Choosing one of the set bits of some words, by the CPU's own instructions where it has them.

/// The position of the set bit that has `rank(their number)` others before it. There must be one.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn choose_bit<const N: usize>(words: &[u64; N], rank: impl FnOnce(u32) -> u32) -> usize {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the CPU has both features.
        return unsafe { choose_bit_with_bmi2(words, rank) };
    }
    choose_bit_portably(words, rank)
}

/// Out of line, for on most CPUs it would only swell its caller.
#[inline(never)]
fn choose_bit_portably<const N: usize>(words: &[u64; N], rank: impl FnOnce(u32) -> u32) -> usize {
    choose_bit_by(words, rank, nth_bit)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "bmi2,popcnt")]
fn choose_bit_with_bmi2<const N: usize>(words: &[u64; N], rank: impl FnOnce(u32) -> u32) -> usize {
    choose_bit_by(words, rank, |word, rank| {
        std::arch::x86_64::_pdep_u64(1 << rank, word).trailing_zeros()
    })
}

#[inline(always)]
fn choose_bit_by<const N: usize>(
    words: &[u64; N],
    rank: impl FnOnce(u32) -> u32,
    nth_bit: impl Fn(u64, u32) -> u32,
) -> usize {
    let mut before = [0; N];
    let mut total = 0;
    for index in 0..N {
        before[index] = total;
        total += words[index].count_ones();
    }
    let rank = rank(total);
    // Counting has no branch to mispredict.
    let index =
        before[1..].iter().map(|&before| usize::from(before <= rank)).sum::<usize>().min(N - 1);
    64 * index + nth_bit(words[index], rank - before[index]) as usize
}

#[inline(always)]
fn nth_bit(mut word: u64, rank: u32) -> u32 {
    for _ in 0..rank {
        word &= word - 1;
    }
    word.trailing_zeros()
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
                    [choose_bit(&words, checked_rank), choose_bit_portably(&words, checked_rank)],
                    [bit; 2]
                );
            }
        }
    }
}
