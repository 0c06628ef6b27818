//! A per-game file that grows as a run goes.

use super::Results;
use super::per_game::{RowWriter, last_game};
use super::sheet::Sheet;
use crate::base::error::{Error, Result};
use crate::base::game_numbers::GameNumbers;
use crate::base::message::Mention::{Setting, Switch};
use crate::base::message::message;
use crate::base::text::counted;
use crate::system::output::{Draft, Output, Replace, Save};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::sync::Arc;

const BUFFER_BYTES: usize = 1 << 18;

pub(crate) struct PerGameFile {
    output: Arc<Output>,
    rows: RowWriter,
    /// How much of the existing file belongs to this run.
    keep: u64,
    /// Takes the rows while the file still has those of an earlier run of the same job.
    draft: Option<Draft>,
    file: Option<BufWriter<File>>,
}

impl PerGameFile {
    /// For a run that has no games yet. It may do the job of some `replaced` results again.
    pub fn begin(
        output: Output,
        results: &Results,
        replace: Replace,
        replaced: Option<&Results>,
    ) -> Result<PerGameFile> {
        let mut draft = None;
        if output.has_content() && replace == Replace::Nothing {
            check_was_written_with(&output, replaced)?;
            draft = Some(output.draft()?);
        }
        let rows = RowWriter::of(results);
        Ok(PerGameFile { output: Arc::new(output), rows, keep: 0, draft, file: None })
    }

    /// Goes on after the games of `results`, which the file must have. Later rows are dropped.
    pub fn resume(output: Output, results: &Results) -> Result<PerGameFile> {
        let has_the_games = |rows: &RowWriter| match results.games() {
            0 => !output.has_content() || rows.begins(output.name()),
            _ => output.is_file() && rows.has_games(output.name(), results),
        };
        let Some(rows) = RowWriter::all_forms(results).into_iter().find(has_the_games) else {
            let (name, games) = (output.name().display(), counted(results.games(), "game"));
            return Err(Error::Mismatch(message![
                "cannot resume {name}: it is missing, or lacks the run's {games} as they were \
                 written; leave out ",
                Setting("per_game"),
                ", or start over with ",
                Switch("overwrite"),
                " in place of ",
                Switch("resume")
            ]));
        };
        if last_game(output.name()).is_some_and(|last| last >= results.remaining().end) {
            let name = output.name().display();
            return Err(Error::Mismatch(message![
                "cannot resume {name}: it has games beyond the end of this run, and they would be lost; give more ",
                Setting("games")
            ]));
        }
        let keep = if results.games() == 0 { 0 } else { rows.bytes(results) };
        Ok(PerGameFile { output: Arc::new(output), rows, keep, draft: None, file: None })
    }

    pub fn append(&mut self, games: GameNumbers, sheets: &[Sheet]) -> Result<()> {
        let failed = |cause| self.output.failed(cause);
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = match &self.draft {
                    Some(draft) => draft.file.try_clone().map_err(failed)?,
                    None => self.output.open_at(self.keep)?,
                };
                let mut file = BufWriter::with_capacity(BUFFER_BYTES, file);
                if self.keep == 0 {
                    file.write_all(self.rows.header.as_bytes()).map_err(failed)?;
                }
                self.file.insert(file)
            }
        };
        self.rows.write(file, games, sheets).and_then(|()| file.flush()).map_err(failed)
    }

    /// Puts the rows so far under the file's name, and gives a task that makes them survive a crash.
    pub fn commit(&mut self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        self.append(GameNumbers::consecutive(1, 0), &[])?;
        let (output, draft) = (self.output.clone(), self.draft.take());
        let file =
            self.file.as_ref().filter(|_| output.is_file()).map(|file| file.get_ref().try_clone());
        Ok(move || match (draft, file) {
            (Some(draft), _) => output.install(draft, Save::Final),
            (None, Some(file)) => {
                file.and_then(|file| file.sync_data()).map_err(|cause| output.failed(cause))
            }
            (None, None) => Ok(()),
        })
    }
}

/// Refuses a file unless it has just the games of the `results`, as they were written.
pub(crate) fn check_was_written_with(output: &Output, results: Option<&Results>) -> Result<()> {
    let size = output.name().metadata().map_err(|cause| output.failed(cause))?.len();
    let is_theirs = results.is_some_and(|results| {
        let is_whole = |rows: &RowWriter| {
            rows.bytes(results) == size && rows.has_games(output.name(), results)
        };
        RowWriter::all_forms(results).iter().any(is_whole)
    });
    if is_theirs { Ok(()) } else { Err(output.refusal(&output.contents())) }
}
