//! One strategy's games from any file that has a `shots` column.

use crate::base::text::{counted, grouped};
use crate::runner::results::Results;
use crate::runner::results::basis::Basis;
use crate::runner::results::summary::Summary;
use crate::runner::results::tally::Tally;
use crate::stats::Moments;
use crate::stats::adjusted::{Adjusted, LuckyGame, Products};
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) const MAX_SAMPLES: usize = 500;
/// A game's number and its shots share 64 bits.
pub(super) const SHOT_BITS: u32 = 20;
pub(super) const MAX_SHOTS: u64 = (1 << SHOT_BITS) - 1;
/// Games under different values of these are never pooled.
pub(super) const SETTINGS: [&str; 8] =
    ["board", "fleet", "land", "touch", "reveal", "salvo", "placer", "setup"];

const STOPPED: &str = "The run stopped once its ranking was settled, so ordinary intervals and \
    p-values are not valid for its differences. Use the sequential intervals that the run printed.";

#[derive(Clone)]
pub(super) struct Sample {
    pub summary: Summary,
    /// What the file says of where the games come from.
    pub traits: BTreeMap<&'static str, String>,
    /// Each game's number and shots, in order, where the file has them and a `setup`.
    pub games: Vec<u64>,
    /// The same games with their luck, where that is known too.
    pub lucky_games: Vec<LuckyGame>,
    pub luck_version: Option<u8>,
    /// Its run and its index there, where that has paired its strategies.
    pub run: Option<(Rc<Tally>, usize)>,
}

impl Sample {
    fn run_shared_with(&self, other: &Sample) -> Option<(&Tally, usize, usize)> {
        let ((tally, a), (others, b)) = (self.run.as_ref()?, other.run.as_ref()?);
        Rc::ptr_eq(tally, others).then_some((tally, *a, *b))
    }

    /// The differences game by game, if both played the same games of the same setup.
    pub fn paired_with(&self, other: &Sample) -> Option<Moments> {
        if let Some((tally, a, b)) = self.run_shared_with(other) {
            return tally.paired(a, b);
        }
        if self.games.len() != other.games.len()
            || self.traits.get("setup") != other.traits.get("setup")
        {
            return None;
        }
        let mut moments = Moments::default();
        for (&a, &b) in self.games.iter().zip(&other.games) {
            if a >> SHOT_BITS != b >> SHOT_BITS {
                return None;
            }
            moments.add(a as i64 - b as i64, 1);
        }
        (moments.count > 0).then_some(moments)
    }

    /// The adjusted difference game by game, for samples that are paired.
    pub fn adjusted_with(&self, other: &Sample) -> Option<Adjusted> {
        if let Some((tally, a, b)) = self.run_shared_with(other) {
            return tally.paired_adjusted(a, b);
        }
        let (luck, other_luck) = (self.summary.luck.as_ref()?, other.summary.luck.as_ref()?);
        let [games, other_games] = [self, other].map(|sample| sample.lucky_games.iter().copied());
        Products::of(games, other_games).difference(luck, other_luck)
    }
}

/// The samples of a run, which messages call `source`.
pub(super) fn of_results(
    results: &Results,
    source: &str,
    warnings: &mut Vec<String>,
) -> Vec<Sample> {
    if !results.is_finished() {
        let (played, due) = (grouped(results.games()), counted(results.games_due(), "game"));
        warnings.push(format!("{source} is unfinished: it has {played} of {due}"));
    }
    let mut samples = Vec::new();
    let tally = results.tally.paired(0, 0).map(|_| Rc::new(results.tally.clone()));
    for (summary, strategy) in results.summaries().into_iter().zip(&results.strategies) {
        let mut traits = BTreeMap::from(results.setup.fields());
        traits.insert("setup", results.setup.digest());
        traits.insert("shard", results.shard.to_string());
        traits.insert("revision", strategy.id.revision.to_string());
        traits.extend(strategy.id.identity.clone().map(|identity| ("identity", identity)));
        let scores = results.scores(&strategy.id.name).unwrap_or_default();
        let numbered = (results.first_game()..).zip(scores);
        let games = numbered.map(|(game, score)| game << SHOT_BITS | u64::from(score.shots()));
        let sheet = results.sheets.as_ref().map(|sheets| &sheets[samples.len()]);
        let lucky_games = sheet.and_then(|sheet| sheet.lucky_games(results.first_game()));
        let lucky_games = lucky_games.into_iter().flatten().collect();
        let run = tally.clone().map(|tally| (tally, samples.len()));
        let (games, luck_version) = (games.collect(), results.tally.luck_version());
        samples.push(Sample { summary, traits, games, lucky_games, luck_version, run });
    }
    from_source(samples, source, warnings)
}

/// The samples that have games, marked with their source.
pub(super) fn from_source(
    mut samples: Vec<Sample>,
    source: &str,
    warnings: &mut Vec<String>,
) -> Vec<Sample> {
    samples.retain(|sample| sample.summary.games() > 0);
    for sample in &mut samples {
        sample.traits.insert("file", source.into());
        let caveat = match sample.summary.basis {
            Basis::Stopped => Some(STOPPED.into()),
            basis => basis.caveat(sample.summary.games()),
        };
        let warning = caveat.map(|caveat| format!("{source}: {caveat}"));
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
    }
    samples
}
