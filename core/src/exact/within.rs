//! The best play under a limit on the shots: the best chance to win, and the limit that always does.

use super::deadline::DeadlineSolver;
use super::endgame::Endgame;
use super::optimum::endgame_of;
use super::solver::{MOST_STEPS, out_of_reach};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::game::history::History;
use crate::layouts::Habit;
use crate::rules::cell::Cell;

/// The most that any strategy can win within a number of shots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestChance {
    pub(crate) history: History,
    pub(crate) habit: Habit,
    pub(crate) shots: usize,
    layouts: u64,
    /// Of all the layouts, and of those that are won. Each weighs 1 if they are equally likely.
    weight: u64,
    won: u64,
    best: Vec<Cell>,
}

/// The fewest shots that are enough for every layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorstCase {
    pub(crate) history: History,
    pub(crate) habit: Habit,
    layouts: u64,
    shots: usize,
    best: Vec<Cell>,
}

/// Finds the best chance to sink the fleet within so many more `shots`, against a hider who has this
/// habit. For a whole game, give [`History::new`].
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Habit, History, solve_within};
///
/// let start = History::new(&"board 3, fleet 2".parse()?);
/// let best = solve_within(&start, &Habit::UNIFORM, 4, &Default::default())?;
/// assert_eq!((best.won(), best.layouts()), (Some(6), 12));
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve_expecting`](crate::solve_expecting).
pub fn solve_within(
    history: &History,
    habit: &Habit,
    shots: usize,
    control: &Control,
) -> Result<BestChance> {
    let endgame = endgame_of(history, habit)?;
    let mut solver = DeadlineSolver::new(&endgame, MOST_STEPS, &control.stop);
    // With one shot more than there are cells to try, even the first may be wasted.
    let useful = shots.min(endgame.cells.len() + 1);
    let solved = solver.least_lost(useful, u64::MAX).and_then(|lost| {
        let limit = lost + endgame.rounding + 1;
        Some((lost, first_shots(&mut solver, &endgame, history, useful, limit)?))
    });
    control.stop.check()?;
    let (lost, best) = solved.ok_or_else(out_of_reach)?;
    let weight = endgame.weight(&endgame.layouts());
    Ok(BestChance {
        history: history.clone(),
        habit: habit.clone(),
        shots,
        layouts: endgame.covered.len() as u64,
        weight,
        won: weight - lost,
        best,
    })
}

/// Finds the fewest further shots with which some strategy sinks every layout that the habit allows.
///
/// ```
/// # use battlesim_core as battlesim;
/// use battlesim::{Habit, History, solve_worst};
///
/// let start = History::new(&"board 4, fleet 3".parse()?);
/// assert_eq!(solve_worst(&start, &Habit::UNIFORM, &Default::default())?.shots(), 8);
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve_expecting`](crate::solve_expecting).
pub fn solve_worst(history: &History, habit: &Habit, control: &Control) -> Result<WorstCase> {
    let endgame = endgame_of(history, habit)?;
    let mut solver = DeadlineSolver::new(&endgame, MOST_STEPS, &control.stop);
    let solved = enough_shots(&mut solver)
        .and_then(|shots| Some((shots, first_shots(&mut solver, &endgame, history, shots, 1)?)));
    control.stop.check()?;
    let (shots, best) = solved.ok_or_else(out_of_reach)?;
    let layouts = endgame.covered.len() as u64;
    Ok(WorstCase { history: history.clone(), habit: habit.clone(), layouts, shots, best })
}

fn enough_shots(solver: &mut DeadlineSolver) -> Option<usize> {
    let mut shots = 0;
    while solver.least_lost(shots, 1)? > 0 {
        shots += 1;
    }
    Some(shots)
}

/// Every cell at which the first of the `shots` can be fired, so that less than `limit` is lost.
fn first_shots(
    solver: &mut DeadlineSolver,
    endgame: &Endgame,
    history: &History,
    shots: usize,
    limit: u64,
) -> Option<Vec<Cell>> {
    let mut best = Vec::new();
    if shots == 0 || endgame.is_over() {
        return Some(best);
    }
    for cell in history.unshot() {
        let lost = match endgame.cells.binary_search(&cell) {
            Ok(index) => solver.least_lost_by(index, shots, limit)?,
            // No layout has a ship there, so the shot tells nothing.
            Err(_) => solver.least_lost(shots - 1, limit)?,
        };
        if lost < limit {
            best.push(cell);
        }
    }
    Some(best)
}

impl BestChance {
    /// The number of layouts.
    pub fn layouts(&self) -> u64 {
        self.layouts
    }

    /// The most of them that one strategy sinks in time, if they are equally likely.
    pub fn won(&self) -> Option<u64> {
        (self.weight == self.layouts).then_some(self.won)
    }

    /// The chance that the best strategy wins in time.
    pub fn chance(&self) -> f64 {
        self.won as f64 / self.weight as f64
    }

    /// Every next shot that achieves it, in reading order.
    pub fn best_shots(&self) -> &[Cell] {
        &self.best
    }
}

impl WorstCase {
    /// The number of layouts.
    pub fn layouts(&self) -> u64 {
        self.layouts
    }

    /// The further shots that the best strategy needs on its worst layout.
    pub fn shots(&self) -> usize {
        self.shots
    }

    /// Every next shot that achieves it, in reading order.
    pub fn best_shots(&self) -> &[Cell] {
        &self.best
    }
}
