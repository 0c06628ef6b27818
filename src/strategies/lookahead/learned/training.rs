//! What only the learning of weights needs to know of a model and a position.

use super::description::Description;
use super::wounds::{Wounds, ways_to_complete};
use super::{FEATURES, LENGTHS, Model, SHORTEST, STAGES, plane, slot};
use crate::base::text::joined;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;

const MOST_SHIPS: usize = 12;
/// How many numbers [`Description::outlook`] and [`Description::luck`] give.
pub(crate) const OUTLOOK: usize = 12;
pub(crate) const LUCK: usize = 2 * LENGTHS + 4;

/// Whether positions under these rules can be described.
pub(crate) fn can_describe(rules: &Rules) -> bool {
    let board = rules.board();
    let fleet = rules.fleet();
    board.width().max(board.height()) <= plane::SIDE
        && fleet.shortest() >= SHORTEST
        && fleet.longest() < SHORTEST + LENGTHS
        && fleet.len() <= MOST_SHIPS
}

/// What a shot struck.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Struck {
    Water,
    FreeShip { length: usize },
    WoundedShip,
}

impl Model {
    /// Where learning starts: it prefers the likeliest hit.
    pub fn untrained() -> Model {
        let mut weights = [0.0; FEATURES];
        weights[slot::RELATIVE_CHANCE] = 0.7;
        weights[slot::WOUNDED] = 0.7;
        Model([weights; STAGES])
    }

    pub fn to_csv(&self) -> String {
        let mut csv = format!("stage,{}\n", slot::NAMES.join(","));
        for (stage, weights) in self.0.iter().enumerate() {
            let weights = weights.map(|weight| format!("{weight:.4}"));
            csv += &format!("{stage},{}\n", joined(weights, ","));
        }
        csv
    }
}

impl Description {
    /// Numbers from which the misses still to come can be guessed. `view` is the one described.
    pub fn outlook(&self, view: &View) -> [f32; OUTLOOK] {
        let free = self.wounds.free;
        let [wait2, wait3, wait4, wait5] =
            std::array::from_fn(|length| free[length].sqrt() * self.ships[length].wait);
        let squares = wait2 * wait2 + wait3 * wait3 + wait4 * wait4 + wait5 * wait5;
        let longest_wait = wait2.max(wait3).max(wait4).max(wait5);
        let highest = plane::highest(&self.chances);
        [
            1.0,
            wait2,
            wait3,
            wait4,
            wait5,
            squares.sqrt(),
            longest_wait,
            free.iter().sum(),
            self.wounds.cells_left(view),
            highest,
            highest * highest,
            free[0],
        ]
    }

    /// How much better a shot went than expected, in ways that each average about zero.
    pub fn luck(&self, cell: Cell, struck: Struck, sank: bool) -> [f32; LUCK] {
        const BY_WAIT: usize = LENGTHS;
        const ALL_BY_WAIT: usize = 2 * LENGTHS;
        const ALL_BY_STAKE: usize = ALL_BY_WAIT + 1;
        const HIT_AGAIN: usize = ALL_BY_WAIT + 2;
        const SANK: usize = ALL_BY_WAIT + 3;
        let index = plane::index(cell);
        let wounded: f32 = self.wounds.chances.iter().map(|chances| chances[index]).sum();
        let mut luck = [0.0; LUCK];
        for (length, ship) in self.ships.iter().enumerate() {
            let chance = (1.0 - wounded) * self.wounds.free[length] * ship.crossing[index]
                / ship.berths.max(1.0);
            let is_found = struck == Struck::FreeShip { length: SHORTEST + length };
            let found = f32::from(is_found) - chance;
            let stake = self.stakes[length];
            luck[length] = found;
            luck[BY_WAIT + length] = found * stake * ship.wait / 10.0;
            luck[ALL_BY_WAIT] += found * stake * stake * ship.wait / 10.0;
            luck[ALL_BY_STAKE] += found * stake;
        }
        luck[HIT_AGAIN] = f32::from(struck == Struck::WoundedShip) - wounded;
        luck[SANK] = f32::from(sank) - self.wounds.sinking[index];
        luck
    }
}

impl Wounds {
    /// The expected number of cells left of the ships that were hit.
    fn cells_left(&self, view: &View) -> f32 {
        let mut total = 0.0;
        let mut cells = 0.0;
        for cover in self.covers.iter() {
            let weight = ways_to_complete(cover.free, |kind| cover.berths[kind].len() as f32);
            total += weight;
            for &pick in cover.placed {
                let berth = self.table.berth(pick);
                if !berth.is_within(&self.evidence.hits) {
                    let left = berth.iter().filter(|&cell| view.may_shoot(cell)).count();
                    cells += weight * left as f32;
                }
            }
        }
        cells * (1.0 / total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_learned_table_is_as_training_prints_it() {
        let printed = Model::learned(&Rules::default()).unwrap().to_csv();
        assert!(printed.lines().eq(include_str!("classic.csv").lines()));
    }
}
