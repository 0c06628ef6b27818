//! What a run refuses before it begins.

use super::Run;
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::Mention;
use crate::base::message::Mention::{Setting, Switch};
use crate::base::rng::MAX_SEED;
use crate::base::text::{grouped, printable, quoted};
use crate::layouts::Placer;
use crate::luck;
use crate::runner::identity::StrategyId;
use crate::runner::results::setup::Shard;
use crate::runner::results::{MAX_STRATEGIES, Results, find_baseline};
use crate::strategies::strategy::Strategy;

/// They take two bytes each, and nine times that with their luck.
const MAX_KEPT_SCORES: u64 = 1_000_000_000;

impl Run {
    pub(crate) fn check(&self) -> Result<()> {
        if self.until.margin.is_some() && self.strategies.len() < 2 {
            refuse!([Switch("until_decided"), " needs two or more strategies"]);
        }
        let is_part = self.files.resume || self.shard != Shard::WHOLE;
        if self.until.is_set() && (self.placer == Placer::All || is_part) {
            refuse!([
                Setting("until_precision"),
                " and ",
                Switch("until_decided"),
                " cannot go with ",
                Switch("resume"),
                ", ",
                Setting("shard"),
                " or ",
                Mention::given("games", "all")
            ]);
        }
        for shots in [self.until.precision, self.until.margin].into_iter().flatten() {
            if !(shots > 0.0 && shots.is_finite()) {
                refuse!("a precision or a margin must be a positive number of shots, not {shots}");
            }
        }
        if self.is_adjusted {
            luck::check(&self.placer)?;
        }
        self.check_games_and_seed()?;
        if !(1..=MAX_STRATEGIES).contains(&self.strategies.len()) {
            refuse!("a run takes 1 to {MAX_STRATEGIES} strategies, not {}", self.strategies.len());
        }
        self.find_baseline()?;
        check_names(&self.strategies)
    }

    pub(super) fn find_baseline(&self) -> Result<Option<usize>> {
        let Some(name) = &self.baseline else { return Ok(None) };
        find_baseline(Vec::from_iter(self.strategies.iter().map(StrategyId::of)).iter(), name)
            .map(Some)
    }

    pub(crate) fn check_games_and_seed(&self) -> Result<()> {
        check_games_and_seed(self.games, self.seed)
    }

    pub(super) fn check_kept_scores(&self, results: &Results) -> Result<()> {
        if self.keeps_scores && self.files.resume {
            refuse!([
                Switch("keep_scores"),
                " cannot go with ",
                Switch("resume"),
                ", because a results file does not keep the score of each game"
            ]);
        }
        let most = if self.is_adjusted { MAX_KEPT_SCORES / 10 } else { MAX_KEPT_SCORES };
        if self.keeps_scores && results.games_due() * self.strategies.len() as u64 > most {
            refuse!([
                format!("a run keeps at most {} scores; use ", grouped(most)),
                Setting("per_game"),
                " for more"
            ]);
        }
        Ok(())
    }
}

pub(crate) fn check_games_and_seed(games: u64, seed: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&games) {
        refuse!("the number of games must be 1 to {}, not {}", grouped(MAX_GAMES), grouped(games));
    }
    if seed > MAX_SEED {
        refuse!("a seed has at most 12 digits, and {seed} has more");
    }
    Ok(())
}

/// Names tell strategies apart in files, so they must differ and read back as they were written.
pub(crate) fn check_names(strategies: &[Strategy]) -> Result<()> {
    for (index, name) in strategies.iter().map(Strategy::name).enumerate() {
        if name.is_empty() || name != name.trim() || name != printable(name) {
            refuse!(
                "the strategy name {} must be printable, with no space at either end",
                quoted(name)
            );
        }
        if strategies[..index].iter().any(|other| other.name() == name) {
            refuse!("the strategy {} is given twice", quoted(name));
        }
    }
    Ok(())
}
