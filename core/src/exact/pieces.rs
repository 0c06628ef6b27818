//! Cuts berths into pieces, so that clashes can be counted by adding.
//!
//! The method is the Euler characteristic. Draw a ship as a box through the middles of its cells.
//! Its pieces are the vertices `o`, the edges `-` and `|`, and the faces `#` of the grid within the
//! box. Where ships may not touch, the box reaches one cell further right and down. For a ship of
//! three cells:
//!
//! ```text
//! touch=any    touch=none
//! o-o-o        o-o-o-o
//!              |#|#|#|
//!              o-o-o-o
//! ```
//!
//! Vertices − edges + faces is 1 for any box: 3 − 2 on the left, and 8 − 10 + 3 on the right. Two
//! ships clash just where their boxes meet. Boxes meet in a box, and three that meet in pairs all
//! meet (Helly's property). So that sum, over the pieces that two or three ships share, is 1 if
//! they all clash, and 0 if not.

use crate::layouts::berth_table::ShipKind;
use crate::rules::{Berth, Touch};
use rustc_hash::FxHashMap;

/// The pieces of every berth of a fleet, by number.
#[derive(Clone)]
pub(super) struct Pieces {
    /// How many different ones there are.
    pub count: usize,
    kinds: Vec<KindPieces>,
}

/// Those of one kind of ship.
#[derive(Clone)]
pub(super) struct KindPieces {
    per_berth: usize,
    pieces: Vec<u16>,
}

impl KindPieces {
    /// The pieces of a berth in reading order. They count as 1 and −1 by turns, from 1 to 1.
    #[inline(always)]
    pub fn of(&self, number: usize) -> &[u16] {
        &self.pieces[number * self.per_berth..][..self.per_berth]
    }
}

impl Pieces {
    /// `None` if what a ship claims is not a box.
    pub fn new(kinds: &[ShipKind], touch: Touch) -> Option<Pieces> {
        // How far a box reaches right and down, beyond the ship's cells.
        let reach = match touch {
            Touch::Any => 0,
            Touch::None => 1,
            Touch::Corners => return None,
        };
        let mut numbers = FxHashMap::default();
        let mut cut = |berth: &Berth, pieces: &mut Vec<u16>| {
            let [left, top, right, bottom] = berth.sides();
            // In half cells: a vertex has two even coordinates, an edge one, and a face none.
            for y in 2 * top..=2 * (bottom + reach) {
                for x in 2 * left..=2 * (right + reach) {
                    let next = numbers.len() as u16;
                    pieces.push(*numbers.entry((x, y)).or_insert(next));
                }
            }
        };
        let mut all = Vec::new();
        for kind in kinds {
            let mut pieces = Vec::new();
            for berth in &kind.berths {
                cut(berth, &mut pieces);
            }
            all.push(KindPieces { per_berth: pieces.len() / kind.berths.len().max(1), pieces });
        }
        Some(Pieces { count: numbers.len(), kinds: all })
    }

    #[inline(always)]
    pub fn kind(&self, kind: usize) -> &KindPieces {
        &self.kinds[kind]
    }
}
