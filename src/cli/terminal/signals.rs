//! The signals that ask us to end.

use crate::base::stop::Stop;
use crate::system::output::pipe::{give_up_pipes_after, has_room_within};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::ffi::c_int;
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

/// How long a standard stream may stay full after an interrupt.
const GRACE: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(100);
const INTERRUPTED: c_int = 130;

/// Makes the signals request `stop`, except those that we were started to ignore, as by `nohup`.
/// `warn_of_pipe` hears of each output that is then given up, because nothing reads it.
pub(super) fn forward_to(stop: Stop, warn_of_pipe: fn(&Path)) -> io::Result<()> {
    give_up_pipes_after(stop.clone(), warn_of_pipe);
    let no_signals_yet: [c_int; 0] = [];
    let mut signals = Signals::new(no_signals_yet)?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        if signals.forever().next().is_some() {
            stop.request();
            exit_once_stuck();
        }
    })?;
    // Only now, for a signal that is caught with nobody to hear of it would be lost.
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        if !is_ignored(signal) {
            handle.add_signal(signal)?;
        }
    }
    Ok(())
}

/// Work may take its time to save and sum up, but not to wait for a reader who does not read.
fn exit_once_stuck() -> ! {
    while has_room_within(io::stdout(), GRACE) && has_room_within(io::stderr(), GRACE) {
        thread::sleep(TICK);
    }
    signal_hook::low_level::exit(INTERRUPTED)
}

/// Neither the standard library nor `signal_hook` can ask this.
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
