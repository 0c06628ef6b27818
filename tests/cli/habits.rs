use crate::support::*;

const SMALL: &str = "--board 4 --fleet 3,2";

fn with_habit() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("tests/data/format-1/habit.json"), sandbox.path("h.json")).unwrap();
    sandbox
}

/// Of each strategy.
fn adjusted(sandbox: &Sandbox, flags: &str) -> Vec<f64> {
    let rows = sandbox.rows(&format!("--adjust --games 1000 --seed 31 {flags}"));
    rows.iter().map(|row| number(row, "adjusted")).collect()
}

#[test]
fn tiny_games_have_their_known_values() {
    let sandbox = Sandbox::new();
    for (rules, value) in [
        ("--board 3 --fleet 1", 5.0),
        ("--board 3 --fleet 2", 4.5),
        ("--board 4x3 --fleet 3", 5.0),
        ("--board 4 --fleet 3", 5.684211),
        ("--board 3 --fleet 3,2", 6.678571),
        ("--board 6x1 --fleet 3,2", 5.5),
    ] {
        let row = &sandbox.rows(&format!("equilibrium {rules} --output e.json --overwrite"))[0];
        assert_eq!((&row["lower"], &*row["exact"]), (&row["upper"], "true"));
        assert!((number(row, "lower") - value).abs() < 1e-6, "{rules}: {row:?}");
        let reply = &sandbox.rows(&format!("solve {rules} --expect e.json"))[0];
        assert!((number(reply, "mean") - value).abs() < 1e-6, "{rules}: {reply:?}");
    }
}

#[test]
#[ignore = "long"]
fn a_larger_game_is_bracketed_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let line = "equilibrium --board 6 --fleet 3,2 --games 10k";
    let row = &sandbox.rows(&format!("{line} --output a.json --threads 1"))[0];
    assert!(row["exact"] == "false" && number(row, "lower") < number(row, "upper"), "{row:?}");
    let text = sandbox.ok(&format!("{line} --output b.json --threads 3"));
    assert!(
        text.contains("Both ends are estimates")
            && sandbox.read("a.json") == sandbox.read("b.json")
    );
    let uniform = adjusted(&sandbox, "--board 6 --fleet 3,2 --strategy lookahead")[0];
    assert!(number(row, "lower") > uniform, "{row:?} against {uniform}");
    assert_eq!(
        sandbox.rows("equilibrium --board 3 --fleet 2 --salvo 2 --games 2k")[0]["exact"],
        "false"
    );
    sandbox.refuses("equilibrium --games 10", "at least 2,000 --games");
}

#[test]
#[ignore = "long"]
fn people_cover_each_cell_as_was_counted() {
    let counted: [&[f64]; 5] = [
        &[17.8],
        &[18.1, 16.3],
        &[19.4, 16.7, 15.7],
        &[19.1, 17.0, 15.4, 15.2],
        &[19.2, 16.9, 15.2, 15.2, 15.6],
    ];
    let (sandbox, mut counts) = (Sandbox::new(), "cell,count\n".to_owned());
    let percent = |index: usize| {
        let [across, down] = [index % 10, index / 10].map(|at| at.min(9 - at));
        counted[across.max(down)][across.min(down)]
    };
    for (index, cell) in every_cell(10).lines().enumerate() {
        counts += &format!("{cell},{:.0}\n", 1000.0 * percent(index));
    }
    sandbox.write("counts.csv", counts);
    assert_eq!(sandbox.rows("learn counts.csv --output l.json")[0]["gain"], "");
    for habit in ["people", "l.json"] {
        for (index, row) in sandbox.rows(&format!("analyze --expect {habit}")).iter().enumerate() {
            let gap = 100.0 * number(row, "probability") - percent(index);
            assert!(gap.abs() < 0.3 && number(row, "error") > 0.0, "{habit}: {row:?}");
        }
    }
    sandbox.refuses("--placer people --board 8", "only for a 10x10 board");
}

#[test]
#[ignore = "long"]
fn knowing_or_finding_out_the_habit_pays() {
    let sandbox = Sandbox::new();
    for (habit, told, adaptive) in
        [("edge", 24.2, 27.3), ("apart", 39.1, 40.5), ("people", 44.8, 45.2)]
    {
        let flags = format!("--placer {habit} --strategy lookahead:expect={habit},adaptive");
        let means = adjusted(&sandbox, &flags);
        assert!(means[0] < told && means[1] < adaptive, "{habit}: {means:?}");
    }
    let means = adjusted(&sandbox, "--strategy adaptive,robust");
    assert!(means[0] < 44.4 && means[1] < 46.5, "{means:?}");
}

