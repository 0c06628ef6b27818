//! No interval claims more than its games show.

use crate::support::*;

fn half_width(row: &Row) -> f64 {
    (number(row, "ci_high") - number(row, "ci_low")) / 2.0
}

fn notes(sandbox: &Sandbox, line: &str) -> String {
    stderr(&sandbox.command(line).output().unwrap())
}

#[test]
fn repeats_of_a_file_narrow_no_interval_in_any_command() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --games 100 --output l.csv");
    let run = "--strategy density,tuned --placer file:l.csv";
    let once = half_width(&sandbox.rows(&format!("{run} --games 100 --per-game once.csv"))[0]);
    let summary = sandbox.rows(&format!("{run} --games 5000 --output r.csv --per-game g.csv"));
    for row in [&summary[0], &sandbox.rows("merge r.csv")[0], &sandbox.rows("merge g.csv")[0]] {
        assert!((half_width(row) - once).abs() < 1e-6, "{row:?}");
    }
    let gap = |file| half_width(&sandbox.rows(&format!("compare {file}"))[0]);
    assert!((gap("g.csv") - gap("once.csv")).abs() < 1e-6);
    assert!(gap("r.csv") > once);
    assert!(sandbox.ok(&format!("{run} --games 5000")).contains("rest on 100 layouts"));
    assert_eq!(sandbox.rows(&format!("{run} --games 99"))[0]["ci_low"], "");
    assert_eq!(sandbox.rows(&format!("{run} --until-precision 0.01"))[0]["games"], "100");
    let missed = |flags| notes(&sandbox, &format!("{run} {flags}")).contains("before it reached");
    assert!(missed("--until-precision 50 --games 99") && !missed("--until-precision 50"));
    assert!(!missed("--until-decided --margin 9"));
}

#[test]
fn files_that_do_not_record_their_list_have_no_interval_and_still_resume() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --games 20 --output l.csv");
    let run = "--strategy hunt --placer file:l.csv";
    sandbox.ok(&format!("{run} --games 90 --output whole.csv --per-game whole-games.csv"));
    sandbox.ok(&format!("{run} --games 50 --output r.csv --per-game g.csv"));
    let as_before = |name| sandbox.read(name).replace(",basis", "").replace(",list:20:20", "");
    sandbox.write("r.csv", as_before("r.csv"));
    sandbox.write("g.csv", as_before("g.csv"));
    assert_eq!(sandbox.rows("merge r.csv")[0]["ci_low"], "");
    assert!(!sandbox.ok("compare r.csv g.csv").replace("Shots to win", "").contains(" to "));
    sandbox.ok(&format!("{run} --games 90 --output r.csv --per-game g.csv --resume"));
    assert_eq!(sandbox.read("r.csv"), sandbox.read("whole.csv"));
    assert_eq!(sandbox.read("g.csv"), as_before("whole-games.csv"));
}

#[test]
fn a_contest_on_a_file_has_no_intervals() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --games 5 --output l.csv");
    for contest in ["duel density density", "tournament hunt parity density"] {
        let line = format!("{contest} --placer file:l.csv --games 999");
        let table = sandbox.ok(&line).replace(" to a bar", "");
        assert!(table.contains("unknown") && !table.contains(" to "), "{table}");
        assert!(notes(&sandbox, &format!("{line} --format csv")).contains("no sample"));
    }
}

#[test]
fn hide_reports_what_its_placer_and_its_file_cost() {
    let sandbox = Sandbox::new();
    let mean =
        |flags: &str| number(&sandbox.rows(&format!("{flags} --strategy density"))[0], "mean");
    let rules = "--board 7 --fleet 3,2";
    let rows =
        sandbox.rows(&format!("hide {rules} --placer all --layouts 50 --games 5k --output h"));
    let truth = mean(&format!("{rules} --games all"));
    assert!((number(&rows[0], "mean") - truth).abs() < half_width(&rows[0]), "{rows:?}");

    let rules = "--board 9x1 --fleet 2";
    let rows =
        sandbox.rows(&format!("hide {rules} --layouts 100 --games 40k --output h --overwrite"));
    let cost = mean(&format!("{rules} --placer file:h --games {}", rows[1]["layouts"]));
    assert_eq!(number(&rows[1], "mean"), cost);

    sandbox.ok("place --games 2 --output two");
    let rows =
        sandbox.rows("hide --placer file:two --layouts 100 --games 2k --output h --overwrite");
    assert_eq!(rows[0]["layouts"], "2");
    assert_eq!(number(&rows[0], "mean"), mean("--placer file:two --games 2"));
}

