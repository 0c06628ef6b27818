//! What a sweep found.

use crate::base::error::{Result, refuse};
use crate::base::message::Mention::Setting;
use crate::base::message::Message;
use crate::base::text::choose;
use crate::formats::reader::Reader;
use crate::runner::checkpoint::{self, Work};
use crate::runner::identity::Mismatch;
use crate::runner::results::writing::Extras;
use crate::runner::results::{Results, add_notes, file};
use crate::strategies::strategy::Strategy;
use crate::system::output::Replace;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// What a [`Sweep`](crate::Sweep) found. It prints as the command's table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepResults {
    pub(crate) settings: Vec<Combination>,
    pub(super) notes: Vec<String>,
    /// The key across whose values its tables follow each gap.
    pub(crate) change: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Combination {
    /// It may have no games yet.
    Playable(Results),
    Unplayable {
        fields: Fields,
        strategies: Vec<String>,
        reason: Message,
    },
}

/// A table begins with these, but for `land`, which it has last and only where there is some.
pub(crate) const SETTING_COLUMNS: [&str; 7] =
    ["board", "fleet", "touch", "reveal", "salvo", "placer", "land"];

/// A value for each of the [`SETTING_COLUMNS`].
pub(crate) type Fields = [String; SETTING_COLUMNS.len()];

pub(crate) fn fields_of(results: &Results) -> Fields {
    let [board, fleet, touch, reveal, placer, _, salvo, land] =
        results.setup.fields().map(|(_, value)| value);
    [board, fleet, touch, reveal, salvo, placer, land]
}

/// Whether a `key` of a sweep sets this one of the [`SETTING_COLUMNS`].
fn sets(key: &str, column: &str) -> bool {
    key == column || key == "rules" && column != "placer"
}

impl Combination {
    pub fn results(&self) -> Option<&Results> {
        match self {
            Combination::Playable(results) => Some(results),
            Combination::Unplayable { .. } => None,
        }
    }

    pub fn fields(&self) -> Fields {
        match self {
            Combination::Playable(results) => fields_of(results),
            Combination::Unplayable { fields, .. } => fields.clone(),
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
        SweepResults::read(Reader::open(path.as_ref(), &["shots"])?)
    }

    pub(crate) fn read(reader: Reader) -> Result<SweepResults> {
        let name = reader.file().to_owned();
        let runs = file::read(reader)?.into_iter().map(|run| run.whole(&name));
        Ok(SweepResults::of_runs(runs.collect::<Result<_>>()?))
    }

    pub(crate) fn of_runs(runs: Vec<Results>) -> SweepResults {
        let mut notes = Vec::new();
        add_notes(&mut notes, runs.iter().flat_map(|run| run.notes.clone()));
        SweepResults {
            settings: runs.into_iter().map(Combination::Playable).collect(),
            notes,
            change: None,
        }
    }

    /// As [`Results::notes`].
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The run that has the same setup as `other`.
    fn run_like(&self, other: &Results) -> Option<&Results> {
        self.runs().find(|run| run.setup == other.setup)
    }

    /// The results of each setting that can be played, in order.
    pub fn runs(&self) -> impl Iterator<Item = &Results> + Clone {
        self.settings.iter().filter_map(Combination::results)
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
            if let Combination::Playable(results) = setting {
                results.within = Some(shots);
            }
        }
        self
    }

    /// As [`Results::baseline`], in every setting.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn baseline(mut self, name: &str) -> Result<SweepResults> {
        for setting in &mut self.settings {
            if let Combination::Playable(results) = setting {
                *results = results.clone().baseline(name)?;
            }
        }
        Ok(self)
    }

    /// Has its tables give the [change](Results::change) in each gap, from the first setting that
    /// differs only in `key`. That is `rules`, a rule such as `touch`, or `placer`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) without a [baseline](SweepResults::baseline), or if no
    /// two settings differ only in that.
    pub fn change(self, key: &str) -> Result<SweepResults> {
        let keys = ["rules"].into_iter().chain(SETTING_COLUMNS).map(|key| (key, key));
        let key = choose("setting", key, &Vec::from_iter(keys))?;
        if self.runs().any(|run| run.baseline.is_none()) {
            refuse!([
                Setting("change"),
                " needs ",
                Setting("baseline"),
                ", because the best strategy may not be the same in every setting"
            ]);
        }
        let sweep = SweepResults { change: Some(key.into()), ..self };
        if sweep.origins().iter().all(Option::is_none) {
            refuse!(
                "no two playable settings differ only in {key}, so there is no change to measure"
            );
        }
        Ok(sweep)
    }

    /// For each setting, the earlier one from which the change in its gaps is taken.
    pub(crate) fn origins(&self) -> Vec<Option<&Results>> {
        let mut firsts = BTreeMap::new();
        let mut origins = Vec::new();
        for setting in &self.settings {
            let origin = self.change.as_ref().zip(setting.results()).and_then(|(key, run)| {
                let fields = SETTING_COLUMNS.into_iter().zip(fields_of(run));
                let others = Vec::from_iter(fields.filter(|(column, _)| !sets(key, column)));
                let first: &Results = firsts.entry(others).or_insert(run);
                Some(first).filter(|first| fields_of(first) != fields_of(run))
            });
            origins.push(origin);
        }
        origins
    }

    /// The text of a results file with every run.
    pub fn to_csv(&self) -> String {
        self.pieces().collect()
    }

    /// Writes that file, in one step that survives a crash.
    ///
    /// # Errors
    ///
    /// Those of [`Results::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        checkpoint::save(self, path.as_ref(), Replace::Nothing)
    }

    /// As [`SweepResults::save`], whatever the file holds.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn save_over(&self, path: impl AsRef<Path>) -> Result<()> {
        checkpoint::save(self, path.as_ref(), Replace::Anything)
    }
}

/// The `saved` results with the names that `run` has. A file of version 0.2 or earlier calls
/// `density:hit=8` plain `density`, for that value is the default.
pub(crate) fn named_like(saved: &Results, run: &Results) -> Results {
    let mut saved = saved.clone();
    for (earlier, id) in saved.strategies.iter_mut().zip(run.ids()) {
        let unlabelled = Strategy::identity_of_built_in(&earlier.id.name, earlier.id.revision);
        if unlabelled.is_some() && unlabelled == id.identity && id.name.contains(':') {
            earlier.id.name.clone_from(&id.name);
        }
    }
    saved
}

impl Work for SweepResults {
    const KIND: &'static str = "sweep";

    fn load(path: &Path) -> Result<SweepResults> {
        SweepResults::load(path)
    }

    fn pieces(&self) -> impl Iterator<Item = String> {
        let extras = Extras::of(self.runs()).with_pairs();
        std::iter::once(extras.header()).chain(self.runs().map(move |run| extras.lines(run)))
    }

    fn progress(&self) -> (u64, u64) {
        (self.runs().map(Results::games).sum(), self.runs().map(Results::games_due).sum())
    }

    fn mismatch(&self, saved: &SweepResults, vouched: &[String]) -> Option<Mismatch> {
        saved.runs().find_map(|saved| match self.run_like(saved) {
            Some(run) => run.mismatch(&named_like(saved, run), vouched),
            None => Some(Mismatch::Setting {
                name: "the setting",
                saved: saved.setup.to_string(),
                own: "one of these".into(),
            }),
        })
    }

    fn has_caught_up(&self, saved: &SweepResults) -> bool {
        saved.runs().all(|saved| self.run_like(saved).is_some_and(|run| run.has_caught_up(saved)))
    }
}
