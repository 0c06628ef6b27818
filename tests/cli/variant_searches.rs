//! `hide`, `learn`, `equilibrium`, `train` and `tune` under shapes, heads and land.

use crate::support::*;

/// The land leaves the board no symmetry.
const RULES: &str = "--board 6 --fleet HX/X.,XX/.X,2 --reveal sinks --land B1";

#[test]
fn hidden_layouts_are_legal_and_harder() {
    let sandbox = Sandbox::new();
    let line = format!("hide {RULES} --layouts 20 --games 1500 --output h.csv");
    assert!(sandbox.ok(&line).contains("no symmetry"));
    let played =
        &sandbox.rows(&format!("{RULES} --strategy density --placer file:h.csv --games 20"))[0];
    let uniform = &sandbox.rows(&format!("{RULES} --strategy density --games 200"))[0];
    assert!(number(played, "mean") > number(uniform, "mean") + 3.0, "{played:?} {uniform:?}");
}

#[test]
fn learn_finds_the_habit_of_ships_that_have_one_size_and_two_shapes() {
    let (sandbox, rules) = (Sandbox::new(), "--board 6 --fleet HX/X.,3 --land B1");
    let kind = r#"{"berths": {"A3*+B3+A4": 3000, "D6-F6": 1000}}"#;
    sandbox
        .write("h.json", format!(r#"{{"battlesim_habit": 1, "board": "6x6", "kinds": [{kind}]}}"#));
    sandbox.ok(&format!("place {rules} --placer habit:h.json --games 20 --output seen.csv"));
    let learned = &sandbox.rows(&format!("learn seen.csv {rules} --output fit.json"))[0];
    assert!(number(learned, "gain") > 2.0, "{learned:?}");
    sandbox.write("counts.csv", "cell,count\nB1,6\n");
    sandbox.refuses(&format!("learn counts.csv {rules}"), "B1 is land");
}

#[test]
fn the_value_of_a_tiny_game_with_heads_and_land_is_proved() {
    // The head is at either end of the water, so half of the games take a second shot.
    let row = &Sandbox::new().rows("equilibrium --board 4x1 --fleet HXX --land D1")[0];
    assert!(row["exact"] == "true" && (number(row, "lower") - 1.5).abs() < 1e-6, "{row:?}");
}

#[test]
fn trained_weights_beat_a_tuned_density() {
    let sandbox = Sandbox::new();
    let rules = format!("{RULES} --salvo 2");
    sandbox.ok(&format!("train {rules} --games 2000 --output w.json"));
    let tuning = sandbox.ok(&format!("tune {rules} --strategy density:hit=2 --games 1000 --plain"));
    let fitted = tuning.lines().last().unwrap();
    let rows =
        sandbox.rows(&format!("{rules} {fitted} --strategy lookahead:weights=w.json --games 2000"));
    assert!(number(&rows[1], "mean") < number(&rows[0], "mean"), "{rows:?}");
}
