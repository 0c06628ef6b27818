use crate::support::*;

const RUN: &str = "--board 6 --fleet 3,2 --strategy hunt,density";

fn half_width(row: &Row) -> f64 {
    (number(row, "adjusted_high") - number(row, "adjusted_low")) / 2.0
}

#[test]
fn the_released_columns_keep_their_values_and_the_adjusted_mean_holds_the_exact_one() {
    let sandbox = Sandbox::new();
    for rules in ["--reveal hits", "--touch corners --reveal ships", "--touch none --reveal sinks"]
    {
        let exact = number(&sandbox.rows(&format!("{RUN} {rules} --games all"))[1], "mean");
        let plain = sandbox.rows(&format!("{RUN} {rules} --games 20k"));
        let adjusted = sandbox.rows(&format!("{RUN} {rules} --games 20k --adjust"));
        for (plain, adjusted) in plain.iter().zip(&adjusted) {
            assert!(plain.iter().all(|(column, value)| adjusted[column] == *value));
            assert_eq!(adjusted.len(), plain.len() + 3);
        }
        let density = &adjusted[1];
        assert!((number(density, "adjusted") - exact).abs() < 2.0 * half_width(density));
        assert!(half_width(density) < (number(density, "ci_high") - number(density, "mean")) / 2.0);
    }
}

#[test]
fn a_placer_without_exact_chances_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --games 5 --output l.csv");
    sandbox.refuses("--adjust --placer sequential", "one by one; use --placer uniform");
    sandbox.refuses("--adjust --placer file:l.csv", "a list of layouts has no chances");
    sandbox.refuses("--adjust --games all", "luck cancels by itself");
}

#[test]
fn the_ranking_and_the_stop_go_by_the_adjusted_means() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows(&format!("{RUN} --adjust --until-precision 0.05"));
    assert!(rows.iter().all(|row| half_width(row) <= 0.05));
    assert!(number(&rows[0], "ci_high") - number(&rows[0], "mean") > 0.1);

    // On this seed, luck puts density ahead.
    let close = "--strategy density,tuned --games 1000 --seed 3";
    assert!(sandbox.ok(close).contains("more than density, the best (paired"));
    let text = sandbox.ok(&format!("{close} --adjust"));
    assert!(text.contains("more than tuned, the best (adjusted, paired"), "{text}");
    assert!(text.contains("worth in plain games") && !text.contains("cannot be told apart"));

    let text = sandbox.ok(&format!("{RUN} --adjust --until-decided"));
    assert!(text.contains("(plain scores, paired") && text.contains("Decided"), "{text}");
}

#[test]
fn threads_vectors_and_resuming_leave_no_trace() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --adjust --games 9000 --threads 1 --output r --per-game g"));
    let line = |games| format!("{RUN} --games {games} --output r2 --per-game g2 --resume");
    let mut portable = sandbox.command(&format!("{} --adjust --threads 3", line(1234)));
    assert!(portable.env("BATTLESIM_SIMD", "portable").output().unwrap().status.success());
    sandbox.refuses(&line(9000), "it has means adjusted, not plain");
    // As a kill leaves it.
    sandbox.write("g2", sandbox.read("g2") + "1235,hunt,1");
    sandbox.ok(&format!("{} --adjust", line(9000)));
    assert!(sandbox.read("r") == sandbox.read("r2") && sandbox.read("g") == sandbox.read("g2"));
}

#[test]
fn merge_refuses_a_mix_of_adjusted_and_plain_shards() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --games 50 --shard 1/2 --output r1 --per-game g1 --adjust"));
    sandbox.ok(&format!("{RUN} --games 50 --shard 2/2 --output r2 --per-game g2"));
    sandbox.refuses("merge r1 r2", "r2 has means plain");
    sandbox.refuses("merge g1 g2 --output g", "--adjust");
}

