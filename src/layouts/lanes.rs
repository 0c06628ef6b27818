//! The fast path of [`Redraw`], with an attempt in each lane of a vector.

use super::layout::Layouts;
use super::pair::{Ends, PairBerths};
use super::redraw::Redraw;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Jump, Streams};
use crate::base::simd::streams::LaneStreams;
use crate::base::simd::vector::{Register, Vector};
use crate::base::simd::{RegisterTask, Simd};
use crate::rules::{Berth, Touch};

/// A trial goes round this many streams, whatever the width of the vectors.
const TRIAL_STREAMS: usize = 64;
/// After this many pairs of ships, an attempt may well have failed in every lane.
const PAIRS_BEFORE_A_LOOK: usize = 4;

impl Redraw {
    /// Works on many games at once. A lane that finds its layout takes the next game.
    pub fn deal_in_lanes(
        &self,
        streams: Streams,
        games: GameNumbers,
        layouts: &mut Layouts,
        simd: Simd,
    ) {
        simd.with_registers(Deal { redraw: self, streams, games, layouts });
    }

    /// Whether `wanted` of the first `attempts` or so on `streams` succeed.
    pub fn succeeds(&self, streams: Streams, wanted: usize, attempts: usize, simd: Simd) -> bool {
        simd.with_registers(Trial { redraw: self, streams, wanted, attempts })
    }
}

struct Deal<'a> {
    redraw: &'a Redraw,
    streams: Streams,
    games: GameNumbers,
    layouts: &'a mut Layouts,
}

impl RegisterTask for Deal<'_> {
    type Output = ();

    fn run<R: Register>(self) {
        let attempts = Attempts::<R>::new(self.redraw, self.streams);
        R::run(
            #[inline(always)]
            || self.deal(attempts),
        );
    }
}

impl Deal<'_> {
    #[inline(always)]
    fn deal<R: Register>(self, mut attempts: Attempts<R>) {
        let Deal { streams, games, layouts, .. } = self;
        // By their indices in `games`.
        let mut game_in_lane: Vec<usize> = (0..Vector::<R>::LANES).collect();
        let mut states = LaneStreams::new(|lane| streams.state(games.number(lane)));
        let mut next = game_in_lane.len();
        while next < games.count + game_in_lane.len() {
            let mut legal = attempts.make(&mut states);
            while legal != 0 {
                let lane = legal.trailing_zeros() as usize % Vector::<R>::LANES;
                legal &= legal - 1;
                if game_in_lane[lane] < games.count {
                    attempts.write(lane, layouts.get_mut(game_in_lane[lane]));
                    states.set(lane, streams.state(games.number(next)));
                    game_in_lane[lane] = next;
                    next += 1;
                }
            }
        }
    }
}

struct Trial<'a> {
    redraw: &'a Redraw,
    streams: Streams,
    wanted: usize,
    attempts: usize,
}

impl RegisterTask for Trial<'_> {
    type Output = bool;

    fn run<R: Register>(self) -> bool {
        let mut attempts = Attempts::<R>::new(self.redraw, self.streams);
        let group = |first| LaneStreams::new(|lane| self.streams.state((first + lane) as u64));
        let mut groups: Vec<_> =
            (0..TRIAL_STREAMS).step_by(Vector::<R>::LANES).map(group).collect();
        let mut found = 0;
        for _ in 0..self.attempts.div_ceil(TRIAL_STREAMS) {
            for states in &mut groups {
                let legal = R::run(
                    #[inline(always)]
                    || attempts.make(states),
                );
                found += legal.count_ones() as usize;
            }
            if found >= self.wanted {
                return true;
            }
        }
        false
    }
}

/// An attempt in each lane. The lists have an entry for each pair of ships.
struct Attempts<'a, R> {
    berths: Vec<PairBerths<'a, R>>,
    /// From the start of an attempt to each pair's bits.
    jumps: Vec<Jump>,
    to_next_attempt: Jump,
    bits: Vec<Vector<R>>,
    ends: Vec<Ends<R>>,
    /// The columns and rows beyond its own that a ship claims, in each of one or two rectangles.
    reaches: &'static [[u32; 2]],
}

impl<'a, R: Register> Attempts<'a, R> {
    fn new(redraw: &'a Redraw, streams: Streams) -> Self {
        let mut berths = Vec::new();
        for pair in redraw.ships.chunks(2) {
            let ships = pair.iter().map(|ship| &**ship).collect();
            berths.push(PairBerths::new(ships, redraw.whole_board));
        }
        let pairs = berths.len();
        Attempts {
            berths,
            jumps: (0..pairs).map(|steps| streams.jump(steps)).collect(),
            to_next_attempt: streams.jump(pairs),
            bits: vec![Vector::zero(); pairs],
            ends: vec![Ends::none(); pairs],
            reaches: match redraw.touch {
                Touch::Any => &[[0, 0]],
                Touch::Corners => &[[1, 0], [0, 1]],
                Touch::None => &[[1, 1]],
            },
        }
    }

    /// Makes the next attempt of each stream, and gives a bit for each lane where it is legal.
    #[inline(always)]
    fn make(&mut self, states: &mut LaneStreams<R>) -> u32 {
        for (bits, &jump) in self.bits.iter_mut().zip(&self.jumps) {
            states.write_after(jump, bits);
        }
        states.advance(self.to_next_attempt);
        // A half is zero once its ship has clashed.
        let mut gaps = Vector::all(0x1_0001);
        for (index, (berths, &bits)) in self.berths.iter().zip(&self.bits).enumerate() {
            if index >= PAIRS_BEFORE_A_LOOK && lanes_with_gaps(gaps) == 0 {
                return 0;
            }
            let ends = berths.draw(bits);
            for &reach in self.reaches {
                let claims = ends.widened(reach);
                let swapped = claims.swapped();
                gaps = gaps.halves_min(swapped.gap_to(ends));
                for &earlier in &self.ends[..index] {
                    gaps = gaps.halves_min(claims.gap_to(earlier));
                    gaps = gaps.halves_min(swapped.gap_to(earlier));
                }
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
    fn write(&self, lane: usize, layout: &mut [Berth]) {
        let (pairs, odd_one) = layout.as_chunks_mut::<2>();
        for (pair, ends) in pairs.iter_mut().zip(&self.ends) {
            *pair = ends.berths(lane);
        }
        if let [last] = odd_one {
            *last = self.ends[pairs.len()].berths(lane)[0];
        }
    }
}

/// A bit for each lane in which both halves of `gaps` are still 1.
#[inline(always)]
fn lanes_with_gaps<R: Register>(gaps: Vector<R>) -> u32 {
    gaps.equals(Vector::all(0x1_0001)).top_bits()
}
