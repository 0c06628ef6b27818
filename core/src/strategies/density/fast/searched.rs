//! The scores of a search for ships of any shape. The plain twin is in `density/shapes.rs`.
//!
//! The board is a byte for each cell, in reading order. Moving it by each cell of a ship and taking what
//! is common gives the corners at which the ship fits. Moving those back and adding gives the scores.

use crate::base::simd::{Simd, filled};
use crate::game::view::View;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use crate::strategies::density::score::Scoring;
use crate::strategies::density::shapes::{usable_in_a_search, vital_weight};
use crate::strategies::geometry::orientations;

/// The cells that are worked on at once.
const BLOCK: usize = 128;
/// A byte can count this many berths.
const MOST_TERMS: usize = u8::MAX as usize;

/// A ship that lies one way round.
struct Orientation {
    /// From the top left corner of the box around it to each of its cells.
    offsets: Vec<usize>,
    /// 1 at each corner that keeps it on the board.
    on_board: Vec<u8>,
    /// Where the corners at which it fits start in [`Searcher::fitting`].
    start: usize,
}

struct Kind {
    orientations: Vec<Orientation>,
    /// Each sum has a weight for one ship, and where its terms start in [`Searcher::fitting`].
    sums: Vec<(u32, Vec<usize>)>,
}

pub(super) struct Searcher {
    simd: Simd,
    board: Board,
    kinds: Vec<Kind>,
    /// Working space: 1 at each cell that a berth may use, and at each corner at which an orientation
    /// fits. Both have margins, so that they can be moved.
    usable: Vec<u8>,
    fitting: Vec<u8>,
    scores: Vec<u32>,
}

impl Searcher {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> Searcher {
        let board = rules.board();
        let size = board.area().next_multiple_of(BLOCK);
        let mut end = 0;
        let mut kinds = Vec::new();
        for &(shape, _) in rules.fleet().kinds() {
            let (mut kind, mut terms) =
                (Kind { orientations: Vec::new(), sums: Vec::new() }, [vec![], vec![]]);
            for berth in orientations(shape, board) {
                let start = end + size;
                end = start + size;
                for cell in berth.iter() {
                    terms[usize::from(berth.is_vital(cell))].push(start - board.index(cell));
                }
                let offsets = berth.iter().map(|cell| board.index(cell)).collect();
                kind.orientations.push(Orientation {
                    offsets,
                    on_board: corners(berth, board, size),
                    start,
                });
            }
            for (terms, factor) in terms.iter().zip([1, vital_weight(rules)]) {
                let weight = factor * scoring.shape(shape)[0];
                kind.sums.extend(terms.chunks(MOST_TERMS).map(|terms| (weight, terms.to_vec())));
            }
            kinds.push(kind);
        }
        let (usable, fitting, scores) = (vec![0; 2 * size], vec![0; end], vec![0; size]);
        Searcher { simd, board, kinds, usable, fitting, scores }
    }

    /// The score of each cell, in reading order.
    pub fn scores(&mut self, view: &View) -> &[u32] {
        self.simd.run(
            #[inline(always)]
            || self.score(view),
        );
        &self.scores[..self.board.area()]
    }

    #[inline(always)]
    fn score(&mut self, view: &View) {
        spread(&usable_in_a_search(view), self.board, &mut self.usable);
        let afloat =
            || self.kinds.iter().zip(view.afloat_by_kind()).filter(|&(_, &ships)| ships > 0);
        for (number, scores) in self.scores.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let first = number * BLOCK;
            for (kind, _) in afloat() {
                for Orientation { offsets, on_board, start } in &kind.orientations {
                    let mut fits = *block(on_board, first);
                    for offset in offsets {
                        let usable = block(&self.usable, first + offset);
                        fits = filled(|cell| fits[cell] & usable[cell]);
                    }
                    self.fitting[start + first..][..BLOCK].copy_from_slice(&fits);
                }
            }
            // A corner comes before its ship's cells, so all that bear on this block are known.
            *scores = [0; BLOCK];
            for (kind, &ships) in afloat() {
                for (weight, terms) in &kind.sums {
                    let mut berths = [0; BLOCK];
                    for term in terms {
                        let fits = block(&self.fitting, first + term);
                        berths = filled(|cell| berths[cell] + fits[cell]);
                    }
                    let weight = weight * u32::from(ships);
                    *scores = filled(|cell| scores[cell] + weight * u32::from(berths[cell]));
                }
            }
        }
    }
}

#[inline(always)]
fn block(bytes: &[u8], first: usize) -> &[u8; BLOCK] {
    bytes[first..].first_chunk().expect("there is a margin")
}

/// `size` bytes, with 1 wherever the top left corner may move to without `berth` leaving the board.
fn corners(berth: Berth, board: Board, size: usize) -> Vec<u8> {
    let far = berth.far_corner();
    let mut bytes = vec![0; size];
    for corner in Grid::block(0..board.width() - far.column(), 0..board.height() - far.row()) {
        bytes[board.index(corner)] = 1;
    }
    bytes
}

/// Writes 1 for each of `cells` and 0 for the rest of the board, and may write up to 7 more zeros.
#[inline(always)]
fn spread(cells: &Grid, board: Board, bytes: &mut [u8]) {
    const BYTES_OF: [[u8; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            table[index / 8][index % 8] = (index / 8 >> (index % 8)) as u8 & 1;
            index += 1;
        }
        table
    };
    for (number, row) in cells.rows()[..board.height()].iter().enumerate() {
        for column in (0..board.width()).step_by(8) {
            let eight = &BYTES_OF[usize::from((row >> column) as u8)];
            bytes[number * board.width() + column..][..8].copy_from_slice(eight);
        }
    }
}
