//! The density of every cell, for a game in each lane.

use super::line::{LineCells, LineScorer};
use super::views::{LaneViews, ViewRow};
use super::{COLUMN_BITS, COLUMN_MASK};
use crate::base::simd::{LANES, Lanes, Simd, Word, hidden};
use crate::rules::Rules;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::strategies::density::score::{Weights, is_on_lattice, scaled};
use crate::strategies::engine::ships::Shots;

/// Whether `u16` holds the score of any unshot cell. Other scores may wrap around.
pub(super) fn fit_16_bits(rules: &Rules) -> bool {
    let heaviest = |length: usize| {
        Weights::PLAIN.hit.saturating_pow(length as u32 - 1).min(Weights::PLAIN.cap())
    };
    let most: u32 = rules.fleet().lengths().iter().map(|&n| 2 * n as u32 * heaviest(n)).sum();
    most < u16::MAX.into()
}

/// No ship is longer than `LONGEST`. Unless it is `TUNED`, which needs scores of 32 bits, the
/// weights are the plain ones.
pub(super) struct CellScores<S: Word, const LONGEST: usize, const TUNED: bool> {
    weights: Weights,
    /// For each cell in reading order, its factor for the edges, and a bit for each lattice that
    /// it is on.
    places: Vec<(f32, u32)>,
    /// The bit of the lattice to search, its bonus, and the number of ships afloat.
    lattice: Lanes<u32>,
    bonus: Lanes<f32>,
    ships: Lanes<u32>,
    width: usize,
    line: LineScorer<S, LONGEST, TUNED>,
    /// In reading order. A candidate starts from 1, and any other cell has 0.
    cells: Vec<Lanes<S>>,
    /// For each row and each column, all ones where the last shot was in it.
    changed: [Vec<Lanes<S>>; 2],
    /// What the last shot adds to the cells of its row and of its column. A loss wraps around.
    gains: [Vec<Lanes<S>>; 2],
}

impl<S: Word, const LONGEST: usize, const TUNED: bool> CellScores<S, LONGEST, TUNED> {
    pub fn new(rules: &Rules, weights: &Weights, simd: Simd) -> Self {
        let board = rules.board();
        let none = Lanes::default();
        let lattices = |cell| {
            (1..=MAX_SIDE).map(|spacing| u32::from(is_on_lattice(cell, spacing)) << spacing).sum()
        };
        CellScores {
            weights: *weights,
            places: board
                .cells()
                .iter()
                .map(|cell| (weights.edge_factor(board, cell), lattices(cell)))
                .collect(),
            lattice: Lanes::default(),
            bonus: Lanes::default(),
            ships: Lanes::default(),
            width: board.width(),
            line: LineScorer::new(rules, weights, simd),
            cells: vec![none; board.area()],
            changed: [board.height(), board.width()].map(|lines| vec![none; lines]),
            gains: [board.width(), board.height()].map(|cells| vec![none; cells]),
        }
    }

    /// Scores every line.
    #[inline(always)]
    pub fn renew<W: Word>(&mut self, views: &LaneViews<W>) {
        self.ships = Lanes::default();
        for (index, (own, afloat)) in
            self.line.afloat.iter_mut().zip(&views.afloat).enumerate().rev()
        {
            // From the longest down, so that the shortest ship afloat chooses the lattice.
            let length = index + 1;
            let weights = if TUNED { self.weights.ship(length) } else { [1; 2] };
            for (own, weight) in own.iter_mut().zip(weights) {
                *own = Lanes::from_fn(|lane| S::of(afloat[lane].into() * weight));
            }
            let bonus = self.weights.lattice_bonus(length);
            for lane in (0..LANES).filter(|_| TUNED) {
                let is_afloat = afloat[lane] != W::ZERO;
                self.ships[lane] += afloat[lane].into();
                self.lattice[lane] = self.lattice[lane].replaced(is_afloat, 1 << length);
                self.bonus[lane] = if is_afloat { bonus } else { self.bonus[lane] };
            }
        }
        let (width, rows, line) = (self.width, &views.rows[..], &self.line);
        for (row, cells) in rows.iter().zip(self.cells.chunks_exact_mut(width)) {
            line.score(
                LineCells { cells, step: 1, count: width },
                #[inline(always)]
                |column, _| (row, W::ONE << column),
                #[inline(always)]
                |_, _, _, across| across,
            );
        }
        for column in 0..width {
            let bit = W::ONE << column;
            line.score(
                LineCells { cells: &mut self.cells[column..], step: width, count: rows.len() },
                #[inline(always)]
                |row, _| (&rows[row], bit),
                #[inline(always)]
                |row, lane, across, down| {
                    let closed = rows[row].shot[lane] | rows[row].blocked[lane];
                    across.plus(down).plus(S::ONE).when(closed & bit == W::ZERO)
                },
            );
        }
        for masks in &mut self.changed {
            masks.fill(Lanes::default());
        }
    }

