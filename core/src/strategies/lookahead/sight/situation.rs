//! The numbers that describe a position as a whole.

use super::names::{SOUGHT, Writer};
use super::{OUTLOOK, Sight, WORTH, softsign};
use crate::game::view::View;
use crate::rules::{Reveal, Touch};

// These bring each number to about 1. Trained weights depend on them, so they may not change.
const PER_WOUND_CHANCE: f32 = 5.0;
const PER_COUNT: f32 = 0.3;
const USUAL_AREA: f32 = 100.0;
const PER_WAIT: f32 = 0.15;
const PER_WHOLE_WAIT: f32 = 0.2;
const PER_SHOT: f32 = 0.1;

impl Sight {
    fn free_ships(&self) -> f32 {
        self.free.iter().map(|ship| ship.ships).sum()
    }

    /// In the order of [`super::names::POSITION`].
    pub(super) fn describe_position(&mut self, view: &View) {
        let rules = view.rules();
        let (area, open) = (rules.water_area() as f32, self.open_places.len() as f32);
        let most_wounded = self.highest(&self.wounds.chances);
        let free = self.free_ships();
        let singles = self.free.last().filter(|ship| ship.length == 1);
        let volley = (view.pending().len() + view.shots_left()) as f32;
        let mut position = Writer::new();
        position.put([
            1.0,
            most_wounded,
            (PER_WOUND_CHANCE * most_wounded).min(1.0),
            self.chances.highest,
            softsign(PER_COUNT * self.wounds.cells_left),
            softsign((self.wounds.ships - 1.0).max(0.0)),
            softsign(PER_COUNT * free),
            (1.0 - free).max(0.0),
            (2.0 - free).clamp(0.0, 1.0),
            (3.0 - free).clamp(0.0, 1.0),
            singles.map_or(0.0, |ship| softsign(ship.ships)),
            singles.map_or(0.0, |ship| ship.chance_last),
            f32::from(rules.touch() != Touch::Any),
            f32::from(rules.touch() == Touch::None),
            f32::from(rules.reveal() == Reveal::Hits),
            1.0 - 1.0 / volley,
            view.pending().len() as f32 / volley,
            f32::from(volley > 1.0) * softsign(self.wounds.cells_left / view.shots_left() as f32),
            open / area,
            softsign(area / USUAL_AREA),
        ]);
        for nth in 0..SOUGHT {
            position.put(self.sought(nth).map_or([0.0; 6], |ship| {
                [
                    softsign(ship.ships),
                    f32::from(ship.length == 2 + nth),
                    2.0 / ship.length as f32,
                    ship.chance_last,
                    softsign(PER_WAIT * ship.wait),
                    softsign(ship.berths / open),
                ]
            }));
        }
        self.position = position.finish();
    }

    /// Roughly how many layouts are left, or fewer.
    pub fn breadth(&self) -> f32 {
        let mut layouts = (self.wounds.berths as f32 / self.wounds.ships.max(1.0)).max(1.0);
        for ship in &self.free {
            for nth in 1..=(ship.ships + 0.5) as usize {
                layouts *= (ship.berths / nth as f32).max(1.0);
            }
        }
        layouts
    }

    /// The waits for the whole ships, as the roots of the sums of their squares and fourth powers.
    fn waits(&self, without: Option<usize>) -> [f32; 2] {
        let (mut squares, mut fourths) = (0.0, 0.0);
        for ship in &self.free {
            let ships = (ship.ships - f32::from(without == Some(ship.length))).max(0.0);
            let square = ship.wait * ship.wait;
            squares += ships * square;
            fourths += ships * square * square;
        }
        [squares.sqrt(), fourths.sqrt().sqrt()]
    }

    /// Numbers from which training guesses the shots still to come.
    pub fn outlook(&self) -> [f32; OUTLOOK] {
        let [by_squares, by_fourths] = self.waits(None);
        let total = |of: fn(f32, f32) -> f32| -> f32 {
            self.free.iter().map(|ship| ship.ships * of(ship.wait, ship.length as f32)).sum()
        };
        let (free, highest) = (self.free_ships(), self.chances.highest);
        [
            1.0,
            by_squares,
            by_fourths,
            total(|wait, _| wait),
            total(|wait, length| wait / length),
            total(|_, length| length),
            free,
            free.min(1.0),
            self.wounds.cells_left,
            self.wounds.ships,
            self.wounds.ships * highest,
            self.wounds.ships * softsign(PER_WHOLE_WAIT * by_squares),
            highest,
            PER_SHOT * self.shots.len() as f32,
        ]
    }

    /// Numbers from which training guesses the shots that a first hit on a ship of `length` saves.
    pub fn worth_of_a_hit(&self, length: usize) -> [f32; WORTH] {
        let Some(ship) = self.free.iter().find(|ship| ship.length == length) else {
            return [0.0; _];
        };
        let (all, others) = (self.waits(None), self.waits(Some(length)));
        let [saving, by_fourths] = [all[0] - others[0], all[1] - others[1]];
        let is_last = (2.0 - self.free_ships()).clamp(0.0, 1.0);
        let is_distracted = self.wounds.ships.min(1.0);
        let worth = [
            saving,
            by_fourths,
            ship.saving,
            ship.wait,
            all[0],
            saving * is_last,
            saving * is_distracted,
            saving / length as f32,
        ];
        worth.map(|shots| PER_SHOT * shots)
    }
}
