//! Searches for parameters, weights, layouts and habits.

use crate::habits::Habit;
use crate::layouts::Layouts;
use crate::reports::Report;
use crate::settings::{Settings, TableSpec};
use crate::weights::Weights;
use battlesim::{Bound, Cell, Difference, Equilibrium, Hide, Learn, Parameter, Train, Tune};
use pyo3::prelude::*;
use std::path::PathBuf;

/// Each of `parameters` is a name, a start, and the least and the greatest value. It gives the
/// winner's name and values too.
#[pyfunction]
pub fn tune(
    py: Python,
    settings: Settings,
    parameters: Vec<(String, f64, f64, f64)>,
    plain: bool,
) -> PyResult<(Report, String, Vec<f64>)> {
    settings.call(py).make(py, move |caller| {
        let spec = settings.first_spec()?;
        let mut tune = match spec.family(caller) {
            Some(family) => {
                let name = spec.text.clone();
                let keys = Vec::from_iter(parameters.iter().map(|(key, ..)| key.clone()));
                Tune::new(move |values| {
                    let pairs =
                        keys.iter().zip(values).map(|(key, value)| format!(":{key}={value}"));
                    family(&(name.clone() + &pairs.collect::<String>()), values)
                })
            }
            None => Tune::built_in(&spec.text, &settings.rules.0)?,
        };
        for (name, start, least, greatest) in parameters {
            tune = tune.parameter(Parameter::new(&name, start, least..=greatest));
        }
        let tuning = if plain { tune.plain() } else { tune }.search(&settings.bare_run(caller)?)?;
        let text = format!("{tuning}\nFitted: {}\n", tuning.name());
        Ok((Report::new(text, tuning.to_table()), tuning.name().into(), tuning.values().into()))
    })
}

#[pyfunction]
pub fn hide(py: Python, settings: Settings, layouts: u64) -> PyResult<(Report, Layouts)> {
    settings.call(py).make(py, move |caller| {
        let hide = Hide::new(settings.first(caller)?).layouts(layouts);
        let hide = settings.output.iter().fold(hide, Hide::output);
        let hide = if settings.overwrite { hide.overwrite() } else { hide };
        let hidden = hide.search(&settings.bare_run(caller)?)?;
        let layouts = Layouts::of(&settings.rules.0, hidden.layouts());
        Ok((Report::new(&hidden, hidden.to_table()), layouts))
    })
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
        if settings.resume {
            train = train.resume();
        }
        if settings.overwrite {
            train = train.overwrite();
        }
        let training = train.search(&settings.bare_run(caller)?)?;
        let gains = [training.gain(), training.gain_on_tuned()].each_ref().map(Difference::mean);
        let (weights, habit) =
            (Weights(training.weights().clone()), Habit(training.habit().clone()));
        Ok((Report::new(&training, training.to_table()), weights, habit, gains))
    })
}

/// What there is to learn from.
#[derive(FromPyObject)]
pub enum Seen {
    Layouts(Layouts),
    File(PathBuf),
    Counts(Vec<(String, u64)>),
}

/// A mean with its interval.
type Estimate = (f64, Option<(f64, f64)>);

/// It gives the gain too.
#[pyfunction]
pub fn learn(
    py: Python,
    settings: Settings,
    seen: Seen,
    table: TableSpec,
) -> PyResult<(Report, Habit, Option<Estimate>)> {
    settings.call(py).make(py, move |caller| {
        let rules = &settings.rules.0;
        let learn = match seen {
            Seen::Layouts(layouts) => Learn::from_layouts(rules, layouts.iter())?,
            Seen::File(path) => Learn::from_table(path, rules, &table.options())?,
            Seen::Counts(counts) => {
                let mut parsed = Vec::new();
                for (cell, count) in counts {
                    parsed.push((cell.parse::<Cell>()?, count));
                }
                Learn::from_counts(parsed)
            }
        };
        let learn = settings.output.iter().fold(learn, Learn::output);
        let learn = if settings.overwrite { learn.overwrite() } else { learn };
        let learned = learn.fit(&settings.bare_run(caller)?)?;
        let gain = learned.gain().map(|gain| (gain.mean(), gain.interval()));
        Ok((Report::new(&learned, learned.to_table()), Habit(learned.habit().clone()), gain))
    })
}

/// It gives both ends, and whether they are exact.
#[pyfunction]
pub fn equilibrium(py: Python, settings: Settings) -> PyResult<(Report, Habit, [f64; 2], bool)> {
    settings.call(py).make(py, move |caller| {
        let search = settings.output.iter().fold(Equilibrium::new(), Equilibrium::output);
        let search = if settings.overwrite { search.overwrite() } else { search };
        let value = search.search(&settings.bare_run(caller)?)?;
        let ends = [value.lower(), value.upper()].map(|end: Bound| end.mean);
        let report = Report::new(&value, value.to_table());
        Ok((report, Habit(value.habit().clone()), ends, value.is_exact()))
    })
}
