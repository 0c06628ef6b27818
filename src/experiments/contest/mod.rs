//! Two-player games between every pair of some strategies. A duel has one pair.
//!
//! In game k, side A plays solo game 2k − 1 and side B solo game 2k; A moves first when k is odd.

mod bench;
pub(crate) mod details;
mod faults;
pub(crate) mod file;
mod log;
mod play;
pub(crate) mod rating;
pub(crate) mod record;
mod saving;
mod serialization;
mod single_games;
pub(crate) mod standings;
#[cfg(test)]
mod tests;
mod worker;

use crate::base::control::Control;
use crate::base::error::{Result, refuse};
use crate::base::message::Mention::{Setting, Switch};
use crate::layouts::Placer;
use crate::rules::{Fleet, Rules};
use crate::runner::files::inputs_of;
use crate::runner::results::basis::Basis;
use crate::runner::run::Run;
use crate::runner::run::checks::check_names;
use crate::strategies::strategy::Strategy;
use standings::{Kind, MAX_SIDES};
use std::path::{Path, PathBuf};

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
    /// It has the settings that a contest shares with a run. Its placer, shard and goal play no part.
    pub(crate) run: Run,
    kind: Kind,
    /// Where the fleets of sides A and B lie. With none, a bot that can place its fleet does, and
    /// any other fleet is uniform.
    placers: [Option<Placer>; 2],
    /// The fleets that sides A and B hide in place of that of the rules.
    fleets: [Option<Fleet>; 2],
    margin: Option<f64>,
    /// If any are listed, only the pairs of these sides play.
    only: Vec<usize>,
}

impl Contest {
    /// `a` against `b`, which may be the same: 100,000 games with seed 1, on every core.
    pub fn duel(rules: Rules, a: Strategy, b: Strategy) -> Contest {
        Contest { kind: Kind::Duel, ..Contest::tournament(rules, [a, b]) }
    }

    /// Every pair of 2 to 32 strategies, each as in a duel, with the earlier one as side A.
    ///
    /// A bot that cannot start, or that keeps timing out, is
    /// [disqualified](crate::Standings::disqualified), and the others play on.
    pub fn tournament(rules: Rules, strategies: impl IntoIterator<Item = Strategy>) -> Contest {
        let run = strategies.into_iter().fold(Run::new(rules), Run::strategy);
        Contest {
            run,
            kind: Kind::Tournament,
            placers: [None, None],
            fleets: [None, None],
            margin: None,
            only: Vec::new(),
        }
    }

    /// A tournament of only the first strategy against each of the others.
    pub fn gauntlet(rules: Rules, strategies: impl IntoIterator<Item = Strategy>) -> Contest {
        Contest { kind: Kind::Gauntlet, ..Contest::tournament(rules, strategies) }
    }

    /// Saves a contest file at `path`, every few seconds and at the end. A file that holds anything
    /// is refused, unless it is the same contest, finished with no more games, or this one is to
    /// [`resume`](Contest::resume) or [`overwrite`](Contest::overwrite).
    pub fn output(self, path: impl Into<PathBuf>) -> Contest {
        Contest { run: self.run.output(path), ..self }
    }

    /// Goes on from the contest file, if there is one. More games extend it. In a tournament, an
    /// entrant that has changed since then plays its games again.
    pub fn resume(self) -> Contest {
        Contest { run: self.run.resume(), ..self }
    }

    /// As [`Run::vouch`](crate::Run::vouch).
    pub fn vouch(self, name: &str) -> Contest {
        Contest { run: self.run.vouch(name), ..self }
    }

    /// Replaces the outputs whatever they hold. A file that a strategy reads is never replaced.
    pub fn overwrite(self) -> Contest {
        Contest { run: self.run.overwrite(), ..self }
    }

    /// Stops a duel once one side is known to win more often, or their chances of a win to differ
    /// by less than `margin`, with a 5% chance of any error: see [`Standings::lead`](crate::Standings::lead).
    /// [`Contest::games`] is then a cap, so raise it.
    pub fn until_decided(self, margin: f64) -> Contest {
        Contest { margin: Some(margin), ..self }
    }

    /// Sets the number of games for each pair.
    pub fn games(self, games: u64) -> Contest {
        Contest { run: self.run.games(games), ..self }
    }

