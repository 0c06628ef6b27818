//! The summary of a run.

use super::gaps::{GAP_COLUMNS, entries};
use super::{
    adjusted, aligned, aligned_if_filled, chart, fixed, in_percent, most_decimals, range, ranking,
};
use crate::base::text::{counted, grouped, printable};
use crate::experiments::merge::Merged;
use crate::formats::table::{Table, Value, row};
use crate::runner::results::Results;
use crate::runner::results::basis::Basis;
use crate::runner::results::setup::Shard;
use crate::runner::results::summary::{ADJUSTED_COLUMNS, Summary, adjusted_values};
use std::fmt;

/// Below this, a lopsided distribution of shots makes a t interval too short.
const FEW_GAMES: u64 = 30;
const PERCENTILES: [u32; 5] = [0, 50, 90, 99, 100];

impl Results {
    /// A row for each strategy: `strategy,games,mean,ci_low,ci_high,sd,min,median,p90,p99,max,forfeits`.
    /// A salvo adds `volleys`, and an adjusted run `adjusted,adjusted_low,adjusted_high`.
    /// [`Results::within`] adds `within,within_low,within_high`, and [`Results::baseline`]
    /// `gap,gap_low,gap_high`.
    pub fn to_table(&self) -> Table {
        let summaries = self.summaries();
        if self.baseline.is_none() {
            return for_programs(&summaries);
        }
        let columns = SummaryColumns::of(&summaries);
        let entries = entries(self, None).into_iter();
        let rows =
            entries.map(|entry| [columns.values(&entry.summary), entry.gap_values()].concat());
        Table::new(&format!("{},{GAP_COLUMNS}", columns.names()), rows)
    }

    /// A histogram for each strategy, in block characters, the best first.
    pub fn histograms(&self) -> String {
        charts(&self.summaries())
    }

    /// What a reader of the intervals should know, if anything.
    pub fn caveat(&self) -> Option<String> {
        caveat(&self.summaries())
    }
}

impl Merged {
    /// As [`Results::to_table`].
    pub fn to_table(&self) -> Table {
        match self {
            Merged::Results(results) => results.to_table(),
            Merged::Sweep(sweep) => sweep.to_table(),
            Merged::Games(summaries) => for_programs(summaries),
        }
    }
}

impl fmt::Display for Merged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Merged::Results(results) => write!(f, "{results}{}", results.histograms()),
            Merged::Sweep(sweep) => sweep.fmt(f),
            Merged::Games(summaries) => f.write_str(&without_settings(summaries)),
        }
    }
}

/// The summary of strategies that need not be of one run.
pub(super) fn without_settings(summaries: &[Summary]) -> String {
    let plain = for_people(summaries, true);
    format!("Shots to win\n{plain}{}{}", adjusted::render(summaries), within(summaries))
}

/// The columns that a summary has only where some strategy needs them.
#[derive(Clone, Copy)]
pub(super) struct SummaryColumns {
    volleys: bool,
    adjusted: bool,
    within: bool,
}

impl SummaryColumns {
    pub fn of(summaries: &[Summary]) -> SummaryColumns {
        SummaryColumns {
            volleys: summaries.iter().any(|summary| summary.volley_size.is_some()),
            adjusted: summaries.iter().any(|summary| summary.luck.is_some()),
            within: summaries.iter().any(|summary| summary.within.is_some()),
        }
    }

    pub fn names(self) -> String {
        let mut names =
            vec!["strategy,games,mean,ci_low,ci_high,sd,min,median,p90,p99,max,forfeits"];
        names.extend(self.volleys.then_some("volleys"));
        names.extend(self.adjusted.then_some(ADJUSTED_COLUMNS));
        names.extend(self.within.then_some("within,within_low,within_high"));
        names.join(",")
    }

    pub fn values(self, summary: &Summary) -> Vec<Value> {
        let (low, high) = summary.interval().unzip();
        let mut row =
            row![summary.name(), summary.games(), summary.mean(), low, high, summary.sd()];
        row.extend(PERCENTILES.map(|percent| summary.percentile(percent).into()));
        row.push(summary.forfeits().into());
        row.extend(self.volleys.then(|| summary.volleys().or(summary.mean()).into()));
        if self.adjusted {
            row.extend(adjusted_values(summary));
        }
        if self.within {
            let share = summary.within.and_then(|shots| summary.share_within(shots));
            let interval = summary.within.and_then(|shots| summary.interval_within(shots));
            let (low, high) = interval.unzip();
            row.extend(row![share, low, high]);
        }
        row
    }
}

