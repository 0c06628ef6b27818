//! An attempt at a layout in each lane of a vector.

use super::pair::{Ends, ONE_COLUMN, ONE_ROW, PairBerths};
use super::redraw::Redraw;
use crate::base::rng::{Jump, Streams};
use crate::base::simd::streams::LaneStreams;
use crate::base::simd::vector::{Register, Vector};
use crate::rules::{Berth, Touch};

/// After this many pairs of ships, an attempt may well have failed in every lane.
const PAIRS_BEFORE_A_LOOK: usize = 4;

/// The lists have an entry for each pair of ships.
pub(super) struct Attempts<'a, R> {
    berths: Vec<PairBerths<'a>>,
    /// From the start of an attempt to each pair's bits.
    jumps: Vec<Jump>,
    to_next_attempt: Jump,
    bits: Vec<Vector<R>>,
    ends: Vec<Ends<R>>,
    /// What a ship claims beyond its own cells, in each of one or two rectangles.
    reaches: &'static [u32],
}

impl<'a, R: Register> Attempts<'a, R> {
    pub fn new(redraw: &'a Redraw, streams: Streams) -> Self {
        let pairs = redraw.pairs();
        Attempts {
            berths: (0..pairs).map(|index| PairBerths::new(redraw, index)).collect(),
            jumps: (0..pairs).map(|steps| streams.jump(steps)).collect(),
            to_next_attempt: streams.jump(pairs),
            bits: vec![Vector::zero(); pairs],
            ends: vec![Ends::none(); pairs],
            reaches: match redraw.touch {
                Touch::Any => &[0],
                Touch::Corners => &[ONE_COLUMN, ONE_ROW],
                Touch::None => &[ONE_COLUMN | ONE_ROW],
            },
        }
    }

    /// Makes the next attempt of each stream, and gives a bit for each lane where it is legal.
    /// It is large, so the callers that can spare a call share one copy for each instruction set.
    #[inline(never)]
    pub fn make(&mut self, states: &mut LaneStreams<R>) -> u32 {
        R::run(
            #[inline(always)]
            || self.make_inlined(states),
        )
    }

    #[inline(always)]
    pub fn make_inlined(&mut self, states: &mut LaneStreams<R>) -> u32 {
        for (bits, &jump) in self.bits.iter_mut().zip(&self.jumps) {
            states.write_after(jump, bits);
        }
        states.advance(self.to_next_attempt);
        // A mask of the halves whose ships have not clashed.
        let mut gaps = Vector::all(!0);
        for (index, (berths, &bits)) in self.berths.iter().zip(&self.bits).enumerate() {
            if index >= PAIRS_BEFORE_A_LOOK && lanes_with_gaps(gaps) == 0 {
                return 0;
            }
            let ends = berths.draw(bits);
            for &reach in self.reaches {
                gaps &= ends.gaps(ends.widened(reach), &self.ends[..index]);
            }
            self.ends[index] = ends;
        }
        if lanes_with_gaps(gaps) == 0 {
            return 0;
        }
        for (berths, &bits) in self.berths.iter().zip(&self.bits) {
            gaps &= !berths.are_unfair(bits);
        }
        lanes_with_gaps(gaps)
    }

    #[inline(always)]
    pub fn write(&self, lane: usize, layout: &mut [Berth]) {
        let (pairs, odd_one) = layout.as_chunks_mut::<2>();
        for (pair, ends) in pairs.iter_mut().zip(&self.ends) {
            *pair = ends.berths(lane);
        }
        if let [last] = odd_one {
            *last = self.ends[pairs.len()].berths(lane)[0];
        }
    }
}

/// A bit for each lane in which no ship has clashed.
#[inline(always)]
fn lanes_with_gaps<R: Register>(gaps: Vector<R>) -> u32 {
    gaps.equals(Vector::all(!0)).top_bits()
}
