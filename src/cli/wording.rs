//! The library's messages in the command's terms.

use crate::bots::words::quote;
use clap::CommandFactory;
use std::sync::OnceLock;

static PROGRAM: OnceLock<String> = OnceLock::new();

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

/// Turns each setting that the library names in backticks into its flag, and each call into its
/// command. Other people's words stay as they are: they come in quotes, or on indented lines.
pub(super) fn with_flags(message: &str) -> String {
    let line =
        |line: &str| if line.starts_with("  ") { line.into() } else { line_with_flags(line) };
    message.split_inclusive('\n').map(line).collect()
}

fn line_with_flags(line: &str) -> String {
    let mut text = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(['`', '\'']) {
        text += &rest[..start];
        let (mark, after) = rest[start..].split_at(1);
        let is_apostrophe = text.ends_with(char::is_alphanumeric);
        rest = match after.split_once(mark).filter(|_| !is_apostrophe) {
            Some((inner, later)) => {
                let words = if mark == "`" { translated(inner) } else { None };
                text += &words.unwrap_or_else(|| format!("{mark}{inner}{mark}"));
                later
            }
            None => {
                text += mark;
                after
            }
        };
    }
    text + rest
}

fn translated(named: &str) -> Option<String> {
    let (name, value) = named.split_once(' ').unwrap_or((named, ""));
    let root = super::Cli::command();
    if root.find_subcommand(name).is_some() {
        return Some(format!("`{} {named}`", program()));
    }
    let long = name.replace('_', "-");
    let mut flags = root.get_subcommands().flat_map(|command| command.get_arguments());
    flags.find(|flag| flag.get_long() == Some(&long))?;
    Some(if value.is_empty() { format!("--{long}") } else { flag(&long, value) })
}

/// The flag with a space before it, or nothing.
pub(super) fn flag_if_given(name: &str, value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| format!(" {}", flag(name, &value.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_become_flags_and_other_text_stays() {
        for (message, expected) in [
            ("add `overwrite`, or `per_game FILE`", "add --overwrite, or --per-game FILE"),
            ("`column shots=my moves`", "--column 'shots=my moves'"),
            ("`analyze` estimates it", "`battlesim analyze` estimates it"),
            (
                "it said 'a`b', and `nothing`; add `resume`",
                "it said 'a`b', and `nothing`; add --resume",
            ),
            ("the bot's 'no `seed`'; its run's `seed`", "the bot's 'no `seed`'; its run's --seed"),
            ("it wrote:\n  missing `seed`\nset `seed`", "it wrote:\n  missing `seed`\nset --seed"),
        ] {
            assert_eq!(with_flags(message), expected);
        }
    }
}
