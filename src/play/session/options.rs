//! What a session keeps from one game to the next.

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::game::settings::Settings;
use crate::layouts::{Dealer, Habit, Placer};
use crate::rules::Berth;
use crate::strategies::adaptive;
use crate::strategies::strategy::{Expectation, Strategy};
use crate::system::output::check_is_no_input;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Habits change, so older fleets are forgotten.
const FLEETS_REMEMBERED: usize = 20;

#[derive(Clone)]
pub(crate) struct SessionOptions {
    pub settings: Settings,
    /// `None` for a second person.
    pub opponent: Option<Strategy>,
    /// Those that a user's program adds, which a saved game may name.
    pub added_strategies: Vec<Strategy>,
    /// For the computer's fleet, unless it is left to choose.
    pub placer: Option<Placer>,
    /// The person's fleets in the games that were played to the end.
    pub seen_fleets: Vec<Vec<Berth>>,
    pub name: String,
    pub save_path: PathBuf,
    /// Whether a save may replace a file that holds something other than its own game.
    pub overwrite: bool,
    /// The file that `placer` was read from.
    pub placer_file: Option<PathBuf>,
    /// How long the built-in strategies may take over the enemy's layout at the end.
    pub benchmark_time: Duration,
}

impl SessionOptions {
    /// Refuses a save in place of a file that the opponent or its fleet comes from.
    pub fn check_is_no_input(&self, path: &Path) -> Result<()> {
        let opponent_files = self.opponent.iter().flat_map(Strategy::input_files);
        check_is_no_input(path, opponent_files.chain(&self.placer_file))
    }

    pub(super) fn computer_layout(&self, seed: u64, simd: Simd) -> Result<Vec<Berth>> {
        let rules = &self.settings.rules;
        let deal = |placer: &Placer| {
            // The seed cannot shuffle a list of layouts, so it picks from the list.
            let game = placer.listed().map_or(1, |count| 1 + seed % count);
            Ok(Dealer::new(rules, placer, simd)?.layout(seed, game))
        };
        if let Some(placer) = &self.placer {
            return deal(placer);
        }
        let habit =
            self.opponent.as_ref().map_or(Habit::UNIFORM, |strategy| strategy.own_habit(rules));
        if habit.is_uniform() {
            return deal(&Placer::Uniform);
        }
        // A crowded fleet can be drawn only uniformly.
        deal(&habit.into()).or_else(|_| deal(&Placer::Uniform))
    }

    pub(super) fn remember_fleet(&mut self, layout: &[Berth]) {
        if self.seen_fleets.len() == FLEETS_REMEMBERED {
            self.seen_fleets.remove(0);
        }
        self.seen_fleets.push(layout.to_vec());
    }

    /// `strategy`, which is told of the person's earlier fleets if it can use them.
    pub(super) fn with_seen_fleets(&self, strategy: &Strategy, seed: u64) -> Strategy {
        if *strategy.expectation() != Expectation::Inferred {
            return strategy.clone();
        }
        let symmetry = strategy.turning(&self.settings.rules, seed);
        let fleets = self.seen_fleets.iter().map(|fleet| symmetry.layout(fleet));
        adaptive::strategy(strategy.name(), fleets.collect())
    }
}
