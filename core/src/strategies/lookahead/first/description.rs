//! A position as the learned scores see it: its stage, and its promising shots.

use super::free_ship::FreeShip;
use super::plane::{self, CELLS, Plane};
use super::scorer::{FEATURES, Features, LENGTHS, SHORTEST};
use super::surroundings::Surroundings;
use super::wounds::Wounds;
use crate::exact::endgame::each;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

/// A ship is being finished while some cell has more than this chance of hitting it again.
const FINISHING: f32 = 0.25;
/// A cell with more than this chance of that is shot without a look at any other.
const CERTAIN: f32 = 0.999;
/// A length is searched for if more than this many ships of it are expected not to have been hit.
const LIKELY_FREE: f32 = 0.4;
/// The rounds of sharing whose outcomes are features.
pub(super) const ROUNDS: [usize; 4] = [1, 2, 3, 6];

/// By the shortest ship not hit (2, 3, longer or none) and how many are not hit (up to 1, 2, more).
pub(crate) const HUNTING_STAGES: usize = 3 * 3;
/// Those of the hunt, then as many for the finishing of a ship.
pub(crate) const STAGES: usize = 2 * HUNTING_STAGES;

/// A shot is promising if its chance of a hit is this share of the best.
const PROMISING_IN_HUNT: f32 = 0.62;
const PROMISING_IN_FINISH: f32 = 0.5;

/// The two shortest lengths that are searched for, as indices from `SHORTEST`.
pub(super) type Sought = [Option<usize>; 2];

/// One position at a time, with the working space to describe it.
pub(crate) struct Description {
    pub(super) surroundings: Vec<Surroundings>,
    board: u128,
    pub(super) wounds: Wounds,
    pub(super) ships: [FreeShip; LENGTHS],
    claims: Plane,
    /// For each of `ROUNDS`, the shares of the two shortest ships' berths.
    pub(super) shares: [[[f32; CELLS]; 2]; ROUNDS.len()],
    /// Each cell's chance of a hit.
    pub(super) chances: [f32; CELLS],
    /// For each length, roughly the chance that such a ship is the last to be found.
    pub(super) stakes: [f32; LENGTHS],
    /// Which row of weights applies.
    pub stage: usize,
    /// The promising ones, in reading order.
    pub shots: Vec<(Cell, Features)>,
}

impl Description {
    pub fn new(rules: &Rules) -> Description {
        let board = rules.board();
        Description {
            surroundings: (0..CELLS)
                .map(|index| Surroundings::new(board, plane::cell(index)))
                .collect(),
            board: plane::bits(&board.cells()),
            wounds: Wounds::new(rules),
            ships: std::array::from_fn(|index| FreeShip::new(board, SHORTEST + index)),
            claims: Plane::ZERO,
            shares: [[[0.0; CELLS]; 2]; ROUNDS.len()],
            chances: [0.0; CELLS],
            stakes: [0.0; LENGTHS],
            stage: 0,
            shots: Vec::new(),
        }
    }

    /// Describes `view`. `None` where the position is too tangled.
    #[inline(always)]
    pub fn update(&mut self, view: &View) -> Option<()> {
        self.wounds.update(view)?;
        let open = plane::bits(&view.candidates());
        for (ship, &free) in self.ships.iter_mut().zip(&self.wounds.free) {
            if free > 0.0 {
                ship.update(open);
            }
        }
        self.describe(open)
    }

    /// Given the wounds and the free ships. The `open` cells are the candidates.
    #[inline(always)]
    fn describe(&mut self, open: u128) -> Option<()> {
        let mut wounded = [0.0; CELLS];
        self.find_chances(&mut wounded);
        let highest = plane::highest(&self.chances);
        let most_wounded = plane::highest(&wounded);
        let is_finishing = most_wounded > FINISHING;
        let mut likely = (0..LENGTHS).filter(|&length| self.wounds.free[length] > LIKELY_FREE);
        let sought = [likely.next(), likely.next()];
        self.stage = self.stage_of(is_finishing, sought);

        self.shots.clear();
        if most_wounded > CERTAIN {
            let index = wounded.iter().position(|&chance| chance == most_wounded)?;
            self.shots.push((plane::cell(index), [0.0; FEATURES]));
            return Some(());
        }
        let share = if is_finishing { PROMISING_IN_FINISH } else { PROMISING_IN_HUNT };
        let least = share * highest;
        if self.chances.iter().filter(|&&chance| chance >= least).count() > 1 {
            self.share_berths(sought);
        }
        let closed = self.board & !open;
        for index in each(open) {
            if self.chances[index] >= least {
                let features = self.features(index, wounded[index], highest, sought, closed);
                self.shots.push((plane::cell(index), features));
            }
        }
        if highest > 0.0 && !self.shots.is_empty() { Some(()) } else { None }
    }

    /// Sets the chances and the stakes, and adds to `wounded` each cell's chance of holding a ship
    /// that was already hit.
    #[inline(always)]
    fn find_chances(&mut self, wounded: &mut [f32; CELLS]) {
        let free = self.wounds.free;
        self.chances = [0.0; CELLS];
        for (length, ship) in self.ships.iter().enumerate() {
            let per_berth = free[length] / ship.berths.max(1.0);
            self.stakes[length] = free[length] * (ship.wait * ship.wait) * ship.wait;
            for (index, wounded) in wounded.iter_mut().enumerate() {
                *wounded += self.wounds.chances[length][index];
                self.chances[index] += per_berth * ship.crossing[index];
            }
        }
        let total = self.stakes.iter().sum::<f32>().max(1e-6);
        for stake in &mut self.stakes {
            *stake /= total;
        }
        for (chance, wounded) in self.chances.iter_mut().zip(*wounded) {
            *chance = wounded + (1.0 - wounded).max(0.0) * *chance;
        }
    }

    #[inline(always)]
    fn stage_of(&self, is_finishing: bool, sought: Sought) -> usize {
        let first = if is_finishing { HUNTING_STAGES } else { 0 };
        let by_length = sought[0].unwrap_or(2).min(2);
        let unhit = (self.wounds.free.iter().sum::<f32>() + 0.5) as usize;
        let by_number = unhit.clamp(1, 3) - 1;
        first + 3 * by_length + by_number
    }

    /// Cells that get more of the berths claim more in the next round, until a plan stands out.
    #[inline(always)]
    fn share_berths(&mut self, sought: Sought) {
        /// How much the second shortest ship counts beside the shortest.
        const SECOND: f32 = 0.4;
        /// Keeps every claim above zero.
        const FLOOR: f32 = 0.01;
        if sought[0].is_none() {
            self.shares = [[[0.0; CELLS]; 2]; ROUNDS.len()];
            return;
        }
        let mut shares = [[0.0; CELLS]; 2];
        for (shares, length) in shares.iter_mut().zip(sought) {
            let Some(length) = length else { continue };
            let ship = &self.ships[length];
            for (share, crossing) in shares.iter_mut().zip(&ship.crossing) {
                *share = crossing * (1.0 / ship.most_crossing);
            }
        }
        for round in 1..=ROUNDS[ROUNDS.len() - 1] {
            self.claims.fill(|index| {
                let claim = shares[0][index] + SECOND * shares[1][index] + FLOOR;
                claim * claim
            });
            for (shares, length) in shares.iter_mut().zip(sought) {
                if let Some(length) = length {
                    *shares = self.ships[length].share(&self.claims);
                }
            }
            if let Some(kept) = ROUNDS.iter().position(|&own| own == round) {
                self.shares[kept] = shares;
            }
        }
    }
}
