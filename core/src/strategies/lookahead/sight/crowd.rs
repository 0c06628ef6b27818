//! How the ships that were not hit get in each other's way.
//!
//! A belief takes them as independent. Here each berth loses weight by the ships that are expected
//! to clash with it, which matters most where ships may not touch.

use super::feature_map::{FeatureMap, Frame, runs};
use super::free_ship::FreeShip;
use crate::rules::{Rules, Shape, Touch};
use crate::strategies::chunk::Chunk;

/// Stands in for a number of ships that is zero, where it divides.
const FEWEST_SHIPS: f32 = 1e-3;
/// No berth is ruled out by a guess.
const LEAST_LEFT: f32 = 0.05;
/// Ships that may touch at corners clash a little less often than those that may not.
const CLASHING_AT_CORNERS: f32 = 0.8;

#[derive(Default)]
pub(super) struct Crowd {
    /// The ships that are expected to start on each cell and to cross it, across and down.
    starts: [FeatureMap; 2],
    ways: [FeatureMap; 2],
    /// The same, less the ship in hand.
    other_starts: [FeatureMap; 2],
    other_ways: [FeatureMap; 2],
    /// For each way, along a berth: the other ships that its first cell meets, and that each later one adds.
    first: [FeatureMap; 2],
    further: [FeatureMap; 2],
    /// For each way, the weight that a berth keeps, and that times the ships in its way.
    kept: [FeatureMap; 2],
    weighted: [FeatureMap; 2],
    /// Only where some ship is not straight.
    obstacles: FeatureMap,
    ship_conflicts: FeatureMap,
    /// For each cell, its chance of holding a ship times the other ships in that one's way.
    pub conflicts: FeatureMap,
    pub has_conflicts: bool,
    /// The same times the open cells that the ship bars.
    pub margins: FeatureMap,
    pub has_margins: bool,
}

impl Crowd {
    /// Sets the chances of the `free` ships.
    #[inline(always)]
    pub fn update(&mut self, frame: Frame, touch: Touch, open: &FeatureMap, free: &mut [FreeShip]) {
        let ships = self.gather(frame, free);
        self.has_margins = touch != Touch::Any;
        for ship in free.iter_mut().filter(|ship| ship.ships > 0.0) {
            if !self.has_conflicts && !self.has_margins {
                // No other ship is in its way.
                let per_berth = 1.0 / ship.sum_of_starts(frame);
                for at in frame.starts() {
                    ship.chances.set(at, ship.crossing.at(at) * per_berth);
                }
                continue;
            }
            self.leave_out(frame, ship, ships);
            self.squeeze(frame, touch, open, ship, ships - 1.0);
        }
    }

    /// Starts afresh with the `free` ships, and says how many they are.
    #[inline(always)]
    fn gather(&mut self, frame: Frame, free: &[FreeShip]) -> f32 {
        for at in frame.starts() {
            let (mut starts, mut ways) = ([Chunk::ZERO; 2], [Chunk::ZERO; 2]);
            for ship in free.iter().filter(|ship| ship.ships > 0.0) {
                let per_berth = ship.ships / ship.berths;
                for way in 0..2 {
                    starts[way] = starts[way] + ship.starts[way].at(at) * per_berth;
                    ways[way] = ways[way] + ship.ways[way].at(at) * per_berth;
                }
            }
            for way in 0..2 {
                self.starts[way].set(at, starts[way]);
                self.ways[way].set(at, ways[way]);
            }
            self.conflicts.set(at, Chunk::ZERO);
            self.margins.set(at, Chunk::ZERO);
        }
        let ships = free.iter().fold(0.0, |ships, ship| ships + ship.ships);
        self.has_conflicts = ships > 1.0;
        ships
    }

    /// Sets the maps of the other ships, of which there is one fewer than all `ships`.
    #[inline(always)]
    fn leave_out(&mut self, frame: Frame, ship: &FreeShip, ships: f32) {
        let left_out = ship.ships.min(1.0);
        let per_berth = left_out / ship.berths;
        let scale = (ships - 1.0).max(0.0) / (ships - left_out).max(FEWEST_SHIPS);
        for at in frame.starts() {
            for way in 0..2 {
                let starts = self.starts[way].at(at) - ship.starts[way].at(at) * per_berth;
                let ways = self.ways[way].at(at) - ship.ways[way].at(at) * per_berth;
                self.other_starts[way].set(at, starts * scale);
                self.other_ways[way].set(at, ways * scale);
            }
        }
    }

