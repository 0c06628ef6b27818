use super::balance::Balance;
use super::*;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::strategies::engine::DealtGames;
use crate::strategies::engine::plain::OneByOne;
use crate::testing::{deal, random_rules, random_variant, rules};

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
        ("board 8 fleet 2x2,XXX/.X.,3 reveal hits land C3", Form::Balanced),
        ("touch none", Form::Spaced),
        ("board 16 touch corners", Form::Spaced),
        ("planes", Form::Informed),
    ] {
        assert_eq!(form(&text.parse().unwrap()), expected, "{text}");
    }
}

#[test]
fn before_any_hit_a_balance_picks_the_cell_that_most_ships_are_expected_on() {
    let mut rng = Rng::new(1);
    for round in 0..300 {
        let rules = if round < 200 { random_rules } else { random_variant }(&mut rng, 12, 4);
        let (board, mut balance) = (rules.board(), Balance::<f32>::new(&rules));
        let miss = rng.pick(rules.water()).unwrap();
        balance.hear(0, miss, false);
        balance.count();
        let mut expected = vec![0.0; board.area()];
        for &shape in rules.fleet().shapes() {
            let berths = Vec::from_iter(rules.berths(shape).filter(|berth| !berth.contains(miss)));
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
    let shaped = rules("7 2x2,X./.X,3 none hits").with_land("C3 G1".parse().unwrap()).unwrap();
    for rules in random.chain([rules("26 26,26,1 any hits"), rules("12 8x8,2 any hits"), shaped]) {
        let rules = rules.with_reveal(Reveal::Hits);
        let lanes = balanced::strategy("lanes");
        let (layouts, stop) = (deal(&rules, 20), Stop::default());
        let context = Context { rules: &rules, simd: Simd::widest(), stop: &stop };
        let one_by_one = Box::new(OneByOne::new(&rules, balanced::Balanced::new(&rules)));
        let games = GameNumbers::consecutive(1, 20);
        let dealt = DealtGames { seed: 1, games, layouts: &layouts, stop: &stop };
        let scores = dealt.scores_of(&mut [lanes.engine(context).unwrap(), one_by_one]).unwrap();
        assert_eq!(scores[0], scores[1], "{rules}");
    }
}
