//! `lookahead`: a belief about the ships, a network that scores shots by it, and a search once few
//! layouts are left.
//!
//! `sight` turns the belief into features, `network` scores them by its `weights`, and `scorer`
//! joins those steps. Where layouts are very few, `rivals` may choose another strategy instead.

pub mod network;
pub mod rivals;
pub mod scorer;
pub mod sight;
pub mod weights;

use super::belief::BeliefTables;
use super::cache::cached;
use super::choice;
use super::engine::book::sharing_an_opening;
use super::strategy::{Context, Nature, Strategy};
use super::targeter::Targeter;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::exact::endgame::Endgame;
use crate::exact::habit_odds::{HabitCounter, HabitTables};
use crate::exact::odds::{Effort, OddsCounter, OddsTables};
use crate::exact::solver::{MOST_STEPS, Solution, Solver};
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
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
        Ok(Lookahead {
            scorer: Scorer::new(context, &tables.beliefs, tables.weights.clone()),
            layouts: match &tables.exact {
                ExactTables::Uniform(tables) => Lister::Uniform(tables.counter()),
                ExactTables::Habit(tables) => Lister::Habit(Box::new(tables.clone().counter())),
            },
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
    exact: ExactTables,
    /// The best play of the whole game, where that is in reach.
    solution: Option<Solution>,
}

enum ExactTables {
    Uniform(OddsTables),
    Habit(Arc<HabitTables>),
}

impl Tables {
    fn new(context: Context, effort: usize, habit: &Habit, weights: Weights) -> Result<Tables> {
        let Context { rules, simd, .. } = context;
        let beliefs = BeliefTables::new(rules, habit.weightings(rules)?);
        let (exact, solution) = if habit.is_uniform() {
            (ExactTables::Uniform(OddsTables::new(rules, simd)), solution(context, effort)?)
        } else {
            (ExactTables::Habit(HabitTables::new(rules, habit, simd, Effort::QUICK)?), None)
        };
        Ok(Tables { beliefs, weights, exact, solution })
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

/// Lists the layouts that are left.
enum Lister {
    Uniform(Box<dyn OddsCounter>),
    Habit(Box<HabitCounter>),
}

impl Lister {
    /// `None` where there are over `most`.
    fn endgame(&mut self, view: &View, most: usize) -> Option<Endgame> {
        match self {
            Lister::Uniform(counter) => {
                Endgame::new(view.rules(), view.unshot(), &counter.layouts(view.history(), most)?)
            }
            Lister::Habit(counter) => {
                let berths = counter.layouts(view.history(), most)?;
                counter.tables.endgame(view.unshot(), &berths)
            }
        }
    }
}

struct Lookahead {
    scorer: Scorer,
    layouts: Lister,
    tables: Arc<Tables>,
    effort: usize,
    stop: Stop,
}

impl Lookahead {
    /// The best shot there is, once few layouts are left. The scorer has just seen `view`.
    fn solved(&mut self, view: &View) -> Option<Cell> {
        let most = (LAYOUTS_PER_ROOT.pow(2) * self.effort).isqrt();
        let sight = &self.scorer.sight;
        let has_too_many = sight.breadth() > ESTIMATE_MARGIN * most as f32;
        if view.rules().has_salvo() || sight.shots.len() == 1 || has_too_many {
            return None;
        }
        let endgame = self.layouts.endgame(view, most).filter(|endgame| !endgame.is_over())?;
        let mut solver = Solver::new(&endgame, self.effort * STEPS_FOR_AN_ENDGAME, &self.stop);
        Some(endgame.cells[solver.best_shot(&mut endgame.layouts(), 0)?])
    }
}

impl Targeter for Lookahead {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        if let Some(planned) =
            self.tables.solution.as_ref().and_then(|solution| solution.shot(view.history()))
        {
            return planned;
        }
        let best_scored = self.scorer.aim(view, rng);
        // Without scores, what the scorer last saw is of another position.
        if self.scorer.has_scores() {
            self.solved(view).unwrap_or(best_scored)
        } else {
            best_scored
        }
    }
}
