//! The terms of many games at once, a game to a lane: the fast twin of [`Ledger`](super::terms::Ledger).
//!
//! It is for straight ships that may touch, with all layouts equally likely. First each game's
//! [crossings](Crossings) are counted. Then all games take one shot at a time together. Where the
//! ledger skips a step, a lane adds zero, so the sums have the same bits.

use super::berths::OpenBerths;
use super::crossings::{Crossings, SLOTS, STRUCK};
use super::outlook::{
    FIRST_HIT, GUESSES, LATER_HIT, Outlook, Prospect, SIDE_EFFECT_SCALE, SameShape, Standing,
};
use super::terms::{GROUPS, TERMS};
use crate::base::prefetch::prefetch;
use crate::base::simd::{LANES, Lanes, Simd, filled, hidden};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Touch};

type Floats = Lanes<f32>;
/// The counts of one shot, four slots to a word.
type Counts = [Lanes<u32>; SLOTS / 4];

#[inline(always)]
fn count_in(counts: &Counts, slot: usize) -> Floats {
    let (words, shift) = (&counts[slot / 4], 8 * (slot % 4));
    Lanes::from_fn(|lane| (words[lane] >> shift & 0xff) as i32 as f32)
}

#[derive(Clone, Default)]
struct Ship {
    /// An index into the kinds.
    kind: usize,
    length: f32,
    open: Floats,
    hits: Floats,
}

/// A [`SameShape`] in each lane.
#[derive(Clone, Default)]
struct Kind {
    ships: f32,
    by_length: [f32; GUESSES],
    unhit: Floats,
    open: Floats,
    squared_waits: [Floats; GUESSES],
    per_berth: Floats,
    crossing: Floats,
    left: Floats,
    savings: [Floats; GUESSES],
    side_effect: Floats,
}

/// An [`Outlook`] in each lane.
#[derive(Default)]
struct Outlooks {
    unhit: Floats,
    wait: Floats,
    side_effect: Floats,
}

#[derive(Clone)]
pub(super) struct Lockstep {
    crossings: Crossings,
    area: usize,
    per_cell: f32,
    ships: Vec<Ship>,
    /// The smallest first.
    kinds: Vec<Kind>,
    /// For each shot.
    counts: Vec<Counts>,
    /// For each term.
    sums: Vec<Floats>,
}

impl Lockstep {
    /// `None` where it does not suit the layouts of this kind of a habit.
    pub fn of_kind(rules: &Rules, weighting: &Weighting) -> Option<Lockstep> {
        let (fleet, usable) = (rules.fleet(), weighting.uniform_within()?);
        if weighting.narrowed(rules).touch() != Touch::Any || !fleet.is_straight() {
            return None;
        }
        let (mut lengths, mut kinds) = (fleet.lengths().to_vec(), Vec::new());
        for &(shape, ships) in fleet.kinds().iter().rev() {
            let plain = SameShape::new(shape, ships, OpenBerths::within(rules, &usable, shape));
            let [by_length @ .., _] = plain.by_length.to_array();
            kinds.push(Kind { ships: ships as f32, by_length, ..Kind::default() });
            lengths.push(shape.size());
        }
        let ship = |&length: &usize| Ship {
            kind: lengths[fleet.len()..].partition_point(|&shorter| shorter < length),
            length: length as f32,
            ..Ship::default()
        };
        Some(Lockstep {
            crossings: Crossings::new(rules, &usable, &lengths)?,
            area: rules.water_area(),
            per_cell: 1.0 / rules.board().area() as f32,
            ships: fleet.lengths().iter().map(ship).collect(),
            kinds,
            counts: Vec::new(),
            sums: Vec::new(),
        })
    }

