use crate::support::*;

#[test]
fn duels_and_logs_are_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    for line in [
        "duel hunt parity --games 30001",
        "duel hunt density --games 70 --log -",
        "tournament hunt parity density --games 9000",
    ] {
        assert_eq!(
            sandbox.ok(&format!("{line} --threads 1")),
            sandbox.ok(&format!("{line} --threads 7"))
        );
    }
}

#[test]
fn each_side_plays_its_solo_games_against_the_others_placer() {
    let sandbox = Sandbox::new();
    let shots = |flags: &str, skip| -> Vec<f64> {
        sandbox.ok(&format!("{flags} --games 1000 --per-game g.csv --overwrite"));
        rows(&sandbox.read("g.csv"))
            .iter()
            .skip(skip)
            .step_by(2)
            .map(|row| number(row, "shots"))
            .collect()
    };
    let (a, b) = (shots("--strategy parity", 0), shots("--strategy density --placer edge", 1));
    let a_wins = (0..500).filter(|&k| a[k] < b[k] || a[k] == b[k] && k % 2 == 0).count();
    let row = &sandbox.rows("duel parity density --placer-a edge --turns streak --games 500")[0];
    assert_eq!([number(row, "a_wins"), number(row, "draws")], [a_wins as f64, 0.0]);
}

#[test]
fn a_tournament_has_the_duels_of_its_pairs() {
    let sandbox = Sandbox::new();
    let duels = ["hunt parity", "hunt density", "parity density"]
        .map(|pair| sandbox.rows(&format!("duel {pair} --games 999")).remove(0));
    assert_eq!(sandbox.rows("tournament hunt,parity density --games 999"), duels);
    sandbox.refuses("tournament hunt", "2 to 32");
    sandbox.refuses("tournament hunt parity hunt", "twice");
}

#[test]
fn a_log_tells_the_whole_game() {
    let sandbox = Sandbox::new();
    sandbox.ok("duel density density --board 2x1 --fleet Sub:2 --reveal hits --log game.log");
    let log = sandbox.read("game.log");
    for part in
        ["B's fleet", "A   1. A1  Hit the Sub.", "B   2. B1  Sunk the Sub.", " 1 x x", "is a draw"]
    {
        assert!(log.contains(part), "{part}: {log}");
    }
    sandbox.refuses(
        "duel hunt hunt --board 6 --touch none --log game.log --overwrite",
        "does not fit",
    );
    assert_eq!(sandbox.read("game.log"), log);
}

#[test]
fn a_gauntlet_has_the_first_strategys_pairs() {
    let (sandbox, line) = (Sandbox::new(), "tournament parity hunt density --games 500");
    assert_eq!(sandbox.rows(&format!("{line} --gauntlet")), sandbox.rows(line)[..2]);
}

#[test]
fn a_duel_until_decided_stops_at_the_same_game_on_any_threads() {
    let (sandbox, line) = (Sandbox::new(), "duel density parity --until-decided");
    let table = sandbox.rows(&format!("{line} --threads 1"));
    assert_eq!(table, sandbox.rows(&format!("{line} --threads 5")));
    assert!(number(&table[0], "games") < 1000.0, "{table:?}");
}

#[test]
fn the_side_with_more_to_hit_can_win_a_streak_with_more_shots() {
    // A needs three shots and B may need two, but A never misses.
    let line = "duel random random --board 3x1 --fleet-a 2 --fleet-b 3 --games 400 --turns";
    let sandbox = Sandbox::new();
    let row = &sandbox.rows(&format!("{line} streak"))[0];
    assert!(number(row, "a_wins") > 300.0 && number(row, "mean_turns") == 1.0, "{row:?}");
    let rounds = sandbox.rows(&format!("{line} rounds"));
    let lengths = sandbox.rows(&format!("{line} rounds --lengths"));
    let column = |name| Vec::from_iter(lengths.iter().map(|row| number(row, name)));
    assert_eq!(column("turns"), [2.0, 3.0]);
    assert_eq!(column("games"), [number(&rounds[0], "b_wins"), number(&rounds[0], "draws")]);
}

