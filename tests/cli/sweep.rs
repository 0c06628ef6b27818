use crate::support::*;

const SMALL: &str = "--fleet 3,2 --strategy hunt,density --vary board=5,6 --vary touch=any,none";

#[test]
fn each_row_equals_the_run_that_it_stands_for() {
    let sandbox = Sandbox::new();
    for flags in ["--games 700 --within 15", "--games 300 --adjust", "--until-precision 0.2"] {
        let table = sandbox.rows(&format!("sweep {SMALL} {flags}"));
        assert_eq!(table.len(), 8);
        for setting in table.chunks(2) {
            let rules = format!("--board {} --touch {}", setting[0]["board"], setting[0]["touch"]);
            let run = sandbox.rows(&format!("--fleet 3,2 --strategy hunt,density {rules} {flags}"));
            for (row, alone) in setting.iter().zip(&run) {
                assert!(alone.iter().all(|(name, value)| row[name] == *value), "{row:?} {alone:?}");
            }
            assert_eq!([&setting[0]["rank"], &setting[1]["rank"]], ["2", "1"]);
        }
    }
}

#[test]
fn a_gap_is_the_paired_difference_from_the_best() {
    let sandbox = Sandbox::new();
    let flags = "--strategy hunt,density --games 900";
    let table = sandbox.rows(&format!("sweep --vary board=8 {flags}"));
    sandbox.ok(&format!("--board 8 {flags} --per-game g.csv"));
    let pair = &sandbox.rows("compare g.csv")[0];
    let sign = if pair["a"] == "hunt" { 1.0 } else { -1.0 };
    let width = |row: &Row, name: &str| {
        number(row, &format!("{name}_high")) - number(row, &format!("{name}_low"))
    };
    assert!((number(&table[0], "gap") - sign * number(pair, "difference")).abs() < 1e-9);
    assert!((width(&table[0], "gap") - width(pair, "ci")).abs() < 1e-9);
    assert_eq!(number(&table[1], "gap"), 0.0);
}

#[test]
fn a_setting_that_cannot_be_played_gets_a_note() {
    let sandbox = Sandbox::new();
    let table = sandbox.rows("sweep --vary board=4,6,8 --touch none --strategy hunt --games 50");
    assert_eq!(Vec::from_iter(table.iter().map(|row| row["games"].as_str())), ["", "", "50"]);
    assert!(table[1]["note"].contains("does not fit"), "{table:?}");
    assert_eq!(table[2]["note"], "");
}

#[test]
fn a_parameters_values_are_strategies_within_each_setting() {
    let table = Sandbox::new().rows("sweep --vary board=7,8 --vary density:hit=4,8 --games 50");
    let names = Vec::from_iter(table.iter().map(|row| row["strategy"].as_str()));
    assert_eq!(names, ["density:hit=4", "density:hit=8", "density:hit=4", "density:hit=8"]);
}

#[test]
fn a_sweep_whose_file_names_a_default_value_by_the_strategy_alone_goes_on_and_merges() {
    let sandbox = Sandbox::new();
    let line = "sweep --board 5 --fleet 3,2 --vary density:hit=4,8";
    sandbox.ok(&format!("{line} --games 30 --output whole.csv"));
    for flag in ["--resume", ""] {
        sandbox.ok(&format!("{line} --games 20 --output old.csv --overwrite"));
        sandbox.write("old.csv", sandbox.read("old.csv").replace("density:hit=8", "density"));
        sandbox.ok(&format!("{line} --games 30 --output old.csv {flag}"));
        assert_eq!(sandbox.read("old.csv"), sandbox.read("whole.csv"));
    }
    for (old, new) in [(1, 2), (2, 1)] {
        let shard = |index| sandbox.ok(&format!("{line} --games 30 --shard {index}/2 --output -"));
        sandbox.write("old.csv", released_columns(&shard(old).replace("density:hit=8", "density")));
        sandbox.write("new.csv", shard(new));
        assert_eq!(sandbox.ok("merge old.csv new.csv --output -"), sandbox.read("whole.csv"));
    }
}

