//! `lookahead`: a belief about the ships, a network that scores shots by it, and a search once few
//! layouts are left.
//!
//! `sight` turns the belief into features, `network` scores them by its `weights`, and `scorer`
//! joins those steps. `last_ship` is the search for one straight ship, and `rollouts` that for fleets that
//! are not straight. Where layouts are very few, `rivals` may choose another strategy instead.

mod last_ship;
pub mod network;
pub mod rivals;
mod rollouts;
pub(crate) mod scorer;
pub mod sight;
mod starts;
pub mod weights;

use super::belief::BeliefTables;
use super::cache::cached;
use super::choice;
use super::engine::book::sharing_an_opening;
use super::lister::{Lister, ListerTables};
use super::strategy::{Context, Nature, Strategy};
use super::targeter::Targeter;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::exact::endgame::{Endgame, LayoutId};
use crate::exact::solver::{MOST_STEPS, Solution, Solver};
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use rollouts::Rollouts;
use scorer::Scorer;
use std::sync::Arc;
use weights::Weights;

/// For each unit of effort, the solver's steps: for the whole game, and for an endgame.
const STEPS_FOR_A_GAME: usize = 20_000_000;
const STEPS_FOR_AN_ENDGAME: usize = 2000;
/// An endgame is solved once it has at most this many layouts, times the root of the effort.
const LAYOUTS_PER_ROOT: usize = 4;
/// Layouts are not listed while the estimate of their number is this many times too high.
const ESTIMATE_MARGIN: f32 = 1.5;

/// For each unit of effort: the layouts that rollouts take on, and their steps for each layout.
const LAYOUTS_FOR_ROLLOUTS: usize = 30;
const ROLLOUT_STEPS_PER_LAYOUT: usize = 5;

/// For each unit of effort, a game of so many layouts has rollouts from the start. Its games come
/// through the same positions, and share that work.
const SMALL_GAME_LAYOUTS: usize = 10_000;
const MOST_SMALL_GAME_LAYOUTS: usize = 1_000_000;

/// The estimate takes ships as independent, and shaped ones often clash.
const SHAPED_ESTIMATE_MARGIN: f32 = 3.0;

/// It expects `habit`, and has the shipped weights unless it is given others.
pub(crate) fn strategy(
    name: &str,
    effort: usize,
    habit: Habit,
    given: Option<Weights>,
) -> Strategy {
    let is_uniform = habit.is_uniform();
    let tries_rivals = is_uniform && effort > 0;
    let weights =
        move |rules: &_| given.clone().unwrap_or_else(|| Weights::shipped(rules, is_uniform));
    let for_tables = weights.clone();
    let tables = cached(1, move |context: Context| {
        Tables::new(context, effort, &habit, for_tables(context.rules))
    });
    let make = move |context: Context| {
        let tables = tables(context)?;
        let mut scorer = Scorer::new(context, &tables.beliefs, tables.weights.clone());
        if is_uniform {
            scorer.sight.take_shortcuts(context.rules);
        }
        let (fleet, has_salvo) = (context.rules.fleet(), context.rules.has_salvo());
        Ok(Lookahead {
            scorer,
            solves_last_ship: is_uniform && effort > 0 && fleet.is_straight() && !has_salvo,
            lister: tables.listers.lister(),
            tables,
            effort,
            stop: context.stop.clone(),
        })
    };
    let learned = Strategy::from_parts(name, Nature::Deterministic, make, sharing_an_opening())
        .with_fit(move |rules| weights(rules).fit(rules, true));
    if !tries_rivals {
        return learned;
    }
    choice::strategy(name, move |context| rivals::best_strategy(&learned, context))
}

struct Tables {
    beliefs: BeliefTables,
    weights: Weights,
    listers: ListerTables,
    /// Whether rollouts take on every position that they can hold.
    is_small_game: bool,
    /// The best play of the whole game, where that is in reach.
    solution: Option<Solution>,
}

