//! Strategies as Python describes them, and those that are written in it.

use crate::call::Caller;
use crate::errors::{Result, StrategyError};
use crate::habits::Habit;
use crate::positions::{Entry, Positions, Snapshot};
use crate::weights::Weights;
use battlesim::{BatchError, BatchTargeter, BotOptions, Cell, Error, Outcome, Position, Strategy};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(FromPyObject)]
pub struct StrategySpec {
    /// As on the command line. For a `function` it is the name with the parameters, which its
    /// identity covers.
    pub text: String,
    name: Option<String>,
    /// It takes positions and the values of any parameters, and gives the index of a cell for each.
    #[pyo3(from_py_with = shared)]
    function: Option<Arc<Py<PyAny>>>,
    revision: u32,
    /// Whether the `function` looks at each position alone.
    is_simple: bool,
    /// With it, an exception or an illegal shot forfeits one game, and does not end the call. It
    /// takes the strategy's name, the game and the exception.
    #[pyo3(from_py_with = shared)]
    on_fault: Option<Arc<Py<PyAny>>>,
    /// For a bot, whose command `text` then is: the seconds for a move, and for its start.
    times: Option<(f64, f64)>,
    /// What a built-in strategy is told to expect.
    habit: Option<Habit>,
    /// What it plays by, in place of its own.
    weights: Option<Weights>,
    /// Where the habit and the weights were read from.
    files: Vec<PathBuf>,
}

fn shared(function: &Bound<PyAny>) -> PyResult<Option<Arc<Py<PyAny>>>> {
    Ok((!function.is_none()).then(|| Arc::new(function.clone().unbind())))
}

impl StrategySpec {
    pub fn strategy(&self, caller: &Caller) -> Result<Strategy> {
        let strategy = match (self.family(caller), self.times) {
            (Some(family), _) => family(&self.text, &[]),
            (None, Some((move_time, start_time))) => {
                let mut options = BotOptions::default();
                (options.move_time, options.start_time) = (time(move_time)?, time(start_time)?);
                Strategy::bot(&self.text, options)?
            }
            (None, None) => match &self.habit {
                Some(habit) => Strategy::expecting(&self.text, &habit.0)?,
                None => self.text.parse()?,
            },
        };
        let strategy = match &self.weights {
            Some(weights) => strategy.with_weights(&weights.0)?,
            None => strategy,
        };
        let files = [strategy.input_files(), &self.files].concat();
        let strategy = strategy.with_input_files(files);
        Ok(match &self.name {
            Some(name) => strategy.with_name(name),
            None => strategy,
        })
    }

    /// For one in Python, its strategy with a name and some values.
    pub fn family(&self, caller: &Caller) -> Option<impl Fn(&str, &[f64]) -> Strategy + use<>> {
        let (function, caller, revision) = (self.function.clone()?, caller.clone(), self.revision);
        let (given_name, on_fault) = (self.name.clone(), self.on_fault.clone());
        let is_simple = self.is_simple;
        Some(move |name: &str, values: &[f64]| {
            let callback = Arc::new(Callback {
                name: given_name.as_deref().unwrap_or(name).into(),
                function: function.clone(),
                values: values.into(),
                is_simple,
                on_fault: on_fault.clone(),
            });
            let caller = caller.clone();
            let make = move |_: &_| InPython {
                callback: callback.clone(),
                caller: caller.clone(),
                snapshot: Arc::default(),
            };
            let strategy = Strategy::batched(name, make).with_revision(revision);
            if is_simple { strategy.with_games_apart() } else { strategy }
        })
    }
}

fn time(seconds: f64) -> Result<Duration> {
    if !(0.001..=1e6).contains(&seconds) {
        let message = format!("a bot has 0.001 to 1,000,000 seconds, not {seconds}");
        return Err(Error::Input(message.into()));
    }
    Ok(Duration::from_secs_f64(seconds))
}

struct Callback {
    name: String,
    function: Arc<Py<PyAny>>,
    values: Vec<f64>,
    is_simple: bool,
    on_fault: Option<Arc<Py<PyAny>>>,
}

/// A shot, or how and why its game is forfeited.
type Answer = std::result::Result<Cell, (Outcome, String)>;

