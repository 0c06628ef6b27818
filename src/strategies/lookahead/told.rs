//! `lookahead` when it is told a habit.

use super::{MOST_LAYOUTS_SOLVED, solver_steps};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::exact::habit_odds::{HabitCounter, HabitTables};
use crate::exact::odds::Effort;
use crate::exact::solver::Solver;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use crate::strategies::belief::BeliefTables;
use crate::strategies::expecting::Expecting;
use crate::strategies::strategy::{Context, Strategy};
use crate::strategies::targeter::Targeter;

pub(crate) fn strategy(name: &str, habit: Habit, effort: usize) -> Strategy {
    let tables = move |Context { rules, simd, .. }: Context| {
        let exact = HabitTables::new(rules, &habit, simd, Effort::QUICK)?;
        Ok((exact, BeliefTables::new(rules, habit.weightings(rules)?)))
    };
    Strategy::of_tables(name, tables, move |context, tables| Told {
        counter: tables.0.clone().counter(),
        expecting: Expecting::new(context, &tables.1),
        effort,
        stop: context.stop.clone(),
    })
}

struct Told {
    counter: HabitCounter,
    expecting: Expecting,
    effort: usize,
    stop: Stop,
}

impl Told {
    /// The best shot there is, once few layouts are left.
    fn solved(&mut self, view: &View) -> Option<Cell> {
        let rules = view.rules();
        // The search counts misses, and a salvo game is won by few volleys.
        if rules.has_salvo() || self.effort == 0 {
            return None;
        }
        let berths = self.counter.layouts(view.history(), MOST_LAYOUTS_SOLVED)?;
        let endgame = self.counter.tables.endgame(view.unshot(), &berths)?;
        if endgame.cells.is_empty() {
            return None;
        }
        let mut solver = Solver::new(&endgame, solver_steps(rules, self.effort), &self.stop);
        Some(endgame.cells[solver.best_shot(&mut endgame.layouts(), 0)?])
    }
}

impl Targeter for Told {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        self.solved(view).unwrap_or_else(|| self.expecting.aim(view, rng))
    }
}
