use crate::base::game_numbers::GameNumbers;
use crate::game::view::View;
use crate::layouts::Placer;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::runner::results::summary::{Difference, Summary};
use crate::runner::results::{Results, basis::Basis, tally::Tally};
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use crate::testing::rules;

fn adjusted(rules: Rules, strategies: &[&str], games: u64) -> Run {
    let run = Run::new(rules).games(games).adjust();
    strategies.iter().fold(run, |run, name| run.strategy(name.parse().unwrap()))
}

fn gain(summary: &Summary) -> f64 {
    summary.adjusted_worth().unwrap() / summary.games() as f64
}

/// The tallies of a run's games, so many at a time.
fn small_runs(results: &Results, games: usize) -> impl Iterator<Item = Tally> {
    (0..results.games() as usize / games).map(move |index| {
        let sheets = results.sheets.iter().flatten();
        let parts: Vec<_> =
            sheets.map(|sheet| sheet.part(index * games..(index + 1) * games)).collect();
        Tally::of(GameNumbers::consecutive(1, games), &parts)
    })
}

fn summary_of(tally: &Tally, index: usize) -> Summary {
    Summary::of("", &tally.counts[index], Basis::Sample)
}

fn share(held: impl Iterator<Item = bool>) -> f64 {
    let held: Vec<bool> = held.collect();
    held.iter().filter(|&&held| held).count() as f64 / held.len() as f64
}

#[test]
#[ignore = "long"]
fn few_games_give_honest_intervals_that_are_never_much_wider_than_plain_ones() {
    let perverse = Strategy::deterministic("perverse", |view: &View| {
        // The first cell that is not beside a hit. Unoptimised, rows are far quicker than grids.
        let (unshot, hits) = (view.unshot(), view.hits());
        let (open, hit) = (unshot.rows(), hits.rows());
        let (mut row, mut above) = (0, 0);
        while row < 10 {
            let far = open[row] & !(above | hit[row] << 1 | hit[row] >> 1 | hit[row + 1]);
            if far != 0 {
                return Cell::at(far.trailing_zeros() as usize, row);
            }
            (row, above) = (row + 1, hit[row]);
        }
        unshot.first().unwrap()
    });
    let run = adjusted(Rules::default(), &["density", "hunt", "random"], 400_000);
    let results = run.strategy(perverse).keep_scores().play().unwrap();
    let truths: Vec<_> = results.summaries().iter().filter_map(Summary::adjusted_mean).collect();
    let holds = |(low, high): (f64, f64), truth: f64| (low..=high).contains(&truth);
    let width = |(low, high): (f64, f64)| high - low;
    for games in [30, 100, 1000] {
        let tallies: Vec<_> = small_runs(&results, games).take(4000).collect();
        for (index, &truth) in truths.iter().enumerate() {
            let summaries: Vec<_> = tallies.iter().map(|tally| summary_of(tally, index)).collect();
            let intervals = || summaries.iter().map(|summary| summary.adjusted_interval().unwrap());
            let covered = share(intervals().map(|interval| holds(interval, truth)));
            assert!((0.93..0.99).contains(&covered), "strategy {index}, {games} games: {covered}");
            for (interval, summary) in intervals().zip(&summaries) {
                assert!(width(interval) < 1.5 * width(summary.interval().unwrap()));
            }
        }
        let covered = share(tallies.iter().map(|tally| {
            let [a, b] = [0, 1].map(|index| summary_of(tally, index));
            let difference = Difference::adjusted(&a, &b, tally.paired_adjusted(0, 1)).unwrap();
            holds(difference.interval().unwrap(), truths[0] - truths[1])
        }));
        assert!((0.93..0.99).contains(&covered), "a difference, {games} games: {covered}");
    }
}

#[test]
#[ignore = "long"]
fn the_adjusted_means_of_small_runs_average_to_the_exact_mean() {
    for text in ["6 3,2,2 any names", "6 3,2,1 none hits"] {
        let all = Run::new(rules(text)).strategy("density".parse().unwrap()).placer(Placer::All);
        let truth = all.play().unwrap().summaries()[0].mean().unwrap();
        let results = adjusted(rules(text), &["density"], 200_000).keep_scores().play().unwrap();
        let (mut sum, mut squares) = (0.0, 0.0);
        for tally in small_runs(&results, 20) {
            let error = summary_of(&tally, 0).adjusted_mean().unwrap() - truth;
            sum += error;
            squares += error * error;
        }
        assert!(sum.abs() < 3.5 * f64::sqrt(squares), "{text}: {sum} of {squares}");
    }
}

#[test]
fn the_variance_falls_as_far_as_the_manual_says() {
    let classic = adjusted(Rules::default(), &["density", "tuned", "parity", "hunt"], 5000);
    let gains: Vec<_> = classic.play().unwrap().summaries().iter().map(gain).collect();
    assert!(
        gains.iter().zip([80.0, 80.0, 10.0, 15.0]).all(|(&gain, least)| gain > least),
        "{gains:?}"
    );
    for (preset, least) in
        [("compact", 20.0), ("flotilla", 300.0), ("russian", 20.0), ("blind", 20.0)]
    {
        let results = adjusted(Rules::preset(preset).unwrap(), &["density"], 6000).play().unwrap();
        let gain = gain(&results.summaries()[0]);
        assert!(gain > least, "{preset}: {gain}");
    }
}

#[test]
fn one_game_or_equal_games_give_a_mean_and_no_interval() {
    for (text, games, mean) in [("1 1 any names", 50, 1.0), ("2x1 2 none hits", 1, 2.0)] {
        let results = adjusted(rules(text), &["hunt"], games).play().unwrap();
        let summary = &results.summaries()[0];
        assert_eq!((summary.adjusted_mean(), summary.adjusted_interval()), (Some(mean), None));
    }
}