#[test]
fn compare_adjusts_the_pairs_whose_files_have_their_luck() {
    let sandbox = Sandbox::new();
    let means = sandbox.rows(&format!("{RUN} --adjust --games 3000 --output r --per-game g"));
    let gap = number(&means[0], "adjusted") - number(&means[1], "adjusted");
    let [unpaired, paired] =
        ["r", "g"].map(|file| sandbox.rows(&format!("compare {file}")).remove(0));
    assert!([&unpaired, &paired].iter().all(|row| (number(row, "adjusted") - gap).abs() < 1e-9));
    assert_ne!(half_width(&unpaired), half_width(&paired));

    sandbox.ok("--board 6 --fleet 3,2 --strategy parity --games 3000 --output plain");
    let has_it: Vec<_> =
        sandbox.rows("compare r plain").iter().map(|row| !row["adjusted"].is_empty()).collect();
    assert_eq!(has_it, [true, false, false]);

    // The short games were the lucky ones, so their luck has no mean of zero.
    let picked = sandbox.command("compare g --where shots=9 --format csv").output().unwrap();
    assert!(!stdout(&picked).contains("adjusted") && stderr(&picked).contains("not adjusted"));
}

#[test]
fn stored_luck_opens_in_any_order_and_damage_is_named() {
    let sandbox = Sandbox::new();
    for name in ["adjusted-results.csv", "adjusted-games.csv"] {
        std::fs::copy(project_file(&format!("tests/data/format-1/{name}")), sandbox.path(name))
            .unwrap();
    }
    let text = sandbox.read("adjusted-results.csv");
    assert_eq!(released_columns(&sandbox.ok("merge adjusted-results.csv --output -")), text);
    let summary = sandbox.rows("merge adjusted-games.csv");
    assert_eq!(summary[0]["adjusted"], rows(&text)[0]["adjusted"]);

    let mut lines: Vec<_> = text.lines().collect();
    lines[1..].reverse();
    sandbox.write("sorted", lines.join("\r\n"));
    assert_eq!(sandbox.rows("merge sorted")[1], summary[0]);
    sandbox.write("changed", text.replacen(",v1 ", ",v1 1", 1));
    sandbox.refuses("merge changed", "line 2: 'luck' is cut short or damaged");
    sandbox.write("lost", text.replacen(&rows(&text)[0]["luck"], "", 1));
    sandbox.refuses("merge lost", "the 'luck' of 'hunt' is missing");
    sandbox.write(
        "resaved",
        sandbox.read("adjusted-games.csv").replace(",0000", ",").replace("-000", "-"),
    );
    assert_eq!(sandbox.rows("merge resaved"), summary);
}

/// The run of the stored files.
const STORED: &str = "--board 5 --fleet 3,2 --strategy hunt,density --games 40 --adjust";

fn stored(path: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/data/{path}"))).unwrap()
}

#[test]
fn the_measures_of_luck_are_those_that_their_version_stands_for() {
    let sandbox = Sandbox::new();
    let luck = |text: &str| {
        let columns = ["luck", "luck_density", "luck_tuned", "luck_parity", "luck_hunt"];
        Vec::from_iter(rows(text).iter().map(|row| columns.map(|name| row.get(name).cloned())))
    };
    for (name, rules) in [("plain", ""), ("apart", "--touch none"), ("blind", "--reveal hits")] {
        sandbox.ok(&format!("{STORED} {rules} --per-game {name}"));
        let games = sandbox.read(name);
        assert!(luck(&games) == luck(&stored(&format!("luck-2/{name}-games.csv"))), "{name}");
    }
    sandbox.write("r", stored("luck-2/plain-results.csv"));
    sandbox.write("g", stored("luck-2/plain-games.csv"));
    assert!(luck(&sandbox.read("r")) == luck(&sandbox.ok(&format!("{STORED} --output -"))));
    assert_eq!(sandbox.rows("merge r"), sandbox.rows("merge g"));
    assert_eq!(sandbox.rows("merge r g --per-game joined")[0]["games"], "40");
}

