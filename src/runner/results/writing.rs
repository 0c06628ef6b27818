//! The rows of a results file.

use super::Results;
use super::summary::{ADJUSTED_COLUMNS, adjusted_values};
use crate::formats::sealed;
use crate::formats::table::{Value, csv_line, row};
use crate::game::score::Score;

pub(super) const COLUMNS: &str = "strategy,shots,count,outcome,board,fleet,touch,reveal,placer,seed,\
                       games,planned,shard,shards,strategies,revision,format";
/// Only a run with a salvo has this format, for version 0.1 would misread it. Others have 1.
pub(super) const FORMAT: u64 = 2;

/// The columns that a file has only where some run of it needs them.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    salvo: bool,
    basis: bool,
    adjusted: bool,
    pairs: bool,
}

impl Extras {
    pub fn of<'a>(runs: impl Iterator<Item = &'a Results> + Clone) -> Extras {
        // The column is left out where it would add nothing to the placer.
        let has_basis = |run: &Results| {
            run.strategies.iter().any(|strategy| strategy.basis != run.setup.presumed_basis())
        };
        Extras {
            salvo: runs.clone().any(|run| run.setup.rules.has_salvo()),
            basis: runs.clone().any(has_basis),
            adjusted: runs.clone().any(|run| run.tally.is_adjusted()),
            pairs: false,
        }
    }

    /// A sweep's table has paired differences, so its file keeps their totals.
    pub fn with_pairs(self) -> Extras {
        Extras { pairs: true, ..self }
    }

    pub fn header(self) -> String {
        let mut columns = vec![COLUMNS];
        columns.extend(self.salvo.then_some("salvo"));
        columns.extend(self.basis.then_some("basis"));
        columns.extend(self.adjusted.then_some([ADJUSTED_COLUMNS, "luck"]).into_iter().flatten());
        columns.extend(self.pairs.then_some("pairs"));
        columns.join(",") + ",identity\n"
    }

    pub fn lines(self, results: &Results) -> String {
        let Results { setup, planned, shard, strategies, tally, .. } = results;
        let [settings @ .., salvo] = setup.fields().map(|(_, value)| Value::from(value));
        let format = if setup.rules.has_salvo() { FORMAT } else { 1 };
        let mut text = String::new();
        for (index, summary) in results.summaries().iter().enumerate() {
            let (strategy, counts) = (&strategies[index], &tally.counts[index]);
            let mut shared = settings.to_vec();
            shared.extend(row![tally.games, *planned, shard.index, shard.count, strategies.len()]);
            shared.extend(row![strategy.id.revision, format]);
            shared.extend(self.salvo.then(|| salvo.clone()));
            shared.extend(self.basis.then(|| strategy.basis.to_string().into()));
            shared.extend(if self.adjusted { adjusted_values(summary) } else { Vec::new() });
            // Only the first of a strategy's rows has the totals, for they are long.
            let mut totals = Vec::new();
            if self.adjusted {
                totals.push(counts.luck.as_ref().map(|luck| sealed::to_text(luck.to_list())));
            }
            if self.pairs {
                let numbered = |totals| [vec![index as i128], totals].concat();
                totals.push(tally.pairing(index).map(numbered).map(sealed::to_text));
            }
            let ending = |totals: &[Option<String>]| {
                let totals =
                    totals.iter().chain([&strategy.id.identity]).map(|text| text.clone().into());
                csv_line(&shared.iter().cloned().chain(totals).collect::<Vec<_>>())
            };
            let endings = [ending(&totals), ending(&vec![None; totals.len()])];
            let name = csv_line(&[strategy.id.name.as_str().into()]);
            let none = Score::default();
            let no_games = counts.by_score.is_empty().then_some((&none, &0));
            for (number, (score, count)) in counts.by_score.iter().chain(no_games).enumerate() {
                let (name, shots, outcome) = (name.trim_end(), score.shots(), score.outcome());
                text += &format!("{name},{shots},{count},{outcome},{}", endings[number.min(1)]);
            }
        }
        text
    }
}
