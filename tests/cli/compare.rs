use crate::support::*;

fn assert_near(row: &Row, expected: &[(&str, f64)]) {
    for (column, value) in expected {
        assert!((number(row, column) / value - 1.0).abs() < 1e-8, "{column}: {row:?}");
    }
}

/// The expected values are SciPy's `ttest_rel` and `ttest_ind(equal_var=False)`.
#[test]
fn intervals_and_p_values_agree_with_scipy() {
    let sandbox = Sandbox::new();
    let rows = |name: &str, shots: &[u32]| -> String {
        (1..).zip(shots).map(|(game, shots)| format!("{game},{name},{shots},won,s1\n")).collect()
    };
    let a = rows("a", &[41, 52, 38, 47, 60, 44, 39, 55, 49, 43]);
    let b = rows("b", &[45, 50, 44, 52, 66, 43, 47, 58, 55, 46]);
    sandbox.write("ours.csv", format!("game,strategy,shots,outcome,setup\n{a}{b}"));
    sandbox.write("c.csv", "shots\n62\n48\n71\n55\n80\n59\n66\n");
    let pairs = sandbox.rows("compare ours.csv c.csv");
    let names: Vec<_> =
        pairs.iter().map(|row| format!("{} {} {}", row["a"], row["b"], row["paired"])).collect();
    assert_eq!(names, ["a b true", "a c false", "b c false"]);
    let holm = 3.0 * 0.004439188907487028;
    assert_near(
        &pairs[0],
        &[("ci_low", -6.08217664297011), ("ci_high", -1.51782335702989), ("p", holm)],
    );
    assert_near(
        &pairs[1],
        &[("ci_low", -26.4548646806654), ("p", holm), ("a_faster", 63.0 / 70.0)],
    );
    assert_near(&pairs[2], &[("ci_high", -2.12437261617174), ("p", 0.02276680832457265)]);

    let counts = "x,40,20000\nx,45,30000\nx,50,10000\ny,40,19500\ny,45,30200\ny,50,10300\n";
    sandbox.write("many.csv", format!("strategy,shots,count\n{counts}"));
    let expected = [("ci_low", -0.10556698583340092), ("p", 0.0007825368458857061)];
    assert_near(&sandbox.rows("compare many.csv")[0], &expected);
}

#[test]
fn games_are_paired_only_where_the_setup_and_the_games_match() {
    let sandbox = Sandbox::new();
    sandbox.ok("--games 500 --strategy hunt --per-game hunt.csv");
    for (flags, paired) in [
        ("--games 500 --per-game", "true"),
        ("--games 500 --output", "false"),
        ("--games 400 --per-game", "false"),
        ("--games 500 --seed 2 --per-game", "false"),
        ("--games 500 --reveal hits --per-game", "false"),
    ] {
        sandbox.ok(&format!("--strategy parity {flags} other.csv --overwrite"));
        assert_eq!(sandbox.rows("compare hunt.csv other.csv")[0]["paired"], paired, "{flags}");
    }
}

#[test]
fn other_rules_are_labelled_and_never_pooled() {
    let sandbox = Sandbox::new();
    let [a, b] = ["", "--board 8"]
        .map(|flags| sandbox.ok(&format!("--games 99 --strategy hunt {flags} --output -")));
    sandbox.write("joined.csv", a + &b);
    let pair = &sandbox.rows("compare joined.csv")[0];
    assert_eq!([&pair["a"], &pair["b"]], ["hunt (board 10x10)", "hunt (board 8x8)"]);
}

#[test]
fn per_game_files_are_labelled_in_words() {
    let sandbox = Sandbox::new();
    for (name, flags) in [("a", ""), ("b", "--touch none --land 'A1 B5'")] {
        let run = format!("--board 5 --fleet 3,2 --games 9 --strategy hunt {flags}");
        sandbox.ok(&format!("{run} --per-game {name}.csv"));
        sandbox.write(
            &format!("old-{name}.csv"),
            released_columns(&sandbox.read(&format!("{name}.csv"))),
        );
    }
    let pair = &sandbox.rows("compare a.csv b.csv")[0];
    assert_eq!(
        [&pair["a"], &pair["b"]],
        ["hunt (land none; touch any)", "hunt (land A1 B5; touch none)"]
    );
    assert_eq!(sandbox.rows("compare old-a.csv old-b.csv")[0]["b"], "hunt (file old-b.csv)");
    for seed in [1, 2] {
        sandbox.ok(&format!("place --games 5 --seed {seed} --output l{seed}.csv"));
        sandbox.ok(&format!(
            "--games 5 --strategy hunt --placer file:l{seed}.csv --output {seed}.csv"
        ));
    }
    assert_eq!(sandbox.rows("compare 1.csv 2.csv")[0]["b"], "hunt (placer file 2)");
}

