//! Tournaments of many bots, some of them broken.

use crate::reports::blocks;
use crate::support::*;

/// It shoots in reading order from the cell `FIRST`, and notes each game in the file `games`.
const BOT: &str = r#"while read -r word rest; do
  case $word in
  battlesim) echo ready ;;
  game) echo >>games; set -- A1 B1 C1 A2 B2 C2 A1 B1 C1 A2 B2 C2; shift FIRST ;;
  shoot) SHOOT; shift ;;
  over) echo done ;;
  quit) exit ;;
  esac
done
"#;
const TOURNAMENT: &str = "tournament --board 3x2 --fleet 2 --each 'sh {}'";

fn write_bot(sandbox: &Sandbox, name: &str, first: usize, shoot: &str) {
    sandbox.write(name, BOT.replace("FIRST", &first.to_string()).replace("SHOOT", shoot));
}

/// The files of so many sound bots.
fn pupils(sandbox: &Sandbox, count: usize) -> String {
    let names = Vec::from_iter((0..count).map(|number| format!("pupil{number}.sh")));
    for (number, name) in names.iter().enumerate() {
        write_bot(sandbox, name, number % 6, "echo $1");
    }
    names.join(" ")
}

#[test]
fn broken_bots_are_disqualified_and_the_others_play_on() {
    let sandbox = Sandbox::new();
    let sound = pupils(&sandbox, 17);
    sandbox.write("typo.sh", "while do");
    write_bot(&sandbox, "hangs.sh", 0, "sleep 600");
    write_bot(&sandbox, "crashes.sh", 0, "exit 3");
    let line = format!("{TOURNAMENT} typo.sh {sound} hangs.sh crashes.sh --games 20");
    let play = |flags: &str| {
        let line = format!("{line} --move-time 1 --output c.csv --resume --ratings {flags}");
        let output = sandbox.command(&line).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
        stdout(&output)
    };
    let table = rows(&play("--format csv"));
    let of = |name: &str| table.iter().find(|row| row["strategy"] == name).unwrap();
    assert_eq!(table.len(), 20);
    assert!(of("typo")["note"].starts_with("disqualified"), "{table:?}");
    assert!(of("hangs")["note"].contains("timed out"), "{table:?}");
    assert_eq!([&of("crashes")["rank"], &of("crashes")["forfeits"]], ["18", "340"]);
    assert_eq!(of("pupil0")["games"], "340");
    for format in ["table", "markdown", "json"] {
        let text = play(&format!("--format {format}"));
        assert!(text.contains("pupil16") && text.contains("timed out"), "{text}");
    }
}

#[test]
fn a_solo_game_that_several_pairs_need_is_played_once() {
    let sandbox = Sandbox::new();
    let table = sandbox.rows(&format!("{TOURNAMENT} {} --games 10", pupils(&sandbox, 16)));
    assert_eq!(table.len(), 120);
    assert!((160..=320).contains(&sandbox.size("games")), "{}", sandbox.size("games"));
}

#[test]
fn a_killed_tournament_resumes_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    let line = format!("{TOURNAMENT} {} hunt --format csv --resume", pupils(&sandbox, 3));
    let mut child =
        sandbox.command(&format!("{line} --games 1e9 --output cut.csv")).spawn().unwrap();
    wait_until(|| sandbox.size("cut.csv") > 0);
    child.kill().unwrap();
    child.wait().unwrap();
    let line =
        format!("{line} --games {}", number(&rows(&sandbox.read("cut.csv"))[0], "played") + 99.0);
    assert_eq!(
        sandbox.ok(&format!("{line} --output cut.csv")),
        sandbox.ok(&format!("{line} --output whole.csv --threads 3"))
    );
    assert_eq!(sandbox.read("cut.csv"), sandbox.read("whole.csv"));
    sandbox.refuses(&format!("{line} --output cut.csv --seed 2"), "seed");
}

#[test]
fn a_file_given_as_a_strategy_gets_a_hint() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("tournament {}", pupils(&sandbox, 2)), "--each");
}

/// The commands on a page that repeat faults, without the program's name.
fn repeats(page: &str) -> Vec<String> {
    blocks(page)[1..]
        .iter()
        .filter_map(|block| Some(block.strip_prefix("battlesim ")?.into()))
        .collect()
}