impl Tables {
    fn new(context: Context, effort: usize, habit: &Habit, weights: Weights) -> Result<Tables> {
        let Context { rules, simd, .. } = context;
        let beliefs = BeliefTables::new(rules, habit.weightings(rules)?);
        let listers = ListerTables::new(rules, habit, simd)?;
        let solution = if habit.is_uniform() { solution(context, effort)? } else { None };
        let most = (SMALL_GAME_LAYOUTS * effort).min(MOST_SMALL_GAME_LAYOUTS);
        let is_small_game = !rules.fleet().is_straight()
            && !rules.has_salvo()
            && listers.lister().layouts(&View::new(rules), most).is_some();
        Ok(Tables { beliefs, weights, listers, is_small_game, solution })
    }
}

fn solution(Context { rules, simd, stop }: Context, effort: usize) -> Result<Option<Solution>> {
    /// Hardly any larger board can be solved, and to find that out takes seconds.
    const LARGEST_BOARD: usize = 20;
    /// So a larger board gets this many times fewer steps.
    const SAVING: usize = 20;
    // The search counts misses, and a salvo game is won by few volleys.
    if effort == 0 || rules.has_salvo() {
        return Ok(None);
    }
    let steps = effort.saturating_mul(STEPS_FOR_A_GAME).min(MOST_STEPS);
    let steps = if rules.board().area() <= LARGEST_BOARD { steps } else { steps / SAVING };
    match Solution::within(rules, steps, simd, stop) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        solution => Ok(solution.ok()),
    }
}

struct Lookahead {
    scorer: Scorer,
    solves_last_ship: bool,
    lister: Lister,
    tables: Arc<Tables>,
    effort: usize,
    stop: Stop,
}

/// The scorer must just have seen the `view` that each of these is given.
impl Lookahead {
    fn most_solved(&self) -> usize {
        (LAYOUTS_PER_ROOT.pow(2) * self.effort).isqrt()
    }

    /// The best shot there is, if the effort is enough to find it.
    fn solve(&self, endgame: &Endgame) -> Option<Cell> {
        let mut solver = Solver::new(endgame, self.effort * STEPS_FOR_AN_ENDGAME, &self.stop);
        Some(endgame.cells[solver.best_shot(&mut endgame.layouts(), 0)?])
    }

    /// For a straight fleet: the best shot there is, once few layouts are left.
    fn solved(&mut self, view: &View) -> Option<Cell> {
        let (most, sight) = (self.most_solved(), &self.scorer.sight);
        if sight.shots.len() == 1 || sight.breadth() > ESTIMATE_MARGIN * most as f32 {
            return None;
        }
        let endgame = self.lister.endgame(view, most).filter(|endgame| !endgame.is_over())?;
        self.solve(&endgame)
    }

    /// For any other fleet: the same, and before that the shot that does best in rollouts.
    fn rolled_out(&mut self, view: &View, best_scored: Cell) -> Option<Cell> {
        let (is_small_game, sight) = (self.tables.is_small_game, &self.scorer.sight);
        let most = if is_small_game { usize::MAX } else { LAYOUTS_FOR_ROLLOUTS * self.effort };
        if sight.is_certain || sight.breadth() > SHAPED_ESTIMATE_MARGIN * most as f32 {
            return None;
        }
        let most = most.min(LayoutId::MAX.into());
        let endgame = self.lister.endgame(view, most).filter(|endgame| !endgame.is_over())?;
        if endgame.covered.len() <= self.most_solved()
            && let Some(best) = self.solve(&endgame)
        {
            return Some(best);
        }
        let steps = ROLLOUT_STEPS_PER_LAYOUT * self.effort;
        Some(Rollouts::new(&endgame, view.rules()).best_shot(best_scored, steps, &self.stop))
    }
}

impl Targeter for Lookahead {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        if let Some(planned) =
            self.tables.solution.as_ref().and_then(|solution| solution.shot(view.history()))
        {
            return planned;
        }
        if self.solves_last_ship
            && let Some(best) = last_ship::best_shot(view, self.most_solved())
        {
            return best;
        }
        let best_scored = self.scorer.aim(view, rng);
        // Without scores, what the scorer last saw is of another position.
        if !self.scorer.has_scores() || view.rules().has_salvo() {
            return best_scored;
        }
        let searched = match view.rules().fleet().is_straight() {
            true => self.solved(view),
            false => self.rolled_out(view, best_scored),
        };
        searched.unwrap_or(best_scored)
    }
}
