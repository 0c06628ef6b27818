//! Views as arrays, with a byte for each cell.

use battlesim::{Answer, Board, Cell, Grid, View};
use numpy::ndarray::IntoDimension;
use numpy::{IntoPyArray, PyArray, PyArrayMethods};
use pyo3::prelude::*;

/// The cells that are written at once.
const RUN: usize = 10;
/// So many bits of a number as as many bytes, the lowest first, and then zeros to fill a vector.
static SPREAD: [[u8; SLACK]; 1 << RUN] = {
    let mut table = [[0; SLACK]; 1 << RUN];
    let mut index = 0;
    while index < RUN << RUN {
        table[index / RUN][index % RUN] = ((index / RUN) >> (index % RUN)) as u8 & 1;
        index += 1;
    }
    table
};
/// How far a write may run on, into what is written next.
const SLACK: usize = 16;

/// Row × width + column, of a cell that is on the board.
pub fn index_of(board: Board, cell: Cell) -> i64 {
    (cell.row() * board.width() + cell.column()) as i64
}

/// Some cells of a view, by the name that Python has for them.
pub fn cells_named(name: &str) -> Option<fn(&View) -> Grid> {
    Some(match name {
        "unshot" => View::unshot,
        "candidates" => View::candidates,
        "hits" => View::hits,
        "open_hits" => View::open_hits,
        "pending" => pending,
        "misses" => |view| view.rules().water() - view.unshot() - view.hits() - pending(view),
        "land" => |view| view.rules().land(),
        "sinkings" => sinkings,
        _ => return None,
    })
}

pub fn pending(view: &View) -> Grid {
    view.pending().iter().copied().collect()
}

pub fn sinkings(view: &View) -> Grid {
    answered(view, Answer::is_sunk)
}

/// The cells whose answers pass a test.
pub fn answered(view: &View, is_wanted: impl Fn(Answer) -> bool) -> Grid {
    view.history().iter().filter(|&&(_, answer)| is_wanted(answer)).map(|&(cell, _)| cell).collect()
}

/// Sets of cells on one board, one after another.
#[derive(Clone)]
pub struct Planes {
    board: Board,
    bytes: Vec<u8>,
    filled: usize,
}

impl Planes {
    /// With room for so many. It grows beyond that.
    pub fn new(board: Board, planes: usize) -> Planes {
        Planes { board, bytes: vec![0; planes * board.area() + SLACK], filled: 0 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    pub fn clear(&mut self) {
        self.filled = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, cells: Grid) {
        let (start, width) = (self.filled, self.board.width());
        self.filled += self.board.area();
        if self.bytes.len() < self.filled + SLACK {
            self.bytes.resize(self.filled + SLACK, 0);
        }
        let mut rest = &mut self.bytes[start..];
        for &row in &cells.rows()[..self.board.height()] {
            rest[..SLACK].copy_from_slice(&SPREAD[row as usize % (1 << RUN)]);
            for column in [RUN, 2 * RUN].into_iter().take_while(|&column| column < width) {
                let bits = (row as usize >> column) % (1 << RUN);
                rest[column..][..SLACK].copy_from_slice(&SPREAD[bits]);
            }
            rest = &mut rest[width..];
        }
    }

    pub fn into_array<S: IntoDimension>(
        mut self,
        py: Python<'_>,
        shape: S,
    ) -> PyResult<Bound<'_, PyArray<u8, S::Dim>>> {
        self.bytes.truncate(self.filled);
        self.bytes.into_pyarray(py).reshape(shape)
    }
}