    /// Sums the terms of at most [`LANES`] games, each a layout with its shots.
    pub fn follow(&mut self, games: &[(&[Berth], &[Cell])], simd: Simd) {
        let longest = games.iter().map(|(_, shots)| shots.len()).max().unwrap_or(0);
        // After its end, a game has misses that cross nothing.
        self.counts.clear();
        self.counts.resize(longest, Counts::default());
        self.sums.clear();
        self.sums.resize(TERMS, Floats::default());
        for ship in &mut self.ships {
            (ship.open, ship.hits) = (Lanes::all(1.0), Lanes::all(0.0));
        }
        for kind in &mut self.kinds {
            (kind.open, kind.unhit) = (Lanes::all(1.0), Lanes::all(kind.ships));
        }
        simd.run(
            #[inline(always)]
            || self.count_crossings(games),
        );
        simd.run(
            #[inline(always)]
            || self.add_up(),
        );
    }

    /// Those of the game in this `lane`.
    pub fn terms(&self, lane: usize) -> [f32; TERMS] {
        let sums = &self.sums[..TERMS];
        filled(|term| sums[term][lane])
    }

    #[inline(always)]
    fn count_crossings(&mut self, games: &[(&[Berth], &[Cell])]) {
        const CELLS_PER_LINE: usize = 64 / size_of::<Cell>();
        let mut of_game = vec![[0; SLOTS]; self.counts.len()];
        for (lane, &(layout, shots)) in (0..LANES).zip(games) {
            if let Some((_, later)) = games.get(lane + 2) {
                (0..later.len()).step_by(CELLS_PER_LINE).for_each(|shot| prefetch(later, shot));
            }
            let open = self.crossings.count(layout, shots, &mut of_game);
            for (counts, bytes) in self.counts.iter_mut().zip(&of_game[..shots.len()]) {
                // Hidden, or this becomes a scatter, which is slower than single stores.
                let counts = hidden(counts);
                for (word, &bytes) in bytes.as_chunks().0.iter().enumerate() {
                    counts[word][lane] = u32::from_le_bytes(bytes);
                }
            }
            let of_ships = self.ships.iter_mut().map(|ship| &mut ship.open);
            let of_kinds = self.kinds.iter_mut().map(|kind| &mut kind.open);
            for (lanes, open) in of_ships.chain(of_kinds).zip(open) {
                lanes[lane] = f32::from(open);
            }
        }
    }

    #[inline(always)]
    fn add_up(&mut self) {
        let Lockstep { area, per_cell, ships, kinds, counts, sums, .. } = self;
        let mut wounded = Floats::default();
        for (shot, counts) in counts.iter().enumerate() {
            for (index, kind) in kinds.iter_mut().enumerate() {
                kind.crossing = count_in(counts, ships.len() + index);
            }
            let outlooks = look_ahead(kinds, *per_cell);
            let unshot = (*area - shot) as f32 / *area as f32;
            let (struck, wounded_before) = (count_in(counts, STRUCK), wounded);
            for (index, ship) in ships.iter_mut().enumerate() {
                let number = (index + 1) as f32;
                let aim = Aim {
                    crossing: count_in(counts, index),
                    is_struck: Lanes::from_fn(|lane| f32::from(struck[lane] == number)),
                    outlooks: &outlooks,
                    wounded: &wounded_before,
                    unshot,
                };
                let group = ship.kind.min(GROUPS - 1);
                let sums = &mut sums[group * (TERMS / GROUPS)..][..FIRST_HIT + LATER_HIT];
                let kind = &mut kinds[ship.kind];
                aim.add_terms(ship, kind, sums);
                aim.record(ship, kind, &mut wounded);
            }
        }
    }
}

