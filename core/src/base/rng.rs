//! Seeded random streams. Every number here decides layouts, so none of it may change.

use rand::Rng as _;
use rand_pcg::Pcg32;

/// The largest seed: twelve digits.
pub const MAX_SEED: u64 = 999_999_999_999;
/// The seed of any work that is given none.
pub const DEFAULT_SEED: u64 = 1;

/// A stream of random numbers (PCG XSH RR 64/32) that is the same on every machine and release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg32);

impl Rng {
    /// A stream of its own for each seed.
    pub fn new(seed: u64) -> Rng {
        Streams::new(seed, Purpose::Other).of(0)
    }

    /// The stream that a strategy has in one game of a run.
    #[doc(hidden)]
    pub fn of_strategy(seed: u64, game: u64) -> Rng {
        Streams::new(seed, Purpose::Strategy).of(game)
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) | u64::from(self.next_u32()) << 32
    }

    /// A number in `0..bound`, each exactly as likely; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        let mut product = u64::from(self.next_u32()) * u64::from(bound);
        if (product as u32) < bound {
            // Lemire's method: these few products would favour some results.
            while (product as u32) < bound.wrapping_neg() % bound {
                product = u64::from(self.next_u32()) * u64::from(bound);
            }
        }
        (product >> 32) as u32
    }

    #[inline]
    #[doc(hidden)]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    /// A number from 0 up to 1, with 53 random bits.
    #[inline]
    #[doc(hidden)]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The Fisher-Yates shuffle. Seeded layouts depend on the order of its draws.
    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A number in `0..bound`, which must not be empty.
    pub(crate) fn below_u128(&mut self, bound: u128) -> u128 {
        loop {
            let bits = u128::from(self.next_u64()) | u128::from(self.next_u64()) << 64;
            let drawn = bits >> bound.leading_zeros();
            if drawn < bound {
                return drawn;
            }
        }
    }
}

/// What a stream is for. Streams of different purposes are unrelated.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Layout = 1,
    Strategy = 2,
    Other = 3,
    Rounding = 4,
    Labels = 5,
}

/// One stream for each game, given a seed and a purpose.
#[derive(Clone, Copy)]
pub(crate) struct Streams {
    key: u64,
    increment: u64,
}

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

impl Streams {
    pub fn new(seed: u64, purpose: Purpose) -> Streams {
        let key = mix(mix(seed).wrapping_add(purpose as u64));
        Streams { key, increment: mix(key) | 1 }
    }

    #[inline]
    pub fn of(self, game: u64) -> Rng {
        Rng(Pcg32::new(self.origin(game), self.increment >> 1))
    }

    #[inline(always)]
    fn origin(self, game: u64) -> u64 {
        mix(self.key.wrapping_add(game.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    /// The bare state of [`Streams::of`], for vector code to step with [`Streams::next`].
    #[inline(always)]
    pub fn state(self, game: u64) -> u64 {
        let mut state = self.origin(game).wrapping_add(self.increment);
        self.next(&mut state);
        state
    }

    /// [`Rng::next_u32`] on a bare state.
    #[inline(always)]
    pub fn next(self, state: &mut u64) -> u32 {
        let old = *state;
        *state = old.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        output(old)
    }

    /// The jump that takes a bare state as far as `steps` calls of [`Streams::next`].
    #[inline(always)]
    pub fn jump(self, steps: usize) -> Jump {
        let step = Jump { multiplier: MULTIPLIER, increment: self.increment };
        (0..steps).fold(Jump::NONE, |jump, _| jump.then(step))
    }
}

/// The number that a stream gives in this bare state.
#[inline(always)]
pub(crate) fn output(state: u64) -> u32 {
    output_through(state, |mixed| mixed)
}

/// The same, with its first step passed through `barrier`, which must not change it.
#[inline(always)]
pub(crate) fn output_through(state: u64, barrier: impl Fn(u64) -> u64) -> u32 {
    ((barrier(state >> 18 ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
}

/// Any number of steps along a stream, for the price of one.
#[derive(Clone, Copy)]
pub(crate) struct Jump {
    pub multiplier: u64,
    pub increment: u64,
}

impl Jump {
    pub const NONE: Jump = Jump { multiplier: 1, increment: 0 };

    #[inline(always)]
    pub fn after(self, state: u64) -> u64 {
        state.wrapping_mul(self.multiplier).wrapping_add(self.increment)
    }

    /// This jump and the `next` as one.
    #[inline(always)]
    pub fn then(self, next: Jump) -> Jump {
        Jump {
            multiplier: self.multiplier.wrapping_mul(next.multiplier),
            increment: next.after(self.increment),
        }
    }
}

/// SplitMix64's finaliser: neighbouring inputs give unrelated outputs.
#[inline(always)]
pub(crate) fn mix(z: u64) -> u64 {
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_gives_the_reference_output() {
        let mut rng = Rng(Pcg32::new(42, 54));
        assert_eq!([(); 3].map(|()| rng.next_u32()), [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn ranges_are_reduced_by_multiplying() {
        let mut rng = Rng(Pcg32::new(42, 54));
        assert_eq!([100, 1000, 7, 0].map(|bound| rng.below(bound)), [63, 481, 5, 0]);
    }

    #[test]
    fn bare_states_follow_the_generator() {
        let streams = Streams::new(9, Purpose::Strategy);
        let (mut rng, mut state) = (streams.of(77), streams.state(77));
        for _ in 0..100 {
            assert_eq!(rng.next_u32(), streams.next(&mut state));
        }
    }

    #[test]
    fn a_jump_lands_where_its_steps_do() {
        let streams = Streams::new(9, Purpose::Layout);
        let mut state = streams.state(77);
        for steps in 0..100 {
            assert_eq!(streams.jump(steps).after(streams.state(77)), state);
            streams.next(&mut state);
        }
    }

    #[test]
    fn neighbouring_seeds_games_and_purposes_share_no_stream() {
        let mut seen = std::collections::HashSet::new();
        for (seed, game) in (0..50).flat_map(|seed| (1..50).map(move |game| (seed, game))) {
            for purpose in [Purpose::Layout, Purpose::Strategy] {
                assert!(seen.insert(Streams::new(seed, purpose).of(game).next_u64()));
            }
        }
    }
}
