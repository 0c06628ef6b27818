//! Searches for the layouts that cost a strategy the most.
//!
//! Each layout climbs by itself, one ship at a time, which keeps them varied. The climb sees only
//! half of the board's symmetries. The other half orient the result, and another seed measures it, so
//! a blind spot of one fixed order of shots does not count.

use super::other_seed;
use crate::base::error::{Result, failure, refuse};
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::base::text::{grouped, quoted};
use crate::lab::results::basis::Basis;
use crate::lab::run::Run;
use crate::lab::stats::{Estimate, Moments};
use crate::layouts::Placer;
use crate::layouts::layout::{canonical, check_berth};
use crate::rules::{Berth, Rules, Symmetry};
use crate::strategies::strategy::Strategy;
use std::collections::BTreeSet;

pub(crate) const MAX_LAYOUTS: u64 = 100_000;
/// The games that score a layout once.
const GAMES: usize = 4;
/// The scores that measure it, for a strategy that uses randomness.
const REPEATS: usize = 4;

type Layout = Vec<Berth>;

pub(crate) struct HiddenLayouts {
    /// Each in an orientation that the search never played.
    pub layouts: Vec<Layout>,
    /// How many layouts of the placer were measured.
    pub starts: u64,
    /// The mean shots on those, and on the layouts that the search found, just as they lie.
    pub before: Estimate,
    pub after: Estimate,
}

struct Judge<'a> {
    run: &'a Run,
    strategy: &'a Strategy,
    stop: &'a Stop,
    played: u64,
    watch: &'a mut dyn FnMut(u64),
}

impl Judge<'_> {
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
        let mut shots = Vec::new();
        let results = run
            .strategy(self.strategy.clone())
            .games((layouts.len() * games) as u64)
            .play_watched(self.stop, |_, scores| {
                shots.extend(scores.iter().flatten().map(|score| u32::from(score.shots())));
                (self.watch)(self.played + shots.len() as u64);
            })?;
        if results.summaries()[0].forfeits() > 0 {
            // Or the search would climb towards whatever makes a bot fail.
            return Err(failure!(
                "{} forfeited a game; `battlesim bot check COMMAND` explains a bot's faults",
                quoted(self.strategy.name())
            ));
        }
        self.played += shots.len() as u64;
        self.stop.check().map(|()| shots.chunks(games).map(|own| own.iter().sum()).collect())
    }

    /// The mean shots on `layouts` as they lie. A layout's games are alike, so it counts once.
    fn measure(&mut self, layouts: &[Layout], basis: Basis, games: usize) -> Result<Estimate> {
        let rules = &self.run.rules;
        let unturned = &Symmetry::all(rules.board())[..1];
        let mut totals = Moments::default();
        for shots in self.shots(layouts, unturned, games, self.run.seed)? {
            totals.add(shots.into(), 1);
        }
        let estimate = basis.estimate(totals).expect("there is a layout");
        Ok(estimate.over(games as f64).within(rules.possible_shots()))
    }
}

fn turned(layout: &[Berth], symmetry: Symmetry) -> Layout {
    layout.iter().map(|&berth| symmetry.berth(berth)).collect()
}

/// `layout` with one ship moved to any place where it may lie.
fn moved(rules: &Rules, layout: &[Berth], rng: &mut Rng) -> Layout {
    let (ship, mut others) = (rng.index(layout.len()), layout.to_vec());
    let berths: Vec<_> = Berth::all(rules.board(), others.remove(ship).length()).collect();
    let mut tries = (0..20).map(|_| berths[rng.index(berths.len())]);
    let berth = tries.find(|&berth| check_berth(rules, &others, berth).is_ok());
    others.insert(ship, berth.unwrap_or(layout[ship]));
    others
}

/// Starts from `count` layouts of `run`, whose games are the budget. `watch` gets the games played.
pub(crate) fn hide(
    run: &Run,
    strategy: &Strategy,
    count: u64,
    stop: &Stop,
    watch: &mut dyn FnMut(u64),
) -> Result<HiddenLayouts> {
    let (rules, is_noisy) = (&run.rules, !strategy.is_deterministic());
    let (measuring, per_step) = if is_noisy { (REPEATS, 2) } else { (1, 1) };
    let (scores, spare) = (run.games / count.max(1) / GAMES as u64, 2 * measuring as u64 + 1);
    if !(1..=MAX_LAYOUTS).contains(&count) {
        refuse!("--layouts must be 1 to {}", grouped(MAX_LAYOUTS));
    }
    if scores < spare + per_step {
        refuse!(
            "so many layouts need at least {} games; give more --games or fewer --layouts",
            grouped((spare + per_step) * count * GAMES as u64)
        );
    }
    // The first layouts of a list, or of all there are, would be no sample.
    let placer = match &run.placer {
        Placer::All => Placer::Uniform,
        placer => placer.sampled(count, &mut Rng::new(run.seed)),
    };
    let mut start = Vec::new();
    placer.deal(rules, run.seed, count, |layout| {
        start.push(layout.to_vec());
        Ok(())
    })?;
    let symmetries = Symmetry::all(rules.board());
    let (searched, held_out) = symmetries.split_at(symmetries.len() / 2);
    let (mut judge, mut rng) =
        (Judge { run, strategy, stop, played: 0, watch }, Rng::new(run.seed));
    let mut score = |layouts: &[Layout], rng: &mut Rng| {
        judge.shots(layouts, searched, GAMES, other_seed(run.seed, rng))
    };
    let (mut layouts, mut best) = (start.clone(), score(&start, &mut rng)?);
    for _ in 0..(scores - spare) / per_step {
        let rivals: Vec<_> = layouts.iter().map(|layout| moved(rules, layout, &mut rng)).collect();
        if is_noisy {
            // Or a lucky score would stand for ever.
            best.iter_mut()
                .zip(score(&layouts, &mut rng)?)
                .for_each(|(old, new)| *old = (7 * *old + new + 4) / 8);
        }
        for (index, (shots, rival)) in score(&rivals, &mut rng)?.into_iter().zip(rivals).enumerate()
        {
            if shots >= best[index] {
                (best[index], layouts[index]) = (shots, rival);
            }
        }
    }
    let mut seen = BTreeSet::new();
    layouts.retain(|layout| seen.insert(canonical(layout)));
    let layouts: Vec<_> = layouts
        .iter()
        .zip(held_out.iter().cycle())
        .map(|(layout, &symmetry)| turned(layout, symmetry))
        .collect();
    let games = measuring * GAMES;
    let starts = placer.listed().unwrap_or(count);
    let before = judge.measure(&start[..starts as usize], Basis::of(&placer, false), games)?;
    let found = Placer::of_layouts(rules, &layouts);
    let after = judge.measure(&layouts, Basis::of(&found, false), games)?;
    Ok(HiddenLayouts { layouts, starts, before, after })
}
