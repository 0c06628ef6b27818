//! What to start as a bot, and how long it may take.

use super::words::{self, Backslash};
use crate::base::error::{Result, refuse};
use crate::base::text::quoted;
use std::time::Duration;

/// How long a bot may take, and who hears its standard error.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BotOptions {
    /// For each answer: 5 seconds at first.
    pub move_time: Duration,
    /// Until it is ready: 20 seconds at first.
    pub start_time: Duration,
    /// Gets each line of its standard error, made safe for a terminal.
    pub show_stderr: Option<fn(&str)>,
}

impl Default for BotOptions {
    fn default() -> BotOptions {
        BotOptions {
            move_time: Duration::from_secs(5),
            start_time: Duration::from_secs(20),
            show_stderr: None,
        }
    }
}

/// What to start.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) command: String,
    pub(super) words: Vec<String>,
    pub(super) options: BotOptions,
}

impl Program {
    /// `command` is split into words as a shell would split it, and no shell runs it.
    pub fn new(command: &str, options: BotOptions) -> Result<Program> {
        match words::split(command, Backslash::HERE) {
            None => refuse!("the bot command {} has a quote that is not closed", quoted(command)),
            Some(words) if words.is_empty() => {
                refuse!("a bot needs a command, as in \"bot:python3 bot.py\"")
            }
            Some(words) => Ok(Program { command: command.into(), words, options }),
        }
    }
}
