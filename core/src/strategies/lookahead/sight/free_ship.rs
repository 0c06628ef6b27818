//! Where a ship that has not been hit may lie, and how long a search for it would take.

use super::berth_list::BerthList;
use super::feature_map::{FeatureMap, Frame, runs};
use super::wounds::Wounds;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Shape};
use crate::strategies::chunk::Chunk;

/// Cells are ranked into this many levels, by the berths that cross them.
const LEVELS: usize = 12;
/// A ship that is less likely to be free is not worth describing.
const LEAST: f32 = 1e-4;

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
    /// Whether they differ. Every second diagonal is the same checkerboard at either slope.
    has_two_slopes: bool,
    /// For each lattice and level, the cells and the berths that cross them.
    levels: Vec<[[f32; 2]; LEVELS]>,
    waits: Vec<f32>,
    /// For each promising shot, how much longer the best lattice through it takes than the best of all.
    pub detours: FeatureMap,
    /// The berths by their first cells, each over the claims on it.
    per_claim: [FeatureMap; 2],
}

impl FreeShip {
    /// A lattice is each `length`-th diagonal of one slope, which a straight ship crosses just once.
    /// For any other ship, the only lattice is the whole board.
    pub fn new(frame: Frame, shape: Shape, is_listed: bool) -> FreeShip {
        let spacing = if shape.is_straight() { shape.size() } else { 1 };
        let has_two_slopes = spacing > 2;
        let second_slope = if has_two_slopes { spacing } else { 0 };
        let mut lattices_at = Vec::new();
        for cell in frame.board.cells() {
            let offset = |slope: usize| (cell.column() + slope * cell.row()) % spacing;
            lattices_at.resize(frame.place(cell), [0; 2]);
            lattices_at.push([offset(1) as u8, (second_slope + offset(spacing - 1)) as u8]);
        }
        FreeShip {
            length: shape.size(),
            is_shaped: !shape.is_straight(),
            list: is_listed.then(|| BerthList::new(shape.size())),
            lattices_at,
            has_two_slopes,
            levels: vec![Default::default(); spacing + second_slope],
            waits: vec![0.0; spacing + second_slope],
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
        self.take_totals(sum, squares);
    }

    /// Does as [`FreeShip::take_berths`] does, to the bit, for so many straight `ships` that are equally
    /// likely on every berth within the `open` cells. `None` if they have none.
    #[inline(always)]
    pub fn take_open_berths(
        &mut self,
        frame: Frame,
        open: &FeatureMap,
        ships: usize,
    ) -> Option<()> {
        let (mut sum, mut squares) = (0.0, 0.0);
        if ships > 0 {
            self.mark_berths(frame, open);
            let berths = Some(self.sum_of_starts(frame) as usize).filter(|&berths| berths > 0)?;
            let chance = (ships as f64 / berths as f64) as f32;
            self.scale_starts(frame, chance);
            // One berth at a time, so that they are rounded alike.
            for _ in 0..berths {
                sum += chance;
                squares += chance * chance;
            }
        }
        self.take_totals(sum, squares);
        Some(())
    }

    /// The same, for an expected number of `ships` whose berths lose the chance of a wounded ship in their way.
    #[inline(always)]
    pub fn take_berths_beside(
        &mut self,
        frame: Frame,
        open: &FeatureMap,
        wounds: &Wounds,
        ships: f32,
    ) {
        if ships <= LEAST {
            return self.take_totals(0.0, 0.0);
        }
        self.mark_berths(frame, open);
        let mut squares = Chunk::ZERO;
        for (way, step) in frame.steps().into_iter().enumerate() {
            for at in frame.starts() {
                let later = wounds.entries[way].run(at + step, step, self.length - 1);
                let left = (Chunk::ONE - wounds.chances.at(at) - later).at_least(0.0);
                let weights = self.starts[way].at(at) * left;
                self.starts[way].set(at, weights);
                squares = squares + weights.squared();
            }
        }
        let sum = self.sum_of_starts(frame);
        let scale = ships / sum.max(LEAST);
        self.scale_starts(frame, scale);
        self.take_totals(sum * scale, squares.sum() * scale * scale);
    }

    /// Sets `starts` to ones on the berths within the `open` cells.
    #[inline(always)]
    fn mark_berths(&mut self, frame: Frame, open: &FeatureMap) {
        let [_, step] = frame.steps();
        for at in frame.starts() {
            // A ship of one cell counts as lying across.
            let (mut across, mut down) = (open.at(at), open.at(at) * f32::from(self.length > 1));
            for nth in 1..self.length as isize {
                across = across * open.at(at + nth);
                down = down * open.at(at + nth * step);
            }
            self.starts[0].set(at, across);
            self.starts[1].set(at, down);
        }
    }

    #[inline(always)]
    pub fn sum_of_starts(&self, frame: Frame) -> f32 {
        frame.sum(&self.starts[0]) + frame.sum(&self.starts[1])
    }

    #[inline(always)]
    fn scale_starts(&mut self, frame: Frame, factor: f32) {
        for at in frame.starts() {
            for starts in &mut self.starts {
                starts.set(at, starts.at(at) * factor);
            }
        }
    }

    /// Takes the sum of the chances of its berths, and that of their squares.
    #[inline(always)]
    fn take_totals(&mut self, sum: f32, squares: f32) {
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
        self.scale_starts(frame, self.per_chance);
        let [_, step] = frame.steps();
        for at in frame.starts() {
            let [across, down] =
                runs(&self.starts[0], &self.starts[1], at, [-1, -step], self.length);
            self.ways[0].set(at, across);
            self.ways[1].set(at, down);
            self.crossing.set(at, across + down);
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
            let mut add_to = |lattice: u8| {
                let [cells, berths] = &mut self.levels[usize::from(lattice)][level];
                *cells += f32::from(crossing > 0.0);
                *berths += crossing;
            };
            let [one, other] = self.lattices_at[place];
            add_to(one);
            if self.has_two_slopes {
                add_to(other);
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

    /// Sets the `detours` of these `places`.
    pub fn find_detours(&mut self, places: &[usize]) {
        for &place in places {
            let [one, other] =
                self.lattices_at[place].map(|lattice| self.waits[usize::from(lattice)]);
            self.detours[place] = one.min(other) - self.wait;
        }
    }

    /// Shares each berth among its cells by their `claims`, which are above zero on the board.
    /// `shares` gets what each cell has, as a part of the most that any could.
    #[inline(always)]
    pub fn share(&mut self, frame: Frame, claims: &FeatureMap, shares: &mut FeatureMap) {
        if self.is_shaped {
            return self.share_shaped(frame, claims, shares);
        }
        let unit = 1.0 / self.most_crossing;
        let [_, step] = frame.steps();
        for at in frame.starts() {
            let claimed = runs(claims, claims, at, [1, step], self.length);
            for (way, claimed) in claimed.into_iter().enumerate() {
                self.per_claim[way].set(at, self.starts[way].at(at) / claimed.at_least(1e-9));
            }
        }
        for at in frame.starts() {
            let [across, down] =
                runs(&self.per_claim[0], &self.per_claim[1], at, [-1, -step], self.length);
            shares.set(at, across * claims.at(at) * unit + down * claims.at(at) * unit);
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
