//! The table of a sweep.

use super::gaps::{CHANGE_COLUMNS, Entry, GAP_COLUMNS, entries, reference_of, values_of};
use super::settings::{named, shared, varied};
use super::summary::SummaryColumns;
use super::{aligned_if_filled, fixed, in_percent, most_decimals, range};
use crate::base::message::Mention;
use crate::base::text::{counted, grouped, printable};
use crate::experiments::sweep::results::{Combination, SETTING_COLUMNS, SweepResults};
use crate::formats::table::{Table, Value, row};
use crate::runner::results::Results;
use crate::runner::results::setup::{NO_LAND, land_value};
use crate::runner::results::summary::Summary;
use std::fmt;

/// What a reader should know of a setting.
pub(super) fn note(setting: &Combination, word: &dyn Fn(&Mention) -> String) -> Option<String> {
    match setting {
        Combination::Unplayable { reason, .. } => {
            reason.render(word).lines().next().map(String::from)
        }
        Combination::Playable(results) if results.games() == 0 => Some("not played yet".into()),
        Combination::Playable(results) if !results.is_finished() => Some("unfinished".into()),
        Combination::Playable(results) if results.missed_goal() => {
            Some("the games ran out before the goal was met".into())
        }
        Combination::Playable(results) => results.caveat(),
    }
}

impl SweepResults {
    /// A row for each setting and strategy: `board,fleet,touch,reveal,salvo,placer`, the columns of
    /// [`Results::to_table`], and `rank,gap,gap_low,gap_high,note`. The gap is the paired difference
    /// from the best of that setting, or from the [baseline](SweepResults::baseline). `land` follows
    /// where there is any, and [`SweepResults::change`] adds `change,change_low,change_high`.
    pub fn to_table(&self) -> Table {
        let one_of_each: Vec<_> = self.runs().map(|run| run.summaries().swap_remove(0)).collect();
        let columns = SummaryColumns::of(&one_of_each);
        let [first @ .., _] = SETTING_COLUMNS;
        let mut names = format!("{},{},rank,{GAP_COLUMNS},note", first.join(","), columns.names());
        let width = names.split(',').count();
        let has_land =
            self.settings.iter().map(Combination::fields).any(|[.., land]| land != NO_LAND);
        names.extend(has_land.then_some(",land"));
        names.extend(self.change.as_ref().map(|_| format!(",{CHANGE_COLUMNS}")));
        let mut rows = Vec::new();
        for (setting, origin) in self.settings.iter().zip(self.origins()) {
            let values = |entry: Entry| {
                let values = [columns.values(&entry.summary), row![entry.rank], entry.gap_values()];
                (values.concat(), entry.change)
            };
            let by_strategy: Vec<_> = match setting {
                Combination::Unplayable { strategies, .. } => {
                    strategies.iter().map(|name| (row![name.as_str()], None)).collect()
                }
                Combination::Playable(results) => {
                    entries(results, origin).into_iter().map(values).collect()
                }
            };
            let [fields @ .., land] = setting.fields();
            let fields = fields.map(Value::from);
            let note = Value::from(note(setting, &Mention::to_string));
            for (values, change) in by_strategy {
                let mut row = [&fields[..], &values].concat();
                row.resize(width - 1, Value::Empty);
                row.push(note.clone());
                row.extend(has_land.then(|| land_value(&land)));
                row.extend(self.change.iter().flat_map(|_| values_of(change)));
                rows.push(row);
            }
        }
        Table::new(&names, rows)
    }