#[test]
fn a_stopped_run_gets_no_ordinary_p() {
    let sandbox = Sandbox::new();
    let table = sandbox.ok("--strategy parity,density --until-decided --output r --per-game g");
    for file in ["r", "g"] {
        let pair = &sandbox.rows(&format!("compare {file}"))[0];
        assert_eq!([&pair["p"], &pair["ci_low"]], ["", ""]);
        assert!(notes(&sandbox, &format!("compare {file}")).contains("settled"));
    }
    let (stopped, games) = (sandbox.read("r"), sandbox.rows("merge r")[0]["games"].clone());
    let again = format!("--strategy parity,density --games {games} --resume");
    sandbox.ok(&format!("{again} --output r --per-game g"));
    assert_eq!(sandbox.read("r"), stopped);
    let gap = table.lines().find(|line| line.starts_with("   2  parity")).unwrap();
    let merged = sandbox.ok("merge r g --per-game again");
    assert!(merged.contains("sequential") && merged.contains(gap), "{merged}");
}

#[test]
fn exactness_comes_from_the_file_and_not_from_a_name() {
    let sandbox = Sandbox::new();
    let results =
        sandbox.ok("--board 4 --fleet 3,2 --games all --strategy hunt,density --output -");
    sandbox.write("r.csv", results.replace("hunt", "tuned").replace("density", "mine"));
    let rows = sandbox.rows("merge r.csv");
    assert!(half_width(&rows[0]) > 0.0 && half_width(&rows[1]) == 0.0, "{rows:?}");
    let unmarked =
        results.replace(",basis", "").replace(",1,exact,", ",1,").replace(",1,all,b", ",1,b");
    sandbox.write("r.csv", unmarked);
    assert!(sandbox.ok("merge r.csv").contains("not recorded which means are exact"));
}

#[cfg(unix)]
#[test]
fn games_that_both_sides_forfeit_are_not_shown_as_draws() {
    let sandbox = Sandbox::new();
    let bots = "'bot:sh bot.sh A' 'bot:sh bot.sh B' --games 4";
    sandbox.write("bot.sh", "read greeting; echo ready; read rules");
    let table = sandbox.ok(&format!("duel {bots}"));
    let games = |outcome: &str| {
        let line = table.lines().find_map(|line| line.strip_prefix(outcome)).unwrap();
        line.split_whitespace().next().unwrap()
    };
    assert_eq!([games("draw"), games("both forfeit")], ["0", "4"]);
    assert!(!table.contains("advantage"), "{table}");
    assert!(!sandbox.ok(&format!("tournament {bots}")).contains("50.00"));
    assert_eq!(sandbox.rows(&format!("duel {bots}"))[0]["both_forfeit"], "4");
}

#[test]
fn an_interval_stays_within_what_is_possible() {
    let sandbox = Sandbox::new();
    let table = sandbox.ok("duel hunt parity --games 4 --turns alternate");
    let advantage = table.split("(95% interval ").nth(1).unwrap().split(')').next().unwrap();
    let ends: Vec<f64> = advantage.split(" to ").map(|end| end.parse().unwrap()).collect();
    assert!(ends.len() == 2 && ends.iter().all(|end| end.abs() <= 100.0), "{table}");
    for row in sandbox.rows("--games 2 --strategy hunt,density --seed 4") {
        assert!(number(&row, "ci_low") >= 17.0 && number(&row, "ci_high") <= 100.0, "{row:?}");
    }
}

#[test]
fn what_a_spreadsheet_did_to_a_results_file_is_named() {
    let sandbox = Sandbox::new();
    let results = sandbox.ok("--games 30 --strategy hunt --seed 120000000001 --output -");
    for (text, cause) in [
        (results.replace("120000000001", "1.2E+11"), "'seed' is '1.2E+11', which a spreadsheet"),
        (format!("{results}Total,1400,30,,,,,,,22,660,660,22,22,22,22,22\n"), "if it is a total"),
        (format!("{results},,30\n"), "if it is a total"),
    ] {
        sandbox.write("r.csv", text);
        sandbox.refuses("compare r.csv", cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_deep_search_fits_in_half_a_gigabyte() {
    let flags =
        "--strategy lookahead:effort=250 --board 26 --fleet 5,4,4,3,3,3,2,2,2,2 --reveal hits";
    let script =
        format!("ulimit -v 500000; exec \"$0\" {flags} --games 1 --threads 1 --format csv");
    let mut command = std::process::Command::new("sh");
    let output = command.args(["-c", &script, env!("CARGO_BIN_EXE_battlesim")]).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    assert_eq!(rows(&stdout(&output))[0]["games"], "1");
}

#[test]
fn an_output_that_is_named_as_another_kind_gets_a_warning() {
    let sandbox = Sandbox::new();
    for line in [
        "--games 9 --output r.PNG",
        "--games 9 --per-game g.json",
        "place --output l.xlsx",
        "merge r.PNG --output m.svg",
    ] {
        assert!(notes(&sandbox, line).contains("will hold CSV"), "{line}");
    }
    assert!(!notes(&sandbox, "--games 9 --output r.csv").contains("warning"));
}
