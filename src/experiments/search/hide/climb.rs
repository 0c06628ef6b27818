//! Against a deterministic strategy, each layout climbs by itself, which keeps them varied.

use super::moves::{Layout, moved};
use super::trials::{GAMES, Trials};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::experiments::search::other_seed;
use crate::rules::Symmetry;

/// Tries `steps` moves in each layout, and keeps those that cost no fewer shots.
pub(super) fn climb(
    trials: &mut Trials,
    mut layouts: Vec<Layout>,
    symmetries: &[Symmetry],
    steps: u64,
) -> Result<Vec<Layout>> {
    let run = trials.run;
    let mut rng = Rng::new(run.seed);
    let mut best = trials.shots(&layouts, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
    for _ in 0..steps {
        let rivals: Vec<_> =
            layouts.iter().map(|layout| moved(&run.rules, layout, &mut rng)).collect();
        let shots = trials.shots(&rivals, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
        for (index, rival) in rivals.into_iter().enumerate() {
            if shots[index] >= best[index] {
                best[index] = shots[index];
                layouts[index] = rival;
            }
        }
    }
    Ok(layouts)
}
