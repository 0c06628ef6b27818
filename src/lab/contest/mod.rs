//! Two-player games between every pair of some strategies. A duel has one pair.
//!
//! In game k, side A plays solo game 2k − 1 and side B solo game 2k; A moves first when k is odd.

mod log;
pub(crate) mod rating;
pub(crate) mod record;
pub(crate) mod standings;
#[cfg(test)]
mod tests;
mod worker;

use super::crew::{Staffing, default_threads};
use super::results::basis::Basis;
use super::run::{DEFAULT_GAMES, check_games_and_seed, check_names};
use super::schedule::{Schedule, block_for};
use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::rng::DEFAULT_SEED;
use crate::base::simd::Simd;
use crate::io::output::Output;
use crate::layouts::{Dealer, Placer};
use crate::rules::{Rules, Salvo};
use crate::strategies::engine::largest_batch;
use crate::strategies::strategy::Strategy;
use record::Scoreboard;
use standings::Standings;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use worker::{DuelGame, Worker};

const MAX_SIDES: usize = 32;
/// The text of a batch is held in memory.
const LOGGED_AT_ONCE: usize = 16;

/// A duel or a tournament: two-player games between every pair of some strategies.
///
/// ```
/// use battlesim::{Contest, Rules};
///
/// let duel = Contest::duel(Rules::default(), "density".parse()?, "hunt".parse()?);
/// let record = duel.games(1000).play()?.records()[0];
/// assert!(record.win_interval(0).unwrap().0 > 0.8);
/// # Ok::<(), battlesim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Contest {
    pub(crate) rules: Rules,
    pub(crate) strategies: Vec<Strategy>,
    pub(crate) is_duel: bool,
    /// Where the fleets of sides A and B lie. With none, a bot that can place its fleet does, and
    /// any other fleet is uniform.
    pub(crate) placers: [Option<Placer>; 2],
    pub(crate) games: u64,
    pub(crate) seed: u64,
    threads: usize,
    on_this_thread: bool,
    control: Control,
}

/// Turns a game into the text of a log.
type Narrator<'a> = &'a (dyn Fn(&DuelGame) -> String + Sync);

/// The side that moves first in a game.
fn first_mover(game: u64) -> usize {
    usize::from(game.is_multiple_of(2))
}

impl Contest {
    /// `a` against `b`, which may be the same: 100,000 games with seed 1, on every core.
    pub fn duel(rules: Rules, a: Strategy, b: Strategy) -> Contest {
        Contest { is_duel: true, ..Contest::tournament(rules, [a, b]) }
    }

    /// Every pair of 2 to 32 strategies, each as in a duel, with the earlier one as side A.
    pub fn tournament(rules: Rules, strategies: impl IntoIterator<Item = Strategy>) -> Contest {
        Contest {
            rules,
            strategies: strategies.into_iter().collect(),
            is_duel: false,
            placers: [None, None],
            games: DEFAULT_GAMES,
            seed: DEFAULT_SEED,
            threads: default_threads(),
            on_this_thread: cfg!(target_family = "wasm"),
            control: Control::default(),
        }
    }

    /// Sets the number of games for each pair.
    pub fn games(self, games: u64) -> Contest {
        Contest { games, ..self }
    }

    /// Sets the seed, which has at most 12 digits.
    pub fn seed(self, seed: u64) -> Contest {
        Contest { seed, ..self }
    }

    /// Sets where all fleets lie. Without a placer they are uniform, or a bot's own.
    pub fn placer(self, placer: Placer) -> Contest {
        Contest { placers: [Some(placer.clone()), Some(placer)], ..self }
    }

    /// Sets where side A's own fleet lies, in a duel.
    pub fn placer_a(mut self, placer: Placer) -> Contest {
        self.placers[0] = Some(placer);
        self
    }

    /// Sets where side B's own fleet lies, in a duel.
    pub fn placer_b(mut self, placer: Placer) -> Contest {
        self.placers[1] = Some(placer);
        self
    }

    /// Sets the number of threads. The results do not depend on it.
    pub fn threads(self, threads: usize) -> Contest {
        Contest { threads, ..self }
    }

    /// Plays on the calling thread, as it always does in WebAssembly.
    pub fn on_this_thread(self) -> Contest {
        Contest { on_this_thread: true, ..self }
    }

    /// Sets who hears of the progress, in games of each pair, and who may cancel.
    pub fn control(self, control: Control) -> Contest {
        Contest { control, ..self }
    }

    /// Plays the games. A contest that is cancelled gives those that it has finished.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`](crate::Run::play_watched) that are not about files.
    pub fn play(&self) -> Result<Standings> {
        self.play_narrated(None, |_| Ok(()))
    }

