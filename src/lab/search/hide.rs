//! Searches for the layouts that cost a strategy the most.
//!
//! Each layout climbs by itself, one ship at a time, which keeps them varied. The climb sees only
//! half of the board's symmetries. The other half orient the result, and another seed measures it, so
//! a blind spot of one fixed order of shots does not count.

use super::{Budget, other_seed};
use crate::base::error::{Error, Result, refuse};
use crate::base::rng::Rng;
use crate::base::text::{grouped, quoted};
use crate::io::output::Output;
use crate::lab::listing::LayoutListing;
use crate::lab::results::basis::Basis;
use crate::lab::run::{Run, check_games_and_seed};
use crate::lab::stats::Moments;
use crate::layouts::Placer;
use crate::layouts::layout::{canonical, check_berth};
use crate::rules::{Berth, Rules, Symmetry};
use crate::strategies::strategy::Strategy;
use std::collections::BTreeSet;
use std::path::PathBuf;

const MAX_LAYOUTS: u64 = 100_000;
/// The games that score a layout once.
const GAMES: usize = 4;
/// The scores that measure it, for a strategy that uses randomness.
const REPEATS: usize = 4;

type Layout = Vec<Berth>;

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
    output: Option<PathBuf>,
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

impl HiddenLayouts {
    /// The layouts, each in an orientation that the search never played.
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
        Hide { strategy, layouts: 1000, output: None }
    }

    /// Sets how many layouts climb, from 1 to 100,000. Any that come out the same are dropped.
    pub fn layouts(self, layouts: u64) -> Hide {
        Hide { layouts, ..self }
    }

    /// Saves a layouts file at `path`, which is checked before the search.
    pub fn output(self, path: impl Into<PathBuf>) -> Hide {
        Hide { output: Some(path.into()), ..self }
    }

    /// Searches with the rules, placer, seed, threads and control of `run`, whose games are the
    /// whole budget. Its strategies, files, shard and goal play no part.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for too few games, [`Error::Strategy`] at a forfeit, [`Error::Cancelled`],
    /// and those of [`Run::play_watched`].
    pub fn search(&self, run: &Run) -> Result<HiddenLayouts> {
        let steps = self.steps(run)?;
        let output = self.output.as_deref().map(Output::claim).transpose()?;
        let hidden = Budget::spend(run, |budget| self.climb_and_measure(run, steps, budget))?;
        if let Some(output) = output {
            LayoutListing::new(run.rules.clone(), hidden.placer())
                .games(hidden.after.layouts)
                .save_to(&output)?;
        }
        Ok(hidden)
    }

    fn climb_and_measure(
        &self,
        run: &Run,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<HiddenLayouts> {
        // The first layouts of a list, or of all there are, would be no sample.
        let placer = match &run.placer {
            Placer::All => Placer::Uniform,
            placer => placer.sampled(self.layouts, &mut Rng::new(run.seed)),
        };
        let mut start = Vec::new();
        let dealer = run.bare().placer(placer.clone()).control(run.control.clone()).dealer()?;
        dealer.deal_each(run.seed, self.layouts, |layout| {
            start.push(layout.to_vec());
            Ok(())
        })?;

        let symmetries = Symmetry::all(run.rules.board());
        let (searched, held_out) = symmetries.split_at(symmetries.len() / 2);
        let mut trials = Trials { run, strategy: &self.strategy, budget };
        let mut layouts = trials.climb(start.clone(), searched, steps)?;
        let mut seen = BTreeSet::new();
        layouts.retain(|layout| seen.insert(canonical(layout)));
        for (layout, &symmetry) in layouts.iter_mut().zip(held_out.iter().cycle()) {
            *layout = turned(layout, symmetry);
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

    fn measuring_scores(&self) -> usize {
        if self.strategy.is_deterministic() { 1 } else { REPEATS }
    }

    /// How many moves each layout can try within the budget.
    fn steps(&self, run: &Run) -> Result<u64> {
        check_games_and_seed(run.games, run.seed)?;
        if !(1..=MAX_LAYOUTS).contains(&self.layouts) {
            refuse!("`layouts` must be 1 to {}", grouped(MAX_LAYOUTS));
        }
        let games_per_score = self.layouts * GAMES as u64;
        let scores = run.games / games_per_score;
        // The first score, and both measurements.
        let spare = 1 + 2 * self.measuring_scores() as u64;
        let per_step = if self.strategy.is_deterministic() { 1 } else { 2 };
        if scores < spare + per_step {
            let fewest = grouped((spare + per_step) * games_per_score);
            refuse!(
                "so many layouts need at least {fewest} games; give more `games` or fewer `layouts`"
            );
        }
        Ok((scores - spare) / per_step)
    }
}

/// Plays the strategy against layouts.
struct Trials<'a, 'budget, 'crew> {
    run: &'a Run,
    strategy: &'a Strategy,
    budget: &'a mut Budget<'budget, 'crew>,
}

impl Trials<'_, '_, '_> {
    /// Tries `steps` moves in each layout, and keeps those that cost no fewer shots.
    fn climb(
        &mut self,
        mut layouts: Vec<Layout>,
        symmetries: &[Symmetry],
        steps: u64,
    ) -> Result<Vec<Layout>> {
        let run = self.run;
        let mut rng = Rng::new(run.seed);
        let mut best = self.shots(&layouts, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
        for _ in 0..steps {
            let rivals: Vec<_> =
                layouts.iter().map(|layout| moved(&run.rules, layout, &mut rng)).collect();
            if !self.strategy.is_deterministic() {
                // Or a lucky score would stand for ever.
                let again =
                    self.shots(&layouts, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
                for (old, new) in best.iter_mut().zip(again) {
                    *old = (7 * *old + new + 4) / 8;
                }
            }
            let shots = self.shots(&rivals, symmetries, GAMES, other_seed(run.seed, &mut rng))?;
            for (index, rival) in rivals.into_iter().enumerate() {
                if shots[index] >= best[index] {
                    best[index] = shots[index];
                    layouts[index] = rival;
                }
            }
        }
        Ok(layouts)
    }

    /// Each layout's shots, summed over `games` games that go round `symmetries`.
    fn shots(
        &mut self,
        layouts: &[Layout],
        symmetries: &[Symmetry],
        games: usize,
        seed: u64,
    ) -> Result<Vec<u32>> {
        let images = layouts.iter().flat_map(|layout| {
            symmetries.iter().cycle().take(games).map(|&symmetry| turned(layout, symmetry))
        });
        let run = self.run.bare().placer(Placer::of_layouts(&self.run.rules, images)).seed(seed);
        let run = run.games((layouts.len() * games) as u64).keep_scores();
        let results = self.budget.play(run, vec![self.strategy.clone()])?;
        let name = self.strategy.name();
        if results.summaries()[0].forfeits() > 0 {
            // Or the search would climb towards whatever makes a bot fail.
            let advice = "`bot check COMMAND` explains a bot's faults";
            return Err(Error::Strategy(format!("{} forfeited a game; {advice}", quoted(name))));
        }
        let scores = results.scores(name).unwrap_or_default();
        Ok(scores
            .chunks(games)
            .map(|own| own.iter().map(|score| u32::from(score.shots())).sum())
            .collect())
    }

    /// What `layouts` cost as they lie. A layout's games are alike, so it counts once.
    fn measure(&mut self, layouts: &[Layout], basis: Basis, games: usize) -> Result<Cost> {
        let rules = &self.run.rules;
        let unturned = &Symmetry::all(rules.board())[..1];
        let mut totals = Moments::default();
        for shots in self.shots(layouts, unturned, games, self.run.seed)? {
            totals.add(shots.into(), 1);
        }
        let total = basis.estimate(totals).expect("there is a layout");
        let mean = total.over(games as f64).within(rules.possible_shots());
        Ok(Cost { layouts: totals.count, mean: mean.value, interval: mean.interval() })
    }
}

fn turned(layout: &[Berth], symmetry: Symmetry) -> Layout {
    layout.iter().map(|&berth| symmetry.berth(berth)).collect()
}

/// `layout` with one ship moved to any place where it may lie.
fn moved(rules: &Rules, layout: &[Berth], rng: &mut Rng) -> Layout {
    const TRIES: usize = 20;
    let ship = rng.index(layout.len());
    let mut others = layout.to_vec();
    let old = others.remove(ship);
    let berths: Vec<_> = Berth::all(rules.board(), old.length()).collect();
    let mut tries = (0..TRIES).map(|_| berths[rng.index(berths.len())]);
    let new = tries.find(|&berth| check_berth(rules, &others, berth).is_ok());
    others.insert(ship, new.unwrap_or(old));
    others
}
