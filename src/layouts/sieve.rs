//! Redraws a fleet whose attempts nearly all fail, and mostly within the first few ships.
//!
//! Every attempt takes the same number of steps along its stream, so one jump leads to any of
//! them. Games take turns to try many attempts at once, with only the first ships. The few
//! attempts that pass are queued, and made in full once there is one for every lane.

use super::lanes::Sides;
use super::layout::Layouts;
use super::narrow::riffled_thrice;
use super::redraw::{Redraw, copy_each};
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Jump, Streams};
use crate::base::simd::{LANES, Lanes, Simd, filled};
use std::collections::VecDeque;

/// The attempts that a game makes in one turn, side by side. Those after its layout are wasted.
const TURN: usize = 16;

/// It changes no layout, only how soon it is found.
pub(super) struct Sieve {
    /// How many ships are drawn at first.
    ships: usize,
}

impl Sieve {
    /// `None` unless a trial on `streams` shows that it would save time.
    pub fn for_fleet(redraw: &Redraw, streams: Streams, simd: Simd) -> Option<Sieve> {
        const ATTEMPTS: usize = 2048;
        let fits_once_in = |ships: usize, attempts: usize| {
            redraw.first_ships_fit(ships, streams, ATTEMPTS / attempts, ATTEMPTS, simd)
        };
        // Each game wastes some lanes, which is only worth it where it needs many.
        if fits_once_in(redraw.ships(), 2 * TURN) {
            return None;
        }
        let ships = (2..redraw.ships()).step_by(2).find(|&ships| !fits_once_in(ships, 8))?;
        Some(Sieve { ships })
    }

    /// Gives the layouts of [`Redraw::draw`].
    #[inline(always)]
    pub fn deal(
        &self,
        redraw: &Redraw,
        streams: Streams,
        games: GameNumbers,
        layouts: &mut Layouts,
        simd: Simd,
    ) {
        let jumps = Jumps::new(streams.jump(redraw.steps()));
        let mut berths = vec![Sides::default(); redraw.ships()];
        let mut is_dealt = vec![false; games.count];
        let mut queue = Vec::with_capacity(2 * LANES);
        let mut undealt = games.count;
        // The next attempt of each game that may still need one.
        let mut open = VecDeque::with_capacity(games.count);
        for (game, number) in games.iter().enumerate() {
            open.push_back(Attempt { game, state: streams.state(number) });
        }
        while undealt > 0 {
            let mut turns = [Attempt::default(); LANES / TURN];
            for turn in &mut turns {
                while let Some(next) = open.pop_front() {
                    *turn = next;
                    if !is_dealt[next.game] {
                        break;
                    }
                }
                open.push_back(Attempt { state: jumps.past_turn.after(turn.state), ..*turn });
            }
            let starts = jumps.to_attempts(&turns);
            let first_ships = &mut berths[..self.ships];
            for lane in redraw.attempt_in_lanes::<false>(streams, &mut { starts }, first_ships) {
                let game = turns[lane / TURN].game;
                queue.push(Attempt { game, state: starts[riffled_thrice(lane)] });
            }
            let Some(due) = queue.first_chunk::<LANES>() else { continue };
            let mut states = Lanes::from_fn(|lane| due[riffled_thrice(lane)].state);
            // A game's attempts are queued in order, so the first that succeeds is its layout.
            for lane in redraw.attempt(streams, &mut states, &mut berths, simd) {
                let game = due[lane].game;
                if !is_dealt[game] {
                    copy_each(layouts.get_mut(game), &berths, |ship| ship.berth(lane));
                    is_dealt[game] = true;
                    undealt -= 1;
                }
            }
            queue.drain(..LANES);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Attempt {
    /// An index into the games being dealt.
    game: usize,
    /// Where it starts in the game's stream.
    state: u64,
}

/// From the start of a turn to the attempt in each lane.
struct Jumps {
    multipliers: Lanes<u64>,
    increments: Lanes<u64>,
    past_turn: Jump,
}

impl Jumps {
    fn new(one_attempt: Jump) -> Jumps {
        let [mut multipliers, mut increments] = [Lanes::default(); 2];
        let mut jump = Jump::NONE;
        for attempt in 0..TURN {
            for lane in (attempt..LANES).step_by(TURN).map(riffled_thrice) {
                multipliers[lane] = jump.multiplier;
                increments[lane] = jump.increment;
            }
            jump = jump.then(one_attempt);
        }
        Jumps { multipliers, increments, past_turn: jump }
    }

    /// The states of all the attempts of `turns`, which come out in order once riffled thrice.
    #[inline(always)]
    fn to_attempts(&self, turns: &[Attempt; LANES / TURN]) -> Lanes<u64> {
        // The turn of a lane repeats after eight.
        let starts: [u64; 8] = filled(|lane| turns[riffled_thrice(lane) / TURN].state);
        let starts = [starts; LANES / 8];
        Lanes::from_fn(|lane| {
            let (multiplier, increment) = (self.multipliers[lane], self.increments[lane]);
            Jump { multiplier, increment }.after(starts.as_flattened()[lane])
        })
    }
}
