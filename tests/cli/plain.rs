use crate::support::*;

#[test]
fn a_whole_game_can_be_played() {
    play_whole_games(&["compact", "salvo"]);
}

#[test]
#[ignore = "long"]
fn a_whole_game_can_be_played_under_every_preset() {
    play_whole_games(&Vec::from_iter(battlesim::Rules::presets()));
}

fn play_whole_games(presets: &[&str]) {
    let sandbox = Sandbox::new();
    for preset in presets {
        let text = sandbox.typing(
            &format!("play --rules {preset} --seed 987654"),
            &format!("random\n\n{}", every_cell(10)),
        );
        let (game, ending) = text.split_once(" won!").unwrap();
        assert!(!game.contains("987654") && ending.contains("The seed was 987654"), "{text}");
        assert!(ending.contains("accuracy") && ending.contains("posterior "), "{text}");
    }
}

#[test]
fn nothing_depends_on_an_unhit_ship_before_the_end() {
    let sandbox = Sandbox::new();
    for reveal in ["hits", "sinks", "names", "wrecks", "ships", "labels"] {
        let play = |hidden: &str| {
            sandbox.write("l.csv", format!("layout,length,from,to\n1,2,A1,B1\n1,3,{hidden}\n"));
            let line = format!(
                "play --board 6 --fleet 3,2 --reveal {reveal} --placer file:l.csv --seed 1 --opponent random --overwrite"
            );
            sandbox.typing(
                &line,
                "hint\nrandom\n\nhint\nA1\nA1\nB1\nsave s\nload\nD4\nhint\nhelp\nF1\n",
            )
        };
        let text = play("C4,E4");
        assert!(text.contains("You fired at F1. Miss.") && text.contains("likeliest"), "{text}");
        assert_eq!(text, play("D4,D6"));
    }
}

#[test]
fn bad_input_asks_again_and_costs_no_turn() {
    let input = "A1-B2\nJ1\nA1-A2\nA1 down\nB1 down\nundo\nundo\nrotate\nA1\nC1 across\nD5\n\nK1\nE5\ne 5\n\u{1b}[2J\n";
    let text = Sandbox::new().typing("play --fleet 3,2 --touch none --seed 1", input);
    for cause in [
        "J1-L1 is off the board",
        "has length 3",
        "B1-B2 is touching A1-A3",
        "no ship to take back",
        "every ship is placed",
        "K1 is off",
        "E5 is already shot",
    ] {
        assert!(text.contains(cause), "{cause}: {text}");
    }
    assert_eq!(text.matches("density fired").count(), 1);
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn rows_can_be_the_lettered_side() {
    let text = Sandbox::new().typing("play --rules blind --board 3x2 --fleet 3", "C1\nB1 across\n");
    assert!(
        text.contains("C1-C3 is off") && text.contains("   1 2 3\n A ~ ~ ~\n B S S S"),
        "{text}"
    );
}

#[test]
fn a_deterministic_opponent_plays_under_a_symmetry_that_goes_by_the_seed() {
    let sandbox = Sandbox::new();
    let first_shot = |seed| {
        let text = sandbox.typing(&format!("play --seed {seed}"), "random\n\nA1\n");
        text.split("density fired at ").nth(1).unwrap()[..2].to_owned()
    };
    assert_eq!(
        Vec::from_iter((0..24).map(first_shot).collect::<std::collections::BTreeSet<_>>()),
        ["E5", "E6", "F5", "F6"]
    );
}

#[test]
fn a_loaded_game_goes_on_as_it_would_have() {
    let (sandbox, cells) = (Sandbox::new(), every_cell(10));
    let (early, late) = cells.split_at(30);
    for opponent in ["hunt", "density"] {
        let whole = sandbox.typing(
            &format!("play --opponent {opponent} --rules streak --seed 4 --overwrite"),
            &format!("random\n\n{early}save g\n{late}"),
        );
        let loaded = sandbox.typing("play --load g", late);
        assert_eq!(
            whole.split_once("You fired at A2").unwrap().1,
            loaded.split_once("You fired at A2").unwrap().1
        );
    }
}

#[test]
fn a_save_replaces_only_its_own_game_unless_told_to_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    sandbox.refuses("play --save notes", "--overwrite");
    let text = sandbox.typing("play --seed 4", "random\n\nsave notes\nsave\nA1\nsave\n");
    assert!(text.contains("notes holds") && text.matches("Saved").count() == 2, "{text}");
    assert_eq!(sandbox.read("notes"), "mine");

    let name = "battlesim-save.json";
    let save = sandbox.read(name);
    sandbox.refuses(&format!("play --save {name}"), "holds a saved game");
    let saves = format!("random\n\nsave\nsave\nsave {name}\n");
    // With the same seed it is the same game, but the file has more of it.
    for (flags, first) in [("--seed 5", ""), ("--seed 4", ""), (&format!("--load {name}"), "new\n")]
    {
        let text = sandbox.typing(&format!("play {flags}"), &format!("{first}{saves}"));
        assert_eq!(text.matches("holds another game").count(), 3, "{text}");
        assert_eq!(sandbox.read(name), save);
    }
    sandbox.typing(&format!("play --load {name}"), "A2\nsave\n");
    assert!(sandbox.read(name).contains("A1 A2"));
    sandbox.typing("play --save notes --overwrite", "random\n\nsave\n");
    assert!(sandbox.read("notes").contains("battlesim_save"));
}

