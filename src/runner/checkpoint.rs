//! The file that a run, a sweep or a contest saves again and again.
//!
//! A file that holds something is replaced only if the user says so, or if it is the finished work
//! of the same job. Then it stays until the new work has as many games.

use super::files::Files;
use super::identity::Mismatch;
use crate::base::error::{Error, Result};
use crate::base::game_numbers::MAX_GAMES;
use crate::base::message::Mention::Switch;
use crate::base::message::message;
use crate::base::text::grouped;
use crate::system::output::{Output, Replace, Save};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

const BETWEEN_SAVES: Duration = Duration::from_secs(2);
/// A large file is saved less often, so that saving takes at most about one part in this many.
const WORK_PER_SAVE: u32 = 20;

/// The games of a job so far, which a file can hold.
pub(crate) trait Work: Sized {
    /// What a message calls it, such as "run".
    const KIND: &'static str;

    fn load(path: &Path) -> Result<Self>;

    /// The text of its file.
    fn pieces(&self) -> impl Iterator<Item = String>;

    /// The games that have been played, and those that are due.
    fn progress(&self) -> (u64, u64);

    /// Why this job, once finished, would not have every game of the `saved` one.
    fn mismatch(&self, saved: &Self, vouched: &[String]) -> Option<Mismatch>;

    /// Whether `resume` would go on from a file of this job, in which a strategy may have changed.
    fn can_resume(&self, has_changed_strategy: bool) -> bool {
        !has_changed_strategy
    }

    /// Whether it has played as many games as the `saved` work of the same job.
    fn has_caught_up(&self, saved: &Self) -> bool {
        self.progress().0 >= saved.progress().0
    }
}

pub(crate) struct Checkpoint<W> {
    pub output: Arc<Output>,
    /// What the file holds, if the work is to go on from that.
    pub resumed: Option<W>,
    /// What the file holds, if the same job is being done again.
    pub replaced: Option<W>,
    due: Instant,
}

impl<W: Work> Checkpoint<W> {
    /// Checks that `work` may be saved in the output, if there is one, and does not change that.
    pub fn open(files: &Files, work: &W) -> Result<Option<Checkpoint<W>>> {
        let claim = |path| Output::claim(path, Replace::Anything);
        let output = files.output.as_deref().map(claim).transpose()?;
        files.check_resumable(output.as_ref())?;
        let Some(output) = output else { return Ok(None) };
        let (mut resumed, mut replaced) = (None, None);
        if output.has_content() && files.resume {
            resumed = Some(W::load(output.name())?);
        } else if output.has_content() && !files.overwrite {
            let saved = same_job(&output, work, &files.vouched)?;
            let (played, due) = saved.progress();
            if played < due && !work.can_resume(false) {
                return Err(output.refusal(&description(&saved)));
            }
            if played < due {
                let (name, held) = (output.name().display(), description(&saved));
                return Err(Error::OutputInUse(message![
                    "{name} holds {held}; continue it with ",
                    Switch("resume"),
                    ", or add ",
                    Switch("overwrite"),
                    " to replace it"
                ]));
            }
            replaced = Some(saved);
        }
        let due = Instant::now() + BETWEEN_SAVES;
        Ok(Some(Checkpoint { output: Arc::new(output), resumed, replaced, due }))
    }

    /// Whether `work` has enough games to take the file's place.
    pub fn accepts(&self, work: &W) -> bool {
        let (played, due) = work.progress();
        let has_something = played > 0 || played == due;
        has_something && self.replaced.as_ref().is_none_or(|saved| work.has_caught_up(saved))
    }

    pub fn is_due(&self) -> bool {
        self.output.is_file() && Instant::now() >= self.due
    }

    /// Sets the time of the next save, after one that `took` so long.
    pub fn postpone(&mut self, took: Duration) {
        self.due = Instant::now() + BETWEEN_SAVES.max(WORK_PER_SAVE * took);
    }

    /// Saves work that is under way, if that is due.
    pub fn tick(&mut self, work: &W) -> Result<()> {
        if self.is_due() {
            let start = Instant::now();
            if self.accepts(work) {
                self.output.save(work.pieces(), Save::Periodic)?;
            }
            self.postpone(start.elapsed());
        }
        Ok(())
    }

    /// Saves work that has ended. If the file has more games it stays, and this gives a note.
    pub fn finish(&self, work: &W) -> Result<Option<String>> {
        if self.accepts(work) {
            return self.output.save(work.pieces(), Save::Final).map(|()| None);
        }
        Ok(self.replaced.as_ref().map(|saved| {
            let name = self.output.name().display();
            format!(
                "{name} stays as it was, because it has more games. It holds {}.",
                description(saved)
            )
        }))
    }
}

/// Saves work that has ended. It may replace an earlier state of itself.
pub(crate) fn save<W: Work>(work: &W, path: &Path, replace: Replace) -> Result<()> {
    let output = Output::claim(path, Replace::Anything)?;
    if output.has_content() && replace == Replace::Nothing {
        let saved = same_job(&output, work, &[])?;
        if !work.has_caught_up(&saved) {
            return Err(output.refusal(&format!(
                "{}, which is more than these results have",
                description(&saved)
            )));
        }
    }
    output.save(work.pieces(), Save::Final)
}

/// What the file holds, which is refused unless `work` will have all its games.
fn same_job<W: Work>(output: &Output, work: &W, vouched: &[String]) -> Result<W> {
    let saved = W::load(output.name()).map_err(|_| output.refusal(&output.contents()))?;
    match work.mismatch(&saved, vouched) {
        Some(Mismatch::Strategy(change)) if work.can_resume(true) => {
            let (name, held) = (output.name().display(), description(&saved));
            Err(Error::OutputInUse(message![
                "{name} holds {held}, with {change}; add ",
                Switch("resume"),
                " to play only that strategy's games again, or ",
                Switch("overwrite"),
                " to start over"
            ]))
        }
        Some(mismatch) => Err(output.refusal(&format!("{}, with {mismatch}", description(&saved)))),
        None => Ok(saved),
    }
}

fn description<W: Work>(work: &W) -> String {
    let (played, due) = work.progress();
    if played < due {
        format!("an unfinished {} ({} games so far)", W::KIND, grouped(played))
    } else {
        format!("a finished {} of {} games", W::KIND, grouped(played))
    }
}

/// The fewest games that a job must plan, to have all those of a saved one.
pub(crate) fn fewest_planned(planned: u64, played: u64) -> u64 {
    // A job with a goal and no cap plans the most games that there can be.
    if planned == MAX_GAMES { played } else { planned }
}

/// A mismatch, if the saved job has more games than the one in hand.
pub(crate) fn fewer_games(own: u64, saved: u64) -> Option<Mismatch> {
    (own < saved).then(|| Mismatch::Setting {
        name: "planned games",
        saved: grouped(saved),
        own: grouped(own),
    })
}

pub(crate) fn cannot_resume(path: &Path, mismatch: &Mismatch) -> Error {
    let (name, remedy) = (path.display(), mismatch.remedy());
    Error::Mismatch(message!["cannot resume {name}: it has {mismatch}", remedy])
}
