//! The least possible mean on a small board.

use super::solver::Solution;
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::simd::Simd;
use crate::rules::Rules;

/// What the best play needs against uniform layouts. The strategy `optimal` plays that way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    pub(crate) rules: Rules,
    layouts: u64,
    total_shots: u64,
}

/// Finds the least possible mean, on a board of up to about 16 to 20 cells.
///
/// ```
/// let optimum = battlesim::solve(&"board 4, fleet 3".parse()?, &Default::default())?;
/// assert_eq!(optimum.mean(), 5.625);
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::OutOfReach`](crate::Error::OutOfReach), [`Error::DoesNotFit`](crate::Error::DoesNotFit)
/// or [`Error::Cancelled`](crate::Error::Cancelled). [`Error::Input`](crate::Error::Input) under a salvo.
pub fn solve(rules: &Rules, control: &Control) -> Result<Optimum> {
    if rules.has_salvo() {
        refuse!("the least possible mean is known only for single shots; use `salvo 1`");
    }
    let solution = Solution::new(rules, Simd::chosen()?, &control.stop)?;
    Ok(Optimum {
        rules: rules.clone(),
        layouts: solution.layouts,
        total_shots: solution.total_shots,
    })
}

impl Optimum {
    /// The number of layouts.
    pub fn layouts(&self) -> u64 {
        self.layouts
    }

    /// The shots over all of them.
    pub fn total_shots(&self) -> u64 {
        self.total_shots
    }

    /// The shots for each.
    pub fn mean(&self) -> f64 {
        self.total_shots as f64 / self.layouts as f64
    }
}
