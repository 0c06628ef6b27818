//! The density of every cell, for a game in each lane.

use super::line::{Line, LineScorer, LineShot};
use super::views::{COLUMN_BITS, COLUMN_MASK, LaneViews, ViewRow};
use crate::base::simd::{LANES, Lanes, Simd, Word, hidden};
use crate::rules::Rules;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::strategies::density::score::{Scoring, is_on_lattice, scaled};
use crate::strategies::engine::ships::Shots;

/// The directions of a line, as indices.
const ACROSS: usize = 0;
const DOWN: usize = 1;

/// Whether `u16` holds the score of any unshot cell. Other scores may wrap around.
pub(super) fn fit_16_bits(rules: &Rules) -> bool {
    let heaviest = |length: usize| {
        Scoring::PLAIN.hit.saturating_pow(length as u32 - 1).min(Scoring::PLAIN.cap())
    };
    let most: u32 = rules.fleet().lengths().iter().map(|&n| 2 * n as u32 * heaviest(n)).sum();
    most < u16::MAX.into()
}

/// Unless it is `TUNED`, which needs scores of 32 bits, the weights [are plain](Scoring::are_plain).
pub(super) struct CellScores<S: Word, const TUNED: bool> {
    simd: Simd,
    weights: Scoring,
    /// For each cell in reading order, its factor for the edges, and a bit for each lattice that
    /// it is on.
    places: Vec<(f32, u32)>,
    /// The bit of the lattice to search, its bonus, and the number of ships afloat.
    lattice: Lanes<u32>,
    bonus: Lanes<f32>,
    ships: Lanes<u32>,
    width: usize,
    line: Line<S>,
    scorer: Box<dyn LineScorer<S>>,
    /// In reading order. A candidate starts from 1, and any other cell has 0 or less.
    cells: Vec<Lanes<S>>,
    /// The score of the cell that was last found best.
    highest: Lanes<S>,
    /// For each column and each row, all ones where the last shot was in it.
    changed: [Vec<Lanes<S>>; 2],
    /// What the last shot adds to the cells of its row and of its column. A loss wraps around.
    gains: [Vec<Lanes<S>>; 2],
}

impl<S: Word, const TUNED: bool> CellScores<S, TUNED> {
    pub fn new(
        rules: &Rules,
        weights: &Scoring,
        simd: Simd,
        scorer: Box<dyn LineScorer<S>>,
    ) -> Self {
        let board = rules.board();
        let none = Lanes::default();
        let lattices = |cell| {
            (1..=MAX_SIDE).map(|spacing| u32::from(is_on_lattice(cell, spacing)) << spacing).sum()
        };
        CellScores {
            simd,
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
            line: Line {
                weights: [none; MAX_SIDE],
                sums: [none; MAX_SIDE],
                ships: [[none; 2]; MAX_SIDE],
            },
            scorer,
            highest: none,
            cells: vec![none; board.area()],
            changed: [board.width(), board.height()].map(|lines| vec![none; lines]),
            gains: [board.width(), board.height()].map(|cells| vec![none; cells]),
        }
    }

    /// Scores every line.
    #[inline(never)]
    pub fn renew<W: Word>(&mut self, views: &LaneViews<W>) {
        self.simd.run(
            #[inline(always)]
            || {
                self.weigh_ships(views);
                self.score_rows(&views.rows);
                self.score_columns(&views.rows);
                for masks in &mut self.changed {
                    masks.fill(Lanes::default());
                }
            },
        );
    }

    #[inline(always)]
    fn weigh_ships<W: Word>(&mut self, views: &LaneViews<W>) {
        (self.ships, self.bonus) = (Lanes::default(), Lanes::default());
        // From the longest down, so that the shortest ship afloat chooses the lattice.
        for (index, (of_length, afloat)) in
            self.line.ships.iter_mut().zip(&views.afloat).enumerate().rev()
        {
            let length = index + 1;
            let weights = if TUNED { self.weights.ship(length) } else { [1; 2] };
            for (total, weight) in of_length.iter_mut().zip(weights) {
                *total = Lanes::from_fn(|lane| S::of(afloat[lane].into() * weight));
            }
            let bonus = self.weights.lattice_bonus(length);
            for lane in (0..LANES).filter(|_| TUNED) {
                let is_afloat = afloat[lane] != W::ZERO;
                self.ships[lane] += afloat[lane].into();
                self.lattice[lane] = self.lattice[lane].replaced(is_afloat, 1 << length);
                self.bonus[lane] = if is_afloat { bonus } else { self.bonus[lane] };
            }
        }
    }

