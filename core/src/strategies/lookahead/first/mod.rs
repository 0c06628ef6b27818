//! `lookahead:revision=1`, which must keep its shots: linear scores under classic rules, a density
//! elsewhere, and a search over every layout once those are few.

mod description;
mod features;
mod free_ship;
mod plane;
mod scorer;
mod slot;
mod surroundings;
mod wounds;

use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::exact::endgame::{Cells, Endgame, LayoutId};
use crate::exact::odds::{Effort, OddsTables};
use crate::exact::solver::{MOST_STEPS, Solver};
use crate::exact::volley::Caller;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules};
use crate::strategies::density::parameters::fitted;
use crate::strategies::density::score::{Weights, best_cell};
use crate::strategies::strategy::{Context, Strategy};
use crate::strategies::targeter::{Targeter, or_any};
use scorer::Scorer;

const MOST_LAYOUTS_SOLVED: usize = 16;

pub(crate) fn strategy(name: &str, effort: usize) -> Strategy {
    let tables = |context: Context| Ok(OddsTables::new(context.rules, context.simd));
    Strategy::of_tables(name, tables, move |Context { rules, simd, stop }, tables| Lookahead {
        scorer: Scorer::learned(rules, simd),
        weights: Weights::new(&fitted(rules)),
        caller: Caller::new(tables.counter()),
        effort,
        stop: stop.clone(),
    })
}

struct Lookahead {
    /// Only under rules that weights were learned for.
    scorer: Option<Scorer>,
    weights: Weights,
    caller: Caller,
    effort: usize,
    stop: Stop,
}

impl Lookahead {
    /// `None` where over `most_layouts` are left, or no cell is in doubt.
    fn endgame(&mut self, view: &View, most_layouts: usize) -> Option<Endgame> {
        if most_layouts == 0 {
            return None;
        }
        let berths = self.caller.counter.layouts(view.history(), most_layouts)?;
        let endgame = Endgame::new(view.rules(), view.unshot(), &berths)?;
        if endgame.cells.is_empty() { None } else { Some(endgame) }
    }

    /// Plays the best-scored shots out, with the scores choosing every later shot.
    fn with_scores(&mut self, view: &View) -> Option<Cell> {
        const SHOTS_TRIED: usize = 4;
        /// In shots. One that scores further behind the best is hardly ever better.
        const WITHIN: f32 = 0.15;
        let shots = self.scorer.as_mut()?.best_shots(view, WITHIN)?;
        let best_scored = shots.first().copied();
        if shots.len() <= 1 {
            return best_scored;
        }
        let Some(endgame) = self.endgame(view, self.effort) else { return best_scored };
        let scorer = self.scorer.as_mut()?;
        let mut layouts = endgame.layouts();
        let cells = shots.iter().filter_map(|cell| endgame.cells.binary_search(cell).ok());
        let best = cells
            .take(SHOTS_TRIED)
            .min_by_key(|&cell| misses(scorer, &endgame, view, &mut layouts, 0, cell))?;
        Some(endgame.cells[best])
    }

    /// Solves the position, or plays the likeliest shots out with the likeliest shot each time.
    fn with_search(&mut self, view: &View) -> Option<Cell> {
        const LAYOUTS_PER_EFFORT: usize = 30;
        const SHOTS_TRIED: usize = 12;
        // The search counts misses, and a salvo game is won by few volleys.
        if view.rules().has_salvo() {
            return None;
        }
        let endgame = self.endgame(view, LAYOUTS_PER_EFFORT * self.effort)?;
        let mut layouts = endgame.layouts();
        if layouts.len() <= MOST_LAYOUTS_SOLVED {
            let steps = solver_steps(view.rules(), self.effort);
            if let Some(best) = Solver::new(&endgame, steps, &self.stop).best_shot(&mut layouts, 0)
            {
                return Some(endgame.cells[best]);
            }
        }
        let best = endgame.best_of(endgame.by_chance().into_iter().take(SHOTS_TRIED))?;
        Some(endgame.cells[best])
    }

    /// The likeliest cell beats a density where there are hits to explain, and loses elsewhere.
    fn with_odds(&mut self, view: &View) -> Option<Cell> {
        const WORK_PER_EFFORT: usize = 50_000;
        let rules = view.rules();
        let has_vague_sinkings = rules.reveal() == Reveal::Sinks && !rules.locates_wrecks();
        let is_tangled = !view.open_hits().is_empty() || has_vague_sinkings;
        if !is_tangled || self.effort == 0 {
            return None;
        }
        let work = WORK_PER_EFFORT * self.effort;
        let effort = Effort { work: work as f64, words: 0, sampling: work };
        self.caller.next_cell(view, effort)
    }
}

fn solver_steps(rules: &Rules, effort: usize) -> usize {
    // On a small board games share nearly every position, so a long search costs little.
    let is_small = rules.board().area() <= 20;
    let per_effort = if is_small { 200_000 } else { 5000 };
    (effort * per_effort).min(MOST_STEPS)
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
    let shot_after = shot | 1 << cell;
    let mut total = 0;
    while !layouts.is_empty() {
        let (answer, count) = endgame.gather(layouts, shot, cell);
        let alike = layouts.split_off_mut(..count).unwrap_or_default();
        if !answer.is_hit() {
            total += count as u32;
        }
        let (in_some, in_all) = endgame.reach(alike, shot_after);
        // With no cell in doubt, no more shots miss.
        if in_some == in_all {
            continue;
        }
        let mut view = view.clone();
        view.record(endgame.cells[cell], answer);
        let shots = scorer.best_shots(&view, 0.0).unwrap_or_default();
        let best = shots.first().and_then(|cell| endgame.cells.binary_search(cell).ok());
        let next = best.unwrap_or(in_some.trailing_zeros() as usize);
        total += misses(scorer, endgame, &view, alike, shot_after, next);
    }
    total
}

impl Targeter for Lookahead {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let cell = self
            .with_scores(view)
            .or_else(|| self.with_search(view))
            .or_else(|| self.with_odds(view))
            .or_else(|| best_cell(view, &self.weights));
        or_any(cell, view)
    }
}
