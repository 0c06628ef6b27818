//! Writes a run's files.

use crate::Results;
use crate::base::error::{Result, refuse};
use crate::base::games::Games;
use crate::files::output::{Output, resolved};
use crate::files::per_game::PerGameFile;
use crate::files::results;
use crate::game::score::Score;
use std::path::PathBuf;

/// Where a run saves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub results: Option<PathBuf>,
    pub per_game: Option<PathBuf>,
}

pub(super) struct Saver {
    results: Option<Output>,
    per_game: Option<PerGameFile>,
}

impl Saver {
    /// Checks the files, and changes none.
    pub fn open(files: &Files, results: &mut Results) -> Result<Saver> {
        if let (Some(a), Some(b)) = (&files.results, &files.per_game)
            && resolved(a) == resolved(b)
        {
            refuse!("the results file and the per-game file cannot both be {}", a.display());
        }
        let claim = |path: &Option<PathBuf>| path.as_deref().map(Output::claim).transpose();
        let per_game = claim(&files.per_game)?.map(|output| PerGameFile::new(output, results));
        Ok(Saver { results: claim(&files.results)?, per_game })
    }

    pub fn record(&mut self, games: Games, scores: &[Vec<Score>]) -> Result<()> {
        self.per_game.as_mut().map_or(Ok(()), |file| file.append(games, scores))
    }

    pub fn finish(&mut self, results: &Results) -> Result<()> {
        if results.tally.games == 0 && !results.is_finished() {
            return Ok(());
        }
        self.per_game.as_mut().map_or(Ok(()), PerGameFile::sync)?;
        self.results.as_ref().map_or(Ok(()), |output| output.replace(&results::to_csv(results)))
    }
}
