//! The numbers that describe a shot.

use super::feature_map::FeatureMap;
use super::free_ship::FreeShip;
use super::names::{OF_A_MISS, SOUGHT, Writer};
use super::sketches::{NEARBY, NEARBY_MAPS, ROUNDS, Sketches};
use super::{NO_CHANCE, ShotFeatures, Sight, softsign};
use crate::strategies::chunk::Chunk;
use crate::strategies::merit::Prospects;

/// Brings the number of barred cells to about 1.
const PER_BARRED_CELL: f32 = 0.1;
/// How much of what a miss would do is left out, where a shot is sure to hit a wounded ship.
const FADING_WHEN_WOUNDED: f32 = 0.9;

/// What makes the chances of whole ships comparable from one position to another.
struct Units {
    free: f32,
    at_stake: f32,
    /// For each length that is searched for.
    sought: [f32; SOUGHT],
}

impl Sight {
    pub(super) fn describe_shots(&mut self) {
        let (frame, least) = (self.frame, self.promising * self.chances.highest);
        let chances = &self.chances.all;
        self.open_places.retain(|&place| chances[place] >= least);
        if let [place] = self.open_places[..] {
            return self.shots.push((frame.cell(place), [0.0; _]));
        }
        self.simd.run(
            #[inline(always)]
            || self.share_berths(),
        );
        self.simd.run(
            #[inline(always)]
            || self.sum_surroundings(),
        );
        self.simd.run(
            #[inline(always)]
            || self.sum_free_ships(),
        );
        let units = self.units();
        for &place in &self.open_places {
            let features = self.features(place, &units);
            self.shots.push((frame.cell(place), features));
        }
    }

    fn units(&self) -> Units {
        let unit = |map: &FeatureMap| 1.0 / self.highest(map).max(NO_CHANCE);
        let mut sought = [0.0; SOUGHT];
        for (slot, &index) in sought.iter_mut().zip(&self.sought) {
            *slot = unit(&self.free[index].chances);
        }
        Units { free: unit(&self.chances.free), at_stake: unit(&self.sketches.at_stake), sought }
    }

    /// Cells that get more of the berths claim more in the next round, until a plan stands out.
    #[inline(always)]
    fn share_berths(&mut self) {
        /// How much each of the two shortest ships counts.
        const WEIGHTS: [f32; 2] = [1.0, 0.4];
        /// Keeps every claim above zero.
        const FLOOR: f32 = 0.01;
        let (frame, Sketches { shares, claims, .. }) = (self.frame, &mut self.sketches);
        let sought = &self.sought[..self.sought.len().min(2)];
        for maps in shares.iter_mut() {
            maps[sought.len()..].iter_mut().for_each(|map| frame.clear(map));
        }
        let mut last = ROUNDS.len();
        for (map, &index) in shares[last].iter_mut().zip(sought) {
            let ship = &self.free[index];
            for at in frame.starts() {
                map.set(at, ship.crossing.at(at) * (1.0 / ship.most_crossing));
            }
        }
        for round in 1..=ROUNDS[ROUNDS.len() - 1] {
            for at in frame.starts() {
                let [first, second] = &shares[last];
                let claim = first.at(at) * WEIGHTS[0] + second.at(at) * WEIGHTS[1] + FLOOR;
                claims.set(at, claim.squared());
            }
            last = ROUNDS.iter().position(|&kept| kept == round).unwrap_or(ROUNDS.len());
            for (map, &index) in shares[last].iter_mut().zip(sought) {
                self.free[index].share(frame, claims, map);
            }
        }
    }

