//! Graders at work on a run's threads.

use super::Review;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::game_numbers::GameNumbers;
use crate::review::grader::Grader;
use crate::runner::run::Run;
use crate::runner::schedule::Schedule;
use std::ops::ControlFlow;

/// Tasks differ widely in their times, so few go together.
const LARGEST_BATCH: usize = 8;

impl Review {
    /// What `work` gives for each of `tasks`, in order. If the run is cancelled, that is only for the
    /// first few. Layouts are weighted by the run's placer.
    pub(super) fn with_graders<I: Sync, T: Send>(
        &self,
        run: &Run,
        tasks: &[I],
        work: impl Fn(&mut Grader, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (total, work) = (tasks.len() as u64, &work);
        let make_worker = |stop| {
            let mut control = Control::new().threads(1);
            control.stop = stop;
            let grader = Grader::new(&run.rules, &self.reference, &run.placer, &control)?;
            let mut grader = grader.seed(run.seed).standard_error(self.standard_error);
            Ok(move |(): &(), numbers: GameNumbers| {
                let batch = &tasks[numbers.first as usize - 1..][..numbers.count];
                batch.iter().map(|task| work(&mut grader, task)).collect::<Result<Vec<T>>>()
            })
        };
        let schedule = Schedule {
            games: 1..total + 1,
            largest_batch: LARGEST_BATCH,
            strategies: &[],
            interrupt: &run.control.stop,
        };
        let mut done = Vec::new();
        run.pool_plan(total).with_workers(make_worker, |workers| {
            schedule.run(workers, &(), |batch| {
                done.extend(batch.into_iter().flatten());
                run.control.report(done.len() as u64, total);
                Ok(ControlFlow::Continue(()))
            })
        })?;
        Ok(done)
    }
}

/// The run, for work that is too short to count in its progress.
pub(super) fn quiet(run: &Run) -> Run {
    run.bare().control(run.control.clone().on_progress(|_| ()))
}
