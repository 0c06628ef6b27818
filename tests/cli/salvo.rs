//! Salvos and labels.

use crate::support::*;

fn served(strategy: &str) -> String {
    format!("\"bot:'{}' bot serve {strategy}\"", env!("CARGO_BIN_EXE_battlesim"))
}

#[test]
fn a_salvo_of_one_gives_the_bytes_of_no_salvo() {
    let sandbox = Sandbox::new();
    for line in [
        "--strategy hunt,density --games 500",
        "--strategy hunt --games 500 --output -",
        "replay --game 3 --format csv",
        "duel hunt parity --turns streak --log -",
        "analyze --board 5 --fleet 3,2",
    ] {
        assert_eq!(sandbox.ok(&format!("{line} --salvo 1")), sandbox.ok(line), "{line}");
    }
}

#[test]
fn results_keep_their_salvo_and_are_never_pooled_with_others() {
    let sandbox = Sandbox::new();
    let run = "--strategy hunt,density --games 300";
    let summary = sandbox.rows(&format!("{run} --salvo 5 --output five.csv --per-game g5.csv"));
    for row in &summary {
        assert!((number(row, "volleys") - number(row, "mean") / 5.0).abs() < 1e-9);
    }
    assert_eq!(sandbox.rows("merge five.csv"), summary);
    sandbox.ok(&format!("{run} --output one.csv --per-game g1.csv"));
    let saved = &rows(&sandbox.read("five.csv"))[0];
    assert_eq!([&saved["format"], &saved["salvo"]], ["2", "5"]);
    sandbox.write("both.csv", sandbox.read("one.csv") + &sandbox.read("five.csv"));
    for files in ["one.csv five.csv", "both.csv", "one.csv g5.csv five.csv"] {
        let text = sandbox.ok(&format!("compare {files} --all-pairs"));
        assert!(text.contains("hunt (salvo 1") && text.contains("hunt (salvo 5"), "{text}");
    }
    assert!(sandbox.rows("compare g1.csv g5.csv").iter().any(|pair| pair["paired"] == "false"));
    sandbox.refuses(&format!("{run} --salvo 4 --output five.csv --resume"), "salvo");
    sandbox.refuses("merge one.csv five.csv", "salvo");
}

#[test]
fn a_shots_file_has_the_volleys_and_the_labels_and_reads_back() {
    let (sandbox, rules) = (Sandbox::new(), "--board 6 --fleet 3,2,2 --reveal labels --salvo 4");
    let text = sandbox.ok(&format!("replay {rules} --game 2 --format csv"));
    assert!(text.starts_with("shot,cell,result,ship,from,to,volley,label\n"), "{text}");
    for (index, shot) in rows(&text).iter().enumerate() {
        assert_eq!(number(shot, "volley") as usize, index / 4 + 1);
        assert_eq!(shot["label"].is_empty(), shot["result"] == "miss");
    }
    sandbox.write("shots.csv", text);
    let output = sandbox.command(&format!("analyze shots.csv {rules}")).output().unwrap();
    assert!(stdout(&output).contains("1 layout left"), "{}", stdout(&output));
    assert_eq!(stderr(&output), "");
    assert!(sandbox.ok(&format!("replay {rules} --game 2")).contains("Volley 2"));
}

#[test]
fn analyze_takes_a_name_for_a_label_and_suggests_a_volley() {
    let sandbox = Sandbox::new();
    let after = |shots: &str| sandbox.ok(&format!("analyze --rules salvo --shots '{shots}'"));
    assert_eq!(
        after("E5 hit Destroyer, E6 hit Submarine"),
        after("E5 hit ship=3, E6 hit 3 ship=4")
    );
    assert_ne!(
        after("E5 hit Destroyer, E6 hit Submarine"),
        after("E5 hit Destroyer, E6 hit Destroyer")
    );
    let text = sandbox.ok("analyze --rules salvo");
    assert!(text.contains("30,093,975,536 layouts"), "{text}");
    assert_eq!(text.split_once("volley: ").unwrap().1.matches('%').count(), 5);
    sandbox.refuses(
        "analyze --rules hasbro --shots 'A1 hit Destroyer, C3 hit Destroyer'",
        "cannot reach",
    );
    sandbox.refuses(
        "analyze --rules hasbro --shots 'A1 hit Destroyer ship=4'",
        "ship 4 is the Submarine",
    );
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for command in ["duel hunt hunt", "tournament hunt parity", "play", "host"] {
        sandbox.refuses(&format!("{command} --rules russian --salvo 3"), "--turns alternate");
    }
    sandbox.ok("--rules russian --salvo 3 --games 5");
    for (salvo, cause) in
        [("0", "1 to 676"), ("677", "1 to 676"), ("-1", "not a salvo"), ("ship", "'ships'")]
    {
        sandbox.refuses(&format!("--salvo {salvo}"), cause);
    }
    sandbox.refuses("solve --board 3 --fleet 2 --salvo 2", "single shots");
}

