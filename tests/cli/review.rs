use crate::support::*;

const RULES: &str = "--board 5 --fleet 3,2";
const QUICK: &str = "--board 5 --fleet 3,2 --against density --standard-error 0.8";

fn part<'a>(rows: &'a [Row], player: &str, part: &str) -> &'a Row {
    rows.iter().find(|row| row["player"] == player && row["part"] == part).unwrap()
}

fn suggested(report: &str) -> Vec<&str> {
    report.lines().filter_map(|line| line.trim().strip_prefix("battlesim ")).collect()
}

#[test]
fn a_strategys_total_is_the_difference_that_compare_gives() {
    let sandbox = Sandbox::new();
    let flags = "--games 20 --seed 4 --placer edge";
    let csv = sandbox.ok(&format!("review {flags} --strategy hunt --output out.csv --format csv"));
    assert!(csv.starts_with(
        "player,against,games,part,shots,loss,ci_low,ci_high\nhunt,tuned,20,searching,"
    ));
    assert_eq!(sandbox.read("out.csv"), csv);
    sandbox.ok(&format!("{flags} --strategy hunt,tuned --per-game games.csv"));
    let (rows, pair) = (rows(&csv), &sandbox.rows("compare games.csv")[0]);
    let sign = if pair["a"] == "hunt" { 1.0 } else { -1.0 };
    assert_eq!(number(part(&rows, "hunt", "total"), "loss"), sign * number(pair, "difference"));
    let parts = Vec::from_iter(rows.iter().map(|row| row["part"].as_str()));
    assert_eq!(
        parts.join(" "),
        "searching finishing total afloat_5 afloat_4 afloat_3 afloat_2 afloat_1 blunders"
    );
}

#[test]
fn a_review_can_go_on_until_its_total_is_precise() {
    let line = format!("review {RULES} --strategy parity --against density --until-precision 0.5");
    let rows = Sandbox::new().rows(&line);
    let total = part(&rows, "parity", "total");
    let half_width = number(total, "ci_high") - number(total, "loss");
    assert!((0.3..=0.5).contains(&half_width), "{total:?}");
}

#[test]
fn each_position_comes_with_a_command_that_shows_its_shot() {
    let sandbox = Sandbox::new();
    let report =
        sandbox.ok(&format!("review {QUICK} --strategy mine=random --games 12 --seed 2 --worst 2"));
    let fired =
        report.lines().filter_map(|line| line.strip_prefix("It fired at ")?.split(' ').next());
    assert_eq!(suggested(&report).len(), 2, "{report}");
    for (cell, command) in fired.zip(suggested(&report)) {
        let picture = sandbox.ok(command);
        let shot = command.split("--shot ").nth(1).unwrap().split(' ').next().unwrap();
        assert!(picture.contains(&format!("\n{shot}. {cell} ")), "{command}: {picture}");
        assert_eq!(picture.matches("A B C D E").count(), 1);
    }
    sandbox.refuses(&format!("replay {RULES} --game 1 --shot 26"), "no shot 26");
}

#[cfg(unix)]
#[test]
fn a_bot_is_reviewed_like_the_strategy_that_it_serves_and_is_no_reference() {
    let (sandbox, program) = (Sandbox::new(), env!("CARGO_BIN_EXE_battlesim"));
    let bot = format!("'density=bot:{program} bot serve density'");
    let review = |strategy| {
        sandbox.rows(&format!("review {RULES} --games 20 --against hunt --strategy {strategy}"))
    };
    assert_eq!(review(bot.as_str()), review("density"));
    sandbox.refuses(&format!("review --strategy hunt --against {bot}"), "take over a game");
}

const LOG: &str = "game,player,cell,result,ship
1,Ann,C3,hit,
1,Bob,A1,miss,
1,Ann,C3,already shot,
1.0,ANN,C4,sunk,2
1E+00,Bob,B2,hit,
2,Ann,A1,sunk,3
3,Ann,B2,miss,
3,Ann,F1,miss,
4,Ann,E5,miss,
";

