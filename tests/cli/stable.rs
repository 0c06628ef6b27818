//! What may never change between releases, or only with a new revision.

use crate::support::*;

fn digest(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

/// The files of `tests/data/format-1` were written by the first release.
#[test]
fn every_stored_format_still_opens_whole() {
    let sandbox = Sandbox::new();
    for name in ["results.csv", "games.csv", "layouts.csv", "shots.csv", "save.json"] {
        std::fs::copy(project_file(&format!("tests/data/format-1/{name}")), sandbox.path(name))
            .unwrap();
    }
    let means = |line| Vec::from_iter(sandbox.rows(line).iter().map(|row| row["mean"].clone()));
    assert_eq!(means("merge results.csv"), means("merge games.csv"));
    let merged = sandbox.ok("merge results.csv --output -");
    assert_eq!(released_columns(&merged), sandbox.read("results.csv"));
    assert_eq!(sandbox.rows("compare games.csv")[0]["paired"], "true");
    assert_eq!(
        sandbox.ok("place --games 3 --placer file:layouts.csv --output -"),
        sandbox.read("layouts.csv")
    );
    assert!(
        sandbox
            .ok("analyze shots.csv --board 5 --fleet Big:3,Small:2 --reveal wrecks")
            .contains("fleet is sunk")
    );
    let game = sandbox.typing("play --load save.json", "save again.json\n");
    assert!(game.contains("Ann's fleet") && game.contains("Your turn"), "{game}");
    assert_eq!(sandbox.read("again.json"), sandbox.read("save.json"));
}

#[test]
fn a_stored_habit_deals_the_same_layouts() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("tests/data/format-1/habit.json"), sandbox.path("h")).unwrap();
    let layouts =
        sandbox.ok("place --board 4 --fleet 3,2 --placer habit:h --games 200 --format csv");
    assert_eq!(digest(&layouts), "0c7b91fe202e183a");
}

#[test]
fn stored_sweeps_and_contests_go_on() {
    let sandbox = Sandbox::new();
    for (name, line) in [
        ("sweep.csv", "sweep --fleet 2 --vary board=3,4 --strategy hunt,density"),
        ("contest.csv", "tournament --board 4 --fleet 2 hunt parity density"),
    ] {
        std::fs::copy(project_file(&format!("tests/data/format-1/{name}")), sandbox.path(name))
            .unwrap();
        let resumed = sandbox.rows(&format!("{line} --games 50 --output {name} --resume"));
        let mut whole = sandbox.rows(&format!("{line} --games 50"));
        for (column, value) in whole.iter_mut().flatten() {
            if DETAIL_COLUMNS.contains(&column.as_str()) {
                value.clear();
            }
        }
        assert_eq!(resumed, whole);
    }
}

#[test]
fn a_stored_contest_and_a_stored_game_with_shapes_and_land_go_on() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("tests/data/format-2/contest.csv"), sandbox.path("c")).unwrap();
    let line = "duel random random --board 4 --fleet-a HX/X. --fleet-b 2x2,1 --land B2 --games 50";
    assert_eq!(sandbox.ok(&format!("{line} --output c --resume")), sandbox.ok(line));
    std::fs::copy(project_file("tests/data/format-3/save.json"), sandbox.path("s")).unwrap();
    assert!(sandbox.typing("play --load s", "save again\n").contains("land B1"));
    assert_eq!(sandbox.read("again"), sandbox.read("s"));
}

