//! The games of two strategies are never joined because they share a name.

use crate::support::*;

const SMALL: &str = "--board 5 --fleet 3,2";

fn notes(sandbox: &Sandbox, line: &str) -> String {
    let output = sandbox.command(line).output().unwrap();
    assert!(output.status.success(), "{line}: {}", stderr(&output));
    stderr(&output)
}

fn stored(sandbox: &Sandbox, path: &str, name: &str) {
    std::fs::copy(project_file(&format!("tests/data/{path}")), sandbox.path(name)).unwrap();
}

#[test]
fn resuming_refuses_another_strategy_under_the_same_name() {
    for command in ["--strategy", "sweep --vary touch=any,none --strategy", "duel parity"] {
        let sandbox = Sandbox::new();
        let line = |rest: &str| format!("{command} {rest} {SMALL} --output r --resume");
        sandbox.ok(&line("m=random --games 10"));
        let before = sandbox.read("r");
        sandbox.refuses(&line("m=hunt --games 20"), "another strategy under the name 'm'");
        sandbox.refuses(&line("m=hunt --games 20"), "--vouch m");
        assert_eq!(sandbox.read("r"), before);
        sandbox.ok(&line("m=hunt --games 20 --vouch m"));
    }
}

#[test]
fn merging_refuses_it_too_and_comparing_keeps_the_two_apart() {
    let sandbox = Sandbox::new();
    for (shard, strategy) in [(1, "random"), (2, "hunt")] {
        let files = format!("--shard {shard}/2 --output r{shard} --per-game g{shard}");
        sandbox.ok(&format!("{SMALL} --strategy m={strategy} --games 40 {files}"));
    }
    for files in ["r1 r2", "g1 g2", "r1 r2 g1 g2 --per-game all"] {
        sandbox.refuses(&format!("merge {files}"), "another strategy under the name 'm'");
        sandbox.refuses(&format!("merge {files}"), "--vouch m");
        assert_eq!(sandbox.rows(&format!("merge {files} --vouch m"))[0]["games"], "40");
    }
    sandbox.write("joined", sandbox.read("g1") + &sandbox.read("g2"));
    for files in ["r1 r2", "g1 g2", "joined"] {
        let pairs = sandbox.rows(&format!("compare {files}"));
        assert!(pairs.len() == 1 && pairs[0]["a"] != pairs[0]["b"], "{files}: {pairs:?}");
    }
}

#[test]
fn a_per_game_file_records_the_revision_and_the_version_of_luck() {
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        let files = format!("--shard {shard}/2 --per-game g{shard}");
        sandbox.ok(&format!("{SMALL} --strategy hunt --games 4 --adjust {files}"));
    }
    let second = sandbox.read("g2");
    let row = &rows(&second)[0];
    assert_eq!([&row["revision"], &row["luck"]], ["1", "v2"]);
    sandbox.write(
        "g2",
        second.replace(&format!(",1,{}", row["identity"]), &format!(",2,{}", row["identity"])),
    );
    sandbox.refuses("merge g1 g2", "revision 2, not 1");
    sandbox.write("g2", second.replace(",v2", ",v9"));
    sandbox.refuses("merge g1 g2", "newer battlesim");
}

#[test]
fn files_without_identities_go_on_as_far_as_they_can_be_checked() {
    let sandbox = Sandbox::new();
    stored(&sandbox, "format-1/results.csv", "r");
    stored(&sandbox, "format-1/games.csv", "g");
    let files = "--games 9 --output r --per-game g --resume";
    sandbox.refuses(&format!("--strategy hunt=random,density {files}"), "the name 'hunt'");
    assert!(!notes(&sandbox, &format!("--strategy hunt,density {files}")).contains("name and"));
    assert_eq!(sandbox.read("r"), sandbox.ok("--strategy hunt,density --games 9 --output -"));
    assert_eq!(sandbox.rows("merge g"), sandbox.rows("merge r"));

    stored(&sandbox, "format-2/own-name-results.csv", "own");
    let again = format!("{SMALL} --strategy mine=random --games 20 --output own");
    sandbox.refuses(&again, "no record of what 'mine' stood for");
    let line = format!("{SMALL} --strategy mine=hunt --games 20 --output own --resume");
    assert!(notes(&sandbox, &line).contains("matched by its name and revision alone"));
}

#[test]
fn an_earlier_revision_opens_and_compares_but_does_not_resume() {
    let sandbox = Sandbox::new();
    stored(&sandbox, "format-2/earlier-revision-results.csv", "old");
    let run = format!("{SMALL} --strategy tuned --games 20");
    sandbox.refuses(&format!("{run} --output old --resume"), "battlesim 0.2.0 has revision 1");
    assert_eq!(sandbox.rows("merge old")[0]["games"], "10");
    sandbox.ok(&format!("{run} --seed 2 --output new"));
    let pair = &sandbox.rows("compare old new")[0];
    assert!(pair["a"].contains("revision") && pair["b"].contains("revision"), "{pair:?}");
}

