//! Parameters for a few ships that lie apart on a large board, which those of the presets do not suit.
//!
//! The commands that fit them are in `docs/methods/searches.md`.

use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::density::parameters::Values;
use std::ops::RangeInclusive;

/// With the classic fleet, they are known to beat the plain parameters on boards with such sides.
const MEASURED_SIDES: RangeInclusive<usize> = 10..=14;
const SMALLEST_AREA: usize = 100;
/// The least area that takes [`ON_12X12`].
const LARGER_AREA: usize = 132;

const ON_10X10: Values = Values {
    edge: 0.12,
    fade: 0.21,
    hit: 28.0,
    lattice2: 0.19,
    lattice3: 0.02,
    lattice4: 0.04,
    long: 0.84,
    ship2: 1.9,
    ship3: 1.8,
    ship4: 1.45,
    ship5: 1.45,
    wounded: 0.37,
};

const ON_12X12: Values = Values {
    edge: 0.05,
    fade: 0.14,
    hit: 37.0,
    lattice2: 0.3,
    lattice3: 0.17,
    lattice4: 0.09,
    long: 0.92,
    ship2: 1.85,
    ship3: 1.65,
    ship4: 1.25,
    ship5: 1.2,
    wounded: 0.32,
};

pub(super) fn values(rules: &Rules) -> Values {
    if rules.board().area() < LARGER_AREA { ON_10X10 } else { ON_12X12 }
}

pub(super) fn are_worth_a_trial(rules: &Rules) -> bool {
    let lie_apart = rules.touch() != Touch::Any && rules.reveal() != Reveal::Hits;
    lie_apart && rules.board().area() >= SMALLEST_AREA && rules.fleet().shortest() > 1
}

/// Whether they need no trial, which is too short to show their gain on the smaller of these boards.
pub(super) fn are_measured(rules: &Rules) -> bool {
    let board = rules.board();
    are_worth_a_trial(rules)
        && [board.width(), board.height()].iter().all(|side| MEASURED_SIDES.contains(side))
        && rules.fleet().shapes() == Rules::default().fleet().shapes()
        && rules.land().is_empty()
        && !rules.has_salvo()
        && !rules.reveal().names_every_hit()
}