fn for_programs(summaries: &[Summary]) -> Table {
    let columns = SummaryColumns::of(summaries);
    Table::new(&columns.names(), summaries.iter().map(|summary| columns.values(summary)))
}

/// A table of the games that were won within the limit on shots, or nothing if there is none.
fn within(summaries: &[Summary]) -> String {
    let Some(shots) = summaries.first().and_then(|summary| summary.within) else {
        return String::new();
    };
    let interval = |summary: &Summary| summary.interval_within(shots).map(in_percent);
    let decimals = most_decimals(summaries.iter().map(interval)).min(4);
    let row = |summary: &Summary| {
        let share = summary.share_within(shots).map(|share| 100.0 * share);
        row![summary.name(), fixed(share, decimals), range(interval(summary), decimals)]
    };
    let rows = ranking::ranked(summaries).map(row);
    let table = aligned("strategy,%,95% interval", rows);
    format!("\nGames won within {}\n{table}", counted(shots, "shot"))
}

/// What a reader should know of the intervals of one run's strategies.
fn caveat(summaries: &[Summary]) -> Option<String> {
    let first = summaries.first().filter(|first| first.games() > 0)?;
    let is_rough = |summary: &Summary| summary.games() < FEW_GAMES && summary.basis != Basis::Exact;
    if let Some(caveat) = first.basis.caveat(first.games()) {
        Some(caveat)
    } else if summaries.iter().any(|summary| summary.interval().is_none()) {
        Some("An interval is unknown until two games differ.".into())
    } else if summaries.iter().any(is_rough) {
        Some(format!(
            "With under {FEW_GAMES} games, an interval may hold the truth only 9 times in 10."
        ))
    } else {
        None
    }
}

fn charts(summaries: &[Summary]) -> String {
    let ends = |percent| summaries.iter().filter_map(move |summary| summary.percentile(percent));
    let Some((fewest, most)) = ends(0).min().zip(ends(100).max()) else { return String::new() };
    let draw = |s: &Summary| {
        let title = format!("{}: share of games by shots to win", printable(s.name()));
        format!("\n{}", chart::draw(&title, "shot", &s.histogram, fewest, most))
    };
    ranking::ranked(summaries).map(draw).collect()
}

/// The best strategy comes first.
pub(super) fn for_people(summaries: &[Summary], with_games: bool) -> String {
    let decimals = most_decimals(summaries.iter().map(Summary::interval));
    let any_forfeits = summaries.iter().any(|summary| summary.forfeits() > 0);
    let row = |summary: &Summary| {
        let games = with_games.then(|| summary.games());
        let mut row = row![summary.name(), games, fixed(summary.mean(), decimals)];
        row.extend([range(summary.interval(), decimals), fixed(summary.sd(), 2)]);
        row.extend(PERCENTILES.map(|percent| Value::from(summary.percentile(percent))));
        row.extend(row![summary.worst_game, any_forfeits.then_some(summary.forfeits())]);
        row.extend(row![summary.volleys().map(|volleys| fixed(Some(volleys), decimals))]);
        row
    };
    let columns =
        "strategy,games,mean,95% interval,sd,min,median,p90,p99,max,worst game,forfeits,volleys";
    aligned_if_filled(columns, ranking::ranked(summaries).map(row))
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Results { setup, shard, tally, .. } = self;
        writeln!(f, "Rules: {}", setup.rules)?;
        write!(f, "Games: {}, placer {}, seed {}", grouped(tally.games), setup.placer, setup.seed)?;
        if *shard != Shard::WHOLE {
            write!(f, ", shard {shard}")?;
        }
        if !self.is_finished() {
            write!(f, " (unfinished: {} planned)", counted(self.games_due(), "game"))?;
        }
        writeln!(f)?;
        if tally.games == 0 {
            return Ok(());
        }
        let summaries = self.summaries();
        write!(f, "\nShots to win\n{}", for_people(&summaries, false))?;
        if let Some(caveat) = caveat(&summaries) {
            writeln!(f, "{caveat}")?;
        }
        f.write_str(&adjusted::render(&summaries))?;
        f.write_str(&within(&summaries))?;
        f.write_str(&ranking::render(self))
    }
}
