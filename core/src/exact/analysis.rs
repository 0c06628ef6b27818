//! What some shots say of where the ships are.

use super::count::LayoutCount;
use super::habit_odds::HabitTables;
use super::numberings;
use super::odds::{Effort, Odds, OddsSource, OddsTables};
use super::volley::{BeforeVolley, next_cell};
use crate::base::control::Control;
use crate::base::error::{Error, Result, failure};
use crate::base::message::Mention::Setting;
use crate::base::message::message;
use crate::base::simd::Simd;
use crate::game::history::History;
use crate::layouts::{Habit, does_not_fit, habit_does_not_fit};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

/// Each cell's chance of holding a ship, if all layouts were equally likely at the start, or under
/// a habit.
///
/// It prints as a map, and with `{:#}` in a terminal's colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub(crate) history: History,
    /// Exact or sampled.
    pub(crate) odds: Odds,
    /// The habit that is expected, unless it is uniform, with the odds under it.
    pub(crate) expected: Option<(Habit, Odds)>,
    pub(crate) volley: Vec<Cell>,
    /// A strategy that was asked, with the cells of its next turn.
    pub(crate) advice: Option<(String, Vec<Cell>)>,
}

/// Works out each cell's chance after some shots: exactly where that is in reach, and by sampling
/// elsewhere. It takes some seconds at most, and a long count uses every core.
///
/// ```
/// use battlesim::{History, analyze};
///
/// let history = History::parse(&"board 4x1, fleet 2".parse()?, "B1 hit")?;
/// let analysis = analyze(&history)?;
/// assert_eq!((analysis.chance("A1".parse()?), analysis.layouts()), (0.5, 2.0));
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Impossible`] if no layout explains the shots, and [`Error::DoesNotFit`] if the rules
/// have none at all. [`Error::Failed`] if counting is out of reach and sampling finds no layout.
pub fn analyze(history: &History) -> Result<Analysis> {
    analyze_expecting(history, &Habit::UNIFORM)
}

/// As [`analyze`], against a hider who has this habit.
///
/// ```
/// use battlesim::{Habit, History, analyze_expecting};
///
/// let history = History::new(&"board 3, fleet 2".parse()?);
/// let analysis = analyze_expecting(&history, &Habit::EDGE)?;
/// assert_eq!((analysis.chance("A1".parse()?), analysis.chance("B2".parse()?)), (0.25, 0.0));
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`analyze`], also where it is the habit that rules out the shots or the fleet.
/// [`Error::Input`] for a habit of another board or fleet.
pub fn analyze_expecting(history: &History, habit: &Habit) -> Result<Analysis> {
    analyze_with(history, habit, &Control::new())
}

/// As [`analyze_expecting`], with a `control` that can cancel it and limit its threads.
///
/// ```
/// use battlesim::{Control, Habit, History, analyze, analyze_with};
///
/// let history = History::new(&Default::default());
/// let on_one_thread = analyze_with(&history, &Habit::UNIFORM, &Control::new().threads(1))?;
/// assert_eq!(on_one_thread, analyze(&history)?);
/// # Ok::<(), battlesim::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`analyze_expecting`], and [`Error::Cancelled`].
pub fn analyze_with(history: &History, habit: &Habit, control: &Control) -> Result<Analysis> {
    control.check()?;
    let (rules, simd) = (history.rules(), Simd::chosen()?);
    let habit_tables = (*habit != Habit::UNIFORM)
        .then(|| HabitTables::under(rules, habit, simd, Effort::THOROUGH, control))
        .transpose()?;
    let mut counter = OddsTables::new(rules, simd).counter();
    let odds = match counter.odds_under(history.shots(), Effort::THOROUGH, control)? {
        Odds::Impossible => return Err(impossibility(history, &mut *counter)),
        Odds::Unknown => return Err(no_answer()),
        odds => odds,
    };
    let mut analysis = Analysis {
        history: history.clone(),
        odds,
        expected: None,
        volley: Vec::new(),
        advice: None,
    };
    let Some(habit_tables) = habit_tables else {
        return analysis.with_volley(&mut *counter, control);
    };
    let mut counter = habit_tables.counter();
    match counter.odds_under(history.shots(), Effort::THOROUGH, control)? {
        Odds::Impossible => return Err(against_the_habit(history, habit, &mut counter)),
        Odds::Unknown => return Err(no_answer()),
        odds => analysis.expected = Some((habit.clone(), odds)),
    }
    analysis.with_volley(&mut counter, control)
}

pub(super) fn no_answer() -> Error {
    failure!("there is no answer: counting is out of reach, and sampling found no layout")
}

