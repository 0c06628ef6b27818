//! The standard streams, and signals.

#[cfg(unix)]
mod signals;

use crate::base::error::{Error, Result, failure};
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
        let _ = signals::forward_to(stop.clone());
        #[cfg(windows)]
        let _ = ctrlc::set_handler(|| catch_interrupts().request());
        stop
    })
}

pub(crate) fn interrupted() -> bool {
    INTERRUPT.get().is_some_and(Stop::is_requested)
}

/// Whether the reader of standard output has gone, which is no failure.
pub(crate) fn pipe_closed() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

pub(crate) fn stdout_failed(cause: io::Error) -> Error {
    PIPE_CLOSED.store(cause.kind() == io::ErrorKind::BrokenPipe, Ordering::Relaxed);
    failure!("cannot write to standard output: {cause}")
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
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(stdout_failed)
}

/// Writes a line that is not a result.
pub(crate) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
