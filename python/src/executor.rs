//! A `concurrent.futures.Executor`, as the library takes one.

use crate::call::Caller;
use crate::errors::Result;
use crate::pickling::{from_json, to_json};
use battlesim::{PendingTask, Task};
use pyo3::prelude::*;
use std::sync::Arc;

#[derive(FromPyObject)]
pub struct ExecutorSpec {
    tasks: u64,
    /// It takes a task as JSON. It gives a function that waits a moment for the results as JSON.
    submit: Py<PyAny>,
}

impl ExecutorSpec {
    pub fn executor(self, caller: &Caller) -> Executor {
        Executor { tasks: self.tasks, submit: Arc::new(self.submit), caller: caller.clone() }
    }
}

pub struct Executor {
    tasks: u64,
    submit: Arc<Py<PyAny>>,
    caller: Caller,
}

impl battlesim::Executor for Executor {
    fn tasks(&self) -> u64 {
        self.tasks
    }

    fn submit(&self, task: &Task) -> Result<PendingTask> {
        let (submit, task, caller) = (self.submit.clone(), to_json(task), self.caller.clone());
        let poll = Arc::new(caller.ask(move |py| submit.call1(py, (task,)))?);
        Ok(Box::new(move || {
            let poll = poll.clone();
            caller.ask(move |py| {
                let text: Option<String> = poll.call0(py)?.extract(py)?;
                text.as_deref().map(from_json).transpose()
            })
        }))
    }
}
