//! Where a ship that has not been hit may lie, and how long a search for it would take.

use super::berth_list::BerthList;
use super::feature_map::{FeatureMap, Frame};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Shape};

/// Cells are ranked into this many levels, by the berths that cross them.
const LEVELS: usize = 12;

/// The ships of one kind that have not been hit. A berth counts as 1 if it is as likely as such a
/// ship's own is on average.
#[derive(Default)]
pub(super) struct FreeShip {
    /// The number of its cells.
    pub length: usize,
    pub is_shaped: bool,
    /// Kept only if some ship of the fleet is not straight.
    pub list: Option<BerthList>,
    /// How many there are expected to be.
    pub ships: f32,
    /// The berths by their first cells, across and down, and by every cell. A shaped ship counts
    /// half for each way, and starts a little on each of its cells.
    pub starts: [FeatureMap; 2],
    pub ways: [FeatureMap; 2],
    pub crossing: FeatureMap,
    pub berths: f32,
    /// What turns the chance of a berth into its count.
    per_chance: f32,
    pub most_crossing: f32,
    /// Each cell's chance of holding a given one of them, once they keep out of each other's way.
    pub chances: FeatureMap,
    /// The shots to hit one along the best lattice.
    pub wait: f32,
    /// Roughly the chance that one of them is the last to be found.
    pub chance_last: f32,
    /// Roughly the shots that a hit on one of them saves.
    pub saving: f32,
    /// For each cell's place, the two lattices through it.
    lattices_at: Vec<[u8; 2]>,
    /// For each lattice and level, the cells and the berths that cross them.
    levels: Vec<[[f32; 2]; LEVELS]>,
    waits: Vec<f32>,
    scratch: FeatureMap,
}

impl FreeShip {
    /// A lattice is each `length`-th diagonal of one slope, which a straight ship crosses just once.
    /// For any other ship, the only lattice is the whole board.
    pub fn new(frame: Frame, shape: Shape, is_listed: bool) -> FreeShip {
        let spacing = if shape.is_straight() { shape.size() } else { 1 };
        let mut lattices_at = Vec::new();
        for cell in frame.board.cells() {
            let offset = |slope: usize| (cell.column() + slope * cell.row()) % spacing;
            lattices_at.resize(frame.place(cell), [0; 2]);
            lattices_at.push([offset(1) as u8, (spacing + offset(spacing - 1)) as u8]);
        }
        FreeShip {
            length: shape.size(),
            is_shaped: !shape.is_straight(),
            list: is_listed.then(|| BerthList::new(shape.size())),
            lattices_at,
            levels: vec![Default::default(); 2 * spacing],
            waits: vec![0.0; 2 * spacing],
            ..Default::default()
        }
    }

    /// Takes its berths with their chances. Those that a `called` cell will find no longer count,
    /// and their chances go to the cells of `spoken_for`.
    pub fn take_berths(
        &mut self,
        frame: Frame,
        berths: &[(Berth, f64)],
        called: &[Cell],
        spoken_for: &mut FeatureMap,
    ) {
        /// A ship that is less likely to be free is not worth describing.
        const LEAST: f32 = 1e-4;
        let (mut sum, mut squares) = (0.0, 0.0);
        self.starts.iter_mut().for_each(|starts| frame.clear(starts));
        self.list.iter_mut().for_each(BerthList::clear);
        for &(berth, chance) in berths {
            let chance = chance as f32;
            if called.iter().any(|&cell| berth.contains(cell)) {
                berth.iter().for_each(|cell| spoken_for[frame.place(cell)] += chance);
            } else if chance > LEAST * LEAST {
                if berth.is_straight() {
                    self.starts[usize::from(berth.is_down())][frame.place(berth.first())] = chance;
                }
                if let Some(list) = &mut self.list {
                    list.push(frame, berth, chance);
                }
                sum += chance;
                squares += chance * chance;
            }
        }
        (self.wait, self.chance_last, self.saving) = (0.0, 0.0, 0.0);
        self.ships = if sum > LEAST { sum } else { 0.0 };
        if self.ships > 0.0 {
            self.per_chance = sum / squares;
            self.berths = sum * self.per_chance;
        }
    }

