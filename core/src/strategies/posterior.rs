//! `posterior`: the cell that holds a ship in the most layouts that agree with all that was heard.

use super::cache::cached;
use super::density::score::{Scoring, best_cell};
use super::engine::book::sharing_an_opening;
use super::strategy::{Context, Nature, Strategy};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::exact::habit_odds::{HabitCounter, HabitTables};
use crate::exact::odds::{Effort, OddsTables};
use crate::exact::volley::Caller;
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::cell::Cell;

/// With a `habit`, each layout counts by its chance.
pub(crate) fn strategy(name: &str, habit: Option<Habit>) -> Strategy {
    let tables = cached(1, move |Context { rules, simd, .. }: Context| {
        let told = habit.as_ref().map(|habit| HabitTables::new(rules, habit, simd, Effort::QUICK));
        Ok((told.transpose()?, OddsTables::new(rules, simd)))
    });
    let make = move |context: Context| {
        let (told, uniform) = &*tables(context)?;
        Ok(Posterior {
            told: told.clone().map(|told| Caller::new(Box::new(told.counter()))),
            uniform: Caller::new(uniform.counter()),
        })
    };
    Strategy::from_parts(name, Nature::Deterministic, make, sharing_an_opening())
}

struct Posterior {
    told: Option<Caller<HabitCounter>>,
    uniform: Caller,
}

impl Targeter for Posterior {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let likeliest = (self.told.as_mut())
            .and_then(|told| told.next_cell(view, Effort::QUICK))
            .or_else(|| self.uniform.next_cell(view, Effort::QUICK));
        or_any(likeliest.or_else(|| best_cell(view, &Scoring::PLAIN)), view)
    }
}
