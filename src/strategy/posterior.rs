//! `posterior`: the cell that holds a ship in the most layouts that agree with all that was heard.

use super::{Targeter, or_any};
use crate::exact::odds::{Effort, Reckoner};
use crate::scoring::density::{Weights, best_cell};
use crate::{Cell, Rng, View};

pub(crate) struct Posterior(pub Box<dyn Reckoner>);

impl Targeter for Posterior {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let odds = self.0.odds(view.history(), Effort::QUICK);
        or_any(
            odds.likeliest(view.rules().board(), view.candidates())
                .or_else(|| best_cell(view, &Weights::PLAIN)),
            view,
        )
    }
}
