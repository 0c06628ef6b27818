//! A child process that is spoken to in lines, and that can neither block us nor fill our memory.

use super::family::Family;
use super::input;
use super::input::Input;
use super::stderr::Stderr;
use crate::base::stop::Stop;
use crate::base::text::spelled_out;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const MAX_LINE: usize = 4096;
const KEPT_LINES: usize = 12;
/// How often a wait looks at the stop flag.
const TICK: Duration = Duration::from_millis(20);
/// How long a child gets to exit, and its last words to arrive.
const MOMENT: Duration = Duration::from_millis(500);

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
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    start: Instant,
    allowance: Duration,
}

impl Deadline {
    pub fn after(allowance: Duration) -> Deadline {
        Deadline { start: Instant::now(), allowance }
    }

    fn time_left(self) -> Duration {
        self.allowance.saturating_sub(self.start.elapsed())
    }

    pub fn has_passed(self) -> bool {
        self.time_left().is_zero()
    }
}

pub(super) struct Process {
    family: Family,
    /// `None` once the child's input is closed.
    input: Option<Input>,
    output: Receiver<Vec<u8>>,
    stderr: Stderr,
    shows_stderr: bool,
    unsent: String,
    unread: Vec<u8>,
    /// The last lines, each behind `>` if sent or `<` if received.
    exchange: VecDeque<(char, String)>,
}

impl Process {
    pub fn spawn(words: &[String], show_stderr: Option<fn(&str)>) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::spawn(&mut command)?;
        let stdin = family.child.stdin.take().expect("it is piped");
        let stdout = family.child.stdout.take().expect("it is piped");
        let stderr = family.child.stderr.take().expect("it is piped");
        Ok(Process {
            family,
            input: Some(input::never_blocking(stdin)?),
            output: chunks_of(stdout)?,
            stderr: Stderr::follow(stderr, show_stderr)?,
            shows_stderr: show_stderr.is_some(),
            unsent: String::new(),
            unread: Vec::new(),
            exchange: VecDeque::new(),
        })
    }

    /// Queues a line that needs no answer. It goes out with the next question.
    pub fn tell(&mut self, line: String) {
        self.unsent.extend([&line, "\n"]);
        self.remember('>', line);
    }

    /// Sends what is queued, and waits for a line.
    pub fn listen(&mut self, deadline: Deadline, stop: &Stop) -> Result<String, Silence> {
        self.flush()?;
        loop {
            if let Some(line) = self.take_line() {
                return Ok(line);
            }
            if self.unread.len() > MAX_LINE {
                return Err(Silence::Endless);
            }
            match self.output.recv_timeout(TICK.min(deadline.time_left())) {
                Ok(chunk) => self.unread.extend(chunk),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(_) if stop.is_requested() => return Err(Silence::Stopped),
                Err(_) if deadline.has_passed() => return Err(Silence::Late),
                // A child of the child may hold the pipe open.
                Err(_) if self.family.has_child_exited() => return Err(Silence::Ended),
                Err(_) => {}
            }
        }
    }

    fn take_line(&mut self) -> Option<String> {
        let end = self.unread.iter().take(MAX_LINE + 1).position(|&byte| byte == b'\n')?;
        let line = text_of(&self.unread[..end]);
        self.unread.drain(..=end);
        self.remember('<', line.clone());
        Some(line)
    }

    /// What it has written since its last whole line.
    pub fn unfinished_line(&self) -> String {
        text_of(&self.unread)
    }

    fn flush(&mut self) -> Result<(), Silence> {
        let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) else {
            return Ok(());
        };
        let written = input.write_all(self.unsent.as_bytes());
        self.unsent.clear();
        match written {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => Err(Silence::NotReading),
            // A child that has gone shows as the end of its output.
            _ => Ok(()),
        }
    }

    /// Whether it has written something that was not asked for.
    pub fn has_said_more(&mut self) -> bool {
        !self.unread.is_empty() || self.output.try_recv().is_ok()
    }

    fn remember(&mut self, direction: char, line: String) {
        if self.exchange.len() == KEPT_LINES {
            self.exchange.pop_front();
        }
        self.exchange.push_back((direction, line));
    }

    /// Sends what is queued, and gives the child a moment to exit by itself.
    pub fn close(mut self) {
        let _ = self.flush();
        self.input = None;
        wait_a_moment(|| self.family.has_child_exited());
        self.family.kill();
        if self.shows_stderr {
            wait_a_moment(|| self.stderr.has_ended());
        }
    }

    /// Kills the child, and gives the last lines exchanged and the end of its standard error.
    pub fn post_mortem(mut self) -> String {
        self.family.kill();
        wait_a_moment(|| self.stderr.has_ended());
        let mut text = String::from("\nThe last lines (> to the bot, < from it):");
        for (direction, line) in &self.exchange {
            text += &format!("\n  {direction} {}", spelled_out(line, 120));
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
fn text_of(line: &[u8]) -> String {
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(line);
    text.trim().to_owned()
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

fn wait_a_moment(mut is_over: impl FnMut() -> bool) {
    let deadline = Deadline::after(MOMENT);
    while !is_over() && !deadline.has_passed() {
        thread::sleep(Duration::from_micros(200));
    }
}
