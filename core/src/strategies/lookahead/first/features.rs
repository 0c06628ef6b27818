//! Describes each promising shot by numbers.
//!
//! Beyond the chance of a hit, they say what a miss would do for the search: which berths it rules
//! out, how hard those are to reach otherwise, and whether it keeps to the cheapest lattice.

use super::description::{Description, ROUNDS, Sought};
use super::free_ship::FreeShip;
use super::scorer::{FEATURES, Features};
use super::slot;
use super::surroundings::{RINGS, Surroundings};

impl Description {
    /// Of a shot at the cell with this `index`. `wounded` is its chance of hitting a ship again,
    /// `highest` is the best chance of any cell, and the `closed` cells are no candidates.
    #[inline(always)]
    pub(super) fn features(
        &self,
        index: usize,
        wounded: f32,
        highest: f32,
        sought: Sought,
        closed: u128,
    ) -> Features {
        let surroundings = &self.surroundings[index];
        let mut features = [0.0; FEATURES];
        features[slot::RELATIVE_CHANCE] = self.chances[index] / highest;
        features[slot::CHANCE] = self.chances[index];
        features[slot::WOUNDED] = wounded;
        features[slot::WOUNDED_SQUARED] = wounded * wounded;
        features[slot::WOUNDED_ROOT] = wounded.sqrt();
        features[slot::SINKING] = self.wounds.sinking[index];
        self.write_lengths(&mut features, index);
        self.write_lattices(&mut features, index, sought);
        write_closed(&mut features, surroundings, closed);
        features[slot::EDGES..][..4].copy_from_slice(&surroundings.edges);
        if let Some(shortest) = sought[0] {
            write_crossed_nearby(&mut features, surroundings, &self.ships[shortest]);
        }
        for feature in &mut features[slot::OF_A_MISS..] {
            *feature *= 1.0 - wounded;
        }
        features
    }

    #[inline(always)]
    fn write_lengths(&self, features: &mut Features, index: usize) {
        for (length, ship) in self.ships.iter().enumerate() {
            features[slot::WOUNDED_BY_LENGTH + length] = self.wounds.chances[length][index];
            let free = self.wounds.free[length];
            let unit = 1.0 / ship.most_crossing.max(1.0);
            let crossing = ship.crossing[index] * unit;
            let across = ship.directions[0][index] * unit;
            let down = ship.directions[1][index] * unit;
            features[slot::CROSSING[length]..][..4].copy_from_slice(&[
                free * crossing,
                free * crossing * crossing,
                self.stakes[length] * crossing,
                4.0 * free * across * down,
            ]);
        }
    }

    #[inline(always)]
    fn write_lattices(&self, features: &mut Features, index: usize, sought: Sought) {
        for (nth, length) in sought.into_iter().enumerate() {
            let Some(length) = length else { continue };
            let detour = self.ships[length].detour(index);
            features[slot::DETOURS[nth]..][..3].copy_from_slice(&[
                levelled(detour),
                levelled(4.0 * detour),
                self.stakes[length] * levelled(detour),
            ]);
            for round in 0..ROUNDS.len() {
                features[slot::SHARES[nth] + round] = self.shares[round][nth][index];
            }
        }
    }
}

#[inline(always)]
fn write_closed(features: &mut Features, surroundings: &Surroundings, closed: u128) {
    let mut own_colour = 0.0;
    for (ring, (near, far)) in RINGS.into_iter().enumerate() {
        let count = surroundings.on_ring(ring, closed);
        features[slot::CLOSED + ring] = count;
        own_colour += count * if (near + far) % 2 == 0 { 1.0 } else { -1.0 };
    }
    features[slot::CLOSED_COLOUR] = levelled(2.0 * own_colour);
}

#[inline(always)]
fn write_crossed_nearby(features: &mut Features, surroundings: &Surroundings, ship: &FreeShip) {
    let [once, twice, thrice, ..] = ship.levels;
    let most = ship.most_crossed;
    // The first four of `RINGS`.
    let [beside, diagonal, two_away, knights_move] = [0, 1, 2, 3];
    let counted = [
        (once, beside),
        (twice, beside),
        (thrice, beside),
        (most, beside),
        (once, diagonal),
        (most, diagonal),
        (once, two_away),
        (most, two_away),
        (most, knights_move),
    ];
    for (feature, (cells, ring)) in features[slot::CROSSED_NEARBY..].iter_mut().zip(counted) {
        *feature = surroundings.on_ring(ring, cells);
    }
}

/// Squeezes any number to between -1 and 1.
#[inline(always)]
fn levelled(value: f32) -> f32 {
    value / (1.0 + value.abs())
}
