//! Writes a run's files, as it goes and at its end.

use crate::base::error::{Result, failure};
use crate::base::game_numbers::GameNumbers;
use crate::runner::checkpoint::Checkpoint;
use crate::runner::files::Files;
use crate::runner::results::Results;
use crate::runner::results::per_game_file::PerGameFile;
use crate::runner::results::sheet::Sheet;
use crate::system::output::{Output, Replace, Save};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub(super) struct Saver {
    checkpoint: Option<Checkpoint<Results>>,
    per_game: Option<PerGameFile>,
    saved_games: u64,
    /// A save waits for the disk, and the games must not.
    under_way: Option<JoinHandle<Result<()>>>,
}

impl Saver {
    /// Checks the files, and changes none. A resumed run gets its saved games.
    pub fn open(files: &Files, results: &mut Results) -> Result<Saver> {
        let mut checkpoint = Checkpoint::open(files, results)?;
        let mut is_resumed = false;
        if let Some(checkpoint) = &mut checkpoint
            && let Some(saved) = checkpoint.resumed.take()
        {
            results.resume(saved, checkpoint.output.name(), &files.vouched)?;
            is_resumed = true;
        }
        let open = |path| {
            let output = Output::claim(path, Replace::Anything)?;
            if is_resumed {
                return PerGameFile::resume(output, results);
            }
            let replaced = checkpoint.as_ref().and_then(|checkpoint| checkpoint.replaced.as_ref());
            PerGameFile::begin(output, results, files.replace(), replaced)
        };
        let per_game = files.per_game.as_deref().map(open).transpose()?;
        Ok(Saver { checkpoint, per_game, saved_games: results.games(), under_way: None })
    }

    /// Takes the games that come after those of `results`.
    pub fn record(
        &mut self,
        results: &Results,
        games: GameNumbers,
        sheets: &[Sheet],
    ) -> Result<()> {
        let Some(per_game) = &mut self.per_game else { return Ok(()) };
        // Results without games come first. Older ones must not outlive the rows that they were
        // saved with, and a run that is killed now must be able to resume.
        if let Some(checkpoint) = &self.checkpoint
            && results.games() == 0
            && checkpoint.output.is_file()
            && checkpoint.replaced.is_none()
        {
            checkpoint.output.replace(&results.to_csv())?;
        }
        per_game.append(games, sheets)
    }

    /// Starts a save if one is due.
    pub fn tick(&mut self, results: &Results) -> Result<()> {
        if self.under_way.as_ref().is_some_and(|save| !save.is_finished()) {
            return Ok(());
        }
        self.wait()?;
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        if !checkpoint.is_due()
            || results.games() == self.saved_games
            || !checkpoint.accepts(results)
        {
            return Ok(());
        }
        checkpoint.postpone(Duration::ZERO);
        self.saved_games = results.games();

        // The rows reach the disk first, so the per-game file always has all the saved games.
        let sync = self.per_game.as_mut().map(PerGameFile::commit).transpose()?;
        let (output, text) = (checkpoint.output.clone(), results.to_csv());
        let save = thread::Builder::new().spawn(move || {
            sync.map_or(Ok(()), |sync| sync())?;
            output.save([text], Save::Periodic)
        });
        self.under_way =
            Some(save.map_err(|cause| failure!("cannot start a thread to save: {cause}"))?);
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.under_way.take().map_or(Ok(()), |save| save.join().expect("saving does not panic"))
    }

    pub fn finish(&mut self, results: &mut Results) -> Result<()> {
        self.wait()?;
        let is_saved = match &self.checkpoint {
            Some(checkpoint) => checkpoint.accepts(results),
            None => results.games() > 0 || results.is_finished(),
        };
        if let Some(per_game) = self.per_game.as_mut().filter(|_| is_saved) {
            per_game.commit()?()?;
        }
        if let Some(checkpoint) = &self.checkpoint {
            let note = checkpoint.finish(results)?;
            results.notes.extend(note);
        }
        Ok(())
    }
}
