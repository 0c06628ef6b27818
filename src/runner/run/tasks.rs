//! A run whose games an executor plays.
//!
//! The games are split into tasks, which are all submitted at once. Their results are then taken in
//! order, as the batches of this process's own threads would be, so the files have the same bytes.

use super::Run;
use super::play::Fold;
use super::worker::Played;
use crate::base::error::{Error, Result, failure, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::base::message::Mention::{Setting, Switch};
use crate::layouts::Placer;
use crate::runner::executor::{Executor, PendingTask, Task, TaskResults};
use crate::runner::files::Files;
use crate::runner::results::Results;
use crate::runner::schedule::whole_block_for;
use std::ops::Range;
use std::sync::Arc;

/// Tasks that are under way, in the order of their games.
pub(crate) type Submitted = Vec<(Task, PendingTask)>;

impl Run {
    /// As [`Run::play`], with the games played by an `executor`. Only this process writes files.
    ///
    /// ```
    /// use battlesim::{Error, Executor, PendingTask, Rules, Run, Task};
    ///
    /// struct Threads(Run);
    ///
    /// impl Executor for Threads {
    ///     fn tasks(&self) -> u64 {
    ///         3
    ///     }
    ///
    ///     fn submit(&self, task: &Task) -> Result<PendingTask, Error> {
    ///         let (run, task) = (self.0.clone(), task.clone());
    ///         let (sender, receiver) = std::sync::mpsc::channel();
    ///         std::thread::spawn(move || sender.send(run.play_task(&task)));
    ///         Ok(Box::new(move || receiver.recv().ok().transpose()))
    ///     }
    /// }
    ///
    /// let run = Run::new(Rules::default()).strategy("hunt".parse()?).games(1000);
    /// assert_eq!(run.play_with(&Threads(run.clone()))?, run.play()?);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`] and of the executor. A run with a goal is refused.
    /// [`Error::Failed`] if a task was played by other strategies or under other settings.
    pub fn play_with(&self, executor: &dyn Executor) -> Result<Results> {
        self.check()?;
        self.check_has_no_goal()?;
        self.files.check(&self.inputs())?;
        let planned = self.planned()?;
        let play = |games, fold: Fold| {
            let whole = self.task(Vec::new(), games, planned);
            self.collect(self.submit(executor, whole, executor.tasks())?, fold)
        };
        self.gather(self.empty_results(planned), |_| (), play)
    }

    /// Plays a `task` that [`Run::play_with`] submitted for the same run. It writes no file.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_watched`] that are not about input. The others go back in the results.
    pub fn play_task(&self, task: &Task) -> Result<TaskResults> {
        // The limit on kept scores is for a whole run, and must not refuse the scores of one task.
        let gatherer = Run { files: Files::default(), keeps_scores: false, ..self.clone() };
        let run = Run { keeps_scores: task.keeps_scores, ..gatherer.clone() };
        let play = |_, fold: Fold| {
            let groundwork = Arc::new(run.groundwork()?);
            run.with_workers(task.games.end - task.games.start, |workers| {
                run.play_games(workers, groundwork, task.games.clone(), task.planned, fold)
            })
        };
        let played = gatherer.gather(run.empty_results(task.planned), |_| (), play);
        run.control.stop.check()?;
        match played {
            Ok(results) => Ok(TaskResults(Ok(results))),
            Err(refusal) if refusal.is_bad_input() => Ok(TaskResults(Err(refusal.into()))),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn check_has_no_goal(&self) -> Result<()> {
        if self.until.is_set() {
            refuse!([
                "an executor is handed all the games at the start, so it cannot go with ",
                Setting("until_precision"),
                " or ",
                Switch("until_decided"),
                "; give a number of ",
                Setting("games")
            ]);
        }
        Ok(())
    }

    /// The games of the whole run.
    pub(crate) fn planned(&self) -> Result<u64> {
        let all = if self.placer == Placer::All { self.dealer()?.all() } else { None };
        Ok(all.unwrap_or(self.games))
    }

    pub(crate) fn task(&self, setting: Vec<String>, games: Range<u64>, planned: u64) -> Task {
        let keeps_scores = self.keeps_scores || self.files.per_game.is_some();
        Task { setting, games, planned, keeps_scores }
    }

    /// Submits the `whole` task in at most so many `parts`. A part ends with a block of games, or
    /// two parts would both have to play that block.
    pub(crate) fn submit(
        &self,
        executor: &dyn Executor,
        whole: Task,
        parts: u64,
    ) -> Result<Submitted> {
        let Range { start: mut first, end } = whole.games;
        let size = (end - first).div_ceil(parts.max(1));
        let block = whole_block_for(&self.strategies);
        let mut submitted = Vec::new();
        while first < end {
            let next = end.min((first + size - 1).next_multiple_of(block) + 1);
            let task = Task { games: first..next, ..whole.clone() };
            let pending = executor.submit(&task)?;
            submitted.push((task, pending));
            first = next;
        }
        Ok(submitted)
    }

    /// Hands `fold` the games of each task in turn, until the work is cancelled.
    pub(crate) fn collect(&self, submitted: Submitted, fold: Fold) -> Result<()> {
        for (task, mut pending) in submitted {
            let mut has_come = false;
            while !has_come && !self.control.is_cancelled() {
                let played = match pending() {
                    Err(Error::Cancelled) => return Ok(()),
                    answer => answer?.map(|results| self.accept(&task, results)).transpose()?,
                };
                has_come = played.is_some();
                if fold(played)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Another machine may have another version, or another file under the same name.
    fn accept(&self, task: &Task, TaskResults(results): TaskResults) -> Result<Played> {
        let results = results.map_err(Error::Input)?;
        let expected = self.empty_results(task.planned);
        if let Some(mismatch) = expected.other_run(&results, &self.files.vouched) {
            return Err(failure!(
                "a worker played {mismatch}; it needs the same files and version of battlesim"
            ));
        }
        let count = task.games.end - task.games.start;
        if results.games() != count {
            return Err(failure!("a worker played {} games of {count}", results.games()));
        }
        Ok(Played {
            games: GameNumbers::consecutive(task.games.start, count as usize),
            sheets: results.sheets.unwrap_or_default(),
            tally: results.tally,
        })
    }
}
