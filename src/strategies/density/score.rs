//! How many berths of the ships afloat cross each cell, computed in the plainest way.

use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board};
use std::cmp::Reverse;

/// How much each berth and cell counts. The limits on the parameters keep a score under 2^31.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weights {
    /// A berth counts this many times over for each open hit that it covers.
    pub hit: u32,
    /// For ships of 2, 3, 4 and more cells: of a berth that covers no open hit, and of one that does.
    pub ships: [[u32; 2]; 4],
    /// How fast the lattice's bonus fades with each further ship afloat.
    pub fade: f32,
    /// The bonus for every n-th diagonal, where the shortest ship afloat has n = 2, 3 or more cells.
    pub lattices: [f32; 3],
    /// The share of that bonus that holds while a hit is open.
    pub wounded: f32,
    /// The bonus for each side of the board that a cell lies on.
    pub edge: f32,
}

impl Weights {
    pub const PLAIN: Weights = Weights {
        hit: 8,
        ships: [[1; 2]; 4],
        fade: 0.0,
        lattices: [0.0; 3],
        wounded: 0.0,
        edge: 0.0,
    };

    /// The weights for the values of `density`'s parameters, which are in the order of their names.
    pub fn new(values: &[f64]) -> Weights {
        let value = |index: usize| values[index] as f32;
        let hundredths = |value: f64| (100.0 * value).round().max(1.0) as u32;
        let on_a_hit = |extra| (0..extra).fold(1.0, |weight, _| weight * values[6]);
        let ships = [0, 1, 2, 3].map(|extra| [values[7 + extra], on_a_hit(extra)].map(hundredths));
        let has_lattice = values[3..6] != [0.0; 3];
        Weights {
            edge: value(0),
            fade: if has_lattice { value(1) } else { 0.0 },
            hit: values[2].round() as u32,
            lattices: [3, 4, 5].map(value),
            ships: if ships == [[100; 2]; 4] { Weights::PLAIN.ships } else { ships },
            wounded: if has_lattice { value(11) } else { 0.0 },
        }
    }

    /// Hits beyond the fourth add no weight.
    #[inline(always)]
    pub fn cap(&self) -> u32 {
        self.hit.pow(4).min(15_000)
    }

    /// A ship of one cell adds the same to every cell, so it is left out.
    #[inline(always)]
    pub fn ship(&self, length: usize) -> [u32; 2] {
        length.checked_sub(2).map_or([0; 2], |index| self.ships[index.min(3)])
    }

    /// The bonus for the lattice of `spacing`.
    #[inline(always)]
    pub fn lattice(&self, spacing: usize) -> f32 {
        spacing.checked_sub(2).map_or(0.0, |index| self.lattices[index.min(2)])
    }

    /// The factor for a cell on a lattice with this bonus.
    #[inline(always)]
    pub fn factor(&self, bonus: f32, afloat: u32, is_wounded: bool) -> f32 {
        let share = if is_wounded { self.wounded } else { 1.0 };
        1.0 + bonus * share / (1.0 + self.fade * (afloat.max(1) - 1) as i32 as f32)
    }

    pub fn place(&self, board: Board, cell: Cell) -> f32 {
        let is_side = |at: usize, side: usize| u8::from(at == 0 || at + 1 == side);
        1.0 + self.edge
            * f32::from(is_side(cell.column(), board.width()) + is_side(cell.row(), board.height()))
    }
}

pub(crate) fn is_on_lattice(cell: Cell, spacing: usize) -> bool {
    cell.column().abs_diff(cell.row()).is_multiple_of(spacing)
}

/// Each cell's score, by its code. Only those of the candidates mean anything.
pub(crate) fn scores(view: &View, weights: &Weights) -> [u32; 1024] {
    let (board, open) = (view.rules().board(), view.open_hits());
    let usable = board.cells() - *view.blocked();
    let mut scores = [1; 1024];
    for length in view.afloat() {
        for berth in Berth::all(board, length).filter(|berth| berth.is_within(&usable)) {
            let hits = berth.iter().filter(|&cell| open.contains(cell));
            let weight = hits.fold(1, |weight, _| (weight * weights.hit).min(weights.cap()));
            let weight = weight * weights.ship(length)[usize::from(weight > 1)];
            berth.iter().for_each(|cell| scores[usize::from(cell.code())] += weight);
        }
    }
    if *weights != Weights::PLAIN {
        let spacing = view.afloat().last().unwrap_or(1);
        let factor = weights.factor(
            weights.lattice(spacing),
            view.afloat().count() as u32,
            !open.is_empty(),
        );
        for cell in view.candidates().iter() {
            let lattice = if is_on_lattice(cell, spacing) { factor } else { 1.0 };
            let score = &mut scores[usize::from(cell.code())];
            *score = scaled(*score, lattice * weights.place(board, cell));
        }
    }
    scores
}

/// A number that sorts as the product does.
#[inline(always)]
pub(crate) fn scaled(score: u32, factor: f32) -> u32 {
    (score as i32 as f32 * factor).to_bits()
}

/// The candidate with the highest score, the first in reading order among equals.
pub(crate) fn best_cell(view: &View, weights: &Weights) -> Option<Cell> {
    let scores = scores(view, weights);
    view.candidates().iter().min_by_key(|cell| Reverse(scores[usize::from(cell.code())]))
}
