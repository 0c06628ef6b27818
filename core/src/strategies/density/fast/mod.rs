//! The fast path of `density` and `tuned`, with a game in each lane.
//!
//! Games start together and follow the book as far as it goes. Each then moves to a free lane
//! of the scored games. Most shots change one row and one column of the scores; a game in which
//! more changed waits for the next renewal of all the lines, which comes every few shots.
//!
//! That is for straight ships. For any others, `singly` plays one game at a time, and `shaped` chooses
//! each shot from what is `known`, by the scores of `followed` or `searched`.

mod book;
mod followed;
mod known;
mod line;
mod openings;
mod refereed;
mod scores;
mod searched;
pub mod shaped;
pub mod singly;
mod sinking;
#[cfg(test)]
mod tests;
mod views;

use super::score::Scoring;
use crate::base::error::Result;
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::game::score::Score;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use book::BookLink;
use line::{LineScorer, scorer};
use openings::Openings;
use refereed::RefereedEngine;
use scores::CellScores;
use views::{LaneViews, shots_at};

pub(crate) fn engine(rules: &Rules, weights: &Scoring, simd: Simd) -> Box<dyn Engine> {
    let (longest, weights) = (rules.fleet().longest(), &weights.under(rules));
    let is_narrow = rules.board().width() <= 16;
    // The narrowest words and the tightest bound on a ship that will do.
    if !weights.are_plain() {
        let scorer = match longest {
            ..=5 => scorer::<u32, 5, true>,
            6 => scorer::<u32, 6, true>,
            _ => scorer::<u32, MAX_SIDE, true>,
        };
        let build = if is_narrow { boxed::<u16, u32, true> } else { boxed::<u32, u32, true> };
        build(rules, weights, simd, scorer(rules, weights, simd))
    } else if longest <= 6 && scores::fit_16_bits(rules) {
        let scorer = match longest {
            ..=4 => scorer::<u16, 4, false>,
            5 => scorer::<u16, 5, false>,
            _ => scorer::<u16, 6, false>,
        };
        let build = if is_narrow { boxed::<u16, u16, false> } else { boxed::<u32, u16, false> };
        build(rules, weights, simd, scorer(rules, weights, simd))
    } else {
        let scorer = match longest {
            ..=6 => scorer::<u32, 6, false>,
            _ => scorer::<u32, MAX_SIDE, false>,
        };
        boxed::<u32, u32, false>(rules, weights, simd, scorer(rules, weights, simd))
    }
}

fn boxed<W: Word, S: Word, const TUNED: bool>(
    rules: &Rules,
    weights: &Scoring,
    simd: Simd,
    scorer: Box<dyn LineScorer<S>>,
) -> Box<dyn Engine> {
    if rules.has_salvo() || rules.reveal() == Reveal::Labels {
        return Box::new(RefereedEngine::<W, S, TUNED>::new(rules, weights, simd, scorer));
    }
    Box::new(DensityEngine::<W, S, TUNED> {
        simd,
        openings: Openings::new(rules, simd),
        waiting: 0..0,
        scored: LaneViews::new(rules, simd),
        scores: CellScores::new(rules, weights, simd, scorer),
        games: [None; LANES],
        exits: Vec::with_capacity(LANES),
        period: renewal_period(rules),
    })
}

/// `W` holds a row, and `S` a score. `TUNED` is as for [`CellScores`].
struct DensityEngine<W: Word, S: Word, const TUNED: bool> {
    simd: Simd,
    /// Games that have followed the book. Those in the lanes of `waiting` await a scored lane.
    openings: Openings<W>,
    waiting: std::ops::Range<usize>,
    scored: LaneViews<W>,
    scores: CellScores<S, TUNED>,
    /// The index in the batch of each scored game.
    games: [Option<usize>; LANES],
    /// The lanes of the scored games that have just left the book, and where they left it.
    exits: Vec<(usize, BookLink)>,
    /// The number of shots from one renewal of the scores to the next.
    period: usize,
}

