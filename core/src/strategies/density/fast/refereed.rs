//! The fast path under a salvo or `labels`. Each game has a referee of its own, and only the scores
//! are worked out in lanes: once in full for each turn, and then a row and a column for each call.

use super::line::LineScorer;
use super::scores::CellScores;
use super::views::{LaneViews, ViewRow, shots_at};
use crate::base::error::Result;
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::density::score::Scoring;
use crate::strategies::density::survey::Survey;
use crate::strategies::engine::{DealtGames, Engine, ShotLog};
use crate::strategies::targeter::or_any;

struct LaneGame {
    /// In the batch.
    index: Option<usize>,
    referee: Referee,
    survey: Survey,
}

/// `W` holds a row, and `S` a score. `TUNED` is as for [`CellScores`].
pub(super) struct RefereedEngine<W: Word, S: Word, const TUNED: bool> {
    simd: Simd,
    games: Vec<LaneGame>,
    /// As the turn began.
    views: LaneViews<W>,
    /// With the hits and the called cells blocked, for a call drops only berths that cover no hit.
    unsearched: LaneViews<W>,
    scores: CellScores<S, TUNED>,
}

impl<W: Word, S: Word, const TUNED: bool> Engine for RefereedEngine<W, S, TUNED> {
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

impl<W: Word, S: Word, const TUNED: bool> RefereedEngine<W, S, TUNED> {
    /// `fired` is empty where the games are played from the start.
    fn play_after(
        &mut self,
        batch: DealtGames,
        fired: &[&[Cell]],
        scores: &mut [Score],
        log: &mut ShotLog,
    ) -> Result<()> {
        let mut to_come = 0..batch.games.count;
        self.games.iter_mut().for_each(|game| game.index = None);
        loop {
            for game in &mut self.games {
                while game.index.is_none() || game.referee.is_won() {
                    if let Some(index) = game.index {
                        scores[index] = Score::won(game.referee.view().history().len());
                        log.copy(index, game.referee.view());
                    }
                    game.index = to_come.next();
                    let Some(index) = game.index else { break };
                    game.referee.reset(batch.layouts.get(index));
                    for &cell in fired.get(index).copied().unwrap_or_default() {
                        game.referee.fire(cell)?;
                    }
                }
            }
            if self.games.iter().all(|game| game.index.is_none()) {
                return Ok(());
            }
            batch.stop.check()?;
            self.simd.run(
                #[inline(always)]
                || self.play_a_turn(),
            );
        }
    }

    pub fn new(
        rules: &Rules,
        weights: &Scoring,
        simd: Simd,
        scorer: Box<dyn LineScorer<S>>,
    ) -> Self {
        let game = |_| LaneGame {
            index: None,
            referee: Referee::new(rules, &[]),
            survey: Survey::default(),
        };
        RefereedEngine {
            simd,
            games: (0..LANES).map(game).collect(),
            views: LaneViews::new(rules, simd),
            unsearched: LaneViews::new(rules, simd),
            scores: CellScores::new(rules, weights, simd, scorer),
        }
    }

    #[inline(always)]
    fn play_a_turn(&mut self) {
        self.show_games();
        self.scores.renew(&self.views);
        let mut calling = Lanes::from_fn(|lane| W::ONE.when(self.games[lane].index.is_some()));
        loop {
            let mut codes = self.scores.best(&self.views);
            for lane in calling.nonzero() {
                let cell = self.choose(lane, Cell::from_code(codes[lane].into() as u16));
                codes[lane] = S::of(cell.code().into());
                let is_whole = self.games[lane].referee.call(cell).expect("the cell is unshot");
                calling[lane] = W::ONE.when(!is_whole);
            }
            if !calling.any() {
                return;
            }
            let shots = shots_at(&codes, &calling);
            for (number, row) in self.unsearched.rows.iter_mut().enumerate() {
                for lane in 0..LANES {
                    row.shot[lane] |= shots.in_row(number, lane);
                    row.blocked[lane] |= shots.in_row(number, lane);
                }
            }
            self.scores.update(&self.unsearched, &shots, &codes);
        }
    }

    /// Copies what each game knows into its lane.
    #[inline(always)]
    fn show_games(&mut self) {
        for (lane, game) in (0..LANES).zip(&mut self.games).filter(|(_, game)| game.index.is_some())
        {
            let (view, survey) = (game.referee.view(), &mut game.survey);
            survey.update(view);
            let unshot = view.unshot();
            for (number, row) in self.views.rows.iter_mut().enumerate() {
                row.shot[lane] = W::of(!unshot.row(number));
                row.unsettled[lane] = W::of(survey.open_hits.row(number));
                row.blocked[lane] = W::of(survey.blocked.row(number));
            }
            for (afloat, &ships) in self.views.afloat.iter_mut().zip(&survey.ships[1..]) {
                afloat[lane] = W::of(ships.into());
            }
        }
        for (row, known) in self.unsearched.rows.iter_mut().zip(&self.views.rows) {
            let blocked = Lanes::from_fn(|lane| known.blocked[lane] | known.unsettled[lane]);
            *row = ViewRow { blocked, ..*known };
        }
    }

    /// The cell to call in `lane`, where the `best` score is that of a cell unless none is left.
    #[inline(always)]
    fn choose(&mut self, lane: usize, best: Cell) -> Cell {
        let LaneGame { referee, survey, .. } = &self.games[lane];
        let view = referee.view();
        if let Some(lead) = survey.best_lead(view, |cell| self.scores.of(cell, lane).into()) {
            self.scores.take_as_best(lead, lane);
            return lead;
        }
        let is_candidate = view.may_shoot(best) && !view.blocked().contains(best);
        if is_candidate { best } else { or_any(None, view) }
    }
}