    #[inline(always)]
    fn squeeze(
        &mut self,
        frame: Frame,
        touch: Touch,
        open: &FeatureMap,
        ship: &mut FreeShip,
        others: f32,
    ) {
        let reach = usize::from(touch != Touch::Any);
        let clashing = if touch == Touch::Corners { CLASHING_AT_CORNERS } else { 1.0 };
        let rivals = rivals(others);
        self.line_up(frame, reach == 1);
        let mut total = 0.0;
        for (way, step) in frame.steps().into_iter().enumerate() {
            let mut sum = Chunk::ZERO;
            for at in frame.starts() {
                let from = at - reach as isize * step;
                let later = self.further[way].run(from + step, step, ship.length + 2 * reach - 1);
                let in_the_way = (self.first[way].at(from) + later) * clashing;
                let left = (Chunk::ONE - in_the_way * (1.0 / rivals as f32)).at_least(LEAST_LEFT);
                let mut kept = ship.starts[way].at(at);
                for _ in 0..rivals {
                    kept = kept * left;
                }
                self.kept[way].set(at, kept);
                self.weighted[way].set(at, kept * in_the_way);
                sum = sum + kept;
            }
            total += sum.sum();
        }
        let (per_weight, back) = (1.0 / total, [-1, -frame.steps()[1]]);
        for at in frame.starts() {
            let [across, down] = runs(&self.kept[0], &self.kept[1], at, back, ship.length);
            ship.chances.set(at, (across + down) * per_weight);
            let [across, down] = runs(&self.weighted[0], &self.weighted[1], at, back, ship.length);
            self.conflicts.add(at, (across + down) * (ship.ships * per_weight));
        }
        if reach == 1 {
            self.weigh_by_barred_cells(frame, open, ship.length);
            for at in frame.starts() {
                let [across, down] =
                    runs(&self.weighted[0], &self.weighted[1], at, back, ship.length);
                self.margins.add(at, (across + down) * (ship.ships * per_weight));
            }
        }
    }

    /// Sets `first` and `further`, for berths that meet the lines beside them too if they are `wide`.
    /// Each ship is counted once, on the first cell that meets it.
    #[inline(always)]
    fn line_up(&mut self, frame: Frame, wide: bool) {
        let (starts, ways) = (&self.other_starts, &self.other_ways);
        for at in frame.starts() {
            for way in 0..2 {
                let aside = frame.steps()[1 - way];
                let mut athwart = ways[1 - way].at(at);
                let (mut along, mut starting) = (ways[way].at(at), starts[way].at(at));
                if wide {
                    athwart = ways[1 - way].at(at - aside) + starts[1 - way].run(at, aside, 2);
                    along = along + ways[way].beside(at, aside);
                    starting = starting + starts[way].beside(at, aside);
                }
                self.first[way].set(at, along + athwart);
                self.further[way].set(at, starting + athwart);
            }
        }
    }

    /// Sets `weighted` to what each berth keeps, times the `open` cells that it bars.
    #[inline(always)]
    fn weigh_by_barred_cells(&mut self, frame: Frame, open: &FeatureMap, length: usize) {
        for way in 0..2 {
            let (step, aside) = (frame.steps()[way], frame.steps()[1 - way]);
            for at in frame.starts() {
                self.first[way].set(at, open.run(at - aside, aside, 3));
            }
            for at in frame.starts() {
                let barred = self.first[way].run(at - step, step, length + 2) - length as f32;
                self.weighted[way].set(at, self.kept[way].at(at) * barred);
            }
        }
    }

    /// The ships that are expected on the cells around those of a chunk.
    #[inline(always)]
    pub fn around(&self, frame: Frame, at: isize) -> Chunk {
        let mut ships = Chunk::ZERO;
        for way in 0..2 {
            let (step, aside) = (frame.steps()[way], frame.steps()[1 - way]);
            for line in [at - aside, at, at + aside] {
                ships =
                    ships + self.ways[way].at(line - step) + self.starts[way].run(line, step, 2);
            }
            ships = ships - self.ways[way].at(at);
        }
        ships
    }
}

