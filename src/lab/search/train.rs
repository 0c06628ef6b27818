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
use crate::lab::run::Run;
use crate::lab::schedule::thread_pool;
use crate::lab::stats::Regression;
use crate::layouts::Dealer;
use crate::strategies::density::score::{Weights, best_cell};
use crate::strategies::lookahead::learned::{
    FEATURES, Features, Model, STAGES, Survey, can_describe, dot,
};
use crate::strategies::targeter::or_any;
use rayon::prelude::*;

const ROUNDS: u64 = 100;
/// Sums of floats depend on their order, so games are summed in fixed parts.
const PARTS: u64 = 8;
const CONTEXT: usize = 24;
/// In shots, at first and at last: a shot that is this much worse is e times less likely.
const TEMPERATURE: [f32; 2] = [0.06, 0.02];
/// How much a stage with few shots is held back, in shots.
const CAUTION: f64 = 5000.0;

struct Decision {
    stage: usize,
    /// The shot's features less the expected ones.
    surprise: Features,
    /// The outlook, then the luck of this shot.
    context: [f32; CONTEXT],
    missed: bool,
    is_choice: bool,
}

#[derive(Clone, Default)]
struct Lesson {
    guess: Regression<CONTEXT>,
    gain: Regression<FEATURES>,
}

struct Teacher<'a> {
    run: &'a Run,
    dealer: Dealer,
    simd: Simd,
    model: Model,
    guesses: [[f32; CONTEXT]; STAGES],
    temperature: f32,
}

/// Uses the rules, placer, seed, threads and games of `run`. `watch` gets the games played so far.
pub(crate) fn train(run: &Run, stop: &Stop, mut watch: impl FnMut(u64)) -> Result<Model> {
    if !can_describe(&run.rules) {
        refuse!("training needs a board of at most 10x10, and at most 12 ships of 2 to 5 cells");
    }
    let pool = thread_pool(run.threads)?;
    let (simd, mut likeliest) = (Simd::chosen()?, [0.0; FEATURES]);
    (likeliest[0], likeliest[2]) = (0.7, 0.7);
    let dealer = Dealer::new(&run.rules, &run.placer, simd)?;
    let mut teacher = Teacher {
        run,
        dealer,
        simd,
        model: Model([likeliest; STAGES]),
        guesses: [[0.0; CONTEXT]; STAGES],
        temperature: 0.0,
    };
    let mut played = 0;
    for round in 0..ROUNDS {
        let progress = round as f32 / ROUNDS as f32;
        teacher.temperature =
            TEMPERATURE[0] + (TEMPERATURE[1] - TEMPERATURE[0]) * (1.5 * progress).min(1.0);
        // Later rounds are longer, for they must see finer differences.
        let each = (run.games * (2 * round + 21) / (ROUNDS * (ROUNDS + 20) * PARTS)).max(1);
        let part =
            |part| teacher.play(played + part * each + 1..played + (part + 1) * each + 1, stop);
        let parts: Vec<_> = pool.install(|| (0..PARTS).into_par_iter().map(part).collect());
        stop.check()?;
        played += each * PARTS;
        for stage in 0..STAGES {
            let mut lesson = Lesson::default();
            for part in &parts {
                lesson.guess.merge(&part[stage].guess);
                lesson.gain.merge(&part[stage].gain);
            }
            teacher.guesses[stage] = lesson.guess.solve(1e-4).map(|weight| weight as f32);
            let step = if round == 0 { 0.0 } else { 0.03 + 1.5 / (round + 8) as f64 };
            let step = step * lesson.gain.count() / (lesson.gain.count() + CAUTION);
            for (weight, change) in teacher.model.0[stage].iter_mut().zip(lesson.gain.solve(2e-2)) {
                *weight += (step * change) as f32;
            }
        }
        watch(played);
    }
    Ok(teacher.model)
}

