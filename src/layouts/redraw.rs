//! Uniform layouts by drawing the whole fleet and starting over on any clash.
//!
//! An attempt takes 16 random bits for each ship, low half of a number first. A ship's berth is
//! its bits times the number of berths, over 2^16. The few bit patterns that would favour some
//! berths spoil the attempt as a clash does, so the draw is exactly uniform.

use super::lanes::{FAILED, Numbering, Sides, high_product};
use super::layout::Layouts;
use super::narrow::{narrow_to_u8, narrow_to_u16, narrow_to_u32, riffled, riffled_thrice};
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Rng, Streams};
use crate::base::simd::{LANES, Lanes, Simd, Word, hidden};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Spacing, Touch};
use std::sync::Arc;

/// A power of two above any number of berths, so that a masked index needs no bounds check.
const TABLE_SIZE: usize = 2048;

/// With more layouts than this in each round, it pays to make berths of the sides in all lanes.
const WORTH_ALL_LANES: usize = 10;

/// The berths from which one ship is drawn.
struct ShipBerths {
    table: [Berth; TABLE_SIZE],
    /// Where the table has every berth on the board, this is quicker than looking one up.
    formula: Option<Numbering>,
    /// The same in all lanes, as in [`Numbering`].
    count: Lanes<u16>,
    /// A product whose low half is under this is rejected.
    unfair: u16,
}

impl ShipBerths {
    /// The number of the berth for 16 random bits, and whether they are fair.
    #[inline(always)]
    fn number_for(&self, bits: u16, lane: usize) -> (u16, bool) {
        let count = self.count[lane];
        (high_product(bits, count), bits.wrapping_mul(count) >= self.unfair)
    }

    /// The lanes come out riffled.
    #[inline(always)]
    fn at(&self, numbers: &Lanes<u16>) -> Sides {
        match &self.formula {
            Some(formula) => formula.berths(numbers),
            None => Sides::of(&riffled(|lane| self.table[usize::from(numbers[lane]) % TABLE_SIZE])),
        }
    }
}

pub(super) struct Redraw {
    ships: Vec<Arc<ShipBerths>>,
    touch: Touch,
    /// Portable vectors are slower at the generator than plain instructions are.
    steps_singly: bool,
}

impl Redraw {
    /// Draws ships that lie within `usable`; `None` if some ship has no berth there.
    pub fn new(rules: &Rules, usable: &Grid, simd: Simd) -> Option<Redraw> {
        let mut ships = Vec::new();
        for (length, twins) in rules.fleet().kinds() {
            let mut all: Vec<_> =
                Berth::all(rules.board(), length).filter(|berth| berth.is_within(usable)).collect();
            let count = all.len() as u16;
            let whole_board = *usable == rules.board().cells();
            let formula = whole_board.then(|| Numbering::new(rules.board(), length));
            if count == 0 {
                return None;
            }
            let unfair = ((1 << 16) % u32::from(count)) as u16;
            all.resize(TABLE_SIZE, Berth::default());
            let table = all.try_into().ok()?;
            let berths = ShipBerths { table, formula, count: Lanes::all(count), unfair };
            ships.extend(std::iter::repeat_n(Arc::new(berths), twins));
        }
        Some(Redraw { ships, touch: rules.touch(), steps_singly: simd.is_portable() })
    }

    pub fn ships(&self) -> usize {
        self.ships.len()
    }

    /// The steps along its stream that an attempt takes.
    pub fn steps(&self) -> usize {
        self.ships.len().div_ceil(2)
    }

    /// Whether `wanted` of the first `attempts` or so on `streams` succeed.
    pub fn succeeds(&self, streams: Streams, wanted: usize, attempts: usize, simd: Simd) -> bool {
        self.first_ships_fit(self.ships.len(), streams, wanted, attempts, simd)
    }

    /// As [`Redraw::succeeds`], for only the first `ships` of the fleet.
    pub fn first_ships_fit(
        &self,
        ships: usize,
        streams: Streams,
        wanted: usize,
        attempts: usize,
        simd: Simd,
    ) -> bool {
        let mut states = Lanes(std::array::from_fn(|lane| streams.state(lane as u64)));
        let mut berths = vec![Sides::default(); ships];
        let mut found = 0;
        for _ in 0..attempts.div_ceil(LANES) {
            found += self.attempt(streams, &mut states, &mut berths, simd).count();
            if found >= wanted {
                return true;
            }
        }
        false
    }

