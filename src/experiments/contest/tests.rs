use super::log::Narrator;
use super::rating::{fit, ratings};
use super::record::Scoreboard;
use super::single_games::DuelGame;
use super::*;
use crate::base::rng::Rng;
use crate::base::text::joined;
use crate::game::batch::GameBatch;
use crate::game::solo::Game;
use crate::game::turns::{Ending, TurnOrder};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Reveal, Turns};
use crate::stats::Histogram;
use crate::testing::{SHAPES, assert_fits, random_rules, random_shots, rules, with_any_salvo};

fn contest(rules: Rules, names: &[&str], games: u64) -> Contest {
    let strategies = names.iter().map(|name| name.parse().unwrap());
    let kind = if names.len() == 2 { Kind::Duel } else { Kind::Tournament };
    Contest { kind, ..Contest::tournament(rules, strategies) }.games(games).seed(3).threads(2)
}

fn play(contest: &Contest, narrator: Option<Narrator>) -> Scoreboard {
    contest.play_narrated(narrator, |_| Ok(())).unwrap().scoreboard
}

#[test]
fn random_against_random_has_the_exact_rates() {
    let record = |turns| {
        play(&contest(Rules::default().with_turns(turns), &["random"; 2], 1_000_000), None)
            .records_of(&[0, 1], None)[0]
    };
    let (draws, first) = (record(Turns::Rounds).draws, record(Turns::Alternate).first_mover_wins);
    for (count, chance) in [(draws, 0.095214), (first, 0.547607)] {
        assert_fits([(count, chance), (1_000_000 - count, 1.0 - chance)].into_iter());
    }
}

#[test]
fn solo_scores_decide_games_as_stepping_through_the_turns_does() {
    let mut rng = Rng::new(8);
    for _ in 0..60 {
        let contest = contest(random_rules(&mut rng, 6, 3), &["hunt", "density", "random"], 60);
        let step = |bout: &DuelGame| {
            let (mut order, mut fired) =
                (TurnOrder::new([&contest.run.rules; 2], bout.first), [0, 0]);
            while let Some(side) = order.shooter() {
                let history = bout.attacks[side].referee.view().history();
                fired[side] += 1;
                order.record(
                    history[fired[side] - 1].1.is_hit(),
                    usize::from(fired[side] < history.len()),
                );
            }
            assert_eq!(order.ending(), Some(bout.ending));
            assert!(bout.ending != Ending::Draw || contest.run.rules.turns() == Turns::Rounds);
            String::new()
        };
        assert_eq!(play(&contest, Some(&step)), play(&contest, None));
    }
}

/// How a game of a duel ends and how many turns it lasts, by the rules as a person would follow them.
fn play_by_hand(contest: &Contest, solo_games: &[GameBatch; 2], game: u64) -> (Ending, u32) {
    let Run { rules, seed, .. } = &contest.run;
    let mut sides = [0, 1].map(|seat| {
        let number = 2 * game - 1 + seat as u64;
        let attack = solo_games[seat].games()[number as usize - 1].clone();
        let mut strategy = contest.run.strategies[seat].prepare(attack.view().rules()).unwrap();
        let mut rng = Rng::of_strategy(*seed, number);
        strategy.start(&mut rng).unwrap();
        (strategy, rng, attack)
    });
    let afloat = |attack: &Game| {
        let is_afloat =
            |ship: &&Berth| ship.vital().any(|cell| !attack.view().hits().contains(cell));
        attack.layout().iter().filter(is_afloat).count()
    };
    let is_by_rounds = rules.turns() == Turns::Rounds;
    let mut round = 0;
    loop {
        round += 1;
        let as_the_round_began = [afloat(&sides[1].2), afloat(&sides[0].2)];
        for seat in if game % 2 == 1 { [0, 1] } else { [1, 0] } {
            let ships =
                if is_by_rounds { as_the_round_began[seat] } else { afloat(&sides[1 - seat].2) };
            let (strategy, rng, attack) = &mut sides[seat];
            attack.referee.set_volley_size(rules.salvo().shots(ships));
            loop {
                while attack.call(strategy.aim(attack.view(), rng).unwrap()).unwrap().is_empty() {}
                let has_hit = attack.view().history().last().unwrap().1.is_hit();
                if afloat(attack) == 0 || !(has_hit && rules.turns() == Turns::Streak) {
                    break;
                }
            }
            if afloat(attack) == 0 && !is_by_rounds {
                return (Ending::Winner(seat), round);
            }
        }
        match [afloat(&sides[0].2) == 0, afloat(&sides[1].2) == 0] {
            [false, false] => {}
            [true, true] => return (Ending::Draw, round),
            [_, second] => return (Ending::Winner(second.into()), round),
        }
    }
}

/// Holds both ways to play a duel to playing it by hand, and gives its draws.
fn check_by_hand(contest: &Contest) -> u64 {
    let Run { seed, games, .. } = contest.run;
    let solo_games = [1, 0].map(|target| {
        let rules = contest.rules_of(target).unwrap();
        GameBatch::new(&rules, &Placer::Uniform, seed, 2 * games as usize).unwrap()
    });
    let by_hand: Vec<_> =
        (1..=games).map(|game| play_by_hand(contest, &solo_games, game)).collect();
    let terms = format!("{:#}, fleets {:?}", contest.run.rules, contest.fleets);
    let check = |duel: &DuelGame| {
        assert_eq!(duel.ending, by_hand[duel.game as usize - 1].0, "{terms}");
        super::log::narrate(duel, ["a", "b"])
    };
    let scoreboard = play(contest, None);
    assert_eq!(play(contest, Some(&check)), scoreboard, "{terms}");
    let lengths: Histogram = by_hand.iter().map(|&(_, turns)| (turns, 1)).collect();
    assert_eq!(scoreboard.details.as_ref().unwrap()[0].lengths(), lengths, "{terms}");
    scoreboard.records_of(&[0, 1], None)[0].draws
}

