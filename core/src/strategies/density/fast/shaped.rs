//! The best cell for a fleet that is not all straight, with vectors within each shot.

use super::followed::Follower;
use super::known::{BITS, CellBits, Known, indices};
use super::searched::{Searcher, highest};
use super::serial::{Finisher, SerialGame};
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::density::score::{Scoring, bonuses_for_shapes, scaled};
use crate::strategies::density::shapes::{Wound, hits_to_follow};
use crate::strategies::geometry::Spacings;
use crate::strategies::targeter::or_any;
use std::cmp::Reverse;

pub(crate) struct ShapedScorer {
    simd: Simd,
    scoring: Scoring,
    /// Unless the weights are plain.
    spacings: Option<Spacings>,
    known: Known,
    follower: Follower,
    searcher: Searcher,
}

impl ShapedScorer {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> ShapedScorer {
        let scoring = scoring.under(rules);
        ShapedScorer {
            simd,
            scoring,
            spacings: (!scoring.are_plain()).then(|| Spacings::new(rules)),
            known: Known::new(rules),
            follower: Follower::new(rules, &scoring),
            searcher: Searcher::new(rules, &scoring),
        }
    }

    /// Takes in all of a `view`.
    pub fn read(&mut self, view: &View) {
        self.known.read(view);
        self.follower.count_ships(view, None);
    }

    /// Takes in the `answer` to its own shot at `cell`, which gave this `view`.
    #[inline]
    fn record(&mut self, cell: Cell, answer: Answer, view: &View) {
        if answer.is_bare() { self.known.record(cell, answer.is_hit()) } else { self.read(view) }
    }

    /// The same as [`best_cell`](crate::strategies::density::score::best_cell), for the `view` that it
    /// has taken in.
    pub fn best_cell(&mut self, view: &View) -> Option<Cell> {
        self.follow_some_hit(view).or_else(|| self.search(view))
    }

    fn follow_some_hit(&mut self, view: &View) -> Option<Cell> {
        let board = view.rules().board();
        if view.pending().is_empty() && !view.rules().reveal().names_every_hit() {
            // The same hits in the same order as below, and no wound tells anything more.
            return (0..board.area().div_ceil(BITS)).find_map(|number| {
                indices(self.known.open_hits.words()[number], number)
                    .find_map(|hit| self.follow(hit, None, view))
            });
        }
        hits_to_follow(view).into_iter().find_map(|hit| {
            let (wound, mut blocked) = (Wound::at(hit, view), CellBits::EMPTY);
            blocked.copy(&wound.blocked, board);
            self.follower.count_ships(view, wound.shape);
            self.follow(board.index(hit), Some(&blocked), view)
        })
    }

    /// `blocked` takes the place of the view's own blocked cells.
    #[inline(never)]
    fn follow(&mut self, hit: usize, blocked: Option<&CellBits>, view: &View) -> Option<Cell> {
        let ShapedScorer { simd, scoring, spacings, known, follower, .. } = self;
        let factor = spacings.as_ref().map(|spacings| bonuses_for_shapes(view, scoring, spacings));
        // One number that sorts by score and then by cell needs no branch.
        let mut best = 0;
        simd.run(
            #[inline(always)]
            || {
                follower.score(
                    hit,
                    known,
                    blocked.unwrap_or(&known.blocked),
                    #[inline(always)]
                    |index, score| {
                        let cell = known.cells[index];
                        let score =
                            factor.as_ref().map_or(score, |factor| scaled(score, factor(cell)));
                        best = best.max(u64::from(score) << u16::BITS | u64::from(!cell.code()));
                    },
                );
            },
        );
        (best > 0).then(|| Cell::from_code(!best as u16))
    }

    #[inline(never)]
    fn search(&mut self, view: &View) -> Option<Cell> {
        let ShapedScorer { simd, scoring, spacings, known, searcher, .. } = self;
        let (scores, plain_best) = simd.run(
            #[inline(always)]
            || {
                let scores = searcher.scores(view, known);
                (scores, if spacings.is_none() { highest(scores, &known.candidates) } else { None })
            },
        );
        let Some(spacings) = spacings else { return plain_best.map(|index| known.cells[index]) };
        let (board, factor) = (view.rules().board(), bonuses_for_shapes(view, scoring, spacings));
        view.candidates()
            .iter()
            .min_by_key(|&cell| Reverse(scaled(scores[board.index(cell)], factor(cell))))
    }
}

/// Only for single shots. It tells the scorer just what each has changed.
pub(super) struct ShapedFinisher {
    pub scorer: ShapedScorer,
    pub view: View,
}

impl Finisher for ShapedFinisher {
    fn finish(&mut self, game: &mut SerialGame) {
        let ShapedFinisher { scorer, view } = self;
        if game.is_won() {
            return;
        }
        view.reset();
        game.history().iter().for_each(|&(cell, answer)| view.record(cell, answer));
        scorer.read(view);
        loop {
            let cell = or_any(scorer.best_cell(view), view);
            let answer = game.fire(cell);
            if game.is_won() {
                return;
            }
            view.record(cell, answer);
            scorer.record(cell, answer, view);
        }
    }
}
