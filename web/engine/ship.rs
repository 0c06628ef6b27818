//! A ship as the page draws and moves it.

use crate::Result;
use battlesim::{Berth, Board, Cell, Error, Grid, Shape};
use serde::{Deserialize, Serialize};

const BODY: char = 'X';
const HEAD: char = 'H';
const GAP: char = '.';

/// The rows of the box around a ship, in the marks that a fleet's text uses.
pub type Drawing = Vec<String>;

/// A drawing, with the place of its top left corner.
#[derive(Deserialize, Serialize)]
pub struct Ship {
    column: usize,
    row: usize,
    pub drawing: Drawing,
}

impl Ship {
    /// The `heads` are among the `cells`.
    pub fn on(cells: Grid, heads: Grid) -> Ship {
        let span = |place: fn(Cell) -> usize| {
            let places = || cells.iter().map(place);
            places().min().unwrap_or(0)..=places().max().unwrap_or(0)
        };
        let (columns, rows) = (span(Cell::column), span(Cell::row));
        let mark = |cell: Option<Cell>| match cell {
            Some(cell) if heads.contains(cell) => HEAD,
            Some(cell) if cells.contains(cell) => BODY,
            _ => GAP,
        };
        let marks = |row| columns.clone().map(|column| mark(Cell::new(column, row))).collect();
        Ship { column: *columns.start(), row: *rows.start(), drawing: rows.map(marks).collect() }
    }

    fn berth(&self) -> Result<Berth> {
        let [mut cells, mut heads] = [Grid::new(); 2];
        for (down, marks) in self.drawing.iter().enumerate() {
            for (right, mark) in marks.chars().enumerate().filter(|&(_, mark)| mark != GAP) {
                let cell = Cell::new(self.column + right, self.row + down);
                let cell = cell.ok_or_else(|| Error::Input("a ship is off the board".into()))?;
                cells.insert(cell);
                heads.extend((mark == HEAD).then_some(cell));
            }
        }
        Berth::from_cells(cells, heads)
    }
}

pub fn layout(ships: &[Ship]) -> Result<Vec<Berth>> {
    ships.iter().map(Ship::berth).collect()
}

/// A shape as it lies flat.
pub fn drawing_of(shape: Shape) -> Drawing {
    let (width, height) = shape.sides();
    let berth = Board::new(width, height).ok().and_then(|board| shape.berths(board).next());
    let berth = berth.expect("a shape fits the box around it");
    Ship::on(berth.cells(), berth.heads()).drawing
}
