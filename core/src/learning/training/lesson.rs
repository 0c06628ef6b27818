//! Games under one set of rules, and what they say of each weight.
//!
//! This is a policy gradient with a learned baseline, or actor-critic. Shots are drawn by a softmax of
//! their scores. A shot's advantage is what the game then saved, with its luck and what could be
//! guessed from the position taken out, which leaves far less noise.

use super::critic::{CONTEXT, Critic, LUCK, Observed};
use super::descent::Gradient;
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::Rng;
use crate::base::simd::{Simd, hidden};
use crate::base::stop::Stop;
use crate::game::referee::Referee;
use crate::layouts::habit::Weighting;
use crate::layouts::{Dealer, Habit};
use crate::luck::{Ledgers, TERMS};
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules};
use crate::strategies::belief::{BeliefTables, Believer};
use crate::strategies::lookahead::network::{Network, Sums};
use crate::strategies::lookahead::scorer::without_belief;
use crate::strategies::lookahead::sight::names::OF_A_SHOT;
use crate::strategies::lookahead::sight::{OUTLOOK, PositionFeatures, ShotFeatures, Sight, WORTH};
use crate::strategies::shooter::filler;
use std::ops::Range;

/// In temperatures. A shot that scores further behind the best is not tried.
const FARTHEST_BEHIND: f32 = 4.5;

pub struct Lesson {
    pub rules: Rules,
    dealer: Dealer,
    kinds: Vec<Weighting>,
    beliefs: BeliefTables,
    is_uniform: bool,
}

impl Lesson {
    pub fn new(rules: &Rules, habit: &Habit, simd: Simd, stop: &Stop) -> Result<Lesson> {
        let dealer = Dealer::unless_stopped(rules, &habit.clone().into(), simd, stop)?;
        let kinds = habit.weightings(rules)?;
        let beliefs = BeliefTables::new(rules, kinds.clone());
        Ok(Lesson { rules: rules.clone(), dealer, kinds, beliefs, is_uniform: habit.is_uniform() })
    }

    /// So many take about as long under any rules.
    pub fn games_in_a_part(&self) -> usize {
        let area = self.rules.board().area();
        let usual = if self.rules.reveal() == Reveal::Hits { 8 } else { 16 };
        (usual * 100 * 100 / (area * area)).clamp(2, 32)
    }
}

/// What one part of a round is played with.
pub struct Policy<'a> {
    pub network: &'a Network,
    pub critic: &'a Critic,
    /// In shots: a shot that scores this much less is e times less likely.
    pub temperature: f32,
    /// What each advantage is multiplied by.
    pub weight: f32,
}

/// A shot that was drawn from several.
struct Decision {
    position: PositionFeatures,
    context: [f32; CONTEXT],
    /// Where the shots that might have been drawn are in the list of them all.
    options: Range<usize>,
    /// Its score less the expected one.
    foreseen: f32,
}

/// A shot that might have been drawn.
struct Candidate {
    features: ShotFeatures,
    slopes: Sums,
    /// 1 if it was drawn, less the chance of that.
    surprise: f32,
}

/// One thread's working space for a lesson.
pub struct Actor<'a> {
    lesson: &'a Lesson,
    seed: u64,
    simd: Simd,
    believer: Box<dyn Believer>,
    sight: Sight,
    referee: Referee,
    ledgers: Ledgers,
    sums: Vec<Sums>,
    scores: Vec<f32>,
    decisions: Vec<Decision>,
    candidates: Vec<Candidate>,
}

