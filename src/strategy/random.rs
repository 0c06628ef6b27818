//! `random`: a uniformly random unshot cell.

use super::order::RandomOrder;
use super::{Targeter, or_any};
use crate::{Cell, Rng, Rules, View};

pub(crate) struct Random(RandomOrder);

impl Random {
    pub fn new(rules: &Rules) -> Random {
        Random(RandomOrder::new(rules.board()))
    }
}

impl Targeter for Random {
    fn start(&mut self, rng: &mut Rng) {
        self.0.shuffle(rng);
    }

    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(self.0.first_of(view.unshot()), view)
    }
}
