//! A child process that is spoken to in lines, and that can neither block us nor fill our memory.

use crate::base::stop::Stop;
use crate::base::text::{excerpt, joined};
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const MAX_LINE: usize = 4096;
const KEPT_OF_STDERR: usize = 2000;
const KEPT_LINES: usize = 12;
/// How often a wait looks at the stop flag.
const TICK: Duration = Duration::from_millis(20);

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Late,
    NotReading,
    Ended,
    Endless,
    Stopped,
}

pub(super) struct Process {
    child: Child,
    is_killed: bool,
    /// `None` once the child's input is closed.
    input: Option<ChildStdin>,
    output: Receiver<Vec<u8>>,
    unsent: String,
    unread: Vec<u8>,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
    /// The last lines, each behind `>` if sent or `<` if received.
    exchange: VecDeque<(char, String)>,
}

impl Process {
    pub fn spawn(words: &[String]) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, whatever it starts can be killed with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), errors) = pipes.expect("all three streams are piped");

        // A child that has stopped reading must not block us.
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&stdin, true).inspect_err(|_| kill(&mut child))?;
        let (received, output) = mpsc::sync_channel(4);
        let stderr = Arc::new(Mutex::new(Vec::new()));
        let tail = stderr.clone();
        let keep_tail = move |chunk: &[u8]| {
            tail.lock().is_ok_and(|mut tail| {
                tail.extend_from_slice(chunk);
                let excess = tail.len().saturating_sub(KEPT_OF_STDERR);
                tail.drain(..excess);
                true
            })
        };
        let threads =
            background(move || drain(stdout, |chunk| received.send(chunk.to_vec()).is_ok()))
                .and_then(|_| background(move || drain(errors, keep_tail)));
        let stderr_reader = threads.inspect_err(|_| kill(&mut child))?;
        let (unsent, unread, exchange) = Default::default();
        Ok(Process {
            child,
            is_killed: false,
            input: Some(stdin),
            output,
            unsent,
            unread,
            stderr,
            stderr_reader,
            exchange,
        })
    }

    /// Queues a line that needs no answer. It goes out with the next question.
    pub fn tell(&mut self, line: String) {
        self.unsent.extend([&line, "\n"]);
        self.remember('>', line);
    }

    /// Sends what is queued, and waits for a line.
    pub fn listen(&mut self, deadline: Instant, stop: &Stop) -> Result<String, Silence> {
        self.flush()?;
        loop {
            if let Some(end) = self.unread.iter().take(MAX_LINE + 1).position(|&byte| byte == b'\n')
            {
                let line = String::from_utf8_lossy(&self.unread[..end]).trim().to_owned();
                self.unread.drain(..=end);
                self.remember('<', line.clone());
                return Ok(line);
            }
            if self.unread.len() > MAX_LINE {
                return Err(Silence::Endless);
            }
            match self
                .output
                .recv_timeout(TICK.min(deadline.saturating_duration_since(Instant::now())))
            {
                Ok(chunk) => self.unread.extend(chunk),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(_) if stop.is_requested() => return Err(Silence::Stopped),
                Err(_) if Instant::now() >= deadline => return Err(Silence::Late),
                // A child of the child may hold the pipe open.
                Err(_) if self.has_exited() => return Err(Silence::Ended),
                Err(_) => {}
            }
        }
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

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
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
        wait_briefly(Duration::from_millis(500), || self.has_exited());
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            kill(&mut self.child);
        }
    }

    /// Kills the child, and gives the last lines exchanged and the end of its standard error.
    pub fn post_mortem(mut self) -> String {
        self.kill();
        wait_briefly(Duration::from_millis(200), || self.stderr_reader.is_finished());
        let lines =
            self.exchange.iter().map(|(way, line)| format!("\n  {way} {}", excerpt(line, 120)));
        let mut text = format!("\nThe last lines (> to the bot, < from it):{}", joined(lines, ""));
        let stderr = self.stderr.lock().map(|tail| String::from_utf8_lossy(&tail).into_owned());
        let lines: Vec<_> = stderr.iter().flat_map(|text| text.lines()).collect();
        if !lines.is_empty() {
            let last = lines[lines.len().saturating_sub(KEPT_LINES)..].iter();
            let last = last.map(|line| format!("\n  {}", excerpt(line, 200)));
            text += &format!("\nThe end of its standard error:{}", joined(last, ""));
        }
        text
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn background(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(work)
}

/// Hands `take` all that comes, for as long as it wants more.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 1 << 14];
    loop {
        match pipe.read(&mut buffer) {
            Ok(count @ 1..) if take(&buffer[..count]) => {}
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

fn wait_briefly(most: Duration, mut is_over: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_over() && start.elapsed() < most {
        thread::sleep(Duration::from_micros(200));
    }
}

fn kill(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}
