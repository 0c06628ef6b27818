//! The table of a sweep.

use super::ranking::order;
use super::summary::SummaryColumns;
use super::{decimals, fixed, in_percent, range};
use crate::base::message::Mention;
use crate::base::text::{counted, grouped, joined, printable};
use crate::experiments::sweep::results::{Combination, SETTING_COLUMNS, SweepResults};
use crate::formats::table::{Format, Table, Value, row};
use crate::runner::results::Results;
use crate::runner::results::summary::{Difference, Summary};
use std::fmt;

/// One strategy in one setting.
struct Entry {
    summary: Summary,
    /// `None` without games.
    rank: Option<usize>,
    /// From the best, unless it is that.
    gap: Option<Difference>,
}

/// In the order given. Strategies with equal means share a rank.
fn entries(results: &Results) -> Vec<Entry> {
    let summaries = results.summaries();
    let order = order(&summaries);
    let gap = |index| results.difference_of(&summaries, index, order[0]);
    let entry = |(index, summary): (usize, &Summary)| {
        let behind = gap(index).map(|gap| gap.mean());
        let is_ahead =
            |&&other: &&usize| other != index && gap(other).map(|gap| gap.mean()) != behind;
        let rank = (summary.games() > 0).then(|| 1 + order.iter().take_while(is_ahead).count());
        Entry { summary: summary.clone(), rank, gap: gap(index).filter(|_| index != order[0]) }
    };
    summaries.iter().enumerate().map(entry).collect()
}

/// What a reader should know of a setting.
fn note(setting: &Combination, word: &dyn Fn(&Mention) -> String) -> Option<String> {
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
    /// from the best of that setting.
    pub fn to_table(&self) -> Table {
        let one_of_each: Vec<_> = self.runs().map(|run| run.summaries().swap_remove(0)).collect();
        let columns = SummaryColumns::of(&one_of_each);
        let names = format!(
            "{},{},rank,gap,gap_low,gap_high,note",
            SETTING_COLUMNS.join(","),
            columns.names()
        );
        let width = names.split(',').count();
        let mut rows = Vec::new();
        for setting in &self.settings {
            let by_strategy: Vec<Vec<Value>> = match setting {
                Combination::Unplayable { strategies, .. } => {
                    strategies.iter().map(|name| row![name.as_str()]).collect()
                }
                Combination::Playable(results) => entries(results)
                    .iter()
                    .map(|entry| [columns.values(&entry.summary), entry.standing()].concat())
                    .collect(),
            };
            let (fields, note) = (
                setting.fields().map(Value::from),
                Value::from(note(setting, &Mention::to_string)),
            );
            for values in by_strategy {
                let mut row = [&fields[..], &values].concat();
                row.resize(width - 1, Value::Empty);
                row.push(note.clone());
                rows.push(row);
            }
        }
        Table::new(&names, rows)
    }

    /// Only the settings that are `varied` have columns, and each has its strategies in rank.
    fn for_people(&self, varied: &[usize]) -> Table {
        let all: Vec<_> = self
            .settings
            .iter()
            .map(|setting| setting.results().map(entries).unwrap_or_default())
            .collect();
        let interval =
            |entry: &Entry| entry.summary.adjusted_interval().or(entry.summary.interval());
        let decimals =
            all.iter().flatten().map(|entry| decimals(interval(entry)).min(4)).max().unwrap_or(2);
        let first = all.iter().flatten().next().map(|entry| &entry.summary);
        let has_own_games = all
            .iter()
            .flatten()
            .any(|entry| Some(entry.summary.games()) != first.map(Summary::games));
        let mut rows = Vec::new();
        for (setting, mut entries) in self.settings.iter().zip(all.iter().map(Vec::from_iter)) {
            let fields = setting.fields();
            let place: Vec<Value> =
                varied.iter().map(|&index| fields[index].as_str().into()).collect();
            entries.retain(|entry| entry.rank.is_some());
            entries.sort_by_key(|entry| entry.rank);
            if entries.is_empty() {
                rows.push([place.clone(), row![None::<u32>, "-"], vec![Value::Empty; 9]].concat());
            }
            for entry in entries {
                let Entry { summary, rank, gap } = entry;
                let mean = fixed(summary.adjusted_mean().or(summary.mean()), decimals);
                let mut row = [
                    place.clone(),
                    row![*rank, summary.name(), has_own_games.then(|| summary.games())],
                ]
                .concat();
                row.extend([mean, range(interval(entry), decimals)]);
                row.push(gap.map(|gap| fixed(Some(gap.mean()), decimals)).into());
                row.push(gap.map(|gap| range(gap.interval(), decimals)).into());
                row.push(summary.volleys().map(|volleys| fixed(Some(volleys), decimals)).into());
                row.push(
                    summary
                        .within
                        .map(|shots| {
                            fixed(summary.share_within(shots).map(|share| 100.0 * share), 2)
                        })
                        .into(),
                );
                row.push(
                    summary
                        .within
                        .map(|shots| range(summary.interval_within(shots).map(in_percent), 2))
                        .into(),
                );
                row.push((summary.forfeits() > 0).then(|| summary.forfeits()).into());
                rows.push(row);
            }
        }
        let mean =
            if first.is_some_and(|summary| summary.luck.is_some()) { "adjusted" } else { "mean" };
        let limit = first.and_then(|summary| summary.within).unwrap_or_default();
        let mut names: Vec<String> =
            varied.iter().map(|&index| SETTING_COLUMNS[index].into()).collect();
        names.push(format!("rank,strategy,games,{mean},95% interval,gap,95% interval,volleys,% within {limit},95% interval,forfeits"));
        Table::new(&names.join(","), rows).without_empty_columns()
    }
}