#[test]
fn a_contest_file_that_has_been_through_r_goes_on() {
    let sandbox = Sandbox::new();
    let line = format!("tournament hunt parity random {SMALL} --resume --output");
    sandbox.ok(&format!("{line} c --games 10"));
    let clean = sandbox.read("c");
    sandbox.write("c", clean.replace(",,,", ",NA,NA,"));
    sandbox.ok(&format!("{line} c --games 20"));
    sandbox.ok(&format!("{line} whole --games 20"));
    assert_eq!(sandbox.read("c"), sandbox.read("whole"));

    sandbox.write("c", clean.replace(",,,", ",well done,,"));
    sandbox.refuses(&format!("{line} c --games 20"), "'a_note' is 'well done'");
}

#[test]
fn a_tournament_plays_a_changed_entrant_again() {
    let sandbox = Sandbox::new();
    for kind in ["", "--gauntlet", "--salvo ships"] {
        let line = |entrant, games| {
            format!("tournament {kind} hunt m={entrant} parity {SMALL} --games {games} --output")
        };
        sandbox.ok(&format!("{} c --overwrite", line("random", 15)));
        let told = notes(&sandbox, &format!("{} c --resume", line("density", 30)));
        assert!(told.contains("'m' has changed, so its games were played again"), "{told}");
        assert_eq!(sandbox.read("c"), sandbox.ok(&format!("{} -", line("density", 30))));
    }
}

#[cfg(unix)]
#[test]
fn a_repaired_bot_comes_back_and_the_others_keep_their_games() {
    let sandbox = Sandbox::new();
    let sound = std::fs::read_to_string(project_file("tests/data/bot.sh")).unwrap();
    sandbox.write("ann.sh", "while do");
    sandbox.write("bob.sh", &sound);
    let line = "tournament --board 3x2 --fleet 2 --each 'sh {}' *.sh hunt --games 8 --output";
    assert!(sandbox.fails(&format!("{line} c")).contains("ann is disqualified"));
    sandbox.write("ann.sh", &sound);
    assert!(notes(&sandbox, &format!("{line} c --resume")).contains("'ann' has changed"));
    assert_eq!(sandbox.read("c"), sandbox.ok(&format!("{line} -")));
}

#[cfg(unix)]
#[test]
fn a_bot_that_is_repaired_outside_its_own_file_comes_back() {
    let sandbox = Sandbox::new();
    sandbox.write("ann.sh", ". ./library.sh");
    let line =
        "tournament --board 3x2 --fleet 2 'ann=bot:sh ann.sh' hunt parity --games 8 --output";
    assert!(sandbox.fails(&format!("{line} c")).contains("ann is disqualified"));
    let before = sandbox.read("c");
    assert!(sandbox.fails(&format!("{line} c --resume")).contains("ann is disqualified"));
    assert_eq!(sandbox.read("c"), before);
    std::fs::copy(project_file("tests/data/bot.sh"), sandbox.path("library.sh")).unwrap();
    assert!(notes(&sandbox, &format!("{line} c --resume")).contains("got another try"));
    assert_eq!(sandbox.read("c"), sandbox.ok(&format!("{line} -")));
}

#[cfg(unix)]
#[test]
fn a_bot_that_cannot_start_on_resuming_keeps_its_saved_games() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("tests/data/bot.sh"), sandbox.path("ann.sh")).unwrap();
    let line = "tournament --board 3x2 --fleet 2 'ann=bot:sh ann.sh' hunt parity --games 8 --output c --resume";
    sandbox.ok(line);
    let before = sandbox.read("c");
    std::fs::remove_file(sandbox.path("ann.sh")).unwrap();
    assert!(sandbox.fails(line).contains("would drop its saved games"));
    assert_eq!(sandbox.read("c"), before);
}

#[cfg(unix)]
#[test]
fn a_bot_that_a_file_without_identities_has_as_disqualified_gets_another_try() {
    let sandbox = Sandbox::new();
    stored(&sandbox, "format-2/disqualified-contest.csv", "c");
    std::fs::copy(project_file("tests/data/bot.sh"), sandbox.path("ann.sh")).unwrap();
    let line =
        "tournament --board 3x2 --fleet 2 'ann=bot:sh ann.sh' hunt parity --games 8 --output";
    assert!(notes(&sandbox, &format!("{line} c --resume")).contains("got another try"));
    let (mut resumed, mut whole) =
        (rows(&sandbox.read("c")), rows(&sandbox.ok(&format!("{line} -"))));
    for row in resumed.iter_mut().chain(&mut whole) {
        row.retain(|column, _| column != "details" && !DETAIL_COLUMNS.contains(&column.as_str()));
    }
    assert_eq!(resumed, whole);
}
