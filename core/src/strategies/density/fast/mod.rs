//! The fast paths of `density` and `tuned`.
//!
//! For straight ships on a small board, `lanes` plays many games in step. It starts them in `openings`,
//! by a `book`. What they know is in `views` and `sinking`, and their `scores` are summed by the `line`.
//! Where the rules label each hit, `labels` follows the wounded ships, each by its `span`.
//!
//! Otherwise `serial` plays one game at a time. For straight ships, `sparse` chooses its shots. For any
//! others `shaped` does, from what is `known`, by the scores of `followed` or `searched`.

mod book;
mod followed;
mod known;
mod labels;
mod lanes;
mod line;
mod openings;
mod scores;
mod searched;
mod serial;
pub(crate) mod shaped;
mod sinking;
mod span;
mod sparse;
#[cfg(test)]
mod tests;
mod views;

use super::score::Scoring;
use crate::base::simd::Simd;
use crate::game::view::View;
use crate::rules::{Reveal, Rules};
use crate::strategies::engine::Engine;
use serial::SerialEngine;
use shaped::{ShapedFinisher, ShapedScorer};
use sparse::SparseScorer;

/// On a larger board `sparse` is quicker: for plain weights, and for others.
const MOST_CELLS_FOR_PLAIN_LANES: usize = 380;
const MOST_CELLS_FOR_TUNED_LANES: usize = 240;

/// For straight ships.
pub(crate) fn engine(rules: &Rules, weights: &Scoring, simd: Simd) -> Box<dyn Engine> {
    let is_large = rules.board().area() > most_cells_for_lanes(rules, weights);
    let build = if is_large && suits_sparse(rules) { sparse_engine } else { lanes::engine };
    build(rules, &weights.under(rules), simd)
}

fn most_cells_for_lanes(rules: &Rules, weights: &Scoring) -> usize {
    let cells =
        if weights.are_plain() { MOST_CELLS_FOR_PLAIN_LANES } else { MOST_CELLS_FOR_TUNED_LANES };
    // After the sinking of an unknown ship, `sparse` counts all the berths again.
    if rules.identifies_wrecks() { cells } else { cells * 3 / 2 }
}

/// A shot in lanes costs in proportion to the board's area, and a sparse one to the open hits, which
/// never close unless sinkings are told.
fn suits_sparse(rules: &Rules) -> bool {
    !rules.has_salvo() && !matches!(rules.reveal(), Reveal::Hits | Reveal::Labels)
}

fn sparse_engine(rules: &Rules, weights: &Scoring, simd: Simd) -> Box<dyn Engine> {
    Box::new(SerialEngine::new(rules, Box::new(SparseScorer::new(rules, weights, simd))))
}

/// For single shots at a fleet that is not all straight.
pub(super) fn shaped_engine(rules: &Rules, scorer: ShapedScorer) -> Box<dyn Engine> {
    Box::new(SerialEngine::new(rules, Box::new(ShapedFinisher { scorer, view: View::new(rules) })))
}