    /// Takes in each shot, where it has changed no other cell.
    #[inline(always)]
    pub fn update<W: Word>(
        &mut self,
        views: &LaneViews<W>,
        shots: &Shots<W>,
        codes: &Lanes<S>,
        hit: &Lanes<W>,
    ) {
        let (rows, line) = (&views.rows[..], &self.line);
        // The row and the column of each shot.
        let at = [COLUMN_BITS, 0].map(
            #[inline(always)]
            |shift| Lanes::from_fn(|lane| codes[lane] >> shift & S::of(COLUMN_MASK)),
        );
        for (masks, at) in self.changed.iter_mut().zip(&at) {
            for (line, mask) in (0..).zip(masks) {
                *mask = Lanes::from_fn(|lane| (!S::ZERO).when(at[lane] == S::of(line)));
            }
        }
        // The row that each lane shot in.
        let mut shot_row = ViewRow::default();
        for (number, row) in rows.iter().enumerate() {
            for lane in 0..LANES {
                let shot_here = shots.row[lane] == W::of(number as u32);
                shot_row.shot[lane] |= row.shot[lane].when(shot_here);
                shot_row.unsettled[lane] |= row.unsettled[lane].when(shot_here);
                shot_row.blocked[lane] |= row.blocked[lane].when(shot_here);
            }
        }
        let [across, down] = &mut self.gains;
        line.gains(
            across,
            &at[1],
            hit,
            #[inline(always)]
            |column, _| (&shot_row, W::ONE << column),
        );
        line.gains(
            down,
            &at[0],
            hit,
            #[inline(always)]
            |row, lane| (&rows[row], shots.column[lane]),
        );
        let width = S::of(self.width as u32);
        let shot = Lanes::from_fn(|lane| at[0][lane].times(width).plus(at[1][lane]));
        for lane in 0..LANES {
            self.cells[shot[lane].into() as usize][lane] = S::ZERO;
        }
    }

    /// Adds the gains, and returns the code of the candidate with the highest score, the
    /// first among equals.
    #[inline(always)]
    pub fn best<W: Word>(&mut self, views: &LaneViews<W>) -> Lanes<S> {
        let ([mut highest, mut best], none) = ([Lanes::all(S::ZERO); 2], hidden(S::ZERO));

        let mut open = Lanes::all(W::ZERO);
        for row in views.rows.iter().filter(|_| TUNED) {
            open = Lanes::from_fn(|lane| open[lane] | row.unsettled[lane] & !row.blocked[lane]);
        }
        let factor = |lane| {
            self.weights.lattice_factor(self.bonus[lane], self.ships[lane], open[lane] != W::ZERO)
        };
        let (lattice, bonus) =
            (self.lattice, if TUNED { Lanes::from_fn(factor) } else { Lanes::default() });
        let ([changed_rows, changed_columns], [across, down]) = (&self.changed, &self.gains);
        let width = self.width;
        let (cells, changed_columns, across) =
            (&mut self.cells[..], &changed_columns[..width], &across[..width]);
        for (row, (&changed_row, &down)) in changed_rows.iter().zip(down).enumerate() {
            let cells = &mut cells[row * width..][..width];
            for column in 0..width {
                // Copies spare the compiler a check for overlap at every cell.
                let (cell, changed_column, across) =
                    (cells[column], changed_columns[column], across[column]);
                let cell = Lanes::from_fn(|lane| {
                    let gain = across[lane] & changed_row[lane] | down[lane] & changed_column[lane];
                    cell[lane].plus(gain)
                });
                cells[column] = cell;
                let code = S::of(Cell::at(column, row).code().into());
                let (edge_factor, lattices) =
                    if TUNED { self.places[row * width + column] } else { (1.0, 0) };
                // Codes rise, so the greater one is the later one.
                for lane in 0..LANES {
                    let mut score = cell[lane];
                    if TUNED {
                        let factor = if lattice[lane] & lattices != 0 { bonus[lane] } else { 1.0 };
                        score = S::of(scaled(score.into(), factor * edge_factor));
                    }
                    best[lane] = best[lane].max(none.replaced(score > highest[lane], code));
                    highest[lane] = highest[lane].max(score);
                }
            }
        }
        best
    }
}
