//! The library's messages in the command's terms.

use crate::base::message::{Mention, Message};
use crate::bots::words::{join, quote};
use std::sync::OnceLock;

static PROGRAM: OnceLock<String> = OnceLock::new();
static ARGUMENTS: OnceLock<Vec<String>> = OnceLock::new();

/// Those that follow the program's name.
pub(super) fn set_arguments(arguments: Vec<String>) {
    let _ = ARGUMENTS.set(arguments);
}

/// The command as it was typed, with the `seed` in place of "random".
pub(super) fn whole_command(seed: u64) -> String {
    let mut words = vec![program().to_owned()];
    for word in ARGUMENTS.get().into_iter().flatten() {
        let is_seed = words.last().is_some_and(|last| last == "--seed");
        words.push(match word.to_lowercase().as_str() {
            "random" if is_seed => seed.to_string(),
            "--seed=random" => format!("--seed={seed}"),
            _ => word.clone(),
        });
    }
    join(&words)
}

/// For a user's own build of the command.
pub(super) fn set_program(name: String) {
    let _ = PROGRAM.set(name);
}

/// What to type to run this program.
pub(super) fn program() -> &'static str {
    PROGRAM.get().map_or("battlesim", String::as_str)
}

/// `--name value`, quoted for a shell.
pub(super) fn flag(name: &str, value: &str) -> String {
    format!("--{name} {}", quote(value))
}

/// The message, with a flag for each setting that it names and a command for each call.
pub(super) fn with_flags(message: &Message) -> String {
    message.render(as_typed)
}

pub(super) fn as_typed(mention: &Mention) -> String {
    let long = |name: &str| name.replace('_', "-");
    match mention {
        Mention::Setting(name) | Mention::Switch(name) => format!("--{}", long(name)),
        Mention::Given(name, value) => flag(&long(name), value),
        Mention::Call(name) => command(name),
    }
}

/// One of our commands, as a message names it.
pub(super) fn command(words: &str) -> String {
    format!("`{} {words}`", program())
}

/// The flag with a space before it, or nothing.
pub(super) fn flag_if_given(name: &str, value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| format!(" {}", flag(name, &value.to_string())))
}