    /// Sets the seed, which has at most 12 digits.
    pub fn seed(self, seed: u64) -> Contest {
        Contest { run: self.run.seed(seed), ..self }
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

    /// Gives side A a fleet of its own to hide, in a duel. Side B then shoots at that fleet.
    pub fn fleet_a(mut self, fleet: Fleet) -> Contest {
        self.fleets[0] = Some(fleet);
        self
    }

    /// Gives side B a fleet of its own to hide, in a duel.
    pub fn fleet_b(mut self, fleet: Fleet) -> Contest {
        self.fleets[1] = Some(fleet);
        self
    }

    /// Sets the number of threads. The results do not depend on it.
    pub fn threads(self, threads: usize) -> Contest {
        Contest { run: self.run.threads(threads), ..self }
    }

    /// Plays on the calling thread, as it always does in WebAssembly.
    pub fn on_this_thread(self) -> Contest {
        Contest { run: self.run.on_this_thread(), ..self }
    }

    /// Sets who hears of the progress, in games of each pair, and who may cancel.
    pub fn control(self, control: Control) -> Contest {
        Contest { run: self.run.control(control), ..self }
    }

    fn check_goal(&self, margin: f64) -> Result<()> {
        if self.kind != Kind::Duel || self.run.files.resume || !self.is_sample() {
            refuse!([
                Switch("until_decided"),
                " is for a duel, and cannot go with ",
                Switch("resume"),
                " or a layouts file"
            ]);
        }
        if !(margin > 0.0 && margin <= 1.0) {
            refuse!("a duel's margin must be a positive share of its games, not {margin}");
        }
        Ok(())
    }

    /// The files that the contest reads.
    fn inputs(&self) -> Vec<&Path> {
        inputs_of(&self.run.strategies, self.placers.iter().flatten())
    }

    fn check(&self) -> Result<()> {
        self.run.files.check(&self.inputs())?;
        self.run.check_games_and_seed()?;
        self.run.rules.check_two_players()?;
        self.margin.map_or(Ok(()), |margin| self.check_goal(margin))?;
        if self.kind != Kind::Duel {
            check_names(&self.run.strategies)?;
        }
        let sides = self.run.strategies.len();
        if !(2..=MAX_SIDES).contains(&sides) {
            refuse!("a tournament takes 2 to {MAX_SIDES} strategies, not {sides}");
        }
        if self.kind != Kind::Duel && self.placers[0] != self.placers[1] {
            refuse!([
                "a tournament has one placer for all; ",
                Setting("placer_a"),
                " and ",
                Setting("placer_b"),
                " are for a duel"
            ]);
        }
        if self.kind != Kind::Duel && self.fleets != [None, None] {
            refuse!([
                "a tournament has one fleet for all; ",
                Setting("fleet_a"),
                " and ",
                Setting("fleet_b"),
                " are for a duel"
            ]);
        }
        if self.placers.contains(&Some(Placer::All)) {
            refuse!(
                "the placer 'all' is for solo games; choose another for a duel or a tournament"
            );
        }
        Ok(())
    }

    /// The rules with the fleet of the side that sits at `seat`.
    fn rules_of(&self, seat: usize) -> Result<Rules> {
        let rules = self.run.rules.clone();
        self.fleets[seat].iter().cloned().try_fold(rules, Rules::with_fleet)
    }

    /// Whether some bot is free to place its own fleet.
    fn may_place(&self) -> bool {
        let is_free = |side: usize, seat: usize| {
            self.run.strategies[side].is_bot() && self.placers[seat].is_none()
        };
        self.pairs().into_iter().any(|[a, b]| is_free(a, 0) || is_free(b, 1))
    }

    /// Whether the games are independent. A list of layouts fixes which of them meet.
    fn is_sample(&self) -> bool {
        self.placers.iter().flatten().all(|placer| Basis::of(placer, false) == Basis::Sample)
    }

    fn pairs(&self) -> Vec<[usize; 2]> {
        let mut pairs = self.kind.pairs(self.run.strategies.len());
        pairs.retain(|pair| {
            self.only.is_empty() || pair.iter().any(|side| self.only.contains(side))
        });
        pairs
    }
}
