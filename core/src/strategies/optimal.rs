//! `optimal`: the shot with the least expected total.
//!
//! Under a salvo it is not the best play: it calls the single shots that would be best if each missed.

use super::cache::cached;
use super::density::score::{Scoring, best_cell};
use super::engine::book::sharing_an_opening;
use super::strategy::{Context, Nature, Strategy};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::exact::solver::{Solution, best_shot};
use crate::game::view::View;
use crate::rules::cell::Cell;
use std::sync::Arc;

pub(crate) fn strategy(name: &str) -> Strategy {
    let solution = cached(1, |Context { rules, simd, stop }| Solution::new(rules, simd, stop));
    let make = move |context: Context| {
        Ok(Optimal { solution: solution(context)?, simd: context.simd, stop: context.stop.clone() })
    };
    Strategy::from_parts(name, Nature::Deterministic, make, sharing_an_opening())
}

struct Optimal {
    solution: Arc<Solution>,
    simd: Simd,
    stop: Stop,
}

impl Targeter for Optimal {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        if !view.pending().is_empty() {
            let supposed = view.as_if_missed(view.pending().iter().copied().collect());
            let best = best_shot(&supposed, self.simd, &self.stop);
            return or_any(best.or_else(|| best_cell(view, &Scoring::PLAIN)), view);
        }
        let planned = self.solution.shot(view.history());
        // Only somebody else's shots lead off the plan.
        or_any(planned.or_else(|| best_shot(view, self.simd, &self.stop)), view)
    }
}
