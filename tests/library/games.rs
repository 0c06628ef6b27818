//! Games that are stepped, and views that are built.

use crate::{assert_fails, cell, rules, strategy};
use battlesim::*;

const REVEALS: [&str; 5] = ["hits", "sinks", "names", "wrecks", "ships"];

#[test]
fn a_game_refuses_bad_layouts_and_fouls() {
    let rules = rules("board 3, fleet 2,1, touch none");
    let layout =
        |text: &str| text.split(' ').map(|ship| ship.parse().unwrap()).collect::<Vec<Berth>>();
    for text in ["A1-B1", "A1-B1 B2", "A1-B1 D3"] {
        assert_fails!(Game::new(&rules, &layout(text)), Error::IllegalLayout(_));
        assert_fails!(Placer::from_layouts(&rules, [layout(text)]), Error::IllegalLayout(_));
    }
    let mut game = Game::new(&rules, &layout("C3 A1-B1")).unwrap();
    let answers = ["A1", "A1", "D1", "C1", "B1", "C3", "B2"].map(|shot| game.fire(cell(shot)));
    let sunk = |text: &str| Ok(text.parse().unwrap());
    let (hit, miss) = (Ok(Answer::HIT), Ok(Answer::MISS));
    let fouls = [Foul::Repeated, Foul::OffBoard, Foul::AfterTheEnd].map(Err);
    assert_eq!(answers, [hit, fouls[0], fouls[1], miss, sunk("sunk 2"), sunk("sunk 1"), fouls[2]]);
    assert!(game.is_won() && game.view().is_won());
}

#[test]
fn a_numbered_game_is_that_of_a_run() {
    let rules = rules("compact");
    let run = Run::new(rules.clone()).placer(Placer::Sequential).seed(9);
    let replay = run.replay(&strategy("hunt"), 77).unwrap();
    let game = Game::numbered(&rules, &Placer::Sequential, 9, 77).unwrap();
    assert_eq!(game.layout(), replay.game().layout());
    assert_fails!(Game::numbered(&rules, &Placer::Uniform, 9, 0), Error::Input(_));
    assert_fails!(run.replay(&strategy("hunt"), 0), Error::Input(_));
}

#[test]
fn a_view_from_its_shots_knows_what_the_games_did() {
    for (seed, reveal) in (0..30).zip(REVEALS.iter().cycle()) {
        let touch = ["any", "corners", "none"][seed as usize % 3];
        let rules = rules(&format!("board 5x4, fleet 3,2,1, touch {touch}, reveal {reveal}"));
        let (mut game, mut rng) = (Game::from_seed(&rules, seed).unwrap(), Rng::new(seed));
        while !game.is_won() {
            game.fire(rng.pick(game.view().unshot()).unwrap()).unwrap();
            let built = View::parse(&rules, &game.view().to_string()).unwrap();
            let facts =
                |view: &View| (view.history().to_vec(), view.candidates(), view.open_hits());
            assert_eq!(facts(&built), facts(game.view()), "{rules}");
        }
    }
}

#[test]
fn a_view_that_cannot_be_is_refused_at_its_shot() {
    let classic = Rules::default();
    assert_fails!(
        View::parse(&classic, "A1 hit, A2 miss, B1 miss, C4 miss"),
        Error::Impossible { shot: 3, .. }
    );
    assert_fails!(View::parse(&classic, "A1 hit, A2 sunk"), Error::Impossible { shot: 2, .. });
    assert_fails!(View::parse(&classic, "A1 hit 5"), Error::Impossible { shot: 1, .. });
    let miss = (cell("A1"), Answer::MISS);
    assert_fails!(View::from_history(&classic, &[miss, miss]), Error::IllegalShot(_));
    let too_long = (cell("A1"), "sunk 9".parse().unwrap());
    assert_fails!(View::from_history(&classic, &[too_long]), Error::Impossible { .. });
}

#[test]
fn a_drawing_is_a_position_unless_it_is_unclear() {
    let rules = rules("board 4x3, fleet 2,2, reveal wrecks");
    let view = View::from_drawing(&rules, "#.o.\n#...\n..X.").unwrap();
    assert_eq!(view.to_string(), "C1 miss, A1 hit, A2 sunk 2 A1-A2, C3 hit");
    for drawing in ["....\n....", "...\n...\n...", "?...\n....\n...."] {
        assert_fails!(View::from_drawing(&rules, drawing), Error::Input(_));
    }
    assert!(View::from_drawing(&rules, "##..\n##..\n....").unwrap().is_won());
    assert_fails!(View::from_drawing(&rules, "###.\n....\n...."), Error::Impossible { .. });
}

#[test]
fn each_slot_of_a_batch_plays_its_own_numbered_games() {
    let rules = rules("board 4x3, fleet 3,2");
    let numbered = |number| Game::numbered(&rules, &Placer::Uniform, 5, number).unwrap();
    let mut batch = GameBatch::new(&rules, &Placer::Uniform, 5, 20).unwrap();
    let mut twins: Vec<Game> = (1..=20).map(numbered).collect();
    let (mut rng, mut hits) = (Rng::new(1), vec![9_u8; 20 * 12]);
    for _ in 0..100 {
        let shots: Vec<Cell> = (0..20).map(|_| rng.pick(rules.board().cells()).unwrap()).collect();
        let expected: Vec<_> =
            twins.iter_mut().zip(&shots).map(|(twin, &shot)| twin.fire(shot).map(Some)).collect();
        assert_eq!(batch.fire(&shots).unwrap(), expected);
        batch.write_to(View::hits, &mut hits).unwrap();
        for (slot, twin) in twins.iter_mut().enumerate() {
            let expected = rules
                .board()
                .cells()
                .iter()
                .map(|cell| u8::from(twin.view().hits().contains(cell)));
            assert!(expected.eq(hits[slot * 12..][..12].iter().copied()));
            if twin.is_won() {
                *twin = numbered(batch.numbers()[slot] + 20);
                batch.restart(slot).unwrap();
            }
        }
    }
    assert!(batch.numbers().iter().all(|&number| number > 20));
    assert_fails!(batch.fire(&[cell("A1")]), Error::Input(_));
    assert_fails!(batch.write_to(View::hits, &mut [false; 12]), Error::Input(_));
    assert_fails!(batch.restart(20), Error::Input(_));
}
