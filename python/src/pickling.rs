//! What `pickle` and `copy` need of the native classes.

use crate::errors::InputError;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What `__reduce__` gives: a function that rebuilds the object, and its arguments.
pub type Reduced<'py> = PyResult<Bound<'py, PyAny>>;

/// Has an object rebuilt by the static method `restore` of its class, from a tuple of `arguments`.
pub fn reduced<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py>,
) -> Reduced<'py> {
    (py.get_type::<Class>().getattr("restore")?, arguments).into_bound_py_any(py)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|cause| {
        InputError::new_err(format!("the pickle is damaged, or of another battlesim: {cause}"))
    })
}
