use crate::support::*;

#[test]
fn parameters_are_checked_and_named_in_key_order_without_the_defaults() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("--games 9 --strategy Density:ship2=2.50:HIT=8:edge=0.1,tuned:hit=8");
    assert_eq!(
        [&rows[0]["strategy"], &rows[1]["strategy"]],
        ["density:edge=0.1:ship2=2.5", "tuned:hit=8"]
    );
    for (text, cause) in [
        ("density:hits=9", "did you mean 'hit'"),
        ("density:hit", "needs a number"),
        ("density:hit=nan", "from 2 to 40"),
        ("density:hit=8.5", "steps of 1"),
        ("density:hit=9:hit=9", "twice"),
        ("density,density:hit=8", "given twice"),
    ] {
        sandbox.refuses(&format!("--strategy {text}"), cause);
    }
}

#[test]
fn tune_reproduces_and_its_gain_is_that_of_a_run_on_the_same_seed() {
    let (sandbox, flags) = (Sandbox::new(), "--board 7 --fleet 3,2 --placer edge --seed 3");
    for (scores, column) in [("", "adjusted"), ("--plain", "mean")] {
        let line = format!("tune --strategy density {flags} --games 40k {scores}");
        let text = sandbox.ok(&format!("{line} --threads 1"));
        assert_eq!(text, sandbox.ok(&format!("{line} --threads 3")));
        let fitted = text.lines().last().unwrap();
        let rows =
            sandbox.rows(&format!("{flags} --adjust --games 2k --strategy density {fitted}"));
        let gain = number(&rows[0], column) - number(&rows[1], column);
        let told = number(&sandbox.rows(&line)[0], "gain");
        assert!(gain > 1.0 && (gain - told).abs() < 1e-9, "{gain}: {text}");
    }
    sandbox.refuses("tune --strategy hunt", "no parameters");
    sandbox.refuses("tune --games 10", "at least");
}

#[test]
#[ignore = "long"]
fn lookahead_is_within_one_percent_of_the_optimum_on_small_boards() {
    let sandbox = Sandbox::new();
    // The other reveal rules of the largest case would take seconds each.
    for row in recorded("optima.csv").into_iter().filter(|row| row["reveal"] == "names") {
        let rules =
            format!("--board {} --fleet {} --reveal {}", row["board"], row["fleet"], row["reveal"]);
        let played = &sandbox.rows(&format!("{rules} --strategy lookahead --games all"))[0];
        let ratio = (number(played, "mean") * number(&row, "layouts")).round()
            / number(&row, "total_shots");
        assert!((1.0..=1.01).contains(&ratio), "{rules}: {ratio}");
    }
}

#[test]
fn hidden_layouts_are_varied_and_as_hard_as_reported() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("hide --strategy density --layouts 200 --games 60k --output h.csv");
    assert_eq!(rows[1]["layouts"], "200");
    assert_eq!(rows[0]["mean"], sandbox.rows("--strategy density --games 200")[0]["mean"]);
    assert!(number(&rows[1], "ci_low") > 52.0, "{rows:?}");
    let played = &sandbox.rows("--strategy density --placer file:h.csv --games 200")[0];
    assert_eq!([&played["mean"], &played["ci_low"]], [&rows[1]["mean"], &rows[1]["ci_low"]]);
    // No layout is harder than another for `random`, whatever the search believed.
    let rows =
        sandbox.rows("hide --strategy random --layouts 200 --games 60k --output h.csv --overwrite");
    assert!((number(&rows[1], "mean") - 95.389).abs() < 0.3, "{rows:?}");
}

#[cfg(unix)]
#[test]
fn hide_stops_at_a_forfeit() {
    let line = "hide --strategy 'bot:sh -c \"echo ready\"' --layouts 2 --games 100 --output h.csv --overwrite";
    assert!(Sandbox::new().fails(line).contains("forfeited"));
}
