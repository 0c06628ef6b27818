//! The summary of a run.

use super::adjusted::{self, ADJUSTED_COLUMNS, adjusted_values};
use super::{chart, decimals, fixed, range, ranking};
use crate::base::text::{counted, grouped, printable};
use crate::io::table::{Format, Table, Value, row};
use crate::lab::merge::Merged;
use crate::lab::results::Results;
use crate::lab::results::basis::Basis;
use crate::lab::results::setup::Shard;
use crate::lab::results::summary::Summary;
use std::fmt;

/// Below this, a lopsided distribution of shots makes a t interval too short.
const FEW_GAMES: u64 = 30;
const PERCENTILES: [u32; 5] = [0, 50, 90, 99, 100];

impl Results {
    /// A row for each strategy: `strategy,games,mean,ci_low,ci_high,sd,min,median,p90,p99,max,forfeits`.
    /// A salvo adds `volleys`, and an adjusted run `adjusted,adjusted_low,adjusted_high`.
    pub fn to_table(&self) -> Table {
        for_programs(&self.summaries())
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
            Merged::Games(summaries) => for_programs(summaries),
        }
    }
}

impl fmt::Display for Merged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Merged::Results(results) => write!(f, "{results}{}", results.histograms()),
            Merged::Games(summaries) => f.write_str(&without_settings(summaries)),
        }
    }
}

/// The summary of strategies that need not be of one run.
pub(super) fn without_settings(summaries: &[Summary]) -> String {
    let plain = for_people(summaries, true).render(Format::Table);
    format!("Shots to win\n{plain}{}", adjusted::render(summaries))
}

fn for_programs(summaries: &[Summary]) -> Table {
    let is_adjusted = summaries.iter().any(|summary| summary.luck.is_some());
    let has_salvo = summaries.iter().any(|summary| summary.volley_size.is_some());
    let row = |summary: &Summary| {
        let (low, high) = summary.interval().unzip();
        let mut row =
            row![summary.name(), summary.games(), summary.mean(), low, high, summary.sd()];
        row.extend(PERCENTILES.map(|percent| summary.percentile(percent).into()));
        row.push(summary.forfeits().into());
        row.extend(has_salvo.then(|| summary.volleys().into()));
        if is_adjusted {
            row.extend(adjusted_values(summary));
        }
        row
    };
    let mut columns =
        "strategy,games,mean,ci_low,ci_high,sd,min,median,p90,p99,max,forfeits".to_owned();
    if has_salvo {
        columns += ",volleys";
    }
    if is_adjusted {
        columns += &format!(",{ADJUSTED_COLUMNS}");
    }
    Table::new(&columns, summaries.iter().map(row))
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
        format!("\n{}", chart::draw(&printable(s.name()), &s.histogram, fewest, most))
    };
    ranking::order(summaries).into_iter().map(|index| draw(&summaries[index])).collect()
}

/// The best strategy comes first.
pub(super) fn for_people(summaries: &[Summary], with_games: bool) -> Table {
    let decimals = summaries.iter().map(|summary| decimals(summary.interval())).max().unwrap_or(2);
    let any_forfeits = summaries.iter().any(|summary| summary.forfeits() > 0);
    let row = |summary: &Summary| {
        let (mean, interval) =
            (fixed(summary.mean(), decimals), range(summary.interval(), decimals));
        let mut row = row![
            summary.name(),
            with_games.then(|| summary.games()),
            mean,
            interval,
            fixed(summary.sd(), 2)
        ];
        row.extend(PERCENTILES.map(|percent| Value::from(summary.percentile(percent))));
        row.extend(row![summary.worst_game, any_forfeits.then_some(summary.forfeits())]);
        row.extend(row![summary.volleys().map(|volleys| fixed(Some(volleys), decimals))]);
        row
    };
    let columns =
        "strategy,games,mean,95% interval,sd,min,median,p90,p99,max,worst game,forfeits,volleys";
    Table::new(columns, ranking::order(summaries).into_iter().map(|index| row(&summaries[index])))
        .without_empty_columns()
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
        write!(f, "\nShots to win\n{}", for_people(&summaries, false).render(Format::Table))?;
        if let Some(caveat) = caveat(&summaries) {
            writeln!(f, "{caveat}")?;
        }
        f.write_str(&adjusted::render(&summaries))?;
        f.write_str(&ranking::render(self))
    }
}
