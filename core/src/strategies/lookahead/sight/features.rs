//! The numbers that describe a shot.

use super::block::{Block, BlockWriter};
use super::feature_map::FeatureMap;
use super::free_ship::FreeShip;
use super::names::{OF_A_MISS, SOUGHT};
use super::sketches::{ROUNDS, SHARING, Sketches, Units};
use super::{NO_CHANCE, ShotFeatures, Sight, softsign};
use crate::strategies::chunk::{CHUNK, Chunk};

/// Brings the number of barred cells to about 1.
const PER_BARRED_CELL: f32 = 0.1;
/// How much of what a miss would do is left out, where a shot is sure to hit a wounded ship.
const FADING_WHEN_WOUNDED: f32 = 0.9;
/// How many features there are of wounded ships, and of each length that is searched for.
const OF_WOUNDS: usize = 8;
const OF_A_LENGTH: usize = 8;

impl Sight {
    /// Makes the maps that [`Sight::block`] reads.
    pub(super) fn describe_shots(&mut self) {
        for &index in &self.sought {
            self.free[index].find_detours(&self.shot_places);
        }
        if let Some(prospects) = &self.prospects {
            for (&cell, &place) in self.shots.iter().zip(&self.shot_places) {
                self.wounds.short[place] = prospects.vital(cell);
            }
        }
        self.simd.run(
            #[inline(always)]
            || self.share_berths(),
        );
        self.simd.run(
            #[inline(always)]
            || {
                self.sum_surroundings();
                self.sum_free_ships();
            },
        );
        let unit = |map: &FeatureMap| 1.0 / self.highest(map).max(NO_CHANCE);
        let mut sought = [0.0; SOUGHT];
        for (slot, &index) in sought.iter_mut().zip(&self.sought) {
            *slot = unit(&self.free[index].chances);
        }
        let (free, at_stake) = (unit(&self.chances.free), unit(&self.sketches.at_stake));
        self.units = Units { free, at_stake, sought };
        self.block_start = None;
    }

    /// The block that has the features of one of several [`Sight::shots`], once they are
    /// [described](Sight::describe). With it come the places of that shot and of the later ones in it.
    #[inline(always)]
    pub fn block(&mut self, shot: usize) -> (&Block, &[usize]) {
        let start = self.shot_places[shot] / CHUNK * CHUNK;
        if self.block_start != Some(start) {
            self.fill_block(start);
        }
        let places = &self.shot_places[shot..];
        let count = places.iter().take_while(|&&place| place < start + CHUNK).count();
        (self.block.as_ref().expect("it is put back"), &places[..count])
    }

    pub fn features(&mut self, shot: usize) -> ShotFeatures {
        let ((block, places), mut all) = (self.block(shot), [0.0; _]);
        let (indices, values) = block.features();
        for (&index, values) in indices.iter().zip(values) {
            all[index] = values.0[places[0] % CHUNK];
        }
        all
    }

    #[inline(never)]
    fn fill_block(&mut self, start: usize) {
        let mut block = self.block.take().expect("it is put back");
        self.simd.run(
            #[inline(always)]
            || self.write_features(start as isize, &mut block),
        );
        (self.block, self.block_start) = (Some(block), Some(start));
    }

    /// Cells that get more of the berths claim more in the next round, until a plan stands out.
    #[inline(always)]
    fn share_berths(&mut self) {
        /// How much each of the two shortest ships counts.
        const WEIGHTS: [f32; SHARING] = [1.0, 0.4];
        /// Keeps every claim above zero.
        const FLOOR: f32 = 0.01;
        let (frame, Sketches { shares, claims, .. }) = (self.frame, &mut self.sketches);
        let sought = &self.sought[..self.sought.len().min(SHARING)];
        let mut last = ROUNDS.len();
        for (map, &index) in shares[last].iter_mut().zip(sought) {
            let ship = &self.free[index];
            for at in frame.starts() {
                map.set(at, ship.crossing.at(at) * (1.0 / ship.most_crossing));
            }
        }
        for round in (1..=ROUNDS[ROUNDS.len() - 1]).filter(|_| !sought.is_empty()) {
            let [first, second] = &shares[last];
            for at in frame.starts() {
                let mut claim = first.at(at) * WEIGHTS[0];
                if sought.len() > 1 {
                    claim = claim + second.at(at) * WEIGHTS[1];
                }
                claims.set(at, (claim + FLOOR).squared());
            }
            last = ROUNDS.iter().position(|&kept| kept == round).unwrap_or(ROUNDS.len());
            for (map, &index) in shares[last].iter_mut().zip(sought) {
                self.free[index].share(frame, claims, map);
            }
        }
    }

