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
use crate::rules::{Berth, Shape, Touch};
use wide::f32x4;

/// The numbers of weights for a ship's first hit, for a later one, and for a shot beside it.
pub(super) const FIRST_HIT: usize = 16;
pub(super) const LATER_HIT: usize = 6;
pub(super) const NEAR_MISS: usize = 2;

// These bring each weight to about 1 at most, so that the ridge of the fit treats them alike.
pub(super) const COUNT_SCALE: f32 = 0.25;
pub(super) const SIDE_EFFECT_SCALE: f32 = 10.0;

/// A value for each way to guess the wait for a ship: from its berths and its length, from its
/// berths alone, and from its length alone. The last lane is not used.
type Guesses = f32x4;
pub(super) const GUESSES: usize = 3;

/// The ships of one shape.
#[derive(Clone)]
pub(super) struct SameShape {
    pub shape: Shape,
    /// How many have not been hit.
    pub unhit: usize,
    /// The berths that no shot has ruled out for an unhit ship.
    pub open: OpenBerths,
    /// The part of each squared wait that comes of the length.
    pub by_length: Guesses,
    pub squared_waits: Guesses,
    /// For all the unhit ships but one of these.
    pub waits_for_the_rest: Guesses,
    pub prospect: Prospect,
}

impl SameShape {
    pub fn new(shape: Shape, ships: usize, open: OpenBerths) -> SameShape {
        let length = shape.size();
        let inverse_square = |length: usize| 1.0 / (length * length) as f32;
        SameShape {
            shape,
            unhit: ships,
            open,
            by_length: Guesses::new([inverse_square(length), 1.0, inverse_square(length + 1), 0.0]),
            squared_waits: Guesses::ZERO,
            waits_for_the_rest: Guesses::ZERO,
            prospect: Prospect::default(),
        }
    }
}

/// What the shot in hand means for an unhit ship of one shape.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// One over the number of its berths.
    pub per_berth: f32,
    /// How many of those the shot crosses.
    pub crossing: f32,
    /// How many a miss would leave, over the cells of the board.
    pub left: f32,
    pub savings: [f32; GUESSES],
    /// What a hit on another ship saves in the search for this one, by ruling out berths.
    pub side_effect: f32,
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
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The number of those ships.
    pub unhit: f32,
    /// By the first guess.
    pub wait: f32,
    /// The sum over those ships.
    pub side_effect: f32,
}

impl Outlook {
    /// Works out the waits if `shot` misses, and then each kind's prospect. `per_cell` is one over
    /// the cells of the board.
    #[inline(always)]
    pub fn new(kinds: &mut [SameShape], shot: Cell, touch: Touch, per_cell: f32) -> Outlook {
        let mut outlook = Outlook::default();
        let mut squared_waits = Guesses::ZERO;
        for kind in kinds.iter_mut().filter(|kind| kind.unhit > 0) {
            let crossing = kind.open.meeting(Zone::cell(shot)) as f32;
            let left = (kind.open.count() as f32 - crossing) * per_cell;
            (kind.prospect.crossing, kind.prospect.left) = (crossing, left);
            kind.squared_waits = Guesses::new([left, left * left, 1.0, 0.0]) * kind.by_length;
            squared_waits += kind.squared_waits * kind.unhit as f32;
            outlook.unhit += kind.unhit as f32;
        }
        let waits = squared_waits.sqrt();
        outlook.wait = waits.to_array()[0];
        for kind in kinds.iter_mut().filter(|kind| kind.unhit > 0) {
            let (prospect, open) = (&mut kind.prospect, kind.open.count() as f32);
            kind.waits_for_the_rest = (squared_waits - kind.squared_waits).abs().sqrt();
            let [savings @ .., _] = (waits - kind.waits_for_the_rest).to_array();
            let ruled_out = match touch {
                Touch::Any => prospect.crossing,
                touch => kind.open.meeting(Zone::around(Berth::single(shot), touch)) as f32,
            };
            (prospect.savings, prospect.per_berth) = (savings, 1.0 / open);
            // Ruling out a share of a ship's berths is worth that share of finding it.
            prospect.side_effect = SIDE_EFFECT_SCALE * savings[0] * ruled_out / open;
            outlook.side_effect += kind.unhit as f32 * prospect.side_effect;
        }
        outlook
    }

    #[inline(always)]
    pub fn first_hit_weights(&self, kind: &Prospect, ship: Standing) -> [f32; FIRST_HIT] {
        let [saving, by_berths, by_length] = kind.savings;
        let [other_ships, side_effect_on_others] = self.near_miss_weights(kind);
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
            saving * ship.open * kind.per_berth,
            saving * kind.crossing * kind.per_berth,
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
    pub fn near_miss_weights(&self, kind: &Prospect) -> [f32; NEAR_MISS] {
        [COUNT_SCALE * (self.unhit - 1.0), self.side_effect - kind.side_effect]
    }
}
