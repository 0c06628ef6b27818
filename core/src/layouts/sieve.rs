//! The fast path of [`Redraw`] for crowded fleets, where the first few ships spoil nearly every
//! attempt. Only those are drawn at first, and the attempts that pass are then made in full.

use super::attempts::{Attempts, NO_CLASH};
use super::layout::Layouts;
use super::pair::{Ends, PairBerths};
use super::redraw::Redraw;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Jump, Streams};
use crate::base::simd::streams::{LaneStreams, MOST_LANES};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::Touch;

/// A lane sifts this many attempts in a row: one for each of its bits.
const STRETCH: usize = 32;
/// Few enough of those for their ships to stay in the nearest cache.
const AT_ONCE: usize = 8;

/// A game that has no layout yet.
struct Waiting {
    /// Among those to be dealt.
    index: usize,
    /// Of its stream, at the first attempt that has not been sifted.
    state: u64,
    is_dealt: bool,
}

/// Deals `games`, sifting each attempt by its first so many `pairs` of ships.
pub(super) fn deal<R: Register>(
    redraw: &Redraw,
    pairs: usize,
    streams: Streams,
    games: GameNumbers,
    layouts: &mut Layouts,
) {
    let mut attempts = Attempts::<R>::new(redraw, streams);
    let lanes = Vector::<R>::LANES;
    let mut sieve = Sieve::<R>::new(redraw, pairs, streams);
    let mut waiting: Vec<Waiting> = Vec::new();
    let mut to_come = 0..games.count;
    // For each lane, its entry in `waiting`, and the state at the start of its stretch.
    let (mut owners, mut starts) = ([0; MOST_LANES], [0; MOST_LANES]);
    let (to_attempt, mut states) = (sieve.to_bits[0], LaneStreams::new(|_| 0));
    let mut room = vec![0; (lanes + 1) * STRETCH];
    R::run(
        #[inline(always)]
        || loop {
            waiting.retain(|game| !game.is_dealt);
            for index in to_come.by_ref().take(lanes - waiting.len()) {
                let state = streams.state(games.number(index));
                waiting.push(Waiting { index, state, is_dealt: false });
            }
            if waiting.is_empty() {
                return;
            }
            // The last few games take several lanes each, so that none idles.
            for (lane, owner) in (0..lanes).zip((0..waiting.len()).cycle()) {
                (owners[lane], starts[lane]) = (owner, waiting[owner].state);
                waiting[owner].state = sieve.to_next_stretch.after(starts[lane]);
            }
            let passed = list_bits(sieve.sift(&starts).lanes(), &mut room);
            for group in passed.chunks(lanes) {
                for (lane, &attempt) in group.iter().enumerate() {
                    let (start, step) =
                        (usize::from(attempt) / STRETCH, usize::from(attempt) % STRETCH);
                    states.set(lane, to_attempt[step].after(starts[start]));
                }
                let mut legal = attempts.make(&mut states) & u32::MAX >> (32 - group.len());
                while legal != 0 {
                    let lane = legal.trailing_zeros() as usize;
                    legal &= legal - 1;
                    let game = &mut waiting[owners[usize::from(group[lane]) / STRETCH]];
                    if !game.is_dealt {
                        attempts.write(lane, layouts.get_mut(game.index));
                        game.is_dealt = true;
                    }
                }
            }
        },
    );
}

/// The positions of the set bits of `words`, in order. `room` has a word to spare.
#[inline(always)]
fn list_bits<'a>(words: &[u32], room: &'a mut [u16]) -> &'a [u16] {
    // Writing a few too many is cheaper than a branch that cannot be foreseen.
    const IN_A_ROW: usize = 4;
    let mut count = 0;
    for (number, &word) in words.iter().enumerate() {
        let (mut rest, mut written) = (word, count);
        loop {
            for position in &mut room[written..written + IN_A_ROW] {
                *position = (32 * number) as u16 + rest.trailing_zeros() as u16;
                rest &= rest.wrapping_sub(1);
            }
            written += IN_A_ROW;
            if rest == 0 {
                break;
            }
        }
        count += word.count_ones() as usize;
    }
    &room[..count]
}

/// The first pairs of ships of some attempts.
struct Sieve<'a, R> {
    berths: Vec<PairBerths<'a>>,
    /// From the start of a stretch to each pair's bits in each attempt.
    to_bits: Vec<[Jump; STRETCH]>,
    /// By attempt, then by pair.
    ends: Vec<Ends<R>>,
    to_next_stretch: Jump,
    /// The cells that must lie between two ships, even at their corners.
    margin: u32,
}

impl<'a, R: Register> Sieve<'a, R> {
    fn new(redraw: &'a Redraw, pairs: usize, streams: Streams) -> Self {
        let to_bits =
            |pair| std::array::from_fn(|attempt| streams.jump(attempt * redraw.pairs() + pair));
        Sieve {
            berths: (0..pairs).map(|pair| PairBerths::new(redraw, pair)).collect(),
            to_bits: (0..pairs).map(to_bits).collect(),
            ends: vec![Ends::none(); AT_ONCE * pairs],
            to_next_stretch: streams.jump(STRETCH * redraw.pairs()),
            margin: u32::from(redraw.touch == Touch::None),
        }
    }

    /// A bit for each attempt of each lane's stretch that may be legal. Each step is a short loop
    /// over attempts, so that the CPU need not wait for one result before it starts on the next.
    #[inline(always)]
    fn sift(&mut self, starts: &[u64]) -> Vector<R> {
        let states = LaneStreams::new(
            #[inline(always)]
            |lane| starts[lane],
        );
        let (mut passed, mut bit) = (Vector::zero(), Vector::all(1));
        let mut bits = [Vector::zero(); AT_ONCE];
        let pairs = self.berths.len();
        for first in (0..STRETCH).step_by(AT_ONCE) {
            for (pair, berths) in self.berths.iter().enumerate() {
                for (bits, &jump) in bits.iter_mut().zip(&self.to_bits[pair][first..]) {
                    states.write_after(jump, bits);
                }
                let ends = self.ends.chunks_exact_mut(pairs).map(|attempt| &mut attempt[pair]);
                berths.draw_each(&bits, self.margin, ends);
            }
            for attempt in self.ends.chunks_exact(pairs) {
                let mut gaps = Vector::all(NO_CLASH);
                for (pair, &ends) in attempt.iter().enumerate() {
                    gaps = gaps.halves_min(ends.gaps(ends, &attempt[..pair]));
                }
                passed |= bit & gaps.equals(Vector::all(NO_CLASH));
                bit += bit;
            }
        }
        passed
    }
}
