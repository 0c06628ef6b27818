//! Learns the weights of `lookahead` by natural policy gradient.
//!
//! Each round plays games in which better-scored shots are likelier, and regresses the misses that
//! followed each shot on how its features differed from the expected ones. The weights then move
//! part of the way to that estimate. What can be guessed from the position, and the luck of later
//! shots, are taken out first, which leaves far less noise.

use crate::base::error::{Result, refuse};
use crate::base::rng::Rng;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::lab::crew::thread_pool;
use crate::lab::run::Run;
use crate::lab::stats::Regression;
use crate::layouts::Dealer;
use crate::strategies::density::score::{Weights, best_cell};
use crate::strategies::lookahead::learned::description::{Description, HUNTING_STAGES, STAGES};
use crate::strategies::lookahead::learned::training::{LUCK, OUTLOOK, Struck, can_describe};
use crate::strategies::lookahead::learned::{FEATURES, Features, Model, dot};
use crate::strategies::targeter::or_any;
use rayon::prelude::*;
use std::ops::Range;

const ROUNDS: u64 = 100;
/// Sums of floats depend on their order, so games are summed in fixed parts.
const PARTS: u64 = 8;
const CONTEXT: usize = OUTLOOK + LUCK;
/// In shots: a shot that is this much worse is e times less likely.
const FIRST_TEMPERATURE: f32 = 0.06;
const LAST_TEMPERATURE: f32 = 0.02;
/// How much a stage with few shots is held back, in shots.
const CAUTION: f64 = 5000.0;
const BASELINE_RIDGE: f64 = 1e-4;
const GAIN_RIDGE: f64 = 2e-2;
/// How the features vary is known well from one game in this many.
const STUDIED_EVERY: u64 = 4;
/// The cells of the largest board that can be described.
const MOST_SHOTS: usize = 100;

struct Decision {
    stage: usize,
    /// The shot's features less the expected ones.
    surprise: Features,
    /// The outlook, then the luck of this shot.
    context: [f32; CONTEXT],
    missed: bool,
    is_choice: bool,
}

/// What the games of a round show about one stage.
#[derive(Clone, Default)]
struct StageFit {
    /// The misses to come, from the context.
    baseline: Regression<CONTEXT>,
    /// The shots saved beyond what the model says, from the surprise.
    gain: Regression<FEATURES>,
}

struct Trainer<'a> {
    run: &'a Run,
    dealer: Dealer,
    simd: Simd,
    model: Model,
    /// For each stage, the weights that guess the misses to come from the context.
    baselines: [[f32; CONTEXT]; STAGES],
    temperature: f32,
}

/// Uses the rules, placer, seed, threads and games of `run`. `watch` gets the games played so far.
pub(crate) fn train(run: &Run, stop: &Stop, mut watch: impl FnMut(u64)) -> Result<Model> {
    if !can_describe(&run.rules) {
        refuse!("training needs a board of at most 10x10, and at most 12 ships of 2 to 5 cells");
    }
    if run.rules.has_salvo() {
        refuse!("training needs single shots; use `salvo 1`");
    }
    let pool = thread_pool(run.threads)?;
    let simd = Simd::chosen()?;
    let dealer = Dealer::new(&run.rules, &run.placer, simd)?;
    let mut trainer = Trainer {
        run,
        dealer,
        simd,
        model: Model::untrained(),
        baselines: [[0.0; CONTEXT]; STAGES],
        temperature: 0.0,
    };
    let mut played = 0;
    for round in 0..ROUNDS {
        trainer.temperature = temperature(round);
        // Later rounds are longer, for they must see finer differences.
        let per_part = (run.games * (2 * round + 21) / (ROUNDS * (ROUNDS + 20) * PARTS)).max(1);
        let play_part = |part| {
            let first = played + part * per_part + 1;
            trainer.play(first..first + per_part, stop)
        };
        let parts: Vec<_> = pool.install(|| (0..PARTS).into_par_iter().map(play_part).collect());
        stop.check()?;
        played += per_part * PARTS;
        trainer.improve(round, &parts);
        watch(played);
    }
    Ok(trainer.model)
}

/// It falls over the first two thirds of the rounds.
fn temperature(round: u64) -> f32 {
    let progress = round as f32 / ROUNDS as f32;
    FIRST_TEMPERATURE + (LAST_TEMPERATURE - FIRST_TEMPERATURE) * (1.5 * progress).min(1.0)
}

/// Roughly e to a `power` of at most zero, with bits that do not depend on the platform.
#[inline(always)]
fn exponential(power: f32) -> f32 {
    let mut value = (1.0 + power / 32.0).max(0.5);
    // Five squarings raise it to the 32nd power.
    for _ in 0..5 {
        value *= value;
    }
    value
}

