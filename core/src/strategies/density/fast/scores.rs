//! The density of every cell, for a game in each lane.

use super::line::{Line, LineScorer, LineShot, ShipWeights, is_greater};
use super::views::{COLUMN_BITS, COLUMN_MASK, LaneViews, ViewRow};
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::rules::Rules;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::strategies::density::score::{Scoring, is_on_lattice, scaled};
use crate::strategies::engine::ships::Shots;

const MARGIN: &str = "there is a margin";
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
    ship_weights: ShipWeights<S>,
    /// Working space for a [`Line`]: the weights of every cell and a margin, and one line's arrays.
    cell_weights: Vec<Lanes<S>>,
    line_weights: [Lanes<S>; MAX_SIDE],
    sums: [Lanes<S>; MAX_SIDE],
    scorer: Box<dyn LineScorer<S>>,
    /// In reading order, and then a margin. Beyond the [offset](Self::offset), a candidate starts from 1, and any other
    /// cell has 0 or less.
    cells: Vec<Lanes<S>>,
    /// The score of the cell that was last found best.
    highest: Lanes<S>,
    /// For each column and each row, all ones where the last shot was in it.
    changed: [Vec<Lanes<S>>; 2],
    /// What the last shot adds to the cells of its row and of its column. A loss wraps around.
    gains: [Vec<Lanes<S>>; 2],
    /// Whether those are yet to be added.
    has_gains: bool,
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
            ship_weights: [[none; 2]; MAX_SIDE],
            cell_weights: vec![none; board.area() + MAX_SIDE],
            line_weights: [none; MAX_SIDE],
            sums: [none; MAX_SIDE],
            scorer,
            highest: none,
            has_gains: false,
            cells: vec![none; board.area() + MAX_SIDE],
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
                self.has_gains = false;
            },
        );
    }

    #[inline(always)]
    fn weigh_ships<W: Word>(&mut self, views: &LaneViews<W>) {
        (self.ships, self.bonus) = (Lanes::default(), Lanes::default());
        // From the longest down, so that the shortest ship afloat chooses the lattice.
        for (index, (of_length, afloat)) in
            self.ship_weights.iter_mut().zip(&views.afloat).enumerate().rev()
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
        for (number, row) in rows.iter().enumerate() {
            let weights = self.cell_weights[number * width..].first_chunk_mut().expect(MARGIN);
            let sums = self.cells[number * width..].first_chunk_mut().expect(MARGIN);
            let row = *row;
            for (column, weights) in weights[..width].iter_mut().enumerate() {
                *weights = Lanes::from_fn(|lane| cell_weight(&row, W::ONE << column, lane, hit));
            }
            self.scorer.score(&mut Line { cells: width, weights, sums, ships: &self.ship_weights });
        }
    }

    /// Adds to the scores of the rows, and clears those of the cells that are no candidates.
    #[inline(always)]
    fn score_columns<W: Word>(&mut self, rows: &[ViewRow<W>]) {
        let width = self.width;
        for column in 0..width {
            let (weights, sums) = (&mut self.line_weights, &mut self.sums);
            for (number, weights) in weights[..rows.len()].iter_mut().enumerate() {
                *weights = self.cell_weights[number * width + column];
            }
            self.scorer.score(&mut Line {
                cells: rows.len(),
                weights,
                sums,
                ships: &self.ship_weights,
            });
            let bit = W::ONE << column;
            for (number, (row, down)) in rows.iter().zip(&self.sums).enumerate() {
                let cell = &mut self.cells[number * width + column];
                *cell = Lanes::from_fn(|lane| {
                    let is_candidate = (row.shot[lane] | row.blocked[lane]) & bit == W::ZERO;
                    cell[lane].plus(down[lane]).plus(S::ONE).when(is_candidate) ^ Self::offset()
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
    pub fn update<W: Word>(
        &mut self,
        rows: &[ViewRow<W>],
        shots: &Shots<W>,
        codes: &Lanes<S>,
        hit: &Lanes<W>,
    ) {
        self.simd.run(
            #[inline(always)]
            || self.update_in_lanes(rows, shots, codes, hit),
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
        let weight = &Lanes::from_fn(|lane| self.hit().when(hit[lane] != W::ZERO));
        // This takes the shot's own cell out of the running. A tuned score is known only as it was
        // scaled, so that is made negative.
        let loss = Lanes::from_fn(|lane| {
            Self::offset().minus(self.highest[lane]).replaced(TUNED, S::of(1 << 31))
        });
        let (hit, shots) = (self.hit(), *shots);
        self.has_gains = true;

        // The row that each lane shot in, and its column. The shot's own cell is weighed as if it were free.
        let mut shot_row = ViewRow::default();
        let lines = rows.iter().zip(&mut self.line_weights).zip(&mut self.changed[DOWN]);
        for (number, ((row, weights), is_changed)) in lines.enumerate() {
            let (row, number) = (*row, W::of(number as u32));
            let here = Lanes::from_fn(|lane| (!W::ZERO).when(shots.row[lane] == number));
            *is_changed = Lanes::from_fn(|lane| (!S::ZERO).when(shots.row[lane] == number));
            *weights = Lanes::from_fn(|lane| {
                cell_weight(&row, shots.column[lane] & !here[lane], lane, hit)
            });
            for lane in 0..LANES {
                shot_row.shot[lane] |= row.shot[lane] & here[lane];
                shot_row.unsettled[lane] |= row.unsettled[lane] & here[lane];
                shot_row.blocked[lane] |= row.blocked[lane] & here[lane];
            }
        }
        let at = &Lanes::from_fn(|lane| codes[lane] >> COLUMN_BITS);
        self.sum_gains(rows.len(), LineShot { at, weight });
        for ((gains, sums), row) in self.gains[DOWN].iter_mut().zip(&self.sums).zip(rows) {
            *gains = Lanes::from_fn(|lane| {
                sums[lane].when(row.shot[lane] & shots.column[lane] == W::ZERO)
            });
        }

        for lane in 0..LANES {
            shot_row.unsettled[lane] &= !shots.column[lane];
            shot_row.blocked[lane] &= !shots.column[lane];
        }
        for (column, weights) in self.line_weights[..self.width].iter_mut().enumerate() {
            *weights = Lanes::from_fn(|lane| cell_weight(&shot_row, W::ONE << column, lane, hit));
        }
        let at = Lanes::from_fn(|lane| codes[lane] & S::of(COLUMN_MASK));
        self.sum_gains(self.width, LineShot { at: &{ at }, weight });
        let cells = self.gains[ACROSS].iter_mut().zip(&mut self.changed[ACROSS]).zip(&self.sums);
        for (column, ((gains, is_changed), &sums)) in cells.enumerate() {
            let here = Lanes::from_fn(|lane| (!S::ZERO).when(at[lane] == S::of(column as u32)));
            let is_unshot = |lane: usize| shot_row.shot[lane] & W::ONE << column == W::ZERO;
            *gains =
                Lanes::from_fn(|lane| sums[lane].when(is_unshot(lane)) | loss[lane] & here[lane]);
            *is_changed = here;
        }
    }

    /// Scores a line of so many `cells`, whose weights are filled in, for what `shot` adds.
    #[inline(always)]
    fn sum_gains(&mut self, cells: usize, shot: LineShot<S>) {
        let (weights, sums) = (&mut self.line_weights, &mut self.sums);
        self.scorer.gains(&mut Line { cells, weights, sums, ships: &self.ship_weights }, shot);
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
        match std::mem::take(&mut self.has_gains) {
            true => self.best_with::<true>(&bonus),
            false => self.best_with::<false>(&bonus),
        }
    }

    /// The score of the cell at `index`, before any bonus, when the best was last found. It is positive
    /// just for a candidate.
    #[inline(always)]
    pub fn of(&self, index: usize, lane: usize) -> i32 {
        self.cells[index][lane].minus(Self::offset()).into() as i32
    }

    /// Lets the next update take in a shot at another candidate than the best.
    #[inline(always)]
    pub fn take_as_best(&mut self, index: usize, lane: usize) {
        self.highest[lane] = self.cells[index][lane];
    }

    /// Those of some `lanes` that had no candidate when the best was last found.
    #[inline(always)]
    pub fn without_candidates<W: Word>(&self, lanes: &Lanes<W>) -> Lanes<W> {
        Lanes::from_fn(|lane| lanes[lane].when(self.highest[lane] == Self::offset()))
    }

    /// `bonus` is the factor for the cells on the lattice.
    #[inline(never)]
    fn best_with<const HAS_GAINS: bool>(&mut self, bonus: &Lanes<f32>) -> Lanes<S> {
        self.simd.run(
            #[inline(always)]
            || self.best_in_lanes::<HAS_GAINS>(bonus),
        )
    }

    #[inline(always)]
    fn best_in_lanes<const HAS_GAINS: bool>(&mut self, bonus: &Lanes<f32>) -> Lanes<S> {
        let mut highest = Lanes::all(Self::offset());
        // How far the best cell's code is behind that of the cell in hand.
        let mut behind = Lanes::all(S::ZERO);
        let (lattice, bonus) = (self.lattice, *bonus);
        let ([changed_columns, changed_rows], [across, down]) = (&self.changed, &self.gains);
        let width = self.width;
        let (cells, changed_columns, across) =
            (&mut self.cells[..], &changed_columns[..width], &across[..width]);
        for (row, (&changed_row, &down)) in changed_rows.iter().zip(down).enumerate() {
            let cells = &mut cells[row * width..][..width];
            behind =
                Lanes::from_fn(|lane| behind[lane].plus(S::of((1 << COLUMN_BITS) - width as u32)));
            for column in 0..width {
                // Copies spare the compiler a check for overlap at every cell.
                let (cell, changed_column, across) =
                    (cells[column], changed_columns[column], across[column]);
                let cell = Lanes::from_fn(|lane| {
                    let gain = across[lane] & changed_row[lane] | down[lane] & changed_column[lane];
                    cell[lane].plus(gain.when(HAS_GAINS))
                });
                if HAS_GAINS {
                    cells[column] = cell;
                }
                let (edge_factor, lattices) =
                    if TUNED { self.places[row * width + column] } else { (1.0, 0) };
                for lane in 0..LANES {
                    let mut score = cell[lane];
                    if TUNED {
                        let factor = if lattice[lane] & lattices != 0 { bonus[lane] } else { 1.0 };
                        score = S::of(scaled(score.into(), factor * edge_factor));
                    }
                    let is_higher = is_greater(score, highest[lane]);
                    behind[lane] = behind[lane].plus(S::ONE).when(!is_higher);
                    highest[lane] = highest[lane].replaced(is_higher, score);
                }
            }
        }
        self.highest = highest;
        let last = S::of(Cell::at(width - 1, down.len() - 1).code().into());
        Lanes::from_fn(|lane| last.minus(behind[lane]))
    }

    /// What is added to each score, so that scores compare as numbers with a sign. Before AVX-512, that
    /// is much quicker.
    #[inline(always)]
    fn offset() -> S {
        S::of(1 << 15).when(size_of::<S>() == 2)
    }
}

/// The weight in a [`Line`] of the cell at `bit` of `row`.
#[inline(always)]
fn cell_weight<W: Word, S: Word>(row: &ViewRow<W>, bit: W, lane: usize, hit: S) -> S {
    let unblocked = S::ONE.replaced(row.unsettled[lane] & bit != W::ZERO, hit);
    unblocked.when(row.blocked[lane] & bit == W::ZERO)
}
