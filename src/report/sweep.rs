//! The table of a sweep.

use super::ranking::order;
use super::summary::SummaryColumns;
use super::{aligned_if_filled, fixed, in_percent, most_decimals, range};
use crate::base::message::Mention;
use crate::base::text::{counted, grouped, joined, printable};
use crate::experiments::sweep::results::{Combination, Fields, SETTING_COLUMNS, SweepResults};
use crate::formats::table::{Table, Value, row};
use crate::runner::results::Results;
use crate::runner::results::setup::{NO_LAND, is_implied, land_value};
use crate::runner::results::summary::{Difference, Summary};
use std::fmt;

/// One strategy in one setting.
struct SweepRow {
    summary: Summary,
    /// `None` without games.
    rank: Option<usize>,
    /// From the best, unless it is that.
    gap: Option<Difference>,
}

/// In the order given. Strategies with equal means share a rank.
fn entries(results: &Results) -> Vec<SweepRow> {
    let summaries = results.summaries();
    let order = order(&summaries);
    let gap = |index| results.difference_of(&summaries, index, order[0]);
    let entry = |(index, summary): (usize, &Summary)| {
        let behind = gap(index).map(|gap| gap.mean());
        let is_ahead =
            |&&other: &&usize| other != index && gap(other).map(|gap| gap.mean()) != behind;
        let rank = (summary.games() > 0).then(|| 1 + order.iter().take_while(is_ahead).count());
        SweepRow { summary: summary.clone(), rank, gap: gap(index).filter(|_| index != order[0]) }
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
    /// from the best of that setting. Where there is any `land`, that comes last.
    pub fn to_table(&self) -> Table {
        let one_of_each: Vec<_> = self.runs().map(|run| run.summaries().swap_remove(0)).collect();
        let columns = SummaryColumns::of(&one_of_each);
        let [first @ .., _] = SETTING_COLUMNS;
        let mut names =
            format!("{},{},rank,gap,gap_low,gap_high,note", first.join(","), columns.names());
        let width = names.split(',').count();
        let has_land =
            self.settings.iter().map(Combination::fields).any(|[.., land]| land != NO_LAND);
        names.extend(has_land.then_some(",land"));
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
            let [fields @ .., land] = setting.fields();
            let fields = fields.map(Value::from);
            let note = Value::from(note(setting, &Mention::to_string));
            for values in by_strategy {
                let mut row = [&fields[..], &values].concat();
                row.resize(width - 1, Value::Empty);
                row.push(note.clone());
                row.extend(has_land.then(|| land_value(&land)));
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
        for setting in &self.settings {
            let fields = setting.fields();
            let place = Vec::from_iter(varied.iter().map(|&index| fields[index].as_str().into()));
            let mut entries = setting.results().map(entries).unwrap_or_default();
            entries.retain(|entry| entry.rank.is_some());
            entries.sort_by_key(|entry| entry.rank);
            if entries.is_empty() {
                rows.push([place.clone(), row![None::<u32>, "-"], vec![Value::Empty; 9]].concat());
            }
            for entry in entries {
                rows.push([place.clone(), entry.for_people(decimals, with_games)].concat());
            }
        }
        let is_adjusted = all.first().is_some_and(|summary| summary.luck.is_some());
        let mean = if is_adjusted { "adjusted" } else { "mean" };
        let limit = all.first().and_then(|summary| summary.within).unwrap_or_default();
        let mut names = Vec::from_iter(varied.iter().map(|&index| SETTING_COLUMNS[index].into()));
        names.push(format!("rank,strategy,games,{mean},95% interval,gap,95% interval,volleys,% within {limit},95% interval,forfeits"));
        aligned_if_filled(&names.join(","), rows)
    }
}

fn best_interval(summary: &Summary) -> Option<(f64, f64)> {
    summary.adjusted_interval().or(summary.interval())
}

impl SweepRow {
    fn for_people(&self, decimals: usize, with_games: bool) -> Vec<Value> {
        let SweepRow { summary, rank, gap } = self;
        let percent_within = |shots| summary.share_within(shots).map(|share| 100.0 * share);
        row![
            *rank,
            summary.name(),
            with_games.then(|| summary.games()),
            fixed(summary.adjusted_mean().or(summary.mean()), decimals),
            range(best_interval(summary), decimals),
            gap.map(|gap| fixed(Some(gap.mean()), decimals)),
            gap.map(|gap| range(gap.interval(), decimals)),
            summary.volleys().map(|volleys| fixed(Some(volleys), decimals)),
            summary.within.map(|shots| fixed(percent_within(shots), 2)),
            summary.within.map(|shots| range(summary.interval_within(shots).map(in_percent), 2)),
            (summary.forfeits() > 0).then(|| summary.forfeits()),
        ]
    }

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
        fixed.retain(|&index| !is_implied(SETTING_COLUMNS[index], &fields[0][index]));
        let named =
            |values: &Fields, indices: &[usize]| {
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
        f.write_str(&self.for_people(&varied))?;
        let noted = |(setting, values)| Some((note(setting, word)?, values));
        let notes = Vec::from_iter(self.settings.iter().zip(&fields).filter_map(noted));
        for alike in notes.chunk_by(|a, b| a.0 == b.0) {
            let mut place = joined(named(alike[0].1, &varied), ", ");
            let colon = if place.is_empty() { "" } else { ": " };
            if alike.len() > 1 {
                place += &format!(" and {} more", grouped(alike.len() - 1));
            }
            writeln!(f, "{place}{colon}{}", printable(&alike[0].0))?;
        }
        Ok(())
    }
}
