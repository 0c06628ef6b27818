//! Whether the intervals and the stopping rules keep their word, by simulation.

use crate::scoring::density::{Weights, best_cell};
use crate::sim::until::{Until, Verdict, verdict};
use crate::testing::rules;
use crate::{Cell, Rules, Run, Strategy, View};

#[test]
fn intervals_cover_the_exact_mean_of_random_95_times_in_100() {
    let run = Run::new(Rules::default()).strategy("random".parse().unwrap()).games(1000).threads(1);
    let covers = |&seed: &u64| {
        let (low, high) = run.clone().seed(seed).play().unwrap().summaries()[0].interval().unwrap();
        (low..high).contains(&(17.0 * 101.0 / 18.0))
    };
    // Three and a half standard deviations either way.
    let covered = (0..2000).filter(covers).count();
    assert!((1866..=1934).contains(&covered), "{covered}");
}

fn mirrored_density(view: &View) -> Cell {
    let mirror =
        |cell: Cell| Cell::at(view.rules().board().width() - 1 - cell.column(), cell.row());
    let mut mirrored = View::new(view.rules());
    view.history().iter().for_each(|&(cell, answer)| mirrored.record(mirror(cell), answer));
    mirror(best_cell(&mirrored, &Weights::PLAIN).unwrap())
}

#[test]
fn until_decided_seldom_names_a_winner_between_equals_and_finds_a_real_one() {
    let winners = |rival: Strategy| {
        let mut run =
            Run::new(rules("4 3,2 any names")).strategy("density".parse().unwrap()).strategy(rival);
        run.until = Until { precision: None, margin: Some(0.3) };
        let verdict = |seed| verdict(&run.clone().seed(seed).threads(1).play().unwrap(), 0, 1, 0.3);
        let verdicts: Vec<_> = (0..200).map(verdict).collect();
        assert!(!verdicts.contains(&Verdict::Open));
        verdicts.iter().filter(|&&verdict| verdict == Verdict::Apart).count()
    };
    assert!(winners(Strategy::deterministic("mirror", mirrored_density)) <= 10);
    assert_eq!(winners("hunt".parse().unwrap()), 200);
}
