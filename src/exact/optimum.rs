//! The least possible mean on a small board.

use super::analysis::impossibility;
use super::endgame::Endgame;
use super::odds::{Effort, Odds, OddsTables};
use super::solver::{MOST_LAYOUTS, MOST_STEPS, Solution, Solver, out_of_reach};
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::simd::Simd;
use crate::game::history::History;
use crate::rules::Rules;
use crate::rules::cell::Cell;

/// What the best play needs against uniform layouts. The strategy `optimal` plays that way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    pub(crate) rules: Rules,
    layouts: u64,
    total_shots: u64,
    /// For a position: its shots so far, and every best one next.
    pub(crate) position: Option<(History, Vec<Cell>)>,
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
    check_single_shots(rules)?;
    let solution = Solution::new(rules, Simd::chosen()?, &control.stop)?;
    Ok(Optimum {
        rules: rules.clone(),
        layouts: solution.layouts,
        total_shots: solution.total_shots,
        position: None,
    })
}

/// As [`solve`], from a position: the mean is of the shots that are still needed. Any board is in
/// reach once few layouts are left.
///
/// ```
/// use battlesim::{History, solve_position};
///
/// let history = History::parse(&"board 5x2, fleet 2".parse()?, "B2 m")?;
/// let optimum = solve_position(&history, &Default::default())?;
/// assert_eq!(optimum.best_shots(), ["C1".parse()?, "D2".parse()?]);
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`], and [`Error::Impossible`](crate::Error::Impossible) if no layout explains the
/// shots.
pub fn solve_position(history: &History, control: &Control) -> Result<Optimum> {
    let rules = history.rules();
    check_single_shots(rules)?;
    let mut counter = OddsTables::new(rules, Simd::chosen()?).counter();
    if counter.odds(history.shots(), Effort::QUICK) == Odds::Impossible {
        return Err(impossibility(history, &mut *counter));
    }
    let berths = counter.layouts(history.shots(), MOST_LAYOUTS).ok_or_else(out_of_reach)?;
    if berths.is_empty() {
        return Err(impossibility(history, &mut *counter));
    }
    let endgame = Endgame::new(rules, history.unshot(), &berths).ok_or_else(out_of_reach)?;
    let solved = Solver::new(&endgame, MOST_STEPS, &control.stop).best_shots();
    control.stop.check()?;
    let (misses, best) = solved.ok_or_else(out_of_reach)?;
    let (layouts, hits_left) = (endgame.covered.len() as u64, endgame.covered[0].count_ones());
    let best = best.into_iter().map(|index| endgame.cells[index]).collect();
    Ok(Optimum {
        rules: history.shown_rules(),
        layouts,
        total_shots: u64::from(misses) + layouts * u64::from(hits_left),
        position: Some((history.clone(), best)),
    })
}

fn check_single_shots(rules: &Rules) -> Result<()> {
    if rules.has_salvo() {
        refuse!("the least possible mean is known only for single shots; use `salvo 1`");
    }
    Ok(())
}

impl Optimum {
    /// For [`solve_position`], every next shot that achieves it, in reading order.
    pub fn best_shots(&self) -> &[Cell] {
        self.position.as_ref().map_or(&[], |(_, best)| best)
    }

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
