//! `optimal`: the shot with the least expected total.
//!
//! Under a salvo it is not the best play: it calls the single shots that would be best if each missed.

use super::density::score::{Weights, best_cell};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::exact::solver::{Solution, best_shot};
use crate::game::view::View;
use crate::rules::cell::Cell;
use std::sync::Arc;

pub(crate) struct Optimal {
    pub solution: Arc<Solution>,
    pub simd: Simd,
    pub stop: Stop,
}

impl Targeter for Optimal {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        if !view.pending().is_empty() {
            let supposed = view.as_if_missed(view.pending().iter().copied().collect());
            let best = best_shot(&supposed, self.simd, &self.stop);
            return or_any(best.or_else(|| best_cell(view, &Weights::PLAIN)), view);
        }
        let planned = self.solution.shot(view.history());
        // Only somebody else's shots lead off the plan.
        or_any(planned.or_else(|| best_shot(view, self.simd, &self.stop)), view)
    }
}
