//! `random`: a uniformly random unshot cell.

use super::order::RandomOrder;
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::targeter::{Targeter, or_any};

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

    fn volley(&mut self, view: &View, _: &mut Rng) -> Option<Vec<Cell>> {
        let mut volley = Vec::new();
        self.0.fill(&mut volley, view.shots_left(), &view.unshot());
        Some(volley)
    }
}
