//! `optimal`: the shot with the least expected total.

use super::{Targeter, or_any};
use crate::exact::solver::Solution;
use crate::{Cell, Rng, View};
use std::sync::Arc;

pub(crate) struct Optimal(pub Arc<Solution>);

impl Targeter for Optimal {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        or_any(self.0.shot(view.history().iter().map(|&(_, answer)| answer)), view)
    }
}
