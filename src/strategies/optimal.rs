//! `optimal`: the shot with the least expected total.

use super::targeter::{Targeter, or_any};
use crate::base::rng::Rng;
use crate::exact::solver::Solution;
use crate::game::view::View;
use crate::rules::cell::Cell;
use std::sync::Arc;

pub(crate) struct Optimal(pub Arc<Solution>);

impl Targeter for Optimal {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(self.0.shot(view.history().iter().map(|&(_, answer)| answer)), view)
    }
}
