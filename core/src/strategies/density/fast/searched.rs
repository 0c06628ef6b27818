//! The scores of a search for ships of any shape. The plain twin is in `density/shapes.rs`.
//!
//! The board is a byte for each cell in reading order, and a byte has a bit for each way round that a
//! ship can lie. Moving the board by each cell of the ship and taking what is common gives the corners
//! at which it fits. Moving those back and counting the bits gives the scores.

use super::known::{BITS, CellBits, Known};
use crate::base::simd::filled;
use crate::game::view::View;
use crate::rules::grid::Grid;
use crate::rules::{Board, Rules, Shape};
use crate::strategies::density::score::Scoring;
use crate::strategies::density::shapes::vital_weight;
use crate::strategies::geometry::orientations;
use std::collections::BTreeMap;

/// The cells that are worked on at once.
const BLOCK: usize = 128;
/// A byte can count the berths of this many terms.
const MOST_TERMS: usize = (u8::MAX as u32 / u8::BITS) as usize;

/// How far it is from the top left corner of the box around a ship to some cell, and the orientations
/// that have that cell.
type Term = (usize, u8);

struct Kind {
    /// For each corner, the orientations that stay on the board.
    on_board: Vec<u8>,
    cells: Vec<Term>,
    /// The cells again, in groups that each have a weight for one ship.
    sums: Vec<(u32, Vec<Term>)>,
    /// Working space: a board of zeros, and then for each corner the orientations that fit there.
    fitting: Vec<u8>,
}

impl Kind {
    /// `size` is the number of cells, in whole blocks.
    fn new(shape: Shape, rules: &Rules, weight: u32, size: usize) -> Kind {
        let (board, mut on_board) = (rules.board(), vec![0; size]);
        let [mut cells, mut vital, mut others] = [(); 3].map(|()| BTreeMap::<usize, u8>::new());
        for (bit, berth) in orientations(shape, board).enumerate() {
            let far = berth.far_corner();
            for corner in
                Grid::block(0..board.width() - far.column(), 0..board.height() - far.row())
            {
                on_board[board.index(corner)] |= 1 << bit;
            }
            for cell in berth.iter() {
                for terms in
                    [&mut cells, if berth.is_vital(cell) { &mut vital } else { &mut others }]
                {
                    *terms.entry(board.index(cell)).or_default() |= 1 << bit;
                }
            }
        }
        let mut sums = Vec::new();
        for (terms, weight) in [(vital, weight * vital_weight(rules)), (others, weight)] {
            sums.extend(
                Vec::from_iter(terms).chunks(MOST_TERMS).map(|terms| (weight, terms.to_vec())),
            );
        }
        Kind { on_board, cells: Vec::from_iter(cells), sums, fitting: vec![0; 2 * size] }
    }
}

pub(super) struct Searcher {
    board: Board,
    kinds: Vec<Kind>,
    /// Working space: all ones at each cell that a berth may use, and then a margin.
    usable: Vec<u8>,
    scores: Vec<u32>,
}

impl Searcher {
    pub fn new(rules: &Rules, scoring: &Scoring) -> Searcher {
        let size = rules.board().area().next_multiple_of(BLOCK);
        let kind =
            |&(shape, _): &(Shape, usize)| Kind::new(shape, rules, scoring.shape(shape)[0], size);
        let kinds = rules.fleet().kinds().iter().map(kind).collect();
        Searcher { board: rules.board(), kinds, usable: vec![0; 2 * size], scores: vec![0; size] }
    }

    /// The score of each cell in reading order, and then zeros up to a whole block.
    #[inline(always)]
    pub fn scores(&mut self, view: &View, known: &Known) -> &[u32] {
        let size = self.scores.len();
        for (bytes, &blocked) in
            self.usable[..size].as_chunks_mut().0.iter_mut().zip(known.blocked.words())
        {
            *bytes = as_bytes(!blocked);
        }
        for &cell in view.pending() {
            self.usable[self.board.index(cell)] = 0;
        }
        for (number, scores) in self.scores.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let (first, afloat) = (number * BLOCK, view.afloat_by_kind());
            for (kind, _) in self.kinds.iter_mut().zip(afloat).filter(|&(_, &ships)| ships > 0) {
                let mut fits = *block(&kind.on_board, first);
                for &(offset, orientations) in &kind.cells {
                    let usable = block(&self.usable, first + offset);
                    fits = filled(|cell| fits[cell] & (usable[cell] | !orientations));
                }
                kind.fitting[size + first..][..BLOCK].copy_from_slice(&fits);
            }
            // A corner comes before its ship's cells, so all that bear on this block are known.
            *scores = [0; BLOCK];
            for (kind, &ships) in self.kinds.iter().zip(afloat).filter(|&(_, &ships)| ships > 0) {
                for (weight, terms) in &kind.sums {
                    let mut berths = [0; BLOCK];
                    for &(offset, orientations) in terms {
                        let fits = block(&kind.fitting, size + first - offset);
                        berths = filled(|cell| {
                            berths[cell] + (fits[cell] & orientations).count_ones() as u8
                        });
                    }
                    let weight = weight * u32::from(ships);
                    *scores = filled(|cell| scores[cell] + weight * u32::from(berths[cell]));
                }
            }
        }
        &self.scores
    }
}

/// The index of the first of the `candidates` that has the highest of the `scores`, which must be under
/// 2^22.
#[inline(always)]
pub(super) fn highest(scores: &[u32], candidates: &CellBits) -> Option<usize> {
    const INDICES: u32 = 1 << 10;
    let mut best = 0;
    for (number, (scores, &word)) in
        scores.as_chunks::<BITS>().0.iter().zip(candidates.words()).enumerate()
    {
        let is_candidate = as_bytes(word);
        for cell in 0..BITS {
            let rank = scores[cell] * INDICES + INDICES - 1 - (number * BITS + cell) as u32;
            best = best.max(if is_candidate[cell] == 0 { 0 } else { rank });
        }
    }
    (best > 0).then_some((INDICES - 1 - best % INDICES) as usize)
}

#[inline(always)]
fn block(bytes: &[u8], first: usize) -> &[u8; BLOCK] {
    bytes[first..].first_chunk().expect("there is a margin")
}

/// Each bit as a byte of zeros or of ones.
#[inline(always)]
fn as_bytes(word: u64) -> [u8; BITS] {
    let mut bytes = [0; BITS];
    for (eight, bits) in bytes.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
        // Each byte takes a copy and keeps one bit, which a carry then moves to its top.
        let kept = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        let tops = (kept + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
        *eight = (tops | (tops - (tops >> 7))).to_le_bytes();
    }
    bytes
}
