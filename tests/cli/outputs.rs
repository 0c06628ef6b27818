//! No command replaces a file unasked, or one that it reads.

use crate::support::*;

const SMALL: &str = "--board 4 --fleet 2";

/// Each way to write a file, which goes in place of `FILE`.
const WRITERS: [&str; 16] = [
    "--games 10 --strategy hunt --report FILE",
    "duel hunt parity --games 10 --report FILE",
    "report results.csv --output FILE",
    "--games 10 --strategy hunt --output FILE",
    "--games 10 --strategy hunt --per-game FILE",
    "sweep --vary touch=any,none --games 10 --strategy hunt --output FILE",
    "duel hunt parity --games 10 --output FILE",
    "duel hunt parity --log FILE",
    "tournament hunt parity --games 10 --output FILE",
    "place --output FILE",
    "hide --layouts 2 --games 100 --output FILE",
    "equilibrium --output FILE",
    "learn layouts.csv --output FILE",
    "train --games 2000 --output FILE",
    "merge results.csv --output FILE",
    "example bot.py --output FILE",
];

fn with_rules(line: &str) -> String {
    let takes_rules = !["merge", "example", "report"].iter().any(|name| line.starts_with(name));
    if takes_rules { format!("{line} --board 3x2 --fleet 2") } else { line.into() }
}

#[test]
fn a_file_is_replaced_only_with_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.ok(&with_rules("place --games 5 --output layouts.csv"));
    sandbox.ok(&with_rules("--games 5 --strategy hunt --output results.csv"));
    for line in WRITERS.map(|line| with_rules(&line.replace("FILE", "notes.txt"))) {
        sandbox.write("notes.txt", "My notes\n");
        sandbox.refuses(&line, "notes.txt holds 9 bytes, beginning 'My notes'");
        sandbox.refuses(&line, "--overwrite");
        assert_eq!(sandbox.read("notes.txt"), "My notes\n");
        sandbox.ok(&format!("{line} --overwrite"));
        assert_ne!(sandbox.read("notes.txt"), "My notes\n", "{line}");
    }
}

#[test]
fn only_the_same_job_with_as_many_games_replaces_a_finished_file() {
    for (job, kind) in [
        ("--strategy hunt --shard 1/2", "run"),
        ("sweep --vary touch=any,none --strategy hunt", "sweep"),
        ("duel hunt parity", "contest"),
    ] {
        let sandbox = Sandbox::new();
        let line = |flags: &str| format!("{job} {SMALL} {flags} --output out");
        sandbox.ok(&line("--games 20"));
        let before = sandbox.read("out");
        sandbox.refuses(&line("--games 19"), &format!("holds a finished {kind}"));
        sandbox.refuses(&line("--games 20 --seed 2"), "seed 1");
        sandbox.refuses(&line("--games 20").replace("hunt", "hunt=random"), "the name 'hunt'");
        sandbox.ok(&line("--games 20"));
        assert_eq!(sandbox.read("out"), before);
        sandbox.ok(&line("--games 30"));
        assert_eq!(
            sandbox.read("out"),
            sandbox.ok(&format!("{job} {SMALL} --games 30 --output -"))
        );
    }
}

#[test]
fn one_kind_of_work_does_not_replace_another() {
    let sandbox = Sandbox::new();
    let run = format!("{SMALL} --strategy hunt --games 10");
    sandbox.ok(&format!("{run} --shard 1/2 --output part --per-game games"));
    sandbox.ok(&format!("sweep --vary touch=any,none {run} --output sweep"));
    std::fs::copy(project_file("tests/data/format-1/weights.json"), sandbox.path("w")).unwrap();
    for (line, cause) in [
        (format!("{run} --shard 2/2 --output part"), "shard 1/2, not 2/2"),
        (format!("{run} --output sweep"), "holds the results of a sweep"),
        (format!("{run} --output new --per-game games"), "holds the single games of a run"),
        (format!("{run} --output new --per-game games --resume"), "holds the single games"),
        (format!("equilibrium {SMALL} --output w"), "holds weights"),
        (format!("duel hunt hunt {SMALL} --output part"), "holds the results of a run"),
    ] {
        sandbox.refuses(&line, cause);
    }
    assert!(!sandbox.path("new").exists());
}

#[test]
fn a_per_game_file_goes_with_the_results_that_it_was_written_with() {
    let sandbox = Sandbox::new();
    let line = |games, per_game| {
        format!("{SMALL} --strategy hunt --games {games} --output r --per-game {per_game}")
    };
    sandbox.ok(&line(10, "g"));
    sandbox.ok(&format!("{SMALL} --strategy hunt --games 10 --seed 2 --per-game other"));
    sandbox.refuses(&line(10, "other"), "other holds the single games");
    sandbox.ok(&line(20, "g"));
    assert_eq!(rows(&sandbox.read("g")).len(), 20);
    for _ in 0..2 {
        sandbox.ok("merge r g --output joined --per-game joined-games");
    }
    assert_eq!(sandbox.read("joined-games"), sandbox.read("g"));
}

#[test]
fn resuming_does_not_cut_the_per_game_file_of_a_longer_run() {
    let (sandbox, run) = (Sandbox::new(), format!("{SMALL} --strategy hunt"));
    sandbox.ok(&format!("{run} --games 50 --per-game g"));
    sandbox.ok(&format!("{run} --games 10 --output r"));
    sandbox.refuses(&format!("{run} --games 20 --output r --per-game g --resume"), "beyond");
    assert_eq!(rows(&sandbox.read("g")).len(), 50);
}

