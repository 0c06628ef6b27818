//! Strategies as Python describes them, and those that are written in it.

use crate::call::Caller;
use crate::errors::{Result, StrategyError};
use crate::habits::Habit;
use crate::positions::{Positions, Snapshot};
use crate::weights::Weights;
use battlesim::{BatchError, BatchTargeter, BotOptions, Cell, Error, Position, Strategy};
use numpy::PyReadonlyArray1;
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
        let given_name = self.name.clone();
        Some(move |name: &str, values: &[f64]| {
            let callback = Arc::new(Callback {
                name: given_name.as_deref().unwrap_or(name).into(),
                function: function.clone(),
                values: values.into(),
            });
            let caller = caller.clone();
            let make = move |_: &_| InPython {
                callback: callback.clone(),
                caller: caller.clone(),
                snapshot: Arc::default(),
            };
            Strategy::batched(name, make).with_revision(revision)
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
}

impl Callback {
    fn shots(&self, py: Python, snapshot: Arc<Snapshot>) -> PyResult<Vec<Cell>> {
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
        for position in positions {
            snapshot.push(position.game, position.view, position.rng.next_u64());
        }
        let (callback, snapshot) = (self.callback.clone(), self.snapshot.clone());
        Ok(self.caller.ask(move |py| callback.shots(py, snapshot))?)
    }
}

/// The name of each, and what it shoots.
#[pyfunction]
pub fn built_in() -> Vec<(&'static str, &'static str)> {
    battlesim::BuiltIn::all().iter().map(|entry| (entry.name, entry.about)).collect()
}