#[test]
fn a_contest_file_keeps_the_land_both_fleets_and_the_lengths() {
    let sandbox = Sandbox::new();
    let line = |flags: &str| format!("duel random random --board 4 --turns streak {flags}");
    let terms = "--fleet-a HX/X. --fleet-b 2,2 --land B2";
    sandbox.ok(&line(&format!("{terms} --games 30 --output c")));
    for (other, cause) in [
        (terms.replace("B2", "B3"), "land B2, not B3"),
        (terms.replace("--land B2", ""), "land B2, not none"),
        (terms.replace("2,2", "2"), "fleet_b 2+2, not 2"),
        (terms.replace("HX/X.", "XX/X."), "fleet HX/X."),
    ] {
        sandbox.refuses(&line(&format!("{other} --games 60 --output c --resume")), cause);
    }
    let resumed = sandbox.ok(&line(&format!("{terms} --games 60 --output c --resume")));
    assert_eq!(resumed, sandbox.ok(&line(&format!("{terms} --games 60"))));
    assert!(resumed.contains("2,2 for B") && resumed.contains("turns on average"), "{resumed}");
    for (flags, format) in [
        (terms, "2"),
        ("--fleet 2x2", "2"),
        ("--fleet 2 --land A1", "2"),
        ("--fleet 2 --fleet-b X:2", "1"),
    ] {
        let file = sandbox.ok(&line(&format!("{flags} --games 2 --output -")));
        assert_eq!(rows(&file)[0]["format"], format, "{flags}");
    }
}

#[test]
fn a_log_has_the_land_and_both_fleets_and_sinks_a_ship_once() {
    let sandbox = Sandbox::new();
    let log = sandbox.ok("duel random random --board 4 --fleet-a 1,1,1,1 --fleet-b HXX,HX --land B2 --games 9 --log -");
    assert!(log.contains("A hides 1,1,1,1, and B hides HXX,HX.\n\nThe land is B2."), "{log}");
    assert!(log.split("Game ").all(|game| game.matches("Sunk the HXX").count() <= 1), "{log}");
}

#[cfg(unix)]
#[test]
fn forfeits_are_counted_by_their_causes() {
    let sandbox = Sandbox::new();
    let bot = |greeting: &str, shot: &str| {
        format!(
            "while read w r; do case $w in battlesim) {greeting}echo ready;; shoot) {shot};; esac; done"
        )
    };
    sandbox.write("crash.sh", bot("", "exit"));
    sandbox.write("foul.sh", bot("", "echo Z9"));
    let line = "--board 3x1 --fleet 3 --games 4";
    let table =
        sandbox.rows(&format!("tournament 'bot:sh crash.sh' 'bot:sh foul.sh' random {line}"));
    let columns = ["mean_turns", "a_timeouts", "a_crashes", "a_illegal", "b_crashes", "b_illegal"];
    let found = Vec::from_iter(table.iter().map(|row| columns.map(|name| &*row[name]).join(",")));
    assert_eq!(found, [",0,4,0,0,4", "3,0,4,0,0,0", "3,0,0,4,0,0"]);

    sandbox.write("places.sh", bot("echo can place; ", "exit"));
    let line = format!("duel random 'bot:sh places.sh' {line} --fleet-b 2");
    sandbox.refuses(&line, "--placer-b");
    assert_eq!(sandbox.rows(&format!("{line} --placer-b uniform"))[0]["b_crashes"], "4");
}

#[test]
fn merge_says_that_it_does_not_take_a_contest() {
    let sandbox = Sandbox::new();
    sandbox.ok("duel hunt parity --games 10 --output c.csv");
    sandbox.refuses("merge c.csv", "holds a duel or a tournament");
}
