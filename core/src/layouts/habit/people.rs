//! Where people put their ships.

use super::kind::HabitKind;
use crate::base::error::{Result, refuse};
use crate::rules::Board;
use crate::rules::cell::Cell;

const SIDE: usize = 10;

/// For a cell, by its distances from the nearest edges, the greater one first. They were fitted so
/// that the classic fleet covers each cell as often as in 56,837 games of C. Liam Brown's
/// battleship-data (MIT), averaged over the board's symmetries.
const FACTORS: [&[f64]; SIDE / 2] = [
    &[2.211],
    &[1.368, 1.208],
    &[1.169, 1.144, 1.082],
    &[1.115, 1.138, 1.011, 0.988],
    &[1.199, 1.055, 0.983, 0.972, 1.0],
];

pub(super) fn kind(board: Board) -> Result<HabitKind> {
    if (board.width(), board.height()) != (SIDE, SIDE) {
        refuse!("the habit 'people' is known only for a 10x10 board, not {board}");
    }
    let factor = |cell: Cell| {
        let [across, down] = [cell.column(), cell.row()].map(|at| at.min(SIDE - 1 - at));
        (cell, FACTORS[across.max(down)][across.min(down)])
    };
    Ok(HabitKind::of_cells(board.cells().iter().map(factor)))
}
