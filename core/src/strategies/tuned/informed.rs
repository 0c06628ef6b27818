//! The form for ships that have heads: the shot with the highest merit, by a belief.

use crate::base::rng::Rng;
use crate::game::view::View;
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::strategies::belief::{BeliefTables, Believer};
use crate::strategies::cache::cached;
use crate::strategies::density::score::{Scoring, best_cell};
use crate::strategies::engine::book::sharing_an_opening;
use crate::strategies::merit::{Prospects, best_candidate};
use crate::strategies::strategy::{Context, Nature, Strategy};
use crate::strategies::targeter::{Targeter, or_any};

pub(super) fn strategy(name: &str) -> Strategy {
    let beliefs = cached(1, |Context { rules, .. }| {
        Ok(BeliefTables::new(rules, vec![Weighting::uniform(rules, 1.0)]))
    });
    let make = move |context: Context| {
        let believer = beliefs(context)?.believer(context.simd);
        Ok(Informed { believer, prospects: Prospects::new(context.rules) })
    };
    Strategy::from_parts(name, Nature::Deterministic, make, sharing_an_opening())
}

struct Informed {
    believer: Box<dyn Believer>,
    prospects: Prospects,
}

impl Targeter for Informed {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let Some(belief) = self.believer.believe(view) else {
            return or_any(best_cell(view, &Scoring::PLAIN), view);
        };
        self.prospects.update(view, belief);
        or_any(best_candidate(view, |cell| self.prospects.merit(cell)), view)
    }
}
