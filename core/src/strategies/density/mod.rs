//! `density`: the cell that the most berths of the ships afloat cross.
//!
//! `survey` reads the view, and `score` counts berths as the `parameters` say. `fast` takes the
//! same shots in many games at once.

pub mod fast;
pub mod parameters;
pub mod score;
mod survey;

use super::strategy::{Context, Nature, Strategy};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::cell::Cell;
use parameters::{BY_THE_RULES, resolved};
use score::{Scoring, best_cell};

pub(crate) fn strategy(name: &str, values: &[f64]) -> Strategy {
    let values = values.to_vec();
    let make = move |context: Context| Ok(Density(Scoring::new(&resolved(&values, context.rules))));
    Strategy::from_parts(name, Nature::Deterministic, make, |context, density| {
        Ok(fast::engine(context.rules, &density.0, context.simd))
    })
}

/// With the parameters of the preset that is most like the rules.
pub(crate) fn with_preset_parameters(name: &str) -> Strategy {
    strategy(name, &BY_THE_RULES.to_list())
}

pub(crate) struct Density(pub Scoring);

impl Targeter for Density {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(best_cell(view, &self.0), view)
    }
}
