//! A child's standard error: always read, so that the child never waits, and its end kept.

use crate::base::text::{MOST_OF_A_LINE, excerpt, printable};
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::ChildStderr;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// A longer line is taken in pieces.
const MAX_LINE: u64 = 4096;
const KEPT_LINES: usize = 12;

pub(super) struct Stderr {
    last_lines: Arc<Mutex<VecDeque<String>>>,
    reader: JoinHandle<()>,
}

impl Stderr {
    /// `show` gets each line, made safe for a terminal.
    pub fn follow(pipe: ChildStderr, show: Option<fn(&str)>) -> io::Result<Stderr> {
        let last_lines = Arc::new(Mutex::new(VecDeque::new()));
        let kept = last_lines.clone();
        let reader = thread::Builder::new().spawn(move || {
            let mut pipe = BufReader::new(pipe);
            while let Some(line) = next_line(&mut pipe) {
                if let Some(show) = show {
                    show(&printable(&line));
                }
                let Ok(mut kept) = kept.lock() else { return };
                if kept.len() == KEPT_LINES {
                    kept.pop_front();
                }
                kept.push_back(excerpt(&line, MOST_OF_A_LINE));
            }
        })?;
        Ok(Stderr { last_lines, reader })
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    /// They are safe for a terminal.
    pub fn last_lines(&self) -> VecDeque<String> {
        self.last_lines.lock().map(|lines| lines.clone()).unwrap_or_default()
    }
}

fn next_line(pipe: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    pipe.take(MAX_LINE).read_until(b'\n', &mut bytes).ok()?;
    if bytes.is_empty() {
        return None;
    }
    Some(String::from_utf8_lossy(&bytes).trim_end().replace('\t', "    "))
}
