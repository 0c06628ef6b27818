//! `hunt`: the first cell beside an open hit; with none, a random one.

use super::order::RandomOrder;
use super::{Targeter, or_any};
use crate::{Cell, Rng, Rules, View};

pub(crate) struct Hunt(RandomOrder);

impl Hunt {
    pub fn new(rules: &Rules) -> Hunt {
        Hunt(RandomOrder::new(rules.board()))
    }
}

impl Targeter for Hunt {
    fn start(&mut self, rng: &mut Rng) {
        self.0.shuffle(rng);
    }

    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let candidates = view.candidates();
        let beside_a_hit = view.unsettled().neighbours() & candidates;
        or_any(beside_a_hit.first().or_else(|| self.0.first_of(candidates)), view)
    }
}
