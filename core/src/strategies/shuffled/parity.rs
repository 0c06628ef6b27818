//! `parity`: searches a lattice that no ship afloat can slip through, and follows lines of hits.

use super::order::RandomOrder;
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Board, Rules};
use crate::strategies::geometry::{Adjacency, Spacings};
use crate::strategies::targeter::{Targeter, or_any};

/// Every `spacing`-th diagonal, the first being as far as it can be from the corner.
pub(crate) fn lattice(board: Board, spacing: usize) -> Grid {
    let on_it = |cell: &Cell| (cell.column() + cell.row() + 1).is_multiple_of(spacing);
    board.cells().iter().filter(on_it).collect()
}

pub(crate) struct Parity {
    order: RandomOrder,
    adjacency: Adjacency,
    spacings: Spacings,
    /// The number of ships of each kind.
    whole_fleet: Vec<u8>,
    /// By spacing, from 1.
    lattices: Vec<Grid>,
}

impl Parity {
    pub fn new(rules: &Rules) -> Parity {
        Parity {
            order: RandomOrder::new(rules.board()),
            adjacency: Adjacency::new(rules),
            spacings: Spacings::new(rules),
            whole_fleet: View::new(rules).afloat_by_kind().to_vec(),
            lattices: (1..=rules.fleet().longest()).map(|n| lattice(rules.board(), n)).collect(),
        }
    }

    fn search(&self, view: &View) -> Option<Cell> {
        let afloat = if view.rules().identifies_wrecks() {
            view.afloat_by_kind()
        } else {
            &self.whole_fleet
        };
        let lattice = self.lattices[self.spacings.widest(afloat) - 1];
        let first_of = |cells| self.order.first_of(cells & view.candidates());
        // Once the lattice is spent, what floats was hit, and a sinking beside it closed the hit.
        first_of(lattice).or_else(|| first_of(self.adjacency.around(&view.hits(), view)))
    }
}

/// The cells that would lengthen a line of two or more of `hits`.
fn line_ends(hits: &Grid) -> Grid {
    let beyond = |(right, down)| hits.shifted(right, down) & hits.shifted(2 * right, 2 * down);
    beyond((1, 0)) | beyond((-1, 0)) | beyond((0, 1)) | beyond((0, -1))
}

impl Targeter for Parity {
    fn start(&mut self, rng: &mut Rng) {
        self.order.shuffle(rng);
    }

    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let hits = view.unsettled();
        let candidates = view.candidates();
        let cell = (line_ends(hits) & candidates)
            .first()
            .or_else(|| (self.adjacency.around(hits, view) & candidates).first())
            .or_else(|| self.search(view));
        or_any(cell, view)
    }
}
