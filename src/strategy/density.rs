//! `density` and `tuned`: the cell that the most berths of the ships afloat cross.

use super::{Targeter, or_any};
use crate::scoring::density::{Weights, best_cell};
use crate::{Cell, Rng, View};

pub(crate) struct Density(pub Weights);

impl Targeter for Density {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(best_cell(view, &self.0), view)
    }
}
