//! Whether the intervals and the stopping rules keep their word, by simulation.

use super::Run;
use crate::base::rng::Rng;
use crate::experiments::search::hide::Hide;
use crate::game::view::View;
use crate::layouts::Placer;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::runner::results::stopping::{Verdict, verdict};
use crate::strategies::density::score::{Scoring, best_cell};
use crate::strategies::strategy::Strategy;
use crate::testing::{all_layouts, rules};

#[test]
#[ignore = "long"]
fn intervals_cover_the_exact_mean_of_random_95_times_in_100() {
    let run =
        Run::new(Rules::default()).strategy("random".parse().unwrap()).games(1000).on_this_thread();
    let covers = |&seed: &u64| {
        let (low, high) = run.clone().seed(seed).play().unwrap().summaries()[0].interval().unwrap();
        (low..high).contains(&(17.0 * 101.0 / 18.0))
    };
    // Three and a half standard deviations either way.
    let covered = (0..2000).filter(covers).count();
    assert!((1866..=1934).contains(&covered), "{covered}");
}

const TRIALS: u64 = 400;

/// 95% of the trials, less three and a half standard deviations.
#[track_caller]
fn assert_covers(case: &str, truth: f64, interval: impl Fn(u64) -> Option<(f64, f64)>) {
    let covers =
        |&seed: &u64| interval(seed).is_some_and(|(low, high)| (low..=high).contains(&truth));
    let covered = (1..=TRIALS).filter(covers).count();
    assert!(covered >= 365, "{case}: {covered} of {TRIALS}");
}

fn small_run(placer: Placer) -> Run {
    let run = Run::new(rules("5 3,2 any names")).placer(placer).on_this_thread();
    run.strategy("hunt".parse().unwrap()).strategy("density".parse().unwrap())
}

/// The intervals of both means, and of their difference.
fn intervals(run: &Run) -> [Option<(f64, f64)>; 3] {
    let results = run.play().unwrap();
    let summaries = results.summaries();
    let difference = results.difference("hunt", "density").unwrap();
    [summaries[0].interval(), summaries[1].interval(), difference.interval()]
}

/// As [`assert_covers`], for each of the [`intervals`] of the run that `make` gives for a seed.
#[track_caller]
fn assert_all_cover(case: &str, truths: [f64; 3], make: impl Fn(u64) -> Run) {
    let found: Vec<_> = (1..=TRIALS).map(|seed| intervals(&make(seed))).collect();
    for (index, truth) in truths.into_iter().enumerate() {
        assert_covers(&format!("{case}, {index}"), truth, |seed| found[seed as usize - 1][index]);
    }
}

fn truths(placer: Placer) -> [f64; 3] {
    let summaries = small_run(placer).seed(0).games(600_000).play().unwrap().summaries();
    let [hunt, density] = [0, 1].map(|index| summaries[index].mean().unwrap());
    [hunt, density, hunt - density]
}

#[test]
#[ignore = "long"]
fn intervals_cover_the_truth_under_every_drawn_placer_and_all() {
    for placer in [Placer::Uniform, Placer::Sequential, Placer::Edge, Placer::All] {
        let drawn = if placer == Placer::All { Placer::Uniform } else { placer.clone() };
        let found: Vec<_> = (1..=TRIALS)
            .map(|seed| intervals(&small_run(placer.clone()).games(60).seed(seed)))
            .collect();
        for (index, truth) in truths(drawn).into_iter().enumerate() {
            // The exact mean of `density` is surer than the run that it is held to.
            if placer != Placer::All || index != 1 {
                assert_covers(&format!("{placer}, {index}"), truth, |seed| {
                    found[seed as usize - 1][index]
                });
            }
        }
    }
}

fn random_list(count: usize, seed: u64) -> Vec<Vec<Berth>> {
    let (all, mut rng) = (all_layouts(&rules("5 3,2 any names")), Rng::new(seed));
    (0..count).map(|_| all[rng.index(all.len())].clone()).collect()
}

#[test]
#[ignore = "long"]
fn intervals_on_a_repeated_list_cover_what_the_list_was_drawn_from() {
    let (rules, truths) = (rules("5 3,2 any names"), truths(Placer::Uniform));
    for (copies, games) in [(1, 40), (1, 60), (1, 1000), (20, 800)] {
        assert_all_cover(&format!("{games} games"), truths, |seed| {
            let list = vec![random_list(40, seed); copies].concat();
            small_run(Placer::of_layouts(&rules, list)).games(games).seed(seed)
        });
    }
}

#[test]
fn any_stretch_of_a_sorted_list_covers_its_mean_or_has_no_interval() {
    let rules = rules("5 3,2 any names");
    let density = |list: &[Vec<Berth>], games: usize| {
        let run = small_run(Placer::of_layouts(&rules, list)).games(games as u64);
        run.play().unwrap().summaries().remove(1)
    };
    let mut list = random_list(300, 1);
    list.sort_by_cached_key(|layout| density(std::slice::from_ref(layout), 1).percentile(0));
    let truth = density(&list, 300).mean().unwrap();
    for games in (50..1500).step_by(50) {
        let covers =
            density(&list, games).interval().map(|(low, high)| (low..high).contains(&truth));
        assert_eq!(covers, (games >= 300).then_some(true), "{games}");
    }
}

#[test]
#[ignore = "long"]
fn hide_covers_the_mean_of_its_placer() {
    let (rules, density) = (rules("5 3,2 any names"), "density".parse().unwrap());
    let sorted = Placer::of_layouts(&rules, all_layouts(&rules));
    let truth = truths(Placer::Uniform)[1];
    for placer in [Placer::Uniform, Placer::All, sorted] {
        assert_covers(&placer.to_string(), truth, |seed| {
            let run = Run::new(rules.clone())
                .placer(placer.clone())
                .games(640)
                .seed(seed)
                .on_this_thread();
            Hide::new(Strategy::clone(&density)).layouts(40).search(&run).unwrap().before().interval
        });
    }
}

#[test]
#[ignore = "long"]
fn a_run_that_stops_when_it_is_decided_covers_its_means_and_their_difference() {
    assert_all_cover("stopped", truths(Placer::Uniform), |seed| {
        small_run(Placer::Uniform).seed(seed).games(1_000_000).until_decided(0.05)
    });
}

fn mirrored_density(view: &View) -> Cell {
    let mirror =
        |cell: Cell| Cell::at(view.rules().board().width() - 1 - cell.column(), cell.row());
    let mut mirrored = View::new(view.rules());
    view.history().iter().for_each(|&(cell, answer)| mirrored.record(mirror(cell), answer));
    mirror(best_cell(&mirrored, &Scoring::PLAIN).unwrap())
}

#[test]
#[ignore = "long"]
fn until_decided_seldom_names_a_winner_between_equals_and_finds_a_real_one() {
    let winners = |rival: Strategy| {
        let run = Run::new(rules("4 3,2 any names"))
            .strategy("density".parse().unwrap())
            .strategy(rival)
            .games(1_000_000)
            .until_decided(0.3);
        let verdict =
            |seed| verdict(&run.clone().seed(seed).on_this_thread().play().unwrap(), 0, 1, 0.3);
        let verdicts: Vec<_> = (0..200).map(verdict).collect();
        assert!(!verdicts.contains(&Verdict::Open));
        verdicts.iter().filter(|&&verdict| verdict == Verdict::Apart).count()
    };
    assert!(winners(Strategy::deterministic("mirror", mirrored_density)) <= 10);
    assert_eq!(winners("hunt".parse().unwrap()), 200);
}
