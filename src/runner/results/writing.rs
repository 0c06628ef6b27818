//! The rows of a results file.

use super::Results;
use super::setup::land_value;
use super::summary::{ADJUSTED_COLUMNS, adjusted_values};
use crate::formats::sealed;
use crate::formats::table::{Value, csv_line, row};
use crate::game::score::Score;
use crate::rules::Rules;

pub(super) const COLUMNS: &str = "strategy,shots,count,outcome,board,fleet,touch,reveal,placer,seed,\
                       games,planned,shard,shards,strategies,revision,format";
pub(super) const SALVO_FORMAT: u64 = 2;
/// That of a run with land or shaped ships.
pub(super) const NEWEST_FORMAT: u64 = 3;

/// The lowest format that no release would misread.
pub(super) fn format_of(rules: &Rules) -> u64 {
    if rules.has_land() || !rules.fleet().is_straight() {
        NEWEST_FORMAT
    } else if rules.has_salvo() {
        SALVO_FORMAT
    } else {
        1
    }
}

/// The columns that a file has only where some run of it needs them.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    salvo: bool,
    basis: bool,
    adjusted: bool,
    pairs: bool,
    land: bool,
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
            land: runs.clone().any(|run| run.setup.rules.has_land()),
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
        columns.push("identity");
        columns.extend(self.land.then_some("land"));
        columns.join(",") + "\n"
    }

    pub fn lines(self, results: &Results) -> String {
        let Results { setup, planned, shard, strategies, tally, .. } = results;
        let [settings @ .., salvo, land] = setup.fields().map(|(_, value)| value);
        let format = format_of(&setup.rules);
        let mut text = String::new();
        for (index, summary) in results.summaries().iter().enumerate() {
            let (strategy, counts) = (&strategies[index], &tally.counts[index]);
            let mut shared = Vec::from(settings.clone().map(Value::from));
            shared.extend(row![tally.games, *planned, shard.index, shard.count, strategies.len()]);
            shared.extend(row![strategy.id.revision, format]);
            shared.extend(self.salvo.then(|| salvo.as_str().into()));
            shared.extend(self.basis.then(|| strategy.basis.to_string().into()));
            shared.extend(if self.adjusted { adjusted_values(summary) } else { Vec::new() });
            // Only the first of a strategy's rows has the totals, for they are long.
            let mut totals = Vec::new();
            if self.adjusted {
                let luck = counts.luck.as_ref();
                totals.push(luck.map(|luck| sealed::with_version(luck.version, luck.to_list())));
            }
            if self.pairs {
                let numbered = |totals| [vec![index as i128], totals].concat();
                totals.push(tally.pairing(index).map(numbered).map(sealed::to_text));
            }
            let ending = |totals: &[Option<String>]| {
                let totals =
                    totals.iter().chain([&strategy.id.identity]).map(|text| text.clone().into());
                let land = self.land.then(|| land_value(&land));
                csv_line(&Vec::from_iter(shared.iter().cloned().chain(totals).chain(land)))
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
