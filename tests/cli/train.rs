//! `train`, weights files, and the revisions of the strategies that learn.

use crate::support::*;

const RULES: &str = "--board 6 --fleet 3,2 --salvo 2";

fn stored(sandbox: &Sandbox, name: &str) {
    std::fs::copy(project_file(&format!("tests/data/format-1/{name}")), sandbox.path(name))
        .unwrap();
}

fn notes(sandbox: &Sandbox, line: &str) -> String {
    stderr(&sandbox.command(line).output().unwrap())
}

/// Writes `poor.json`, which has much to learn.
fn write_poor_weights(sandbox: &Sandbox) {
    stored(sandbox, "weights.json");
    let mut file: serde_json::Value = serde_json::from_str(&sandbox.read("weights.json")).unwrap();
    for row in file["weights"].as_array_mut().unwrap() {
        row[1].as_array_mut().unwrap()[..32].fill(0.into());
    }
    sandbox.write("poor.json", file.to_string());
}

#[test]
fn learned_weights_and_shots_are_the_same_whatever_the_threads_and_vectors() {
    let sandbox = Sandbox::new();
    write_poor_weights(&sandbox);
    let on_both = |line: &str| {
        let mut portable = sandbox.command(&format!("{line} --output - --threads 3"));
        let portable = stdout(&portable.env("BATTLESIM_SIMD", "portable").output().unwrap());
        assert_eq!(portable, sandbox.ok(&format!("{line} --output - --threads 2")));
        portable
    };
    on_both("--strategy lookahead --games 300");
    let train = format!("train {RULES} --start poor.json");
    let untaught = sandbox.ok(&format!("{train} --games 2000 --output -"));
    assert_ne!(on_both(&format!("{train} --games 4000")), untaught);
}

#[test]
fn training_that_gains_nothing_keeps_the_start() {
    let (sandbox, rules) = (Sandbox::new(), "--board 8 --fleet 4,3,2");
    for games in ["2k", "5k"] {
        let text =
            sandbox.ok(&format!("train {rules} --games {games} --output w.json --overwrite"));
        assert!(text.contains("the start is kept"), "{text}");
        let line = format!("{rules} --games 100 --strategy lookahead,lookahead:weights=w.json");
        let rows = sandbox.rows(&line);
        assert_eq!(rows[0]["mean"], rows[1]["mean"]);
        assert_eq!(notes(&sandbox, &line).matches("other rules").count(), 2);
    }
}

#[test]
#[ignore = "long"]
fn training_mends_poor_weights_and_reports_what_they_then_score() {
    let sandbox = Sandbox::new();
    write_poor_weights(&sandbox);
    let rows =
        sandbox.rows(&format!("train {RULES} --games 20k --start poor.json --output w.json"));
    assert!(rows[1]["against"] == "start" && number(&rows[1], "ci_low") > 0.3, "{rows:?}");
    let line = format!("{RULES} --strategy lookahead:weights=w.json --games 1000 --adjust");
    assert_eq!(sandbox.rows(&line)[0]["adjusted"], rows[1]["adjusted"]);
    assert!(!notes(&sandbox, &line).contains("other rules"));
}

#[test]
fn a_run_says_when_weights_come_from_other_rules() {
    let sandbox = Sandbox::new();
    for (line, is_said) in [
        ("--strategy lookahead,tuned,density", false),
        ("--strategy lookahead,tuned --rules russian", false),
        ("--strategy lookahead --board 9", true),
        ("--strategy tuned --reveal wrecks", true),
        ("--strategy tuned --board 20 --fleet 5", false),
        ("--strategy tuned:hit=12 --board 20 --fleet 5", true),
        ("duel hunt lookahead --board 9", true),
        ("sweep --strategy lookahead --vary board=9,10", true),
    ] {
        assert_eq!(
            notes(&sandbox, &format!("{line} --games 2")).contains("other rules"),
            is_said,
            "{line}"
        );
    }
}

#[test]
fn only_lookahead_is_advised_to_train() {
    for (name, is_advised) in [("lookahead", true), ("adaptive", false), ("robust", false)] {
        let said = notes(&Sandbox::new(), &format!("--strategy {name} --board 9 --games 2"));
        assert!(said.contains("other rules") && said.contains("train") == is_advised, "{said}");
    }
}

#[test]
fn bad_weights_and_revisions_are_refused() {
    let sandbox = Sandbox::new();
    stored(&sandbox, "weights.json");
    let good = sandbox.read("weights.json");
    for (text, cause) in [
        (good[..good.len() / 2].into(), "damaged"),
        (good.replace("weights\": 1", "weights\": 2"), "upgrade"),
        (good.replace("shot.sinking", "shot.other"), "shot.sinking"),
        (good.replace("shot.sinking\", [", "shot.sinking\", [1,"), "needs 64 weights"),
        ("{}".into(), "no weights file"),
    ] {
        sandbox.write("bad.json", text);
        sandbox.refuses("--strategy lookahead:weights=bad.json", cause);
    }
    sandbox.refuses("--strategy lookahead:weights=missing.json", "missing.json");
    sandbox.refuses("--strategy tuned:weights=weights.json", "takes no 'weights'");
    sandbox.refuses("--strategy tuned:revision=1", "revision");
    sandbox.refuses("train --games 10 --output w.json", "at least");
    sandbox.refuses("train --placer sequential --output w.json", "habit");
}

#[test]
fn weights_read_alike_however_they_were_saved() {
    let sandbox = Sandbox::new();
    stored(&sandbox, "weights.json");
    let text = sandbox.read("weights.json").replace('\n', "\r\n");
    sandbox.write(
        "wide.json",
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let run = |name: &str| {
        sandbox.ok(&format!("--strategy lookahead:weights={name} --games 20 --output -"))
    };
    assert_eq!(run("wide.json"), run("weights.json"));
}

#[test]
fn tune_measures_against_tuned_as_it_really_plays() {
    let sandbox = Sandbox::new();
    let row = &sandbox.rows("tune --rules blind --games 20k --plain")[0];
    let tuned = &sandbox.rows("--rules blind --strategy tuned --games 1000")[0];
    let gain = number(tuned, "mean") - number(row, "mean");
    assert!((gain - number(row, "gain")).abs() < 1e-9, "{row:?}");
    assert!(sandbox.ok("tune --rules blind --games 20k --plain").contains("That is a loss"));
}
