//! The parameters of `density`, and the values that `tuned` gives them.

use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::fit::Fit;
use crate::strategies::parameter::Parameter;

const COUNT: usize = 12;

/// A value for each parameter.
#[derive(Clone, Copy)]
pub(crate) struct Values {
    /// The bonus for each side of the board that a cell lies on.
    pub edge: f64,
    /// How fast the lattice's bonus fades with each further ship afloat.
    pub fade: f64,
    /// A berth counts this many times over for each open hit that it covers.
    pub hit: f64,
    /// The bonus for the lattice, where the shortest ship afloat has 2, 3, or 4 or more cells.
    pub lattice2: f64,
    pub lattice3: f64,
    pub lattice4: f64,
    /// A berth that covers an open hit is multiplied by this for each cell beyond two, up to five.
    pub long: f64,
    /// The weight of a berth that covers no open hit, for a ship of 2, 3, 4, or 5 or more cells.
    pub ship2: f64,
    pub ship3: f64,
    pub ship4: f64,
    pub ship5: f64,
    /// The share of the lattice's bonus that holds while a hit is open.
    pub wounded: f64,
}

impl Values {
    /// `list` is in the order of [`parameters`].
    pub const fn from_list(list: &[f64]) -> Values {
        let &[
            edge,
            fade,
            hit,
            lattice2,
            lattice3,
            lattice4,
            long,
            ship2,
            ship3,
            ship4,
            ship5,
            wounded,
        ] = list
        else {
            panic!("there is a value for each parameter")
        };
        Values {
            edge,
            fade,
            hit,
            lattice2,
            lattice3,
            lattice4,
            long,
            ship2,
            ship3,
            ship4,
            ship5,
            wounded,
        }
    }

    pub const fn to_list(self) -> [f64; COUNT] {
        let Values {
            edge,
            fade,
            hit,
            lattice2,
            lattice3,
            lattice4,
            long,
            ship2,
            ship3,
            ship4,
            ship5,
            wounded,
        } = self;
        [edge, fade, hit, lattice2, lattice3, lattice4, long, ship2, ship3, ship4, ship5, wounded]
    }
}

pub(crate) const PLAIN: Values = Values {
    edge: 0.0,
    fade: 0.0,
    hit: 8.0,
    lattice2: 0.0,
    lattice3: 0.0,
    lattice4: 0.0,
    long: 1.0,
    ship2: 1.0,
    ship3: 1.0,
    ship4: 1.0,
    ship5: 1.0,
    wounded: 0.3,
};

/// Stands for the value that [`fitted`] gives.
pub(crate) const BY_THE_RULES: Values = Values::from_list(&[f64::NAN; COUNT]);

// What the commands in `docs/methods/searches.md` fit under these presets. One measure of luck plays by
// them, so a change here needs a new version of `luck`.
const CLASSIC: Values = Values {
    edge: 0.05,
    fade: 0.13,
    hit: 22.0,
    lattice2: 0.23,
    lattice3: 0.13,
    lattice4: 0.16,
    long: 0.51,
    ship2: 2.5,
    ship3: 1.85,
    ship4: 1.3,
    ship5: 0.8,
    wounded: 0.51,
};

const BLIND: Values = Values {
    edge: 0.12,
    fade: 0.28,
    hit: 16.0,
    lattice2: 0.07,
    lattice3: 0.19,
    lattice4: 0.12,
    long: 0.4,
    ship2: 4.0,
    ship3: 2.65,
    ship4: 1.05,
    ship5: 1.1,
    wounded: 0.06,
};

const COMPACT: Values = Values {
    edge: 0.2,
    fade: 0.43,
    hit: 34.0,
    lattice2: 0.11,
    lattice3: 0.15,
    lattice4: 0.13,
    long: 0.72,
    ship2: 0.85,
    ship3: 0.9,
    ship4: 1.1,
    ship5: 2.05,
    wounded: 0.22,
};

const RUSSIAN: Values = Values {
    edge: 0.29,
    fade: 0.28,
    hit: 19.0,
    lattice2: 0.23,
    lattice3: 0.07,
    lattice4: 0.14,
    long: 0.92,
    ship2: 0.25,
    ship3: 1.8,
    ship4: 0.85,
    ship5: 1.95,
    wounded: 0.6,
};

/// The values of the preset that is most like `rules`; the plain ones where none is.
pub(crate) fn fitted(rules: &Rules) -> [f64; COUNT] {
    let has_singles = rules.fleet().shortest() == 1;
    let values = match (rules.touch(), rules.reveal()) {
        (Touch::Any, _) if has_singles => PLAIN,
        (Touch::Any, Reveal::Hits) => BLIND,
        (Touch::Any, Reveal::Sinks) => PLAIN,
        (Touch::Any, _) => CLASSIC,
        (_, Reveal::Hits) => PLAIN,
        _ if has_singles => RUSSIAN,
        _ => COMPACT,
    };
    values.to_list()
}

/// Whether [`fitted`] gives other values than the plain ones.
pub(crate) fn has_fitted(rules: &Rules) -> bool {
    fitted(rules) != PLAIN.to_list()
}

/// How the values that [`fitted`] gives suit `rules`.
pub(crate) fn fit(rules: &Rules) -> Fit {
    let mut fitted_under =
        ["classic", "blind", "compact", "russian"].into_iter().flat_map(Rules::preset);
    if !has_fitted(rules) {
        Fit::PlainDensity
    } else if fitted_under.any(|preset| preset.plays_as(rules)) {
        Fit::Good
    } else {
        Fit::OtherParameters
    }
}

/// `values`, with those that go by the rules filled in.
pub fn resolved(values: &[f64], rules: &Rules) -> Vec<f64> {
    values
        .iter()
        .zip(fitted(rules))
        .map(|(&given, fitted)| if given.is_nan() { fitted } else { given })
        .collect()
}

/// In the order of their names.
pub(crate) const fn parameters(defaults: Values) -> [Parameter; COUNT] {
    [
        Parameter::built_in("edge", defaults.edge, [-0.3, 0.3], 100.0),
        Parameter::built_in("fade", defaults.fade, [0.0, 1.0], 100.0),
        Parameter::built_in("hit", defaults.hit, [2.0, 40.0], 1.0),
        Parameter::built_in("lattice2", defaults.lattice2, [0.0, 1.0], 100.0),
        Parameter::built_in("lattice3", defaults.lattice3, [0.0, 0.6], 100.0),
        Parameter::built_in("lattice4", defaults.lattice4, [0.0, 0.6], 100.0),
        Parameter::built_in("long", defaults.long, [0.1, 1.0], 100.0),
        Parameter::built_in("ship2", defaults.ship2, [0.05, 5.0], 20.0),
        Parameter::built_in("ship3", defaults.ship3, [0.05, 4.0], 20.0),
        Parameter::built_in("ship4", defaults.ship4, [0.05, 3.0], 20.0),
        Parameter::built_in("ship5", defaults.ship5, [0.05, 3.0], 20.0),
        Parameter::built_in("wounded", defaults.wounded, [0.0, 1.0], 100.0),
    ]
}
