//! What a shot is worth where ships have heads.
//!
//! Only the vital cells must be hit, so most shots serve to find those. A shot's *merit* is the
//! Shannon entropy of its answer, plus a weight on its chance of hitting a vital cell.

use super::belief::Belief;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board, Reveal, Rules};
use std::sync::LazyLock;

/// In bits. It is more than any entropy of three answers, so a sure vital cell comes first.
pub(super) const VITAL_HIT: f32 = 2.5;

/// A ship that a called cell will find counts this much for the later cells of the volley.
const SPOKEN_FOR: f32 = 0.3;

/// Chances are rounded to so many steps, because a search needs millions of logarithms.
const STEPS: usize = 4096;

/// For each step, −p log₂ p.
static ENTROPY_TERMS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let term = |chance: f32| -chance * libm::log2f(chance.max(f32::MIN_POSITIVE));
    (0..=STEPS).map(|step| term(step as f32 / STEPS as f32)).collect()
});

/// Gives the merits of shots under some rules.
#[derive(Clone, Copy)]
pub(super) struct Merit {
    /// A vital hit is taken to have an answer of its own wherever sinkings are told.
    tells_vital_hits: bool,
    entropy_terms: &'static [f32],
}

impl Merit {
    pub fn new(rules: &Rules) -> Merit {
        Merit { tells_vital_hits: rules.reveal() != Reveal::Hits, entropy_terms: &ENTROPY_TERMS }
    }

    /// For a cell with these chances of any `hit`, and of a `vital` one.
    #[inline]
    pub fn of(self, hit: f32, vital: f32) -> f32 {
        self.entropy(hit, vital) + VITAL_HIT * vital
    }

    #[inline]
    fn entropy(self, hit: f32, vital: f32) -> f32 {
        let term = |chance: f32| {
            let step = (chance * STEPS as f32 + 0.5) as usize;
            self.entropy_terms[step.min(STEPS)]
        };
        let sinking = if self.tells_vital_hits { vital } else { 0.0 };
        term(1.0 - hit) + term(hit - sinking) + term(sinking)
    }
}

/// What a belief expects of a shot at each cell.
pub(super) struct Prospects {
    board: Board,
    merit: Merit,
    /// In reading order.
    cells: Vec<Prospect>,
}

/// The chances of one cell.
#[derive(Clone, Copy, Default)]
struct Prospect {
    hit: f32,
    vital: f32,
    /// The same, with less for the ships that this volley has called already.
    new_hit: f32,
    new_vital: f32,
}

impl Prospects {
    pub fn new(rules: &Rules) -> Prospects {
        let board = rules.board();
        Prospects {
            board,
            merit: Merit::new(rules),
            cells: vec![Prospect::default(); board.area()],
        }
    }

    pub fn update(&mut self, view: &View, belief: &Belief) {
        let novelty = |berth: Berth| {
            let is_called = view.pending().iter().any(|&cell| berth.contains(cell));
            if is_called { SPOKEN_FOR } else { 1.0 }
        };
        self.cells.fill(Prospect::default());
        for &(berth, chance) in &belief.wounded {
            // Its vital cells are needed whatever the other calls find.
            self.add(berth, chance as f32, novelty(berth), 1.0);
        }
        for &(berth, chance) in belief.free.iter().flatten() {
            let novelty = novelty(berth);
            self.add(berth, chance as f32, novelty, novelty);
        }
    }

    fn add(&mut self, berth: Berth, chance: f32, hit_novelty: f32, vital_novelty: f32) {
        for cell in berth.iter() {
            let prospect = &mut self.cells[self.board.index(cell)];
            prospect.hit += chance;
            prospect.new_hit += chance * hit_novelty;
        }
        for cell in berth.vital() {
            let prospect = &mut self.cells[self.board.index(cell)];
            prospect.vital += chance;
            prospect.new_vital += chance * vital_novelty;
        }
    }

    /// The chance that `cell` is vital.
    pub fn vital(&self, cell: Cell) -> f32 {
        self.cells[self.board.index(cell)].vital
    }

    pub fn merit(&self, cell: Cell) -> f32 {
        let Prospect { hit, vital, new_hit, new_vital } = self.cells[self.board.index(cell)];
        let novelty = new_hit / hit.max(f32::MIN_POSITIVE);
        novelty * self.merit.entropy(hit, vital) + VITAL_HIT * new_vital
    }
}

/// The candidate with the highest `score`, the first in reading order among equals. No score may be
/// below 0.
pub(super) fn best_candidate(view: &View, score: impl Fn(Cell) -> f32) -> Option<Cell> {
    // The bits of a number that is not negative sort as it does.
    view.candidates().iter().min_by_key(|&cell| std::cmp::Reverse(score(cell).abs().to_bits()))
}