    #[inline(always)]
    fn score_rows<W: Word>(&mut self, rows: &[ViewRow<W>]) {
        let (width, hit) = (self.width, self.hit());
        for (row, cells) in rows.iter().zip(self.cells.chunks_exact_mut(width)) {
            for (column, weights) in self.line.weights[..width].iter_mut().enumerate() {
                *weights = Lanes::from_fn(|lane| weight(row, W::ONE << column, lane, hit));
            }
            self.scorer.score(&mut self.line, width);
            for (cell, across) in cells.iter_mut().zip(&self.line.sums) {
                *cell = Lanes::from_fn(|lane| across[lane].plus(S::ONE));
            }
        }
    }

    /// Adds to the scores of the rows, and clears those of the cells that are no candidates.
    #[inline(always)]
    fn score_columns<W: Word>(&mut self, rows: &[ViewRow<W>]) {
        let (width, hit) = (self.width, self.hit());
        for column in 0..width {
            let bit = W::ONE << column;
            for (weights, row) in self.line.weights.iter_mut().zip(rows) {
                *weights = Lanes::from_fn(|lane| weight(row, bit, lane, hit));
            }
            self.scorer.score(&mut self.line, rows.len());
            for (number, (row, down)) in rows.iter().zip(&self.line.sums).enumerate() {
                let cell = &mut self.cells[number * width + column];
                *cell = Lanes::from_fn(|lane| {
                    let closed = row.shot[lane] | row.blocked[lane];
                    cell[lane].plus(down[lane]).when(closed & bit == W::ZERO)
                });
            }
        }
    }

    #[inline(always)]
    fn hit(&self) -> S {
        S::of(self.weights.hit)
    }

    /// Takes in each shot at the best cell, where it has changed no other cell.
    #[inline(never)]
    pub fn update<W: Word>(&mut self, views: &LaneViews<W>, shots: &Shots<W>, codes: &Lanes<S>) {
        self.simd.run(
            #[inline(always)]
            || self.update_in_lanes(&views.rows, shots, codes, &views.hit),
        );
    }

    #[inline(always)]
    fn update_in_lanes<W: Word>(
        &mut self,
        rows: &[ViewRow<W>],
        shots: &Shots<W>,
        codes: &Lanes<S>,
        hit: &Lanes<W>,
    ) {
        let at_row = Lanes::from_fn(|lane| codes[lane] >> COLUMN_BITS);
        let at_column = Lanes::from_fn(|lane| codes[lane] & S::of(COLUMN_MASK));
        let weight = &Lanes::from_fn(|lane| self.hit().when(hit[lane] != W::ZERO));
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
        self.find_gains(
            ACROSS,
            LineShot { at: &at_column, weight },
            #[inline(always)]
            |column, _| (&shot_row, W::ONE << column),
        );
        self.find_gains(
            DOWN,
            LineShot { at: &at_row, weight },
            #[inline(always)]
            |row, lane| (&rows[row], shots.column[lane]),
        );
    }