#[test]
fn stored_drawings_logs_sweeps_and_games_with_shapes_and_land_open_whole() {
    let sandbox = Sandbox::new();
    for name in ["drawing.txt", "log.csv", "sweep.csv", "games.csv"] {
        std::fs::copy(project_file(&format!("tests/data/format-3/{name}")), sandbox.path(name))
            .unwrap();
    }
    for name in ["sweep.csv", "games.csv"] {
        sandbox.ok(&format!("merge {name} --output again-{name}"));
        assert_eq!(sandbox.read(&format!("again-{name}")), sandbox.read(name));
    }
    let rules = "--board 4x3 --fleet Jet:.H./XXX,2 --land D1:D2";
    assert_eq!(sandbox.rows(&format!("count drawing.txt {rules}"))[0]["layouts"], "2");

    sandbox.ok(&format!("review log.csv {rules} --salvo 2 --reveal wrecks --per-shot graded.csv"));
    let shots = |name| {
        let columns = ["player", "game", "shot", "cell", "result", "volley"];
        let rows = rows(&sandbox.read(name));
        Vec::from_iter(rows.iter().map(|row| columns.map(|column| row[column].clone())))
    };
    assert_eq!(shots("graded.csv"), shots("log.csv"));
}

/// A command's output, with the ships of the boxed game called as they were when it was recorded.
fn with_recorded_names(sandbox: &Sandbox, line: &str) -> String {
    let output = sandbox.ok(line);
    if line.contains("--rules hasbro") || line.contains("--rules salvo") {
        return output.replace("Destroyer", "Cruiser").replace("Patrol Boat", "Destroyer");
    }
    output
}

#[test]
fn layouts_never_change() {
    let sandbox = Sandbox::new();
    let mut changed = String::new();
    for row in recorded("layout-digests.csv") {
        let found =
            digest(&with_recorded_names(&sandbox, &format!("place {} --format csv", row["flags"])));
        if found != row["digest"] {
            changed += &format!("{},{found}\n", row["flags"]);
        }
    }
    assert!(changed.is_empty(), "layouts have changed:\n{changed}");
}

#[test]
fn shots_change_only_with_the_revision() {
    let (sandbox, recorded) = (Sandbox::new(), recorded("shot-digests.csv"));
    let mut unrecorded = String::new();
    for entry in sandbox.rows("strategies") {
        let (name, revision, mut shots) = (&entry["strategy"], &entry["revision"], String::new());
        let mut rule_sets = vec![
            "--board 4x3 --fleet 3,2",
            "--board 4x3 --fleet 2,1 --touch corners --reveal sinks",
        ];
        if name != "optimal" {
            rule_sets.extend(["", "--rules blind", "--rules compact", "--rules flotilla"]);
        }
        for flags in rule_sets {
            shots +=
                &sandbox.ok(&format!("replay --strategy {name} {flags} --game 1 --format csv"));
            let is_slow = ["posterior", "lookahead", "adaptive", "robust"].contains(&name.as_str())
                && !flags.contains("4x3");
            let games = if is_slow { 1 } else { 300 };
            sandbox.ok(&format!("--strategy {name} {flags} --games {games} --per-game g.csv"));
            shots += &released_columns(&sandbox.read("g.csv"));
            std::fs::remove_file(sandbox.path("g.csv")).unwrap();
        }
        match recorded.iter().find(|row| (&row["strategy"], &row["revision"]) == (name, revision)) {
            Some(row) => assert_eq!(
                digest(&shots),
                row["digest"],
                "{name} shoots differently: raise its revision"
            ),
            None => unrecorded += &format!("{name},{revision},{}\n", digest(&shots)),
        }
    }
    assert!(unrecorded.is_empty(), "add to tests/data/shot-digests.csv:\n{unrecorded}");
}

