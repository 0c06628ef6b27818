//! Guesses at how many shots a hit would save. Any guesses are fair, and better ones take out more
//! luck.
//!
//! A game lasts until its last ship is found. So the wait for all the whole ships is taken as the
//! root of the sum of the squares of each one's wait, and a first hit saves the fall in that. All
//! this rests on the answers, and on which ship each hit struck, but on no ship's true place.

use super::berths::{OpenBerths, Zone};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules, Touch};
use wide::f32x4;

/// A value for each way to guess the wait for a ship: from its berths and its length, from its
/// berths alone, and from its length alone. The last lane is not used.
type Guesses = f32x4;

/// The ships of one length.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub length: usize,
    /// How many have not been hit.
    pub whole: usize,
    /// Those that no shot has ruled out for a whole ship.
    pub open: OpenBerths,
    /// How many of them the shot in hand crosses.
    crossing: f32,
    /// How many a miss would leave, over the cells of the board.
    left: f32,
    /// The part of each squared wait that comes of the length.
    by_length: Guesses,
    squared_waits: Guesses,
    savings: Guesses,
    /// What a hit on another ship would tell of one of these, in savings.
    news: f32,
}

impl Kind {
    pub fn new(length: usize, ships: usize, open: OpenBerths) -> Kind {
        let inverse_square = |length: usize| 1.0 / (length * length) as f32;
        Kind {
            length,
            whole: ships,
            open,
            crossing: 0.0,
            left: 0.0,
            by_length: Guesses::new([inverse_square(length), 1.0, inverse_square(length + 1), 0.0]),
            squared_waits: Guesses::ZERO,
            savings: Guesses::ZERO,
            news: 0.0,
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

/// The search for the whole ships, as a shot is aimed.
pub(super) struct Outlook {
    touch: Touch,
    per_cell: f32,
    whole: f32,
    /// By the first guess.
    wait: f32,
    /// Of all the whole ships.
    news: f32,
}

impl Outlook {
    pub fn new(rules: &Rules) -> Outlook {
        let per_cell = 1.0 / rules.board().area() as f32;
        Outlook { touch: rules.touch(), per_cell, whole: 0.0, wait: 0.0, news: 0.0 }
    }

    #[inline(always)]
    pub fn update(&mut self, kinds: &mut [Kind], shot: Cell) {
        let mut totals = Guesses::ZERO;
        self.whole = 0.0;
        for kind in kinds.iter_mut().filter(|kind| kind.whole > 0) {
            kind.crossing = kind.open.meeting(Zone::cell(shot)) as f32;
            kind.left = (kind.open.count() as f32 - kind.crossing) * self.per_cell;
            let by_berths = Guesses::new([kind.left, kind.left * kind.left, 1.0, 0.0]);
            kind.squared_waits = by_berths * kind.by_length;
            totals += kind.squared_waits * kind.whole as f32;
            self.whole += kind.whole as f32;
        }
        let waits = totals.sqrt();
        (self.wait, self.news) = (waits.to_array()[0], 0.0);
        for kind in kinds.iter_mut().filter(|kind| kind.whole > 0) {
            kind.savings = waits - (totals - kind.squared_waits).abs().sqrt();
            let near = match self.touch {
                Touch::Any => kind.crossing,
                touch => kind.open.meeting(Zone::around(Berth::single(shot), touch)) as f32,
            };
            kind.news = 10.0 * kind.savings.to_array()[0] * near / kind.open.count() as f32;
            self.news += kind.whole as f32 * kind.news;
        }
    }

    /// Each weight is scaled to be about 1 at most, so that the fit treats them alike.
    #[inline(always)]
    pub fn first_hit_weights(&self, kind: &Kind, ship: Standing) -> [f32; 16] {
        let [saving, by_berths, by_length, _] = kind.savings.to_array();
        let per_berth = 1.0 / kind.open.count() as f32;
        let is_last = f32::from(self.whole == 1.0);
        let is_distracted = f32::from(ship.is_another_wounded);
        [
            1.0,
            0.25 * (self.whole - 1.0),
            is_last,
            is_distracted,
            kind.left,
            0.25 * kind.crossing,
            0.25 * ship.crossing,
            self.news - kind.news,
            by_berths,
            by_length * ship.unshot,
            saving,
            saving * is_last,
            saving * is_distracted,
            saving * ship.unshot,
            saving * ship.open * per_berth,
            saving * kind.crossing * per_berth,
        ]
    }

    #[inline(always)]
    pub fn later_hit_weights(&self, ship: Standing) -> [f32; 6] {
        [
            1.0,
            ship.crossing / ship.open,
            (ship.open - ship.crossing).sqrt(),
            f32::from(self.whole == 0.0),
            self.wait,
            self.news,
        ]
    }

    #[inline(always)]
    pub fn near_miss_weights(&self, kind: &Kind) -> [f32; 2] {
        [0.25 * (self.whole - 1.0), self.news - kind.news]
    }
}