impl Trainer<'_> {
    /// Moves the weights towards what the `parts` of a round show.
    fn improve(&mut self, round: u64, parts: &[Vec<StageFit>]) {
        // The first round has no baselines yet, so it only learns those.
        let full_step = if round == 0 { 0.0 } else { 0.03 + 1.5 / (round + 8) as f64 };
        for stage in 0..STAGES {
            let mut fit = StageFit::default();
            for part in parts {
                fit.baseline.merge(&part[stage].baseline);
                fit.gain.merge(&part[stage].gain);
            }
            self.baselines[stage] = fit.baseline.solve(BASELINE_RIDGE).map(|weight| weight as f32);
            let step = full_step * fit.gain.count() / (fit.gain.count() + CAUTION);
            for (weight, change) in self.model.0[stage].iter_mut().zip(fit.gain.solve(GAIN_RIDGE)) {
                *weight += (step * change) as f32;
            }
        }
    }

    /// What these games show about each stage.
    fn play(&self, games: Range<u64>, stop: &Stop) -> Vec<StageFit> {
        let rules = &self.run.rules;
        let seed = self.run.seed;
        let mut description = Description::new(rules);
        let mut referee = Referee::new(rules, &[]);
        let mut fits = vec![StageFit::default(); STAGES];
        let mut decisions = Vec::new();
        for game in games {
            if stop.is_requested() {
                break;
            }
            referee.reset(&self.dealer.layout(seed, game));
            let rng = &mut Rng::of_strategy(seed, game);
            self.simd.run(
                #[inline(always)]
                || {
                    while !referee.is_won() {
                        decisions.push(self.take_shot(&mut description, &mut referee, rng));
                    }
                    self.learn(&mut decisions, &mut fits, game);
                },
            );
        }
        fits
    }

    #[inline(always)]
    fn take_shot(
        &self,
        description: &mut Description,
        referee: &mut Referee,
        rng: &mut Rng,
    ) -> Decision {
        let view = referee.view();
        let mut surprise = [0.0; FEATURES];
        let mut context = [0.0; CONTEXT];
        let is_described = description.update(view).is_some();
        let cell = if is_described {
            context[..OUTLOOK].copy_from_slice(&description.outlook(view));
            let (cell, _) = description.shots[self.choose(description, rng, &mut surprise)];
            cell
        } else {
            or_any(best_cell(view, &Weights::PLAIN), view)
        };
        let earlier_hits = view.hits();
        let shot = referee.fire(cell).expect("the cell is unshot");
        if is_described {
            let struck = match shot.ship.map(|ship| referee.layout()[ship]) {
                None => Struck::Water,
                Some(berth) if berth.iter().any(|cell| earlier_hits.contains(cell)) => {
                    Struck::WoundedShip
                }
                Some(berth) => Struck::FreeShip { length: berth.length() },
            };
            let sank = shot.ship.is_some_and(|ship| referee.is_sunk(ship));
            context[OUTLOOK..].copy_from_slice(&description.luck(cell, struck, sank));
        }
        Decision {
            stage: description.stage,
            surprise,
            context,
            missed: shot.ship.is_none(),
            is_choice: is_described && description.shots.len() > 1,
        }
    }

    /// Draws the index of a shot, and adds its features less the expected ones to `surprise`.
    #[inline(always)]
    fn choose(&self, description: &Description, rng: &mut Rng, surprise: &mut Features) -> usize {
        let shots = &description.shots;
        let odds = &mut [0.0; MOST_SHOTS][..shots.len()];
        let mut best = f32::MIN;
        for (odds, (_, features)) in odds.iter_mut().zip(shots) {
            *odds = self.model.score(description.stage, features) / self.temperature;
            best = best.max(*odds);
        }
        for odds in odds.iter_mut() {
            *odds = exponential(*odds - best);
        }
        let total: f32 = odds.iter().sum();
        let mut drawn = rng.below(1 << 24) as f32 / (1 << 24) as f32;
        let mut chosen = 0;
        for (index, (odds, (_, features))) in odds.iter().zip(shots).enumerate() {
            let chance = odds / total;
            if drawn >= 0.0 {
                chosen = index;
            }
            drawn -= chance;
            for (surprise, feature) in surprise.iter_mut().zip(features) {
                *surprise -= chance * feature;
            }
        }
        let (_, features) = &shots[chosen];
        for (surprise, feature) in surprise.iter_mut().zip(features) {
            *surprise += feature;
        }
        chosen
    }

    /// Empties a game's `decisions` into `fits`, from the last to the first.
    #[inline(always)]
    fn learn(&self, decisions: &mut Vec<Decision>, fits: &mut [StageFit], game: u64) {
        let is_studied = game.is_multiple_of(STUDIED_EVERY);
        let mut misses = 0.0;
        let mut later_luck = [0.0; LUCK];
        while let Some(decision) = decisions.pop() {
            let Decision { stage, surprise, mut context, missed, is_choice } = decision;
            misses += f32::from(missed);
            let is_hunting = stage < HUNTING_STAGES;
            for (luck, later) in context[OUTLOOK..].iter_mut().zip(&mut later_luck) {
                let own = *luck;
                // The chances are rough while a ship is being finished, so there a shot keeps its
                // own luck.
                *luck = *later + if is_hunting { own } else { 0.0 };
                *later += own;
            }
            if is_choice {
                let saved = dot(&self.baselines[stage], &context) - misses;
                let unforeseen = saved - self.model.score(stage, &surprise);
                fits[stage].gain.add(&surprise, unforeseen, is_studied);
                if is_studied {
                    fits[stage].baseline.add(&context, misses, true);
                }
            }
        }
    }
}