#[test]
fn two_strategies_of_one_name_are_kept_apart() {
    let sandbox = Sandbox::new();
    for (strategy, shard) in [("random", 1), ("hunt", 2)] {
        let run = format!("--board 4 --fleet 3 --games 20 --shard {shard}/2");
        sandbox.ok(&format!("{run} --strategy m={strategy} --per-game {shard}.csv"));
    }
    sandbox.write("joined.csv", sandbox.read("1.csv") + &sandbox.read("2.csv"));
    let pairs = sandbox.rows("compare joined.csv");
    assert!(pairs.len() == 1 && pairs[0]["a"].starts_with("m (identity "), "{pairs:?}");
    assert_ne!(pairs[0]["a"], pairs[0]["b"]);
}

#[test]
fn no_cut_of_a_results_file_is_taken_for_the_whole() {
    let sandbox = Sandbox::new();
    let whole = sandbox.ok("--games 9 --board 2x1 --fleet 1 --strategy hunt,density --output -");
    sandbox.write("cut.csv", &whole);
    let expected = sandbox.ok("compare cut.csv");
    // A built-in strategy's name implies its identity, so a cut that takes just that loses nothing.
    let identity = whole.rfind(',').unwrap();
    for end in 0..whole.len() - 1 {
        sandbox.write("cut.csv", &whole[..end]);
        let output = sandbox.command("compare cut.csv").output().unwrap();
        if [identity, identity + 1].contains(&end) && stdout(&output) == expected {
            continue;
        }
        let warned = stderr(&output).contains("1 of its 2 strategies");
        assert!(output.status.code() == Some(2) || warned, "{}", &whole[..end]);
    }
}

#[test]
fn damaged_files_are_refused_with_the_line_and_cause() {
    let sandbox = Sandbox::new();
    let results = sandbox.ok("--games 1 --board 1 --fleet 1 --strategy hunt --output -");
    let games = "game,strategy,shots,outcome,setup\n1,a,5,won,s12\n2,a,6,won,s12\n";
    for (text, cause) in [
        (results.replace(",1,b", ",4,b"), "f.csv, line 2: format 4 is newer"),
        (
            results.replace("hunt,1,1", "hunt,1,3"),
            "f.csv, line 2: the counts of 'hunt' add up to 3",
        ),
        (results.repeat(2), "f.csv, line 4: 'hunt' has a second row"),
        (format!("{games}1,a,7,won,s12\n"), "f.csv, line 4: game 1 of 'a' comes twice"),
        (format!("{games}3,a,7,won,s1"), "f.csv, line 4: the setup 's1' is cut short"),
        ("shots\n40\n-3\n".into(), "f.csv, line 3: 'shots' is '-3'"),
        ("mean\n40\n".into(), "no header row with the column 'shots'"),
    ] {
        sandbox.write("f.csv", text);
        sandbox.refuses("compare f.csv", cause);
    }
}

#[test]
fn a_run_says_when_two_strategies_cannot_be_told_apart() {
    let sandbox = Sandbox::new();
    let close = sandbox.ok("--games 200 --board 5 --fleet 1 --strategy hunt,density");
    assert!(
        close.contains("cannot be told apart") && close.contains("games would do it"),
        "{close}"
    );
    let clear = sandbox.ok("--games 200 --strategy hunt,density");
    assert!(
        clear.contains("more than density, the best (paired") && !clear.contains("apart"),
        "{clear}"
    );
}

#[test]
fn early_stops_come_at_the_same_game_on_any_threads_and_within_the_cap() {
    let sandbox = Sandbox::new();
    for goal in ["--until-precision 0.2", "--until-decided"] {
        let line = |more| format!("--strategy parity,density {goal} --output - {more}");
        let results = sandbox.ok(&line("--threads 1"));
        assert_eq!(results, sandbox.ok(&line("--threads 7")));
        let games = &rows(&results)[0]["games"];
        assert_eq!(
            results.replace(",basis", "").replace(",stopped", ""),
            sandbox.ok(&format!("--strategy parity,density --games {games} --output -"))
        );
        assert_eq!(rows(&sandbox.ok(&line("--games 50")))[0]["games"], "50");
    }
    let row = &sandbox.rows("--strategy hunt --until-precision 0.2")[0];
    assert!((0.19..=0.2).contains(&(number(row, "ci_high") - number(row, "mean"))));
    sandbox.ok("--board 1 --fleet 1 --until-precision 0.01 --until-decided");
    sandbox.refuses("--strategy hunt --until-decided", "two or more");
}

#[test]
fn runs_of_one_strategy_in_a_joined_file_get_different_labels() {
    let sandbox = Sandbox::new();
    let first = sandbox.ok("--strategy hunt,parity --games 20 --output -");
    sandbox.write("f.csv", &(first + &sandbox.ok("--strategy parity --games 30 --output -")));
    let report = sandbox.ok("compare f.csv");
    assert!(report.contains("parity (run 1)") && report.contains("parity (run 2)"), "{report}");
}
