//! The weights of the terms of luck: guesses at how many shots a hit would save.
//!
//! Any guesses are fair, and better ones take out more luck. A game lasts until its last ship is
//! found. So the *wait* for all the unhit ships is taken as the root of the sum of the squares of
//! each one's wait, and the *saving* of a first hit is the fall in that. All this rests on the
//! answers, and on which ship each hit struck, but on no ship's true place.
//!
//! Every number here is part of the measures of luck, whose version results files record.

use super::berths::OpenBerths;
use super::zone::Zone;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Shape, Touch};
use wide::f32x4;

/// The numbers of weights for a ship's first hit, for a later one, and for a shot beside it.
pub(super) const FIRST_HIT: usize = 16;
pub(super) const LATER_HIT: usize = 6;
pub(super) const NEAR_MISS: usize = 2;

// These bring each weight to about 1 at most, so that the ridge of the fit treats them alike.
const COUNT_SCALE: f32 = 0.25;
const SIDE_EFFECT_SCALE: f32 = 10.0;

/// A value for each way to guess the wait for a ship: from its berths and its length, from its
/// berths alone, and from its length alone. The last lane is not used.
type Guesses = f32x4;

/// The ships of one shape.
#[derive(Clone)]
pub(super) struct SameShape {
    pub shape: Shape,
    /// How many have not been hit.
    pub unhit: usize,
    /// The berths that no shot has ruled out for an unhit ship.
    pub open: OpenBerths,
    /// How many of those the shot in hand crosses.
    crossing: f32,
    /// How many a miss would leave, over the cells of the board.
    left: f32,
    /// The part of each squared wait that comes of the length.
    by_length: Guesses,
    squared_waits: Guesses,
    savings: Guesses,
    /// What a hit on another ship saves in the search for one of these, by ruling out berths.
    side_effect: f32,
}

impl SameShape {
    pub fn new(shape: Shape, ships: usize, open: OpenBerths) -> SameShape {
        let length = shape.size();
        let inverse_square = |length: usize| 1.0 / (length * length) as f32;
        SameShape {
            shape,
            unhit: ships,
            open,
            crossing: 0.0,
            left: 0.0,
            by_length: Guesses::new([inverse_square(length), 1.0, inverse_square(length + 1), 0.0]),
            squared_waits: Guesses::ZERO,
            savings: Guesses::ZERO,
            side_effect: 0.0,
        }
    }
}

/// One ship as a shot is aimed, given the true places of the others.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// The number of its berths, and of those that the shot crosses.
    pub open: f32,
    pub crossing: f32,
    /// A share of the board.
    pub unshot: f32,
    pub is_another_wounded: bool,
}

/// The search for the unhit ships, as a shot is aimed.
pub(super) struct Outlook {
    touch: Touch,
    per_cell: f32,
    /// The number of those ships.
    unhit: f32,
    /// By the first guess.
    wait: f32,
    /// The sum over those ships.
    side_effect: f32,
}

impl Outlook {
    pub fn new(rules: &Rules) -> Outlook {
        let per_cell = 1.0 / rules.board().area() as f32;
        Outlook { touch: rules.touch(), per_cell, unhit: 0.0, wait: 0.0, side_effect: 0.0 }
    }

    /// Works out the waits if `shot` misses, and then what a hit would save.
    #[inline(always)]
    pub fn update(&mut self, kinds: &mut [SameShape], shot: Cell) {
        let mut squared_waits = Guesses::ZERO;
        self.unhit = 0.0;
        for kind in kinds.iter_mut().filter(|kind| kind.unhit > 0) {
            kind.crossing = kind.open.meeting(Zone::cell(shot)) as f32;
            kind.left = (kind.open.count() as f32 - kind.crossing) * self.per_cell;
            let by_berths = Guesses::new([kind.left, kind.left * kind.left, 1.0, 0.0]);
            kind.squared_waits = by_berths * kind.by_length;
            squared_waits += kind.squared_waits * kind.unhit as f32;
            self.unhit += kind.unhit as f32;
        }
        let waits = squared_waits.sqrt();
        self.wait = waits.to_array()[0];
        self.side_effect = 0.0;
        for kind in kinds.iter_mut().filter(|kind| kind.unhit > 0) {
            let waits_for_the_rest = (squared_waits - kind.squared_waits).abs().sqrt();
            kind.savings = waits - waits_for_the_rest;
            let ruled_out = match self.touch {
                Touch::Any => kind.crossing,
                touch => kind.open.meeting(Zone::around(Berth::single(shot), touch)) as f32,
            };
            // Ruling out a share of a ship's berths is worth that share of finding it.
            let saving = SIDE_EFFECT_SCALE * kind.savings.to_array()[0];
            kind.side_effect = saving * ruled_out / kind.open.count() as f32;
            self.side_effect += kind.unhit as f32 * kind.side_effect;
        }
    }

    #[inline(always)]
    pub fn first_hit_weights(&self, kind: &SameShape, ship: Standing) -> [f32; FIRST_HIT] {
        let [saving, by_berths, by_length, _] = kind.savings.to_array();
        let [other_ships, side_effect_on_others] = self.near_miss_weights(kind);
        let per_berth = 1.0 / kind.open.count() as f32;
        let is_last = f32::from(self.unhit == 1.0);
        let is_another_wounded = f32::from(ship.is_another_wounded);
        [
            1.0,
            other_ships,
            is_last,
            is_another_wounded,
            kind.left,
            COUNT_SCALE * kind.crossing,
            COUNT_SCALE * ship.crossing,
            side_effect_on_others,
            by_berths,
            by_length * ship.unshot,
            saving,
            saving * is_last,
            saving * is_another_wounded,
            saving * ship.unshot,
            saving * ship.open * per_berth,
            saving * kind.crossing * per_berth,
        ]
    }

    #[inline(always)]
    pub fn later_hit_weights(&self, ship: Standing) -> [f32; LATER_HIT] {
        [
            1.0,
            ship.crossing / ship.open,
            (ship.open - ship.crossing).sqrt(),
            f32::from(self.unhit == 0.0),
            self.wait,
            self.side_effect,
        ]
    }

    /// The number of the other unhit ships, and the side effect on them.
    #[inline(always)]
    pub fn near_miss_weights(&self, kind: &SameShape) -> [f32; NEAR_MISS] {
        [COUNT_SCALE * (self.unhit - 1.0), self.side_effect - kind.side_effect]
    }
}