#[test]
fn a_log_may_have_several_players_repeats_unfinished_games_and_impossible_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", LOG);
    let line = format!("review log.csv {QUICK} --per-shot shots.csv --format csv");
    let output = sandbox.command(&line).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    for note in [
        "game '2' of 'Ann' is left out: shot 1 (A1 sunk 3) is impossible",
        "game '3' of 'Ann' is left out: log.csv, line 9: F1 is off the 5x5 board",
        "not sunk in 3 of 3 games",
    ] {
        assert!(stderr(&output).contains(note), "{}", stderr(&output));
    }
    let file = sandbox.read("shots.csv");
    assert!(
        file.starts_with("player,game,shot,cell,result,chance,bits,reference_cell,loss,error\n")
    );
    assert!(
        file.contains("\nAnn,1,2,C3,repeat,0,0,") && file.contains(",1,0\nAnn,1,3,C4,sunk,"),
        "{file}"
    );
    let (summary, shots) = (rows(&stdout(&output)), rows(&file));
    for (player, games, fired) in [("Ann", 2.0, 4.0), ("Bob", 1.0, 2.0)] {
        let theirs = shots.iter().filter(|shot| shot["player"] == player);
        let lost: f64 = theirs.map(|shot| number(shot, "loss")).sum();
        let total = part(&summary, player, "total");
        assert_eq!((number(total, "games"), number(total, "shots")), (games, fired / games));
        assert!((number(total, "loss") - lost / games).abs() < 1e-5);
    }
    let chances = sandbox.rows(&format!("analyze {RULES} --shots 'C3 hit'"));
    let exact = chances.iter().find(|row| row["cell"] == "C4").unwrap();
    assert_eq!((&shots[2]["chance"], &shots[2]["bits"]), (&exact["probability"], &exact["bits"]));

    sandbox.ok(&format!("{line} --overwrite --where player=Bob"));
    assert_eq!(rows(&sandbox.read("shots.csv")), shots[3..5]);
}

#[test]
fn games_whose_names_only_look_like_one_number_stay_apart() {
    let sandbox = Sandbox::new();
    let names = ["1", "\"1,000\"", "0e12", "0e34", "2e3", "2000"];
    let shots = names.map(|name| format!("{name},C3,miss\n")).concat();
    sandbox.write("log.csv", format!("game,cell,result\n{shots}"));
    let rows = sandbox.rows(&format!("review log.csv {QUICK}"));
    let total = part(&rows, "player", "total");
    assert_eq!((number(total, "games"), number(total, "shots")), (6.0, 1.0));
}

#[test]
fn a_missing_shot_is_noticed_where_no_other_player_could_have_fired_it() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "player,shot,cell,result\nAnn,1,A1,miss\nAnn,3,C3,miss\n");
    sandbox.refuses(&format!("review log.csv {QUICK}"), "shot 2 is missing");
}

#[test]
fn a_repeated_shot_after_a_hidden_end_leaves_out_only_its_game() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "game,cell,result\n1,B1,hit\n1,C1,hit\n1,C1,hit\n2,B1,hit\n");
    let line = "review log.csv --board 4x1 --fleet XHX --reveal hits --format csv";
    let output = sandbox.command(line).output().unwrap();
    assert!(stderr(&output).contains("game '1' of 'player' is left out"), "{}", stderr(&output));
    assert_eq!(part(&rows(&stdout(&output)), "player", "total")["games"], "1");
}

#[test]
fn another_programs_log_needs_only_the_names_of_its_columns() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ours.csv",
        "player,game,cell,result\na,1,A1,miss\nb,1,B3,hit\nb,1,B2,sunk\nb,1,B1,miss\n",
    );
    sandbox.write(
        "theirs.csv",
        "model;turn;row;col;outcome\na;1;0;0;M\nb;1;2;1;H\nb;2;1;1;S\nb;3;0;1;M\n",
    );
    let theirs = format!("review theirs.csv {QUICK} --column result=outcome --count-from 0");
    sandbox.refuses(&theirs, "--column player=model");
    let report = sandbox.ok(&format!("{theirs} --column player=model"));
    assert_eq!(report, sandbox.ok(&format!("review ours.csv {QUICK}")));
    for command in suggested(&report) {
        sandbox.ok(command);
    }
}

