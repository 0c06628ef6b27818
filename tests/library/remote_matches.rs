use battlesim::{Game, Invitation, Match, RemoteMatch, Rules};

/// Both sides of a game, with their fleets placed.
fn seated(rules: &Rules) -> [RemoteMatch; 2] {
    let invitation = Invitation::new(rules.clone(), false);
    [(0, ["Ann", "Bob"]), (1, ["Bob", "Ann"])].map(|(side, names)| {
        let mut player = RemoteMatch::new(&invitation, side, names, [side as u8; 16]).unwrap();
        player.place(Game::from_seed(rules, side as u64).unwrap().layout()).unwrap();
        player
    })
}

/// Both shoot in reading order until nothing more is said. Bob's lines go through `forge`.
fn play_out(players: &mut [RemoteMatch; 2], mut forge: impl FnMut(String) -> String) {
    for side in [0, 1].into_iter().cycle().take(1000) {
        let player = &mut players[side];
        if player.may_fire() {
            let unshot = player.game().view(side).unshot();
            player.fire(&Vec::from_iter(unshot.iter().take(player.game().shots_due()))).unwrap();
        }
        for line in player.take_lines() {
            players[1 - side].hear(&if side == 1 { forge(line) } else { line });
        }
    }
}

#[test]
fn both_sides_end_with_the_same_saved_game() {
    for rules in [
        "board 5, fleet 3,2,2, reveal wrecks, turns streak",
        "board 5, fleet 3,2,2, salvo ships, reveal hits",
        "board 4, fleet HX/X.,HX, land B1, reveal hits",
    ] {
        let mut players = seated(&rules.parse().unwrap());
        assert!(!players[0].may_fire() && players[0].game().layout(1).is_empty());
        play_out(&mut players, |line| line);
        players[0].hear_departure();
        assert!(players.iter().all(RemoteMatch::is_verified), "{rules}");
        let save = players[0].game().to_json();
        assert_eq!(save, players[1].game().to_json());
        assert_eq!(Match::from_json(&save).unwrap().shooter(), None);
    }
}

#[test]
fn a_lie_or_a_departure_ends_the_game_unverified() {
    let rules = "board 5, fleet 3,2, reveal hits".parse().unwrap();
    let mut players = seated(&rules);
    let mut has_lied = false;
    play_out(&mut players, |line| {
        let lies = line.contains("hit") && !std::mem::replace(&mut has_lied, true);
        if lies { line.replace("hit", "miss") } else { line }
    });
    assert!(players[0].breakdown().unwrap().starts_with("Bob ") && !players[0].is_verified());

    let [mut ann, _] = seated(&rules);
    ann.hear_departure();
    assert_eq!(ann.breakdown(), Some("Bob has left, or the connection was lost."));
}

#[test]
fn a_wrong_move_is_refused_and_sends_nothing() {
    let [mut ann, mut bob] = seated(&"board 5, fleet 3,2, salvo 2".parse().unwrap());
    ann.hear(&bob.take_lines()[0]);
    bob.hear(&ann.take_lines()[0]);
    let cells = |text: &str| Vec::from_iter(text.split(' ').map(|cell| cell.parse().unwrap()));
    for volley in ["A1", "A1 A1", "A1 F6", "A1 A2 A3"] {
        assert!(ann.fire(&cells(volley)).is_err(), "{volley}");
    }
    assert!(bob.fire(&cells("A1 A2")).is_err());
    assert!(bob.place(ann.game().layout(0)).is_err());
    assert!(ann.take_lines().is_empty() && bob.take_lines().is_empty());
}

#[test]
fn each_sinking_strikes_out_a_ship_of_the_name_that_was_told() {
    let rules: Rules = "board 4, fleet Sub:1,Sub:1,Tug:1, reveal names".parse().unwrap();
    let mut players = seated(&rules);
    play_out(&mut players, |line| line);
    let winner = players[0].game().winner().unwrap();
    let fleet = players[winner].game().layout(1 - winner);
    let struck = |ship: usize| players[winner].ship_struck_at(fleet[ship].iter().next().unwrap());
    let mut subs = [struck(0), struck(1)];
    subs.sort();
    assert_eq!((subs, struck(2)), ([Some(0), Some(1)], Some(2)));
}
