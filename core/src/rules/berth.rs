//! Where one ship lies.

use super::board::Board;
use super::cell::{Cell, MAX_SIDE};
use super::choices::Touch;
use super::form::Form;
use super::grid::Grid;
use super::shape::Shape;
use crate::base::error::Result;
use std::cmp::Ordering;

/// The cells on which one ship lies. The default is `A1-A1`.
///
/// A straight one prints and parses as its ends: `F7-H7`. Any other lists its cells, with a star on
/// each head: `B1*+A2+B2+C2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Berth(
    /// For a straight ship, four bytes, lowest first: left, top, 63 − right, 63 − bottom.
    /// For any other, from the lowest bit: the code of the top left corner of the box around it, the
    /// index of its orientation, the number of its shape, and [`SHAPED`].
    u32,
);

const FLIP: u32 = 0x3f3f_0000;
/// No straight berth has this bit.
const SHAPED: u32 = 1 << 31;
const CORNER_BITS: u32 = 10;
const ORIENTATION_BITS: u32 = 3;

/// The cells of the longest straight ships that start at A1: across, and down.
static LINES: [[Cell; MAX_SIDE]; 2] = {
    let mut lines = [[Cell::at(0, 0); MAX_SIDE]; 2];
    let mut step = 0;
    while step < MAX_SIDE {
        (lines[0][step], lines[1][step]) = (Cell::at(step, 0), Cell::at(0, step));
        step += 1;
    }
    lines
};

/// What holds for a ship of any shape.
impl Berth {
    /// Stands where there is no berth.
    pub(crate) const NONE: Berth = Berth(0);

    /// The berth on these cells, of which the `heads`, if there are any, sink it.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless there are 1 to 64 cells, which are connected at
    /// least by corners.
    pub fn from_cells(cells: Grid, heads: Grid) -> Result<Berth> {
        Ok(Berth::of_shape(Shape::of(cells | heads, heads)?, cells | heads, heads))
    }

    /// The `cells` and `heads` must have this `shape`.
    fn of_shape(shape: Shape, cells: Grid, heads: Grid) -> Berth {
        let (form, corner) = Form::of(cells, heads);
        match shape.forms().binary_search(&form) {
            Ok(orientation) => Berth::shaped(shape, orientation, corner),
            Err(_) => Berth::starting(corner, shape.size(), form.height > 1),
        }
    }

    #[inline(always)]
    fn shaped(shape: Shape, orientation: usize, corner: Cell) -> Berth {
        let form = u32::from(shape.0) << ORIENTATION_BITS | orientation as u32;
        Berth(SHAPED | form << CORNER_BITS | u32::from(corner.code()))
    }

    /// Whether it is a straight line with no heads.
    #[inline(always)]
    pub fn is_straight(self) -> bool {
        self.0 & SHAPED == 0
    }

    /// A number that no other berth has while the program runs.
    pub(crate) fn code(self) -> u32 {
        self.0
    }

    /// The kind of ship that lies here.
    #[inline(always)]
    pub fn shape(self) -> Shape {
        match self.is_straight() {
            true => Shape(self.straight_length() as u16),
            false => Shape((self.0 >> (CORNER_BITS + ORIENTATION_BITS)) as u16),
        }
    }

    /// Only for a berth that is not straight.
    #[inline(always)]
    fn orientation(self) -> usize {
        (self.0 >> CORNER_BITS) as usize % (1 << ORIENTATION_BITS)
    }