    /// Scales the berths that it has just taken, and counts those that cross each cell.
    #[inline(always)]
    pub fn count_crossings(&mut self, frame: Frame) {
        let unit = self.per_chance;
        for ((starts, way), step) in self.starts.iter_mut().zip(&mut self.ways).zip(frame.steps()) {
            for at in frame.starts() {
                starts.set(at, starts.at(at) * unit);
            }
            for at in frame.starts() {
                way.set(at, starts.run(at, -step, self.length));
            }
        }
        for at in frame.starts() {
            self.crossing.set(at, self.ways[0].at(at) + self.ways[1].at(at));
        }
        self.most_crossing = frame.highest(&self.crossing);
    }

    /// Does as [`FreeShip::count_crossings`] does, for a shaped ship.
    pub fn count_shaped_crossings(&mut self, frame: Frame) {
        let Some(list) = &self.list else { return };
        list.spread(frame, &list.weights, &mut self.crossing);
        for at in frame.starts() {
            let crossing = self.crossing.at(at) * self.per_chance;
            self.crossing.set(at, crossing);
            for way in 0..2 {
                self.ways[way].set(at, crossing * 0.5);
                self.starts[way].set(at, crossing * (0.5 / self.length as f32));
            }
        }
        self.most_crossing = frame.highest(&self.crossing);
    }

    /// Sets the waits, if the search takes the best of the `open` places first.
    pub fn time_lattices(&mut self, open: &[usize]) {
        let per_berth = (LEVELS as f32 - 0.5) / self.most_crossing;
        self.levels.fill(Default::default());
        for &place in open {
            let crossing = self.crossing[place];
            let level = ((crossing * per_berth) as u8 as usize).min(LEVELS - 1);
            for lattice in self.lattices_at[place] {
                let [cells, berths] = &mut self.levels[usize::from(lattice)][level];
                *cells += f32::from(crossing > 0.0);
                *berths += crossing;
            }
        }
        // The whole board meets a berth once for each of its cells, and the first of those finds it.
        let repeats = if self.is_shaped { (self.length * self.length) as f32 } else { 1.0 };
        self.wait = f32::INFINITY;
        for (wait, levels) in self.waits.iter_mut().zip(&self.levels) {
            let (mut before, mut shots) = (0.5, 0.0);
            for &[cells, berths] in levels.iter().rev() {
                shots += berths * (before + 0.5 * cells);
                before += cells;
            }
            *wait = shots / (self.berths * repeats);
            self.wait = self.wait.min(*wait);
        }
    }

    /// How much longer the best lattice through a place takes than the best of all.
    #[inline(always)]
    pub fn detour(&self, place: usize) -> f32 {
        let [one, other] = self.lattices_at[place].map(|lattice| self.waits[usize::from(lattice)]);
        one.min(other) - self.wait
    }

    /// Shares each berth among its cells by their `claims`, which are above zero on the board.
    /// `shares` gets what each cell has, as a part of the most that any could.
    #[inline(always)]
    pub fn share(&mut self, frame: Frame, claims: &FeatureMap, shares: &mut FeatureMap) {
        if self.is_shaped {
            return self.share_shaped(frame, claims, shares);
        }
        let unit = 1.0 / self.most_crossing;
        frame.clear(shares);
        for (starts, step) in self.starts.iter().zip(frame.steps()) {
            for at in frame.starts() {
                let claimed = claims.run(at, step, self.length).at_least(1e-9);
                self.scratch.set(at, starts.at(at) / claimed);
            }
            for at in frame.starts() {
                shares.add(at, self.scratch.run(at, -step, self.length) * claims.at(at) * unit);
            }
        }
    }

    #[inline(never)]
    fn share_shaped(&self, frame: Frame, claims: &FeatureMap, shares: &mut FeatureMap) {
        let Some(list) = &self.list else { return };
        let mut per_claim = list.sums(claims);
        for (part, weight) in per_claim.iter_mut().zip(&list.weights) {
            *part = weight / *part;
        }
        list.spread(frame, &per_claim, shares);
        let unit = self.per_chance / self.most_crossing;
        for at in frame.starts() {
            shares.set(at, shares.at(at) * claims.at(at) * unit);
        }
    }
}
