//! A strategy that plays as whichever of several suits the rules.

use super::cache::cached;
use super::fit::Fit;
use super::shooter::{Fault, Shooter};
use super::strategy::{Context, Nature, Strategy};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::view::View;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use std::sync::Arc;

/// A choice may take a trial, and a sweep asks about each of its settings again at the end.
const CHOICES_KEPT: usize = 256;

/// `choose` must give a deterministic strategy that is built in. Its fit is passed on too.
pub(super) fn strategy(
    name: &str,
    choose: impl Fn(Context) -> Result<Strategy> + Send + Sync + 'static,
) -> Strategy {
    let choose = Arc::new(cached(CHOICES_KEPT, choose));
    let choose_for_fit = choose.clone();
    let fit = move |rules: &Rules| {
        let simd = Simd::chosen().unwrap_or_else(|_| Simd::widest());
        let chosen = choose_for_fit(Context { rules, simd, stop: &Stop::default() });
        chosen.map_or(Fit::Good, |strategy| strategy.fit(rules))
    };
    let make = move |context: Context| {
        let strategy = choose(context)?;
        Ok(Chosen { shooter: strategy.shooter(context)?, strategy })
    };
    let engine = |context: Context, chosen: Chosen| chosen.strategy.engine(context);
    Strategy::from_parts(name, Nature::Deterministic, make, engine).with_fit(fit)
}

struct Chosen {
    strategy: Arc<Strategy>,
    shooter: Box<dyn Shooter>,
}

impl Shooter for Chosen {
    fn start(&mut self, game: u64, rng: &mut Rng) -> Result<(), Fault> {
        self.shooter.start(game, rng)
    }

    fn aim(&mut self, view: &View, rng: &mut Rng) -> Result<Cell, Fault> {
        self.shooter.aim(view, rng)
    }
}
