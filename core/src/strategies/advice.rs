//! A strategy's next shot, beside the chances of a position.

use crate::base::error::{Error, Result, bad_input};
use crate::base::rng::Rng;
use crate::exact::analysis::Analysis;
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::strategies::strategy::Strategy;

impl Analysis {
    /// Adds what `strategy` would shoot next, with any randomness as in game 1 of `seed`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] unless the answers tell just what the rules do, for a strategy needs a
    /// [`View`]. Also those of [`Strategy::aim`].
    pub fn with_advice(self, strategy: &Strategy, seed: u64) -> Result<Analysis> {
        let shots = self.history.shots_for_a_strategy()?;
        let view = View::from_history(self.history.rules(), &shots).map_err(|error| match error {
            Error::Impossible { shot, .. } => {
                let (reveal, (cell, answer)) = (self.history.rules().reveal(), shots[shot - 1]);
                let shot = shot.saturating_sub(shots.len() - self.history.shots().len());
                bad_input!(
                    "a strategy must be told exactly what reveal={reveal} tells, and shot {shot} \
                     ({cell} {answer}) tells more or less than that; correct its answer, or \
                     change the reveal rule"
                )
            }
            other => other,
        })?;
        let mut cells = Vec::new();
        if !view.is_won() {
            cells =
                strategy.prepare(view.rules())?.volley(&view, &mut Rng::of_strategy(seed, 1))?;
        }
        Ok(Analysis { advice: Some((strategy.name().into(), cells)), ..self })
    }

    /// The cells of that strategy's next turn: none without one, or once the fleet is sunk.
    pub fn advice(&self) -> &[Cell] {
        self.advice.as_ref().map_or(&[], |(_, cells)| cells)
    }
}
