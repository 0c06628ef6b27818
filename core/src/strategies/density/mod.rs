//! `density`: the cell that the most berths of the ships afloat cross.
//!
//! `survey` reads the view, and `score` counts berths as the `parameters` say. `shapes` has the
//! count for a fleet that is not all straight. `fast` takes the same shots sooner.

pub(crate) mod fast;
pub mod parameters;
pub mod score;
mod shapes;
mod survey;

use super::engine::plain::one_by_one;
use super::strategy::{Context, Nature, Strategy};
use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::cell::Cell;
use fast::shaped::ShapedScorer;
use parameters::{BY_THE_RULES, resolved};
use score::{Scoring, best_cell};

pub(crate) fn strategy(name: &str, values: &[f64]) -> Strategy {
    let values = values.to_vec();
    let make = move |Context { rules, simd, .. }: Context| {
        let scoring = Scoring::new(&resolved(&values, rules));
        let shaped =
            (!rules.fleet().is_straight()).then(|| ShapedScorer::new(rules, &scoring, simd));
        Ok(Density { scoring, shaped })
    };
    Strategy::from_parts(name, Nature::Deterministic, make, |context, density| {
        match density.shaped {
            Some(_) if context.rules.has_salvo() => one_by_one(context, density),
            Some(scorer) => Ok(fast::shaped_engine(context.rules, scorer)),
            None => Ok(fast::engine(context.rules, &density.scoring, context.simd)),
        }
    })
}

/// With the parameters of the preset that is most like the rules.
pub(crate) fn with_preset_parameters(name: &str) -> Strategy {
    strategy(name, &BY_THE_RULES.to_list())
}

struct Density {
    scoring: Scoring,
    /// Unless every ship is straight.
    shaped: Option<ShapedScorer>,
}

impl Targeter for Density {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let best = match &mut self.shaped {
            Some(scorer) => {
                scorer.read(view);
                scorer.best_cell(view)
            }
            None => best_cell(view, &self.scoring),
        };
        or_any(best, view)
    }
}
