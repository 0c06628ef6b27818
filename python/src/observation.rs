//! The planes that the environment shows of a view.

use crate::planes::{Planes, answered, pending, sinkings};
use battlesim::{Grid, Reveal, Rules, Salvo, View};

/// Which planes an observation has.
#[derive(Clone, Copy)]
pub struct Observation {
    /// Whether it has all that the rules reveal, as `Battleship-v1` does.
    pub is_full: bool,
}

impl Observation {
    /// The number of planes under these rules.
    pub fn planes(self, rules: &Rules) -> usize {
        let mut planes = Planes::new(rules.board(), 0);
        self.push(&View::new(rules), &mut planes);
        planes.bytes().len() / rules.board().area()
    }

    /// Adds the planes of `view`. A miss changes only the first two, unless there is a salvo.
    #[inline]
    pub fn push(self, view: &View, planes: &mut Planes) {
        planes.push(view.unshot());
        planes.push(view.candidates());
        planes.push(view.hits());
        planes.push(view.open_hits());
        if view.rules().salvo() != Salvo::SINGLE {
            planes.push(pending(view));
        }
        if self.is_full && view.rules().reveal() != Reveal::Hits {
            planes.push(sinkings(view));
            push_afloat(view, planes);
            push_each_sinking(view, planes);
            push_names(view, planes);
        }
    }
}

/// For each ship, whether such a ship is not known to have sunk. Of ships with one shape, the last are
/// the first to count as sunk.
pub fn afloat(view: &View) -> impl Iterator<Item = bool> {
    let mut afloat = view.shapes_afloat().peekable();
    view.rules().fleet().shapes().iter().map(move |shape| afloat.next_if_eq(shape).is_some())
}

fn push_afloat(view: &View, planes: &mut Planes) {
    for is_afloat in afloat(view) {
        planes.push(if is_afloat { view.rules().board().cells() } else { Grid::new() });
    }
}

/// A plane for the first sinking, one for the second, and so on: the wreck if that is shown, and
/// otherwise the hits up to then. This is all that the order of the shots tells.
fn push_each_sinking(view: &View, planes: &mut Planes) {
    let mut hits = Grid::new();
    let mut to_come = view.rules().fleet().shapes().len();
    for &(cell, answer) in view.history().iter().filter(|(_, answer)| answer.is_hit()) {
        hits.insert(cell);
        if answer.is_sunk() && to_come > 0 {
            planes.push(answer.wreck().map_or(hits, |wreck| wreck.cells()));
            to_come -= 1;
        }
    }
    (0..to_come).for_each(|_| planes.push(Grid::new()));
}

/// The cells whose answers named each kind of ship, or under `labels` each ship.
fn push_names(view: &View, planes: &mut Planes) {
    let fleet = view.rules().fleet();
    match view.rules().reveal() {
        Reveal::Sinks => {}
        Reveal::Labels => {
            (1..=fleet.shapes().len()).for_each(|ship| planes.push(view.hits_on(ship)))
        }
        _ => {
            for &(shape, _) in fleet.kinds() {
                planes.push(answered(view, |answer| answer.shape() == Some(shape)));
            }
        }
    }
}
