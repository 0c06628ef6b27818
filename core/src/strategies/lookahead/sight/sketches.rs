//! Working space for the features of a shot.

use super::block::BlockWriter;
use super::feature_map::{FeatureMap, Frame};
use super::names::SOUGHT;
use crate::rules::grid::Grid;

/// The rounds of sharing whose outcomes are features.
pub(super) const ROUNDS: [usize; 5] = [1, 2, 3, 5, 8];
/// How many of the shortest ships share out their berths.
pub(super) const SHARING: usize = 2;
/// Distances in columns and rows, either way round.
const RINGS: [(usize, usize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];
const FARTHEST: usize = 4;
/// How many of the `RINGS` are summed for each map that has its surroundings among the features.
const NEARBY: [usize; 6] = [10, 4, 4, 2, 3, 3];

/// What makes the chances of whole ships comparable from one position to another.
#[derive(Default)]
pub(super) struct Units {
    pub free: f32,
    pub at_stake: f32,
    /// For each length that is searched for.
    pub sought: [f32; SOUGHT],
}

/// A map whose sums over the rings around a cell are features.
#[derive(Default)]
pub(super) struct Surroundings {
    /// If not, it counts as zero.
    pub is_present: bool,
    /// The map, and for each distance the sum of the two cells that far along its row.
    sideways: [FeatureMap; FARTHEST + 1],
}

impl Surroundings {
    #[inline(always)]
    pub fn values(&mut self) -> &mut FeatureMap {
        &mut self.sideways[0]
    }

    /// Writes its sums over the first `N` rings. With a constant number, the loop is unrolled.
    #[inline(always)]
    fn write<const N: usize>(&self, at: isize, down: isize, features: &mut BlockWriter) {
        if !self.is_present {
            return features.skip(N);
        }
        for &(near, far) in &RINGS[..N] {
            let (nearer, farther) = (&self.sideways[near], &self.sideways[far]);
            let mut sum = nearer.beside(at, far as isize * down);
            if near == 0 {
                sum = sum + farther.at(at);
            } else if near != far {
                sum = sum + farther.beside(at, near as isize * down);
            }
            features.put(sum * 0.25);
        }
    }
}

/// The maps that only the features need.
pub(super) struct Sketches {
    pub board: Box<FeatureMap>,
    /// For each distance from 1, the cells that have one so far to their left, and to their right.
    inland: Box<[[FeatureMap; 2]; FARTHEST]>,
    /// In how many directions a cell is 0, 1 and 2 cells from an edge, then how deep it lies in all.
    pub edges: Box<[FeatureMap; 4]>,
    pub claims: Box<FeatureMap>,
    /// The shares of the two shortest ships' berths: for each of `ROUNDS`, then for any other.
    pub shares: Box<[[FeatureMap; SHARING]; ROUNDS.len() + 1]>,
    /// Each cell's chance of holding a whole ship, times that ship's `chance_last` and `saving`.
    pub at_stake: Box<FeatureMap>,
    pub saved: Box<FeatureMap>,
    pub surroundings: Box<[Surroundings; NEARBY.len()]>,
}

impl Sketches {
    pub fn new(frame: Frame) -> Sketches {
        let mut sketches = Sketches {
            board: Box::default(),
            inland: Box::default(),
            edges: Box::default(),
            claims: Box::default(),
            shares: Box::default(),
            at_stake: Box::default(),
            saved: Box::default(),
            surroundings: Box::default(),
        };
        let (width, height) = (frame.board.width(), frame.board.height());
        frame.mark(&mut sketches.board, frame.board.cells());
        for (distance, [left, right]) in (1..width).zip(sketches.inland.iter_mut()) {
            frame.mark(left, Grid::block(distance..width, 0..height));
            frame.mark(right, Grid::block(0..width - distance, 0..height));
        }
        for cell in frame.board.cells() {
            let depth = |at: usize, side: usize| at.min(side - at - 1);
            let (across, down) = (depth(cell.column(), width), depth(cell.row(), height));
            let at_depth = |depth| f32::from(across == depth) + f32::from(down == depth);
            let in_all = (across.min(5) + down.min(5)) as f32 / 8.0;
            let values = [at_depth(0), at_depth(1), at_depth(2), in_all];
            for (map, value) in sketches.edges.iter_mut().zip(values) {
                map[frame.place(cell)] = value;
            }
        }
        sketches
    }

    /// Once the values of the `surroundings` are set, sums them along the rows.
    #[inline(always)]
    pub fn sum_sideways(&mut self, frame: Frame) {
        for (around, rings) in self.surroundings.iter_mut().zip(NEARBY) {
            let farthest = if around.is_present { RINGS[rings - 1].1 } else { 0 };
            let [values, sums @ ..] = &mut around.sideways;
            let distances = (1..=farthest as isize).zip(self.inland.iter());
            for (sums, (distance, [left, right])) in sums.iter_mut().zip(distances) {
                for at in frame.starts() {
                    let before = values.at(at - distance) * left.at(at);
                    sums.set(at, before + values.at(at + distance) * right.at(at));
                }
            }
        }
    }

    /// Writes the sums of the `surroundings` over their rings, for the chunk that starts `at`.
    #[inline(always)]
    pub fn write_rings(&self, frame: Frame, at: isize, features: &mut BlockWriter) {
        let [_, down] = frame.steps();
        let [closed, crossing, most, any, share, wounded] = &*self.surroundings;
        closed.write::<{ NEARBY[0] }>(at, down, features);
        crossing.write::<{ NEARBY[1] }>(at, down, features);
        most.write::<{ NEARBY[2] }>(at, down, features);
        any.write::<{ NEARBY[3] }>(at, down, features);
        share.write::<{ NEARBY[4] }>(at, down, features);
        wounded.write::<{ NEARBY[5] }>(at, down, features);
    }
}