#[test]
fn an_adjusted_mean_under_a_habit_is_the_true_one() {
    let sandbox = with_habit();
    let run = format!("{SMALL} --placer habit:h.json --strategy hunt,density");
    let many = sandbox.rows(&format!("{run} --games 2M --seed 2"));
    for (few, many) in sandbox.rows(&format!("{run} --games 20k --adjust")).iter().zip(&many) {
        let half = number(few, "adjusted_high") - number(few, "adjusted");
        assert!(half < 0.7 * (number(few, "ci_high") - number(few, "mean")), "{few:?}");
        assert!(
            (number(few, "adjusted") - number(many, "mean")).abs() < 2.0 * half + 0.004,
            "{few:?}"
        );
    }
}

#[test]
fn results_name_a_habit_file_by_its_digest() {
    let sandbox = with_habit();
    let run = |file: &str| {
        let strategies = format!("'posterior:expect={file},lookahead:expect={file}:effort=3'");
        sandbox.ok(&format!(
            "{SMALL} --placer 'habit:{file}' --strategy {strategies} --games 50 --output -"
        ))
    };
    let results = run("h.json");
    assert!(
        results.contains("lookahead:effort=3:expect=c6132059c4cdd87e")
            && results.contains(",habit:c6132059c4cdd87e,"),
        "{results}"
    );
    let wide = format!("\u{feff}{}", sandbox.read("h.json").replace('\n', "\r\n"));
    sandbox.write("as saved.json", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(run("as saved.json"), results);
    let sweep =
        "--vary placer=edge,habit:h.json --vary lookahead:expect=edge,h.json --strategy lookahead";
    assert_eq!(sandbox.rows(&format!("sweep {SMALL} {sweep} --games 50")).len(), 4);
}

#[test]
fn what_is_wrong_with_a_habit_is_named() {
    let sandbox = with_habit();
    sandbox.write("bad.json", sandbox.read("h.json").replace("0.25", "-1"));
    sandbox.write("short.csv", "cell,count\nA1,3\n");
    sandbox.write("twice.csv", "cell,count\nA1,3\na1,4\n");
    sandbox.write("lopsided.csv", "cell,count\nA1,90\nB1,4\nC1,6\n");
    for (line, cause) in [
        ("--placer habit:bad.json", "bad.json: kind 1: 'touching' must be"),
        ("--placer habit:none.json", "cannot read none.json"),
        ("--placer habit:h.json", "add --board 4x4"),
        ("--placer habit:h.json --output h.json", "both an input and an output"),
        ("--strategy lookahead:expect=h.json", "for a 4x4 board"),
        ("--strategy lookahead:expect=egde", "did you mean 'edge'"),
        ("--strategy lookahead:expect=edge:expect=apart", "twice"),
        ("--strategy density:expect=edge", "these do: posterior, lookahead, robust"),
        ("--placer apart --board 3x2 --fleet 3,2", "does not fit as the habit apart"),
        ("analyze --expect apart --board 3x2 --fleet 3,2", "does not fit as the habit apart"),
        (
            "analyze --expect edge --shots 'A1 m, E5 h'",
            "shot 2 (E5 hit) is impossible under the habit",
        ),
        ("solve --board 3 --fleet 2 --expect edge --shots 'B2 h'", "impossible under the habit"),
        ("learn short.csv", "B1 has no count"),
        ("learn twice.csv", "line 3: A1 is given twice"),
        ("learn lopsided.csv --board 3x1 --fleet 2", "amount to 50 games"),
        (
            "learn lopsided.csv --board 3x1 --fleet 1 --output lopsided.csv",
            "both an input and an output",
        ),
    ] {
        sandbox.refuses(line, cause);
    }
}

#[test]
#[ignore = "long"]
fn learning_gives_most_of_the_gain_of_being_told() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "two.json",
        r#"{"battlesim_habit": 1, "board": "7", "kinds": [{"touching": 0},
            {"touching": 2, "cells": {"A1": 4, "B1": 3, "A2": 3, "B2": 3, "G7": 0.1}}]}"#,
    );
    let rules = "--board 7 --fleet 4,3,2";
    sandbox.ok(&format!("place {rules} --placer habit:two.json --games 2000 --output l.csv"));
    let row = &sandbox.rows(&format!("learn l.csv {rules} --output l.json"))[0];
    assert!(row["held_back"] == "400" && number(row, "ci_low") > 0.0, "{row:?}");
    let strategies = "lookahead,lookahead:expect=l.json,lookahead:expect=two.json";
    let means =
        adjusted(&sandbox, &format!("{rules} --placer habit:two.json --strategy {strategies}"));
    assert!(means[0] - means[1] > 0.8 * (means[0] - means[2]), "{means:?}");
}