    /// As [`Contest::play`], and hands `tell` the story of each game, turn by turn.
    ///
    /// # Errors
    ///
    /// As for that, and any that `tell` gives.
    pub fn play_telling(&self, tell: impl FnMut(&str) -> Result<()>) -> Result<Standings> {
        let narrate = |game: &DuelGame| {
            log::narrate(game, game.sides.map(|side| self.strategies[side].name()))
        };
        self.play_narrated(Some(&narrate), tell)
    }

    /// As [`Contest::play_telling`], into a file, which stays as it was until a game is over.
    ///
    /// # Errors
    ///
    /// Those of [`Contest::play`] and [`Results::save`](crate::Results::save).
    pub fn play_logging(&self, path: impl AsRef<Path>) -> Result<Standings> {
        let output = Output::claim(path.as_ref())?;
        let mut opened = None;
        self.play_telling(|story| {
            let file = match &mut opened {
                Some(file) => file,
                None => opened.insert(output.open_at(0)?),
            };
            file.write_all(story.as_bytes()).map_err(|cause| output.failed(cause))
        })
    }

    fn play_narrated(
        &self,
        narrator: Option<Narrator>,
        mut tell: impl FnMut(&str) -> Result<()>,
    ) -> Result<Standings> {
        self.check()?;
        let simd = Simd::chosen()?;
        let stop = &self.control.stop;
        let dealer = |seat: usize| {
            let placer = self.placers[seat].clone().unwrap_or_default();
            Dealer::unless_stopped(&self.rules, &placer, simd, stop)
        };
        // A dealer may take seconds to make.
        let dealer_a = dealer(0)?;
        let dealer_b = (self.placers[0] != self.placers[1]).then(|| dealer(1)).transpose()?;
        let dealers = [&dealer_a, dealer_b.as_ref().unwrap_or(&dealer_a)];
        let is_game_by_game = narrator.is_some() || self.needs_single_games();
        let schedule = Schedule {
            games: 1..self.games + 1,
            largest_batch: if narrator.is_some() {
                LOGGED_AT_ONCE
            } else {
                largest_batch(&self.rules, self.strategies.len())
            },
            strategies: if is_game_by_game { &[] } else { &self.strategies },
            interrupt: stop,
        };
        let mut scoreboard = Scoreboard::new(self.pairs());
        let staffing = Staffing {
            threads: self.threads,
            on_this_thread: self.on_this_thread,
            most_batches: self.games.div_ceil(block_for(schedule.strategies)),
            interrupt: stop,
        };
        let make_worker = |stop| {
            let mut worker = Worker::new(self, dealers, narrator, simd, stop)?;
            Ok(move |_: &(), games| worker.play(games))
        };
        let fold = |played: Option<(Scoreboard, String)>| {
            if let Some((later, story)) = played {
                scoreboard.merge(&later);
                tell(&story)?;
            }
            self.control.report(scoreboard.games, self.games);
            Ok(ControlFlow::Continue(()))
        };
        staffing.with_crew(make_worker, |crew| schedule.run(crew, &(), fold))?;
        Ok(Standings { contest: self.clone(), scoreboard })
    }

    fn check(&self) -> Result<()> {
        check_games_and_seed(self.games, self.seed)?;
        self.rules.check_two_players()?;
        if !self.is_duel {
            check_names(&self.strategies)?;
        }
        if !(2..=MAX_SIDES).contains(&self.strategies.len()) {
            refuse!(
                "a tournament takes 2 to {MAX_SIDES} strategies, not {}",
                self.strategies.len()
            );
        }
        if !self.is_duel && self.placers[0] != self.placers[1] {
            refuse!(
                "a tournament has one placer for all; `placer_a` and `placer_b` are for a duel"
            );
        }
        if self.placers.contains(&Some(Placer::All)) {
            refuse!("the placer 'all' is for solo games");
        }
        Ok(())
    }

    /// Whether two solo scores are not enough: a bot may place its fleet, or a side's fire falls as
    /// its fleet sinks.
    fn needs_single_games(&self) -> bool {
        self.may_place() || self.rules.salvo() == Salvo::SHIPS
    }

    /// Whether some bot is free to place its own fleet.
    pub(crate) fn may_place(&self) -> bool {
        let is_free = |side: usize, seat: usize| {
            self.strategies[side].is_bot() && self.placers[seat].is_none()
        };
        self.pairs().into_iter().any(|[a, b]| is_free(a, 0) || is_free(b, 1))
    }

    /// Whether the games are independent. A list of layouts fixes which of them meet.
    fn is_sample(&self) -> bool {
        self.placers.iter().flatten().all(|placer| Basis::of(placer, false) == Basis::Sample)
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        let sides = self.strategies.len();
        (0..sides).flat_map(|a| (a + 1..sides).map(move |b| [a, b])).collect()
    }
}
