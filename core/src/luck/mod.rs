//! The luck of a game: how many shots its hits and misses saved, beyond what they were due.
//!
//! `docs/methods/adjusted-means.md` has the method. The terms of a game have means of zero. Four
//! weighted sums of them are fitted to the games of four reference strategies, and a run then fits
//! only those four to its own.

mod all_terms;
mod berths;
mod bitboard;
mod crossings;
mod crowding;
mod extra;
mod extra_sums;
mod lines;
mod listed;
mod lockstep;
mod outlook;
mod probing;
mod terms;
#[cfg(test)]
mod tests;
mod tracker;
pub mod units;
mod zone;

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::message::Mention;
use crate::base::message::Mention::Switch;
use crate::base::pool::parallel_map;
use crate::base::regression::Regression;
use crate::base::rng::{MAX_SEED, Purpose, Streams};
use crate::base::simd::filled;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer};
use crate::rules::Berth;
use crate::rules::cell::Cell;
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::strategy::{Context, Strategy};
use crate::strategies::{density, registry};
pub use all_terms::Ledgers;
use all_terms::{ALL_TERMS, TermCounter};
pub use terms::TERMS;
use units::{LUCK_PER_SHOT, Luck, MOST_LUCK, SUMS};

/// The strategies that the sums are fitted to.
pub const REFERENCES: [&str; SUMS] = ["density", "tuned", "parity", "hunt"];

/// In place of `tuned`, which may gain a revision, this gives `density` with fixed parameters.
fn reference_strategy(name: &str) -> Result<Strategy> {
    if name == "tuned" { Ok(density::with_preset_parameters(name)) } else { registry::parse(name) }
}

/// No run has this seed, so the weights owe nothing to the games that they adjust.
const PILOT_SEED: u64 = MAX_SEED + 1;
/// The pilot has batches of so many games. Larger games get fewer batches, so that it is soon
/// over: the effort, over the board's cells times the ships.
const PILOT_BATCH: usize = 250;
const PILOT_EFFORT: usize = 16_000;
const FEWEST_PILOT_BATCHES: usize = 2;
const MOST_PILOT_BATCHES: usize = 16;
/// Where sinkings are not told, rare games weigh much, so `density` plays so many times the games.
const PROBING_PILOT_FACTOR: usize = 4;
/// The penalty of the ridge regression that fits the weights.
const RIDGE: f64 = 1e-5;

impl Placer {
    /// Whether each shot's exact chance is known, as `Run::adjust` needs.
    pub fn can_adjust(&self) -> bool {
        check(self).is_ok()
    }
}

/// Says why the games of `placer` cannot be adjusted.
pub fn check(placer: &Placer) -> Result<()> {
    match placer {
        Placer::Uniform | Placer::Edge | Placer::Habit(_) => Ok(()),
        Placer::Sequential => refuse!([
            Switch("adjust"),
            " needs the exact chance of each shot, which is not known where ships are \
             placed one by one; use ",
            Mention::given("placer", "uniform"),
            " or a habit"
        ]),
        Placer::List(_) => refuse!([
            Switch("adjust"),
            " needs the exact chance of each shot, and a list of layouts has no chances; use ",
            Mention::given("placer", "uniform"),
            " or a habit"
        ]),
        Placer::All => refuse!([
            Switch("adjust"),
            " has no luck to remove from ",
            Mention::given("games", "all"),
            ": when every layout is played, luck cancels by itself; leave out one of the two"
        ]),
    }
}

/// The games that the weights are fitted on.
pub struct Pilot<'a> {
    context: Context<'a>,
    threads: usize,
    counter: TermCounter,
    layouts: Layouts,
    /// How many of those the references but the first play.
    usual_games: usize,
}

