//! What never changes about a cell: the cells around it, and how near it is to the edges.

use super::plane;
use crate::rules::Board;
use crate::rules::cell::Cell;

/// Distances in columns and rows, either way round.
pub(super) const RINGS: [(usize, usize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];

pub(super) struct Surroundings {
    /// The cells at each distance of `RINGS`.
    rings: [u128; RINGS.len()],
    /// In how many directions it is 0, 1 and 2 cells from an edge, then how deep it lies in all.
    pub edges: [f32; 4],
}

impl Surroundings {
    pub fn new(board: Board, cell: Cell) -> Surroundings {
        let depth = |at: usize, side: usize| at.min(side.saturating_sub(at + 1));
        let across = depth(cell.column(), board.width());
        let down = depth(cell.row(), board.height());
        let at_depth = |depth| f32::from(across == depth) + f32::from(down == depth);
        Surroundings {
            rings: RINGS.map(|distance| ring(board, cell, distance)),
            edges: [at_depth(0), at_depth(1), at_depth(2), (across + down) as f32 / 4.0],
        }
    }

    /// A quarter of the number of `cells` that are on the ring with this index.
    #[inline(always)]
    pub fn on_ring(&self, ring: usize, cells: u128) -> f32 {
        (cells & self.rings[ring]).count_ones() as f32 / 4.0
    }
}

fn ring(board: Board, centre: Cell, (near, far): (usize, usize)) -> u128 {
    let is_on = |cell: &Cell| {
        let gaps = [cell.column().abs_diff(centre.column()), cell.row().abs_diff(centre.row())];
        gaps == [near, far] || gaps == [far, near]
    };
    plane::bits(&board.cells().iter().filter(is_on).collect())
}