#[test]
fn resuming_shards_and_threads_leave_no_trace() {
    let sandbox = Sandbox::new();
    for flags in ["", "--adjust"] {
        let line = format!("sweep {SMALL} {flags} --format csv --overwrite");
        let whole = sandbox.ok(&format!("{line} --games 600 --output whole.csv --threads 1"));
        sandbox.ok(&format!("{line} --games 250 --output parts.csv"));
        let line = line.replace("--overwrite", "");
        assert_eq!(sandbox.ok(&format!("{line} --games 600 --output parts.csv --resume")), whole);
        assert_eq!(sandbox.read("parts.csv"), sandbox.read("whole.csv"));
        for shard in 1..=2 {
            sandbox.ok(&format!(
                "{line} --games 600 --shard {shard}/2 --output {shard}.csv --overwrite"
            ));
        }
        assert_eq!(
            sandbox.ok("merge 2.csv 1.csv --output joined.csv --overwrite --format csv"),
            whole
        );
        assert_eq!(sandbox.read("joined.csv"), sandbox.read("whole.csv"));
    }
    sandbox.refuses("sweep --vary board=9 --output whole.csv --resume", "cannot resume");
}

#[test]
fn a_sweep_that_makes_no_sense_is_refused_at_once() {
    let sandbox = Sandbox::new();
    let boards = Vec::from_iter((100..434).map(|n| format!("{}x{}", n / 20, n % 20 + 5))).join(",");
    sandbox.refuses(&format!("sweep --vary board={boards} --vary touch=any,corners,none"), "1,002");
    sandbox.refuses("sweep --vary bord=8,9", "board");
    sandbox.refuses("sweep --strategy mine=density --vary mine:hit=2,4", "not built in");
    sandbox.refuses("sweep --vary board=8,,9", "lacks a value");
    sandbox.refuses("sweep --vary board=8 --vary board=9", "twice");
    sandbox.refuses("sweep --vary board=8 --per-game g.csv", "per-game");
    sandbox.refuses("sweep --vary board=2,3", "longer than both sides");
}

#[test]
fn compare_takes_each_setting_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("sweep {SMALL} --games 40 --output all.csv"));
    sandbox.ok("--fleet 3,2 --strategy hunt,density --board 5 --games 40 --per-game one.csv");
    let (grouped, alone) =
        (sandbox.rows("compare all.csv --by-setting"), sandbox.rows("compare one.csv"));
    assert_eq!((grouped.len(), sandbox.rows("compare all.csv").len()), (4, 28));
    assert!(alone[0].iter().all(|(name, value)| grouped[0][name] == *value), "{grouped:?}");
}

#[test]
fn within_is_the_share_of_games_won_in_time() {
    let sandbox = Sandbox::new();
    let row = &sandbox.rows("--strategy density --games 1000 --within 40 --per-game g.csv")[0];
    let games = rows(&sandbox.read("g.csv"));
    let won = games.iter().filter(|game| number(game, "shots") <= 40.0).count();
    assert_eq!(number(row, "within"), won as f64 / 1000.0);
    let width = number(row, "within_high") - number(row, "within_low");
    assert!((0.05..0.07).contains(&width), "{row:?}");
}

#[test]
fn a_name_takes_the_place_of_the_strategys_text() {
    let sandbox = Sandbox::new();
    let table = sandbox.rows("--strategy eager=density:hit=20,density:hit=20 --output r.csv");
    assert_eq!([&table[0]["strategy"], &table[0]["mean"]], ["eager", &table[1]["mean"]]);
    assert!(sandbox.read("r.csv").contains("\neager,"));
    sandbox.refuses("--strategy a=hunt,a=parity", "twice");
}

#[test]
fn the_examples_come_whole() {
    let sandbox = Sandbox::new();
    let bot = std::fs::read_to_string(project_file("examples/bot.py")).unwrap();
    assert_eq!(sandbox.ok("example bot.py"), bot.replace("\r\n", "\n"));
    for script in ["slurm.sh", "parallel.sh"] {
        assert!(!sandbox.ok(&format!("example {script}")).contains("/shards.sh"), "{script}");
    }
    sandbox.refuses("example bot.rs", "bot.py");
}
