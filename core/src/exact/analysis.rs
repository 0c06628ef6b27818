//! What a position says of where the ships are.

use super::count::LayoutCount;
use super::draws::{DrawTables, habit_of};
use super::habit_odds::HabitTables;
use super::numberings;
use super::odds::{Effort, Odds, OddsSource, OddsTables};
use super::refusal::{impossibility, no_answer};
use super::sampler::{Sampled, WeightSums};
use super::shot_outlook::{self, ShotOutlook};
use super::volley::{BeforeVolley, next_cell};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::message::Mention::Setting;
use crate::base::message::message;
use crate::base::simd::Simd;
use crate::game::history::History;
use crate::layouts::{Habit, Placer};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use std::cmp::Reverse;

/// Each cell's chance of holding a ship, if all layouts were equally likely at the start, or under
/// a habit.
///
/// It prints as a map, and with `{:#}` in a terminal's colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub(crate) history: History,
    /// Exact or sampled.
    pub(crate) odds: Odds,
    /// How the fleet is thought to be hidden, unless that is uniform, with the odds under it.
    pub(crate) expected: Option<(Placer, Odds)>,
    /// For each cell, in reading order.
    pub(crate) outlooks: Vec<ShotOutlook>,
    pub(crate) volley: Vec<Cell>,
    /// A strategy that was asked, with the cells of its next turn.
    pub(crate) advice: Option<(String, Vec<Cell>)>,
}

/// Works out each cell's chance after some shots: exactly where that is in reach, and by sampling
/// elsewhere. It takes some seconds at most, and a long count uses every core.
///
/// ```
/// # use battlesim_core as battlesim;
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
/// [`Error::Impossible`](crate::Error::Impossible) if no layout explains the shots, and [`Error::DoesNotFit`](crate::Error::DoesNotFit) if the rules
/// have none at all. [`Error::Failed`](crate::Error::Failed) if counting is out of reach and sampling finds no layout.
pub fn analyze(history: &History) -> Result<Analysis> {
    analyze_expecting(history, &Habit::UNIFORM)
}

/// As [`analyze`], against a hider who has this habit.
///
/// ```
/// # use battlesim_core as battlesim;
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
/// [`Error::Input`](crate::Error::Input) for a habit of another board or fleet.
pub fn analyze_expecting(history: &History, habit: &Habit) -> Result<Analysis> {
    analyze_with(history, habit, &Control::new())
}

/// As [`analyze_expecting`], with a `control` that can cancel it and limit its threads.
///
/// ```
/// # use battlesim_core as battlesim;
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
/// Those of [`analyze_expecting`], and [`Error::Cancelled`](crate::Error::Cancelled).
pub fn analyze_with(history: &History, habit: &Habit, control: &Control) -> Result<Analysis> {
    analyze_against(history, &habit.clone().into(), control)
}

/// As [`analyze_with`], if the fleet was hidden by `placer`. That may be a habit, or
/// [`Placer::Sequential`], whose chances are always sampled.
///
/// # Errors
///
/// Those of [`analyze_with`], and [`Error::Input`](crate::Error::Input) for a list of layouts.
pub fn analyze_against(history: &History, placer: &Placer, control: &Control) -> Result<Analysis> {
    control.check()?;
    let (rules, simd, habit) = (history.rules(), Simd::chosen()?, habit_of(placer)?);
    let habit_tables = (habit != Habit::UNIFORM)
        .then(|| HabitTables::under(rules, &habit, simd, Effort::THOROUGH, control))
        .transpose()?;
    let mut counter = OddsTables::new(rules, simd).counter();
    let mut analysis = Analysis {
        history: history.clone(),
        odds: odds_of(history, &Habit::UNIFORM, &mut *counter, control)?,
        expected: None,
        outlooks: Vec::new(),
        volley: Vec::new(),
        advice: None,
    };
    if *placer == Placer::Sequential {
        analysis.expected = Some((placer.clone(), analysis.sequential_odds(control)?));
    }
    let Some(habit_tables) = habit_tables else {
        return analysis.with_outlooks().with_volley(&mut *counter, control);
    };
    let mut counter = habit_tables.counter();
    analysis.expected = Some((placer.clone(), odds_of(history, &habit, &mut counter, control)?));
    analysis.with_outlooks().with_volley(&mut counter, control)
}

