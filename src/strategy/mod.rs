//! [`Targeter`], and the plain form of each built-in strategy.

mod density;
mod hunt;
mod lookahead;
mod optimal;
pub(crate) mod order;
mod parameter;
pub(crate) mod parity;
mod posterior;
mod random;

pub(crate) use density::Density;
pub(crate) use hunt::Hunt;
pub(crate) use lookahead::Lookahead;
pub(crate) use optimal::Optimal;
pub use parameter::Parameter;
pub(crate) use parity::Parity;
pub(crate) use posterior::Posterior;
pub(crate) use random::Random;

use crate::base::cell::Cell;
use crate::base::rng::Rng;
use crate::view::View;

/// A way to choose shots. Wrap one in a [`Strategy`](crate::Strategy) to run it.
///
/// One value plays many games, and which ones depends on the threads. For results to reproduce,
/// `start` must forget the last game, and all randomness must come from the `rng` given.
pub trait Targeter {
    /// Called before the first shot of each game.
    fn start(&mut self, rng: &mut Rng) {
        let _ = rng;
    }

    /// The next shot. A cell that is not in [`View::unshot`] forfeits the game.
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell;
}

/// A view always has a candidate, unless its answers contradict each other.
pub(crate) fn or_any(cell: Option<Cell>, view: &View) -> Cell {
    cell.or_else(|| view.unshot().first()).unwrap_or(Cell::at(0, 0))
}
