//! What `tune` and `hide` found.

use super::adjusted::{self, ADJUSTED_COLUMNS, adjusted_values};
use super::{decimals, fixed, range, summary};
use crate::base::text::{grouped, printable};
use crate::io::table::{Format, Table, row};
use crate::lab::search::hide::{Cost, HiddenLayouts};
use crate::lab::search::tune::Tuning;
use std::fmt;

impl Tuning {
    /// One row: `strategy,games,mean,gain,ci_low,ci_high`, and the fitted strategy's
    /// `adjusted,adjusted_low,adjusted_high` if the search went by those.
    pub fn to_table(&self) -> Table {
        let fitted = &self.results().summaries()[1];
        let (low, high) = self.gain().interval().unzip();
        let mut row =
            row![self.name(), fitted.games(), fitted.mean(), self.gain().mean(), low, high];
        let mut columns = "strategy,games,mean,gain,ci_low,ci_high".to_owned();
        if fitted.luck.is_some() {
            row.extend(adjusted_values(fitted));
            columns += &format!(",{ADJUSTED_COLUMNS}");
        }
        Table::new(&columns, [row])
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let results = self.results();
        writeln!(f, "Rules: {}", results.rules())?;
        writeln!(
            f,
            "Start: {}, placer {}, seed {}\n",
            printable(&self.start_name),
            self.placer,
            results.seed()
        )?;
        writeln!(
            f,
            "Shots to win, on {} layouts that the search never saw",
            grouped(results.games())
        )?;
        let summaries = results.summaries();
        let plain = summary::for_people(&summaries, false).render(Format::Table);
        writeln!(f, "{plain}{}", adjusted::render(&summaries))?;
        let interval = self.gain().interval();
        let decimals = decimals(interval);
        let ends = interval.map_or("unknown".into(), |(low, high)| {
            format!("{low:.decimals$} to {high:.decimals$}")
        });
        writeln!(f, "Gain: {:.decimals$} shots (95% interval {ends}).", self.gain().mean())?;
        if interval.is_none_or(|(low, _)| low <= 0.0) {
            writeln!(f, "That is no proof of a gain: try more `games`, or keep the start.")?;
        }
        Ok(())
    }
}

impl HiddenLayouts {
    fn costs(&self) -> [(&str, Cost); 2] {
        [(&self.start, self.before()), ("hidden", self.after())]
    }

    /// A row before the search and one after: `placer,layouts,mean,ci_low,ci_high`.
    pub fn to_table(&self) -> Table {
        let rows = self.costs().map(|(name, cost)| {
            let (low, high) = cost.interval.unzip();
            row![name, cost.layouts, cost.mean, low, high]
        });
        Table::new("placer,layouts,mean,ci_low,ci_high", rows)
    }
}

impl fmt::Display for HiddenLayouts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimals = decimals(self.after().interval);
        let rows = self.costs().map(|(name, cost)| {
            row![
                name,
                cost.layouts,
                fixed(Some(cost.mean), decimals),
                range(cost.interval, decimals)
            ]
        });
        writeln!(f, "Rules: {}\nSeed {}\n", self.rules, self.seed)?;
        writeln!(
            f,
            "Shots for {} to win, on a seed that the search did not use",
            printable(&self.strategy)
        )?;
        f.write_str(&Table::new("placer,layouts,mean,95% interval", rows).render(Format::Table))
    }
}