impl<'a> Pilot<'a> {
    /// It deals, and later fits, on so many `threads`. The weights do not depend on them.
    pub fn deal(
        threads: usize,
        context: Context<'a>,
        placer: &Placer,
        dealer: &Dealer,
    ) -> Result<Pilot<'a>> {
        let rules = context.rules;
        check(placer)?;
        let kinds = placer.habit().expect("it can be adjusted").weightings(rules)?;
        let size = rules.board().area() * rules.fleet().len();
        let batches = (PILOT_EFFORT / size).clamp(FEWEST_PILOT_BATCHES, MOST_PILOT_BATCHES);
        let usual_games = batches * PILOT_BATCH;
        let counter = TermCounter::new(rules, kinds, context.simd);
        let factor = if counter.has_probing_terms() { PROBING_PILOT_FACTOR } else { 1 };
        let batches = parallel_map(threads, (0..factor * batches).collect(), |batch| {
            context.stop.check()?;
            let games = GameNumbers::consecutive((batch * PILOT_BATCH + 1) as u64, PILOT_BATCH);
            let mut layouts = Layouts::new(rules);
            dealer.deal(PILOT_SEED, games, &mut layouts);
            Ok(layouts)
        })?;
        let mut layouts = Layouts::new(rules);
        for batch in batches.into_iter().collect::<Result<Vec<_>>>()? {
            batch.iter().for_each(|layout| layouts.push(layout));
        }
        Ok(Pilot { context, threads, counter, layouts, usual_games })
    }

    /// The weights that best foretell the shots of one of the [`REFERENCES`].
    fn fit(&self, reference: &str) -> Result<[f64; ALL_TERMS]> {
        let Context { rules, simd, stop } = self.context;
        let count = if reference == REFERENCES[0] { self.layouts.len() } else { self.usual_games };
        let mut layouts = Layouts::new(rules);
        self.layouts.iter().take(count).for_each(|layout| layouts.push(layout));
        let games = GameNumbers::consecutive(1, count);
        let dealt = DealtGames { seed: PILOT_SEED, games, layouts: &layouts, stop };
        let mut log = ShotLog::default();
        log.keep(count);
        dealt.play(&mut *reference_strategy(reference)?.engine(self.context)?, &mut log)?;
        let shots = log.games();
        let mean = shots.iter().map(Vec::len).sum::<usize>() as f32 / count as f32;
        let mut regression = Regression::<ALL_TERMS>::default();
        self.counter.each_game(dealt, shots, &mut |index, terms| {
            let mut all = [0.0; ALL_TERMS];
            all[..terms.len()].copy_from_slice(terms);
            simd.run(
                #[inline(always)]
                || regression.add(&all, mean - shots[index].len() as f32),
            );
        })?;
        Ok(regression.solve(RIDGE))
    }

    pub fn model(&self) -> Result<LuckModel> {
        let fits = parallel_map(self.threads, REFERENCES.into(), |name| self.fit(name))?;
        let fits: Vec<_> = fits.into_iter().collect::<Result<_>>()?;
        let weights = (0..ALL_TERMS).map(|term| std::array::from_fn(|sum| fits[sum][term]));
        Ok(LuckModel { counter: self.counter.clone(), weights: weights.collect() })
    }

    /// The luck of each of `shots`, in shots saved, as they are worth to one of the [`REFERENCES`].
    pub fn shot_by_shot(
        &self,
        reference: &str,
        (seed, game): (u64, u64),
        layout: &[Berth],
        shots: &[Cell],
    ) -> Result<Vec<f64>> {
        let weights = self.fit(reference)?;
        // Each beginning of the game is taken as a game of its own.
        let beginnings = Vec::from_iter((0..=shots.len()).map(|fired| shots[..fired].to_vec()));
        let mut layouts = Layouts::new(self.context.rules);
        beginnings.iter().for_each(|_| layouts.push(layout));
        let games = GameNumbers { first: game, step: 0, count: beginnings.len() };
        let dealt = DealtGames { seed, games, layouts: &layouts, stop: self.context.stop };
        let mut so_far = vec![0.0; beginnings.len()];
        self.counter.each_game(dealt, &beginnings, &mut |fired, terms| {
            let parts = weights.iter().zip(terms).map(|(weight, &term)| weight * f64::from(term));
            so_far[fired] = parts.sum();
        })?;
        Ok(so_far.windows(2).map(|step| step[1] - step[0]).collect())
    }
}

/// Gives the luck of games under one set of rules and one placer.
pub struct LuckModel {
    counter: TermCounter,
    /// For each term, the shots that it is worth to each of the [`REFERENCES`].
    weights: Vec<[f64; SUMS]>,
}

impl LuckModel {
    /// That of each game of `dealt`, whose shots are in `log`.
    pub fn luck_of(&self, dealt: DealtGames, log: &ShotLog) -> Result<Vec<Luck>> {
        let streams = Streams::new(dealt.seed, Purpose::Rounding);
        let mut all = vec![Luck::default(); log.games().len()];
        self.counter.each_game(dealt, log.games(), &mut |index, terms| {
            let mut saved = [0.0; SUMS];
            for (weights, &term) in self.weights.iter().zip(terms) {
                saved = filled(|sum| saved[sum] + weights[sum] * f64::from(term));
            }
            // Whole numbers add up the same in any order. Rounded at random, they keep their mean.
            let mut rng = streams.of(dealt.games.number(index));
            all[index] = saved.map(|shots| {
                let nudge = (f64::from(rng.next_u32()) + 0.5) / 2_f64.powi(32);
                ((shots * LUCK_PER_SHOT + nudge).floor() as i32).clamp(-MOST_LUCK, MOST_LUCK)
            });
        })?;
        Ok(all)
    }
}
