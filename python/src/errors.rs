//! The library's errors as exceptions.

use battlesim::Mention;
use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

create_exception!(battlesim, InputError, PyValueError, "An argument or an input file is wrong.");
create_exception!(battlesim, Error, PyRuntimeError, "The input was fine, but the work failed.");
create_exception!(battlesim, StrategyError, Error, "A strategy broke the rules, or a bot failed.");

pub type Result<T> = std::result::Result<T, battlesim::Error>;

pub fn exception(error: battlesim::Error) -> PyErr {
    match error {
        battlesim::Error::Strategy(message) => StrategyError::new_err(message),
        error if error.is_bad_input() => InputError::new_err(error.message().render(keyword)),
        error => Error::new_err(error.to_string()),
    }
}

/// A setting of the library as it is written in a call from Python.
fn keyword(mention: &Mention) -> String {
    match mention {
        Mention::Switch(name) => format!("`{name}=True`"),
        Mention::Setting(name) => format!("`{name}=`"),
        Mention::Call(name) => format!("`battlesim.{name}`"),
        Mention::Given(name, value) => match (*name, value.split_once('=')) {
            ("column", Some((ours, theirs))) => format!("`columns={{{ours:?}: {theirs:?}}}`"),
            ("where", Some((column, kept))) => format!("`where={{{column:?}: {kept:?}}}`"),
            ("board" | "fleet" | "turns" | "salvo", _) => format!("`Rules({name}={value:?})`"),
            ("count_from", _) => format!("`{name}={value}`"),
            _ => format!("`{name}={value:?}`"),
        },
    }
}

/// Does `work`, and turns a panic into an error.
pub fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(battlesim::Error::Failed("battlesim met a bug of its own; please report it".into()))
    })
}

/// Does quick `work` on this thread.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> PyResult<T> {
    caught(work).map_err(exception)
}
