//! The fast path of [`Redraw`] for crowded fleets, where the first few ships spoil nearly every
//! attempt. Only those are drawn at first. The attempts that pass are sifted by one more pair of
//! ships, and the few that are then left are made in full.

use super::attempts::Attempts;
use super::layout::Layouts;
use super::mesh::Mesh;
use super::redraw::Redraw;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Jump, Streams};
use crate::base::simd::streams::{LaneStreams, MOST_LANES};
use crate::base::simd::vector::{Register, Vector};

/// In each round, each lane sifts a *stretch* of one game's attempts, in blocks of this many.
const BLOCK: usize = 32;
const MOST_BLOCKS: usize = 8;
const LONGEST_STRETCH: usize = MOST_BLOCKS * BLOCK;
/// What is sifted beyond a game's layout is wasted, so a game should take about this many rounds.
const ROUNDS_PER_GAME: u64 = 16;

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
    let lanes = Vector::<R>::LANES;
    let mut attempts = Attempts::<R>::new(redraw, streams);
    let mut sieve = Sieve::<R>::new(redraw, pairs, streams);
    let mut waiting: Vec<Waiting> = Vec::new();
    let (mut to_come, mut blocks_sifted) = (0..games.count, 0);
    loop {
        waiting.retain(|game| !game.is_dealt);
        for index in to_come.by_ref().take(lanes - waiting.len()) {
            let state = streams.state(games.number(index));
            waiting.push(Waiting { index, state, is_dealt: false });
        }
        if waiting.is_empty() {
            return;
        }
        let blocks_per_game = blocks_sifted / to_come.start as u64;
        let blocks = (blocks_per_game / ROUNDS_PER_GAME).clamp(1, MOST_BLOCKS as u64) as usize;
        blocks_sifted += (blocks * lanes) as u64;
        // The last few games take several lanes each, so that none idles.
        for starts in sieve.starts[..lanes].chunks_mut(waiting.len()) {
            for (start, game) in starts.iter_mut().zip(&mut waiting) {
                *start = game.state;
                game.state = sieve.to_attempt[blocks * BLOCK].after(game.state);
            }
        }
        R::run(
            #[inline(always)]
            || sieve.sift(blocks),
        );
        for places in sieve.places.chunks(lanes) {
            let mut states =
                LaneStreams::new(|lane| places.get(lane).map_or(0, |&place| sieve.states[place]));
            let mut legal = attempts.make(&mut states) & u32::MAX >> (32 - places.len());
            while legal != 0 {
                let lane = legal.trailing_zeros() as usize;
                legal &= legal - 1;
                let stretch = sieve.ends[..lanes].partition_point(|&end| end <= places[lane]);
                let owner = stretch % waiting.len();
                let game = &mut waiting[owner];
                if !game.is_dealt {
                    attempts.write(lane, layouts.get_mut(game.index));
                    game.is_dealt = true;
                }
            }
        }
    }
}

/// How many vectors of two attempts each mesh takes at once. The fine one is given few attempts.
const COARSE: usize = 4;
const FINE: usize = 2;

struct Sieve<'a, R> {
    coarse: Mesh<'a, R, COARSE>,
    /// With one more pair of ships, if there is one.
    fine: Option<Mesh<'a, R, FINE>>,
    /// For each lane, the state at the start of its stretch.
    starts: [u64; MOST_LANES],
    /// From there to each attempt, and to the end.
    to_attempt: [Jump; LONGEST_STRETCH + 1],
    /// From the start of a block to each pair's bits in each attempt.
    to_bits: Vec<[Jump; BLOCK]>,
    /// The state of each attempt that has passed the coarse mesh, stretch by stretch, and spare room.
    states: Vec<u64>,
    /// Where each lane's part of `states` ends.
    ends: [usize; MOST_LANES],
    /// The places in `states` of the attempts that may be legal, in order.
    places: Vec<usize>,
}

impl<'a, R: Register> Sieve<'a, R> {
    const LANES: usize = Vector::<R>::LANES;
    /// The attempts that the fine mesh takes at once.
    const FINE_BATCH: usize = 2 * FINE * Self::LANES;

