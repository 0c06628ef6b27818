//! What `lookahead` has learned.

use crate::errors::guarded;
use crate::pickling::{Reduced, reduced};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, eq, from_py_object, module = "_battlesim.native")]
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

    #[staticmethod]
    fn restore(text: &str) -> PyResult<Weights> {
        Weights::from_json(text)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Weights>(py, (self.to_json(),))
    }

    fn name(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn save(&self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        py.detach(|| guarded(|| if overwrite { self.0.save_over(path) } else { self.0.save(path) }))
    }
}