    /// The plain twin of [`Redraw::deal_in_lanes`].
    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) {
        loop {
            let mut legal = true;
            let mut bits = 0;
            for (index, ship) in self.ships.iter().enumerate() {
                bits = if index % 2 == 0 { rng.next_u32() } else { bits >> 16 };
                let (number, fair) = ship.number_for(bits as u16, 0);
                let berth = ship.table[number as usize];
                layout[index] = berth;
                let clashes = |&other: &Berth| Spacing::new(self.touch).clash(other, berth);
                legal = legal && fair && !layout[..index].iter().any(clashes);
            }
            if legal {
                return;
            }
        }
    }

    /// Works on many games at once. A lane that finds its layout takes the next game.
    #[inline(always)]
    pub fn deal_in_lanes(&self, streams: Streams, games: GameNumbers, layouts: &mut Layouts) {
        // By their indices in `games`.
        let mut game_in_lane: [usize; LANES] = std::array::from_fn(riffled_thrice);
        let mut states = first_states(streams, games, 0);
        let mut waiting = Lanes::default();
        let mut sides = vec![Sides::default(); self.ships.len()];
        let mut berths = vec![Lanes::<Berth>::default(); self.ships.len()];
        let mut next = LANES;
        let mut dealt = 0;
        let mut rounds = 0;
        while dealt < games.count {
            let legal = self.attempt_in_lanes::<true>(streams, &mut states, &mut sides);
            let converts_all = dealt > WORTH_ALL_LANES * rounds;
            rounds += 1;
            if converts_all {
                for (berths, sides) in berths.iter_mut().zip(&sides) {
                    *berths = sides.berths();
                }
            }
            for lane in legal {
                if game_in_lane[lane] >= games.count {
                    continue;
                }
                let layout = layouts.get_mut(game_in_lane[lane]);
                if converts_all {
                    copy_each(layout, &berths, |ship| ship[lane]);
                } else {
                    copy_each(layout, &sides, |ship| ship.berth(lane));
                }
                if next.is_multiple_of(LANES) {
                    waiting = first_states(streams, games, next);
                }
                game_in_lane[lane] = next;
                states[riffled_thrice(lane)] = waiting[next % LANES];
                next += 1;
                dealt += 1;
            }
        }
    }

    /// A whole [`Redraw::attempt_in_lanes`], for callers that seldom need one.
    #[inline(never)]
    pub fn attempt(
        &self,
        streams: Streams,
        states: &mut Lanes<u64>,
        berths: &mut [Sides],
        simd: Simd,
    ) -> impl Iterator<Item = usize> + use<> {
        simd.run(
            #[inline(always)]
            || self.attempt_in_lanes::<true>(streams, states, berths),
        )
    }

    /// Makes an attempt from each state, at as many ships as `berths` has room for, and returns
    /// the lanes in which they are legal. These and the berths are riffled thrice.
    ///
    /// One that is not `WHOLE` lets unfair bits pass, and may leave `states` a step short.
    #[inline(always)]
    pub fn attempt_in_lanes<const WHOLE: bool>(
        &self,
        streams: Streams,
        states: &mut Lanes<u64>,
        berths: &mut [Sides],
    ) -> impl Iterator<Item = usize> + use<WHOLE> {
        let step = streams.jump(1);
        let mut marks = Lanes::all(0u8);
        let count = berths.len();
        for (index, pair) in (0..).step_by(2).zip(self.ships[..count].chunks(2)) {
            let bits = if self.steps_singly {
                riffled(|lane| streams.next(&mut states[lane]))
            } else {
                let bits = random_bits(states);
                if WHOLE || index + 2 < count {
                    for lane in 0..LANES {
                        states[lane] = step.after(states[lane]);
                    }
                }
                bits
            };
            let halves = [narrow_to_u16(|lane| bits[lane]), narrow_to_u16(|lane| bits[lane] >> 16)];
            for ((ship, bits), sides) in pair.iter().zip(&halves).zip(&mut berths[index..]) {
                if WHOLE {
                    let is_fair = |lane: usize| ship.number_for(bits[lane], lane).1;
                    let unfair = narrow_to_u8(|lane| u16::from(FAILED).when(!is_fair(lane)));
                    marks = Lanes::from_fn(|lane| marks[lane] | unfair[lane]);
                }
                *sides = ship.at(&Lanes::from_fn(|lane| ship.number_for(bits[lane], lane).0));
            }
        }
        for index in 1..count {
            berths[index].mark_clashes(&berths[..index], self.touch, &mut marks);
        }
        Lanes::from_fn(|lane| marks[lane] & FAILED == 0).selected()
    }
}

/// Writes the `berth` of each of `ships` to `layout`.
#[inline(always)]
pub(super) fn copy_each<T>(layout: &mut [Berth], ships: &[T], berth: impl Fn(&T) -> Berth) {
    for (slot, ship) in layout.iter_mut().zip(ships) {
        *slot = berth(ship);
        // Or the compiler would gather these few words as a vector, which is slower.
        hidden(());
    }
}

/// The streams of the games from this index on.
#[inline(always)]
fn first_states(streams: Streams, games: GameNumbers, from: usize) -> Lanes<u64> {
    let mut states = Lanes::default();
    for lane in 0..LANES {
        states[lane] = streams.state(games.number(from + lane));
    }
    states
}

/// What [`Streams::next`] gives for each state, riffled.
#[inline(always)]
fn random_bits(states: &Lanes<u64>) -> Lanes<u32> {
    let high = narrow_to_u32(|lane| states[lane] >> 32);
    let middle = narrow_to_u32(|lane| states[lane] >> 27);
    Lanes::from_fn(|lane| (middle[lane] ^ high[lane] >> 13).rotate_right(high[lane] >> 27))
}
