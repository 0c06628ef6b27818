//! `posterior`: the cell that holds a ship in the most layouts that agree with all that was heard.

use super::density::score::{Weights, best_cell};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::exact::odds::{Effort, OddsCounter};
use crate::exact::volley::Caller;
use crate::game::view::View;
use crate::rules::cell::Cell;

pub(crate) struct Posterior(Caller);

impl Posterior {
    pub fn new(counter: Box<dyn OddsCounter>) -> Posterior {
        Posterior(Caller::new(counter))
    }
}

impl Targeter for Posterior {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let likeliest = self.0.next_cell(view, Effort::QUICK);
        or_any(likeliest.or_else(|| best_cell(view, &Weights::PLAIN)), view)
    }
}