impl Callback {
    /// Asks about all the positions at once. Where a fault is to forfeit only its own game, a batch
    /// that fails is asked about again in halves, until the positions at fault stand alone.
    fn answers(&self, py: Python, snapshot: Arc<Snapshot>) -> PyResult<Vec<Answer>> {
        let entries = snapshot.entries();
        let Some(on_fault) = &self.on_fault else {
            return Ok(self.shots(py, &snapshot)?.into_iter().map(Ok).collect());
        };
        // A simple strategy may remember a game, so it must not be asked about a position twice.
        if self.is_simple && entries.len() > 1 {
            return self.answers_in_parts(py, entries, 1);
        }
        let error = match self.shots(py, &snapshot) {
            Ok(cells) => return Ok(cells.into_iter().map(Ok).collect()),
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => return Err(error),
            // Even `SystemExit`, so that one entrant cannot end the games of the others.
            Err(error) => error,
        };
        let [entry] = entries else {
            return self.answers_in_parts(py, entries, entries.len().div_ceil(2));
        };
        let is_illegal = error.is_instance_of::<StrategyError>(py);
        let outcome = if is_illegal { Outcome::Illegal } else { Outcome::Crash };
        let cause = error.to_string();
        on_fault.call1(py, (&self.name, entry.game, error.into_value(py)))?;
        Ok(vec![Err((outcome, cause))])
    }

    fn answers_in_parts(
        &self,
        py: Python,
        entries: &[Entry],
        size: usize,
    ) -> PyResult<Vec<Answer>> {
        let mut answers = Vec::new();
        for part in entries.chunks(size) {
            answers.extend(self.answers(py, Arc::new(Snapshot::of(part)))?);
        }
        Ok(answers)
    }

    fn shots(&self, py: Python, snapshot: &Arc<Snapshot>) -> PyResult<Vec<Cell>> {
        let returned = self.function.call1(py, (Positions(snapshot.clone()), &self.values))?;
        let indices: PyReadonlyArray1<i64> = returned.extract(py)?;
        let both = snapshot.entries().iter().zip(indices.as_slice()?);
        both.map(|(entry, &index)| {
            let (view, board) = (&entry.view, entry.view.rules().board());
            let fault = match usize::try_from(index).ok().and_then(|index| board.cell(index)) {
                // The referee asks again if a cell is pending.
                Some(cell) if view.unshot().contains(cell) || view.pending().contains(&cell) => {
                    return Ok(cell);
                }
                Some(cell) if view.rules().land().contains(cell) => {
                    format!("{cell} (cell {index}), which is land")
                }
                Some(cell) => format!("{cell} (cell {index}), which it had shot before"),
                None => format!("cell {index}, and the board has 0 to {}", board.area() - 1),
            };
            let (name, game, shot) = (&self.name, entry.game, view.history().len() + 1);
            Err(StrategyError::new_err(format!(
                "in game {game}, at shot {shot}, the strategy '{name}' chose {fault}"
            )))
        })
        .collect()
    }
}

struct InPython {
    callback: Arc<Callback>,
    caller: Caller,
    /// Its memory serves the next call, unless the user has kept it.
    snapshot: Arc<Snapshot>,
}

impl BatchTargeter for InPython {
    fn aim(&mut self, positions: &mut [Position]) -> std::result::Result<Vec<Cell>, BatchError> {
        let snapshot = Snapshot::emptied(&mut self.snapshot);
        for position in &mut *positions {
            snapshot.push(position.game, position.view, position.rng.next_u64());
        }
        let (callback, snapshot) = (self.callback.clone(), self.snapshot.clone());
        let answers = self.caller.ask(move |py| callback.answers(py, snapshot))?;
        let shots = answers.into_iter().zip(positions).map(|(answer, position)| {
            answer.unwrap_or_else(|(outcome, cause)| {
                position.forfeit(outcome, cause);
                Cell::at(0, 0)
            })
        });
        Ok(shots.collect())
    }
}

/// The name of each, and what it shoots.
#[pyfunction]
pub fn built_in() -> Vec<(&'static str, &'static str)> {
    battlesim::BuiltIn::all().iter().map(|entry| (entry.name, entry.about)).collect()
}