    #[inline(always)]
    fn sum_surroundings(&mut self) {
        let (frame, sketches) = (self.frame, &mut self.sketches);
        let [closed, crossing, most, any, share, wounded] = &mut *sketches.surroundings;
        for at in frame.starts() {
            closed.values().set(at, sketches.board.at(at) - self.open.at(at));
            wounded.values().set(at, self.wounds.chances.at(at) * 2.0);
        }
        closed.is_present = true;
        wounded.is_present = self.wounds.berths > 0;
        for around in [&mut *crossing, most, any, share] {
            around.is_present = !self.sought.is_empty();
        }
        if let Some(&index) = self.sought.first() {
            let shortest = &self.free[index];
            let per_berth = 1.0 / shortest.most_crossing;
            for at in frame.starts() {
                let berths = shortest.crossing.at(at);
                crossing.values().set(at, berths * per_berth);
                most.values().set(at, (berths * per_berth).squared().squared());
                any.values().set(at, berths.at_most(1.0));
                share.values().set(at, sketches.shares[ROUNDS.len() - 1][0].at(at));
            }
        }
        sketches.sum_sideways(frame);
    }

    #[inline(always)]
    fn sum_free_ships(&mut self) {
        let Sketches { at_stake, saved, .. } = &mut self.sketches;
        for at in self.frame.starts() {
            let (mut stakes, mut savings) = (Chunk::ZERO, Chunk::ZERO);
            for ship in self.free.iter().filter(|ship| ship.ships > 0.0) {
                stakes = stakes + ship.chances.at(at) * ship.chance_last;
                savings = savings + ship.chances.at(at) * (ship.ships * ship.saving);
            }
            at_stake.set(at, stakes);
            saved.set(at, savings);
        }
    }

    /// Those of the chunk that starts `at`, in the order of [`super::names::SHOT`].
    #[inline(always)]
    fn write_features(&self, at: isize, block: &mut Block) {
        let Sight { chances, sketches, crowd, units, .. } = self;
        let mut features = block.writer();
        let per_highest = 1.0 / chances.highest;
        features.put(chances.all.at(at) * per_highest);
        features.put(chances.all.at(at));
        let wounded = self.write_wounds(at, &mut features);
        features.put_if(chances.has_calls, chances.spoken_for.at(at) * per_highest);

        debug_assert_eq!(features.next, OF_A_MISS);
        features.factor = Chunk::ONE - wounded * FADING_WHEN_WOUNDED;
        let free = chances.free.at(at) * units.free;
        features.put(free);
        features.put(free * free);
        features.put(sketches.at_stake.at(at) * units.at_stake);
        features.put(sketches.saved.at(at).map(softsign));
        features.put_if(crowd.has_conflicts, crowd.conflicts.at(at) * units.free);
        features.put_if(crowd.has_margins, crowd.margins.at(at) * PER_BARRED_CELL * units.free);
        features.put(crowd.around(self.frame, at));
        for (&index, &unit) in self.sought.iter().zip(&units.sought) {
            write_length(&self.free[index], at, unit, &mut features);
        }
        features.skip(OF_A_LENGTH * (SOUGHT - self.sought.len()));
        for shares in &sketches.shares[..ROUNDS.len()] {
            for (nth, share) in shares.iter().enumerate() {
                features.put_if(nth < self.sought.len(), share.at(at));
            }
        }
        for edge in sketches.edges.iter() {
            features.put(edge.at(at));
        }
        sketches.write_rings(self.frame, at, &mut features);
        features.finish();
    }

    /// Gives each cell's chance of holding a wounded ship.
    #[inline(always)]
    fn write_wounds(&self, at: isize, features: &mut BlockWriter) -> Chunk {
        let wounds = &*self.wounds;
        if wounds.berths == 0 && self.prospects.is_none() {
            features.skip(OF_WOUNDS);
            return Chunk::ZERO;
        }
        let wounded = wounds.chances.at(at).at_most(1.0);
        features.put(wounded);
        features.put(wounded * wounded);
        features.put(wounded.map(f32::sqrt));
        features.put(wounds.sinking.at(at));
        features.put(wounds.short.at(at));
        features.put(wounded - wounds.uncalled.at(at));
        features.put(wounds.per_cell_left.at(at));
        features.put(wounds.per_length.at(at) * 2.0);
        wounded
    }
}

#[inline(always)]
fn write_length(ship: &FreeShip, at: isize, unit: f32, features: &mut BlockWriter) {
    let (chance, detour) = (ship.chances.at(at) * unit, ship.detours.at(at));
    let per_berth = 1.0 / ship.most_crossing;
    let (across, down) = (ship.ways[0].at(at) * per_berth, ship.ways[1].at(at) * per_berth);
    let present = ship.ships.min(1.0);
    let squeezed_detour = detour.map(softsign);
    features.put(chance * present);
    features.put(chance * present * chance);
    features.put(ship.crossing.at(at) * present * per_berth);
    features.put(chance * ship.chance_last);
    features.put(across * (present * 4.0) * down);
    features.put(squeezed_detour * present);
    features.put((detour * 4.0).map(softsign) * present);
    features.put(squeezed_detour * ship.chance_last);
}
