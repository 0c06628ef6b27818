//! A table of `cell,count`: in how many games each cell held a ship.

use super::options::TableOptions;
use super::reader::{Reader, TextFile};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::rules::Board;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

const REQUIRED: [&str; 2] = ["cell", "count"];

/// Whether `file` is meant as one, even if it lacks the counts.
pub fn is_one(file: &TextFile) -> bool {
    file.find_header(&REQUIRED[..1], &TableOptions::default()).is_some()
}

pub fn read(file: TextFile, board: Board) -> Result<Vec<(Cell, u64)>> {
    let mut reader = Reader::new(file, &REQUIRED)?;
    let (cell_column, count_column) = (reader.column("cell")?, reader.column("count")?);
    let mut counts = Vec::new();
    let mut seen = Grid::new();
    while reader.next_row()? {
        let cell: Cell = reader.parse(cell_column)?;
        if !board.contains(cell) {
            return Err(reader.error(format!("{cell} is off the {board} board")));
        }
        if seen.contains(cell) {
            return Err(reader.error(format!("{cell} is given twice")));
        }
        seen.insert(cell);
        counts.push((cell, reader.number(count_column, 0..=MAX_GAMES)?));
    }
    // A file that was cut short, or is for a smaller board, would pass for a habit.
    if let Some(cell) = (board.cells() - seen).first() {
        refuse!(
            "{}: {cell} has no count, and each cell of the {board} board needs one",
            reader.file()
        );
    }
    Ok(counts)
}
