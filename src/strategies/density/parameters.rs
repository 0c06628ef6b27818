//! The parameters of `density`, and the values that `tuned` gives them.

use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::parameter::Parameter;

/// In the order of [`parameters`].
pub(crate) type Values = [f64; 12];

pub(crate) const PLAIN: Values = [0.0, 0.0, 8.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.3];
/// Stands for the value that [`fitted`] gives.
pub(crate) const BY_THE_RULES: Values = [f64::NAN; 12];

// What the commands in `docs/strength.md` fit under these presets.
const CLASSIC: Values = [0.05, 0.13, 22.0, 0.23, 0.13, 0.16, 0.51, 2.5, 1.85, 1.3, 0.8, 0.51];
const BLIND: Values = [0.12, 0.28, 16.0, 0.07, 0.19, 0.12, 0.4, 4.0, 2.65, 1.05, 1.1, 0.06];
const COMPACT: Values = [0.2, 0.43, 34.0, 0.11, 0.15, 0.13, 0.72, 0.85, 0.9, 1.1, 2.05, 0.22];
const RUSSIAN: Values = [0.29, 0.28, 19.0, 0.23, 0.07, 0.14, 0.92, 0.25, 1.8, 0.85, 1.95, 0.6];

/// The weights of the preset that is most like `rules`; the plain ones where none is.
pub(crate) fn fitted(rules: &Rules) -> Values {
    let has_singles = rules.fleet().shortest() == 1;
    match (rules.touch(), rules.reveal(), has_singles) {
        (Touch::Any, Reveal::Hits, false) => BLIND,
        (Touch::Any, Reveal::Sinks, _) | (Touch::Any, _, true) | (_, Reveal::Hits, _) => PLAIN,
        (Touch::Any, _, false) => CLASSIC,
        (_, _, false) => COMPACT,
        (_, _, true) => RUSSIAN,
    }
}

/// `values`, with those that go by the rules filled in.
pub(crate) fn resolved(values: &[f64], rules: &Rules) -> Vec<f64> {
    values
        .iter()
        .zip(fitted(rules))
        .map(|(&own, fitted)| if own.is_nan() { fitted } else { own })
        .collect()
}

pub(crate) const fn parameters(defaults: Values) -> [Parameter; 12] {
    [
        Parameter::built_in("edge", defaults[0], [-0.3, 0.3], 100.0),
        Parameter::built_in("fade", defaults[1], [0.0, 1.0], 100.0),
        Parameter::built_in("hit", defaults[2], [2.0, 40.0], 1.0),
        Parameter::built_in("lattice2", defaults[3], [0.0, 1.0], 100.0),
        Parameter::built_in("lattice3", defaults[4], [0.0, 0.6], 100.0),
        Parameter::built_in("lattice4", defaults[5], [0.0, 0.6], 100.0),
        Parameter::built_in("long", defaults[6], [0.1, 1.0], 100.0),
        Parameter::built_in("ship2", defaults[7], [0.05, 5.0], 20.0),
        Parameter::built_in("ship3", defaults[8], [0.05, 4.0], 20.0),
        Parameter::built_in("ship4", defaults[9], [0.05, 3.0], 20.0),
        Parameter::built_in("ship5", defaults[10], [0.05, 3.0], 20.0),
        Parameter::built_in("wounded", defaults[11], [0.0, 1.0], 100.0),
    ]
}
