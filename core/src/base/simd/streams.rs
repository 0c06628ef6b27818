//! A random stream in each lane of a vector.

use super::vector::{Register, Vector};
use crate::base::rng::{Jump, output_through};

/// No vector has more.
pub(crate) const MOST_LANES: usize = 32;

/// The bare states of [`Streams`](crate::base::rng::Streams). Any number of steps come to one
/// [`Jump`], so no number waits for the one before it.
#[derive(Clone, Copy)]
pub(crate) struct LaneStreams<R> {
    /// Their low and high halves, where the registers have wide arithmetic.
    halves: [Vector<R>; 2],
    /// Whole, where they have not.
    singly: [u64; MOST_LANES],
}

impl<R: Register> LaneStreams<R> {
    #[inline(always)]
    pub fn new(state: impl Fn(usize) -> u64) -> Self {
        let mut streams = LaneStreams { halves: [Vector::zero(); 2], singly: [0; MOST_LANES] };
        for lane in 0..Vector::<R>::LANES {
            streams.set(lane, state(lane));
        }
        streams
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, state: u64) {
        if R::HAS_WIDE_ARITHMETIC {
            self.halves[0].lanes_mut()[lane] = state as u32;
            self.halves[1].lanes_mut()[lane] = (state >> 32) as u32;
        } else {
            self.singly[lane] = state;
        }
    }

    /// Takes a state for each lane from the start of `states`.
    #[inline(always)]
    pub fn set_all(&mut self, states: &[u64]) {
        let lanes = Vector::<R>::LANES;
        if R::HAS_WIDE_ARITHMETIC {
            self.halves = Vector::split_wide(states);
        } else {
            self.singly[..lanes].copy_from_slice(&states[..lanes]);
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, jump: Jump) {
        if R::HAS_WIDE_ARITHMETIC {
            self.halves = Vector::multiply_add_wide(self.halves, jump.multiplier, jump.increment);
        } else {
            for state in &mut self.singly[..Vector::<R>::LANES] {
                *state = jump.after(*state);
            }
        }
    }

    /// Writes the number that each stream would give after `jump`. They may be written lane by lane,
    /// and to read them as a vector straight away would then stall.
    #[inline(always)]
    pub fn write_after(&self, jump: Jump, numbers: &mut Vector<R>) {
        if R::HAS_WIDE_ARITHMETIC {
            let [low, high] =
                Vector::multiply_add_wide(self.halves, jump.multiplier, jump.increment);
            *numbers = ((high << 5 | low >> 27) ^ high >> 13).rotate_right(high >> 27);
        } else {
            for (number, &state) in numbers.lanes_mut().iter_mut().zip(&self.singly) {
                *number = output_through(jump.after(state), opaque);
            }
        }
    }
}

/// `value`, hidden from the compiler, which on x86 would rearrange the output into one more instruction.
#[inline(always)]
#[allow(unsafe_code, unused_mut)]
fn opaque(mut value: u64) -> u64 {
    // SAFETY: there is no instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}
