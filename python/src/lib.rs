//! The native part of the Python package. Each function is one call of the public library; the
//! package `battlesim` gives them their names, defaults and documentation.

mod call;
mod constants;
mod environment;
mod errors;
mod exact;
mod executor;
mod experiments;
mod games;
mod habits;
mod layouts;
mod limits;
mod observation;
mod pickling;
mod planes;
mod positions;
mod reports;
mod review;
mod rules;
mod searches;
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

/// A number such as `10k`, as the command reads it.
#[pyfunction]
fn whole_number(text: &str) -> Option<u64> {
    battlesim::whole_number(text.trim())
}

#[pymodule]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        command,
        environment::Environment,
        errors::{Error, InputError, StrategyError},
        exact::{Analysis, Optimum, Question, analyze, ask, chances, count, draw_layouts, solve},
        experiments::{compare, contest, merge, play_task, run, sweep},
        games::{aim, place, record, replay},
        habits::Habit,
        layouts::Layouts,
        limits::{BestChance, Bounds, WorstCase, solve_bounds, solve_within, solve_worst},
        positions::Positions,
        reports::{Report, Results, Standings, SweepResults, html_report},
        review::review,
        rules::{Rules, presets},
        searches::{equilibrium, hide, learn, train, tune},
        strategies::built_in,
        weights::Weights,
        whole_number,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::constants::add_to(module)
    }
}