#[test]
fn luck_of_the_first_version_merges_only_with_its_own_kind() {
    let sandbox = Sandbox::new();
    let (results, games) =
        (stored("format-1/adjusted-results.csv"), stored("format-1/adjusted-games.csv"));
    let lines = Vec::from_iter(games.split_inclusive('\n'));
    for (shard, half) in (1..).zip(lines[1..].chunks(40)) {
        sandbox
            .write(&format!("r{shard}"), stored(&format!("format-1/adjusted-shard-{shard}.csv")));
        sandbox.write(&format!("g{shard}"), [&lines[..1], half].concat().concat());
    }
    assert_eq!(released_columns(&sandbox.ok("merge r1 r2 --output -")), results);
    sandbox.ok("merge g1 g2 --per-game g");
    assert_eq!(sandbox.read("g"), games);
    sandbox.ok("merge r1 r2 g1 g2 --per-game joined");
    assert!(rows(&sandbox.read("joined")).iter().all(|row| row["luck"] == "v1"));

    sandbox.ok(&format!("{STORED} --shard 2/2 --output new-r2 --per-game new-g2"));
    sandbox.refuses("merge r1 new-r2", "luck v1 of battlesim 0.2");
    for files in ["g1 new-g2", "r1 r2 g1 new-g2 --per-game mixed"] {
        sandbox.refuses(&format!("merge {files}"), "luck comes from another version");
    }
}

#[test]
fn luck_of_the_first_version_compares_but_is_neither_paired_nor_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write("r", stored("format-1/adjusted-results.csv"));
    sandbox.write("g", stored("format-1/adjusted-games.csv"));
    let longer = STORED.replace("40", "80");
    sandbox.refuses(&format!("{longer} --output r --resume"), "luck v1 of battlesim 0.2");
    sandbox.ok(&format!("{STORED} --output new-r"));
    sandbox.refuses(&format!("{longer} --output new-r --per-game g --resume"), "cannot resume g");

    // The same games under a new name differ by exactly nothing where they are paired.
    let twin = STORED.replace("hunt,density", "twin=hunt");
    sandbox.ok(&format!("{twin} --per-game twin"));
    sandbox.ok(&format!("{STORED} --per-game new-g"));
    let interval_with = |file: &str| {
        let pairs = sandbox.rows(&format!("compare {file} twin"));
        let pair = pairs.iter().find(|pair| number(pair, "difference") == 0.0).unwrap();
        pair["adjusted_high"].parse::<f64>().ok()
    };
    assert!(interval_with("new-g").is_none_or(|high| high < 0.01));
    assert!(interval_with("g").is_some_and(|high| high > 0.1));
}

#[test]
fn a_replay_has_each_shots_luck_which_adds_up_to_that_of_the_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("--strategy density --games 3 --adjust --per-game g");
    let game = rows(&sandbox.read("g")).remove(2);
    let shots = sandbox.rows("replay --game 3 --adjust");
    let luck: f64 = shots.iter().map(|shot| number(shot, "luck")).sum();
    assert!((luck - number(&game, "luck_density") / 1000.0).abs() < 0.005);
    // A first miss is bad luck, and a first hit good.
    assert_eq!(number(&shots[0], "luck") < 0.0, shots[0]["result"] == "miss");
    let text = sandbox.ok("replay --game 3");
    assert_eq!(text.matches("luck ").count(), shots.len());
    assert!(text.contains(&format!("would have scored {:.1}.", shots.len() as f64 + luck)));

    sandbox.write("shots.csv", sandbox.ok("replay --game 3 --format csv --adjust"));
    let analysis = sandbox.command("analyze shots.csv").output().unwrap();
    assert!(analysis.status.success() && !stderr(&analysis).contains("warning"));
    assert!(!sandbox.ok("replay --game 3 --placer sequential").contains("uck"));
    sandbox.refuses("replay --game 3 --placer sequential --adjust", "one by one");
}

#[cfg(unix)]
#[test]
fn a_slow_run_points_to_the_flag() {
    let sandbox = Sandbox::new();
    let notes = std::fs::File::create(sandbox.path("notes")).unwrap();
    let mut run =
        sandbox.command("--strategy posterior --games 1e9").stderr(notes).spawn().unwrap();
    wait_until(|| sandbox.read("notes").contains("With --adjust"));
    run.kill().unwrap();
    run.wait().unwrap();
}
