//! The files that some work is to write, and what it may do to those that are there.

use crate::base::error::{Result, refuse};
use crate::base::message::Mention::{Setting, Switch};
use crate::layouts::Placer;
use crate::strategies::strategy::Strategy;
use crate::system::output::{Output, Replace, check_is_no_input, resolved};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    /// What the work found: results, a contest, a habit, weights or layouts.
    pub output: Option<PathBuf>,
    /// A file with something for each game: its scores, or a duel's log.
    pub per_game: Option<PathBuf>,
    /// A page of HTML, which the command writes once the work is done.
    pub report: Option<PathBuf>,
    pub resume: bool,
    pub overwrite: bool,
    /// The strategies that the user says play as they did when a file was written.
    pub vouched: Vec<String>,
}

impl Files {
    pub fn replace(&self) -> Replace {
        Replace::with(self.overwrite)
    }

    /// Refuses outputs that are each other, or among the `inputs`.
    pub fn check(&self, inputs: &[&Path]) -> Result<()> {
        let outputs =
            Vec::from_iter([&self.output, &self.per_game, &self.report].into_iter().flatten());
        for (index, path) in outputs.iter().enumerate() {
            if outputs[..index].iter().any(|other| resolved(other) == resolved(path)) {
                refuse!("two outputs cannot both be {}; give each its own file", path.display());
            }
        }
        outputs.iter().try_for_each(|path| check_is_no_input(path, inputs))
    }

    /// Refuses to resume, unless the `output` is an ordinary file.
    pub fn check_resumable(&self, output: Option<&Output>) -> Result<()> {
        if self.resume && !output.is_some_and(Output::is_file) {
            refuse!([Switch("resume"), " needs ", Setting("output"), " with the name of a file"]);
        }
        Ok(())
    }

    /// Claims the output of work that saves only at its end.
    pub fn claim(&self, inputs: &[&Path]) -> Result<Option<Output>> {
        self.check(inputs)?;
        self.output.as_deref().map(|path| Output::claim(path, self.replace())).transpose()
    }
}

/// The files that some strategies and placers were read from, or that their bots read.
pub(crate) fn inputs_of<'a>(
    strategies: &'a [Strategy],
    placers: impl IntoIterator<Item = &'a Placer>,
) -> Vec<&'a Path> {
    let of_strategies = strategies.iter().flat_map(Strategy::input_files).map(PathBuf::as_path);
    of_strategies.chain(placers.into_iter().filter_map(Placer::source)).collect()
}
