//! What layouts cost a strategy.

use super::moves::Layout;
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::experiments::search::Budget;
use crate::layouts::Placer;
use crate::rules::Symmetry;
use crate::runner::results::basis::Basis;
use crate::runner::run::Run;
use crate::stats::Moments;
use crate::strategies::strategy::Strategy;

/// The games that score a layout once.
pub(super) const GAMES: usize = 4;

/// What some layouts cost a strategy, on a seed that the search did not use.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The number of layouts.
    pub layouts: u64,
    /// The mean shots.
    pub mean: f64,
    /// Its 95% interval, with each layout as one case.
    pub interval: Option<(f64, f64)>,
}

/// Plays the strategy against layouts.
pub(super) struct Trials<'a, 'budget, 'workers> {
    pub run: &'a Run,
    pub strategy: &'a Strategy,
    pub budget: &'a mut Budget<'budget, 'workers>,
}

impl Trials<'_, '_, '_> {
    /// Each layout's shots, summed over `games` games that go round `symmetries`.
    pub fn shots(
        &mut self,
        layouts: &[Layout],
        symmetries: &[Symmetry],
        games: usize,
        seed: u64,
    ) -> Result<Vec<u32>> {
        let images = layouts.iter().flat_map(|layout| {
            symmetries.iter().cycle().take(games).map(|&symmetry| symmetry.layout(layout))
        });
        let run = self.run.bare().placer(Placer::of_layouts(&self.run.rules, images)).seed(seed);
        let run = run.games((layouts.len() * games) as u64).keep_scores();
        let results = self.budget.play(run, vec![self.strategy.clone()])?;
        let name = self.strategy.name();
        if results.summaries()[0].forfeits() > 0 {
            // Or the search would climb towards whatever makes a bot fail.
            let advice = "to see what a bot did wrong, run `battlesim bot check`";
            return Err(Error::Strategy(format!("{} forfeited a game; {advice}", quoted(name))));
        }
        let scores = results.scores(name).unwrap_or_default();
        Ok(scores
            .chunks(games)
            .map(|scores| scores.iter().map(|score| u32::from(score.shots())).sum())
            .collect())
    }

    /// What `layouts` cost as they lie. A layout's games are alike, so it counts once.
    pub fn measure(&mut self, layouts: &[Layout], basis: Basis, games: usize) -> Result<Cost> {
        let rules = &self.run.rules;
        let unturned = &Symmetry::all(rules)[..1];
        let mut totals = Moments::default();
        for shots in self.shots(layouts, unturned, games, self.run.seed)? {
            totals.add(shots.into(), 1);
        }
        let total = basis.estimate(totals).expect("there is a layout");
        let mean = total.over(games as f64).within(rules.possible_shots());
        Ok(Cost { layouts: totals.count, mean: mean.value, interval: mean.interval() })
    }
}
