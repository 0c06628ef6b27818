//! The score of each cell, from the berths that lie wholly on free cells. It is kept from shot to shot.
//!
//! Closing a cell lowers the scores of a few cells in its row and column, and raises none. So the cells
//! that tie for the highest rank stay the best until they are lowered themselves, and the board is
//! scanned again only when none is left.

use super::super::span::Span;
use super::capacity::{Capacity, Kind, QUAD};
use super::plane::{Axis, Plane, STRIDE, index};
use crate::base::simd::{Simd, filled, hidden};
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::strategies::density::score::{Scoring, is_on_lattice, scaled};
use wide::{i32x4, u8x32};

/// Added to the score of a cell that is no candidate, which then stays negative whatever berths come and
/// go.
const NO_CANDIDATE: i32 = i32::MIN + (1 << 24);
/// The binary digits of the number of berths of one length that cross a cell.
const DIGITS: usize = 6;

/// What scales the scores, unless the weights are plain.
struct Bonuses {
    edges: Plane<f32>,
    /// For each spacing and then each diagonal, whether that is on the lattice.
    lattices: Vec<[bool; 2 * STRIDE]>,
    /// The factor of each diagonal.
    diagonals: [f32; 2 * STRIDE],
    /// Working space: the scaled scores.
    ranks: Plane<i32>,
}

/// The number of the diagonal of `cell`, which grows down its column.
#[inline(always)]
fn diagonal(cell: Cell) -> usize {
    STRIDE + cell.row() % STRIDE - cell.column()
}

/// Keeps the compiler from taking the steps of a loop side by side, where the vectors belong within a step.
#[inline(always)]
fn one_step_at_a_time() {
    hidden(());
}

/// A bit for each row that passes a `test`.
#[inline(always)]
fn rows_where(test: impl Fn(usize) -> bool) -> u32 {
    u8x32::new(filled(|row| if test(row) { u8::MAX } else { 0 })).to_bitmask()
}

impl Bonuses {
    fn new(rules: &Rules, scoring: &Scoring) -> Bonuses {
        let (board, mut edges) = (rules.board(), Plane::new());
        let mut lattices = vec![[false; _]; rules.fleet().longest() + 1];
        // Any factor but 0 keeps a rank negative beyond the board.
        edges.0.fill(1.0);
        for cell in board.cells() {
            edges.0[index(cell)] = scoring.edge_factor(board, cell);
            for (spacing, lattice) in lattices.iter_mut().enumerate().skip(1) {
                lattice[diagonal(cell)] = is_on_lattice(cell, spacing);
            }
        }
        Bonuses { edges, lattices, diagonals: [1.0; _], ranks: Plane::new() }
    }

    /// The `scores` of the first columns, scaled.
    #[inline(always)]
    fn rank(&mut self, scores: &[[i32; STRIDE]]) -> &[[i32; STRIDE]] {
        let (ranks, edges) =
            (self.ranks.columns_mut(scores.len()), self.edges.columns(scores.len()));
        for column in 0..scores.len() {
            one_step_at_a_time();
            let (scores, edges) = (scores[column], edges[column]);
            let diagonals = &self.diagonals[STRIDE - column..][..STRIDE];
            ranks[column] =
                filled(|row| scaled(scores[row] as u32, diagonals[row] * edges[row]) as i32);
        }
        ranks
    }
}

/// The number of berths of `length` on these `free` rows that cross each cell, as a set of cells for each
/// binary digit.
#[inline(always)]
fn count_berths(free: &[u32; STRIDE], length: usize) -> [[u32; STRIDE]; DIGITS] {
    // The remainder spares checks of bounds.
    let length = length % STRIDE;
    let mut padded = [0; 2 * STRIDE];
    padded[..STRIDE].copy_from_slice(free);
    // The first cells of the berths.
    let (mut across, mut down) = (*free, *free);
    for offset in 0..length {
        one_step_at_a_time();
        let below = &padded[offset..][..STRIDE];
        across = filled(|row| across[row] & free[row] >> offset);
        down = filled(|row| down[row] & below[row]);
    }
    padded = [0; _];
    padded[STRIDE..].copy_from_slice(&down);
    let mut digits = [[0; STRIDE]; DIGITS];
    for offset in 0..length {
        one_step_at_a_time();
        let (above, units) = (&padded[STRIDE - offset..][..STRIDE], digits[0]);
        let beside: [u32; STRIDE] = filled(|row| across[row] << offset);
        // A full adder, and then half adders for its carry.
        let either: [u32; STRIDE] = filled(|row| beside[row] ^ above[row]);
        let mut carry: [u32; STRIDE] =
            filled(|row| beside[row] & above[row] | either[row] & units[row]);
        digits[0] = filled(|row| units[row] ^ either[row]);
        for power in 0..(2 * length).ilog2() as usize {
            one_step_at_a_time();
            let digit = digits[1 + power];
            digits[1 + power] = filled(|row| digit[row] ^ carry[row]);
            carry = filled(|row| digit[row] & carry[row]);
        }
    }
    digits
}