    /// Only for a berth that is not straight.
    #[inline(never)]
    fn form(self) -> &'static Form {
        &self.shape().forms()[self.orientation()]
    }

    /// The top left corner of the box around it.
    #[inline(always)]
    fn corner(self) -> Cell {
        let [left, top, ..] = self.sides();
        match self.is_straight() {
            true => Cell::at(left as usize, top as usize),
            false => Cell::from_code((self.0 % (1 << CORNER_BITS)) as u16),
        }
    }

    /// Takes a cell of its form to where that lies.
    #[inline(always)]
    fn placed(self, offset: Cell) -> Cell {
        Cell::from_code(self.corner().code() + offset.code())
    }

    /// Its cells, if it lay in the top left corner.
    #[inline(always)]
    fn offsets(self) -> &'static [Cell] {
        match self.is_straight() {
            true => &LINES[usize::from(self.is_down())][..self.straight_length()],
            false => &self.form().cells,
        }
    }

    /// The first cell in reading order, which for a straight ship is the top or left end.
    #[inline(always)]
    pub fn first(self) -> Cell {
        if self.is_straight() { self.corner() } else { self.placed(self.form().cells[0]) }
    }

    /// The last cell in reading order, which for a straight ship is the bottom or right end.
    #[inline(always)]
    pub fn last(self) -> Cell {
        let [.., right, bottom] = self.sides();
        match self.is_straight() {
            true => Cell::at(right as usize, bottom as usize),
            false => self.placed(self.form().cells[self.length() - 1]),
        }
    }

    /// The bottom right corner of the box around it. It is on a board just if the whole berth is.
    #[inline]
    #[doc(hidden)]
    pub fn far_corner(self) -> Cell {
        if self.is_straight() {
            return self.last();
        }
        let form = self.form();
        self.placed(Cell::at(form.width - 1, form.height - 1))
    }

    /// The number of cells.
    #[inline(always)]
    pub fn length(self) -> usize {
        if self.is_straight() { self.straight_length() } else { self.form().cells.len() }
    }

    /// The cells.
    #[inline]
    pub fn cells(self) -> Grid {
        if self.is_straight() { self.widened(0, 0) } else { self.iter().collect() }
    }

    /// The cells in reading order, without building a set.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let corner = self.corner().code();
        self.offsets().iter().map(move |offset| Cell::from_code(corner + offset.code()))
    }

    /// The cells that must be hit to sink it, in reading order: its heads, or else all.
    #[inline]
    pub fn vital(self) -> impl Iterator<Item = Cell> {
        let offsets = if self.is_straight() { self.offsets() } else { &self.form().vital };
        offsets.iter().map(move |&offset| self.placed(offset))
    }

    /// Its heads, if it has any.
    pub fn heads(self) -> Grid {
        if self.shape().has_heads() { self.vital().collect() } else { Grid::new() }
    }

    /// Whether `cell`, which is one of its own, must be hit to sink it.
    #[inline(always)]
    pub(crate) fn is_vital(self, cell: Cell) -> bool {
        self.is_straight() || self.vital().any(|vital| vital == cell)
    }

    /// Whether these `hits` have sunk it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_sunk_by(self, hits: &Grid) -> bool {
        match self.is_straight() {
            true => self.is_within(hits),
            false => self.vital().all(|cell| hits.contains(cell)),
        }
    }

    /// Whether the hit at its own `cell` is the one that sinks it. That is the latest of the `hits`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn sinks_at(self, cell: Cell, hits: &Grid) -> bool {
        self.is_sunk_by(hits) && self.is_vital(cell)
    }

    /// Whether the ship lies on `cell`.
    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        match self.is_straight() {
            true => self.is_near(Berth::single(cell), 0),
            false => self.outline().row(cell.row()) >> cell.column() & 1 == 1,
        }
    }

    /// Whether every cell is in `cells`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_within(self, cells: &Grid) -> bool {
        if !self.is_straight() {
            return self.iter().all(|cell| cells.contains(cell));
        }
        let rows = self.first().row()..self.last().row() + 1;
        rows.fold(0, |missing, row| missing | self.columns() & !cells.row(row)) == 0
    }

    /// The cells that no other ship may use, its own among them.
    #[inline]
    #[doc(hidden)]
    pub fn claim(self, touch: Touch) -> Grid {
        match touch {
            Touch::Any => self.cells(),
            Touch::Corners if self.is_straight() => self.widened(1, 0) | self.widened(0, 1),
            Touch::None if self.is_straight() => self.widened(1, 1),
            Touch::Corners => self.cells() | self.cells().neighbours(),
            Touch::None => self.cells().with_all_around(),
        }
    }

    /// The berth that `map`, a symmetry of the board, takes this one to.
    pub(crate) fn mapped(self, map: impl Fn(Cell) -> Cell) -> Berth {
        if !self.is_straight() {
            let (cells, vital) = (self.iter().map(&map), self.vital().map(&map));
            return Berth::of_shape(self.shape(), cells.collect(), vital.collect());
        }
        let (a, b) = (map(self.first()), map(self.last()));
        Berth::span(a.min(b), a.max(b))
    }

    /// Its place among the [berths](Shape::berths) of its shape on `board`.
    #[inline]
    pub(crate) fn number_on(self, board: Board) -> usize {
        let corners = |width: usize, height: usize| {
            ((board.width() + 1).saturating_sub(width), (board.height() + 1).saturating_sub(height))
        };
        let count = |(columns, rows): (usize, usize)| columns * rows;
        let (earlier, (per_row, _)) = if !self.is_straight() {
            let of_form = |form: &Form| corners(form.width, form.height);
            let earlier = self.shape().forms()[..self.orientation()].iter();
            (earlier.map(of_form).map(count).sum(), of_form(self.form()))
        } else if self.is_down() {
            (count(corners(self.length(), 1)), corners(1, self.length()))
        } else {
            (0, corners(self.length(), 1))
        };
        earlier + self.corner().row() * per_row + self.corner().column()
    }

    #[inline(always)]
    pub(super) fn outline(self) -> Outline {
        static COLUMN: [u32; MAX_SIDE] = [1; MAX_SIDE];
        let (left, top) = (self.corner().column(), self.corner().row());
        if self.is_straight() {
            let height = self.last().row() + 1 - top;
            return Outline { top, rows: &COLUMN[..height], factor: self.columns() };
        }
        Outline { top, rows: &self.form().rows, factor: 1 << left }
    }
}