#[test]
fn a_save_never_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.ok("place --games 3 --output l.csv");
    let layouts = sandbox.read("l.csv");
    let line = "play --placer file:l.csv --overwrite";
    sandbox.refuses(&format!("{line} --save l.csv"), "input");
    sandbox.refuses("play --opponent 'bot:sh l.csv' --overwrite --save l.csv", "input");
    assert!(sandbox.typing(line, "random\n\nsave ./l.csv\n").contains("Sorry"));
    assert_eq!(sandbox.read("l.csv"), layouts);
}

#[test]
fn a_damaged_save_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.typing("play --seed 4", "random\n\nA1\nsave g\n");
    let save = sandbox.read("g");
    for (damaged, cause) in [
        (save[..100].into(), "damaged"),
        ("{}".into(), "not a saved game"),
        (save.replace("save\": 1", "save\": 4"), "newer"),
        (save.replace("\"A1\"", "\"A2\""), "checksum"),
        (save.replace("\"A1\"", "\"K1\""), "K1 is off the board"),
    ] {
        sandbox.write("d", damaged);
        sandbox.refuses("play --load d", cause);
    }
}

#[test]
fn nothing_of_an_old_game_is_in_a_new_one() {
    let sandbox = Sandbox::new();
    let old = "rotate\nrandom\n\nA1\nB2\nnew\n";
    let (again, fresh) =
        (sandbox.typing("play", &format!("{old}A1\n")), sandbox.typing("play", "A1\n"));
    assert!(again.len() > fresh.len() && again.ends_with(&fresh));
}

#[test]
fn two_people_share_a_keyboard_and_a_round_can_be_drawn() {
    let sandbox = Sandbox::new();
    let play = |shots| {
        sandbox.typing(
            "play --opponent human --board 3 --fleet 1",
            &format!("Ann\nA1\n\n\nAnn\nBob\nC3\n\n\n{shots}"),
        )
    };
    let text = play("B2\n\nA1\n");
    assert!(
        text.contains("must differ")
            && text.contains("Pass the keyboard to Bob")
            && text.contains("Bob won!"),
        "{text}"
    );
    assert!(play("C3\n\nA1\n").contains("draw"));
}