pub(super) struct Densities {
    simd: Simd,
    scoring: Scoring,
    width: usize,
    longest: usize,
    kinds: Vec<Kind>,
    /// For all the ships that are counted.
    capacity: Capacity,
    /// A bit for the length of each of those.
    lengths: u32,
    /// For each axis and then each line, a bit for each free cell.
    free_bits: [[u32; STRIDE]; 2],
    /// A candidate starts from 1.
    scores: Plane<i32>,
    bonuses: Option<Bonuses>,
    /// A bit for each row that may still have a candidate of the highest rank.
    best_rows: u32,
    /// For each of those rows, the columns of those candidates. Then comes a margin.
    best_columns: [i32; 2 * STRIDE],
}

impl Densities {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> Densities {
        Densities {
            simd,
            scoring: *scoring,
            width: rules.board().width(),
            longest: rules.fleet().longest(),
            kinds: Kind::all(rules, |length| scoring.ship(length)[0]),
            capacity: Capacity::NONE,
            lengths: 0,
            free_bits: [[0; _]; _],
            scores: Plane::new(),
            bonuses: (!scoring.are_plain()).then(|| Bonuses::new(rules, scoring)),
            best_rows: 0,
            best_columns: [0; _],
        }
    }

    /// Starts again with these `free` cells, and with no ship counted.
    #[inline(never)]
    pub fn reset(&mut self, free: &Grid, candidates: &Grid) {
        self.simd.run(
            #[inline(always)]
            || self.reset_in_vectors(free, candidates),
        );
    }

    #[inline(always)]
    fn reset_in_vectors(&mut self, free: &Grid, candidates: &Grid) {
        let padded = |cells: &Grid| -> [u32; STRIDE] {
            let mut rows = [0; STRIDE];
            rows[..cells.rows().len()].copy_from_slice(cells.rows());
            rows
        };
        let (free, candidates) = (padded(free), padded(candidates));
        self.free_bits = [free, [0; _]];
        let scores = self.scores.columns_mut(self.width);
        for (column, scores) in scores.iter_mut().enumerate() {
            one_step_at_a_time();
            let bit = 1 << column;
            *scores = filled(|row| if candidates[row] & bit == 0 { NO_CANDIDATE } else { 1 });
            self.free_bits[Axis::Down as usize][column] = rows_where(|row| free[row] & bit != 0);
        }
        self.kinds.iter_mut().for_each(|kind| kind.ships = 0);
        (self.capacity, self.lengths, self.best_rows) = (Capacity::NONE, 0, 0);
    }

    /// From now on it counts so many `ships` of each kind.
    pub fn count(&mut self, ships: &[u8]) {
        for (number, &ships) in ships.iter().enumerate() {
            if let Some(weight) = self.kinds[number].recount(ships) {
                let length = self.kinds[number].length;
                self.lengths = self.lengths & !(1 << length) | u32::from(ships > 0) << length;
                self.add_berths(length, weight);
            }
        }
        self.best_rows = 0;
    }

    /// Adds `weight` to a cell for each berth of `length` that crosses it.
    #[inline(never)]
    fn add_berths(&mut self, length: usize, weight: i32) {
        self.simd.run(
            #[inline(always)]
            || self.add_berths_in_vectors(length, weight),
        );
    }

    #[inline(always)]
    fn add_berths_in_vectors(&mut self, length: usize, weight: i32) {
        self.capacity.add(length, weight);
        let digits = count_berths(&self.free_bits[Axis::Across as usize], length);
        let scores = self.scores.columns_mut(self.width);
        let in_use = (2 * length).ilog2() as usize + 1;
        for (power, &digit) in digits[..in_use].iter().enumerate() {
            let (weight, mut bit) = (weight << power, 1);
            for scores in scores.iter_mut() {
                one_step_at_a_time();
                let old = *scores;
                *scores = filled(|row| old[row] + if digit[row] & bit == 0 { 0 } else { weight });
                bit <<= 1;
            }
        }
    }

    /// Chooses the lattice for the ships that are counted, and its bonus for whether one `is_wounded`.
    /// That may differ from the last only after the count or an [addition](Densities::add).
    #[inline(always)]
    pub fn set_bonuses(&mut self, is_wounded: bool) {
        let Some(Bonuses { lattices, diagonals, .. }) = &mut self.bonuses else { return };
        let shortest = self.kinds.iter().rfind(|kind| kind.ships > 0);
        let spacing = shortest.map_or(1, |kind| kind.length);
        let ships = self.kinds.iter().map(|kind| u32::from(kind.ships)).sum();
        let bonus = self.scoring.lattice_bonus(spacing);
        let factor = self.scoring.lattice_factor(bonus, ships, is_wounded);
        let lattice = &lattices[spacing];
        *diagonals = filled(|diagonal| if lattice[diagonal] { factor } else { 1.0 });
    }

