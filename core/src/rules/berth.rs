//! Where one ship lies.

use super::board::Board;
use super::cell::Cell;
use super::choices::Touch;
use super::grid::Grid;
use crate::base::error::{Error, Result, bad_input};
use std::fmt;
use std::str::FromStr;

/// The straight run of cells on which one ship lies. It prints and parses as `F7-H7`, and the
/// default is `A1-A1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Berth(
    /// Four bytes, lowest first: left, top, 63 − right, 63 − bottom. See [`Spacing`].
    u32,
);

const FLIP: u32 = 0x3f3f_0000;

impl Berth {
    /// Stands where there is no berth.
    pub(crate) const NONE: Berth = Berth(0);

    /// The berth between two ends, in either order; `None` if they are not in line.
    pub fn between(a: Cell, b: Cell) -> Option<Berth> {
        (a.row() == b.row() || a.column() == b.column()).then(|| Berth::span(a.min(b), a.max(b)))
    }

    /// Reads the two ends of a ship, in either order.
    pub(crate) fn from_ends(from: &str, to: &str) -> Result<Berth> {
        let (from, to) = (from.parse()?, to.parse()?);
        Berth::between(from, to)
            .ok_or_else(|| bad_input!("{from}-{to} is bent: a ship must be straight"))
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

    /// Every berth of `length` on `board`: those across in reading order, then those down.
    pub fn all(board: Board, length: usize) -> impl Iterator<Item = Berth> {
        let fits = (1..=board.width().max(board.height())).contains(&length);
        let starts = move |down: bool| {
            let (columns, rows) = if down { (1, length) } else { (length, 1) };
            let room =
                |side: usize, span| if fits { 0..(side + 1).saturating_sub(span) } else { 0..0 };
            let firsts = Grid::block(room(board.width(), columns), room(board.height(), rows));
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

    /// The top or left end.
    #[inline(always)]
    pub fn first(self) -> Cell {
        let [left, top, ..] = self.sides();
        Cell::at(left as usize, top as usize)
    }

    /// The bottom or right end.
    #[inline(always)]
    pub fn last(self) -> Cell {
        let [.., right, bottom] = self.sides();
        Cell::at(right as usize, bottom as usize)
    }

    /// The number of cells.
    #[inline(always)]
    pub fn length(self) -> usize {
        let [left, top, right, bottom] = self.sides();
        (right - left + bottom - top + 1) as usize
    }

    /// The cells.
    #[inline]
    pub fn cells(self) -> Grid {
        self.widened(0, 0)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn is_down(self) -> bool {
        self.first().row() != self.last().row()
    }

    /// The cells in order, without building a set.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let (first, step) = (self.first().code(), if self.is_down() { 32 } else { 1 });
        (0..self.length() as u16).map(move |index| Cell::from_code(first + index * step))
    }

    /// The columns as the bits of a row.
    #[inline(always)]
    pub(crate) fn columns(self) -> u32 {
        let [left, _, right, _] = self.sides();
        (2 << right) - (1 << left)
    }

    /// Whether the ship lies on `cell`.
    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        within(self, Berth::single(cell), 0)
    }

    /// Whether every cell is in `cells`.
    #[inline(always)]
    pub(crate) fn is_within(self, cells: &Grid) -> bool {
        let rows = self.first().row()..self.last().row() + 1;
        rows.fold(0, |missing, row| missing | self.columns() & !cells.row(row)) == 0
    }

    /// The cells that no other ship may use, its own among them.
    #[inline]
    #[doc(hidden)]
    pub fn claim(self, touch: Touch) -> Grid {
        match touch {
            Touch::Any => self.cells(),
            Touch::Corners => self.widened(1, 0) | self.widened(0, 1),
            Touch::None => self.widened(1, 1),
        }
    }

    #[inline]
    fn widened(self, columns: usize, rows: usize) -> Grid {
        let (first, last) = (self.first(), self.last());
        Grid::block(
            first.column().saturating_sub(columns)..last.column() + columns + 1,
            first.row().saturating_sub(rows)..last.row() + rows + 1,
        )
    }

    /// The berth that `map`, a symmetry of the board, takes this one to.
    pub(crate) fn mapped(self, map: impl Fn(Cell) -> Cell) -> Berth {
        let (a, b) = (map(self.first()), map(self.last()));
        Berth::span(a.min(b), a.max(b))
    }
}

/// A touching rule as a test of two berths that takes a few instructions and no branch.
///
/// Adding one berth's bytes to the other's, with the halves exchanged, gives the gap on each of
/// the four sides, plus 63. Adding a constant then carries into the top bit of a byte just where
/// that gap is wider than the reach.
#[derive(Clone, Copy)]
pub struct Spacing([u32; 2]);

impl Spacing {
    pub fn new(touch: Touch) -> Spacing {
        const SIDEWAYS: u32 = 0x0001_0001;
        const UPRIGHT: u32 = 0x0100_0100;
        Spacing(match touch {
            Touch::Any => [0, 0],
            Touch::Corners => [SIDEWAYS, UPRIGHT],
            Touch::None => [SIDEWAYS | UPRIGHT; 2],
        })
    }

    /// Whether two ships may not lie at `a` and `b`.
    #[inline(always)]
    pub fn clash(self, a: Berth, b: Berth) -> bool {
        within(a, b, self.0[0]) | within(a, b, self.0[1])
    }
}

#[inline(always)]
fn within(a: Berth, b: Berth, reach: u32) -> bool {
    a.0.wrapping_add(b.0.rotate_left(16)).wrapping_add(0x4040_4040 - reach) & 0x8080_8080 == 0
}

impl fmt::Display for Berth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.first(), self.last())
    }
}

impl Default for Berth {
    #[inline(always)]
    fn default() -> Berth {
        Berth::single(Cell::at(0, 0))
    }
}

/// The ends may come in either order, and a ship of one cell may be just `C3`.
impl FromStr for Berth {
    type Err = Error;

    fn from_str(text: &str) -> Result<Berth> {
        if let Ok(cell) = text.parse() {
            return Ok(Berth::single(cell));
        }
        // A cell may hold a hyphen of its own, as in `A-1`.
        for (at, _) in text.match_indices('-').take(3) {
            if let Ok(berth) = Berth::from_ends(&text[..at], &text[at + 1..]) {
                return Ok(berth);
            }
        }
        let (from, to) = text.split_once('-').unwrap_or((text, text));
        Berth::from_ends(from, to)
    }
}

impl fmt::Debug for Berth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{berth, cells};

    #[test]
    fn a_claim_follows_the_touching_rule() {
        let ship = berth("A1-A2");
        assert_eq!(ship.claim(Touch::Any), cells("A1 A2"));
        assert_eq!(ship.claim(Touch::Corners), cells("A1 A2 A3 B1 B2"));
        assert_eq!(ship.claim(Touch::None), cells("A1 A2 A3 B1 B2 B3"));
    }

    #[test]
    fn the_quick_clash_test_agrees_with_sets_of_cells() {
        for board in ["5x4", "26x2", "2x26"].map(|text| text.parse().unwrap()) {
            let all: Vec<Berth> =
                [1, 2, 4, 26].iter().flat_map(|&n| Berth::all(board, n)).collect();
            for &(_, touch) in Touch::CHOICES {
                for (&a, &b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
                    let meet = !(a.claim(touch) & b.cells()).is_empty();
                    assert_eq!(Spacing::new(touch).clash(a, b), meet, "{a} {b} {touch}");
                }
            }
        }
    }
}
