//! Saving results, and going on from those that were saved.

use super::Results;
use super::setup::Shard;
use crate::base::error::{Error, Result};
use crate::base::message::Mention::Setting;
use crate::base::message::message;
use crate::base::text::{grouped, joined, printable};
use crate::luck::units::LUCK_VERSION;
use crate::runner::checkpoint::{self, Work, cannot_resume, fewer_games, fewest_planned};
use crate::runner::identity::Mismatch;
use crate::system::output::Replace;
use std::path::Path;

impl Results {
    /// Writes a results file, in one step that survives a crash. It replaces only an earlier state
    /// of these results.
    ///
    /// # Errors
    ///
    /// [`Error::OutputInUse`] for a file that holds anything else, [`Error::Input`] for a path that
    /// cannot be written, and [`Error::Failed`] if the writing fails.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        checkpoint::save(self, path.as_ref(), Replace::Nothing)
    }

    /// As [`Results::save`], whatever the file holds.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, path: impl AsRef<Path>) -> Result<()> {
        checkpoint::save(self, path.as_ref(), Replace::Anything)
    }

    /// Why the `saved` results are not of this run. The shard and the games play no part.
    pub(crate) fn other_run(&self, saved: &Results, vouched: &[String]) -> Option<Mismatch> {
        let settings = |results: &Results| {
            let names = joined(results.ids().map(|id| printable(&id.name)), ",");
            let means = match results.tally.luck_version() {
                None => "plain",
                Some(LUCK_VERSION) => "adjusted",
                // Only that release can finish such a run.
                Some(_) => "adjusted by the luck v1 of battlesim 0.2",
            };
            results
                .setup
                .fields()
                .into_iter()
                .chain([("strategies", names), ("means", means.into())])
        };
        let change = || Mismatch::changed(self.ids(), saved.ids(), vouched);
        Mismatch::first(settings(saved), settings(self)).or_else(change)
    }

    fn other_run_or_shard(&self, saved: &Results, vouched: &[String]) -> Option<Mismatch> {
        let shard = |results: &Results| [("shard", results.shard.to_string())];
        self.other_run(saved, vouched).or_else(|| Mismatch::first(shard(saved), shard(self)))
    }

    /// Gives these results, which have no games yet, those that were `saved` at `path`.
    pub(crate) fn resume(&mut self, saved: Results, path: &Path, vouched: &[String]) -> Result<()> {
        if let Some(mismatch) = self.other_run_or_shard(&saved, vouched) {
            return Err(cannot_resume(path, &mismatch));
        }
        let is_extended = self.planned >= fewest_planned(saved.planned, saved.games())
            && saved.shard == Shard::WHOLE;
        if self.planned != saved.planned && !is_extended {
            return Err(Error::Mismatch(message![
                format!("cannot resume {}: it has ", path.display()),
                Setting("games"),
                format!(
                    " {}, not {}; the number can only be raised, and only in a run without shards",
                    grouped(saved.planned),
                    grouped(self.planned)
                )
            ]));
        }
        // Without new games, it is still the run that ended because of what it saw.
        let stays_stopped = saved.was_stopped() && self.planned == saved.planned;
        for (own, saved) in self.strategies.iter_mut().zip(saved.strategies) {
            self.notes.extend(own.id.go_on_from(&saved.id));
            if stays_stopped {
                own.basis = saved.basis;
            }
        }
        self.tally = saved.tally;
        Ok(())
    }
}

impl Work for Results {
    const KIND: &'static str = "run";

    fn load(path: &Path) -> Result<Results> {
        Results::load(path)
    }

    fn pieces(&self) -> impl Iterator<Item = String> {
        std::iter::once(self.to_csv())
    }

    fn can_resume(&self, has_changed_strategy: bool) -> bool {
        !has_changed_strategy && !self.until.is_set()
    }

    fn progress(&self) -> (u64, u64) {
        (self.games(), self.games_due())
    }

    fn mismatch(&self, saved: &Results, vouched: &[String]) -> Option<Mismatch> {
        let fewer = || fewer_games(self.planned, fewest_planned(saved.planned, saved.games()));
        let unrecorded = || Mismatch::unrecorded(self.ids(), saved.ids(), vouched);
        self.other_run_or_shard(saved, vouched).or_else(unrecorded).or_else(fewer)
    }
}
