//! The factors for the lattice and the edges, which turn a cell's score into its rank.

use super::capacity::Kind;
use super::plane::{Plane, STRIDE, index, one_step_at_a_time};
use crate::base::simd::filled;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::density::score::{Scoring, is_on_lattice, scaled};

pub(super) struct Bonuses {
    scoring: Scoring,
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

impl Bonuses {
    pub fn new(rules: &Rules, scoring: &Scoring) -> Bonuses {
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
        Bonuses { scoring: *scoring, edges, lattices, diagonals: [1.0; _], ranks: Plane::new() }
    }

    /// Chooses the lattice for the ships of these `kinds`, and its bonus for whether one `is_wounded`.
    #[inline(always)]
    pub fn choose_lattice(&mut self, kinds: &[Kind], is_wounded: bool) {
        let spacing = kinds.iter().rfind(|kind| kind.ships > 0).map_or(1, |kind| kind.length);
        let ships = kinds.iter().map(|kind| u32::from(kind.ships)).sum();
        let bonus = self.scoring.lattice_bonus(spacing);
        let factor = self.scoring.lattice_factor(bonus, ships, is_wounded);
        let lattice = &self.lattices[spacing];
        self.diagonals = filled(|diagonal| if lattice[diagonal] { factor } else { 1.0 });
    }

    /// The `scores` of the first columns, scaled.
    #[inline(always)]
    pub fn rank(&mut self, scores: &[[i32; STRIDE]]) -> &[[i32; STRIDE]] {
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
