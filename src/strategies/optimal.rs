//! `optimal`: the shot with the least expected total.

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
        let planned = self.solution.shot(view.history());
        // Only somebody else's shots lead off the plan.
        or_any(planned.or_else(|| best_shot(view, self.simd, &self.stop)), view)
    }
}
