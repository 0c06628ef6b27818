//! The first page of help, which lists the commands by what the user wants.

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

const WHICH_STRATEGY: &str = "Which strategy? hunt or parity is a baseline, tuned is strong and quick, \
                              lookahead is the strongest,\nand adaptive is best against a person.";

pub(super) fn with_groups(command: clap::Command) -> clap::Command {
    let heading = *command.get_styles().get_header();
    let mut groups = String::new();
    for (wish, names) in GROUPS {
        groups += &format!("{heading}{wish}:{heading:#}\n");
        for name in names {
            let about = command.find_subcommand(name).and_then(clap::Command::get_about);
            groups += &format!("  {name:13}{}\n", about.expect("each command has a line"));
        }
        groups += "\n";
    }
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{groups}{WHICH_STRATEGY}\n\n{{all-args}}{{after-help}}"
    );
    let names = GROUPS.iter().flat_map(|(_, names)| *names);
    let command = names
        .fold(command, |command, name| command.mut_subcommand(name, |command| command.hide(true)));
    let program = super::wording::program();
    command
        .help_template(template)
        .override_usage(format!("{program} [OPTIONS]\n       {program} <COMMAND>"))
}
