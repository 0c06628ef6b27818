//! `lookahead`: a good first guess, and a search over every layout once those are few.

pub(crate) mod learned;

use super::density::score::{Weights, best_cell};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::exact::endgame::{Cells, Endgame, LayoutId};
use crate::exact::odds::{Effort, OddsCounter};
use crate::exact::solver::{MOST_STEPS, Solver};
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules};
use learned::Scorer;

pub(crate) struct Lookahead {
    /// Only under rules that weights were learned for.
    scorer: Option<Scorer>,
    weights: Weights,
    counter: Box<dyn OddsCounter>,
    effort: usize,
    stop: Stop,
}

impl Lookahead {
    pub fn new(
        rules: &Rules,
        simd: Simd,
        stop: &Stop,
        counter: Box<dyn OddsCounter>,
        weights: Weights,
        effort: usize,
    ) -> Lookahead {
        Lookahead {
            scorer: Scorer::learned(rules, simd),
            weights,
            counter,
            effort,
            stop: stop.clone(),
        }
    }

    fn endgame(&mut self, view: &View, most_layouts: usize) -> Option<Endgame> {
        let berths =
            (most_layouts > 0).then(|| self.counter.layouts(view.history(), most_layouts))??;
        Endgame::new(view.rules(), view.unshot(), &berths)
            .filter(|endgame| !endgame.cells.is_empty())
    }

    /// Plays the best-scored shots out, with the scores choosing every later shot.
    fn with_scores(&mut self, view: &View) -> Option<Cell> {
        const SHOTS: usize = 4;
        /// In shots. One that scores further behind the best is hardly ever better.
        const WITHIN: f32 = 0.15;
        let shots = self.scorer.as_mut()?.best_shots(view, WITHIN)?;
        let Some(endgame) = self.endgame(view, if shots.len() > 1 { self.effort } else { 0 })
        else {
            return shots.first().copied();
        };
        let (scorer, mut layouts) = (self.scorer.as_mut()?, endgame.layouts());
        let cells =
            shots.iter().filter_map(|cell| endgame.cells.binary_search(cell).ok()).take(SHOTS);
        let best =
            cells.min_by_key(|&cell| misses(scorer, &endgame, view, &mut layouts, 0, cell))?;
        Some(endgame.cells[best])
    }

    /// Solves the position, or plays the likeliest shots out with the likeliest shot each time.
    fn with_search(&mut self, view: &View) -> Option<Cell> {
        const SHOTS: usize = 12;
        const SOLVED: usize = 16;
        let endgame = self.endgame(view, 30 * self.effort)?;
        let mut layouts = endgame.layouts();
        // On a small board games share nearly every position, so a long search costs little.
        let steps = self.effort * if view.rules().board().area() <= 20 { 200_000 } else { 5000 };
        let solved = (layouts.len() <= SOLVED).then(|| {
            Solver::new(&endgame, steps.min(MOST_STEPS), &self.stop).best_shot(&mut layouts, 0)
        });
        let cell = solved
            .flatten()
            .or_else(|| endgame.best_of(endgame.by_chance().into_iter().take(SHOTS)))?;
        Some(endgame.cells[cell])
    }

    /// The likeliest cell beats a density where there are hits to explain, and loses elsewhere.
    fn with_odds(&mut self, view: &View) -> Option<Cell> {
        let rules = view.rules();
        let is_tangled = !view.open_hits().is_empty()
            || rules.reveal() == Reveal::Sinks && !rules.locates_wrecks();
        let effort =
            Effort { work: 5e4 * self.effort as f64, words: 0, sampling: 50_000 * self.effort };
        (is_tangled && self.effort > 0)
            .then(|| self.counter.odds(view.history(), effort))?
            .likeliest(rules.board(), view.candidates())
    }
}

/// The misses over `layouts`, if the next shot is at `cell` and the scores choose the rest.
fn misses(
    scorer: &mut Scorer,
    endgame: &Endgame,
    view: &View,
    mut layouts: &mut [LayoutId],
    shot: Cells,
    cell: usize,
) -> u32 {
    let mut total = 0;
    while !layouts.is_empty() {
        let (answer, alike) = endgame.gather(layouts, shot, cell);
        let (part, shot, mut view) =
            (layouts.split_off_mut(..alike).unwrap_or_default(), shot | 1 << cell, view.clone());
        total += if answer.is_hit() { 0 } else { alike as u32 };
        let (some, all) = endgame.reach(part, shot);
        if some != all {
            view.record(endgame.cells[cell], answer);
            let shots = scorer.best_shots(&view, 0.0).unwrap_or_default();
            let next = shots.first().and_then(|cell| endgame.cells.binary_search(cell).ok());
            total += misses(
                scorer,
                endgame,
                &view,
                part,
                shot,
                next.unwrap_or(some.trailing_zeros() as usize),
            );
        }
    }
    total
}

impl Targeter for Lookahead {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let cell = self
            .with_scores(view)
            .or_else(|| self.with_search(view))
            .or_else(|| self.with_odds(view));
        or_any(cell.or_else(|| best_cell(view, &self.weights)), view)
    }
}
