//! The files of a training. The output gets only weights that were measured, so those on the way go
//! to a file beside it, from which an interrupted training can resume.

use crate::base::error::{Error, Result};
use crate::base::message::Mention::Switch;
use crate::base::message::message;
use crate::base::text::joined;
use crate::rules::Rules;
use crate::runner::files::Files;
use crate::strategies::lookahead::weights::Weights;
use crate::system::output::{Output, Replace, Save};
use std::path::{Path, PathBuf};

/// `mine.unchecked.json` for `mine.json`.
pub(crate) fn unchecked_path(output: &Path) -> PathBuf {
    output.with_extension("unchecked.json")
}

#[derive(Default)]
pub(super) struct WeightsFiles {
    output: Option<Output>,
    unchecked: Option<Output>,
    /// The weights that an interrupted training had reached, if this one goes on from them.
    pub resumed: Option<Weights>,
}

impl WeightsFiles {
    /// Checks both files, and changes neither.
    pub fn open(
        files: &Files,
        inputs: &[&Path],
        start: &Weights,
        rules: &Rules,
    ) -> Result<WeightsFiles> {
        let output = files.claim(inputs)?;
        files.check_resumable(output.as_ref())?;
        let Some(file) = output.as_ref().filter(|output| output.is_file()) else {
            return Ok(WeightsFiles { output, ..WeightsFiles::default() });
        };
        let unchecked = Output::claim(&unchecked_path(file.name()), Replace::Anything)?;
        let mut resumed = None;
        if unchecked.has_content() && files.resume && !holds(&unchecked, start) {
            let weights = Weights::load(unchecked.name())?;
            if !weights.rules().contains(&rules.solo()) {
                let (name, theirs) = (unchecked.name().display(), joined(weights.rules(), "; "));
                return Err(Error::Mismatch(message![
                    "cannot resume {name}: it was trained under {theirs}"
                ]));
            }
            resumed = Some(weights);
        } else if unchecked.has_content() && (!files.overwrite || holds(&unchecked, start)) {
            return Err(Error::OutputInUse(message![
                format!(
                    "{} holds the weights of an interrupted training; to continue it, add ",
                    unchecked.name().display()
                ),
                Switch("resume"),
                " to the command that began it; to start over, delete that file"
            ]));
        }
        Ok(WeightsFiles { output, unchecked: Some(unchecked), resumed })
    }

    pub fn save_unchecked(&self, weights: &Weights) -> Result<()> {
        self.unchecked.iter().try_for_each(|file| file.save([weights.to_json()], Save::Periodic))
    }

    /// Saves the weights that measured best. A file that has them already keeps its bytes.
    pub fn finish(self, weights: &Weights) -> Result<()> {
        if let Some(output) = self.output.filter(|output| !holds(output, weights)) {
            output.replace(&weights.to_json())?;
        }
        if let Some(unchecked) = self.unchecked {
            let _ = std::fs::remove_file(unchecked.name());
        }
        Ok(())
    }
}

fn holds(file: &Output, weights: &Weights) -> bool {
    file.has_content()
        && Weights::load(file.name()).is_ok_and(|held| held.to_json() == weights.to_json())
}