#[test]
fn a_report_has_each_bots_faults_and_the_command_that_repeats_the_first() {
    let sandbox = Sandbox::new();
    let bot =
        |file: &str, fault: &str| format!("\"{fault}=bot:sh '{}' {fault}\"", project_file(file));
    sandbox.write("typo.sh", "while do");
    write_bot(&sandbox, "<b>.sh", 0, "echo '<script>'");
    let (exits, at_tables) =
        (bot("tests/data/bot.sh", "exits"), bot("tests/data/many-bot.sh", "off-board"));
    let line =
        format!("{TOURNAMENT} hunt typo.sh '<b>.sh' {exits} {at_tables} --games 12 --seed 5");
    sandbox.fails(&format!("{line} --report r.html --output c.csv"));
    let page = sandbox.read("r.html");
    assert!(!page.contains("<script>") && !page.contains("<b>"));
    for text in
        ["ms per move", "out of cheese", "&lt; &lt;script&gt;", "It is disqualified", " K11"]
    {
        assert!(page.contains(text), "{text}: {page}");
    }
    let repeats = repeats(&page);
    assert_eq!(repeats.len(), 3);
    for (command, cause) in repeats.iter().zip(["<script>", "exited", "off the board"]) {
        assert!(sandbox.ok(command).contains(cause), "{command}");
    }
    // Against each of three opponents, it forfeited every game as illegal.
    let counts =
        ["0", "0", "36"].map(|count| format!("<td style=\"text-align:right\">{count}</td>"));
    assert!(page.contains(&counts.concat()));
    assert!(sandbox.ok("report c.csv --output -").contains(&counts.concat()));
}

#[test]
fn a_fault_in_placing_is_repeated_by_a_duel_and_one_in_a_run_by_a_replay() {
    let sandbox = Sandbox::new();
    let bot = |fault: &str| format!("\"bot:sh '{}' {fault}\"", project_file("tests/data/bot.sh"));
    for (line, cause) in [
        (format!("tournament hunt {} parity", bot("bad-layout")), "its layout is illegal"),
        (format!("--placer edge --strategy {}", bot("off-board")), "off the board"),
    ] {
        sandbox.ok(&format!("{line} --board 3x2 --fleet 2 --games 8 --report r.html --overwrite"));
        let command = &repeats(&sandbox.read("r.html"))[0];
        assert!(sandbox.ok(command).contains(cause), "{command}");
    }
}

#[test]
fn each_bot_can_start_in_its_own_folder() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    for folder in ["ann", "b o b"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
        let file = format!("{folder}/bot.sh");
        write_bot(&sandbox, &file, 0, "echo $1");
        sandbox.write(&file, format!("#!/bin/sh\n{}", sandbox.read(&file)));
        std::fs::set_permissions(sandbox.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
    }
    for template in ["'sh {}'", "{}"] {
        let line = format!(
            "tournament --board 3x2 --fleet 2 --each {template} --own-folder */bot.sh --games 3"
        );
        assert_eq!(sandbox.rows(&line)[0]["b"], "b o b/bot");
        sandbox.refuses(&format!("{line} --output ann/bot.sh --overwrite"), "both an input");
    }
    assert_eq!(["ann/games", "b o b/games", "games"].map(|name| sandbox.size(name)), [6, 6, 0]);

    let check = "bot check --board 3x2 --fleet 2 --games 2";
    let output = sandbox.command(&format!("{check} ann/bot.sh 'b o b/bot.sh'")).output().unwrap();
    assert!(stderr(&output).contains("to check each file, add --each {}"));
    assert_eq!(sandbox.ok(&format!("{check} */bot.sh --each {{}}")).matches("OK").count(), 2);
    assert!(sandbox.ok(&format!("{check} ann=bot:ann/bot.sh")).starts_with("OK"));
}

#[test]
fn a_check_of_many_bots_catches_one_that_seldom_fails() {
    let sandbox = Sandbox::new();
    pupils(&sandbox, 2);
    let seldom = BOT.replace("game) ", "game) n=$((n+1)); [ $n = 30 ] && exit; ");
    sandbox.write("seldom.sh", seldom.replace("FIRST", "0").replace("SHOOT", "echo $1"));
    for bots in [
        "--each sh pupil0.sh seldom.sh pupil1.sh",
        "'sh pupil0.sh' 'x=bot:sh seldom.sh' 'sh pupil1.sh'",
    ] {
        let output =
            sandbox.command(&format!("bot check --board 3x2 --fleet 2 {bots}")).output().unwrap();
        let text = stdout(&output);
        assert_eq!((output.status.code(), text.matches(": OK: ").count()), (Some(1), 2), "{text}");
        assert!(text.contains(": FAILED: the bot forfeited game 30 (crash)"), "{text}");
        assert!(stderr(&output).contains("1 of 3 bots failed"));
    }
}
