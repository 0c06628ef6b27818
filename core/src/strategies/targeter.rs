//! What a user writes to make a strategy.

use crate::base::rng::Rng;
use crate::game::view::View;
use crate::rules::cell::Cell;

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
    ///
    /// Under a salvo it is asked for each cell of a volley in turn, and hears no answer in between.
    /// If it names a cell that is [pending](View::pending), it is asked once more, with a view in
    /// which those have missed. So a targeter that knows nothing of salvos plays them too.
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell;

    /// Under a salvo, a whole volley: [`View::shots_left`] different unshot cells. Anything else
    /// forfeits the game. With `None`, which is the default, [`Targeter::aim`] chooses them.
    fn volley(&mut self, view: &View, rng: &mut Rng) -> Option<Vec<Cell>> {
        let _ = (view, rng);
        None
    }
}

/// A view always has a candidate, unless its answers contradict each other.
pub(crate) fn or_any(cell: Option<Cell>, view: &View) -> Cell {
    cell.or_else(|| view.unshot().first()).unwrap_or(Cell::at(0, 0))
}
