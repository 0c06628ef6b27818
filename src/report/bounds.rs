//! The bounds on the least possible mean.

use super::in_shots;
use crate::base::text::grouped;
use crate::exact::lower_bound::{CONFIDENCE, LAYOUTS};
use crate::experiments::bounds::Bounds;
use crate::formats::table::{Table, row};
use std::fmt;

impl Bounds {
    /// One row: `lower,upper,exact`.
    pub fn to_table(&self) -> Table {
        Table::new("lower,upper,exact", [row![self.lower(), self.upper(), self.is_exact()]])
    }

    /// How sure the two ends are, in whole sentences. There are none if they are exact.
    pub(crate) fn how_sure(&self) -> Option<String> {
        let measured = self.measured.as_ref()?;
        // Rounded down, so that it stays a bound.
        let lower = (100.0 * self.lower()).floor() / 100.0;
        Some(format!(
            "No strategy has a mean under {lower:.2} shots, with {:.1}% confidence, from {} sampled layouts.\n\
             {} needs {}, adjusted, in {} games.",
            100.0 * CONFIDENCE,
            grouped(LAYOUTS),
            measured.name(),
            in_shots(self.upper(), self.upper_interval()),
            grouped(measured.games()),
        ))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Rules: {}", self.rules)?;
        match self.how_sure() {
            Some(ends) => writeln!(f, "Seed {}\n\n{ends}", self.seed),
            None => writeln!(f, "The least possible mean is exactly {:.6} shots.", self.lower()),
        }
    }
}