impl Entry {
    /// The values of `rank,gap,gap_low,gap_high`.
    fn standing(&self) -> Vec<Value> {
        let Some(gap) = self.gap else {
            let zero = self.rank.map(|_| 0.0);
            return row![self.rank, zero, zero, zero];
        };
        let (low, high) = gap.interval().unzip();
        row![self.rank, gap.mean(), low, high]
    }
}

impl fmt::Display for SweepResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, &Mention::to_string)
    }
}

impl SweepResults {
    /// The table for people, with a `word` for each setting that a note names.
    pub(crate) fn write(
        &self,
        f: &mut impl fmt::Write,
        word: &dyn Fn(&Mention) -> String,
    ) -> fmt::Result {
        let fields: Vec<_> = self.settings.iter().map(Combination::fields).collect();
        let is_varied =
            |&index: &usize| fields.iter().any(|values| values[index] != fields[0][index]);
        let (varied, mut fixed): (Vec<_>, Vec<_>) = (0..SETTING_COLUMNS.len()).partition(is_varied);
        fixed
            .retain(|&index| (SETTING_COLUMNS[index], fields[0][index].as_str()) != ("salvo", "1"));
        let named =
            |values: &[String; 6], indices: &[usize]| {
                Vec::from_iter(indices.iter().map(|&index| {
                    format!("{} {}", SETTING_COLUMNS[index], printable(&values[index]))
                }))
            };
        let mut shared = named(&fields[0], &fixed);
        if let Some(first) = self.runs().next() {
            shared.push(format!("seed {}", first.seed()));
            if self.runs().all(|run| run.games() == first.games()) {
                shared.push(format!("{} games", grouped(first.games())));
            }
        }
        writeln!(f, "{}, all with {}", counted(fields.len(), "setting"), shared.join(", "))?;
        writeln!(
            f,
            "\nShots to win, and the gap to the best of each setting (paired game by game)"
        )?;
        f.write_str(&self.for_people(&varied).render(Format::Table))?;
        let notes = self
            .settings
            .iter()
            .zip(&fields)
            .filter_map(|(setting, values)| Some((note(setting, word)?, values)));
        let notes: Vec<_> = notes.collect();
        for alike in notes.chunk_by(|a, b| a.0 == b.0) {
            let place = joined(named(alike[0].1, &varied), ", ");
            let more = if alike.len() > 1 {
                format!(" and {} more", grouped(alike.len() - 1))
            } else {
                String::new()
            };
            writeln!(
                f,
                "{place}{more}{}{}",
                if place.is_empty() { "" } else { ": " },
                printable(&alike[0].0)
            )?;
        }
        Ok(())
    }
}
