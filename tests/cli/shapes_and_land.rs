//! Shaped ships and land in the command's files and pictures, and with bots.

use crate::support::*;

const RUN: &str = "--board 4 --strategy random --games 20";
const JET: &str = "--board 4x3 --fleet Jet:.H./XXX,2 --land 'd1 D2' --strategy random";

#[test]
fn every_form_of_a_ship_and_of_land_gives_the_same_files() {
    let files = |flags: &str| {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{RUN} {flags} --output r --per-game g"));
        let layouts = sandbox.ok(&format!("place --board 4 {flags} --output -"));
        [sandbox.read("r"), sandbox.read("g"), layouts]
    };
    let straight = files("--fleet 4");
    assert!(straight[0].contains(",format,identity\n") && rows(&straight[0])[0]["format"] == "1");
    for flags in ["--fleet 1x4", "--fleet XXXX --land none"] {
        assert_eq!(files(flags), straight);
    }
    let island = files("--fleet XX/X. --land B2:C3");
    assert!(island[0].contains(",format,identity,land\n") && island[2].contains(",cells,land\n"));
    assert_eq!(files("--fleet .x/xx --land c3,b3+B2:C2"), island);
}

#[test]
fn other_land_or_another_shape_is_another_run() {
    let sandbox = Sandbox::new();
    let first = format!("{RUN} --fleet XXX/.X. --land A1");
    sandbox.ok(&format!("{first} --shard 1/2 --output a --per-game a-games"));
    for (flags, name, cause) in [
        ("--fleet XXX/.X. --land D4", "land", "land A1, not D4"),
        ("--fleet XXX/.X.", "land", "land A1, not none"),
        ("--fleet XXX/.H. --land A1", "fleet", "fleet XXX/.X., not .H./XXX"),
        ("--fleet 4 --land A1", "fleet", "fleet XXX/.X., not 4"),
    ] {
        let other = format!("{RUN} {flags}");
        sandbox.refuses(&format!("{other} --shard 1/2 --output a"), cause);
        sandbox.refuses(&format!("{other} --shard 1/2 --output a --resume"), cause);
        sandbox.ok(&format!("{other} --shard 2/2 --output b --per-game b-games --overwrite"));
        sandbox.refuses("merge a b", "mixed settings");
        sandbox.refuses("merge a-games b-games", "mixed settings");
        assert!(sandbox.rows("compare a b")[0]["a"].starts_with(&format!("random ({name} ")));
    }
    sandbox.ok(&format!("{first} --shard 2/2 --output b --overwrite"));
    assert_eq!(sandbox.ok("merge a b --output -"), sandbox.ok(&format!("{first} --output -")));
}

#[test]
fn a_stored_file_with_shapes_and_land_opens_whole() {
    let sandbox = Sandbox::new();
    for name in ["results.csv", "layouts.csv", "shots.csv"] {
        std::fs::copy(project_file(&format!("tests/data/format-3/{name}")), sandbox.path(name))
            .unwrap();
    }
    let (stored, rules) = (sandbox.read("results.csv"), JET.replace("--strategy random", ""));
    assert_eq!(sandbox.ok("merge results.csv --output -"), stored);
    let placed =
        sandbox.ok(&format!("place {rules} --games 3 --placer file:layouts.csv --output -"));
    assert_eq!(placed, sandbox.read("layouts.csv"));
    assert!(
        sandbox.ok(&format!("analyze shots.csv {rules} --reveal wrecks")).contains("after 7 shots")
    );

    // A game takes 3 to 10 shots here: two for the boat and one for the head, and none at land.
    let first_row = format!("random,{},", rows(&stored)[0]["shots"]);
    sandbox.write("long", stored.replacen(&first_row, "random,11,", 1));
    sandbox.refuses("merge long", "from 3 to 10");
    sandbox.write("dry", stored.replace(".H./XXX+2", "2").replace("D1 D2", ""));
    sandbox.refuses("merge dry", "'land' is missing");
}

