//! The score of each cell, from the berths that lie wholly on free cells. It is kept from shot to shot.
//!
//! Closing a cell lowers the scores of a few cells in its row and column, and raises none. So the cells
//! that tie for the highest rank stay the best until they are lowered themselves, and the board is
//! scanned again only when none is left.

use super::bonuses::Bonuses;
use super::capacity::{Capacity, Kind, Quad, QuadTable, further_quads};
use super::crossings::count_berths;
use super::plane::{Axis, Plane, STRIDE, one_step_at_a_time};
use crate::base::simd::{Simd, filled, hidden};
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::strategies::density::fast::span::Span;
use crate::strategies::density::score::Scoring;
use wide::{i32x4, u8x32};

/// Added to the score of a cell that is no candidate, which then stays negative whatever berths come and
/// go.
const NO_CANDIDATE: i32 = i32::MIN + (1 << 24);

/// A bit for each row that passes a `test`.
#[inline(always)]
fn rows_where(test: impl Fn(usize) -> bool) -> u32 {
    u8x32::new(filled(|row| if test(row) { u8::MAX } else { 0 })).to_bitmask()
}

pub(super) struct Densities {
    simd: Simd,
    width: usize,
    longest: usize,
    kinds: Vec<Kind>,
    /// For all the ships that are counted.
    capacity: Capacity,
    /// What the cells near a closed one lose.
    losses: QuadTable,
    /// The same for one ship of each kind.
    losses_by_kind: Vec<QuadTable>,
    /// For each axis and then each line, a bit for each free cell.
    free_bits: [[u32; STRIDE]; 2],
    /// A candidate starts from 1.
    scores: Plane<i32>,
    /// Unless the weights are plain.
    bonuses: Option<Bonuses>,
    /// A bit for each row that may still have a candidate of the highest rank.
    best_rows: u32,
    /// For each of those rows, the columns of those candidates. Then comes a margin.
    best_columns: [i32; 2 * STRIDE],
}

impl Densities {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> Densities {
        let longest = rules.fleet().longest();
        let kinds = Kind::all(rules, |length| scoring.ship(length)[0]);
        Densities {
            simd,
            width: rules.board().width(),
            longest,
            capacity: Capacity::NONE,
            losses: QuadTable::new(longest, longest),
            losses_by_kind: kinds.iter().map(|kind| QuadTable::new(kind.length, longest)).collect(),
            kinds,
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
        self.losses.clear();
        (self.capacity, self.best_rows) = (Capacity::NONE, 0);
    }

    /// From now on it counts so many `ships` of each kind.
    pub fn count(&mut self, ships: &[u8]) {
        for (number, &ships) in ships.iter().enumerate() {
            if let Some(weight) = self.kinds[number].recount(ships) {
                self.add_berths(number, weight);
            }
        }
        self.best_rows = 0;
    }

    /// Adds `weight` to a cell for each berth of a `kind` that crosses it.
    #[inline(never)]
    fn add_berths(&mut self, kind: usize, weight: i32) {
        self.simd.run(
            #[inline(always)]
            || self.add_berths_in_vectors(kind, weight),
        );
    }

    #[inline(always)]
    fn add_berths_in_vectors(&mut self, kind: usize, weight: i32) {
        let length = self.kinds[kind].length;
        self.capacity.add(length, weight);
        self.losses.add(&self.losses_by_kind[kind], weight);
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

    /// Sets the bonuses for the ships that are counted, and for whether one `is_wounded`. Those may
    /// change only after a count or an [addition](Densities::add).
    #[inline(always)]
    pub fn set_bonuses(&mut self, is_wounded: bool) {
        if let Some(bonuses) = &mut self.bonuses {
            bonuses.choose_lattice(&self.kinds, is_wounded);
        }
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

    /// Closes and gives the candidate of the highest rank, the first in reading order among equals.
    #[inline(always)]
    pub fn take_best(&mut self) -> Cell {
        loop {
            if self.best_rows == 0 {
                self.scan();
                assert!(self.best_rows != 0, "a ship afloat lies on some candidate");
            }
            let row = self.best_rows.trailing_zeros() as usize;
            let columns = self.best_columns[row];
            if columns != 0 {
                let column = columns.trailing_zeros() as usize;
                self.best_columns[row] = columns & (columns - 1);
                self.close_lines(row, column);
                return Cell::at(column, row);
            }
            self.best_rows &= self.best_rows - 1;
        }
    }

    /// Drops a candidate, and the berths on free cells that cross it.
    pub fn close(&mut self, cell: Cell) {
        self.close_lines(cell.row(), cell.column());
        self.best_rows = 0;
    }

    #[inline(always)]
    fn close_lines(&mut self, row: usize, column: usize) {
        self.scores.0[Axis::Down.index(column, row as isize)] += NO_CANDIDATE;
        self.close_line(Axis::Across, row, column);
        self.close_line(Axis::Down, column, row);
    }

    #[inline(always)]
    fn close_line(&mut self, axis: Axis, line: usize, place: usize) {
        let span = Span::new(place, place, self.free(axis, line));
        self.free_bits[axis as usize][line % STRIDE] &= !(1 << place);
        self.lower(axis, line, self.losses.beside(span));
        for done in further_quads(span, self.longest) {
            self.lower(axis, line, self.capacity.beside(span, done));
        }
    }

    /// Takes the weights of two quads from their cells, which are then no longer among the best. None of
    /// the best comes before the cell that is taken.
    #[inline(always)]
    fn lower(&mut self, axis: Axis, line: usize, [before, after]: [Quad; 2]) {
        self.scores.subtract(axis.index(line, before.first), axis.step(), before.weights);
        self.scores.subtract(axis.index(line, after.first), axis.step(), after.weights);
        let (lowered, first) = (after.weights.is_positive(), after.first as usize);
        match axis {
            Axis::Across => {
                self.best_columns[line] &= !(u64::from(lowered.to_bitmask()) << first) as i32;
            }
            Axis::Down => {
                let best = self.best_columns[first..].first_chunk_mut().expect("there is a margin");
                *best = (i32x4::new(*best) & !(lowered & i32x4::splat(1 << line))).to_array();
            }
        }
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
