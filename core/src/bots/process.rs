//! A child process that is spoken to in lines, and that can neither block us nor fill our memory.

use super::input::{self, Input};
use super::process_tree::{ProcessTree, SpawnError};
use super::stderr::Stderr;
use crate::base::stop::Stop;
use crate::base::text::spelled_out;
use std::collections::VecDeque;
use std::fmt::{Display, Write as _};
use std::io::{self, Read, Write};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The most characters of a line of the exchange that a report shows.
const MOST_SHOWN: usize = 120;
const MAX_LINE: usize = 4096;
const KEPT_LINES: usize = 12;
/// How often a wait looks at the stop flag.
const TICK: Duration = Duration::from_millis(20);
/// How often a wait looks for room in the child's input, while lines are left to send.
const SHORT_TICK: Duration = Duration::from_millis(1);
/// How long a child gets to exit, and its last words to arrive.
pub(super) const MOMENT: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Late,
    NotReading,
    Ended,
    Endless,
    Stopped,
}

/// The end of a wait. It is no `Instant`, for an allowance may reach beyond any.
pub(super) struct Deadline {
    start: Instant,
    allowance: Duration,
}

impl Deadline {
    pub fn after(allowance: Duration) -> Deadline {
        Deadline { start: Instant::now(), allowance }
    }

    fn time_left(&self) -> Duration {
        self.allowance.saturating_sub(self.start.elapsed())
    }

    pub fn time_taken(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn has_passed(&self) -> bool {
        self.time_left().is_zero()
    }
}

pub(super) struct Process {
    tree: ProcessTree,
    /// `None` once the child's input is closed.
    input: Option<Input>,
    output: Receiver<Vec<u8>>,
    stderr: Stderr,
    shows_stderr: bool,
    unsent: Vec<u8>,
    received: Vec<u8>,
    /// How much of `received` has been taken as lines.
    taken: usize,
    /// The last lines, each behind `>` if sent or `<` if received.
    exchange: VecDeque<(char, String)>,
}

impl Process {
    pub fn spawn(
        mut command: Command,
        show_stderr: Option<fn(&str)>,
    ) -> Result<Process, SpawnError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::spawn(&mut command)?;
        let stdin = tree.child.stdin.take().expect("it is piped");
        let stdout = tree.child.stdout.take().expect("it is piped");
        let stderr = tree.child.stderr.take().expect("it is piped");
        Ok(Process {
            tree,
            input: Some(input::never_blocking(stdin).map_err(SpawnError::System)?),
            output: chunks_of(stdout).map_err(SpawnError::System)?,
            stderr: Stderr::follow(stderr, show_stderr).map_err(SpawnError::System)?,
            shows_stderr: show_stderr.is_some(),
            unsent: Vec::new(),
            received: Vec::new(),
            taken: 0,
            exchange: VecDeque::new(),
        })
    }

    /// Queues a line. It goes out with the next wait.
    pub fn tell(&mut self, line: impl Display) {
        let mut text = self.spare_line();
        write!(text, "{line}").expect("a string takes any text");
        self.unsent.extend_from_slice(text.as_bytes());
        self.unsent.push(b'\n');
        self.exchange.push_back(('>', text));
    }

    /// Sends the few lines that are queued, which a child that reads has room for, and waits for one.
    pub fn ask(&mut self, deadline: &mut Deadline, stop: &Stop) -> Result<String, Silence> {
        self.send();
        if !self.unsent.is_empty() {
            return Err(Silence::NotReading);
        }
        self.listen(deadline, stop).map(str::to_owned)
    }

    /// Waits for a line, and meanwhile sends what is queued, which may be more than a pipe holds.
    pub fn listen(&mut self, deadline: &mut Deadline, stop: &Stop) -> Result<&str, Silence> {
        loop {
            let unread = self.unread();
            match unread.iter().take(MAX_LINE + 1).position(|&byte| byte == b'\n') {
                Some(length) => return Ok(self.take_line(length)),
                None if unread.len() > MAX_LINE => return Err(Silence::Endless),
                None => self.receive(deadline, stop)?,
            }
        }
    }

    /// Waits for more output, for a tick at most.
    fn receive(&mut self, deadline: &mut Deadline, stop: &Stop) -> Result<(), Silence> {
        self.send();
        let tick = if self.unsent.is_empty() { TICK } else { SHORT_TICK };
        let wait_start = Instant::now();
        let received = self.output.recv_timeout(tick.min(deadline.time_left()));
        // So long a wait means that we were suspended, as by Ctrl-Z. That is not the child's time.
        if wait_start.elapsed() > MOMENT {
            deadline.allowance = deadline.allowance.saturating_add(wait_start.elapsed());
        }
        match received {
            Ok(chunk) => {
                self.received.drain(..self.taken);
                self.taken = 0;
                self.received.extend(chunk);
                Ok(())
            }
            Err(RecvTimeoutError::Disconnected) => Err(Silence::Ended),
            Err(_) if stop.is_requested() => Err(Silence::Stopped),
            Err(_) if deadline.has_passed() => Err(Silence::Late),
            // A child of the child may hold the pipe open.
            Err(_) if self.tree.has_child_exited() => Err(Silence::Ended),
            Err(_) => Ok(()),
        }
    }

