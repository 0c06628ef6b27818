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