    fn new(redraw: &'a Redraw, pairs: usize, streams: Streams) -> Self {
        let (mut to_attempt, to_next_attempt) = ([Jump::NONE; _], streams.jump(redraw.pairs()));
        for attempt in 0..LONGEST_STRETCH {
            to_attempt[attempt + 1] = to_attempt[attempt].then(to_next_attempt);
        }
        let to_bits =
            |pair| std::array::from_fn(|attempt| to_attempt[attempt].then(streams.jump(pair)));
        Sieve {
            coarse: Mesh::new(redraw, pairs),
            fine: (2 * (pairs + 1) <= redraw.ships.len()).then(|| Mesh::new(redraw, pairs + 1)),
            starts: [0; _],
            to_bits: (0..=pairs).map(to_bits).collect(),
            to_attempt,
            states: Vec::new(),
            ends: [0; _],
            places: Vec::new(),
        }
    }

    /// Finds the attempts that may be legal, in stretches of so many `blocks`.
    #[inline(always)]
    fn sift(&mut self, blocks: usize) {
        let mut passed = [Vector::zero(); MOST_BLOCKS];
        self.sift_coarsely(&mut passed[..blocks]);
        self.list(&passed[..blocks.next_multiple_of(2)]);
        self.places.clear();
        let count = self.ends[Self::LANES - 1];
        if self.fine.is_some() && count > Self::FINE_BATCH {
            self.sift_finely(count);
        } else {
            self.places.extend(0..count);
        }
    }

    /// Writes a bit for each attempt that passes. Those in one lane of the mesh are half a block apart.
    #[inline(always)]
    fn sift_coarsely(&mut self, blocks: &mut [Vector<R>]) {
        let mut states = LaneStreams::new(|_| 0);
        states.set_all(&self.starts);
        let to_bits = &self.to_bits[..];
        for block in blocks {
            let (mut passed, mut bits) = (Vector::zero(), Vector::all(0x1_0001));
            for first in (0..BLOCK / 2).step_by(COARSE) {
                let gaps = self.coarse.sift(
                    #[inline(always)]
                    |pair, index, half, bits| {
                        states.write_after(to_bits[pair][first + index + half * BLOCK / 2], bits)
                    },
                );
                for gaps in gaps {
                    passed |= bits & gaps;
                    bits += bits;
                }
            }
            *block = passed;
            states.advance(self.to_attempt[BLOCK]);
        }
    }

    /// Writes the `states` of the attempts that have a bit in `blocks`, which it takes two at a time.
    #[inline(always)]
    fn list(&mut self, blocks: &[Vector<R>]) {
        // Writing a few too many is cheaper than a branch that cannot be foreseen.
        const IN_A_ROW: usize = 6;
        let mut count = 0;
        for lane in 0..Self::LANES {
            let room = count + LONGEST_STRETCH + Self::FINE_BATCH;
            if self.states.len() < room {
                self.states.resize(2 * room, 0);
            }
            let (start, states) = (self.starts[lane], &mut self.states[..]);
            for (index, [low, high]) in blocks.as_chunks().0.iter().enumerate() {
                let jumps = &self.to_attempt[index * 2 * BLOCK..][..=2 * BLOCK];
                let mut bits =
                    u64::from(low.lanes()[lane]) | u64::from(high.lanes()[lane]) << BLOCK;
                let mut written = count;
                count += bits.count_ones() as usize;
                loop {
                    for state in &mut states[written..][..IN_A_ROW] {
                        *state = jumps[bits.trailing_zeros() as usize].after(start);
                        bits &= bits.wrapping_sub(1);
                    }
                    written += IN_A_ROW;
                    if written >= count {
                        break;
                    }
                }
            }
            self.ends[lane] = count;
        }
    }

    /// Writes the `places` of those among the first `count` states that pass the fine mesh.
    #[inline(always)]
    fn sift_finely(&mut self, count: usize) {
        let Some(mesh) = &mut self.fine else { return };
        let mut streams = [LaneStreams::new(|_| 0); 2 * FINE];
        for first in (0..count).step_by(Self::FINE_BATCH) {
            for (streams, states) in
                streams.iter_mut().zip(self.states[first..].chunks_exact(Self::LANES))
            {
                streams.set_all(states);
            }
            let gaps = mesh.sift(
                #[inline(always)]
                |pair, index, half, bits| {
                    streams[2 * index + half].write_after(self.to_bits[pair][0], bits)
                },
            );
            for (index, gaps) in gaps.into_iter().enumerate() {
                let mut passed =
                    u64::from((gaps << 16).top_bits()) | u64::from(gaps.top_bits()) << Self::LANES;
                while passed != 0 {
                    self.places
                        .push(first + 2 * index * Self::LANES + passed.trailing_zeros() as usize);
                    passed &= passed - 1;
                }
            }
        }
        self.places.truncate(self.places.partition_point(|&place| place < count));
    }
}
