//! A ship's cells as it lies one way round, moved into the top left corner.

use super::cell::{Cell, MAX_SIDE};
use super::grid::Grid;
use crate::base::error::{Result, refuse};

/// The most cells that one ship may have.
pub(super) const MAX_CELLS: usize = 64;

/// Forms sort by their fields, so the flattest comes first, and then that with the earliest heads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Form {
    pub height: usize,
    /// The cells that must be hit to sink it: its heads, or else all. In reading order.
    pub vital: Vec<Cell>,
    /// In reading order.
    pub cells: Vec<Cell>,
    pub width: usize,
    /// The cells again, as the bits of each row.
    pub rows: Vec<u32>,
}

impl Form {
    /// The form of some `cells`, with the top left corner of the box around them. `cells` must not
    /// be empty, and must hold the `heads`.
    pub fn of(cells: Grid, heads: Grid) -> (Form, Cell) {
        let columns = cells.rows().iter().fold(0, |all, row| all | row);
        let left = columns.trailing_zeros() as usize;
        let top = cells.first().expect("a ship has a cell").row();
        let moved = |grid: Grid| grid.shifted(-(left as isize), -(top as isize));
        let (cells, heads) = (moved(cells), moved(heads));
        let height = cells.iter().last().map_or(0, |cell| cell.row() + 1);
        let form = Form {
            height,
            vital: if heads.is_empty() { cells } else { heads }.iter().collect(),
            cells: cells.iter().collect(),
            width: columns.ilog2() as usize + 1 - left,
            rows: cells.rows()[..height].to_vec(),
        };
        (form, Cell::at(left, top))
    }

    /// Says why these cells are no ship.
    pub fn check(cells: Grid) -> Result<()> {
        let Some(first) = cells.first() else { refuse!("it has no cell") };
        if cells.len() > MAX_CELLS {
            refuse!("it has {} cells, and a ship has at most {MAX_CELLS}", cells.len());
        }
        // A flood fill from the first cell.
        let mut reached = Grid::from_iter([first]);
        for _ in 0..cells.len() {
            reached = reached.with_all_around() & cells;
        }
        if reached != cells {
            refuse!("its cells are not connected, even by corners");
        }
        Ok(())
    }

    pub fn has_heads(&self) -> bool {
        self.vital.len() < self.cells.len()
    }

    /// Whether it fills its box, and has no heads.
    pub fn is_rectangle(&self) -> bool {
        !self.has_heads() && self.cells.len() == self.width * self.height
    }

    pub fn is_straight(&self) -> bool {
        self.is_rectangle() && self.width.min(self.height) == 1
    }

    /// The different forms that turning and mirroring give, in order.
    pub fn orientations(&self) -> Vec<Form> {
        let mut forms = vec![self.clone()];
        for step in 1..8 {
            // Mirroring and transposing by turns goes through all eight.
            let mirrored = |cell: Cell| Cell::at(MAX_SIDE - 1 - cell.column(), cell.row());
            let change =
                |cell: &Cell| if step % 2 == 0 { cell.transposed() } else { mirrored(*cell) };
            let Form { cells, vital, .. } = &forms[step - 1];
            forms.push(
                Form::of(cells.iter().map(change).collect(), vital.iter().map(change).collect()).0,
            );
        }
        forms.sort();
        forms.dedup();
        forms
    }

    /// Its rows with `/` between them, such as `.H./XXX`.
    pub fn drawing(&self) -> String {
        let mark = |cell: Cell| match (self.cells.contains(&cell), self.vital.contains(&cell)) {
            (true, true) if self.has_heads() => 'H',
            (true, _) => 'X',
            (false, _) => '.',
        };
        let row = |row| (0..self.width).map(|column| mark(Cell::at(column, row))).collect();
        (0..self.height).map(row).collect::<Vec<String>>().join("/")
    }
}
