//! Writes a run's files, as it goes and at its end.

use super::resume;
use crate::base::error::{Result, failure, refuse};
use crate::base::game_numbers::GameNumbers;
use crate::runner::results::Results;
use crate::runner::results::file::SparingRuns;
use crate::runner::results::per_game::PerGameFile;
use crate::runner::results::sheet::Sheet;
use crate::system::output::{Output, resolved};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const BETWEEN_SAVES: Duration = Duration::from_secs(2);

/// Where a run saves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub results: Option<PathBuf>,
    pub per_game: Option<PathBuf>,
    pub resume: bool,
    pub overwrite: bool,
}

impl Files {
    /// Checks that both can be written, and changes neither.
    pub fn claim(&self) -> Result<[Option<Output>; 2]> {
        if let (Some(a), Some(b)) = (&self.results, &self.per_game)
            && resolved(a) == resolved(b)
        {
            refuse!("the results file and the per-game file cannot both be {}", a.display());
        }
        let claim = |path: &Option<PathBuf>, may_replace: bool| -> Result<Option<Output>> {
            let Some(path) = path else { return Ok(None) };
            let output = Output::claim_whatever_it_holds(path)?;
            if may_replace {
                return Ok(Some(output));
            }
            output
                .sparing_runs("go on with that run by `resume`, or add `overwrite` to replace it")
                .map(Some)
        };
        Ok([
            claim(&self.results, self.resume || self.overwrite)?,
            claim(&self.per_game, self.overwrite)?,
        ])
    }
}

pub(super) struct Saver {
    results: Option<Arc<Output>>,
    per_game: Option<PerGameFile>,
    /// When the last save began; `None` if there is no file to save again and again.
    last_save: Option<Instant>,
    saved_games: u64,
    /// A save waits for the disk, and the games must not.
    under_way: Option<JoinHandle<Result<()>>>,
}

impl Saver {
    /// Checks the files, and changes none. A resumed run gets its saved games.
    pub fn open(files: &Files, results: &mut Results) -> Result<Saver> {
        let [output, per_game] = files.claim()?;
        if files.resume {
            let Some(output) = output.as_ref().filter(|output| output.is_file()) else {
                refuse!("`resume` needs `output` with the name of a file");
            };
            resume::load(output, results)?;
        }
        let per_game = per_game.map(|output| PerGameFile::after(output, results)).transpose()?;
        let last_save = output.as_ref().is_some_and(Output::is_file).then(Instant::now);
        Ok(Saver {
            results: output.map(Arc::new),
            per_game,
            last_save,
            saved_games: results.games(),
            under_way: None,
        })
    }

    /// Takes the games that come after those of `results`.
    pub fn record(
        &mut self,
        results: &Results,
        games: GameNumbers,
        sheets: &[Sheet],
    ) -> Result<()> {
        let Some(per_game) = &mut self.per_game else { return Ok(()) };
        // Older results must not outlive the rows that they were saved with.
        if let Some(output) =
            self.results.as_ref().filter(|output| results.tally.games == 0 && output.has_content())
        {
            output.replace(&results.to_csv())?;
        }
        per_game.append(games, sheets)
    }

    /// Starts a save if one is due.
    pub fn tick(&mut self, results: &Results) -> Result<()> {
        if self.under_way.as_ref().is_some_and(|save| !save.is_finished()) {
            return Ok(());
        }
        self.wait()?;
        let is_due = self.last_save.is_some_and(|last| last.elapsed() >= BETWEEN_SAVES);
        if is_due && results.games() > self.saved_games {
            let save = thread::Builder::new().spawn(self.save(results)?);
            self.under_way =
                Some(save.map_err(|cause| failure!("cannot start a thread to save: {cause}"))?);
            self.last_save = Some(Instant::now());
            self.saved_games = results.games();
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.under_way.take().map_or(Ok(()), |save| save.join().expect("saving does not panic"))
    }

    /// The rows reach the disk first, so the per-game file always has all the games of the results.
    fn save(&mut self, results: &Results) -> Result<impl FnOnce() -> Result<()> + use<>> {
        let sync = self.per_game.as_mut().map(PerGameFile::syncer).transpose()?;
        let output = self.results.clone().map(|output| (output, results.to_csv()));
        Ok(move || {
            sync.map_or(Ok(()), |sync| sync())?;
            output.map_or(Ok(()), |(output, text)| output.replace(&text))
        })
    }

    pub fn finish(&mut self, results: &Results) -> Result<()> {
        self.wait()?;
        if results.tally.games == 0 && !results.is_finished() {
            return Ok(());
        }
        self.save(results)?()
    }
}