#[test]
fn under_a_salvo_the_unit_is_the_volley() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "log.csv",
        sandbox.ok(&format!("replay {RULES} --salvo 3 --game 1 --strategy hunt --format csv")),
    );
    sandbox.ok(&format!("review log.csv {QUICK} --salvo 3 --per-shot shots.csv"));
    for shot in rows(&sandbox.read("shots.csv")) {
        let is_last = number(&shot, "shot") == 3.0 * number(&shot, "volley");
        assert_eq!(shot["loss"].is_empty(), !is_last, "{shot:?}");
    }
    sandbox.refuses(&format!("review log.csv {QUICK}"), "check the value of --salvo");
}

#[test]
fn both_sides_of_a_saved_game_are_graded_under_the_names_that_they_saw() {
    let sandbox = Sandbox::new();
    let typed = "random\n\nA2\nB4\nsave game.json\nquit\n";
    sandbox.typing("play --board 5x3 --fleet 3,2 --letters rows --opponent hunt --seed 1", typed);
    let rows = sandbox
        .rows("review game.json --against density --standard-error 0.8 --per-shot shots.csv");
    assert_eq!(rows.iter().filter(|row| row["part"] == "total" && row["shots"] == "2").count(), 2);
    let shots = crate::support::rows(&sandbox.read("shots.csv"));
    assert_eq!([&shots[0]["cell"], &shots[1]["cell"]], ["A2", "B4"]);
    sandbox.refuses("review game.json --board 8", "its own rules");
}

#[test]
fn a_saved_game_with_lettered_rows_expects_the_habit_that_hid_its_ships() {
    let sandbox = Sandbox::new();
    let kind = r#"{"share": 1, "berths": {"C1": 1, "D1": 3}, "unlisted": 0}"#;
    sandbox
        .write("h.json", format!(r#"{{"battlesim_habit": 1, "board": "4x3", "kinds": [{kind}]}}"#));
    let play =
        "play --board 4x3 --fleet 1 --letters rows --opponent hunt --placer habit:h.json --seed 1";
    sandbox.typing(play, "A3\n\nA4\nsave game.json\nquit\n");
    sandbox.ok("review game.json --expect h.json --against density --per-shot shots.csv");
    let shots = crate::support::rows(&sandbox.read("shots.csv"));
    assert_eq!([&shots[0]["cell"], &shots[0]["chance"]], ["A4", "0.75"]);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", LOG);
    sandbox.write("taken.csv", "mine");
    sandbox.write("empty.csv", "cell,result\n");
    sandbox.write("odd.csv", "cell,result\nA1,splash\n");
    sandbox.write("two.csv", "cell,result\nA1,hit\nB1,sunk\nC1,miss\n");
    for (line, cause) in [
        ("", "give a --strategy"),
        ("log.csv --strategy hunt", "cannot be used with"),
        ("log.csv --adjust", "cannot be used with"),
        ("--strategy hunt --per-shot x.csv", "need a file"),
        ("--strategy hunt --adjust --placer sequential", "--adjust"),
        ("--strategy hunt --standard-error 1e-5", "--standard-error must be at least"),
        ("log.csv --per-shot taken.csv", "--overwrite"),
        ("log.csv --per-shot log.csv --overwrite", "input"),
        ("log.csv --where game=2", "no game can be graded"),
        ("empty.csv", "no shot"),
        ("odd.csv", "line 2"),
        ("two.csv --fleet 2", "after the fleet has sunk"),
    ] {
        sandbox.refuses(&format!("review {line}"), cause);
    }
    assert_eq!((sandbox.read("taken.csv"), sandbox.read("log.csv")), ("mine".into(), LOG.into()));
}

#[test]
fn a_replay_has_a_key_to_its_luck() {
    let text = Sandbox::new().ok(&format!("replay {RULES} --game 1"));
    assert!(text.contains("Luck is in shots: "), "{text}");
}