#[test]
fn a_sweep_varies_land_and_shapes() {
    let sandbox = Sandbox::new();
    let sweep = format!("sweep {RUN} --vary fleet=3,XX/X.+2 --vary 'land=none,A1 B2,b2+a1,E1'");
    let table = sandbox.rows(&format!("{sweep} --output s"));
    let lands = Vec::from_iter(table.iter().map(|row| row["land"].as_str()));
    assert_eq!(lands, ["", "A1 B2", "E1", "", "A1 B2", "E1"]);
    assert!(table[2]["note"].contains("off the 4x4 board"));
    let alone = sandbox.rows(&format!("{RUN} --fleet XX/X.,2 --land A1,B2"));
    assert_eq!(table[4]["mean"], alone[0]["mean"]);
    assert_eq!(sandbox.rows(&format!("{sweep} --output s --resume")), table);
    assert_eq!(sandbox.rows("merge s").len(), 4);
    let formats = Vec::from_iter(rows(&sandbox.read("s")).iter().map(|row| row["format"].clone()));
    assert!(formats[0] == "1" && formats.last().unwrap() == "3");

    // Another program's table may spell them in its own way.
    sandbox.write(
        "t",
        "strategy,shots,board,fleet,land,touch,reveal,salvo,placer\n\
        theirs,9,4x4,2+.x/xx,b2;a1,any,names,1,uniform\ntheirs,8,4x4,3,,any,names,1,uniform\n",
    );
    let pairs = sandbox.rows("compare s t --by-setting");
    let settings = Vec::from_iter(pairs.iter().map(|row| (&*row["fleet"], &*row["land"])));
    assert_eq!(settings, [("3", ""), ("XX/X.+2", "A1 B2")]);
}

#[test]
fn the_printed_command_replays_the_worst_game_with_its_heads_and_land() {
    let sandbox = Sandbox::new();
    let report = sandbox.ok(&format!("{JET} --games 20"));
    let command = report.lines().find_map(|line| line.trim().strip_prefix("battlesim ")).unwrap();
    let replay = sandbox.ok(command);
    let most = &sandbox.rows(&format!("{JET} --games 20"))[0]["max"];
    assert!(replay.contains("land D1 D2\n") && replay.contains(&format!("won in {most} shots")));
    assert!(replay.contains("H head") && replay.contains(" ^\n"), "{replay}");
}

#[cfg(unix)]
#[test]
fn a_bot_plays_under_the_rules_that_it_says_it_can() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot",
        r#"while read -r word rest; do echo "$word $rest" >>heard; case $word in
        battlesim) printf 'can place %s\nready\n' "$*";; game) set -- A1 B1 A2;; over) echo done;;
        place) echo 'B2+A2*';; shoot) echo $1; shift;; esac; done"#,
    );
    sandbox.write("layout", "HX^\n...\n");
    let rules = "--board 3x2 --fleet HX --land C1";
    let run = |can| format!("{rules} --placer file:layout --games 1 --strategy 'bot:sh bot {can}'");
    sandbox.refuses(&run("land"), "must say 'can shapes'");
    sandbox.refuses(&run("shapes"), "must say 'can land'");
    for (reveal, answer) in [("wrecks", "sunk HX A1*+B1"), ("hits", "hit ")] {
        sandbox.write("heard", "");
        assert_eq!(
            sandbox.rows(&format!("{} --reveal {reveal}", run("land shapes")))[0]["max"],
            "1"
        );
        let heard = sandbox.read("heard");
        let told = format!("rules board=3x2 fleet=HX touch=any reveal={reveal} land=C1\n");
        assert!(heard.contains(&told) && heard.contains(&format!("{answer}\nover")), "{heard}");
    }
    // Its layout is legal, and its first shot is not.
    let check = "bot check 'sh bot land shapes' --board 2 --fleet HX --land A1";
    assert!(sandbox.fails(check).contains("A1, which is land"));
}

#[test]
fn a_served_strategy_plays_as_it_does_in_a_run() {
    let sandbox = Sandbox::new();
    let served = format!("\"bot:'{}' bot serve density\"", env!("CARGO_BIN_EXE_battlesim"));
    for flags in ["--reveal wrecks", "--reveal hits --salvo 2", "--reveal labels"] {
        let run = JET.replace("random", &format!("density --strategy {served}"));
        let table = sandbox.rows(&format!("{run} {flags} --games 10"));
        assert_eq!((&table[0]["mean"], &*table[1]["forfeits"]), (&table[1]["mean"], "0"));
    }
}
