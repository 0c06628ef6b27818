//! The fast path of [`Redraw`], with an attempt in each lane of a vector.

use super::attempts::Attempts;
use super::layout::Layouts;
use super::redraw::Redraw;
use super::sieve;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Streams;
use crate::base::simd::streams::LaneStreams;
use crate::base::simd::vector::{Register, Vector};
use crate::base::simd::{RegisterTask, Simd};
use crate::rules::Berth;

/// A trial goes round this many streams, whatever the width of the vectors.
const TRIAL_STREAMS: usize = 64;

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
        if !self.has_lanes() {
            let (mut rng, mut layout) = (streams.of(0), vec![Berth::default(); self.ships.len()]);
            let mut successes = (0..attempts).filter(|_| self.attempt(&mut rng, &mut layout));
            return successes.nth(wanted - 1).is_some();
        }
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
        if let Some(pairs) = self.redraw.pairs_to_sift {
            return sieve::deal::<R>(self.redraw, pairs, self.streams, self.games, self.layouts);
        }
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
            let mut legal = attempts.make_inlined(&mut states);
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
                found += attempts.make(states).count_ones() as usize;
            }
            if found >= self.wanted {
                return true;
            }
        }
        false
    }
}