/// As [`Outlook::new`], from each kind's crossings. It also takes those berths away.
#[inline(always)]
fn look_ahead(kinds: &mut [Kind], per_cell: f32) -> Outlooks {
    let mut outlooks = Outlooks::default();
    let mut squared_waits = [Floats::default(); GUESSES];
    for kind in kinds.iter_mut() {
        let Kind { open, crossing, unhit, by_length, .. } = &*kind;
        let left = Lanes::from_fn(|lane| (open[lane] - crossing[lane]) * per_cell);
        let squares = [
            Lanes::from_fn(|lane| left[lane] * by_length[0]),
            Lanes::from_fn(|lane| left[lane] * left[lane] * by_length[1]),
            Lanes::all(by_length[2]),
        ];
        for (sum, square) in squared_waits.iter_mut().zip(&squares) {
            *sum = Lanes::from_fn(|lane| sum[lane] + square[lane] * unhit[lane]);
        }
        outlooks.unhit = Lanes::from_fn(|lane| outlooks.unhit[lane] + unhit[lane]);
        (kind.left, kind.squared_waits) = (left, squares);
    }
    let mut waits = squared_waits;
    for wait in &mut waits {
        *wait = Lanes::from_fn(|lane| wait[lane].sqrt());
    }
    outlooks.wait = waits[0];
    for kind in kinds.iter_mut() {
        for lane in 0..LANES {
            for guess in 0..GUESSES {
                let rest = squared_waits[guess][lane] - kind.squared_waits[guess][lane];
                kind.savings[guess][lane] = waits[guess][lane] - rest.abs().sqrt();
            }
            // Once all its ships are hit, a kind may have no berth left.
            let open = if kind.open[lane] > 0.0 { kind.open[lane] } else { 1.0 };
            let side_effect =
                SIDE_EFFECT_SCALE * kind.savings[0][lane] * kind.crossing[lane] / open;
            kind.per_berth[lane] = 1.0 / open;
            kind.side_effect[lane] = side_effect;
            outlooks.side_effect[lane] += kind.unhit[lane] * side_effect;
            kind.open[lane] -= kind.crossing[lane];
        }
    }
    outlooks
}

/// The shot in each lane, as one ship sees it.
struct Aim<'a> {
    crossing: Floats,
    /// 1 or 0.
    is_struck: Floats,
    outlooks: &'a Outlooks,
    wounded: &'a Floats,
    unshot: f32,
}

impl Aim<'_> {
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "a lane is the second index of the sums")]
    fn add_terms(&self, ship: &Ship, kind: &Kind, sums: &mut [Floats]) {
        for lane in 0..LANES {
            let outlook = Outlook {
                unhit: self.outlooks.unhit[lane],
                wait: self.outlooks.wait[lane],
                side_effect: self.outlooks.side_effect[lane],
            };
            let prospect = Prospect {
                per_berth: kind.per_berth[lane],
                crossing: kind.crossing[lane],
                left: kind.left[lane],
                savings: filled(|guess| kind.savings[guess][lane]),
                side_effect: kind.side_effect[lane],
            };
            let standing = Standing {
                open: ship.open[lane],
                crossing: self.crossing[lane],
                unshot: self.unshot,
                is_another_wounded: self.wounded[lane] > 0.0,
            };
            let surprise = self.is_struck[lane] - standing.crossing / standing.open;
            let at_first = if ship.hits[lane] == 0.0 { surprise } else { 0.0 };
            let first_hit = outlook.first_hit_weights(&prospect, standing);
            for term in 0..FIRST_HIT {
                sums[term][lane] += first_hit[term] * at_first;
            }
            let later_hit = outlook.later_hit_weights(standing);
            for term in 0..LATER_HIT {
                sums[FIRST_HIT + term][lane] += later_hit[term] * (surprise - at_first);
            }
        }
    }

    #[inline(always)]
    fn record(&self, ship: &mut Ship, kind: &mut Kind, wounded: &mut Floats) {
        let Aim { crossing, is_struck, .. } = self;
        let is_found = Lanes::from_fn(|lane| is_struck[lane] * f32::from(ship.hits[lane] == 0.0));
        ship.open = Lanes::from_fn(|lane| {
            let (if_hit, if_missed) = (crossing[lane], ship.open[lane] - crossing[lane]);
            if_missed + is_struck[lane] * (if_hit - if_missed)
        });
        ship.hits = Lanes::from_fn(|lane| ship.hits[lane] + is_struck[lane]);
        let is_sunk =
            Lanes::from_fn(|lane| is_struck[lane] * f32::from(ship.hits[lane] == ship.length));
        kind.unhit = Lanes::from_fn(|lane| kind.unhit[lane] - is_found[lane]);
        *wounded = Lanes::from_fn(|lane| wounded[lane] + is_found[lane] - is_sunk[lane]);
    }
}
