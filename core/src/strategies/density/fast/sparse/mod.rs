//! Single shots at straight ships on a large board, one game at a time, with work only near each shot.
//!
//! A cell's score has two parts: the berths that lie wholly on free cells, which `densities` counts,
//! and those on open hits, which `wounds` adds. Both count by the `capacity` of runs of free cells, and
//! the scores are in a `plane`. A sinking changes them all, by `crossings`, and `bonuses` scale them.

mod bonuses;
mod capacity;
mod crossings;
mod densities;
mod plane;
mod wounds;

use super::serial::{Finisher, SerialGame};
use crate::base::bits::ones;
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::game::knowledge::Knowledge;
use crate::rules::cell::Cell;
use crate::rules::{Rules, Touch};
use crate::strategies::density::score::Scoring;
use densities::Densities;
use plane::Axis;
use wounds::Wounds;

pub(super) struct SparseScorer {
    simd: Simd,
    rules: Rules,
    /// Before the first shot, and now. The misses are taken in only before a renewal.
    blank: Knowledge,
    known: Knowledge,
    densities: Densities,
    wounds: Wounds,
}

impl Finisher for SparseScorer {
    fn finish(&mut self, game: &mut SerialGame) {
        self.renew(game);
        while !game.is_won() {
            let (cell, answer) = self.simd.run(
                #[inline(always)]
                || self.fire_until_a_hit(game),
            );
            if game.is_won() {
                return;
            }
            self.known.record(&self.rules, cell, answer);
            if !answer.is_sunk() {
                self.wounds.add_hit(cell, &mut self.densities);
                if self.rules.touch() == Touch::None {
                    self.close_barred_cells();
                }
            } else if self.rules.identifies_wrecks() {
                self.wounds.clear(&mut self.densities);
                if self.rules.touch() != Touch::Any {
                    self.close_barred_cells();
                }
                self.count_ships_and_hits();
            } else {
                // The hits that are not put down to the wreck become free again.
                self.renew(game);
            }
        }
    }
}

impl SparseScorer {
    /// Not for a salvo or `labels`.
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> SparseScorer {
        SparseScorer {
            simd,
            rules: rules.clone(),
            blank: Knowledge::new(rules),
            known: Knowledge::default(),
            densities: Densities::new(rules, scoring, simd),
            wounds: Wounds::new(rules, scoring, simd),
        }
    }

    /// Works out all the scores from the history of `game`.
    fn renew(&mut self, game: &SerialGame) {
        self.known = self.blank;
        for &(cell, answer) in game.history() {
            self.known.record(&self.rules, cell, answer);
        }
        let free = self.blank.unshot - self.known.blocked - self.known.unsettled;
        self.wounds.clear(&mut self.densities);
        self.densities.reset(&free, &(free & self.known.unshot));
        self.count_ships_and_hits();
    }

    /// The wounds must be clear.
    fn count_ships_and_hits(&mut self) {
        let ships = &self.known.afloat[..self.rules.fleet().kinds().len()];
        self.densities.count(ships);
        self.wounds.count(ships);
        let open_hits = self.known.unsettled - self.known.blocked;
        if !open_hits.is_empty() {
            open_hits.iter().for_each(|hit| self.wounds.reopen(hit, &mut self.densities));
        }
    }

    fn close_barred_cells(&mut self) {
        for row in 0..self.rules.board().height() {
            let barred = self.known.blocked.row(row) & self.densities.free(Axis::Across, row);
            for cell in ones([barred.into()]).map(|column| Cell::at(column, row)) {
                self.densities.close(cell);
                self.wounds.add_miss(cell, &mut self.densities);
            }
        }
    }

    /// Gives the hit, whose cell is closed but is not yet a wound.
    #[inline(always)]
    fn fire_until_a_hit(&mut self, game: &mut SerialGame) -> (Cell, Answer) {
        let is_wounded = !self.wounds.is_empty();
        self.densities.set_bonuses(is_wounded);
        loop {
            let cell = self.densities.take_best();
            let answer = game.fire(cell);
            if answer.is_hit() {
                return (cell, answer);
            }
            if is_wounded {
                self.wounds.add_miss(cell, &mut self.densities);
            }
        }
    }
}