/// The cells of a berth, row by row.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub top: usize,
    /// From the top. Times `factor`, each gives the bits of its row.
    pub rows: &'static [u32],
    factor: u32,
}

impl Outline {
    /// The cells in any row of the board.
    #[inline(always)]
    pub fn row(self, row: usize) -> u32 {
        self.rows.get(row.wrapping_sub(self.top)).map_or(0, |bits| bits * self.factor)
    }
}

/// What only straight ships have.
impl Berth {
    /// The straight berth between two ends, in either order; `None` if they are not in line.
    pub fn between(a: Cell, b: Cell) -> Option<Berth> {
        (a.row() == b.row() || a.column() == b.column()).then(|| Berth::span(a.min(b), a.max(b)))
    }

    /// The ends must be in line and in order.
    #[inline(always)]
    pub(crate) fn span(first: Cell, last: Cell) -> Berth {
        let sides = first.column() | first.row() << 8 | last.column() << 16 | last.row() << 24;
        Berth::from_packed(sides as u32)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn single(cell: Cell) -> Berth {
        Berth::span(cell, cell)
    }

    /// `length` cells from `first`, downwards or to the right. They must end by `Z26`.
    #[inline]
    pub(crate) fn starting(first: Cell, length: usize, down: bool) -> Berth {
        let (across, down) = if down { (0, length - 1) } else { (length - 1, 0) };
        Berth::span(first, Cell::at(first.column() + across, first.row() + down))
    }

    /// Every straight berth of `length` on `board`: those across in reading order, then those down.
    pub fn all(board: Board, length: usize) -> impl Iterator<Item = Berth> {
        let starts = move |down: bool| {
            let firsts = if down { corners(board, 1, length) } else { corners(board, length, 1) };
            firsts.iter().map(move |first| Berth::starting(first, length, down))
        };
        starts(false).chain(starts(true).filter(move |_| length > 1))
    }

    /// The [sides](Berth::sides), a byte each, lowest first.
    #[inline(always)]
    pub(crate) fn packed(self) -> u32 {
        self.0 ^ FLIP
    }

    #[inline(always)]
    pub(crate) fn from_packed(sides: u32) -> Berth {
        Berth(sides ^ FLIP)
    }

    /// The left, top, right and bottom, all included.
    #[inline(always)]
    pub(crate) fn sides(self) -> [u32; 4] {
        let sides = self.packed();
        [sides & 31, sides >> 8 & 31, sides >> 16 & 31, sides >> 24 & 31]
    }

    #[inline(always)]
    fn straight_length(self) -> usize {
        let [left, top, right, bottom] = self.sides();
        (right - left + bottom - top + 1) as usize
    }

    #[inline(always)]
    pub(crate) fn is_down(self) -> bool {
        let [_, top, _, bottom] = self.sides();
        top != bottom
    }

    /// The columns as the bits of a row.
    #[inline(always)]
    pub(crate) fn columns(self) -> u32 {
        let [left, _, right, _] = self.sides();
        (2 << right) - (1 << left)
    }

    #[inline]
    fn widened(self, columns: usize, rows: usize) -> Grid {
        let [left, top, right, bottom] = self.sides().map(|side| side as usize);
        Grid::block(
            left.saturating_sub(columns)..right + columns + 1,
            top.saturating_sub(rows)..bottom + rows + 1,
        )
    }

    /// Whether no gap between the two is wider than `reach`, which has a byte for each side.
    ///
    /// Adding one berth's bytes to the other's, with the halves exchanged, gives the gap on each of
    /// the four sides, plus 63. Adding a constant then carries into the top bit of a byte just where
    /// that gap is wider than the reach.
    #[inline(always)]
    pub(super) fn is_near(self, other: Berth, reach: u32) -> bool {
        let gaps = self.0.wrapping_add(other.0.rotate_left(16));
        gaps.wrapping_add(0x4040_4040 - reach) & 0x8080_8080 == 0
    }
}

/// Where the top left corner of a box of this size may lie on `board`.
fn corners(board: Board, width: usize, height: usize) -> Grid {
    if width == 0 || height == 0 {
        return Grid::new();
    }
    let room = |side: usize, span: usize| 0..(side + 1).saturating_sub(span);
    Grid::block(room(board.width(), width), room(board.height(), height))
}

impl Shape {
    /// Every berth of this shape on `board`: orientation by orientation, each in reading order.
    pub fn berths(self, board: Board) -> impl Iterator<Item = Berth> {
        let straight = Berth::all(board, if self.is_straight() { self.size() } else { 0 });
        let shaped = self.forms().iter().enumerate().flat_map(move |(orientation, form)| {
            let corners = corners(board, form.width, form.height).iter();
            corners.map(move |corner| Berth::shaped(self, orientation, corner))
        });
        straight.chain(shaped)
    }

