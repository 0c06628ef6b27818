//! `density`: the cell that the most berths of the ships afloat cross.

pub mod fast;
pub mod parameters;
pub mod score;
mod survey;

use super::strategy::Strategy;
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use score::{Weights, best_cell};

pub(crate) fn strategy(name: &str, values: &[f64]) -> Strategy {
    let values = values.to_vec();
    let weights = move |rules: &Rules| Weights::new(&parameters::resolved(&values, rules));
    let plain = weights.clone();
    Strategy::of_views(name, move |context| Ok(Density(plain(context.rules))))
        .with_fast_path(move |rules, simd| fast::engine(rules, &weights(rules), simd))
}

pub(crate) struct Density(pub Weights);

impl Targeter for Density {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(best_cell(view, &self.0), view)
    }
}
