//! Random small rules, through every command and every format.
//!
//! A command may succeed, or refuse with status 2. Each command that it suggests must succeed.

use crate::support::*;
use battlesim::{Rng, Strategy};
use std::collections::BTreeSet;

const FORMATS: [&str; 5] = ["table", "csv", "json", "markdown", "latex"];

/// The commands that take rules and a format. Later ones read the files of earlier ones.
const COMMANDS: [&str; 19] = [
    "run --games 20 --strategy FIRST,SECOND --placer PLACER --output NEW.csv",
    "run --games 20 --strategy FIRST --adjust",
    "sweep --games 10 --strategy FIRST --vary placer=uniform,edge --report NEW-sweep.html",
    "replay --game 2 --strategy FIRST --placer PLACER",
    "replay --game 3 --strategy random --adjust",
    "review --games 4 --strategy FIRST --against hunt --placer PLACER --standard-error 2",
    "review shots.csv --against density --standard-error 2",
    "place --games 5 --placer PLACER",
    "count",
    "analyze --strategy FIRST",
    "analyze shots.csv",
    "solve shots.csv",
    "tune --games 2k --plain",
    "hide --games 300 --layouts 2 --strategy hunt --output NEW-hidden.csv",
    "learn layouts.csv --output NEW-habit.json",
    "equilibrium --games 2k",
    "train --games 2k --output NEW-weights.json",
    "duel FIRST SECOND --games 4 --log NEW.log",
    "tournament FIRST SECOND copy=hunt --games 4 --report NEW-class.html",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.index(choices.len())]
}

fn random_rules(rng: &mut Rng) -> String {
    let flags: [(&str, &[&str]); 6] = [
        ("board", &["1x5", "7x1", "2x3", "2", "4x2", "3x2"]),
        ("fleet", &["1", "2", "1,1", "2,1", "2,2", "3,1", "'Big One:2,Sub:1'", "1,1,1"]),
        ("touch", &["any", "any", "corners", "none"]),
        ("reveal", &["hits", "sinks", "names", "wrecks", "ships", "labels"]),
        ("turns", &["alternate", "rounds", "rounds", "streak"]),
        ("salvo", &["1", "1", "2", "4", "7", "ships"]),
    ];
    flags.map(|(flag, values)| format!("--{flag} {}", pick(rng, values))).join(" ")
}

fn name_of(command: &str) -> &str {
    command.split(' ').next().unwrap()
}

/// Runs `line`, and then the commands that it suggests. Gives its output if it succeeded.
fn run_with_suggestions(sandbox: &Sandbox, line: &str) -> Option<String> {
    let output = sandbox.command(line).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 2)), "{line}: {}", stderr(&output));
    for stream in [&output.stdout, &output.stderr] {
        assert!(stream.is_empty() || stream.ends_with(b"\n"), "{line}: the last line has no end");
    }
    let text = stdout(&output) + &stderr(&output);
    let is_minus_zero = |word: &str| word.starts_with("-0") && word.parse() == Ok(0.0);
    assert!(!text.split([' ', ',', '\n', '}', '|']).any(is_minus_zero), "{line}: {text}");
    for suggested in text.lines().filter_map(|line| line.trim().strip_prefix("battlesim ")) {
        sandbox.ok(suggested);
    }
    output.status.success().then(|| stdout(&output))
}

/// Gives the name of each command that succeeded.
fn try_every_command(seed: u64, formats_each: usize) -> BTreeSet<String> {
    let sandbox = Sandbox::new();
    let rng = &mut Rng::new(seed);
    let rules = random_rules(rng);
    let strategies = Vec::from_iter(Strategy::built_in());
    let mut successes = BTreeSet::new();
    let mut run = |line: &str| {
        let output = run_with_suggestions(&sandbox, line);
        if output.is_some() {
            successes.insert(name_of(line).to_owned());
        }
        output.unwrap_or_default()
    };

    run(&format!("place --games 12 --output layouts.csv {rules}"));
    let shots = run(&format!("replay --game 1 --strategy random --format csv {rules}"));
    sandbox.write("shots.csv", Vec::from_iter(shots.lines().take(3)).join("\n"));
    for (index, command) in COMMANDS.iter().enumerate() {
        for turn in 0..formats_each {
            let format = FORMATS[(seed as usize + index + turn) % FORMATS.len()];
            let command = command
                .replace("FIRST", pick(rng, &strategies))
                .replace("SECOND", &format!("second={}", pick(rng, &strategies)))
                .replace("PLACER", pick(rng, &["uniform", "sequential", "edge", "apart"]))
                .replace("NEW", format);
            run(&format!("{command} {rules} --format {format}"));
            if index == 0 {
                run(&format!("compare {format}.csv --format {format}"));
                run(&format!("merge {format}.csv --format {format}"));
                run(&format!("report {format}.csv --output {format}.html"));
            }
        }
    }
    if run(&format!("play --seed {seed} {rules}")).contains("Place the") {
        let typed = format!("random\n\nhint\nA1\nsave\nload\nsave\n{}", every_cell(7));
        let opponent = pick(rng, &["hunt", "density", "lookahead"]);
        let game =
            sandbox.typing(&format!("play --seed {seed} --opponent {opponent} {rules}"), &typed);
        assert!(
            game.matches("Saved").count() == 2 && game.contains("The seed was"),
            "{rules}: {game}"
        );
    }
    successes
}

fn try_seeds(seeds: std::ops::Range<u64>, formats_each: usize) {
    let successes =
        BTreeSet::from_iter(seeds.flat_map(|seed| try_every_command(seed, formats_each)));
    for name in COMMANDS.map(name_of).into_iter().chain(["compare", "merge", "report", "play"]) {
        assert!(successes.contains(name), "{name} was always refused");
    }
}

#[test]
fn random_rules_crash_no_command() {
    try_seeds(0..4, 1);
}

#[test]
#[ignore = "long"]
fn many_random_rules_crash_no_command_in_any_format() {
    try_seeds(4..24, FORMATS.len());
}
