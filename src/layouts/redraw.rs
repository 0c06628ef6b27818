//! Uniform layouts by drawing the whole fleet and starting over on any clash.
//!
//! An attempt takes 16 random bits for each ship, low half of a number first. A ship's berth is
//! its bits times the number of berths, over 2^16. The few bit patterns that would favour some
//! berths spoil the attempt as a clash does, so the draw is exactly uniform.

use super::lanes::{Numbering, Sides};
use super::layout::Layouts;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Rng, Streams};
use crate::base::simd::{LANES, Lanes, Simd};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Spacing, Touch};
use std::sync::Arc;

/// A power of two above any number of berths, so that a masked index needs no bounds check.
const TABLE_SIZE: usize = 2048;

/// The berths from which one ship is drawn.
#[derive(Clone)]
struct ShipBerths {
    table: Arc<[Berth; TABLE_SIZE]>,
    /// Where the table has every berth on the board, this is quicker than looking one up.
    formula: Option<Numbering>,
    count: u16,
    /// A product whose low half is under this is rejected.
    unfair: u16,
}

impl ShipBerths {
    /// The number of the berth for 16 random bits, and whether they are fair.
    #[inline(always)]
    fn number_for(&self, bits: u16) -> (u16, bool) {
        let product = u32::from(bits) * u32::from(self.count);
        ((product >> 16) as u16, bits.wrapping_mul(self.count) >= self.unfair)
    }

    #[inline(always)]
    fn at(&self, numbers: &Lanes<u16>) -> Sides {
        match self.formula {
            Some(formula) => formula.berths(numbers),
            None => Sides::of(&Lanes::from_fn(|lane| {
                self.table[usize::from(numbers[lane]) % TABLE_SIZE]
            })),
        }
    }
}

pub(super) struct Redraw {
    ships: Vec<ShipBerths>,
    touch: Touch,
}

impl Redraw {
    /// Draws ships that lie within `usable`; `None` if some ship has no berth there.
    pub fn new(rules: &Rules, usable: &Grid) -> Option<Redraw> {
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
            let table = Arc::new(all.try_into().ok()?);
            ships.extend(std::iter::repeat_n(ShipBerths { table, formula, count, unfair }, twins));
        }
        Some(Redraw { ships, touch: rules.touch() })
    }

    /// Whether `wanted` of the first `attempts` or so on `streams` succeed.
    pub fn succeeds(&self, streams: Streams, wanted: usize, attempts: usize, simd: Simd) -> bool {
        let mut states = Lanes(std::array::from_fn(|lane| streams.state(lane as u64)));
        let mut berths = vec![Sides::default(); self.ships.len()];
        let mut found = 0;
        for _ in 0..attempts.div_ceil(LANES) {
            let legal = simd.run(
                #[inline(always)]
                || self.attempt_in_lanes(streams, &mut states, &mut berths),
            );
            found += legal.count();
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
                let (number, fair) = ship.number_for(bits as u16);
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
        let mut game_in_lane: [usize; LANES] = std::array::from_fn(|lane| lane);
        let mut states = Lanes(game_in_lane.map(|index| streams.state(games.number(index))));
        let mut berths = vec![Sides::default(); self.ships.len()];
        let mut next = LANES;
        let mut dealt = 0;
        while dealt < games.count {
            for lane in self.attempt_in_lanes(streams, &mut states, &mut berths) {
                if game_in_lane[lane] < games.count {
                    for (slot, ship) in layouts.get_mut(game_in_lane[lane]).iter_mut().zip(&berths)
                    {
                        *slot = ship.berth(lane);
                    }
                    game_in_lane[lane] = next;
                    states[lane] = streams.state(games.number(next));
                    next += 1;
                    dealt += 1;
                }
            }
        }
    }

    /// Makes one attempt in every lane, and returns those in which it is legal.
    #[inline(always)]
    fn attempt_in_lanes(
        &self,
        streams: Streams,
        states: &mut Lanes<u64>,
        berths: &mut [Sides],
    ) -> impl Iterator<Item = usize> + use<> {
        let mut clashes = Lanes::all(0u8);
        let mut unfair = Lanes::all(0u16);
        let mut bits = Lanes::all(0u32);
        for (index, ship) in self.ships.iter().enumerate() {
            if index % 2 == 0 {
                for lane in 0..LANES {
                    bits[lane] = streams.next(&mut states[lane]);
                }
            }
            let mut numbers = Lanes::from_fn(|lane| (bits[lane] >> (index % 2 * 16)) as u16);
            for lane in 0..LANES {
                let (number, fair) = ship.number_for(numbers[lane]);
                numbers[lane] = number;
                unfair[lane] |= u16::from(!fair);
            }
            let drawn = ship.at(&numbers);
            drawn.mark_clashes(&berths[..index], self.touch, &mut clashes);
            berths[index] = drawn;
        }
        Lanes::from_fn(|lane| (clashes[lane] | unfair[lane] as u8) == 0).selected()
    }
}
