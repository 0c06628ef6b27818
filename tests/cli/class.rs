//! Tournaments of many bots, some of them broken.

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