/// Their lines are named like `tuned/variants`. `game-digests.csv` has the other strategies.
#[test]
fn shots_under_shapes_heads_and_land_change_only_with_the_revision() {
    const RULE_SETS: [&str; 4] = [
        "--board 3 --fleet HX/X.,2 --land C3",
        "--board 8 --fleet XXX/.X.,XX/X.,3 --reveal sinks --land C3",
        "--board 8 --fleet .H./XXX,HXX,XX/X.",
        "--board 7 --fleet .H./XXX,HXH --reveal hits --touch corners --salvo 2",
    ];
    let (sandbox, recorded) = (Sandbox::new(), recorded("shot-digests.csv"));
    let mut unrecorded = String::new();
    for entry in sandbox.rows("strategies") {
        let name = &entry["strategy"];
        if ["random", "hunt", "parity", "density"].contains(&name.as_str()) {
            continue;
        }
        let rule_sets = if name == "optimal" { &RULE_SETS[..1] } else { &RULE_SETS };
        let replay =
            |flags| sandbox.ok(&format!("replay --strategy {name} {flags} --game 1 --format csv"));
        let shots: String = rule_sets.iter().map(replay).collect();
        let line = [format!("{name}/variants"), entry["revision"].clone(), digest(&shots)];
        if !recorded
            .iter()
            .any(|row| ["strategy", "revision", "digest"].map(|key| row[key].clone()) == line)
        {
            unrecorded += &(line.join(",") + "\n");
        }
    }
    assert!(
        unrecorded.is_empty(),
        "raise the revision, and add to tests/data/shot-digests.csv:\n{unrecorded}"
    );
}

/// The fixed parameters of `density` that `game-digests.csv` names, such as `density:CLASSIC`.
const PARAMETERS: [(&str, &str); 4] = [
    (
        "CLASSIC",
        "edge=0.05:fade=0.13:hit=22:lattice2=0.23:lattice3=0.13:lattice4=0.16:long=0.51:ship2=2.5:ship3=1.85:ship4=1.3:ship5=0.8:wounded=0.51",
    ),
    (
        "BLIND",
        "edge=0.12:fade=0.28:hit=16:lattice2=0.07:lattice3=0.19:lattice4=0.12:long=0.4:ship2=4:ship3=2.65:ship4=1.05:ship5=1.1:wounded=0.06",
    ),
    (
        "COMPACT",
        "edge=0.2:fade=0.43:hit=34:lattice2=0.11:lattice3=0.15:lattice4=0.13:long=0.72:ship2=0.85:ship3=0.9:ship4=1.1:ship5=2.05:wounded=0.22",
    ),
    (
        "RUSSIAN",
        "edge=0.29:fade=0.28:hit=19:lattice2=0.23:lattice3=0.07:lattice4=0.14:long=0.92:ship2=0.25:ship3=1.8:ship4=0.85:ship5=1.95:wounded=0.6",
    ),
];

/// A results file with revision 3 of `tuned` written as 2, which plays these games alike.
fn with_recorded_revisions(output: &str) -> String {
    let line = |line: &str| match line.starts_with("tuned:") {
        true => line.replace(",3,1,b", ",2,1,b") + "\n",
        false => line.to_owned() + "\n",
    };
    output.lines().map(line).collect()
}

/// Each digest is of the output of a release. Only when a strategy gains a revision may its rows change.
#[test]
fn released_games_never_change() {
    let sandbox = Sandbox::new();
    let change = |row: &Row| {
        let mut command = row["command"].clone();
        for (name, parameters) in PARAMETERS {
            command = command.replace(name, parameters);
        }
        let output = with_recorded_revisions(&with_recorded_names(&sandbox, &command));
        let is_of_pairs = command.starts_with("duel") || command.starts_with("tournament");
        let output =
            if is_of_pairs { released_duel_columns(&output) } else { released_columns(&output) };
        let found = digest(&output);
        (found != row["digest"]).then(|| format!("{},{found}", row["command"]))
    };
    let recorded = recorded("game-digests.csv");
    assert!(!recorded.is_empty());
    let changed_in = |rows: &[Row]| Vec::from_iter(rows.iter().filter_map(change));
    let changed: Vec<String> = std::thread::scope(|scope| {
        let parts =
            Vec::from_iter(recorded.chunks(32).map(|rows| scope.spawn(|| changed_in(rows))));
        parts.into_iter().flat_map(|part| part.join().unwrap()).collect()
    });
    assert!(changed.is_empty(), "games have changed:\n{}", changed.join("\n"));
}

/// New columns come after these.
fn released_duel_columns(table: &str) -> String {
    table.lines().map(|line| Vec::from_iter(line.split(',').take(9)).join(",") + "\n").collect()
}
