//! Long work, away from the interpreter.
//!
//! The work has a thread of its own. The calling thread waits without the interpreter lock, and
//! does all that needs Python: signals, progress and users' strategies. So those need not be safe
//! for threads, they see the caller's contexts, and Ctrl-C reaches into them.

use crate::errors::{Error, Result, caught, exception};
use battlesim::{Control, Progress};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Between two looks at the signals and the progress.
const TICK: Duration = Duration::from_millis(50);
/// For work that is cancelled to end, unless it has a file to save.
const PATIENCE: Duration = Duration::from_secs(1);

type Task = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

enum Message {
    Task(Task),
    Done,
}

/// The work's line to the thread that called.
#[derive(Clone)]
pub struct Caller {
    messages: Sender<Message>,
    pub control: Control,
}

impl Caller {
    /// Has that thread do `task`. An exception from it cancels the work, and ends the call.
    pub fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = channel();
        let task = move |py: Python| task(py).map(|value| drop(reply.send(value)));
        drop(self.messages.send(Message::Task(Box::new(task))));
        answer.recv().map_err(|_| battlesim::Error::Cancelled)
    }

    /// Gives each line as a warning from the user's own line, which is two frames up.
    pub fn warn(&self, lines: impl IntoIterator<Item = impl Into<String>>) -> Result<()> {
        for line in lines {
            let line: String = line.into();
            self.ask(move |py| {
                let warn = py.import("warnings")?.getattr("warn")?;
                warn.call1((line, py.get_type::<PyUserWarning>(), 2)).map(drop)
            })?;
        }
        Ok(())
    }
}

/// How a call is followed.
#[derive(Default)]
pub struct Call {
    /// It takes what is done and the total.
    pub progress: Option<Py<PyAny>>,
    /// Whether work that is cancelled must be waited for, however long it takes.
    pub saves: bool,
}

impl Call {
    pub fn make<T: Send + 'static>(
        self,
        py: Python,
        work: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (messages, mut inbox) = channel();
        let latest = Arc::new(Mutex::new(None));
        let noted = latest.clone();
        let control = Control::new().on_progress(move |progress| {
            *noted.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
        });
        let caller = Caller { messages, control: control.clone() };
        // As large as a main thread's, for the searches recurse.
        let worker = std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let ending = caught(|| work(&caller));
            drop(caller.messages.send(Message::Done));
            ending
        })?;
        if let Err(raised) = self.serve(py, &mut inbox, &latest) {
            control.cancel();
            self.wind_down(py, &mut inbox)?;
            return Err(raised);
        }
        let ending = py.detach(|| worker.join());
        ending.map_err(|_| Error::new_err("the work's thread failed"))?.map_err(exception)
    }

    fn serve(
        &self,
        py: Python,
        inbox: &mut Receiver<Message>,
        latest: &Mutex<Option<Progress>>,
    ) -> PyResult<()> {
        let mut reported = Instant::now();
        loop {
            let is_done = match next(py, inbox)? {
                Some(Message::Task(task)) => task(py).map(|()| false)?,
                Some(Message::Done) => true,
                None => false,
            };
            if is_done || reported.elapsed() >= TICK {
                let progress = *latest.lock().unwrap_or_else(PoisonError::into_inner);
                if let (Some(report), Some(progress)) = (&self.progress, progress) {
                    report.call1(py, (progress.done, progress.total))?;
                }
                reported = Instant::now();
            }
            if is_done {
                return Ok(());
            }
        }
    }

    /// Turns tasks down until the work ends. Work that cannot be cancelled is left to end unseen.
    fn wind_down(&self, py: Python, inbox: &mut Receiver<Message>) -> PyResult<()> {
        let start = Instant::now();
        while self.saves || start.elapsed() < PATIENCE {
            if let Some(Message::Done) = next(py, inbox)? {
                break;
            }
        }
        Ok(())
    }
}

/// The next message, if one comes within a tick.
fn next(py: Python, inbox: &mut Receiver<Message>) -> PyResult<Option<Message>> {
    py.check_signals()?;
    Ok(py.detach(move || inbox.recv_timeout(TICK).ok()))
}
