//! What to start as a bot, which files it is made of, and how long it may take.

use super::words;
use crate::base::error::{Result, refuse};
use crate::base::text::{digest, joined, quoted};
use crate::strategies::bot_log::SharedBotLog;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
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
    /// Where it starts, if not in our own folder.
    folder: Option<PathBuf>,
    /// The program and its arguments.
    words: Vec<String>,
    pub(super) options: BotOptions,
    pub(super) log: SharedBotLog,
}

impl Program {
    /// `command` is split into words as a shell would split it, and no shell runs it. It may begin
    /// with `cd FOLDER &&`.
    pub fn new(command: &str, options: BotOptions) -> Result<Program> {
        let Some(words) = words::split(command) else {
            refuse!("the bot command {} has a quote that is not closed", quoted(command));
        };
        let (folder, words) = match &words[..] {
            [cd, folder, and, rest @ ..] if cd == "cd" && and == "&&" => {
                (Some(folder.into()), rest)
            }
            all => (None, all),
        };
        if words.is_empty() {
            refuse!("a bot needs a command, as in \"bot:python3 bot.py\"");
        }
        let log = SharedBotLog::default();
        Ok(Program { command: command.into(), folder, words: words.into(), options, log })
    }

    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(self.program());
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// A relative path starts from the bot's folder, which not every system would take it to do.
    fn program(&self) -> PathBuf {
        let program = Path::new(&self.words[0]);
        let folder = self.folder.as_ref().filter(|_| program.components().count() > 1);
        let absolute = folder.and_then(|folder| std::path::absolute(folder.join(program)).ok());
        absolute.unwrap_or_else(|| program.into())
    }

    /// What its identity covers: the words of the command, and the contents of each argument that
    /// is a file, or else of the program itself. Files hold digests of this, so it may never change.
    pub(super) fn definition(&self) -> String {
        let mut files = self.existing_files(self.words[1..].iter().map(String::as_str));
        if files.is_empty() {
            files.extend(self.executable());
        }
        let contents = files.iter().filter_map(|path| file_digest(path));
        let mut definition = format!("{}\n{}", self.words.join("\0"), joined(contents, " "));
        definition.extend(self.folder.as_ref().map(|folder| format!("\n{}", folder.display())));
        definition
    }

    /// The program, and each file that is an argument or follows an `=` in one.
    pub(super) fn input_files(&self) -> Vec<PathBuf> {
        let arguments = self.words[1..].iter().map(String::as_str);
        let values = arguments.clone().filter_map(|argument| Some(argument.split_once('=')?.1));
        self.executable().into_iter().chain(self.existing_files(arguments.chain(values))).collect()
    }

    /// The file that the system would run, if there is one.
    fn executable(&self) -> Option<PathBuf> {
        #[cfg(not(target_family = "wasm"))]
        if let Ok(path) = which::which(self.program()) {
            return Some(path);
        }
        // A file that may not be run yet is a student's work all the same.
        self.existing_files([self.words[0].as_str()]).pop()
    }

    fn existing_files<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<PathBuf> {
        let folder = self.folder.clone().unwrap_or_default();
        names.into_iter().map(|name| folder.join(name)).filter(|path| path.is_file()).collect()
    }
}

/// `None` for a file that we may not read.
fn file_digest(path: &Path) -> Option<String> {
    let bytes = BufReader::new(File::open(path).ok()?).bytes();
    Some(digest(bytes.map_while(Result::ok)))
}
