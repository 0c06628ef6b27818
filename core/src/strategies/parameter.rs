//! A number that a strategy can be given.

use crate::base::error::{Result, refuse};
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// A user's parameter goes in steps of a power of ten, with at least so many in its range.
const FEWEST_STEPS: f64 = 200.0;
/// The finest step is this part of one.
const MOST_PARTS: f64 = 1e12;

/// A numeric parameter of a strategy, for `Tune`.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    #[doc(hidden)]
    pub name: Cow<'static, str>,
    #[doc(hidden)]
    pub value: f64,
    #[doc(hidden)]
    pub low: f64,
    #[doc(hidden)]
    pub high: f64,
    /// Values are whole numbers of this part of one.
    #[doc(hidden)]
    pub parts: f64,
}

impl Parameter {
    /// A parameter that starts at `start` and stays within `range`.
    pub fn new(name: &str, start: f64, range: RangeInclusive<f64>) -> Parameter {
        let (low, high) = range.into_inner();
        let mut parts = 1.0;
        while parts < MOST_PARTS && parts * (high - low) < FEWEST_STEPS {
            parts *= 10.0;
        }
        Parameter { name: name.to_owned().into(), value: start, low, high, parts }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that it starts at; `None` where that goes by the rules, as for `tuned`.
    pub fn start(&self) -> Option<f64> {
        (!self.value.is_nan()).then_some(self.value)
    }

    /// The values that it may take.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.low..=self.high
    }

    pub(crate) const fn built_in(
        name: &'static str,
        value: f64,
        [low, high]: [f64; 2],
        parts: f64,
    ) -> Parameter {
        Parameter { name: Cow::Borrowed(name), value, low, high, parts }
    }

    /// The nearest value that it takes.
    #[doc(hidden)]
    pub fn nearest(&self, value: f64) -> f64 {
        ((value * self.parts).round() / self.parts).clamp(self.low, self.high) + 0.0
    }

    #[doc(hidden)]
    pub fn check(&self, value: f64) -> Result<()> {
        let Parameter { name, low, high, .. } = self;
        if !(low.is_finite() && high.is_finite() && (low..=high).contains(&&value)) {
            refuse!("the parameter '{name}' must be from {low} to {high}, not {value}");
        }
        Ok(())
    }
}
