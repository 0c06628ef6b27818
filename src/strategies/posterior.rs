//! `posterior`: the cell that holds a ship in the most layouts that agree with all that was heard.

use super::density::score::{Weights, best_cell};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::exact::odds::{Effort, OddsCounter};
use crate::game::view::View;
use crate::rules::cell::Cell;

pub(crate) struct Posterior(pub Box<dyn OddsCounter>);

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