    /// The berths on `board` that these `hits` sink, and in which `cell` is vital.
    pub(crate) fn berths_sunk_at(self, cell: Cell, hits: &Grid, board: Board) -> Vec<Berth> {
        let mut berths = Vec::new();
        // Tries each of a form's vital cells at `cell`.
        let mut add =
            |vital: &[Cell], (width, height): (usize, usize), at: &dyn Fn(Cell) -> Berth| {
                for offset in vital {
                    let Some(left) = cell.column().checked_sub(offset.column()) else { continue };
                    let Some(top) = cell.row().checked_sub(offset.row()) else { continue };
                    let corner = Cell::at(left, top);
                    let is_hit =
                        |other: &Cell| hits.contains(Cell::from_code(corner.code() + other.code()));
                    if left + width <= board.width()
                        && top + height <= board.height()
                        && vital.iter().all(is_hit)
                    {
                        berths.push(at(corner));
                    }
                }
            };
        for (orientation, form) in self.forms().iter().enumerate() {
            add(&form.vital, (form.width, form.height), &|corner| {
                Berth::shaped(self, orientation, corner)
            });
        }
        let length = if self.is_straight() { self.size() } else { 0 };
        for (line, down) in LINES.iter().zip([false, true]).take(length) {
            let sides = if down { (1, length) } else { (length, 1) };
            add(&line[..length], sides, &|corner| Berth::starting(corner, length, down));
        }
        berths
    }
}

impl Ord for Berth {
    /// Habit files list straight berths in this order, and their digests depend on it.
    #[inline]
    fn cmp(&self, other: &Berth) -> Ordering {
        if self.is_straight() || other.is_straight() {
            return self.0.cmp(&other.0);
        }
        self.shape().cmp(&other.shape()).then(self.0.cmp(&other.0))
    }
}

impl PartialOrd for Berth {
    #[inline]
    fn partial_cmp(&self, other: &Berth) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for Berth {
    #[inline(always)]
    fn default() -> Berth {
        Berth::single(Cell::at(0, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{SHAPES, berth, cells};

    #[test]
    fn a_claim_follows_the_touching_rule() {
        let ship = berth("A1-A2");
        assert_eq!(ship.claim(Touch::Any), cells("A1 A2"));
        assert_eq!(ship.claim(Touch::Corners), cells("A1 A2 A3 B1 B2"));
        assert_eq!(ship.claim(Touch::None), cells("A1 A2 A3 B1 B2 B3"));
        let ship = berth("A1+B2");
        assert_eq!(ship.claim(Touch::Corners), cells("A1 B1 A2 B2 C2 B3"));
        assert_eq!(ship.claim(Touch::None), cells("A1 B1 C1 A2 B2 C2 A3 B3 C3"));
    }

    #[test]
    fn every_berth_agrees_with_its_cells_its_number_and_its_text() {
        for board in ["5x4", "26x2", "3x26"].map(|text| text.parse::<Board>().unwrap()) {
            for shape in SHAPES.map(|text| text.parse::<Shape>().unwrap()) {
                let all: Vec<Berth> = shape.berths(board).collect();
                for (number, &berth) in all.iter().enumerate() {
                    let on_it: Grid = board.cells().iter().filter(|&c| berth.contains(c)).collect();
                    assert_eq!((berth.cells(), berth.length()), (on_it, shape.size()));
                    assert_eq!((berth.shape(), berth.number_on(board)), (shape, number));
                    assert_eq!(
                        (Some(berth.first()), Some(berth.last())),
                        (on_it.first(), on_it.iter().last())
                    );
                    assert_eq!(berth.to_string().parse(), Ok(berth));
                }
                let cell = Cell::at(1, 1);
                let sinking = all.iter().copied().filter(|berth| berth.vital().any(|c| c == cell));
                let (mut found, mut sinking) =
                    (shape.berths_sunk_at(cell, &board.cells(), board), Vec::from_iter(sinking));
                found.sort();
                sinking.sort();
                assert_eq!(found, sinking);
            }
        }
    }
}
