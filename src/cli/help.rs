//! The layout of the help, which groups commands and flags by what the user wants to do.

use clap::{Arg, Command};

const GROUPS: [(&str, &[&str]); 7] = [
    (
        "Find the better strategy",
        &["run", "sweep", "compare", "duel", "tournament", "merge", "report"],
    ),
    ("Look at single games", &["replay", "place"]),
    ("Get exact answers", &["count", "analyze", "solve"]),
    ("Make a strategy stronger", &["review", "tune", "train", "bot"]),
    ("Study hiding", &["hide", "learn", "equilibrium"]),
    ("Play", &["play", "host", "join", "serve"]),
    ("Look things up", &["strategies", "presets", "example", "completions"]),
];

/// The commands that have too many flags for one list. So has the top level, which is `run` too.
const LONG_COMMANDS: [&str; 4] = ["run", "sweep", "duel", "tournament"];

/// The headings for their flags. Those of the rules and of bots have their own in every command.
const HEADINGS: [(&str, &str); 4] = [
    (
        "What to play",
        "vary games strategy placer seed fleet-a fleet-b placer-a placer-b each own-folder gauntlet",
    ),
    ("Precision", "adjust until-precision until-decided margin"),
    ("Saving", "output report resume overwrite vouch per-game shard log"),
    ("What to print", "format within baseline change ratings lengths"),
];

const WHICH_STRATEGY: &str = "Which strategy should you use? hunt and parity are simple baselines. \
                              tuned is strong and quick.\nlookahead is the strongest, and adaptive \
                              is the best against a person.";

const NO_COMMAND: &str = "Without a command, battlesim does `run`, whose flags are below. \
                          For the flags of another\ncommand, add --help to it.";

pub(super) fn with_groups(command: Command) -> Command {
    let heading = *command.get_styles().get_header();
    let mut groups = String::new();
    for (wish, names) in GROUPS {
        groups += &format!("{heading}{wish}:{heading:#}\n");
        for name in names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            groups += &format!("  {name:13}{}\n", about.expect("each command has a line"));
        }
        groups += "\n";
    }
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{groups}{WHICH_STRATEGY}\n\n{NO_COMMAND}\n\n{{all-args}}{{after-help}}"
    );
    let names = GROUPS.iter().flat_map(|(_, names)| *names);
    let command = names.fold(command, |command, name| command.mut_subcommand(name, own_page));
    let program = super::wording::program();
    with_headings(command)
        .help_template(template)
        .override_usage(format!("{program} [OPTIONS]\n       {program} <COMMAND>"))
}

/// Takes a command out of clap's own list, and opens its help with its whole description.
fn own_page(mut command: Command) -> Command {
    // With a long description, clap would spread every flag over three lines or more.
    if let Some(description) = command.get_long_about().cloned() {
        command = command.about(description).long_about(None);
    }
    if LONG_COMMANDS.contains(&command.get_name()) {
        command = with_headings(command);
    }
    command.hide(true)
}

fn with_headings(command: Command) -> Command {
    // A run and a sweep share their flags, and each refuses one of them with the reason.
    let refused = if command.get_name() == "sweep" { "per-game" } else { "change" };
    command.mut_args(|flag: Arg| {
        let Some(name) = flag.get_long() else { return flag };
        let is_refused = name == refused;
        match HEADINGS.iter().find(|(_, names)| names.split(' ').any(|other| other == name)) {
            Some(&(heading, _)) => flag.help_heading(heading).hide(is_refused),
            None => flag,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    #[test]
    fn every_flag_of_a_long_command_has_a_heading() {
        let top = with_groups(crate::cli::Cli::command());
        let commands = LONG_COMMANDS.map(|name| top.find_subcommand(name).unwrap());
        for command in commands.into_iter().chain([&top]) {
            let loose = command.get_arguments().filter(|flag| flag.get_help_heading().is_none());
            assert_eq!(Vec::from_iter(loose.filter_map(Arg::get_long)), ["threads"], "{command}");
        }
    }
}