/// The ships that are in a berth's way are taken to be so many equal ones.
#[inline(always)]
fn rivals(others: f32) -> usize {
    (others + 0.5).clamp(1.0, 4.0) as usize
}

/// For a fleet in which some ship is not straight.
impl Crowd {
    /// Sets the chances of the `free` ships, berth by berth. It gives no margins.
    pub fn update_shaped(&mut self, frame: Frame, rules: &Rules, free: &mut [FreeShip]) {
        let ships = self.gather(frame, free);
        let rivals = rivals(ships - 1.0);
        for kind in 0..free.len() {
            if free[kind].ships == 0.0 {
                continue;
            }
            self.map_obstacles(frame, rules, free, kind, ships);
            let ship = &mut free[kind];
            let Some(list) = &ship.list else { continue };
            let mut in_the_way = list.sums(&self.obstacles);
            let mut kept = list.weights.clone();
            for (kept, in_the_way) in kept.iter_mut().zip(&mut in_the_way) {
                let left = (1.0 - *in_the_way / rivals as f32).max(LEAST_LEFT);
                (0..rivals).for_each(|_| *kept *= left);
                *in_the_way *= *kept;
            }
            let per_weight = 1.0 / kept.iter().sum::<f32>();
            list.spread(frame, &kept, &mut ship.chances);
            list.spread(frame, &in_the_way, &mut self.ship_conflicts);
            for at in frame.starts() {
                ship.chances.set(at, ship.chances.at(at) * per_weight);
                self.conflicts.add(at, self.ship_conflicts.at(at) * (ship.ships * per_weight));
            }
        }
    }

    /// Sets the `obstacles`, so that their sum over a berth of this `kind` is about the number of other ships in
    /// that berth's way. There are so many `ships` in all.
    fn map_obstacles(
        &mut self,
        frame: Frame,
        rules: &Rules,
        free: &[FreeShip],
        kind: usize,
        ships: f32,
    ) {
        let kinds = rules.fleet().kinds();
        let left_out = free[kind].ships.min(1.0);
        let scale = (ships - 1.0).max(0.0) / (ships - left_out).max(FEWEST_SHIPS);
        frame.clear(&mut self.obstacles);
        for (other, ship) in free.iter().enumerate().filter(|(_, ship)| ship.ships > 0.0) {
            let others = ship.ships - if other == kind { left_out } else { 0.0 };
            let clashes = clashes_per_shared_cell(kinds[kind].0, kinds[other].0, rules.touch());
            for at in frame.starts() {
                self.obstacles
                    .add(at, ship.crossing.at(at) * (scale * others * clashes / ship.berths));
            }
        }
        if rules.touch() == Touch::Any {
            return;
        }
        // Ships beside a berth are in its way too, so each cell gets the mean of the nine around it.
        let [across, down] = frame.steps();
        for at in frame.starts() {
            self.further[0].set(at, self.obstacles.run(at - across, across, 3));
        }
        for at in frame.starts() {
            self.obstacles.set(at, self.further[0].run(at - down, down, 3) * (1.0 / 9.0));
        }
    }
}

/// On open water, the ways in which two ships can clash, over the cells that they share in all those
/// ways. The ways are estimated from the boxes around the ships, and how full those are.
fn clashes_per_shared_cell(one: Shape, other: Shape, touch: Touch) -> f32 {
    let margin = match touch {
        Touch::Any => 0.0,
        Touch::Corners => 2.0 * CLASHING_AT_CORNERS,
        Touch::None => 2.0,
    };
    let ((long, short), (other_long, other_short)) = (one.sides(), other.sides());
    let offsets = |side: usize, other_side: usize| (side + other_side - 1) as f32 + margin;
    let parallel = offsets(long, other_long) * offsets(short, other_short);
    let crosswise = offsets(long, other_short) * offsets(short, other_long);
    let pairs_of_cells = (one.size() * other.size()) as f32;
    let fullness = pairs_of_cells / (long * short * other_long * other_short) as f32;
    0.5 * (parallel + crosswise) * fullness.sqrt().sqrt() / pairs_of_cells
}