#[test]
fn salvo_duels_end_as_playing_them_by_hand_does() {
    let mut rng = Rng::new(9);
    let mut draws = 0;
    for round in 0..90 {
        let rules = with_any_salvo(random_rules(&mut rng, 7, 4), &mut rng);
        let names = [["hunt", "density"], ["parity", "random"], ["tuned", "tuned"]][round % 3];
        draws += check_by_hand(&contest(rules, &names, 40));
    }
    assert!(draws > 0);
}

#[test]
fn duels_with_shapes_heads_land_and_two_fleets_end_as_playing_them_by_hand_does() {
    let mut rng = Rng::new(10);
    let mut draws = 0;
    for round in 0..90 {
        let board = Board::new(5 + rng.index(2), 5).unwrap();
        let mut fleet = || {
            let ships = 1 + rng.index(3);
            joined((0..ships).map(|_| SHAPES[rng.index(SHAPES.len())]), ",").parse().unwrap()
        };
        let (fleet_a, fleet_b) = (fleet(), fleet());
        let mut rules = Rules::new(board, fleet_a).unwrap();
        rules =
            rules.with_land(Grid::from_iter(random_shots(board, rng.index(3), &mut rng))).unwrap();
        rules = rules.with_reveal(Reveal::CHOICES[rng.index(Reveal::CHOICES.len())].1);
        rules = match rng.index(5) {
            rule @ 0..3 => rules.with_turns(Turns::CHOICES[rule].1),
            _ => with_any_salvo(rules, &mut rng),
        };
        let names = [["hunt", "density"], ["parity", "random"]][round % 2];
        let mut contest = contest(rules, &names, 12);
        contest.fleets[rng.index(2)] = (round % 3 > 0).then_some(fleet_b);
        draws += check_by_hand(&contest);
    }
    assert!(draws > 0);
}

#[test]
fn the_interval_of_the_mean_length_covers_the_truth() {
    let rules: Rules = "board 4, fleet HX/X., land A1, turns streak".parse().unwrap();
    let details = |games, seed| {
        let duel = contest(rules.clone(), &["random"; 2], games).fleet_b("2,1".parse().unwrap());
        let standings = duel.seed(seed).on_this_thread().play().unwrap();
        standings.details(&standings.records()[0]).unwrap()
    };
    let truth = details(20_000, 1000).mean_turns().unwrap();
    let covers = |&seed: &u64| {
        let (low, high) = details(40, seed).turns_interval().unwrap();
        (low..high).contains(&truth)
    };
    let covered = (0..300).filter(covers).count();
    assert!((274..=295).contains(&covered), "{covered}");
}

#[test]
fn ratings_give_back_the_strengths_that_made_the_results() {
    let strengths = [1.0, 10.0, 1000.0];
    let points = strengths.map(|own| strengths.map(|other| 1e12 * own / (own + other)).to_vec());
    let found = fit(&points);
    assert!(
        (found[1] - found[0] - 400.0).abs() < 1e-3 && (found[2] - found[1] - 800.0).abs() < 1e-3
    );
}

#[test]
#[ignore = "long"]
fn rating_intervals_cover_the_truth_and_are_unknown_without_a_bound() {
    let small = |games, seed| {
        contest(rules("5 3,2 any names"), &["hunt", "parity", "random"], games)
            .seed(seed)
            .on_this_thread()
    };
    let truth = ratings(&play(&small(1_000_000, 1000), None), &[0, 1, 2])[0].value;
    let covers = |&seed: &u64| {
        let (low, high) =
            ratings(&play(&small(500, seed), None), &[0, 1, 2])[0].interval().unwrap();
        (low..high).contains(&truth)
    };
    let covered = (0..600).filter(covers).count();
    assert!((551..=589).contains(&covered), "{covered}");
    let lopsided = play(&contest(Rules::default(), &["random", "density"], 20), None);
    assert_eq!(ratings(&lopsided, &[0, 1])[0].interval(), None);
}

#[test]
fn the_intervals_of_few_games_cover_the_truth() {
    use crate::stats::{lead_interval, wilson};
    let rules = rules("4 3,2 any names").with_turns(Turns::Alternate);
    let small = |games, seed| {
        contest(rules.clone(), &["hunt", "parity", "random"], games).seed(seed).on_this_thread()
    };
    let movers = |record: &record::Record| [record.first_mover_wins, record.second_mover_wins()];
    let long = play(&small(400_000, 1000), None);
    let record = long.records_of(&[0, 1], None)[0];
    let lead = (movers(&record)[0] as f64 - movers(&record)[1] as f64) / 400_000.0;
    let truths = [record.wins[0] as f64 / 400_000.0, lead, ratings(&long, &[0, 1, 2])[0].value];
    for games in [4, rating::FEWEST_GAMES, 100] {
        let mut missed = [0; 3];
        for seed in 0..400 {
            let standings = play(&small(games, seed), None);
            let record = standings.records_of(&[0, 1], None)[0];
            let intervals = [
                Some(wilson(record.wins[0], games)),
                Some(lead_interval(movers(&record), games)),
                ratings(&standings, &[0, 1, 2])[0].interval(),
            ];
            for index in 0..3 {
                let misses = |(low, high)| truths[index] < low || truths[index] > high;
                missed[index] += u32::from(intervals[index].is_some_and(misses));
            }
        }
        assert!(missed.iter().all(|&times| times <= 35), "{games} games: {missed:?}");
    }
}