impl<'a> Actor<'a> {
    pub fn new(lesson: &'a Lesson, seed: u64, simd: Simd) -> Self {
        let mut sight = Sight::new(&lesson.rules, simd);
        sight.expects_uniform = lesson.is_uniform;
        Actor {
            lesson,
            seed,
            simd,
            believer: lesson.beliefs.believer(simd),
            sight,
            referee: Referee::new(&lesson.rules, &[]),
            ledgers: Ledgers::new(&lesson.rules, &lesson.kinds, seed),
            sums: Vec::new(),
            scores: Vec::new(),
            decisions: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn gradient(
        &mut self,
        policy: &Policy,
        games: GameNumbers,
        stop: &Stop,
    ) -> Result<(Gradient, Observed)> {
        let (mut gradient, mut observed) = (Network::zero(), Observed::default());
        self.simd.run(
            #[inline(always)]
            || {
                for game in games.iter() {
                    let luck = self.play(policy, game, stop)?;
                    self.learn(policy, &luck, &mut gradient, &mut observed);
                }
                Ok((Gradient::new(gradient), observed))
            },
        )
    }

    /// Gives the terms of the game's luck.
    #[inline(always)]
    fn play(&mut self, policy: &Policy, game: u64, stop: &Stop) -> Result<[f32; LUCK]> {
        let layout = self.lesson.dealer.layout(self.seed, game);
        let rng = &mut Rng::of_strategy(self.seed, game);
        self.referee.reset(&layout);
        self.ledgers.of_game(game).start(&layout);
        self.decisions.clear();
        self.candidates.clear();
        let mut luck = [0.0; LUCK];
        while !self.referee.is_won() {
            stop.check()?;
            let view = self.referee.view();
            let is_described = self.sight.update(view, &mut *self.believer).is_some();
            if is_described && !self.sight.is_certain {
                self.sight.describe(view);
            }
            let cell = match &self.sight.shots[..] {
                _ if !is_described => filler(view).unwrap_or_else(|| without_belief(view)),
                [only] => *only,
                _ => self.draw(policy, policy.critic.luck(&luck), rng),
            };
            let ledger = self.ledgers.of_game(game);
            if is_described && !self.sight.is_certain {
                for (length, surprise) in ledger.first_hit_surprises(cell) {
                    let worth = self.sight.worth_of_a_hit(length);
                    for (sum, worth) in luck[TERMS..][..WORTH].iter_mut().zip(worth) {
                        *sum += surprise * worth;
                    }
                }
            }
            ledger.fire(cell);
            luck[..TERMS].copy_from_slice(&ledger.terms());
            self.referee.call(cell).expect("the cell is unshot");
        }
        luck[LUCK - 1] = 1.0;
        Ok(luck)
    }

    /// Draws one of the shots in sight. The game has had so many shots of `luck` so far.
    #[inline(always)]
    fn draw(&mut self, policy: &Policy, luck: f32, rng: &mut Rng) -> Cell {
        let Actor { sight, sums, scores, candidates, .. } = self;
        policy.network.sum_shots(sight, sums);
        let mut best = f32::MIN;
        scores.clear();
        for sums in &*sums {
            let score = sums.score();
            scores.push(score);
            best = best.max(score);
        }
        let odds = |score: f32| match (best - score) / policy.temperature {
            behind if behind < FARTHEST_BEHIND => libm::expf(-behind),
            _ => 0.0,
        };
        let total: f32 = scores.iter().map(|&score| odds(score)).sum();
        let first = candidates.len();
        let mut left = rng.fraction() as f32;
        let (mut drawn, mut drawn_place, mut expected) = (0, first, 0.0);
        for (index, (sums, score)) in sums.iter().zip(&*scores).enumerate() {
            let chance = odds(*score) / total;
            if chance > 0.0 {
                if left >= 0.0 {
                    (drawn, drawn_place) = (index, candidates.len());
                }
                left -= chance;
                expected += chance * score;
                let features = sight.features(index);
                candidates.push(Candidate { features, slopes: sums.slopes(), surprise: -chance });
            }
        }
        if candidates.len() > first + 1 {
            candidates[drawn_place].surprise += 1.0;
            let view = self.referee.view();
            let mut context = [0.0; CONTEXT];
            context[..OUTLOOK].copy_from_slice(&sight.outlook());
            context[OUTLOOK] = (view.history().len() + view.pending().len()) as f32 - luck;
            self.decisions.push(Decision {
                position: sight.position,
                context,
                options: first..candidates.len(),
                foreseen: scores[drawn] - expected,
            });
        }
        sight.shots[drawn]
    }

    /// Adds the game that has just ended.
    #[inline(always)]
    fn learn(
        &self,
        Policy { critic, weight, .. }: &Policy,
        luck: &[f32; LUCK],
        gradient: &mut Network,
        observed: &mut Observed,
    ) {
        let shots = self.referee.view().history().len() as f32;
        let excess = shots - critic.luck(luck);
        observed.add_game(luck, shots);
        for Decision { position, context, options, foreseen } in &self.decisions {
            let unforeseen = critic.excess(context) - excess - foreseen;
            observed.add_decision(context, excess, unforeseen);
            let (of_shots, of_positions) = gradient.0.split_at_mut(OF_A_SHOT);
            let mut all = Sums::default();
            for Candidate { features, slopes, surprise } in &self.candidates[options.clone()] {
                let slopes = Sums::default().plus(slopes, weight * unforeseen * surprise);
                add_rows(of_shots, features, &slopes);
                all = all.plus(&slopes, 1.0);
            }
            add_rows(of_positions, position, &all);
        }
    }
}

#[inline(always)]
fn add_rows(rows: &mut [Sums], features: &[f32], slopes: &Sums) {
    for (row, &feature) in rows.iter_mut().zip(features) {
        // Hidden, or the compiler would gather its vectors from many rows.
        *row = row.plus(slopes, hidden(feature));
    }
}
