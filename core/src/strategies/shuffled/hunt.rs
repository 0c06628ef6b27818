//! `hunt`: the first cell beside an open hit; with none, a random one.

use super::order::RandomOrder;
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::geometry::Adjacency;
use crate::strategies::targeter::{Targeter, or_any};

pub(crate) struct Hunt {
    order: RandomOrder,
    adjacency: Adjacency,
}

impl Hunt {
    pub fn new(rules: &Rules) -> Hunt {
        Hunt { order: RandomOrder::new(rules.board()), adjacency: Adjacency::new(rules) }
    }
}

impl Targeter for Hunt {
    fn start(&mut self, rng: &mut Rng) {
        self.order.shuffle(rng);
    }

    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let candidates = view.candidates();
        let beside_a_hit = self.adjacency.around(view.unsettled(), view) & candidates;
        or_any(beside_a_hit.first().or_else(|| self.order.first_of(candidates)), view)
    }

    /// The cells that `aim` would call, in one pass.
    fn volley(&mut self, view: &View, _: &mut Rng) -> Option<Vec<Cell>> {
        let (candidates, size) = (view.candidates(), view.shots_left());
        let beside_a_hit = self.adjacency.around(view.unsettled(), view) & candidates;
        let mut volley = Vec::with_capacity(size);
        if !beside_a_hit.is_empty() {
            volley.extend(beside_a_hit.iter().take(size));
        }
        self.order.fill(&mut volley, size, &(candidates - beside_a_hit));
        (volley.len() == size).then_some(volley)
    }
}
