//! A table of `cell,count`: in how many games each cell held a ship.

use super::cells::Place;
use super::ignored::Ignored;
use super::options::TableOptions;
use super::reader::{Reader, TextFile, at_line};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::{Message, message};
use crate::base::text::quoted;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Board, Rules};

/// The columns that are read.
pub const NAMES: [&str; 5] = ["cell", "count", "row", "col", "column"];
const HEADERS: [&[&str]; 3] =
    [&["cell", "count"], &["row", "col", "count"], &["row", "column", "count"]];

struct CountRow {
    line: u64,
    place: Place,
    count: u64,
}

/// Whether `file` is meant as one, even if it lacks the counts.
pub fn is_one(file: &TextFile, options: &TableOptions) -> bool {
    let has = |names: &[&str]| file.find_header(names, options).is_some();
    has(&["cell"]) || HEADERS.into_iter().any(has)
}

pub fn read(file: TextFile, rules: &Rules, options: &TableOptions) -> Result<Vec<(Cell, u64)>> {
    let board = rules.board();
    let mut reader = Reader::of_any(file, &HEADERS, options)?;
    let mut ignored = Ignored::columns(&reader, &NAMES);
    let rows = read_rows(&mut reader, board, &mut ignored)?;
    // Every cell has a row, so numbers that count from 0 include a 0.
    let has_zero = rows.iter().any(|row| row.place.has_zero());
    let first = options.count_from.unwrap_or(u64::from(!has_zero));
    let mut counts = Vec::new();
    let mut seen = Grid::new();
    for CountRow { line, place, count } in rows {
        let fault = |cause| at_line(reader.file(), line, cause);
        let cell = place.cell(board, first).map_err(fault)?;
        if !board.contains(cell) {
            return Err(fault(format!("{cell} is off the {board} board")));
        }
        if count > 0 && rules.land().contains(cell) {
            return Err(fault(format!("{cell} is land, so no ship can have lain there")));
        }
        if seen.contains(cell) {
            let cause = message!["{cell} is given twice", pooling_hint(&ignored)];
            return Err(at_line(reader.file(), line, cause));
        }
        seen.insert(cell);
        counts.push((cell, count));
    }
    // A file that was cut short, or is for a smaller board, would pass for a habit.
    if let Some(cell) = (rules.water() - seen).first() {
        refuse!(
            "{}: {cell} has no count, and each cell of the {board} board needs one",
            reader.file()
        );
    }
    Ok(counts)
}

/// The rows, up to one more than the board has cells.
fn read_rows(reader: &mut Reader, board: Board, ignored: &mut [Ignored]) -> Result<Vec<CountRow>> {
    let count = reader.column("count")?;
    let mut rows = Vec::new();
    while rows.len() <= board.area() && reader.next_row()? {
        for column in ignored.iter_mut() {
            column.note(reader, 0);
        }
        let (place, count) = (Place::read(reader)?, reader.number(count, 0..=MAX_GAMES)?);
        rows.push(CountRow { line: reader.line(), place, count });
    }
    Ok(rows)
}

/// Why a cell may have two rows.
fn pooling_hint(ignored: &[Ignored]) -> Message {
    let suspects = ignored.iter().filter(|column| column.has_classes());
    suspects.min_by_key(|column| column.values.len()).map_or_else(Message::default, |column| {
        let heading = quoted(&column.heading);
        message!["; the rows differ in the column {heading}, so ", column.filtering()]
    })
}