    /// A bit for each free cell of a line.
    #[inline(always)]
    pub fn free(&self, axis: Axis, line: usize) -> u32 {
        self.free_bits[axis as usize][line % STRIDE]
    }

    /// Adds `amounts` to the score at an `index`, and to those a few times `step` after it.
    #[inline(always)]
    pub fn add(&mut self, index: usize, step: usize, amounts: i32x4) {
        self.scores.subtract(index, step, -amounts);
        self.best_rows = 0;
    }

    /// Drops a candidate, and the berths on free cells that cross it.
    pub fn close(&mut self, cell: Cell) {
        self.close_lines(cell);
        self.best_rows = 0;
    }

    /// Gives the spans of `cell` across and down.
    #[inline(always)]
    fn close_lines(&mut self, cell: Cell) -> [Span; 2] {
        self.scores.0[index(cell)] += NO_CANDIDATE;
        [self.close_line(Axis::Across, cell), self.close_line(Axis::Down, cell)]
    }

    #[inline(always)]
    fn close_line(&mut self, axis: Axis, cell: Cell) -> Span {
        let (line, place) = axis.locate(cell);
        let span = Span::new(place, place, self.free(axis, line));
        self.free_bits[axis as usize][line % STRIDE] &= !(1 << place);
        self.capacity.around(
            span,
            self.longest,
            #[inline(always)]
            |quad| self.scores.subtract(axis.index(line, quad.first), axis.step(), quad.weights),
        );
        span
    }

    /// Closes and gives the candidate of the highest rank, the first in reading order among equals.
    #[inline(always)]
    pub fn take_best(&mut self) -> Cell {
        let (row, column) = loop {
            if self.best_rows == 0 {
                self.scan();
                assert!(self.best_rows != 0, "a ship afloat lies on some candidate");
            }
            let row = self.best_rows.trailing_zeros() as usize;
            match self.best_columns[row] {
                0 => self.best_rows &= self.best_rows - 1,
                columns => break (row, columns.trailing_zeros() as usize),
            }
        };
        let cell = Cell::at(column, row);
        let [across, down] = self.close_lines(cell);
        // No earlier cell is among the best.
        self.best_columns[row] &= -2 << (column + self.lowered_after(across));
        let lowered = self.lowered_after(down);
        for (done, below) in self.best_columns[row + 1..].as_chunks_mut().0.iter_mut().enumerate() {
            let is_lowered =
                i32x4::splat((lowered - done * QUAD) as i32).simd_gt(i32x4::new([0, 1, 2, 3]));
            *below = (i32x4::new(*below) & !(is_lowered & i32x4::splat(1 << column))).to_array();
            if lowered <= (done + 1) * QUAD {
                break;
            }
        }
        cell
    }

    /// How many cells after that of `span` share a berth with it.
    #[inline(always)]
    fn lowered_after(&self, span: Span) -> usize {
        let fitting = self.lengths & ((4 << (span.before + span.after)) - 1);
        span.after.min((fitting | 2).ilog2() as usize - 1)
    }

    /// Finds all the candidates of the highest rank.
    #[inline(never)]
    fn scan(&mut self) {
        self.simd.run(
            #[inline(always)]
            || self.scan_in_vectors(),
        );
    }

    #[inline(always)]
    fn scan_in_vectors(&mut self) {
        let mut ranks = self.scores.columns(self.width);
        if let Some(bonuses) = &mut self.bonuses {
            ranks = bonuses.rank(ranks);
        }
        // Only a candidate's rank is as high as 1.
        let mut by_row = [1; STRIDE];
        for ranks in ranks {
            one_step_at_a_time();
            by_row = filled(|row| by_row[row].max(ranks[row]));
        }
        let by_row = hidden(by_row);
        let quads = by_row.as_chunks().0.iter().map(|&quad| i32x4::new(quad));
        let highest = quads.fold(i32x4::ZERO, i32x4::max).reduce_max();
        let (mut columns, mut bit) = ([0; STRIDE], 1);
        for ranks in ranks {
            one_step_at_a_time();
            columns = filled(|row| columns[row] | if ranks[row] == highest { bit } else { 0 });
            bit <<= 1;
        }
        self.best_columns[..STRIDE].copy_from_slice(&columns);
        self.best_rows = rows_where(|row| columns[row] != 0);
    }
}
