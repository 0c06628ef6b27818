//! Working space for the features of a shot.

use super::feature_map::{FeatureMap, Frame};

/// The rounds of sharing whose outcomes are features.
pub(super) const ROUNDS: [usize; 5] = [1, 2, 3, 5, 8];
/// Distances in columns and rows, either way round.
const RINGS: [(isize, isize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];
const FARTHEST: usize = 4;
/// How many of the `RINGS` are summed for each map that has its surroundings among the features.
pub(super) const NEARBY: [usize; 6] = [10, 4, 4, 2, 3, 3];
/// The sum of `NEARBY`.
pub(super) const NEARBY_MAPS: usize = 26;

/// The maps that only the features need.
pub(super) struct Sketches {
    pub board: Box<FeatureMap>,
    /// In how many directions a cell is 0, 1 and 2 cells from an edge, then how deep it lies in all.
    pub edges: Vec<[f32; 4]>,
    pub claims: Box<FeatureMap>,
    /// The shares of the two shortest ships' berths: for each of `ROUNDS`, then for any other.
    pub shares: Vec<[FeatureMap; 2]>,
    /// Each cell's chance of holding a whole ship, times that ship's `chance_last` and `saving`.
    pub at_stake: Box<FeatureMap>,
    pub saved: Box<FeatureMap>,
    /// The ships around each cell.
    pub around: Box<FeatureMap>,
    /// One map, and for each distance the sum of the two cells that far along its row.
    pub sideways: Vec<FeatureMap>,
    shifted: Vec<FeatureMap>,
    pub nearby: Vec<FeatureMap>,
}

impl Sketches {
    pub fn new(frame: Frame) -> Sketches {
        let maps = |count| vec![FeatureMap::default(); count];
        let mut board = Box::<FeatureMap>::default();
        frame.mark(&mut board, frame.board.cells());
        let mut edges = Vec::new();
        for cell in frame.board.cells() {
            let depth = |at: usize, side: usize| at.min(side - at - 1);
            let across = depth(cell.column(), frame.board.width());
            let down = depth(cell.row(), frame.board.height());
            let at_depth = |depth| f32::from(across == depth) + f32::from(down == depth);
            let in_all = (across.min(5) + down.min(5)) as f32 / 8.0;
            edges.resize(frame.place(cell), [0.0; 4]);
            edges.push([at_depth(0), at_depth(1), at_depth(2), in_all]);
        }
        Sketches {
            board,
            edges,
            claims: Box::default(),
            shares: vec![Default::default(); ROUNDS.len() + 1],
            at_stake: Box::default(),
            saved: Box::default(),
            around: Box::default(),
            sideways: maps(FARTHEST + 1),
            shifted: maps(2 * FARTHEST),
            nearby: maps(NEARBY_MAPS),
        }
    }

    /// Sums the first map of `sideways` over so many `rings` around each cell, into `nearby` from
    /// its map `first` on.
    #[inline(always)]
    pub fn sum_rings(&mut self, frame: Frame, first: usize, rings: usize) {
        let farthest = RINGS[..rings].iter().map(|&(_, far)| far as usize).max().unwrap_or(0);
        // One step at a time, so that nothing gets past the spare place into another row.
        for distance in 1..=farthest {
            for at in frame.starts() {
                let [left, right] = match distance {
                    1 => [&self.sideways[0]; 2],
                    _ => [&self.shifted[2 * distance - 4], &self.shifted[2 * distance - 3]],
                };
                let left = left.at(at - 1) * self.board.at(at);
                let right = right.at(at + 1) * self.board.at(at);
                self.shifted[2 * distance - 2].set(at, left);
                self.shifted[2 * distance - 1].set(at, right);
                self.sideways[distance].set(at, left + right);
            }
        }
        let [_, down] = frame.steps();
        for (sums, &(near, far)) in self.nearby[first..].iter_mut().zip(&RINGS[..rings]) {
            let (nearer, farther) = (&self.sideways[near as usize], &self.sideways[far as usize]);
            for at in frame.starts() {
                let mut sum = nearer.beside(at, far * down);
                if near == 0 {
                    sum = sum + farther.at(at);
                } else if near != far {
                    sum = sum + farther.beside(at, near * down);
                }
                sums.set(at, sum * 0.25);
            }
        }
    }
}
