//! The fast path of `density`: scores a position in each lane.
//!
//! A berth's weight is the product of its cells' weights (0 if blocked), so the weights of the
//! berths that start at one cell take one multiplication each. Adding a weight at a berth's first
//! cell and taking it off past its last, then summing along the line, gives every cell's score.

use super::Engine;
use super::tree::{Branch, Policy, Tree};
use crate::base::cell::MAX_SIDE;
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::scoring::density::{HIT_WEIGHT, MAX_WEIGHT};
use crate::{Board, Cell, Rules};

pub(crate) fn engine(rules: &Rules, simd: Simd) -> Box<dyn Engine> {
    if fits_16_bits(rules) {
        Box::new(Tree::new(rules, DensityLanes::<u16>::new(rules, simd), simd))
    } else {
        Box::new(Tree::new(rules, DensityLanes::<u32>::new(rules, simd), simd))
    }
}

fn fits_16_bits(rules: &Rules) -> bool {
    let heaviest = |length: usize| HIT_WEIGHT.saturating_pow(length as u32 - 1).min(MAX_WEIGHT);
    let most: u32 = rules.fleet().lengths().iter().map(|&n| 2 * n as u32 * heaviest(n)).sum();
    most < u16::MAX.into()
}

/// `W` must hold the score of any unshot cell; other scores may wrap around.
struct DensityLanes<W: Word> {
    simd: Simd,
    board: Board,
    longest: usize,
    /// The number of ships afloat, by length.
    afloat: [Lanes<W>; MAX_SIDE + 1],
    /// These two have a value for each cell, in reading order.
    weights: Vec<Lanes<W>>,
    scores: Vec<Lanes<W>>,
    /// For each row, the columns that are worth a shot.
    candidates: Vec<Lanes<u32>>,
    /// For each cell of a line, the weight of the berths that end just before it.
    ends: [Lanes<W>; MAX_SIDE + 1],
}

impl<W: Word> Policy for DensityLanes<W> {
    const WIDTH: usize = LANES;

    fn aim(&mut self, branches: &mut [Box<Branch>], shots: &mut [Cell]) {
        self.simd.run(
            #[inline(always)]
            || {
                self.load(branches);
                let (width, height) = (self.board.width(), self.board.height());
                for row in 0..height {
                    self.score_line::<false>(row * width, 1, width);
                }
                for column in 0..width {
                    self.score_line::<true>(column, width, height);
                }
                for (shot, code) in shots.iter_mut().zip(self.best().0) {
                    *shot = Cell::from_code(code.into() as u16);
                }
            },
        );
    }
}

impl<W: Word> DensityLanes<W> {
    fn new(rules: &Rules, simd: Simd) -> Self {
        let none = Lanes::default();
        DensityLanes {
            simd,
            board: rules.board(),
            longest: rules.fleet().longest(),
            afloat: [none; MAX_SIDE + 1],
            weights: vec![none; rules.board().area()],
            scores: vec![none; rules.board().area()],
            candidates: vec![Lanes::default(); rules.board().height()],
            ends: [none; MAX_SIDE + 1],
        }
    }

    #[inline(always)]
    fn load(&mut self, branches: &[Box<Branch>]) {
        for length in 1..=self.longest {
            for (afloat, branch) in self.afloat[length].0.iter_mut().zip(branches) {
                *afloat = W::of(branch.view.afloat_of(length) as u32);
            }
        }
        let [mut blocked, mut open, mut unshot] = [Lanes::all(0u32); 3];
        for (row, weights) in self.weights.chunks_exact_mut(self.board.width()).enumerate() {
            for (lane, branch) in (0..LANES).zip(branches) {
                blocked[lane] = branch.view.blocked().row(row);
                open[lane] = branch.view.unsettled().row(row);
                unshot[lane] = branch.view.unshot_ref().row(row);
            }
            for lane in 0..LANES {
                self.candidates[row][lane] = unshot[lane] & !blocked[lane];
            }
            for (column, weights) in weights.iter_mut().enumerate() {
                let bit = 1 << column;
                for lane in 0..LANES {
                    let weight = if open[lane] & bit != 0 { W::of(HIT_WEIGHT) } else { W::ONE };
                    weights[lane] = weight.when(blocked[lane] & bit == 0);
                }
            }
        }
    }

    /// Scores the `cells` from `first`, `step` apart. Rows start the scores, from 1 so that
    /// any candidate beats none, and columns add to them.
    #[inline(always)]
    fn score_line<const DOWN: bool>(&mut self, first: usize, step: usize, cells: usize) {
        self.ends[..=cells].fill(Lanes::all(W::ZERO));
        let mut running = Lanes::all(W::ZERO);
        for start in 0..cells {
            let at = first + start * step;
            let mut product = self.weights[at];
            for lane in 0..LANES {
                running[lane] = running[lane].minus(self.ends[start][lane]);
            }
            for length in 2..self.longest.min(cells - start) + 1 {
                let (last, afloat) =
                    (&self.weights[at + (length - 1) * step], &self.afloat[length]);
                let mut ends = self.ends[start + length];
                for lane in 0..LANES {
                    product[lane] = product[lane].times(last[lane]).min(W::of(MAX_WEIGHT));
                    let weight = product[lane].times(afloat[lane]);
                    running[lane] = running[lane].plus(weight);
                    ends[lane] = ends[lane].plus(weight);
                }
                self.ends[start + length] = ends;
            }
            // Ships of one cell add the same to every candidate, so they are left out.
            let mut scores = if DOWN { self.scores[at] } else { Lanes::all(W::ONE) };
            for lane in 0..LANES {
                scores[lane] = scores[lane].plus(running[lane]);
            }
            self.scores[at] = scores;
        }
    }

    /// The code of the candidate with the highest score, the first among equals.
    #[inline(always)]
    fn best(&self) -> Lanes<W> {
        let [mut highest, mut best, mut candidates] = [Lanes::all(W::ZERO); 3];
        for (row, scores) in self.scores.chunks_exact(self.board.width()).enumerate() {
            for (column, scores) in scores.iter().enumerate() {
                if column % 16 == 0 {
                    for lane in 0..LANES {
                        candidates[lane] = W::of(self.candidates[row][lane] >> column);
                    }
                }
                let (bit, code) = (W::of(1 << (column % 16)), Cell::at(column, row).code());
                for lane in 0..LANES {
                    let score = scores[lane].when(candidates[lane] & bit != W::ZERO);
                    best[lane] =
                        if score > highest[lane] { W::of(code.into()) } else { best[lane] };
                    highest[lane] = highest[lane].max(score);
                }
            }
        }
        best
    }
}

/// An engine that panics where its shot is not the plain one.
#[cfg(test)]
pub(crate) fn checked_engine(rules: &Rules, simd: Simd) -> Box<dyn Engine> {
    struct Checked<P>(P);

    impl<P: Policy> Policy for Checked<P> {
        const WIDTH: usize = P::WIDTH;

        fn aim(&mut self, branches: &mut [Box<Branch>], shots: &mut [Cell]) {
            self.0.aim(branches, shots);
            for (branch, &shot) in branches.iter().zip(&*shots) {
                assert_eq!(Some(shot), crate::scoring::density::best_cell(&branch.view));
            }
        }
    }

    if fits_16_bits(rules) {
        Box::new(Tree::new(rules, Checked(DensityLanes::<u16>::new(rules, simd)), simd))
    } else {
        Box::new(Tree::new(rules, Checked(DensityLanes::<u32>::new(rules, simd)), simd))
    }
}