impl<W: Word, S: Word, const TUNED: bool> Engine for DensityEngine<W, S, TUNED> {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score], log: &mut ShotLog) -> Result<()> {
        self.play_after(batch, &[], scores, log)
    }

    fn take_over(
        &mut self,
        batch: DealtGames,
        fired: &[&[Cell]],
        scores: &mut [Score],
        log: &mut ShotLog,
    ) -> Option<Result<()>> {
        Some(self.play_after(batch, fired, scores, log))
    }
}

impl<W: Word, S: Word, const TUNED: bool> DensityEngine<W, S, TUNED> {
    /// `fired` is empty where the games are played from the start.
    fn play_after(
        &mut self,
        batch: DealtGames,
        fired: &[&[Cell]],
        scores: &mut [Score],
        log: &mut ShotLog,
    ) -> Result<()> {
        self.waiting = 0..0;
        self.games = [None; LANES];
        self.exits.clear();
        self.scored.ships.cells_left = Lanes::default();
        while self.refill(batch, fired, scores, log) {
            batch.stop.check()?;
            self.simd.run(
                #[inline(always)]
                || self.play_a_few_shots(log),
            );
        }
        Ok(())
    }

    /// Replaces the scored games that are won, and says whether there is any to play.
    fn refill(
        &mut self,
        batch: DealtGames,
        fired: &[&[Cell]],
        scores: &mut [Score],
        log: &mut ShotLog,
    ) -> bool {
        let cells_left = self.scored.ships.cells_left;
        for lane in Lanes::from_fn(|lane| cells_left[lane] == W::ZERO).selected() {
            if let Some(game) = self.games[lane].take() {
                scores[game] = Score::won(self.scored.shots_fired[lane].into() as usize);
            }
            if self.waiting.is_empty() && self.waiting.end < batch.games.count {
                self.waiting.end = batch.games.count.min(self.waiting.start + LANES);
                match fired {
                    [] => self.openings.play(batch.layouts, self.waiting.clone(), log),
                    _ => self.openings.repeat(batch.layouts, self.waiting.clone(), fired, log),
                }
            }
            if let Some(game) = self.waiting.next() {
                self.scored.adopt(lane, &self.openings.views, game % LANES);
                self.games[lane] = Some(game);
                self.exits.push((lane, self.openings.exit(game % LANES)));
            }
        }
        self.games.iter().any(Option::is_some)
    }

    /// Plays from one renewal of the scores to the next. The first shot of a game that has just
    /// left the book goes into it.
    #[inline(always)]
    fn play_a_few_shots(&mut self, log: &mut ShotLog) {
        let bars_diagonals = self.scored.rules.touch() == Touch::None;
        self.scores.renew(&self.scored);
        let mut ready = self.scored.ships.cells_left;
        for step in 1..self.period + 1 {
            let codes = self.scores.best(&self.scored);
            let cell = |lane| Cell::from_code(codes[lane].into() as u16);
            for (lane, exit) in self.exits.drain(..).filter(|&(lane, _)| ready[lane] != W::ZERO) {
                self.openings.book.add(exit, cell(lane));
            }
            if log.is_kept() {
                for lane in ready.nonzero() {
                    log.push(self.games[lane].expect("a ready lane has a game"), cell(lane));
                }
            }
            let shots = shots_at(&codes, &ready);
            self.scored.fire(&shots);
            let LaneViews { hit, sank, .. } = &self.scored;
            for lane in 0..LANES {
                let needs_renewal = sank[lane] | hit[lane].when(bars_diagonals);
                let goes_on = (needs_renewal == W::ZERO) & (ready[lane] != W::ZERO);
                ready[lane] = self.scored.ships.cells_left[lane].when(goes_on);
            }
            if step < self.period {
                self.scores.update(&self.scored, &shots, &codes);
            }
        }
        self.scored.close_hits();
    }
}

/// The number of shots between renewals that balances their cost against that of waiting for one.
fn renewal_period(rules: &Rules) -> usize {
    // In one game, the shots that change more than a row and a column.
    let renewals_needed =
        if rules.touch() == Touch::None { rules.fleet().area() } else { rules.fleet().len() };
    (3 * rules.board().area() / (2 * renewals_needed)).isqrt()
}
