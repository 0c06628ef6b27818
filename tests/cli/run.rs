use crate::support::*;

#[test]
fn the_default_run_shows_rules_intervals_and_histograms() {
    let output = Sandbox::new().command("").output().unwrap();
    let (table, notes) = (stdout(&output), stderr(&output));
    for part in ["board 10x10, fleet 5,4,3,3,2", "Games: 100,000", "seed 1", "95% interval", "p99"]
    {
        assert!(table.contains(part), "{part}: {table}");
    }
    assert_eq!(table.matches("share of games").count(), 4);
    assert!(notes.contains("a second") && notes.contains("--output"), "{notes}");
}

#[test]
fn files_are_the_same_for_any_threads_and_instruction_set() {
    let sandbox = Sandbox::new();
    let files = |threads, simd| {
        let line = format!("--games 20011 --threads {threads} --output r.csv --per-game g.csv");
        let output = sandbox.command(&line).env("BATTLESIM_SIMD", simd).output().unwrap();
        let lacking = stderr(&output).contains("this CPU has only");
        assert!(output.status.success() || lacking);
        (!lacking).then(|| (output.stdout, sandbox.read("r.csv"), sandbox.read("g.csv")))
    };
    let expected = files(1, "portable").unwrap();
    for (threads, simd) in [(2, ""), (7, ""), (1, "avx2"), (1, "avx512")] {
        assert!(files(threads, simd).is_none_or(|files| files == expected), "{threads} {simd}");
    }
}

#[test]
fn games_depend_on_neither_the_other_strategies_nor_the_length_of_the_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("--games 3000 --per-game all.csv");
    for name in ["random", "hunt", "parity", "density"] {
        sandbox.ok(&format!("--games 1000 --strategy {name} --per-game one.csv --overwrite"));
        let own = rows(&sandbox.read("all.csv")).into_iter().filter(|row| row["strategy"] == name);
        assert_eq!(own.take(1000).collect::<Vec<_>>(), rows(&sandbox.read("one.csv")));
    }
}

#[test]
fn json_has_the_rows_of_the_csv() {
    let (sandbox, line) = (Sandbox::new(), "run --games 50 --strategy hunt --strategy parity");
    let json: serde_json::Value = sandbox.ok(&format!("{line} --format json")).parse().unwrap();
    for (index, row) in sandbox.rows(line).iter().enumerate() {
        for (column, value) in row {
            assert_eq!(json[index][column].to_string().trim_matches('"'), value);
        }
    }
}

#[test]
fn one_game_and_equal_games_claim_no_certainty() {
    let sandbox = Sandbox::new();
    for line in ["--games 1", "--games 50 --board 1 --fleet 1"] {
        assert!(sandbox.rows(line).iter().all(|row| row["ci_low"].is_empty()));
        let table = sandbox.ok(line);
        assert!(table.contains("unknown") && !table.contains("NaN"), "{table}");
    }
}

#[test]
fn bad_input_is_refused_and_leaves_the_output_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.csv", "precious");
    for (flags, cause) in [
        ("--strategy hnut", "did you mean 'hunt'"),
        ("--strategy hunt:depth=3", "unknown parameter"),
        ("--strategy hunt,hunt", "given twice"),
        ("--rules clasic", "did you mean 'classic'"),
        ("--games 0", "from 1 to"),
        ("--games -5", "from 1 to"),
        ("--games 1e13", "from 1 to"),
        ("--threads 0", "1 to 1024"),
        ("--seed 1234567890123", "12 digits"),
        ("--board 0", "1 to 26"),
        ("--board 10x27", "1 to 26"),
        ("--fleet 3,0", "length 0"),
        ("--fleet 11", "longer than both sides"),
        ("--board 3 --fleet 3,3,3 --touch none", "does not fit"),
        ("--board 6 --touch none", "does not fit"),
        ("--placer corner", "unknown placer"),
        ("--games 1e12 --per-game missing/g.csv", "cannot write missing/g.csv"),
        ("--per-game kept.csv", "cannot both be"),
    ] {
        sandbox.refuses(&format!("{flags} --output kept.csv --overwrite"), cause);
        assert_eq!(sandbox.read("kept.csv"), "precious");
    }
    sandbox.refuses("--games 1e12 --output missing/r.csv", "cannot write missing/r.csv");
    sandbox.refuses("--games 1e12 --output .", "not a folder");
}

#[test]
fn a_drawn_seed_is_told_and_reproduces_the_run() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("--games 100 --seed random --output -").output().unwrap();
    let seed = &rows(&stdout(&output))[0]["seed"];
    assert!(stderr(&output).contains(seed));
    assert_eq!(sandbox.ok(&format!("--games 100 --seed {seed} --output -")), stdout(&output));
}

#[cfg(unix)]
#[test]
fn an_interrupt_reports_and_saves_the_finished_games() {
    for name in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let line = "--games 1e12 --strategy density --output r.csv --per-game g.csv";
        let child = sandbox.command(line).spawn().unwrap();
        wait_until(|| sandbox.size("g.csv") > 1000);
        signal(&child, name);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(stdout(&output).contains("unfinished"));
        let saved = rows(&sandbox.read("r.csv"));
        let games = sandbox.read("g.csv").lines().count() as f64 - 1.0;
        assert_eq!(saved.iter().map(|row| number(row, "count")).sum::<f64>(), games);
        assert_eq!(number(&saved[0], "games"), games);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = sandbox.command("--games 10").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
}

#[test]
fn the_lists_name_what_there_is() {
    let sandbox = Sandbox::new();
    let names: Vec<_> =
        sandbox.rows("strategies").iter().map(|row| row["strategy"].clone()).collect();
    assert_eq!(names, battlesim::Strategy::built_in().collect::<Vec<_>>());
    assert_eq!(sandbox.rows("presets")[5]["fleet"], "4,3,3,2,2,2,1,1,1,1");
    assert!(sandbox.ok("completions bash").contains("--per-game"));
}