    /// Finds the gains of the line of each shot in `direction`. The line is given as
    /// `place(index, lane)`: the row that a cell is in, and its bit there.
    #[inline(always)]
    fn find_gains<'a, W: Word>(
        &mut self,
        direction: usize,
        shot: LineShot<S>,
        place: impl Fn(usize, usize) -> (&'a ViewRow<W>, W),
    ) {
        let (hit, at) = (self.hit(), *shot.at);
        let (gains, is_shot) = (&mut self.gains[direction], &mut self.changed[direction]);
        for (index, (weights, is_shot)) in
            self.line.weights.iter_mut().zip(&mut *is_shot).enumerate()
        {
            *is_shot = Lanes::from_fn(|lane| (!S::ZERO).when(at[lane] == S::of(index as u32)));
            *weights = Lanes::from_fn(
                #[inline(always)]
                |lane| {
                    let (row, bit) = place(index, lane);
                    weight(row, bit, lane, hit).replaced(at[lane] == S::of(index as u32), S::ONE)
                },
            );
        }
        self.scorer.gains(&mut self.line, gains.len(), shot);
        // This takes the shot's own cell out of the running. A tuned score is known only as it was
        // scaled, so that is made negative.
        let loss = Lanes::from_fn(|lane| {
            S::ZERO.minus(self.highest[lane]).replaced(TUNED, S::of(1 << 31))
        });
        for (index, (gains, sums)) in gains.iter_mut().zip(&self.line.sums).enumerate() {
            *gains = Lanes::from_fn(
                #[inline(always)]
                |lane| {
                    let (row, bit) = place(index, lane);
                    let gain = sums[lane].when(row.shot[lane] & bit == W::ZERO);
                    gain.replaced(
                        direction == ACROSS && at[lane] == S::of(index as u32),
                        loss[lane],
                    )
                },
            );
        }
    }

    /// Adds the gains, and returns the code of the candidate with the highest score, the
    /// first among equals.
    #[inline(always)]
    pub fn best<W: Word>(&mut self, views: &LaneViews<W>) -> Lanes<S> {
        let mut open = Lanes::all(W::ZERO);
        for row in views.rows.iter().filter(|_| TUNED) {
            open = Lanes::from_fn(|lane| open[lane] | row.unsettled[lane] & !row.blocked[lane]);
        }
        let factor = |lane| {
            self.weights.lattice_factor(self.bonus[lane], self.ships[lane], open[lane] != W::ZERO)
        };
        let bonus = if TUNED { Lanes::from_fn(factor) } else { Lanes::default() };
        self.best_with(&bonus)
    }

    /// The score of a candidate, before any bonus, when the best was last found.
    #[inline(always)]
    pub fn of(&self, cell: Cell, lane: usize) -> S {
        self.cells[cell.row() * self.width + cell.column()][lane]
    }

    /// Lets the next update take in a shot at another candidate than the best.
    #[inline(always)]
    pub fn take_as_best(&mut self, cell: Cell, lane: usize) {
        self.highest[lane] = self.of(cell, lane);
    }

    /// `bonus` is the factor for the cells on the lattice.
    #[inline(never)]
    fn best_with(&mut self, bonus: &Lanes<f32>) -> Lanes<S> {
        self.simd.run(
            #[inline(always)]
            || self.best_in_lanes(bonus),
        )
    }

    #[inline(always)]
    fn best_in_lanes(&mut self, bonus: &Lanes<f32>) -> Lanes<S> {
        let ([mut highest, mut best], none) = ([Lanes::all(S::ZERO); 2], hidden(S::ZERO));
        let (lattice, bonus) = (self.lattice, *bonus);
        let ([changed_columns, changed_rows], [across, down]) = (&self.changed, &self.gains);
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
                for lane in 0..LANES {
                    let mut score = cell[lane];
                    if TUNED {
                        let factor = if lattice[lane] & lattices != 0 { bonus[lane] } else { 1.0 };
                        score = S::of(scaled(score.into(), factor * edge_factor));
                    }
                    let is_higher = Self::is_higher(score, highest[lane]);
                    best[lane] = if size_of::<S>() == 2 {
                        best[lane].replaced(is_higher, code)
                    } else {
                        // These do not all stay in registers. Codes rise, so the greater is the later.
                        best[lane].max(none.replaced(is_higher, code))
                    };
                    highest[lane] = highest[lane].replaced(is_higher, score);
                }
            }
        }
        self.highest = highest;
        best
    }

    /// Tuned scores have a sign.
    #[inline(always)]
    fn is_higher(score: S, other: S) -> bool {
        if TUNED { score.into() as i32 > other.into() as i32 } else { score > other }
    }
}

/// The weight in a [`Line`] of the cell at `bit` of `row`.
#[inline(always)]
fn weight<W: Word, S: Word>(row: &ViewRow<W>, bit: W, lane: usize, hit: S) -> S {
    let unblocked = S::ONE.replaced(row.unsettled[lane] & bit != W::ZERO, hit);
    unblocked.when(row.blocked[lane] & bit == W::ZERO)
}