impl Teacher<'_> {
    fn play(&self, games: std::ops::Range<u64>, stop: &Stop) -> Vec<Lesson> {
        let (rules, seed) = (&self.run.rules, self.run.seed);
        let (mut survey, mut referee) = (Survey::new(rules), Referee::new(rules, &[]));
        let (mut lessons, mut decisions) = (vec![Lesson::default(); STAGES], Vec::new());

        for game in games.take_while(|_| !stop.is_requested()) {
            referee.reset(&self.dealer.layout(seed, game));
            let rng = &mut Rng::of_strategy(seed, game);
            self.simd.run(
                #[inline(always)]
                || {
                    while !referee.is_won() {
                        decisions.push(self.decide(&mut survey, &mut referee, rng));
                    }
                    self.learn(&mut decisions, &mut lessons, game);
                },
            );
        }
        lessons
    }

    #[inline(always)]
    fn decide(&self, survey: &mut Survey, referee: &mut Referee, rng: &mut Rng) -> Decision {
        let (view, mut surprise, mut context) = (referee.view(), [0.0; FEATURES], [0.0; CONTEXT]);
        let is_described = survey.describe(view).is_some();
        let cell = match is_described {
            true => survey.shots[self.choose(survey, rng, &mut surprise)].0,
            false => or_any(best_cell(view, &Weights::PLAIN), view),
        };
        let hits = view.hits();
        let shot = referee.fire(cell).expect("the cell is unshot");
        let struck = shot.ship.map(|ship| referee.layout()[ship]);
        if is_described {
            let sank = shot.ship.is_some_and(|ship| referee.is_sunk(ship));
            let struck =
                struck.map(|berth| (berth.length(), berth.iter().any(|cell| hits.contains(cell))));
            context[..12].copy_from_slice(&survey.outlook());
            context[12..].copy_from_slice(&survey.luck(cell, struck, sank));
        }
        Decision {
            stage: survey.stage,
            surprise,
            context,
            missed: struck.is_none(),
            is_choice: is_described && survey.shots.len() > 1,
        }
    }

    #[inline(always)]
    fn choose(&self, survey: &Survey, rng: &mut Rng, surprise: &mut Features) -> usize {
        let mut odds = [0.0; 100];
        let (odds, mut best) = (&mut odds[..survey.shots.len()], f32::MIN);
        for (odds, (_, features)) in odds.iter_mut().zip(&survey.shots) {
            *odds = self.model.score(survey.stage, features) / self.temperature;
            best = best.max(*odds);
        }
        // An exponential whose bits do not depend on the platform.
        odds.iter_mut().for_each(|odds| {
            *odds = (0..5).fold((1.0 + (*odds - best) / 32.0).max(0.5), |power, _| power * power)
        });
        let total: f32 = odds.iter().sum();
        let (mut drawn, mut chosen) = (rng.below(1 << 24) as f32 / (1 << 24) as f32, 0);
        for (index, (odds, (_, features))) in odds.iter().zip(&survey.shots).enumerate() {
            let chance = odds / total;
            (chosen, drawn) = (if drawn >= 0.0 { index } else { chosen }, drawn - chance);
            surprise.iter_mut().zip(features).for_each(|(own, feature)| *own -= chance * feature);
        }
        surprise.iter_mut().zip(&survey.shots[chosen].1).for_each(|(own, feature)| *own += feature);
        chosen
    }

    #[inline(always)]
    fn learn(&self, decisions: &mut Vec<Decision>, lessons: &mut [Lesson], game: u64) {
        let (mut misses, mut later_luck) = (0.0, [0.0; 12]);

        while let Some(Decision { stage, surprise, mut context, missed, is_choice }) =
            decisions.pop()
        {
            misses += f32::from(missed);
            let is_hunting = stage < STAGES / 2;
            for (own, later) in context[12..].iter_mut().zip(&mut later_luck) {
                // The chances are rough while a ship is being finished, so there a shot keeps its own luck.
                (*own, *later) = (*later + if is_hunting { *own } else { 0.0 }, *later + *own);
            }
            if is_choice {
                let saved = dot(&self.guesses[stage], &context) - misses;

                // How the features vary is known well from a few of the games.
                let is_studied = game.is_multiple_of(4);
                lessons[stage].gain.add(
                    &surprise,
                    saved - self.model.score(stage, &surprise),
                    is_studied,
                );
                if is_studied {
                    lessons[stage].guess.add(&context, misses, true);
                }
            }
        }
    }
}