#[test]
fn old_files_stay_until_the_new_run_has_as_many_games() {
    let sandbox = Sandbox::new();
    let run = format!("{SMALL} --strategy hunt --output r --per-game g");
    sandbox.ok(&format!("{run} --games 5000"));
    let before = [sandbox.read("r"), sandbox.read("g")];
    let output = sandbox.command(&format!("{run} --until-precision 2")).output().unwrap();
    let notes = stderr(&output);
    assert!(notes.contains("r stays as it was") && !notes.contains("Saved"), "{notes}");
    assert_eq!([sandbox.read("r"), sandbox.read("g")], before);
    assert!(!sandbox.path(".g.new").exists());
}

#[test]
fn an_input_is_never_an_output() {
    let sandbox = Sandbox::new();
    sandbox.write("alice.py", "print('ready')");
    sandbox.write("bob.py", "print('ready')");
    sandbox.ok("place --board 4 --fleet 3,2 --output layouts.csv");
    sandbox.ok("--games 5 --strategy hunt --output r.csv");
    for name in ["habit.json", "weights.json"] {
        std::fs::copy(project_file(&format!("tests/data/format-1/{name}")), sandbox.path(name))
            .unwrap();
    }
    for line in [
        "tournament --each 'python3 {}' --output alice.py alice.py bob.py hunt",
        "--strategy 'bot:python3 alice.py' --per-game ./alice.py",
        "duel hunt 'bot:python3 alice.py' --log alice.py",
        "hide --strategy 'bot:python3 alice.py' --output alice.py",
        "--strategy lookahead:weights=weights.json --output weights.json",
        "sweep --vary lookahead:expect=habit.json --output habit.json",
        "sweep --vary placer=uniform,file:layouts.csv --output layouts.csv",
        "--placer file:layouts.csv --output layouts.csv",
        "place --placer habit:habit.json --output habit.json",
        "train --placer habit:habit.json --output habit.json",
        "duel hunt hunt --placer-b file:layouts.csv --output layouts.csv",
        "learn layouts.csv --output layouts.csv",
    ] {
        let line = format!("{line} --board 4 --fleet 3,2 --overwrite");
        sandbox.refuses(&line, "both an input and an output");
    }
    sandbox.refuses("merge r.csv --output r.csv --overwrite", "both an input and an output");
    sandbox
        .refuses("tournament --each 'python3 {}' --output alice.py bob.py hunt", "alice.py holds");
    assert_eq!(sandbox.read("alice.py"), "print('ready')");
}

#[cfg(unix)]
#[test]
fn an_interrupted_training_leaves_its_start_and_can_resume() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("tests/data/format-1/weights.json"), sandbox.path("w.json"))
        .unwrap();
    let start = sandbox.read("w.json");
    let line = "train --board 5 --fleet 3,2 --start w.json --output w.json --overwrite";
    let child = sandbox.command(&format!("{line} --games 60k")).spawn().unwrap();
    wait_until(|| sandbox.size("w.unchecked.json") > 0);
    signal(&child, "TERM");
    let notes = stderr(&child.wait_with_output().unwrap());
    assert!(notes.contains("w.unchecked.json") && notes.contains("--resume"), "{notes}");
    assert_eq!(sandbox.read("w.json"), start);

    let from_unchecked = line.replace("--start w.json", "--start w.unchecked.json");
    sandbox.refuses(&from_unchecked, "interrupted training");
    sandbox.refuses(&format!("{from_unchecked} --resume"), "interrupted training");
    sandbox.refuses(&format!("{line} --touch none --resume"), "it was trained under");
    let table = sandbox.rows(&format!("{line} --games 2000 --resume"));
    assert_eq!(sandbox.read("w.json") != start, number(&table[1], "gain") > 0.0);
    assert!(!sandbox.path("w.unchecked.json").exists());
}

#[test]
fn wildcards_that_no_shell_has_expanded_name_their_files() {
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        let part = format!("--shard {shard}/2 --output part{shard}.csv");
        sandbox.ok(&format!("{SMALL} --strategy hunt --games 10 {part}"));
    }
    assert_eq!(sandbox.rows("merge part?.csv")[0]["games"], "10");
    assert_eq!(sandbox.rows("compare part*.csv").len(), 1);
    sandbox.refuses("merge none?.csv", "none?.csv");
}

#[test]
fn an_example_can_be_saved_without_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.ok("example bot.py --output bot.py");
    assert_eq!(sandbox.read("bot.py"), sandbox.ok("example bot.py"));
}

#[test]
fn standard_input_is_never_an_output() {
    let sandbox = Sandbox::new();
    let shots = sandbox.ok(&format!("replay --game 1 {SMALL} --format csv"));
    let layouts = sandbox.ok(&format!("place --games 9 {SMALL} --output -"));
    let results = sandbox.ok(&format!("--games 9 --strategy hunt {SMALL} --output -"));
    for (line, input) in [
        (format!("review - {SMALL} --output in.csv"), &shots),
        (format!("review - {SMALL} --per-shot in.csv"), &shots),
        (format!("learn - {SMALL} --output in.csv"), &layouts),
        (format!("--placer file:- {SMALL} --output in.csv"), &layouts),
        (format!("place --placer file:- {SMALL} --output in.csv"), &layouts),
        ("merge - --output in.csv".into(), &results),
    ] {
        sandbox.write("in.csv", input);
        let stdin = std::fs::File::open(sandbox.path("in.csv")).unwrap();
        let output = sandbox.command(&format!("{line} --overwrite")).stdin(stdin).output().unwrap();
        assert!(stderr(&output).contains("both an input"), "{line}: {}", stderr(&output));
        assert_eq!(sandbox.read("in.csv"), *input);
    }
}
