//! Straight ships, with a game in each lane.
//!
//! Games start together and follow the book as far as it goes. Each then moves to a free lane
//! of the scored games. Most shots change one row and one column of the scores; a game in which
//! more changed waits for the next renewal of all the lines, which comes every few shots. Under a
//! salvo it comes before each volley.

use super::book::BookLink;
use super::labels::LaneLeads;
use super::line::{LineScorer, scorer};
use super::openings::Openings;
use super::scores::{CellScores, fit_16_bits};
use super::views::{LaneViews, ViewRow, shots_at};
use crate::base::error::Result;
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::game::score::Score;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::density::score::Scoring;
use crate::strategies::engine::ships::Shots;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};

/// The `weights` are those [under](Scoring::under) the rules.
pub(super) fn engine(rules: &Rules, weights: &Scoring, simd: Simd) -> Box<dyn Engine> {
    let longest = rules.fleet().longest();
    let is_narrow = rules.board().width() <= 16;
    // The narrowest words and the tightest bound on a ship that will do.
    if !weights.are_plain() {
        // Under `labels` no berth covers an open hit, so a berth has just one weight.
        let has_labels = rules.reveal() == Reveal::Labels;
        let ships = weights.ships.map(|[off, on]| [off, if has_labels { off } else { on }]);
        let weights = &Scoring { ships, ..*weights };
        let scorer = match longest {
            ..=5 if has_labels => scorer::<u32, 5, false>,
            ..=5 => scorer::<u32, 5, true>,
            6 => scorer::<u32, 6, true>,
            _ => scorer::<u32, MAX_SIDE, true>,
        };
        let build = if is_narrow { boxed::<u16, u32, true> } else { boxed::<u32, u32, true> };
        build(rules, weights, simd, scorer(rules, weights, simd))
    } else if longest <= 6 && fit_16_bits(rules) {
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
    Box::new(LaneEngine::<W, S, TUNED> {
        simd,
        openings: Openings::new(rules, simd),
        waiting: 0..0,
        scored: LaneViews::new(rules, simd),
        scores: CellScores::new(rules, weights, simd, scorer),
        games: [None; LANES],
        exits: Vec::with_capacity(LANES),
        period: renewal_period(rules),
        leads: (rules.reveal() == Reveal::Labels).then(LaneLeads::new),
        volley: Vec::new(),
        unsearched: Vec::new(),
    })
}

/// `W` holds a row, and `S` a score. `TUNED` is as for [`CellScores`].
struct LaneEngine<W: Word, S: Word, const TUNED: bool> {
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
    /// Under `labels`.
    leads: Option<LaneLeads>,
    /// Working space under a salvo: the calls so far, and the rows with those and the hits blocked, for
    /// a call drops only berths that cover no hit.
    volley: Vec<Shots<W>>,
    unsearched: Vec<ViewRow<W>>,
}

impl<W: Word, S: Word, const TUNED: bool> Engine for LaneEngine<W, S, TUNED> {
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

impl<W: Word, S: Word, const TUNED: bool> LaneEngine<W, S, TUNED> {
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
            if self.scored.rules.has_salvo() {
                self.play_a_volley(log);
            } else {
                self.simd.run(
                    #[inline(always)]
                    || self.play_a_few_shots(log),
                );
            }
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
        self.scores.renew(&self.scored);
        let mut ready = self.scored.ships.cells_left;
        for step in 1..self.period + 1 {
            let mut codes = self.scores.best(&self.scored);
            if let Some(leads) = &mut self.leads {
                leads.find(&self.scored, &ready);
                self.prefer_leads(&mut codes);
            }
            let cell = |lane| Cell::from_code(codes[lane].into() as u16);
            for (lane, exit) in self.exits.drain(..).filter(|&(lane, _)| ready[lane] != W::ZERO) {
                self.openings.book.add(exit, cell(lane));
            }
            self.log(&codes, &ready, log);
            let shots = shots_at(&codes, &ready);
            self.scored.fire(&shots);
            let LaneViews { ships, needs_renewal, .. } = &self.scored;
            ready = Lanes::from_fn(|lane| {
                ready[lane].min(ships.cells_left[lane]).when(needs_renewal[lane] == W::ZERO)
            });
            if step < self.period {
                self.scores.update(&self.scored.rows, &shots, &codes, &self.scored.open_hit);
            }
        }
        self.scored.close_hits();
    }

    /// Calls a volley in each game, and then fires it. Games soon part, so the book stays empty.
    fn play_a_volley(&mut self, log: &mut ShotLog) {
        let (size, water) = (self.scored.rules.volley_size(), self.scored.rules.water_area());
        self.exits.clear();
        self.scores.renew(&self.scored);
        self.unsearched.clone_from(&self.scored.rows);
        for row in &mut self.unsearched {
            row.blocked = Lanes::from_fn(|lane| row.blocked[lane] | row.unsettled[lane]);
        }
        if let Some(leads) = &mut self.leads {
            leads.find(&self.scored, &self.scored.ships.cells_left);
        }
        for call in 0..size.min(water) {
            let LaneViews { ships, shots_fired, .. } = &self.scored;
            let most_fired = W::of((water - call) as u32);
            let calling =
                Lanes::from_fn(|lane| ships.cells_left[lane].when(shots_fired[lane] < most_fired));
            let mut codes = self.scores.best(&self.scored);
            for lane in self.scores.without_candidates(&calling).nonzero() {
                codes[lane] = S::of(self.first_unshot(lane).code().into());
            }
            self.prefer_leads(&mut codes);
            self.log(&codes, &calling, log);
            let shots = shots_at(&codes, &calling);
            if call + 1 < size {
                self.simd.run(
                    #[inline(always)]
                    || block_cells(&mut self.unsearched, &shots),
                );
                self.scores.update(&self.unsearched, &shots, &codes, &Lanes::default());
            }
            self.volley.push(shots);
        }
        for shots in self.volley.drain(..) {
            self.scored.fire(&shots);
            self.scored.close_hits();
        }
    }

    /// Puts the best lead in place of the best cell, in each lane that has one.
    #[inline(never)]
    fn prefer_leads(&mut self, codes: &mut Lanes<S>) {
        let Some(leads) = &mut self.leads else { return };
        for lane in leads.lanes() {
            if let Some(lead) = leads.best(lane, |index| self.scores.of(index, lane)) {
                self.scores.take_as_best(self.scored.rules.board().index(lead), lane);
                codes[lane] = S::of(lead.code().into());
            }
        }
    }

    /// For a volley that has more shots than there are candidates.
    #[cold]
    fn first_unshot(&self, lane: usize) -> Cell {
        let is_unshot = |cell: &Cell| {
            self.unsearched[cell.row()].shot[lane] >> cell.column() & W::ONE == W::ZERO
        };
        let unshot = self.scored.rules.water().iter().find(is_unshot);
        unshot.expect("a volley has no more shots than cells are left")
    }

    /// Logs the cells with these `codes`, in the lanes that are `firing`.
    #[inline(always)]
    fn log(&self, codes: &Lanes<S>, firing: &Lanes<W>, log: &mut ShotLog) {
        if log.is_kept() {
            for lane in firing.nonzero() {
                let game = self.games[lane].expect("a lane that fires has a game");
                log.push(game, Cell::from_code(codes[lane].into() as u16));
            }
        }
    }
}

/// Marks `cells` as if they had missed.
#[inline(always)]
fn block_cells<W: Word>(rows: &mut [ViewRow<W>], cells: &Shots<W>) {
    for (number, row) in rows.iter_mut().enumerate() {
        for lane in 0..LANES {
            row.shot[lane] |= cells.in_row(number, lane);
            row.blocked[lane] |= cells.in_row(number, lane);
        }
    }
}

/// The number of shots between renewals that balances their cost against that of waiting for one.
fn renewal_period(rules: &Rules) -> usize {
    // In one game, the shots that change more than a row and a column.
    let renewals_needed =
        if rules.touch() == Touch::None { rules.fleet().area() } else { rules.fleet().len() };
    (3 * rules.board().area() / (2 * renewals_needed)).isqrt()
}