/// `counter` is for `habit`.
fn odds_of(
    history: &History,
    habit: &Habit,
    counter: &mut dyn OddsSource,
    control: &Control,
) -> Result<Odds> {
    counter.assume(&history.facts());
    let effort = Effort { by_berth: true, ..Effort::THOROUGH };
    match counter.odds_under(history.shots(), effort, control)? {
        Odds::Impossible => {
            Err(impossibility(history, habit, message!["; leave out ", Setting("expect")]))
        }
        Odds::Unknown => Err(no_answer()),
        odds => Ok(odds),
    }
}

impl Analysis {
    fn sequential_odds(&self, control: &Control) -> Result<Odds> {
        let (history, board) = (&self.history, self.history.rules().board());
        let tables = DrawTables::new(history.rules(), &Placer::Sequential, control)?;
        let survey = tables.survey_berths(history, Effort::THOROUGH, &control.stop)?;
        let mut by_cell = vec![WeightSums::default(); board.area()];
        for (berth, &sums) in &survey.by_berth {
            berth.iter().for_each(|cell| by_cell[board.index(cell)].add(sums));
        }
        // Both placers have the same layouts, so what is certain under one is under the other.
        let estimate = |(index, sums): (usize, &WeightSums)| match self.odds.chance(index) {
            Some(certain @ (0.0 | 1.0, 0.0)) => certain,
            _ => sums.share_of(survey.total),
        };
        Ok(Odds::Sampled(Sampled {
            layouts: 1.0,
            relative_variance: 0.0,
            draws: survey.draws,
            chances: by_cell.iter().enumerate().map(estimate).collect(),
            by_berth: survey.chances(),
        }))
    }

    fn with_outlooks(self) -> Analysis {
        let odds = self.shown_odds();
        let by_cell = |index| odds.chance(index).unwrap_or_default().0;
        let outlooks = shot_outlook::of_every_cell(&self.history, &odds.by_berth(), by_cell);
        Analysis { outlooks, ..self }
    }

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

    fn outlook(&self, cell: Cell) -> ShotOutlook {
        let index = self.history.rules().board().index_of(cell);
        index.map(|index| self.outlooks[index]).unwrap_or_default()
    }

    /// The chance that the next shot sinks a ship, if it is at `cell`; 0 where it cannot be.
    pub fn sinking_chance(&self, cell: Cell) -> f64 {
        self.outlook(cell).sinks
    }

    /// The chance that `cell` is still to be hit: that it is a head, or on a ship that has none. It is 0
    /// where the cell cannot be shot.
    pub fn vital_chance(&self, cell: Cell) -> f64 {
        self.outlook(cell).vital.min(self.chance(cell))
    }

    /// The information that the next shot gives on average, if it is at `cell`: the entropy of all
    /// that the rules tell of it.
    pub fn bits(&self, cell: Cell) -> f64 {
        self.outlook(cell).bits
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

    /// Has [`Analysis::layouts`] and [`Analysis::exact_layouts`] leave out the layouts that
    /// [`Habit::EDGE`] or [`Habit::APART`] rules out, if that is the habit.
    #[must_use]
    pub fn narrowed_to_the_habit(mut self) -> Analysis {
        if let Some((placer, odds)) = &self.expected
            && placer.habit().is_some_and(|habit| habit == Habit::EDGE || habit == Habit::APART)
        {
            self.odds = odds.clone();
        }
        self
    }

    /// Good cells for the next turn: the likeliest, and under a salvo others that tell something
    /// else. It leaves out those that cannot hold a ship.
    pub fn volley(&self) -> &[Cell] {
        &self.volley
    }

    fn with_volley(self, counter: &mut dyn OddsSource, control: &Control) -> Result<Analysis> {
        let rules = self.history.rules();
        if rules.fleet().has_heads() {
            let mut volley = self.likeliest();
            volley.truncate(rules.volley_size().saturating_sub(self.history.pending().len()));
            return Ok(Analysis { volley, ..self });
        }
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
    /// Where ships have heads, they go by their [vital chances](Analysis::vital_chance).
    pub fn likeliest(&self) -> Vec<Cell> {
        if self.history.rules().fleet().has_heads() {
            let mut cells: Vec<Cell> = self
                .history
                .unshot()
                .iter()
                .filter(|&cell| self.vital_chance(cell) > 0.0)
                .collect();
            // Rounded, so that chances that are equal but for the order of their sums stay in reading order.
            cells.sort_by_key(|&cell| Reverse((self.vital_chance(cell) as f32).to_bits()));
            return cells;
        }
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
