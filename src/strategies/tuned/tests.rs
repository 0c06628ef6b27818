use super::balance::Balance;
use super::*;
use crate::base::rng::Rng;
use crate::lab::run::Run;
use crate::rules::Berth;
use crate::testing::{random_rules, rules};

fn form(rules: &Rules) -> Form {
    Form::best(Context { rules, simd: Simd::widest(), stop: &Stop::default() }).unwrap()
}

#[test]
fn a_form_is_used_only_where_it_pays() {
    for (text, expected) in [
        ("board 26 fleet 5", Form::Plain),
        ("board 4 fleet 1", Form::Plain),
        ("reveal wrecks", Form::Fitted),
        ("board 9 reveal hits", Form::Balanced),
    ] {
        assert_eq!(form(&text.parse().unwrap()), expected, "{text}");
    }
}

#[test]
fn it_wins_or_ties_under_every_preset() {
    for preset in Rules::presets() {
        let run = Run::new(Rules::preset(preset).unwrap()).games(10_000);
        let run = run.strategy("density".parse().unwrap()).strategy("tuned".parse().unwrap());
        let results = run.play().unwrap();
        let least = if preset == "blind" { 3.5 } else { 0.0 };
        assert!(results.difference("density", "tuned").unwrap().mean() >= least, "{preset}");
    }
}

#[test]
fn before_any_hit_a_balance_picks_the_cell_that_most_ships_are_expected_on() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let rules = random_rules(&mut rng, 12, 4);
        let (board, mut balance) = (rules.board(), Balance::<f32>::new(&rules));
        let miss = board.cells().iter().nth(rng.index(board.area())).unwrap();
        balance.hear(0, miss, false);
        balance.count();
        let mut expected = vec![0.0; board.area()];
        for &length in rules.fleet().lengths() {
            let berths =
                Vec::from_iter(Berth::all(board, length).filter(|own| !own.contains(miss)));
            for cell in berths.iter().flat_map(|berth| berth.iter()) {
                expected[board.index(cell)] += 1.0 / berths.len() as f64;
            }
        }
        let highest = expected.iter().copied().fold(0.0, f64::max);
        assert!(expected[balance.likeliest() as usize] > highest - 1e-5, "{rules}");
    }
}

#[test]
fn balanced_lanes_score_as_one_game_at_a_time() {
    let mut rng = Rng::new(2);
    let random =
        (0..40).map(|round| random_rules(&mut rng, if round % 8 == 0 { 26 } else { 9 }, 5));
    for rules in random.chain([rules("26 26,26,1 any hits")]) {
        let rules = rules.with_reveal(Reveal::Hits);
        let lanes = balanced::strategy("lanes");
        let run = Run::new(rules.clone()).strategy(lanes.clone()).games(20).keep_scores();
        let scores = run.play().unwrap().scores("lanes").unwrap().to_vec();
        for (game, score) in (1..).zip(scores) {
            assert_eq!(run.replay(&lanes, game).unwrap().score(), score, "{rules}");
        }
    }
}
