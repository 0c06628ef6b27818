//! A run whose games are played a part at a time, by workers that share no memory.

use super::Run;
use super::worker::{Job, RunWorker};
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::simd::Simd;
use crate::layouts::Placer;
use crate::runner::results::Results;
use crate::runner::results::setup::Shard;
use crate::runner::results::tally::Tally;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// A [`Run`] with its tables built, which plays any of its games on the calling thread.
///
/// Unlike a shard, a part may have any size, and costs no new tables.
///
/// ```
/// use battlesim::{Rules, Run};
///
/// let run = Run::new(Rules::default()).strategy("hunt".parse()?).games(1000);
/// let mut prepared = run.prepare()?;
/// let (later, earlier) = (prepared.play(31..101)?, prepared.play(1..31)?);
/// let so_far = run.results_of(&earlier.followed_by(&later)?)?;
/// assert_eq!(so_far, run.games(100).play()?);
/// # Ok::<(), battlesim::Error>(())
/// ```
pub struct PreparedRun {
    identity: String,
    job: Job,
    worker: RunWorker,
    largest_batch: usize,
}

/// The totals of some consecutive games. Serde carries it between programs of one version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunPart {
    /// The run's results file before any game, which has all that decides the scores.
    identity: String,
    first_game: u64,
    tally: Tally,
}

impl Run {
    /// Gets ready to play in parts, which write no files.
    ///
    /// # Errors
    ///
    /// Those of [`Run::empty_part`] and [`Run::play_watched`].
    pub fn prepare(&self) -> Result<PreparedRun> {
        let identity = self.empty_part()?.identity;
        let job = Job {
            strategies: self.strategies.clone(),
            groundwork: Arc::new(self.groundwork()?),
            seed: self.seed,
            last_game: self.games,
        };
        let worker = RunWorker::new(&self.rules, Simd::chosen()?, self.control.stop.clone());
        Ok(PreparedRun { identity, job, worker, largest_batch: self.largest_batch() })
    }

    /// The part that has no games, which the first one follows.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for settings that are out of range or cannot go together, and for a run
    /// with a shard, a goal or kept scores, or on every layout.
    pub fn empty_part(&self) -> Result<RunPart> {
        self.check()?;
        let is_plain = self.shard == Shard::WHOLE && !self.until.is_set() && !self.keeps_scores;
        if !is_plain || self.placer == Placer::All {
            refuse!(
                "a run that is played in parts needs a fixed number of games, and cannot be a shard, play every layout or keep scores"
            );
        }
        let results = self.empty_results(1);
        Ok(RunPart { identity: results.to_csv(), first_game: 1, tally: results.tally })
    }

    /// The results that this run would give if it had just the games of `part`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless the part is of this run, and begins with game 1.
    pub fn results_of(&self, part: &RunPart) -> Result<Results> {
        let tally = self.empty_part()?.followed_by(part)?.tally;
        Ok(Results { planned: tally.games, tally, ..self.empty_results(self.games) })
    }
}

impl PreparedRun {
    /// Plays the games with these numbers, which count from 1.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for games that the run does not have, and those of [`Run::play_watched`].
    pub fn play(&mut self, games: Range<u64>) -> Result<RunPart> {
        let Job { strategies, groundwork, last_game, .. } = &self.job;
        if games.start == 0 || games.end > last_game + 1 {
            refuse!("the run has the games 1 to {last_game}");
        }
        let mut tally = Tally::empty(strategies.len(), groundwork.luck.is_some());
        for first in games.clone().step_by(self.largest_batch) {
            let count = (games.end - first).min(self.largest_batch as u64);
            let batch = GameNumbers::consecutive(first, count as usize);
            tally.merge(&self.worker.play(&self.job, batch)?.tally);
        }
        Ok(RunPart { identity: self.identity.clone(), first_game: games.start, tally })
    }
}

impl RunPart {
    /// These games, and then those of `later`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) unless `later` has the next games of the same run.
    pub fn followed_by(mut self, later: &RunPart) -> Result<RunPart> {
        let next = self.first_game + self.tally.games;
        if later.first_game != next || later.identity != self.identity {
            refuse!("the next part must be of the same run, and begin with game {next}");
        }
        self.tally.merge(&later.tally);
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_that_were_sent_as_text_join_into_the_results_of_a_run() -> Result<()> {
        let plain = Run::new("board 4, fleet 3,2".parse()?).games(50);
        let plain = plain.strategy("hunt".parse()?).strategy("density".parse()?);
        for run in [plain.clone(), plain.adjust()] {
            let mut prepared = run.prepare()?;
            let mut joined = run.empty_part()?;
            assert!(joined.clone().followed_by(&prepared.play(2..3)?).is_err());
            assert!(prepared.play(50..52).is_err());
            for games in [1..2, 2..19, 19..41] {
                let text = serde_json::to_string(&prepared.play(games)?).unwrap();
                joined = joined.followed_by(&serde_json::from_str(&text).unwrap())?;
            }
            assert_eq!(run.results_of(&joined)?, run.games(40).play()?);
        }
        Ok(())
    }

    #[test]
    fn a_part_of_another_run_is_refused() -> Result<()> {
        let on = |rules: &str, strategy: &str| -> Result<Run> {
            Ok(Run::new(rules.parse()?).strategy(strategy.parse()?))
        };
        let run = on("board 4, fleet 2", "hunt")?;
        let part = run.prepare()?.play(1..3)?;
        for other in [
            on("board 4, fleet 3", "hunt")?,
            on("board 4, fleet 2", "random")?,
            run.clone().seed(2),
            run.clone().placer("edge".parse()?),
            run.clone().adjust(),
        ] {
            assert!(other.results_of(&part).is_err(), "{other:?}");
        }
        assert!(run.results_of(&part).is_ok());
        Ok(())
    }

    #[test]
    fn a_run_whose_results_need_more_than_totals_has_no_parts() -> Result<()> {
        let run = Run::new("board 4, fleet 2".parse()?).strategy("hunt".parse()?);
        assert!(run.clone().placer(Placer::All).prepare().is_err());
        assert!(Run { keeps_scores: true, ..run }.prepare().is_err());
        Ok(())
    }
}
