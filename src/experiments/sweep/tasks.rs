//! A sweep whose games an executor plays.

use super::plan::{self, Variant};
use super::results::{Combination, SweepResults};
use super::{Sweep, Sweeping};
use crate::base::error::{Result, refuse};
use crate::runner::executor::{Executor, Task, TaskResults};

impl Sweep {
    /// As [`Sweep::play`], with the games of all settings played side by side by an `executor`.
    ///
    /// # Errors
    ///
    /// Those of [`Sweep::play`] and [`Run::play_with`](crate::Run::play_with).
    pub fn play_with(&self, executor: &dyn Executor) -> Result<SweepResults> {
        self.run.check_has_no_goal()?;
        self.play_after(|sweeping, variants| sweeping.submit(executor, variants))
    }

    /// Plays a `task` that [`Sweep::play_with`] submitted for the same sweep.
    ///
    /// # Errors
    ///
    /// Those of [`Run::play_task`](crate::Run::play_task), and [`Error::Input`](crate::Error::Input)
    /// if the task's setting cannot be built here.
    pub fn play_task(&self, task: &Task) -> Result<TaskResults> {
        let variants = plan::variants(&self.run.rules, &self.run.placer, &self.variations)?;
        let Some(variant) = variants.iter().find(|one| one.fields()[..] == task.setting) else {
            refuse!("a worker's sweep lacks the setting {}", task.setting.join(", "))
        };
        let mut run = self.run.clone();
        run.strategies = plan::strategies(run.strategies, &self.variations)?;
        (run.rules, run.placer) = variant.rules_and_placer()?;
        run.play_task(task)
    }
}

impl Sweeping {
    /// Submits the games that each setting lacks. The settings share the executor's tasks equally.
    fn submit(&mut self, executor: &dyn Executor, variants: &[Variant]) -> Result<()> {
        let unfinished = self.results.runs().filter(|run| !run.is_finished()).count() as u64;
        for (index, variant) in variants.iter().enumerate() {
            let Ok(run) = self.run_of(variant) else { continue };
            let Combination::Playable(results) = &mut self.results.settings[index] else {
                continue;
            };
            if results.is_finished() {
                continue;
            }
            // A setting that is refused here gets its note when its turn comes.
            let Ok(planned) = run.planned() else { continue };
            results.planned = planned;
            let whole = run.task(variant.fields().into(), results.remaining(), planned);
            let parts = executor.tasks().div_ceil(unfinished);
            self.submitted.insert(index, run.submit(executor, whole, parts)?);
        }
        Ok(())
    }
}
