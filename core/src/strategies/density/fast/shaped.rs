//! The fast path for a fleet that is not all straight. It plays one game at a time, and uses vectors
//! within each shot.

use super::followed::Follower;
use super::searched::Searcher;
use crate::base::simd::Simd;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::density::score::{Scoring, highest_for_shapes};
use crate::strategies::density::shapes::{Wound, hits_to_follow};
use crate::strategies::geometry::Spacings;

pub(crate) struct ShapedScorer {
    scoring: Scoring,
    spacings: Spacings,
    follower: Follower,
    searcher: Searcher,
}

impl ShapedScorer {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> ShapedScorer {
        let scoring = scoring.under(rules);
        ShapedScorer {
            scoring,
            spacings: Spacings::new(rules),
            follower: Follower::new(rules, &scoring, simd),
            searcher: Searcher::new(rules, &scoring, simd),
        }
    }

    /// The same as [`best_cell`](crate::strategies::density::score::best_cell).
    pub fn best_cell(&mut self, view: &View) -> Option<Cell> {
        let spacing = || self.spacings.widest(view.afloat_by_kind());
        for hit in hits_to_follow(view) {
            let scores = self.follower.scores(view, &Wound::at(hit, view));
            if !scores.is_empty() {
                return highest_for_shapes(view, &self.scoring, spacing, scores.iter().copied());
            }
        }
        let (board, scores) = (view.rules().board(), self.searcher.scores(view));
        let scored = view.candidates().iter().map(|cell| (cell, scores[board.index(cell)]));
        highest_for_shapes(view, &self.scoring, spacing, scored)
    }
}
