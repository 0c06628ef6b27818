//! The native part of the Python package. Each function is one call of the public library; the
//! package `battlesim` gives them their names, defaults and documentation.

mod call;
mod environment;
mod errors;
mod exact;
mod experiments;
mod habits;
mod layouts;
mod planes;
mod positions;
mod reports;
mod rules;
mod settings;
mod strategies;
mod weights;

use pyo3::prelude::*;
use std::ffi::OsString;

/// The whole command. It gives the exit status.
#[pyfunction]
fn command(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| battlesim::Command::new().run(args))
}

#[pymodule]
mod native {
    #[pymodule_export]
    use super::{
        command,
        environment::Environment,
        errors::{Error, InputError, StrategyError},
        exact::{Analysis, Optimum, analyze, count, solve},
        experiments::{compare, contest, hide, merge, replay, run, sweep, tune},
        habits::{Habit, equilibrium, learn},
        layouts::{Layouts, place},
        positions::{Positions, aim, record},
        reports::{Report, Results, Standings, SweepResults},
        rules::{Rules, presets},
        strategies::built_in,
        weights::{Weights, train},
    };

    /// The text of `scripts/plot.py`.
    #[pymodule_export]
    const PLOT_SCRIPT: &str = include_str!("../../scripts/plot.py");
}
