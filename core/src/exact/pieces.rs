//! Cuts berths into pieces, so that clashes can be counted by adding.
//!
//! Two ships clash where their boxes meet. Boxes meet in a box, and three that meet in pairs all
//! meet. A box has one more corners and faces than it has edges, so with edges counted as −1 the
//! pieces that any ships share add up to 1 if they all clash, and to 0 if not.

use crate::layouts::berth_table::ShipKind;
use crate::rules::{Berth, Touch};
use rustc_hash::FxHashMap;

/// The pieces of every berth of a fleet, by number.
pub(super) struct Pieces {
    /// How many different ones there are.
    pub count: usize,
    kinds: Vec<KindPieces>,
}

/// Those of one kind of ship.
pub(super) struct KindPieces {
    per_berth: usize,
    pieces: Vec<u16>,
}

impl KindPieces {
    /// An odd number of pieces, which count as 1 and −1 by turns.
    #[inline(always)]
    pub fn of(&self, number: usize) -> &[u16] {
        &self.pieces[number * self.per_berth..][..self.per_berth]
    }
}

impl Pieces {
    /// `None` if what a ship claims is not a box.
    pub fn new(kinds: &[ShipKind], touch: Touch) -> Option<Pieces> {
        // A box joins the middles of a ship's cells, and reaches this many cells right and down.
        let reach = match touch {
            Touch::Any => 0,
            Touch::None => 1,
            Touch::Corners => return None,
        };
        let mut numbers = FxHashMap::default();
        let mut cut = |berth: &Berth, pieces: &mut Vec<u16>| {
            let [left, top, right, bottom] = berth.sides();
            // In half cells.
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
