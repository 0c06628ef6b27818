//! What the system allows us, and how many bots fit in that.

use std::io;

/// A bot's three streams, and the pipe to its watchdog.
const FILES_PER_BOT: u64 = 4;
/// For a bot that a thread is starting, and the pipes of one that it has just ended.
const FILES_PER_THREAD: u64 = 12;
/// For outputs, their locks and their drafts.
const SPARE_FILES: u64 = 16;

/// Raises the soft limit on open files as far as is allowed and of use. Gives the limit, if known.
#[cfg(unix)]
pub(super) fn raise_open_file_limit() -> Option<u64> {
    /// Enough for a dozen bots on each of the most threads.
    const WANTED: u64 = 1 << 16;
    rlimit::increase_nofile_limit(WANTED).ok()
}

/// Other systems have no such limit.
#[cfg(not(unix))]
pub(super) fn raise_open_file_limit() -> Option<u64> {
    None
}

/// The most threads that can each run so many `bots` without running out of files, and at least one.
pub fn most_threads(bots: usize) -> usize {
    if bots == 0 {
        return usize::MAX;
    }
    let Some(limit) = raise_open_file_limit() else { return usize::MAX };
    let open_now = std::fs::read_dir("/dev/fd").map_or(0, Iterator::count) as u64;
    let free = limit.saturating_sub(open_now + SPARE_FILES);
    let per_thread = FILES_PER_BOT * bots as u64 + FILES_PER_THREAD;
    (free / per_thread).max(1) as usize
}

/// Whether the system has run out of files, memory or processes.
pub(super) fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = {
        use rustix::io::Errno;
        [Errno::MFILE, Errno::NFILE, Errno::AGAIN].map(Errno::raw_os_error)
    };
    // ERROR_TOO_MANY_OPEN_FILES, ERROR_NO_SYSTEM_RESOURCES, ERROR_COMMITMENT_LIMIT and
    // ERROR_NOT_ENOUGH_QUOTA of Windows.
    #[cfg(not(unix))]
    let codes = [4, 1450, 1455, 1816];
    error.kind() == io::ErrorKind::OutOfMemory
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}
