//! `density` and `tuned`: the cell that the most berths of the ships afloat cross.

pub(crate) mod fast;
pub(crate) mod parameters;
pub(crate) mod score;
mod survey;

use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::cell::Cell;
use score::{Weights, best_cell};

pub(crate) struct Density(pub Weights);

impl Targeter for Density {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(best_cell(view, &self.0), view)
    }
}