#[test]
fn a_bot_plays_salvos_as_the_strategy_that_it_serves() {
    let (sandbox, bot) = (Sandbox::new(), served("density"));
    for rules in ["--rules salvo", "--salvo 7 --board 6 --fleet 3,2 --touch none", "--rules hasbro"]
    {
        let pair = sandbox.rows(&format!("{rules} --games 30 --strategy density --strategy {bot}"));
        assert_eq!([&pair[0]["mean"], &pair[0]["sd"]], [&pair[1]["mean"], &pair[1]["sd"]]);
        let wins = |a: &str| {
            sandbox.rows(&format!("duel {a} tuned {rules} --games 30"))[0]["a_wins"].clone()
        };
        assert_eq!(wins(&bot), wins("density"));
    }
}

#[cfg(unix)]
#[test]
fn a_bot_hears_a_volley_answered_only_after_it_is_whole() {
    let sandbox = Sandbox::new();
    let bot = |greeting: &str, volley: &str| {
        let script = format!(
            "while read -r line; do echo \"$line\" >>heard; case $line in \
             battlesim*) printf '{greeting}ready\\n';; shoot*) echo {volley};; over) echo done;; esac; done"
        );
        sandbox.write("bot.sh", script);
        sandbox.write("heard", "");
        "--board 3x1 --fleet 3 --reveal labels --salvo 5 --strategy 'bot:sh bot.sh'"
    };
    sandbox.ok(&format!("replay --game 1 {}", bot("can salvo\\n", "B1 A1, C1")));
    let heard = sandbox.read("heard");
    assert!(heard.contains("reveal=labels salvo=5\n"), "{heard}");
    assert!(
        heard.contains("shoot 3\nhit 3 ship=1\nhit 3 ship=1\nsunk 3 ship=1\nover\n"),
        "{heard}"
    );
    for (volley, cause) in
        [("A1", "1 cell for a volley of 3"), ("A1 B1 A1", "twice"), ("A1 B1 x", "'x' is not")]
    {
        let text = sandbox.ok(&format!("replay --game 1 {}", bot("can salvo\\n", volley)));
        assert!(
            text.contains("forfeited (illegal) after 0 shots") && text.contains(cause),
            "{text}"
        );
    }
    sandbox.refuses(bot("", "A1"), "must say 'can salvo'");
    assert!(!sandbox.read("heard").contains("rules"));
}

#[test]
fn a_person_calls_a_volley_in_any_way_and_hears_nothing_until_it_is_whole() {
    let sandbox = Sandbox::new();
    let input = "random\n\nA1\nB1 C1\nundo\nA1\nD1 D1\nD1 E1 F1 G1 H1\nD1, E1, F1\nhint\nG1\n";
    let text = sandbox.typing("play --salvo 5 --seed 1", input);
    let (before, after) = text.split_once("You fired at B1 D1 E1 F1 G1.").unwrap();
    for told in [
        "call 5 cells",
        "call 1 more cell.",
        "+ + +",
        "D1 is already in this volley",
        "has 4 shots left",
    ] {
        assert!(before.contains(told), "{told}: {text}");
    }
    assert!(!before.contains("fired") && after.contains("density fired at"), "{text}");
}

#[test]
fn fire_falls_as_the_fleet_sinks_and_a_loaded_game_goes_on_as_it_would_have() {
    let (sandbox, cells) = (Sandbox::new(), every_cell(10));
    let (early, late) = cells.split_at(30);
    for flags in ["--rules salvo", "--rules salvo --turns rounds", "--salvo 5 --reveal labels"] {
        for opponent in ["hunt".into(), "density".into(), served("parity")] {
            let play = format!("play --opponent {opponent}");
            let whole = sandbox.typing(
                &format!("{play} {flags} --seed 4 --overwrite"),
                &format!("random\n\n{early}save g\n{late}"),
            );
            let loaded = sandbox.typing(&format!("{play} --load g"), late);
            let rest = |text: &str| text.split_once("You fired at A2").unwrap().1.to_owned();
            assert_eq!(rest(&whole), rest(&loaded));
            assert!(whole.contains("The seed was 4"), "{whole}");
            assert_eq!(whole.contains("call 3 cells"), flags.contains("rules salvo"), "{whole}");
            assert!(sandbox.read("g").contains(r#""battlesim_save": 2"#));
        }
    }
}

#[test]
fn files_of_format_2_still_open_whole() {
    let sandbox = Sandbox::new();
    for name in ["results.csv", "shots.csv", "save.json"] {
        std::fs::copy(project_file(&format!("tests/data/format-2/{name}")), sandbox.path(name))
            .unwrap();
    }
    let mut merged = rows(&sandbox.ok("merge results.csv --output -"));
    for row in &mut merged {
        row.remove("identity");
    }
    assert_eq!(merged, rows(&sandbox.read("results.csv")));
    assert!(sandbox.ok("analyze shots.csv --rules salvo").contains("fleet is sunk"));
    sandbox.typing("play --load save.json", "save again.json\n");
    assert_eq!(sandbox.read("again.json"), sandbox.read("save.json"));
}
