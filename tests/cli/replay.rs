use crate::support::*;

#[test]
fn a_replay_takes_the_shots_that_the_run_reported() {
    let (sandbox, flags) = (Sandbox::new(), "--board 4x3 --fleet 3,2 --seed 9");
    for name in battlesim::Strategy::built_in() {
        sandbox.ok(&format!("{flags} --games 300 --strategy {name} --per-game g.csv --overwrite"));
        for row in rows(&sandbox.read("g.csv")).iter().step_by(43) {
            let shots =
                sandbox.rows(&format!("replay {flags} --strategy {name} --game {}", row["game"]));
            assert_eq!(shots.len().to_string(), row["shots"], "{row:?}");
        }
    }
}

#[test]
fn the_printed_command_replays_the_worst_game() {
    let sandbox = Sandbox::new();
    let line = "--games 500 --strategy hunt --fleet 'Big One:4,2' --placer edge --seed 3";
    let table = sandbox.ok(line);
    let command = table.lines().find_map(|line| line.trim().strip_prefix("battlesim ")).unwrap();
    assert!(
        sandbox.ok(command).contains(&format!("won in {} shots", sandbox.rows(line)[0]["max"]))
    );
}

#[test]
fn a_replay_shows_a_last_volley_that_is_short() {
    let text = Sandbox::new().ok("replay --salvo 7 --strategy random --game 2");
    assert!(text.contains("100. ") && text.contains("won in 100 shots (15 volleys)"), "{text}");
}

#[test]
fn a_shots_file_holds_only_what_the_rules_reveal() {
    let sandbox = Sandbox::new();
    for (reveal, last_rows) in [
        ("hits", "1,A1,hit,,,\n2,B1,hit,,,\n"),
        ("sinks", "1,A1,hit,,,\n2,B1,sunk,,,\n"),
        ("names", "1,A1,hit,,,\n2,B1,sunk,Sub,,\n"),
        ("wrecks", "1,A1,hit,,,\n2,B1,sunk,Sub,A1,B1\n"),
        ("ships", "1,A1,hit,Sub,,\n2,B1,sunk,Sub,,\n"),
    ] {
        let file = sandbox.ok(&format!(
            "replay --game 1 --board 2x1 --fleet Sub:2 --reveal {reveal} --format csv"
        ));
        assert_eq!(file, format!("shot,cell,result,ship,from,to\n{last_rows}"));
    }
}

#[test]
fn placed_layouts_give_the_games_of_their_placer_in_any_order_of_rows() {
    let sandbox = Sandbox::new();
    let file = sandbox.ok("place --games 40 --placer edge --format csv");
    let mut lines: Vec<_> = file.lines().collect();
    lines[1..].reverse();
    sandbox.write("clean.csv", &file);
    sandbox.write(
        "saved.csv",
        format!("\u{feff}Mine\r\n{}", lines.join("\r\n").replace(',', ";").to_lowercase()),
    );
    assert_eq!(
        sandbox.rows("--games 40 --placer file:clean.csv"),
        sandbox.rows("--games 40 --placer edge")
    );
    let results = |name| sandbox.ok(&format!("--games 99 --placer file:{name} --output -"));
    assert_eq!(results("clean.csv"), results("saved.csv"));
}

#[test]
fn an_illegal_layout_is_refused_with_its_number_and_cause() {
    let sandbox = Sandbox::new();
    for (row, cause) in [
        ("2,3,E4,E6", "line 5: layout 2: E4-E6 is off the 5x5 board"),
        ("2,3,C1,E3", "line 5: layout 2: C1-E3 is bent"),
        ("2,3,C2,A2", "line 5: layout 2: A2-C2 is overlapping"),
        ("2,3,B1,B3", "line 5: layout 2: B1-B3 is touching A1-A2"),
        ("2,2,E1,E2", "line 4: layout 2: wrong fleet"),
        ("2,2,E1,E3", "line 5: layout 2: E1-E3 has length 3"),
    ] {
        sandbox.write(
            "l.csv",
            format!("layout,length,from,to\n1,2,A2,A1\n1,3,E1,E3\n2,2,A1,A2\n{row}\n"),
        );
        sandbox.refuses("--board 5 --fleet 3,2 --touch none --placer file:l.csv", cause);
    }
}

#[test]
fn no_output_replaces_the_layouts_that_are_being_played() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --games 3 --output l.csv");
    for line in
        ["--output", "--per-game", "place --output", "hide --output", "duel hunt hunt --log"]
    {
        sandbox.refuses(&format!("{line} ./l.csv --placer file:l.csv --overwrite"), "input");
    }
    sandbox.ok("--games 30 --placer file:l.csv --output r.csv");
    assert!(stderr(&sandbox.command("compare r.csv").output().unwrap()).contains("on 3 layouts"));
}
