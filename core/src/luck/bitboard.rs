//! Sets of the cells of a small board, as the bits of one number in reading order.

use crate::rules::Board;
use crate::rules::cell::Cell;

pub(super) type Cells = u128;

/// The directions are left, right, up and down. Opposite ones differ in their lowest bit.
pub(super) const DIRECTIONS: usize = 4;

#[inline(always)]
pub(super) fn count(cells: Cells) -> f32 {
    cells.count_ones() as f32
}

/// The directions along a berth, and those to its sides.
#[inline(always)]
pub(super) fn along_and_aside(is_down: bool) -> [[usize; 2]; 2] {
    if is_down { [[2, 3], [0, 1]] } else { [[0, 1], [2, 3]] }
}

#[derive(Clone, Copy)]
pub(super) struct Bitboard {
    board: Board,
    /// For each direction, the cells that have a neighbour there.
    inner: [Cells; DIRECTIONS],
}

impl Bitboard {
    /// `None` for a board of too many cells.
    pub fn new(board: Board) -> Option<Bitboard> {
        if board.area() > Cells::BITS as usize {
            return None;
        }
        let plain = Bitboard { board, inner: [0; DIRECTIONS] };
        let inner = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(right, down)| {
            let has_neighbour =
                |cell: &Cell| cell.offset(right, down).is_some_and(|next| board.contains(next));
            plain.of(board.cells().iter().filter(has_neighbour))
        });
        Some(Bitboard { board, inner })
    }

    #[inline(always)]
    pub fn of(&self, cells: impl IntoIterator<Item = Cell>) -> Cells {
        cells.into_iter().fold(0, |bits, cell| bits | 1 << self.board.index(cell))
    }

    /// The cells whose neighbour in this `direction` is one of `cells`.
    #[inline(always)]
    pub fn before(&self, cells: Cells, direction: usize) -> Cells {
        let step = if direction < 2 { 1 } else { self.board.width() };
        let moved = if direction.is_multiple_of(2) { cells << step } else { cells >> step };
        moved & self.inner[direction]
    }
}
