//! The least possible mean on a small board.

use super::endgame::Endgame;
use super::habit_odds::HabitTables;
use super::odds::{Effort, Odds, OddsSource, OddsTables};
use super::refusal::impossibility;
use super::solver::{MOST_LAYOUTS, MOST_STEPS, Solution, Solver, out_of_reach};
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::message::{Mention, message};
use crate::base::simd::Simd;
use crate::game::history::History;
use crate::layouts::Habit;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};

/// What the best play needs. Against uniform layouts, the strategy `optimal` plays that way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    pub(crate) rules: Rules,
    pub(crate) habit: Habit,
    layouts: u64,
    /// Of all the layouts, and of their shots. Each weighs 1 if they are equally likely.
    weight: u64,
    total_shots: u64,
    /// For a position: its shots so far, and every best one next.
    pub(crate) position: Option<(History, Vec<Cell>)>,
}

/// Finds the least possible mean, on a board of up to about 16 to 20 cells.
///
/// ```
/// # use battlesim_core as battlesim;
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
        habit: Habit::UNIFORM,
        layouts: solution.layouts,
        weight: solution.layouts,
        total_shots: solution.total_shots,
        position: None,
    })
}

/// As [`solve`], from a position: the mean is of the shots that are still needed. Any board is in
/// reach once few layouts are left.
///
/// ```
/// # use battlesim_core as battlesim;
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
    solve_expecting(history, &Habit::UNIFORM, control)
}

/// As [`solve_position`], against a hider who has this habit. For a whole game, give
/// [`History::new`].
///
/// # Errors
///
/// Those of [`solve_position`] and [`analyze_expecting`](crate::analyze_expecting).
pub fn solve_expecting(history: &History, habit: &Habit, control: &Control) -> Result<Optimum> {
    let endgame = endgame_of(history, habit)?;
    let solved = Solver::new(&endgame, MOST_STEPS, &control.stop).best_shots();
    control.stop.check()?;
    let (misses, best) = solved.ok_or_else(out_of_reach)?;
    let weight = endgame.weight(&endgame.layouts());
    let each_layout = endgame.vital.iter().zip(&endgame.weights);
    let hits: u64 = each_layout.map(|(vital, weight)| u64::from(vital.count_ones()) * weight).sum();
    let best = best.into_iter().map(|index| endgame.cells[index]).collect();
    Ok(Optimum {
        rules: history.shown_rules(),
        habit: habit.clone(),
        layouts: endgame.covered.len() as u64,
        weight,
        total_shots: misses + hits,
        position: Some((history.clone(), best)),
    })
}

/// Every layout that the history and the habit allow, with its weight.
pub(super) fn endgame_of(history: &History, habit: &Habit) -> Result<Endgame> {
    check_single_shots(history.rules())?;
    let (rules, simd) = (history.rules(), Simd::chosen()?);
    let mut uniform = OddsTables::new(rules, simd).counter();
    uniform.assume(&history.facts());
    let refusal =
        || impossibility(history, habit, message!["; leave out ", Mention::Setting("expect")]);
    if uniform.odds(history.shots(), Effort::QUICK) == Odds::Impossible {
        return Err(refusal());
    }
    let mut counter = HabitTables::new(rules, habit, simd, Effort::THOROUGH)?.counter();
    if !counter.tables.has_exact_weights() {
        return Err(out_of_reach());
    }
    counter.assume(&history.facts());
    let berths = counter.layouts(history.shots(), MOST_LAYOUTS).ok_or_else(out_of_reach)?;
    if berths.is_empty() {
        return Err(refusal());
    }
    counter
        .tables
        .endgame(history.unshot(), &still_afloat(history, berths))
        .ok_or_else(out_of_reach)
}

/// Whoever asks for the next shot has not won, even where the answers do not show that. So of
/// `layouts`, which are end to end, these are those that are afloat, unless none is.
fn still_afloat(history: &History, layouts: Vec<Berth>) -> Vec<Berth> {
    let shot = history.rules().water() - history.unshot();
    let is_afloat = |layout: &&[Berth]| !layout.iter().all(|berth| berth.is_sunk_by(&shot));
    let each = layouts.chunks_exact(history.rules().fleet().len());
    let afloat: Vec<Berth> = each.filter(is_afloat).flatten().copied().collect();
    if afloat.is_empty() { layouts } else { afloat }
}

pub(super) fn check_single_shots(rules: &Rules) -> Result<()> {
    if rules.has_salvo() {
        refuse!([
            "the best play is known only for single shots; use ",
            Mention::given("salvo", "1")
        ]);
    }
    Ok(())
}

impl Optimum {
    /// For a position, every next shot that achieves it, in reading order.
    pub fn best_shots(&self) -> &[Cell] {
        self.position.as_ref().map_or(&[], |(_, best)| best)
    }

    /// The number of layouts.
    pub fn layouts(&self) -> u64 {
        self.layouts
    }

    /// The shots over all of them, if they are equally likely.
    pub fn total_shots(&self) -> Option<u64> {
        (self.weight == self.layouts).then_some(self.total_shots)
    }

    /// The mean shots.
    pub fn mean(&self) -> f64 {
        self.total_shots as f64 / self.weight as f64
    }
}
