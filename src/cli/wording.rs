//! The library's messages in the command's terms.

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
    let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || ",.:=/_-".contains(c));
    if is_plain {
        format!("--{name} {value}")
    } else {
        format!("--{name} '{}'", value.replace('\'', r"'\''"))
    }
}

/// Turns each setting that the library names in backticks into its flag, and each call into its
/// command. Anything else stays as it is.
pub(super) fn with_flags(message: &str) -> String {
    let mut text = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once('`') {
        text += before;
        let named =
            after.split_once('`').and_then(|(name, later)| Some((translated(name)?, later)));
        match named {
            Some((words, later)) => {
                text += &words;
                rest = later;
            }
            None => {
                text.push('`');
                rest = after;
            }
        }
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
    flags.find(|own| own.get_long() == Some(&long))?;
    Some(if value.is_empty() { format!("--{long}") } else { flag(&long, value) })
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
        ] {
            assert_eq!(with_flags(message), expected);
        }
    }
}
