//! Against a strategy that uses randomness, a few games say little about a layout. So the layouts
//! share what is learned: the hardest have offspring, which start from their parents' record, and a
//! layout is played again for as long as it survives.

use super::moves::{Layout, varied};
use super::trials::{GAMES, Trials};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::experiments::search::other_seed;
use crate::rules::Symmetry;

/// How many games a parent's record is worth to its offspring.
const INHERITED_GAMES: f64 = 16.0;
/// The part of a parent's lead over the first layouts that a change is expected to lose.
const LOST_BY_A_CHANGE: f64 = 0.2;
/// A parent is the hardest of so many layouts.
const SUITORS: usize = 4;

struct Contender {
    layout: Layout,
    shots: f64,
    games: f64,
}

impl Contender {
    fn expected_at(layout: Layout, cost: f64) -> Contender {
        Contender { layout, shots: cost * INHERITED_GAMES, games: INHERITED_GAMES }
    }

    fn cost(&self) -> f64 {
        self.shots / self.games
    }

    fn record(&mut self, shots: u32) {
        self.shots += f64::from(shots);
        self.games += GAMES as f64;
    }
}

/// Gives as many layouts as it starts from, the hardest first, after so many `generations`.
pub(super) fn breed(
    trials: &mut Trials,
    start: Vec<Layout>,
    symmetries: &[Symmetry],
    generations: u64,
) -> Result<Vec<Layout>> {
    let (run, size) = (trials.run, start.len());
    let mut rng = Rng::new(run.seed);
    let mut shots = trials.shots(&start, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
    let usual = shots.iter().copied().map(f64::from).sum::<f64>() / (size * GAMES) as f64;
    let mut pool: Vec<_> =
        start.into_iter().map(|layout| Contender::expected_at(layout, usual)).collect();
    for generation in 0..=generations {
        pool.iter_mut().zip(&shots).for_each(|(contender, &shots)| contender.record(shots));
        pool.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        pool.truncate(size);
        if generation == generations {
            break;
        }
        for _ in 0..size {
            let parent = &pool[(0..SUITORS).map(|_| rng.index(size)).min().unwrap_or(0)];
            let cost = parent.cost() - LOST_BY_A_CHANGE * (parent.cost() - usual);
            pool.push(Contender::expected_at(varied(&run.rules, &parent.layout, &mut rng), cost));
        }
        let layouts: Vec<Layout> = pool.iter().map(|contender| contender.layout.clone()).collect();
        shots = trials.shots(&layouts, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
    }
    Ok(pool.into_iter().map(|contender| contender.layout).collect())
}
