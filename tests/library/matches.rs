use battlesim::{Error, Game, Match, Rules, Strategy};

fn against(opponent: &str, rules: &Rules) -> Match {
    let fleets = [1, 2].map(|seed| Game::from_seed(rules, seed).unwrap());
    let game = Match::new(rules, ["Ann", opponent], [fleets[0].layout(), fleets[1].layout()]);
    game.unwrap().against(opponent.parse().unwrap(), 7).unwrap()
}

fn take_turn(game: &mut Match) {
    match game.shooter() {
        Some(0) => game.fire(&Vec::from_iter(game.view(0).unshot().iter().take(game.shots_due()))),
        _ => game.fire_by_strategy(),
    }
    .unwrap();
}

#[test]
fn a_match_that_is_saved_after_every_turn_ends_as_one_that_is_not() {
    for text in ["classic", "salvo", "russian", "hasbro", "salvo 3"] {
        let rules: Rules = text.parse().unwrap();
        let (mut whole, mut saved) = (against("tuned", &rules), against("tuned", &rules));
        while whole.shooter().is_some() {
            take_turn(&mut whole);
            take_turn(&mut saved);
            saved = Match::from_json(&saved.to_json()).unwrap();
        }
        assert_eq!((saved.to_json(), saved.winner()), (whole.to_json(), Some(1)), "{text}");
        assert_eq!(whole.luck(1).unwrap().len(), whole.view(1).history().len());
    }
}

#[test]
fn a_match_with_shapes_heads_and_land_ends_with_the_last_head() {
    for more in ["reveal hits", "reveal wrecks, turns streak", "reveal hits, salvo ships"] {
        let rules: Rules =
            format!("board 6, fleet .H./XXX,HXH,2x2, land B1 E5:F6, {more}").parse().unwrap();
        let mut game = against("random", &rules);
        assert!(game.to_json().contains(r#""battlesim_save": 3"#));
        let land = vec!["B1".parse().unwrap(); game.shots_due()];
        assert_eq!(game.fire(&land), Err(Error::IllegalShot("B1 is land".into())));
        let has_sunk_all = |game: &Match, side: usize| {
            let mut vital = game.layout(1 - side).iter().flat_map(|ship| ship.vital());
            vital.all(|cell| game.view(side).hits().contains(cell))
        };
        while game.shooter().is_some() {
            assert!(!has_sunk_all(&game, 1), "{more}");
            take_turn(&mut game);
            game = Match::from_json(&game.to_json()).unwrap();
        }
        for side in 0..2 {
            assert_eq!(game.view(side).is_won(), has_sunk_all(&game, side), "{more}");
        }
        assert!(has_sunk_all(&game, game.winner().unwrap_or(0)), "{more}");
    }
}

#[test]
fn an_illegal_turn_changes_nothing() {
    let mut game = against("hunt", &"salvo 2".parse().unwrap());
    let before = game.to_json();
    for cells in ["A1", "A1 A1", "A1 Z1", "A1 A2 A3"] {
        let cells = Vec::from_iter(cells.split(' ').map(|cell| cell.parse().unwrap()));
        assert!(matches!(game.fire(&cells), Err(Error::IllegalShot(_))), "{cells:?}");
    }
    assert!(matches!(game.fire_by_strategy(), Err(Error::IllegalShot(_))));
    assert_eq!(game.to_json(), before);
}

/// The stored game against the first revision of `tuned`, with its opponent spelled as `opponent`.
fn released_save(opponent: &str) -> String {
    let save = include_str!("../data/format-1/save-tuned.json");
    let save = save.replace(r#""opponent": "tuned""#, &format!(r#""opponent": "{opponent}""#));
    let (start, end) = (save.find(r#""game": "#).unwrap() + 8, save.rfind("},").unwrap() + 1);
    let game = String::from_iter(save[start..end].lines().map(str::trim)).replace("\": ", "\":");
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let checksum = format!("{:016x}", game.bytes().fold(0xcbf2_9ce4_8422_2325, step));
    save.replace("d6cedb573420fed7", &checksum)
}

#[test]
fn a_released_save_goes_on_against_the_current_revision() {
    for (saved, current) in [
        ("tuned", "tuned"),
        ("tuned=tuned:revision=1", "tuned"),
        ("lookahead:revision=1", "lookahead"),
        ("old=lookahead:revision=1:effort=0", "old=lookahead:effort=0"),
    ] {
        let mut game = Match::from_json(&released_save(saved)).unwrap();
        let current: Strategy = current.parse().unwrap();
        assert_eq!(game.opponent().unwrap().identity(), current.identity());
        assert!(game.to_json().contains(r#""plan": """#), "the old revision's plan is kept");
        while game.shooter().is_some() {
            take_turn(&mut game);
        }
        assert_eq!(game.winner(), Some(1));
    }
}
