//! `posterior`: the cell that holds a ship in the most layouts that agree with all that was heard.
//!
//! Where ships have heads, a hit elsewhere on one sinks nothing, so only vital cells count.

use super::belief::{BeliefTables, Believer};
use super::cache::cached;
use super::choice;
use super::density::score::{Scoring, best_cell};
use super::engine::book::sharing_an_opening;
use super::lister::{Lister, ListerTables};
use super::merit::{Prospects, best_candidate};
use super::strategy::{Context, Nature, Strategy};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::exact::habit_odds::{HabitCounter, HabitTables};
use crate::exact::odds::{Effort, OddsTables};
use crate::exact::volley::VolleyChooser;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use std::cmp::Reverse;

/// Vital cells are counted over at most so many layouts. With more, a belief estimates their chances.
const MOST_LISTED: usize = 100_000;

/// With a `habit`, each layout counts by its chance.
pub(crate) fn strategy(name: &str, habit: Option<Habit>) -> Strategy {
    let with_heads = by_vital_cells(habit.clone().unwrap_or_default());
    let without_heads = by_any_cells(habit);
    choice::strategy(name, move |context| {
        Ok(if context.rules.fleet().has_heads() { &with_heads } else { &without_heads }.clone())
    })
}

fn by_any_cells(habit: Option<Habit>) -> Strategy {
    let tables = cached(1, move |Context { rules, simd, .. }: Context| {
        let told = habit.as_ref().map(|habit| HabitTables::new(rules, habit, simd, Effort::QUICK));
        Ok((told.transpose()?, OddsTables::new(rules, simd)))
    });
    let make = move |context: Context| {
        let (told, uniform) = &*tables(context)?;
        Ok(Posterior {
            told: told.clone().map(|told| VolleyChooser::new(Box::new(told.counter()))),
            uniform: VolleyChooser::new(uniform.counter()),
        })
    };
    Strategy::from_parts("", Nature::Deterministic, make, sharing_an_opening())
}

struct Posterior {
    told: Option<VolleyChooser<HabitCounter>>,
    uniform: VolleyChooser,
}

impl Targeter for Posterior {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let likeliest = (self.told.as_mut())
            .and_then(|told| told.next_cell(view, Effort::QUICK))
            .or_else(|| self.uniform.next_cell(view, Effort::QUICK));
        or_any(likeliest.or_else(|| best_cell(view, &Scoring::PLAIN)), view)
    }
}

fn by_vital_cells(habit: Habit) -> Strategy {
    let tables = cached(1, move |Context { rules, simd, .. }: Context| {
        let listers = ListerTables::new(rules, &habit, simd)?;
        Ok((listers, BeliefTables::new(rules, habit.weightings(rules)?)))
    });
    let make = move |context: Context| {
        let (listers, beliefs) = &*tables(context)?;
        Ok(VitalPosterior {
            lister: listers.lister(),
            believer: beliefs.believer(context.simd),
            prospects: Prospects::new(context.rules),
        })
    };
    Strategy::from_parts("", Nature::Deterministic, make, sharing_an_opening())
}

struct VitalPosterior {
    lister: Lister,
    believer: Box<dyn Believer>,
    prospects: Prospects,
}

impl VitalPosterior {
    fn likeliest(&mut self, view: &View) -> Option<Cell> {
        if let Some(weights) = self.lister.vital_weights(view, MOST_LISTED) {
            let weight = |&cell: &Cell| Reverse(weights[view.rules().board().index(cell)]);
            return view.candidates().iter().min_by_key(weight);
        }
        self.prospects.update(view, self.believer.believe(view)?);
        best_candidate(view, |cell| self.prospects.vital(cell))
    }
}

impl Targeter for VitalPosterior {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(self.likeliest(view).or_else(|| best_cell(view, &Scoring::PLAIN)), view)
    }
}