    fn unread(&self) -> &[u8] {
        &self.received[self.taken..]
    }

    fn take_line(&mut self, length: usize) -> &str {
        let mut text = self.spare_line();
        push_text(&mut text, &self.unread()[..length]);
        self.taken += length + 1;
        self.exchange.push_back(('<', text));
        &self.exchange[self.exchange.len() - 1].1
    }

    /// What it has written since its last whole line.
    pub fn unfinished_line(&self) -> String {
        let mut text = String::new();
        push_text(&mut text, self.unread());
        text
    }

    /// Sends as much of what is queued as the child has room for.
    pub fn send(&mut self) {
        let Some(input) = &mut self.input else { return };
        while !self.unsent.is_empty() {
            match input.write(&self.unsent) {
                Ok(count @ 1..) => drop(self.unsent.drain(..count)),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return,
                // A child that has gone shows as the end of its output.
                _ => self.unsent.clear(),
            }
        }
    }

    /// Whether it has written something that was not asked for.
    pub fn has_said_more(&mut self) -> bool {
        !self.unread().is_empty() || self.output.try_recv().is_ok()
    }

    /// Whether a child whose output has ended was asked to end, as by Ctrl-C.
    pub fn was_interrupted(&mut self) -> bool {
        wait_until(MOMENT, || self.tree.has_child_exited());
        self.tree.exit_status().is_some_and(is_interrupt)
    }

    /// An empty string for the next line of the exchange: the oldest one's, which saves allocating.
    fn spare_line(&mut self) -> String {
        if self.exchange.len() < KEPT_LINES {
            return String::new();
        }
        let (_, mut text) = self.exchange.pop_front().unwrap_or_default();
        text.clear();
        text
    }

    /// Sends what is queued, and gives the child a moment to exit by itself.
    pub fn close(mut self) {
        self.send();
        self.input = None;
        wait_until(MOMENT, || self.tree.has_child_exited());
        self.tree.kill();
        if self.shows_stderr {
            wait_until(MOMENT, || self.stderr.has_ended());
        }
    }

    /// Has a post mortem show the end of these lines, in place of the last that were exchanged.
    pub fn recall(&mut self, lines: &[(char, String)]) {
        self.exchange = lines[lines.len().saturating_sub(KEPT_LINES)..].iter().cloned().collect();
    }

    /// Kills the child, and gives the last lines exchanged and the end of its standard error.
    pub fn post_mortem(mut self) -> String {
        self.tree.kill();
        wait_until(MOMENT, || self.stderr.has_ended());
        let mut text = String::from("\nThe last lines (> to the bot, < from it):");
        for (direction, line) in &self.exchange {
            text += &format!("\n  {direction} {}", spelled_out(line, MOST_SHOWN));
        }
        let last_lines = self.stderr.last_lines();
        if !last_lines.is_empty() {
            text += "\nThe end of its standard error:";
        }
        for line in last_lines {
            text += &format!("\n  {line}");
        }
        text
    }
}

/// Some runtimes put a byte-order mark before their first line.
fn push_text(text: &mut String, line: &[u8]) {
    text.push_str(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim());
}

/// Reads on another thread, and no further ahead than a few chunks.
fn chunks_of(mut pipe: ChildStdout) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, chunks) = mpsc::sync_channel(4);
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 14];
        loop {
            match pipe.read(&mut buffer) {
                Ok(count @ 1..) if sender.send(buffer[..count].to_vec()).is_ok() => {}
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })?;
    Ok(chunks)
}

/// Waits until `is_over`, and no longer than `most`.
pub(super) fn wait_until(most: Duration, mut is_over: impl FnMut() -> bool) {
    let deadline = Deadline::after(most);
    while !is_over() && !deadline.has_passed() {
        thread::sleep(Duration::from_micros(200));
    }
}

/// By SIGHUP, SIGINT or SIGTERM. A shell, and many a handler, exits with 128 plus the signal.
#[cfg(unix)]
fn is_interrupt(status: ExitStatus) -> bool {
    use rustix::process::Signal;
    use std::os::unix::process::ExitStatusExt;

    let signal = status.signal().or(status.code().map(|code| code - 128));
    [Signal::HUP, Signal::INT, Signal::TERM].iter().any(|known| Some(known.as_raw()) == signal)
}

#[cfg(not(unix))]
fn is_interrupt(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT as i32)
}
