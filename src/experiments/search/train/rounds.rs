//! The rounds of training: each plays some games, and takes one step.

use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::learning::training::critic::{Critic, CriticFit};
use crate::learning::training::descent::{Descent, Gradient};
use crate::learning::training::lesson::{Actor, Lesson, Policy};
use crate::runner::run::Run;
use crate::strategies::lookahead::network::Network;
use std::sync::Arc;

/// Sums of floats depend on their order, so a round has fixed parts, whatever the threads.
const PARTS: usize = 16;
/// The temperature reaches its last value after two thirds of the games.
const COOLING: f32 = 1.5;

/// What is taught, and for how long.
pub(super) struct Plan {
    pub lessons: Vec<Lesson>,
    /// The indices of the lessons that the parts take, over and over.
    pub timetable: Vec<usize>,
    pub games: u64,
    pub seed: u64,
    /// The first temperature and the last, in shots.
    pub temperatures: [f32; 2],
    /// The sum of all steps, where 1 goes all the way to what the games suggest.
    pub distance: f32,
}

/// One part of a round.
struct Part {
    lesson: usize,
    network: Arc<Network>,
    critic: Critic,
    temperature: f32,
    weight: f32,
}

impl Plan {
    /// Trains `network` on the threads of `run`. `watch` gets it after each round, with the games so far.
    pub fn teach(
        &self,
        run: &Run,
        mut network: Network,
        mut watch: impl FnMut(&Network, u64) -> Result<()>,
    ) -> Result<Network> {
        const LONGEST_STEP: f32 = 0.05;
        let simd = Simd::chosen()?;
        let make_worker = |stop| {
            let mut actors: Vec<Option<Actor>> = self.lessons.iter().map(|_| None).collect();
            Ok(move |job: &Part, games| {
                let Part { lesson, ref network, ref critic, temperature, weight } = *job;
                let new = || Actor::new(&self.lessons[lesson], self.seed, simd);
                let policy = Policy { network, critic, temperature, weight };
                actors[lesson].get_or_insert_with(new).gradient(&policy, games, &stop)
            })
        };
        let mut fits: Vec<CriticFit> = self.lessons.iter().map(|_| CriticFit::default()).collect();
        let mut timetable = self.timetable.iter().copied().cycle();
        let mut descent = Descent::default();
        let mut played = 0;
        run.pool_plan(PARTS as u64).with_workers(make_worker, |workers| {
            while played < self.games {
                let progress = played as f32 / self.games as f32;
                let lessons: Vec<usize> = timetable.by_ref().take(PARTS).collect();
                let jobs = self.jobs(&lessons, &fits, &network, played);
                played += jobs.iter().map(|(_, games)| games.count as u64).sum::<u64>();
                let mut gradient = Gradient::zero();
                for (&lesson, part) in
                    lessons.iter().zip(workers.play_all(jobs, &run.control.stop)?)
                {
                    gradient.blend(1.0, &part.0, 1.0);
                    fits[lesson].take_in(&part.1);
                }
                // The steps shrink to nothing, which averages the noise of the last rounds away.
                let step = 2.0 * self.distance * self.games_in_a_round() / self.games as f32;
                descent.step(&mut network, gradient, step.min(LONGEST_STEP) * (1.0 - progress));
                watch(&network, played)?;
            }
            Ok(network)
        })
    }

    fn games_in_a_round(&self) -> f32 {
        let games = self.timetable.iter().map(|&lesson| self.lessons[lesson].games_in_a_part());
        (PARTS * games.sum::<usize>()) as f32 / self.timetable.len() as f32
    }

    /// The parts of the round that comes after so many games have been `played`.
    fn jobs(
        &self,
        lessons: &[usize],
        fits: &[CriticFit],
        network: &Network,
        mut played: u64,
    ) -> Vec<(Part, GameNumbers)> {
        let [first, last] = self.temperatures;
        let temperature =
            first + (last - first) * (COOLING * played as f32 / self.games as f32).min(1.0);
        let noises: Vec<f32> = fits.iter().filter_map(|fit| fit.critic.noise).collect();
        let usual_noise = noises.iter().sum::<f32>() / noises.len() as f32;
        let network = Arc::new(network.clone());
        let job = |&lesson: &usize| {
            let games =
                GameNumbers::consecutive(played + 1, self.lessons[lesson].games_in_a_part());
            played += games.count as u64;
            let critic = fits[lesson].critic.clone();
            let weight = critic.noise.map_or(0.0, |noise| 1.0 / (noise * usual_noise));
            (Part { lesson, network: network.clone(), critic, temperature, weight }, games)
        };
        lessons.iter().map(job).collect()
    }
}
