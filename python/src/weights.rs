//! What `lookahead` has learned, and the training that teaches it.

use crate::errors::guarded;
use crate::habits::Habit;
use crate::reports::Report;
use crate::settings::Settings;
use battlesim::{Difference, Train};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Weights(pub battlesim::Weights);

#[pymethods]
impl Weights {
    #[new]
    fn new(py: Python, path: PathBuf) -> PyResult<Weights> {
        py.detach(|| guarded(|| battlesim::Weights::load(path).map(Weights)))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Weights> {
        guarded(|| battlesim::Weights::from_json(text).map(Weights))
    }

    fn name(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| guarded(|| self.0.save(path)))
    }
}

/// With the weights come the habit that they are for, and the gains on the start and on `tuned`.
#[pyfunction]
pub fn train(
    py: Python,
    settings: Settings,
    start: Option<Weights>,
) -> PyResult<(Report, Weights, Habit, [f64; 2])> {
    settings.call(py).make(py, move |caller| {
        let mut train = Train::new();
        if let Some(start) = start {
            train = train.start(start.0);
        }
        if let Some(path) = &settings.output {
            train = train.output(path);
        }
        let training = train.search(&settings.bare_run(caller)?)?;
        let gains = [training.gain(), training.gain_on_tuned()].each_ref().map(Difference::mean);
        let (weights, habit) =
            (Weights(training.weights().clone()), Habit(training.habit().clone()));
        Ok((Report::new(&training, training.to_table()), weights, habit, gains))
    })
}
