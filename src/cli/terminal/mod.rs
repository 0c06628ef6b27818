//! The standard streams, and signals.

#[cfg(unix)]
mod signals;

use crate::base::control::Control;
use crate::base::error::{Result, failure};
use crate::base::stop::Stop;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPT: OnceLock<Stop> = OnceLock::new();
static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C, SIGTERM and SIGHUP set this flag instead of ending the process.
pub(crate) fn catch_interrupts() -> &'static Stop {
    INTERRUPT.get_or_init(|| {
        let stop = Stop::default();
        // Without a handler the signals end the process, which is all that could be done anyway.
        #[cfg(unix)]
        let _ = signals::forward_to(stop.clone(), warn_of_pipe);
        #[cfg(windows)]
        let _ = ctrlc::set_handler(|| catch_interrupts().request());
        stop
    })
}

#[cfg(unix)]
fn warn_of_pipe(path: &std::path::Path) {
    note(&format!("warning: nothing is reading {}, so it is left incomplete.", path.display()));
}

/// As [`catch_interrupts`], for a call of the library.
pub(crate) fn control() -> Control {
    let mut control = Control::new();
    control.stop = catch_interrupts().clone();
    control
}

pub(crate) fn interrupted() -> bool {
    INTERRUPT.get().is_some_and(Stop::is_requested)
}

/// Whether the reader of standard output has gone, which is no failure.
pub(crate) fn pipe_closed() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

/// Standard output, which notes when its reader has gone.
pub(crate) struct Stdout;

impl Stdout {
    fn noted<T>(outcome: io::Result<T>) -> io::Result<T> {
        if outcome.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            PIPE_CLOSED.store(true, Ordering::Relaxed);
        }
        outcome
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Stdout::noted(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Stdout::noted(io::stdout().flush())
    }
}

pub(crate) fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Whether results may be coloured.
pub(crate) fn has_colour() -> bool {
    wants_colour() && obeys_escapes()
}

/// Whether standard output is a terminal that obeys escape codes, where others would print them.
pub(crate) fn obeys_escapes() -> bool {
    // A Windows console has to be asked to, which this does.
    #[cfg(windows)]
    if !ratatui::crossterm::ansi_support::supports_ansi() {
        return false;
    }
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdout().is_terminal() && !is_dumb
}

/// Writes results.
pub(crate) fn print(text: &str) -> Result<()> {
    let written = Stdout.write_all(text.as_bytes()).and_then(|()| Stdout.flush());
    written.map_err(|cause| failure!("cannot write to standard output: {cause}"))
}

/// Writes a line that is not a result.
pub(crate) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
