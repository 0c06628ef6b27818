//! Uniform layouts by drawing the whole fleet and starting over on any clash.
//!
//! An attempt takes 16 random bits for each ship, low half of a number first. A ship's berth is
//! its bits times the number of berths, over 2^16. The few bit patterns that would favour some
//! berths spoil the attempt as a clash does, so the draw is exactly uniform.

use super::layout::Layouts;
use crate::base::games::Games;
use crate::base::grid::Grid;
use crate::base::rng::{Rng, Streams};
use crate::base::simd::{LANES, Lanes, Simd};
use crate::rules::{Berth, Rules, Spacing};
use std::sync::Arc;

/// A power of two above any number of berths, so that a masked index needs no bounds check.
const TABLE: usize = 2048;

#[derive(Clone)]
struct Berths {
    table: Arc<[Berth; TABLE]>,
    count: u32,
    /// A product whose low half is under this is rejected.
    unfair: u32,
}

impl Berths {
    /// The berth for 16 random bits, and whether they are fair.
    #[inline(always)]
    fn draw(table: &[Berth; TABLE], count: u32, unfair: u32, bits: u32) -> (Berth, bool) {
        let product = bits.wrapping_mul(count);
        (table[(product >> 16) as usize % TABLE], product & 0xffff >= unfair)
    }
}

pub(super) struct Redraw {
    ships: Vec<Berths>,
    spacing: Spacing,
}

impl Redraw {
    /// Draws ships that lie within `usable`; `None` if some ship has no berth there.
    pub fn new(rules: &Rules, usable: &Grid) -> Option<Redraw> {
        let mut ships = Vec::new();
        for (length, number) in rules.fleet().kinds() {
            let mut all: Vec<_> =
                Berth::all(rules.board(), length).filter(|b| b.is_within(usable)).collect();
            let count = all.len() as u32;
            let unfair = (1u32 << 16).checked_rem(count)?;
            all.resize(TABLE, Berth::default());
            let table = Arc::new(all.try_into().ok()?);
            ships.extend(std::iter::repeat_n(Berths { table, count, unfair }, number));
        }
        Some(Redraw { ships, spacing: Spacing::new(rules.touch()) })
    }

    /// Whether `wanted` of the first `attempts` or so on `streams` succeed.
    pub fn succeeds(&self, streams: Streams, wanted: u32, attempts: usize, simd: Simd) -> bool {
        let mut states = Lanes(std::array::from_fn(|lane| streams.state(lane as u64)));
        let mut berths = vec![Lanes::default(); self.ships.len()];
        let mut found = 0;
        (0..attempts.div_ceil(LANES)).any(|_| {
            let legal = simd.run(
                #[inline(always)]
                || self.attempt_in_lanes(streams, &mut states, &mut berths),
            );
            found += legal.count_ones();
            found >= wanted
        })
    }

    /// The plain twin of [`Redraw::deal_in_lanes`].
    pub fn draw(&self, rng: &mut Rng, layout: &mut [Berth]) {
        loop {
            let (mut legal, mut bits) = (true, 0);
            for (index, ship) in self.ships.iter().enumerate() {
                bits = if index % 2 == 0 { rng.next_u32() } else { bits >> 16 };
                let (berth, fair) =
                    Berths::draw(&ship.table, ship.count, ship.unfair, bits & 0xffff);
                layout[index] = berth;
                legal =
                    legal && fair && !layout[..index].iter().any(|&b| self.spacing.clash(b, berth));
            }
            if legal {
                return;
            }
        }
    }

    /// Works on many games at once. A lane that finds its layout takes the next game.
    #[inline(always)]
    pub fn deal_in_lanes(&self, streams: Streams, games: Games, layouts: &mut Layouts) {
        let mut index_in: [usize; LANES] = std::array::from_fn(|lane| lane);
        let mut states = Lanes(index_in.map(|index| streams.state(games.number(index))));
        let mut berths = vec![Lanes::default(); self.ships.len()];
        let (mut next, mut dealt) = (LANES, 0);
        while dealt < games.count {
            let mut legal = self.attempt_in_lanes(streams, &mut states, &mut berths);
            while legal != 0 {
                let lane = legal.trailing_zeros() as usize % LANES;
                legal &= legal - 1;
                if index_in[lane] < games.count {
                    for (slot, ship) in layouts.get_mut(index_in[lane]).iter_mut().zip(&berths) {
                        *slot = ship[lane];
                    }
                    (index_in[lane], states[lane]) = (next, streams.state(games.number(next)));
                    next += 1;
                    dealt += 1;
                }
            }
        }
    }

    /// Makes one attempt in every lane, and returns a bit for each that is legal.
    #[inline(always)]
    fn attempt_in_lanes(
        &self,
        streams: Streams,
        states: &mut Lanes<u64>,
        berths: &mut [Lanes<Berth>],
    ) -> u64 {
        let (mut spoilt, mut bits) = (Lanes::all(0u32), Lanes::all(0u32));
        let spacing = self.spacing;
        for (index, ship) in self.ships.iter().enumerate() {
            if index % 2 == 0 {
                for lane in 0..LANES {
                    bits[lane] = streams.next(&mut states[lane]);
                }
            }
            let (table, count, unfair) = (&*ship.table, ship.count, ship.unfair);
            let mut drawn = Lanes::<Berth>::default();
            for lane in 0..LANES {
                let (berth, fair) = Berths::draw(table, count, unfair, bits[lane] & 0xffff);
                drawn[lane] = berth;
                spoilt[lane] |= u32::from(!fair);
                bits[lane] >>= 16;
            }
            for other in &berths[..index] {
                for lane in 0..LANES {
                    spoilt[lane] |= u32::from(spacing.clash(other[lane], drawn[lane]));
                }
            }
            berths[index] = drawn;
        }
        let mut legal = 0;
        for lane in 0..LANES {
            legal |= u64::from(spoilt[lane] == 0) << lane;
        }
        legal
    }
}
