use super::log::Narrator;
use super::rating::{fit, ratings};
use super::record::Scoreboard;
use super::single_games::DuelGame;
use super::*;
use crate::base::rng::Rng;
use crate::game::solo::Game;
use crate::game::turns::{Ending, TurnOrder};
use crate::rules::{Berth, Turns};
use crate::testing::{assert_fits, random_rules, rules, with_any_salvo};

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
            let (mut order, mut fired) = (TurnOrder::new(&contest.run.rules, bout.first), [0, 0]);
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

/// Who wins a game of a duel, by the rules as a person would follow them.
fn winner_by_hand(contest: &Contest, game: u64) -> Option<usize> {
    let Run { rules, seed, .. } = &contest.run;
    let mut sides = [0, 1].map(|seat| {
        let number = 2 * game - 1 + seat as u64;
        let mut strategy = contest.run.strategies[seat].prepare(rules).unwrap();
        let mut rng = Rng::of_strategy(*seed, number);
        strategy.start(&mut rng).unwrap();
        (strategy, rng, Game::numbered(rules, &Placer::Uniform, *seed, number).unwrap())
    });
    let afloat = |attack: &Game| {
        let is_afloat = |ship: &&Berth| !(ship.cells() - attack.view().hits()).is_empty();
        attack.layout().iter().filter(is_afloat).count()
    };
    loop {
        let as_the_round_began = [afloat(&sides[1].2), afloat(&sides[0].2)];
        for seat in if game % 2 == 1 { [0, 1] } else { [1, 0] } {
            let is_by_rounds = rules.turns() == Turns::Rounds;
            let ships =
                if is_by_rounds { as_the_round_began[seat] } else { afloat(&sides[1 - seat].2) };
            let (strategy, rng, attack) = &mut sides[seat];
            attack.referee.set_volley_size(rules.salvo().shots(ships));
            while attack.call(strategy.aim(attack.view(), rng).unwrap()).unwrap().is_empty() {}
            if attack.is_won() && !is_by_rounds {
                return Some(seat);
            }
        }
        match [sides[0].2.is_won(), sides[1].2.is_won()] {
            [false, false] => {}
            [true, true] => return None,
            [_, second] => return Some(second.into()),
        }
    }
}

#[test]
fn salvo_duels_end_as_playing_them_by_hand_does() {
    let mut rng = Rng::new(9);
    let mut draws = 0;
    for round in 0..90 {
        let rules = with_any_salvo(random_rules(&mut rng, 7, 4), &mut rng);
        let names = [["hunt", "density"], ["parity", "random"], ["tuned", "tuned"]][round % 3];
        let contest = contest(rules, &names, 40);
        let winners: Vec<_> = (1..=40).map(|game| winner_by_hand(&contest, game)).collect();
        let check = |bout: &DuelGame| {
            assert_eq!(
                bout.ending,
                winners[bout.game as usize - 1].map_or(Ending::Draw, Ending::Winner)
            );
            super::log::narrate(bout, names)
        };
        let scoreboard = play(&contest, None);
        assert_eq!(play(&contest, Some(&check)), scoreboard, "{:#}", contest.run.rules);
        draws += scoreboard.records_of(&[0, 1], None)[0].draws;
    }
    assert!(draws > 0);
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
