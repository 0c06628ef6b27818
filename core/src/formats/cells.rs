//! The cell that a row of a table is about: by its name, by its row and column, or by its number.

use super::reader::{Column, Reader};
use crate::base::error::Result;
use crate::base::number::whole_number;
use crate::rules::Board;
use crate::rules::cell::{Cell, MAX_SIDE, foreign_character};

/// A cell as a file gives it. Numbers may count from 0 or from 1.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Named(Cell),
    RowAndColumn(Coordinate, Coordinate),
    /// In reading order.
    Numbered(u64),
}

#[derive(Clone, Copy)]
pub(super) enum Coordinate {
    /// With 0 for `A`.
    Letter(u64),
    Number(u64),
}

impl Place {
    /// That of the current row, from its `cell`, or else its `row` and its `col` or `column`.
    pub fn read(reader: &Reader) -> Result<Place> {
        let Some(cell) = reader.optional("cell")? else {
            let row = reader.column("row")?;
            let column = reader.optional("col")?.map_or_else(|| reader.column("column"), Ok)?;
            return Ok(Place::RowAndColumn(coordinate(reader, row)?, coordinate(reader, column)?));
        };
        match Place::of_numbers(&reader.text(cell)) {
            Some(place) => Ok(place),
            None => reader.parse(cell).map(Place::Named),
        }
    }

    /// Reads `7`, `2,3` or `(2, 3)`.
    fn of_numbers(text: &str) -> Option<Place> {
        let words = text.split([',', ';', ' ', '(', ')', '[', ']']).filter(|word| !word.is_empty());
        let numbers: Vec<u64> = words.map(whole_number).collect::<Option<_>>()?;
        match numbers[..] {
            [number] => Some(Place::Numbered(number)),
            [row, column] => {
                Some(Place::RowAndColumn(Coordinate::Number(row), Coordinate::Number(column)))
            }
            _ => None,
        }
    }

    /// Whether it has a letter, as a cell's usual name does. That counts from 1.
    pub fn has_letter(self) -> bool {
        use Coordinate::Number;
        !matches!(self, Place::Numbered(_) | Place::RowAndColumn(Number(_), Number(_)))
    }

    pub fn has_zero(self) -> bool {
        use Coordinate::Number;
        matches!(
            self,
            Place::Numbered(0)
                | Place::RowAndColumn(Number(0), _)
                | Place::RowAndColumn(_, Number(0))
        )
    }

    /// The cell, where numbers count from `first`. It may be off the board.
    pub fn cell(self, board: Board, first: u64) -> Result<Cell, String> {
        let index = |coordinate| match coordinate {
            Coordinate::Letter(index) => Ok(index),
            Coordinate::Number(number) => number.checked_sub(first).ok_or_else(|| {
                format!("a cell has the number {number}, but cells count from {first}")
            }),
        };
        let (row, column) = match self {
            Place::Named(cell) => return Ok(cell),
            Place::RowAndColumn(row, column) => (index(row)?, index(column)?),
            Place::Numbered(number) => {
                let (index, width) = (index(Coordinate::Number(number))?, board.width() as u64);
                (index / width, index % width)
            }
        };
        if row.max(column) >= MAX_SIDE as u64 {
            return Err(format!("the cell is off the {board} board"));
        }
        Ok(Cell::at(column as usize, row as usize))
    }
}

fn coordinate(reader: &Reader, column: Column) -> Result<Coordinate> {
    let text = reader.text(column);
    if let Some(cause) = foreign_character(&text) {
        return Err(reader.error(cause));
    }
    match text.to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'Z'] => Ok(Coordinate::Letter(u64::from(letter - b'A'))),
        _ => reader.number(column, 0..=MAX_SIDE as u64).map(Coordinate::Number),
    }
}
