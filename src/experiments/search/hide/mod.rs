//! Searches for the layouts that cost a strategy the most.
//!
//! The search sees only half of the board's symmetries. The other half orient the result, and
//! another seed measures it, so a blind spot of one fixed order of shots does not count. Land may
//! leave the board no symmetry, and then the layouts stay as they were searched.
//!
//! `climb` searches against a deterministic strategy and `breed` against a random one. `moves`
//! changes layouts, and `trials` scores them.

mod breed;
mod climb;
mod moves;
mod trials;

use super::Budget;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Setting;
use crate::base::rng::Rng;
use crate::base::text::grouped;
use crate::layouts::Placer;
use crate::layouts::layout::canonical;
use crate::rules::{Berth, Rules, Symmetry};
use crate::runner::files::Files;
use crate::runner::listing::LayoutListing;
use crate::runner::results::basis::Basis;
use crate::runner::run::Run;
use crate::strategies::strategy::Strategy;
use moves::Layout;
use std::collections::BTreeSet;
use std::path::PathBuf;
pub use trials::Cost;
use trials::{GAMES, Trials};

/// The layouts that a [`Hide`] looks for.
pub const DEFAULT_LAYOUTS: u64 = 1000;
const MAX_LAYOUTS: u64 = 100_000;
/// The scores that measure it, for a strategy that uses randomness.
const REPEATS: usize = 4;

/// A search for the layouts that cost a strategy the most.
///
/// ```
/// use battlesim::{Hide, Rules, Run};
///
/// let budget = Run::new(Rules::default()).games(10_000);
/// let hidden = Hide::new("density".parse()?).layouts(50).search(&budget)?;
/// assert!(hidden.after().mean > hidden.before().mean + 5.0);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Hide {
    strategy: Strategy,
    layouts: u64,
    pub(crate) files: Files,
}

/// What a [`Hide`] found. It prints as the command's table.
#[derive(Clone, Debug)]
pub struct HiddenLayouts {
    pub(crate) rules: Rules,
    pub(crate) strategy: String,
    /// The one that the search started from, as it prints.
    pub(crate) start: String,
    pub(crate) seed: u64,
    layouts: Vec<Layout>,
    before: Cost,
    after: Cost,
}

impl HiddenLayouts {
    /// The layouts, each in an orientation that the search never played, unless the land leaves the
    /// board no symmetry.
    pub fn layouts(&self) -> &[Vec<Berth>] {
        &self.layouts
    }

    /// The same, to play or to write out.
    pub fn placer(&self) -> Placer {
        Placer::of_layouts(&self.rules, &self.layouts)
    }

    /// What the layouts cost that the search started from.
    pub fn before(&self) -> Cost {
        self.before
    }

    /// What those cost that it found.
    pub fn after(&self) -> Cost {
        self.after
    }
}

impl Hide {
    /// A search for 1,000 layouts.
    pub fn new(strategy: Strategy) -> Hide {
        Hide { strategy, layouts: DEFAULT_LAYOUTS, files: Files::default() }
    }

    /// Sets how many layouts to find, from 1 to 100,000. Any that come out the same are dropped.
    pub fn layouts(self, layouts: u64) -> Hide {
        Hide { layouts, ..self }
    }

    /// Saves a layouts file at `path`, which must be new or empty.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Hide {
        self.files.output = Some(path.into());
        self
    }

    /// Replaces the output whatever it holds.
    pub fn overwrite(mut self) -> Hide {
        self.files.overwrite = true;
        self
    }

    /// Searches with the rules, placer, seed, threads and control of `run`, whose games are the
    /// whole budget. Its strategies, files, shard and goal play no part.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for too few games,
    /// [`Error::Strategy`](crate::Error::Strategy) at a forfeit, [`Error::Cancelled`](crate::Error::Cancelled),
    /// and those of [`Run::play_watched`].
    pub fn search(&self, run: &Run) -> Result<HiddenLayouts> {
        let steps = self.steps(run)?;
        let run = &run.bare().strategy(self.strategy.clone());
        let output = self.files.claim(&run.inputs())?;
        let hidden = Budget::spend(run, |budget| self.find(run, steps, budget))?;
        if let Some(output) = output {
            LayoutListing::new(run.rules.clone(), hidden.placer())
                .games(hidden.after.layouts)
                .save_to(&output)?;
        }
        Ok(hidden)
    }

    fn find(&self, run: &Run, steps: u64, budget: &mut Budget) -> Result<HiddenLayouts> {
        // The first layouts of a list, or of all there are, would be no sample.
        let placer = match &run.placer {
            Placer::All => Placer::Uniform,
            placer => placer.sampled(self.layouts, &mut Rng::new(run.seed)),
        };
        let mut start = Vec::new();
        let dealer = run.bare().placer(placer.clone()).dealer()?;
        dealer.deal_each(run.seed, self.layouts, |layout| {
            start.push(layout.to_vec());
            Ok(())
        })?;

        let symmetries = Symmetry::all(&run.rules);
        let (searched, held_out) = symmetries.split_at(symmetries.len().div_ceil(2));
        let mut trials = Trials { run, strategy: &self.strategy, budget };
        let search = if self.strategy.is_deterministic() { climb::climb } else { breed::breed };
        let mut layouts = search(&mut trials, start.clone(), searched, steps)?;
        let mut seen = BTreeSet::new();
        layouts.retain(|layout| seen.insert(canonical(layout)));
        for (layout, &symmetry) in layouts.iter_mut().zip(held_out.iter().cycle()) {
            *layout = symmetry.layout(layout);
        }

        let games = self.measuring_scores() * GAMES;
        start.truncate(placer.listed().unwrap_or(self.layouts) as usize);
        let found = Placer::of_layouts(&run.rules, &layouts);
        let before = trials.measure(&start, Basis::of(&placer, false), games)?;
        let after = trials.measure(&layouts, Basis::of(&found, false), games)?;
        Ok(HiddenLayouts {
            rules: run.rules.clone(),
            strategy: self.strategy.name().into(),
            start: run.placer.to_string(),
            seed: run.seed,
            layouts,
            before,
            after,
        })
    }

    /// What the layouts that a search found cost in the games of another `run`.
    pub(super) fn measure(&self, hidden: &HiddenLayouts, run: &Run) -> Result<Cost> {
        let games = (run.games / hidden.after.layouts) as usize;
        let basis = Basis::of(&hidden.placer(), false);
        Budget::spend(run, |budget| {
            Trials { run, strategy: &self.strategy, budget }.measure(&hidden.layouts, basis, games)
        })
    }

    fn measuring_scores(&self) -> usize {
        if self.strategy.is_deterministic() { 1 } else { REPEATS }
    }

    /// How many moves each layout can try within the budget.
    fn steps(&self, run: &Run) -> Result<u64> {
        run.check_games_and_seed()?;
        if !(1..=MAX_LAYOUTS).contains(&self.layouts) {
            refuse!([Setting("layouts"), format!(" must be 1 to {}", grouped(MAX_LAYOUTS))]);
        }
        let games_per_score = self.layouts * GAMES as u64;
        let scores = run.games / games_per_score;
        // The first score, and both measurements.
        let spare = 1 + 2 * self.measuring_scores() as u64;
        let per_step = if self.strategy.is_deterministic() { 1 } else { 2 };
        if scores < spare + per_step {
            let fewest = grouped((spare + per_step) * games_per_score);
            refuse!([
                "so many layouts need at least {fewest} games; give more ",
                Setting("games"),
                " or fewer ",
                Setting("layouts")
            ]);
        }
        Ok((scores - spare) / per_step)
    }
}
