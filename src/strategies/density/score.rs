//! How many berths of the ships afloat cross each cell, computed in the plainest way.

use super::parameters::Values;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board};
use std::cmp::Reverse;

/// Every cell's code is below this.
const CODES: usize = 1024;
/// The most that the hits in one berth can multiply its weight by.
const MOST_FOR_HITS: u32 = 15_000;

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

    /// The weights for the values of `density`'s parameters, in the order that they are listed in.
    pub fn new(values: &[f64]) -> Weights {
        let values = Values::from_list(values);
        let lattices = [values.lattice2, values.lattice3, values.lattice4];
        // What can have no effect is zeroed, so that weights that act as plain ones equal them.
        let has_lattice = lattices != [0.0; 3];
        Weights {
            hit: values.hit.round() as u32,
            ships: ship_weights(&values),
            fade: if has_lattice { values.fade as f32 } else { 0.0 },
            lattices: lattices.map(|bonus| bonus as f32),
            wounded: if has_lattice { values.wounded as f32 } else { 0.0 },
            edge: values.edge as f32,
        }
    }

    /// Hits beyond the fourth add no weight.
    #[inline(always)]
    pub fn cap(&self) -> u32 {
        self.hit.pow(4).min(MOST_FOR_HITS)
    }

    /// The weights of a berth off the open hits and on them.
    ///
    /// A ship of one cell adds the same to every cell, so it is left out.
    #[inline(always)]
    pub fn ship(&self, length: usize) -> [u32; 2] {
        length.checked_sub(2).map_or([0; 2], |index| self.ships[index.min(3)])
    }

    /// The bonus for the lattice of `spacing`.
    #[inline(always)]
    pub fn lattice_bonus(&self, spacing: usize) -> f32 {
        spacing.checked_sub(2).map_or(0.0, |index| self.lattices[index.min(2)])
    }

    /// The factor for a cell on a lattice with this bonus.
    #[inline(always)]
    pub fn lattice_factor(&self, bonus: f32, afloat: u32, is_wounded: bool) -> f32 {
        let share = if is_wounded { self.wounded } else { 1.0 };
        1.0 + bonus * share / (1.0 + self.fade * (afloat.max(1) - 1) as i32 as f32)
    }

    /// The factor for where a cell lies on the board.
    pub fn edge_factor(&self, board: Board, cell: Cell) -> f32 {
        let is_side = |at: usize, side: usize| u8::from(at == 0 || at + 1 == side);
        let sides = is_side(cell.column(), board.width()) + is_side(cell.row(), board.height());
        1.0 + self.edge * f32::from(sides)
    }
}

/// [`Weights::ships`], in hundredths unless all are one.
fn ship_weights(values: &Values) -> [[u32; 2]; 4] {
    let Values { ship2, ship3, ship4, ship5, long, .. } = *values;
    let weights = [[ship2, 1.0], [ship3, long], [ship4, long * long], [ship5, long * long * long]];
    let hundredths = |weight: f64| (100.0 * weight).round().max(1.0) as u32;
    let weights = weights.map(|pair| pair.map(hundredths));
    if weights == [[100; 2]; 4] { Weights::PLAIN.ships } else { weights }
}

pub(crate) fn is_on_lattice(cell: Cell, spacing: usize) -> bool {
    cell.column().abs_diff(cell.row()).is_multiple_of(spacing)
}

/// Each cell's score, by its code. Only those of the candidates mean anything.
pub(crate) fn scores(view: &View, weights: &Weights) -> [u32; CODES] {
    let board = view.rules().board();
    let open_hits = view.open_hits();
    let usable = board.cells() - *view.blocked();
    let mut scores = [1; CODES];
    for length in view.afloat() {
        let [off_hits, on_hits] = weights.ship(length);
        for berth in Berth::all(board, length).filter(|berth| berth.is_within(&usable)) {
            let mut for_hits = 1;
            for cell in berth.iter() {
                if open_hits.contains(cell) {
                    for_hits = (for_hits * weights.hit).min(weights.cap());
                }
            }
            let weight = if for_hits > 1 { for_hits * on_hits } else { off_hits };
            for cell in berth.iter() {
                scores[usize::from(cell.code())] += weight;
            }
        }
    }
    if *weights != Weights::PLAIN {
        apply_bonuses(&mut scores, view, weights);
    }
    scores
}

/// Scales the candidates' scores for the lattice and the edges.
fn apply_bonuses(scores: &mut [u32; CODES], view: &View, weights: &Weights) {
    let board = view.rules().board();
    let spacing = view.afloat().last().unwrap_or(1);
    let afloat = view.afloat().count() as u32;
    let is_wounded = !view.open_hits().is_empty();
    let on_lattice = weights.lattice_factor(weights.lattice_bonus(spacing), afloat, is_wounded);
    for cell in view.candidates().iter() {
        let lattice_factor = if is_on_lattice(cell, spacing) { on_lattice } else { 1.0 };
        let score = &mut scores[usize::from(cell.code())];
        *score = scaled(*score, lattice_factor * weights.edge_factor(board, cell));
    }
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
