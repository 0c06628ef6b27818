//! What a sweep found.

use crate::base::error::{Result, refuse};
use crate::formats::reader::Reader;
use crate::runner::results::file::SparingRuns;
use crate::runner::results::writing::Extras;
use crate::runner::results::{Results, file};
use crate::system::output::Output;
use std::path::Path;

/// What a [`Sweep`](crate::Sweep) found. It prints as the command's table.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepResults {
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    /// It may have no games yet.
    Playable(Results),
    Unplayable {
        /// Those of [`SETTING_COLUMNS`].
        fields: [String; 6],
        strategies: Vec<String>,
        reason: String,
    },
}

pub(crate) const SETTING_COLUMNS: [&str; 6] =
    ["board", "fleet", "touch", "reveal", "salvo", "placer"];

impl Setting {
    pub fn results(&self) -> Option<&Results> {
        match self {
            Setting::Playable(results) => Some(results),
            Setting::Unplayable { .. } => None,
        }
    }

    /// Its values for the [`SETTING_COLUMNS`].
    pub fn fields(&self) -> [String; 6] {
        match self {
            Setting::Playable(results) => {
                let [board, fleet, touch, reveal, placer, _, salvo] =
                    results.setup.fields().map(|(_, value)| value);
                [board, fleet, touch, reveal, salvo, placer]
            }
            Setting::Unplayable { fields, .. } => fields.clone(),
        }
    }
}

impl SweepResults {
    /// Reads a results file of any number of runs. It does not have the settings that could not be
    /// played.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input), with the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<SweepResults> {
        Ok(SweepResults::of_runs(read(path.as_ref())?))
    }

    pub(crate) fn of_runs(runs: Vec<Results>) -> SweepResults {
        SweepResults { settings: runs.into_iter().map(Setting::Playable).collect() }
    }

    /// The results of each setting that can be played, in order.
    pub fn runs(&self) -> impl Iterator<Item = &Results> + Clone {
        self.settings.iter().filter_map(Setting::results)
    }

    /// The number of settings that cannot be played.
    pub fn unplayable(&self) -> usize {
        self.settings.len() - self.runs().count()
    }

    /// Whether every setting that can be played has all its games.
    pub fn is_finished(&self) -> bool {
        self.runs().all(Results::is_finished)
    }

    /// As [`Results::within`].
    #[must_use]
    pub fn within(mut self, shots: u32) -> SweepResults {
        for setting in &mut self.settings {
            if let Setting::Playable(results) = setting {
                results.within = Some(shots);
            }
        }
        self
    }

    /// The text of a results file with every run.
    pub fn to_csv(&self) -> String {
        pieces(self.runs()).collect()
    }

    /// Writes that file, in one step that survives a crash.
    ///
    /// # Errors
    ///
    /// Those of [`Results::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::claim(path.as_ref())?.replace(&self.to_csv())
    }
}

/// The text of a sweep's file, a run at a time.
pub(super) fn pieces<'a>(
    runs: impl Iterator<Item = &'a Results> + Clone,
) -> impl Iterator<Item = String> {
    let extras = Extras::of(runs.clone()).with_pairs();
    std::iter::once(extras.header()).chain(runs.map(move |results| extras.lines(results)))
}

pub(super) fn read(path: &Path) -> Result<Vec<Results>> {
    let reader = Reader::open(path, &["shots"])?;
    let name = reader.file().to_owned();
    if !file::is_results(&reader)? {
        refuse!("{name} is not a results file, as `output` writes them");
    }
    file::read(reader)?.into_iter().map(|run| run.whole(&name)).collect()
}
