//! The luck of a game: how many shots its hits and misses saved, beyond what they were due.
//!
//! `docs/statistics.md` has the method. The terms of a game have means of zero. Four
//! weighted sums of them are fitted to the games of four reference strategies, and a run then fits
//! only those four to its own.

mod berths;
mod lines;
mod listed;
mod outlook;
mod terms;
#[cfg(test)]
mod tests;
pub mod units;
mod zone;

use crate::base::error::{Result, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::message::Mention;
use crate::base::message::Mention::Switch;
use crate::base::pool::parallel_map;
use crate::base::regression::Regression;
use crate::base::rng::{MAX_SEED, Purpose, Streams};
use crate::base::simd::Simd;
use crate::layouts::habit::Weighting;
use crate::layouts::habit::draw::Lottery;
use crate::layouts::layout::Layouts;
use crate::layouts::{Dealer, Placer, kind_of_game};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Rules};
use crate::strategies::engine::{DealtGames, ShotLog};
use crate::strategies::strategy::{Context, Strategy};
use crate::strategies::{density, registry};
use terms::Ledger;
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
            " has nothing to take out of ",
            Mention::given("games", "all"),
            ": over every layout, luck cancels by itself"
        ]),
    }
}

/// The games that the weights are fitted on.
pub struct Pilot<'a> {
    context: Context<'a>,
    threads: usize,
    kinds: Vec<Weighting>,
    layouts: Layouts,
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
        let batches = parallel_map(threads, (0..batches).collect(), |batch| {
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
        Ok(Pilot { context, threads, kinds, layouts })
    }

    /// The weights that best foretell the shots of one of the [`REFERENCES`].
    fn fit(&self, reference: &str) -> Result<TermWeights> {
        let Context { rules, simd, stop } = self.context;
        let games = GameNumbers::consecutive(1, self.layouts.len());
        let mut log = ShotLog::default();
        log.keep(games.count);
        let mut engine = reference_strategy(reference)?.engine(self.context)?;
        DealtGames { seed: PILOT_SEED, games, layouts: &self.layouts, stop }
            .play(&mut *engine, &mut log)?;
        let mean = log.games().iter().map(Vec::len).sum::<usize>() as f32 / games.count as f32;
        let mut ledgers = Ledgers::new(rules, &self.kinds, PILOT_SEED);
        let mut regression = Regression::<TERMS>::default();
        for ((game, layout), shots) in games.iter().zip(self.layouts.iter()).zip(log.games()) {
            stop.check()?;
            let terms = terms_of(ledgers.of_game(game), layout, shots, simd);
            simd.run(
                #[inline(always)]
                || regression.add(&terms, mean - shots.len() as f32),
            );
        }
        Ok(TermWeights(regression.solve(RIDGE)))
    }

    pub fn model(&self) -> Result<LuckModel> {
        let fits = parallel_map(self.threads, REFERENCES.into(), |name| self.fit(name))?;
        let weights = fits.into_iter().collect::<Result<_>>()?;
        let Context { rules, simd, .. } = self.context;
        Ok(LuckModel { rules: rules.clone(), kinds: self.kinds.clone(), simd, weights })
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
        let mut ledgers = Ledgers::new(self.context.rules, &self.kinds, seed);
        let ledger = ledgers.of_game(game);
        let (mut each, mut before) = (Vec::new(), 0.0);
        for fired in 1..=shots.len() {
            let so_far =
                weights.luck(&terms_of(ledger, layout, &shots[..fired], self.context.simd));
            each.push(so_far - before);
            before = so_far;
        }
        Ok(each)
    }
}

/// A ledger for each kind of a habit, for the games of one seed.
pub struct Ledgers {
    each: Vec<Ledger>,
    shares: Lottery,
    seed: u64,
}

impl Ledgers {
    pub fn new(rules: &Rules, kinds: &[Weighting], seed: u64) -> Ledgers {
        let each = kinds.iter().map(|kind| Ledger::of_kind(rules, kind)).collect();
        Ledgers { each, shares: Lottery::new(kinds.iter().map(|kind| kind.share)), seed }
    }

    pub fn of_game(&mut self, game: u64) -> &mut Ledger {
        &mut self.each[kind_of_game(&self.shares, self.seed, game)]
    }
}

/// A weight for each term, in shots.
struct TermWeights([f64; TERMS]);

impl TermWeights {
    fn luck(&self, terms: &[f32; TERMS]) -> f64 {
        self.0.iter().zip(terms).map(|(weight, &term)| weight * f64::from(term)).sum()
    }
}

/// Gives the luck of games under one set of rules and one placer.
pub struct LuckModel {
    rules: Rules,
    kinds: Vec<Weighting>,
    simd: Simd,
    /// For each of the [`REFERENCES`].
    weights: Vec<TermWeights>,
}

impl LuckModel {
    /// That of each game of `dealt`, whose shots are in `log`.
    pub fn luck_of(&self, dealt: DealtGames, log: &ShotLog) -> Result<Vec<Luck>> {
        let mut ledgers = Ledgers::new(&self.rules, &self.kinds, dealt.seed);
        let streams = Streams::new(dealt.seed, Purpose::Rounding);
        let mut all = Vec::with_capacity(dealt.games.count);
        for (index, shots) in log.games().iter().enumerate() {
            dealt.stop.check()?;
            let game = dealt.games.number(index);
            let terms = terms_of(ledgers.of_game(game), dealt.layouts.get(index), shots, self.simd);
            // Whole numbers add up the same in any order. Rounded at random, they keep their mean.
            let mut rng = streams.of(game);
            all.push(std::array::from_fn(|sum| {
                let nudge = (f64::from(rng.next_u32()) + 0.5) / 2_f64.powi(32);
                let parts = (self.weights[sum].luck(&terms) * LUCK_PER_SHOT + nudge).floor();
                (parts as i32).clamp(-MOST_LUCK, MOST_LUCK)
            }));
        }
        Ok(all)
    }
}

#[inline(never)]
fn terms_of(ledger: &mut Ledger, layout: &[Berth], shots: &[Cell], simd: Simd) -> [f32; TERMS] {
    simd.run(
        #[inline(always)]
        || {
            ledger.start(layout);
            for &shot in shots {
                ledger.fire(shot);
            }
            ledger.terms()
        },
    )
}