#[test]
fn a_learned_habit_is_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let rules = "--board 3 --fleet 2";
    sandbox.ok(&format!("place {rules} --placer edge --games 40 --output l.csv"));
    let learn =
        |threads| sandbox.ok(&format!("learn l.csv {rules} --output - --threads {threads}"));
    let habit = learn(1);
    assert!(habit.contains("berths"), "{habit}");
    assert_eq!(learn(3), habit);
}

#[test]
fn a_dozen_layouts_are_not_overfitted() {
    let sandbox = Sandbox::new();
    let rules = "--board 7 --fleet 4,3,2";
    let finds_a_habit = |placer: &str, seed: u32| {
        sandbox.ok(&format!(
            "place {rules} --placer {placer} --games 12 --seed {seed} --output l.csv --overwrite"
        ));
        !sandbox.ok(&format!("learn l.csv {rules}")).contains("No habit shows")
    };
    assert!((1..=8).filter(|&seed| finds_a_habit("uniform", seed)).count() <= 1);
    assert!(finds_a_habit("edge", 1));
}

#[test]
#[ignore = "long"]
fn hide_finds_what_a_random_strategy_is_weak_against() {
    let line =
        "hide --strategy robust --board 6 --fleet 3,2 --layouts 100 --games 40k --output h.csv";
    let sandbox = Sandbox::new();
    let rows = sandbox.rows(line);
    let usual = adjusted(&sandbox, "--strategy robust --board 6 --fleet 3,2")[0];
    assert!(number(&rows[1], "ci_low") > usual, "{rows:?} against {usual}");
}

#[test]
fn robust_hides_by_its_habit_unless_told_otherwise() {
    let sandbox = with_habit();
    let wins_against = |flags: &str, placer: &str| {
        let cells = sandbox.enemy_cells(&format!("{SMALL} --seed 3 --placer {placer}")).join("\n");
        let line = format!("play {SMALL} --seed 3 --opponent robust:expect=h.json {flags}");
        sandbox.typing(&line, &format!("random\n\n{cells}\n")).contains("You won!")
    };
    assert!(wins_against("", "habit:h.json") && !wins_against("", "uniform"));
    assert!(wins_against("--placer apart", "apart"));
}

#[test]
fn a_game_against_a_strategy_that_is_told_a_file_can_be_saved() {
    let sandbox = with_habit();
    sandbox
        .typing(&format!("play {SMALL} --opponent lookahead:expect=h.json"), "random\n\nsave s\n");
    assert!(sandbox.typing("play --load s", "A1\n").contains("You fired at A1"));
}

#[test]
fn adaptive_remembers_the_fleets_of_a_sitting() {
    let game =
        format!("B2 down\nD4 across\nH6 down\nC8 across\nG2 across\n\n{}new\n", every_cell(10));
    let text = Sandbox::new().typing("play --opponent adaptive --seed 1", &game.repeat(3));
    let shots: Vec<_> =
        text.split(" won!").map(|game| game.matches("adaptive fired").count()).collect();
    assert!(shots[0] > 25 && shots[2] <= 19, "{shots:?}");
}

#[test]
fn a_stored_habit_weighs_a_ship_that_lies_alongside() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("tests/data/format-2/habit.json"), sandbox.path("h.json")).unwrap();
    // With the long ship on a side, the layouts weigh 11, of which 7 cover B2. In the middle, 12 do.
    let centre = &sandbox.rows("analyze --board 3 --fleet 3,2 --expect h.json")[4];
    let expected = (4.0 * 7.0 + 2.0 * 12.0) / (4.0 * 11.0 + 2.0 * 12.0);
    assert!((number(centre, "probability") - expected).abs() < 1e-9, "{centre:?}");
    sandbox.refuses("analyze --board 3 --fleet 3,1 --expect h.json", "has a factor for 2");
}