/// The error for a history that has no layout under `habit`.
pub(super) fn blame(history: &History, habit: &Habit) -> Error {
    analyze_with(history, habit, Control::one_thread()).err().unwrap_or_else(no_answer)
}

/// The error for a history that only the habit rules out.
pub(super) fn against_the_habit(
    history: &History,
    habit: &Habit,
    counter: &mut dyn OddsSource,
) -> Error {
    let shot = counter.first_impossible(history.shots());
    if shot == 0 {
        return habit_does_not_fit(history.rules(), habit);
    }
    let (cell, answer) = history.shots()[shot - 1];
    let message = message![
        "shot {shot} ({cell} {answer}) is impossible under the habit {habit}; leave out ",
        Setting("expect")
    ];
    Error::Impossible { shot, message }
}

/// The error for a history that no layout explains.
pub(super) fn impossibility(history: &History, odds_counter: &mut dyn OddsSource) -> Error {
    let rules = history.rules();
    let shot = odds_counter.first_impossible(history.shots());
    if shot == 0 {
        return does_not_fit(rules, "");
    }
    let (cell, answer) = history.shots()[shot - 1];
    let cause = history.why_impossible(shot - 1);
    Error::Impossible {
        shot,
        message: format!("shot {shot} ({cell} {answer}) is impossible: {cause} ({rules})").into(),
    }
}

impl Analysis {
    /// Those that the chances come from.
    pub(crate) fn shown_odds(&self) -> &Odds {
        self.expected.as_ref().map_or(&self.odds, |(_, odds)| odds)
    }

    /// Whether the chances are exact, and not sampled.
    pub fn is_exact(&self) -> bool {
        !matches!(self.shown_odds(), Odds::Sampled(_))
    }

    fn chance_and_error(&self, cell: Cell) -> (f64, f64) {
        let index = self.history.rules().board().index_of(cell);
        index.and_then(|index| self.shown_odds().chance(index)).unwrap_or_default()
    }

    /// The chance that a ship lies on `cell`; 0 off the board.
    pub fn chance(&self, cell: Cell) -> f64 {
        self.chance_and_error(cell).0
    }

    /// The standard error of that chance; 0 where it is exact.
    pub fn standard_error(&self, cell: Cell) -> f64 {
        self.chance_and_error(cell).1
    }

    /// The number of layouts that the rules leave, whatever the habit, if they were counted.
    pub fn exact_layouts(&self) -> Option<LayoutCount> {
        let Odds::Exact(counted) = &self.odds else { return None };
        let numberings = numberings::count(self.history.rules(), self.history.shots());
        Some(LayoutCount(numberings * counted.layouts))
    }

    /// That number, counted or estimated.
    pub fn layouts(&self) -> f64 {
        let placings = match &self.odds {
            Odds::Sampled(sampled) => sampled.layouts,
            Odds::Exact(counted) => counted.layouts as f64,
            _ => 0.0,
        };
        let factors = numberings::factors(self.history.rules(), self.history.shots());
        factors.into_iter().fold(placings, |layouts, factor| layouts * factor as f64)
    }

    /// Good cells for the next turn: the likeliest, and under a salvo others that tell something
    /// else. It leaves out those that cannot hold a ship.
    pub fn volley(&self) -> &[Cell] {
        &self.volley
    }

    fn with_volley(self, counter: &mut dyn OddsSource, control: &Control) -> Result<Analysis> {
        let rules = self.history.rules();
        let position = BeforeVolley {
            board: rules.board(),
            history: self.history.shots(),
            odds: self.shown_odds(),
        };
        let mut possible: Grid = self.likeliest().into_iter().collect();
        let mut called = self.history.pending().to_vec();
        while called.len() < rules.volley_size()
            && let Some(cell) = next_cell(counter, position, &called, possible, Effort::QUICK)
        {
            control.stop.check()?;
            possible.remove(cell);
            called.push(cell);
        }
        let volley = called.split_off(self.history.pending().len());
        Ok(Analysis { volley, ..self })
    }

    /// The unshot cells that may hold a ship, the likeliest first, in reading order among equals.
    pub fn likeliest(&self) -> Vec<Cell> {
        let board = self.history.rules().board();
        let may_hold_a_ship = |&cell: &Cell| self.chance_and_error(cell) != (0.0, 0.0);
        let mut left: Grid = self.history.unshot().iter().filter(may_hold_a_ship).collect();
        let mut cells = Vec::new();
        while let Some(cell) = self.shown_odds().likeliest(board, left) {
            left.remove(cell);
            cells.push(cell);
        }
        cells
    }
}
