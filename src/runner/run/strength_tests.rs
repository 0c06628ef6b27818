//! What runs find for the built-in strategies.

use super::Run;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::strategies::density::score::{Scoring, best_cell};
use crate::strategies::lookahead::rivals::RIVALS;
use crate::strategies::strategy::Strategy;
use crate::testing::{assert_fits, rules};

#[test]
fn tuned_wins_with_and_without_a_balance() {
    check_tuned_against_density(["classic", "blind", "compact"].into_iter());
}

#[test]
#[ignore = "long"]
fn tuned_wins_or_ties_under_every_preset() {
    check_tuned_against_density(Rules::presets());
}

fn check_tuned_against_density(presets: impl Iterator<Item = &'static str>) {
    for preset in presets {
        let run = Run::new(Rules::preset(preset).unwrap()).games(10_000);
        let run = run.strategy("density".parse().unwrap()).strategy("tuned".parse().unwrap());
        let results = run.play().unwrap();
        let least = if preset == "blind" { 3.5 } else { 0.0 };
        assert!(results.difference("density", "tuned").unwrap().mean() >= least, "{preset}");
    }
}

#[test]
fn tuned_wins_where_ships_lie_apart_on_a_large_board() {
    for (text, least) in [("touch none", 0.05), ("board 12 touch corners", 0.3)] {
        let run = Run::new(text.parse().unwrap()).games(8000).adjust();
        let run = run.strategy("density".parse().unwrap()).strategy("tuned".parse().unwrap());
        let gain = run.play().unwrap().difference("density", "tuned").unwrap().mean();
        assert!(gain > least, "{text}: {gain}");
    }
}

#[test]
fn a_deterministic_function_scores_the_same_when_its_tree_is_shared() {
    let aim = |view: &crate::game::view::View| best_cell(view, &Scoring::PLAIN).unwrap();
    let run = Run::new(rules("5 3,2,2 any sinks")).games(20_000).threads(2);
    let run =
        run.strategy(Strategy::deterministic("own", aim)).strategy("density".parse().unwrap());
    assert_eq!(run.play().unwrap().tally.paired(0, 1).unwrap().squares, 0);
}

#[test]
fn the_whole_distribution_of_random_matches_its_closed_form() {
    check_distribution_of_random(50_000);
}

#[test]
#[ignore = "long"]
fn the_far_tail_of_random_matches_its_closed_form_too() {
    check_distribution_of_random(1_000_000);
}

fn check_distribution_of_random(games: u64) {
    for (text, cells, ship_cells) in [
        ("classic", 100, 17),
        ("board 19x2 fleet 2,1 touch none reveal hits", 38, 3),
        ("salvo", 100, 17),
        ("board 5 fleet 3 salvo 7", 25, 3),
    ] {
        let rules: Rules = text.parse().unwrap();
        let volley = rules.volley_size() as u32;
        let run = Run::new(rules).strategy("random".parse().unwrap()).games(games);
        let summary = run.play().unwrap().summaries().remove(0);
        // All the ship cells are among the first `shots`.
        let won_by = |shots: u32| -> f64 {
            let shots = if shots < cells { shots - shots % volley } else { shots };
            (0..ship_cells)
                .map(|i| f64::from(shots.saturating_sub(i)) / f64::from(cells - i))
                .product()
        };
        let seen_by =
            |shots| summary.distribution().filter(|d| d.0 <= shots).map(|d| d.1).sum::<u64>();
        let first = (1..).find(|&shots| won_by(shots) > 10.0 / games as f64).unwrap();
        let class = |n| (seen_by(n) - seen_by(n - 1), won_by(n) - won_by(n - 1));
        let possible = (first + 1..=cells).filter(|&shots| shots % volley == 0 || shots == cells);
        assert_fits(possible.map(class).chain([(seen_by(first), won_by(first))]));
        assert!(summary.distribution().all(|(shots, _)| shots % volley == 0 || shots == cells));
    }
}

#[test]
fn classic_means_agree_with_an_independent_program() {
    let names = ["hunt", "parity", "density"];
    let run =
        names.iter().fold(Run::new(Rules::default()), |run, n| run.strategy(n.parse().unwrap()));
    let summaries = run.games(300_000).play().unwrap().summaries();
    for (summary, mean, sd) in [(&summaries[0], 62.788, 13.657), (&summaries[2], 44.30, 8.88)] {
        assert!(
            (summary.mean().unwrap() - mean).abs() < 4.0 * sd / 300_000_f64.sqrt(),
            "{summary:?}"
        );
        assert!((summary.sd().unwrap() - sd).abs() < 0.06, "{summary:?}");
    }
    assert!(summaries[1].mean().unwrap() < 52.0);
}

#[test]
fn with_few_layouts_lookahead_loses_to_no_rival() {
    for text in [
        "board 7 fleet 2",
        "board 14x13 fleet 4",
        "board 6 fleet 5 salvo 2",
        "board 9x6 fleet 5,5 touch corners reveal hits",
        "board 7x3 fleet 3,2 reveal wrecks",
        "board 5 fleet 2,2 reveal labels salvo 2",
    ] {
        let mean = |name: &str| {
            let run = Run::new(text.parse().unwrap()).placer(Placer::All);
            run.strategy(name.parse().unwrap()).play().unwrap().summaries()[0].mean()
        };
        let lookahead = mean("lookahead");
        assert!(RIVALS.iter().all(|rival| lookahead <= mean(rival)), "{text}");
    }
}

fn exact_mean(rules: &str, strategy: &str) -> f64 {
    let run = Run::new(rules.parse().unwrap()).placer(Placer::All);
    run.strategy(strategy.parse().unwrap()).play().unwrap().summaries()[0].mean().unwrap()
}

/// An independent program gives 14.304 for the likeliest head.
#[test]
fn under_planes_information_beats_the_likeliest_head() {
    assert!((exact_mean("planes", "posterior") - 14.304).abs() < 5e-4);
    assert!(exact_mean("planes", "tuned") < 13.05);
}

#[test]
#[ignore = "long"]
fn under_planes_lookahead_beats_greedy_play() {
    assert!(exact_mean("planes", "lookahead") < 12.65);
}