    /// Only the settings that are `varied` have columns, and each has its strategies in rank.
    fn for_people(&self, varied: &[usize]) -> String {
        let all = Vec::from_iter(self.runs().flat_map(Results::summaries));
        let decimals = most_decimals(all.iter().map(best_interval)).min(4);
        let with_games = all.iter().any(|summary| summary.games() != all[0].games());
        let mut rows = Vec::new();
        for (setting, origin) in self.settings.iter().zip(self.origins()) {
            let fields = setting.fields();
            let place = Vec::from_iter(varied.iter().map(|&index| fields[index].as_str().into()));
            let mut entries = setting.results().map(|run| entries(run, origin)).unwrap_or_default();
            entries.retain(|entry| entry.rank.is_some());
            entries.sort_by_key(|entry| entry.rank);
            if entries.is_empty() {
                rows.push([place.clone(), row![None::<u32>, "-"], vec![Value::Empty; 11]].concat());
            }
            for entry in entries {
                rows.push([place.clone(), entry.for_people(decimals, with_games)].concat());
            }
        }
        let is_adjusted = all.first().is_some_and(|summary| summary.luck.is_some());
        let mean = if is_adjusted { "adjusted" } else { "mean" };
        let limit = all.first().and_then(|summary| summary.within).unwrap_or_default();
        let mut names = Vec::from_iter(varied.iter().map(|&index| SETTING_COLUMNS[index].into()));
        names.push(format!("rank,strategy,games,{mean},95% interval,gap,95% interval,change,95% interval,volleys,% within {limit},95% interval,forfeits"));
        aligned_if_filled(&names.join(","), rows)
    }
}

fn best_interval(summary: &Summary) -> Option<(f64, f64)> {
    summary.adjusted_interval().or(summary.interval())
}

impl Entry {
    fn for_people(&self, decimals: usize, with_games: bool) -> Vec<Value> {
        let Entry { summary, rank, gap, change } = self;
        let percent_within = |shots| summary.share_within(shots).map(|share| 100.0 * share);
        row![
            *rank,
            summary.name(),
            with_games.then(|| summary.games()),
            fixed(summary.adjusted_mean().or(summary.mean()), decimals),
            range(best_interval(summary), decimals),
            gap.map(|gap| fixed(Some(gap.mean()), decimals)),
            gap.map(|gap| range(gap.interval(), decimals)),
            change.map(|change| fixed(Some(change.mean()), decimals)),
            change.map(|change| range(change.interval(), decimals)),
            summary.volleys().map(|volleys| fixed(Some(volleys), decimals)),
            summary.within.map(|shots| fixed(percent_within(shots), 2)),
            summary.within.map(|shots| range(summary.interval_within(shots).map(in_percent), 2)),
            (summary.forfeits() > 0).then(|| summary.forfeits()),
        ]
    }
}

impl fmt::Display for SweepResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, &Mention::to_string)
    }
}

impl SweepResults {
    pub(super) fn meaning_of_change(&self) -> Option<String> {
        let key = self.change.as_ref()?;
        Some(format!(
            "The change is the gap minus the gap of the first setting that differs only in {key}."
        ))
    }

    /// The table for people, with a `word` for each setting that a note names.
    pub(crate) fn write(
        &self,
        f: &mut impl fmt::Write,
        word: &dyn Fn(&Mention) -> String,
    ) -> fmt::Result {
        let fields: Vec<_> = self.settings.iter().map(Combination::fields).collect();
        let varied = varied(&fields);
        let mut shared = vec![named(&fields[0], &shared(&fields))];
        shared.retain(|words| !words.is_empty());
        if let Some(first) = self.runs().next() {
            shared.push(format!("seed {}", first.seed()));
            if self.runs().all(|run| run.games() == first.games()) {
                shared.push(format!("{} games", grouped(first.games())));
            }
        }
        writeln!(f, "{}, all with {}", counted(fields.len(), "setting"), shared.join(", "))?;
        let reference = match self.runs().find(|run| run.baseline.is_some()) {
            Some(run) => printable(reference_of(run)),
            None => "the best of each setting".into(),
        };
        writeln!(f, "\nShots to win, and the gap to {reference} (paired game by game)")?;
        self.meaning_of_change().map_or(Ok(()), |meaning| writeln!(f, "{meaning}"))?;
        f.write_str(&self.for_people(&varied))?;
        let noted = |(setting, values)| Some((note(setting, word)?, values));
        let notes = Vec::from_iter(self.settings.iter().zip(&fields).filter_map(noted));
        for alike in notes.chunk_by(|a, b| a.0 == b.0) {
            let mut place = named(alike[0].1, &varied);
            let colon = if place.is_empty() { "" } else { ": " };
            if alike.len() > 1 {
                place += &format!(" and {} more", grouped(alike.len() - 1));
            }
            writeln!(f, "{place}{colon}{}", printable(&alike[0].0))?;
        }
        Ok(())
    }
}