    #[inline(always)]
    fn sum_surroundings(&mut self) {
        let shortest = self.sought.first().map(|&index| &self.free[index]);
        let per_berth = shortest.map_or(0.0, |ship| 1.0 / ship.most_crossing);
        let sketches = &mut self.sketches;
        let mut first = 0;
        for (nth, rings) in NEARBY.into_iter().enumerate() {
            for at in self.frame.starts() {
                let crossing = shortest.map_or(Chunk::ZERO, |ship| ship.crossing.at(at));
                let chunk = match nth {
                    0 => sketches.board.at(at) - self.open.at(at),
                    1 => crossing * per_berth,
                    2 => (crossing * per_berth).squared().squared(),
                    3 => crossing.at_most(1.0),
                    4 => sketches.shares[ROUNDS.len() - 1][0].at(at),
                    _ => self.wounds.chances.at(at) * 2.0,
                };
                sketches.sideways[0].set(at, chunk);
            }
            sketches.sum_rings(self.frame, first, rings);
            first += rings;
        }
    }

    #[inline(always)]
    fn sum_free_ships(&mut self) {
        let Sketches { at_stake, saved, around, .. } = &mut self.sketches;
        for at in self.frame.starts() {
            let (mut stakes, mut savings) = (Chunk::ZERO, Chunk::ZERO);
            for ship in self.free.iter().filter(|ship| ship.ships > 0.0) {
                stakes = stakes + ship.chances.at(at) * ship.chance_last;
                savings = savings + ship.chances.at(at) * (ship.ships * ship.saving);
            }
            at_stake.set(at, stakes);
            saved.set(at, savings);
            around.set(at, self.crowd.around(self.frame, at));
        }
    }

    /// In the order of [`super::names::SHOT`].
    fn features(&self, place: usize, units: &Units) -> ShotFeatures {
        let Sight { wounds, chances, sketches, crowd, .. } = self;
        let wounded = wounds.chances[place].min(1.0);
        let per_highest = 1.0 / chances.highest;
        let free = chances.free[place] * units.free;
        let vital = |prospects: &Prospects| prospects.vital(self.frame.cell(place));
        let mut features = Writer::new();
        features.put([
            chances.all[place] * per_highest,
            chances.all[place],
            wounded,
            wounded * wounded,
            wounded.sqrt(),
            wounds.sinking[place],
            self.prospects.as_ref().map_or(wounds.short[place], vital),
            wounded - wounds.uncalled[place],
            wounds.per_cell_left[place],
            2.0 * wounds.per_length[place],
            chances.spoken_for[place] * per_highest,
        ]);
        features.put([
            free,
            free * free,
            sketches.at_stake[place] * units.at_stake,
            softsign(sketches.saved[place]),
            crowd.conflicts[place] * units.free,
            PER_BARRED_CELL * crowd.margins[place] * units.free,
            sketches.around[place],
        ]);
        for nth in 0..SOUGHT {
            match self.sought(nth) {
                Some(ship) => features.put(of_a_length(ship, place, units.sought[nth])),
                None => features.put([0.0; 8]),
            }
        }
        for shares in &sketches.shares[..ROUNDS.len()] {
            features.put([shares[0][place], shares[1][place]]);
        }
        features.put(sketches.edges[place]);
        for nearby in &sketches.nearby[..NEARBY_MAPS] {
            features.put([nearby[place]]);
        }
        let mut features = features.finish();
        for feature in &mut features[OF_A_MISS..] {
            *feature *= 1.0 - FADING_WHEN_WOUNDED * wounded;
        }
        features
    }
}

#[inline(always)]
fn of_a_length(ship: &FreeShip, place: usize, unit: f32) -> [f32; 8] {
    let (chance, detour) = (ship.chances[place] * unit, ship.detour(place));
    let per_berth = 1.0 / ship.most_crossing;
    let present = ship.ships.min(1.0);
    [
        present * chance,
        present * chance * chance,
        present * ship.crossing[place] * per_berth,
        ship.chance_last * chance,
        present * 4.0 * (ship.ways[0][place] * per_berth) * (ship.ways[1][place] * per_berth),
        present * softsign(detour),
        present * softsign(4.0 * detour),
        ship.chance_last * softsign(detour),
    ]
}