#[cfg(unix)]
#[test]
fn a_bot_can_be_the_opponent_but_a_save_cannot_start_one() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        "while read w r; do case $w in battlesim) echo ready;; shoot) echo A1;; esac; done",
    );
    let text = sandbox.typing("play --opponent 'bot:sh bot.sh'", "random\n\nA1\nsave g\nA2\n");
    assert!(
        text.contains("fired at A1")
            && text.contains("forfeited: it fired at A1, which is already shot"),
        "{text}"
    );
    sandbox.refuses("play --load g", "never starts a program");
    assert!(
        sandbox.typing("play --load g --opponent 'bot:sh bot.sh'", "A2\n").contains("forfeited")
    );
    sandbox.refuses("play --opponent optimal", "out of reach");
}

#[test]
fn the_ending_searches_for_the_best_play_only_where_that_is_quick() {
    let sandbox = Sandbox::new();
    for (rules, is_listed) in [("--board 3 --fleet 2", true), ("--board 4 --fleet 3,2", false)] {
        let text =
            sandbox.typing(&format!("play {rules}"), &format!("random\n\n{}", every_cell(4)));
        assert!(text.contains("Shots needed"), "{text}");
        assert_eq!(text.contains("optimal "), is_listed, "{text}");
    }
}

#[test]
fn a_shaped_ship_is_turned_mirrored_or_listed() {
    let line = "play --board 6 --fleet HXX/X..,XXH/X..,HXX --land F6 --opponent random --seed 1";
    let input = "A1 down\nrotate\nmirror\nA1\nA1-C1\nA1+C1\nD4 E4 F4 F5\nD6*+E6+F6\nA6-C6\nC6*+B6+A6\n\nF6\n";
    let text = Sandbox::new().typing(line, input);
    for part in [
        "   H S S\n   S . .\n",
        "use rotate and mirror",
        "   S H\n   . S\n   . S\n",
        "   H S\n   S .\n   S .\n",
        "it has shape HXX/..X",
        "not connected",
        "is on the land at F6",
        "with * after each head",
        " 1 H S ~ ~ ~ ~\n 2 S ~ ~ ~ ~ ~\n 3 S ~ ~ ~ ~ ~\n 4 ~ ~ ~ H S S\n 5 ~ ~ ~ ~ ~ S\n 6 S S H ~ ~ ^",
        "F6 is land",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn a_person_names_the_land_as_they_name_their_shots() {
    let sandbox = Sandbox::new();
    let line = "play --letters rows --board 4x2 --fleet 2 --opponent random --land";
    let text = sandbox.typing(&format!("{line} A4"), "A3\nrandom\n\nA4\nsave s\n");
    for part in ["land A4\n", " A ~ ~ ~ ^\n", "on the land at A4", "A4 is land"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(sandbox.typing("play --load s", "").contains("land A4\n"));
    sandbox.refuses(&format!("{line} D1"), "the land at D1 is off the 4x2 board");
}

#[test]
fn the_computer_plays_only_under_symmetries_that_keep_the_land() {
    let sandbox = Sandbox::new();
    let first_shot = |seed| {
        let line = format!("play --board 4 --fleet 2x2 --land 'A1:B2 C2 B3' --seed {seed}");
        let text = sandbox.typing(&line, "random\n\nD1\n");
        text.split("density fired at ").nth(1).unwrap()[..2].to_owned()
    };
    let shots: std::collections::BTreeSet<_> = (0..12).map(first_shot).collect();
    assert_eq!(Vec::from_iter(shots), ["C3"]);
}

#[test]
fn a_hint_does_not_point_at_a_ship_that_has_sunk() {
    let sandbox = Sandbox::new();
    sandbox.write("l.csv", "layout,cells\n1,A1 B1 C1\n1,D4 D3\n");
    let line = "play --board 4 --fleet HXX,HX --reveal wrecks --placer file:l.csv --opponent random --seed 1";
    let text = sandbox.typing(line, "random\n\nA1\nhint\n");
    assert!(text.contains(" 1 @ S S ~") && text.contains("The likeliest cell is B3"), "{text}");
}
