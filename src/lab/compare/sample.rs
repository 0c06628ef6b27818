//! One strategy's games from any file that has a `shots` column.

use crate::base::error::Result;
use crate::base::text::{counted, grouped};
use crate::io::reader::Reader;
use crate::lab::results::basis::Basis;
use crate::lab::results::file;
use crate::lab::results::file::Stored;
use crate::lab::results::summary::Summary;
use crate::lab::stats::Moments;
use std::collections::BTreeMap;
use std::path::Path;

pub(super) const MAX_SAMPLES: usize = 500;
/// A game's number and its shots share 64 bits.
pub(super) const SHOT_BITS: u32 = 20;
pub(super) const MAX_SHOTS: u64 = (1 << SHOT_BITS) - 1;
/// Games under different values of these are never pooled.
pub(super) const SETTINGS: [&str; 6] = ["board", "fleet", "touch", "reveal", "placer", "setup"];

const STOPPED: &str = "The run went on until its ranking was settled, so no ordinary interval or p \
    holds for a difference. Its own table has sequential intervals.";

pub(super) struct Sample {
    pub summary: Summary,
    /// What the file says of where the games come from.
    pub traits: BTreeMap<&'static str, String>,
    /// Each game's number and shots, in order, where the file has them and a `setup`.
    pub games: Vec<u64>,
}

impl Sample {
    /// The differences game by game, if both played the same games of the same setup.
    pub fn paired_with(&self, other: &Sample) -> Option<Moments> {
        let alike = self.games.len() == other.games.len()
            && self.traits.get("setup") == other.traits.get("setup");
        let mut moments = Moments::default();
        for (&a, &b) in self.games.iter().zip(&other.games).filter(|_| alike) {
            (a >> SHOT_BITS == b >> SHOT_BITS).then_some(())?;
            moments.add(a as i64 - b as i64, 1);
        }
        (moments.count > 0).then_some(moments)
    }
}

/// The samples of a file. What is doubtful in it goes to `warnings`.
pub(super) fn read(reader: Reader, path: &Path, warnings: &mut Vec<String>) -> Result<Vec<Sample>> {
    let file = reader.file().to_owned();
    let mut samples = if file::is_results(&reader)? {
        file::read(reader)?.into_iter().flat_map(|run| of_run(run, &file, warnings)).collect()
    } else {
        super::rows::read(reader, path, warnings)?
    };
    samples.retain(|sample| sample.summary.games() > 0);
    for Sample { summary, .. } in &samples {
        let caveat = match summary.basis {
            Basis::Stopped => Some(STOPPED.into()),
            basis => basis.caveat(summary.games()),
        };
        let warning = caveat.map(|caveat| format!("{file}: {caveat}"));
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
    }
    samples.iter_mut().for_each(|sample| drop(sample.traits.insert("file", file.clone())));
    Ok(samples)
}

fn of_run(
    Stored { results, strategies }: Stored,
    file: &str,
    warnings: &mut Vec<String>,
) -> Vec<Sample> {
    let found = results.entrants.len();
    if found < strategies {
        warnings
            .push(format!("{file} has {found} of its {strategies} strategies; is it cut short?"));
    }
    if !results.is_finished() {
        let (played, due) = (grouped(results.tally.games), counted(results.due(), "game"));
        warnings.push(format!("{file} is unfinished: it has {played} of {due}"));
    }
    let mut traits = BTreeMap::from(results.setup.fields());
    traits.extend([("setup", results.setup.digest()), ("shard", results.shard.to_string())]);
    let sample = |(summary, entrant): (Summary, &crate::lab::results::StrategyInfo)| {
        let mut traits = traits.clone();
        traits.insert("revision", entrant.revision.to_string());
        Sample { summary, traits, games: Vec::new() }
    };
    results.summaries().into_iter().zip(&results.entrants).map(sample).collect()
}
