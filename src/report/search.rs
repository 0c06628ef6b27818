//! What `tune`, `train` and `hide` found.

use super::{adjusted, aligned, decimals, fixed, in_shots, range, summary};
use crate::base::text::{grouped, printable};
use crate::experiments::search::hide::{Cost, HiddenLayouts};
use crate::experiments::search::train::Training;
use crate::experiments::search::tune::Tuning;
use crate::formats::table::{Table, row};
use crate::rules::Symmetry;
use crate::runner::results::Results;
use crate::runner::results::summary::{ADJUSTED_COLUMNS, Difference, adjusted_values};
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
        let start = printable(&self.start_name);
        writeln!(f, "Start: {start}, placer {}, seed {}\n", self.placer, results.seed())?;
        write_held_out(f, results)?;
        write_gain(f, "Gain", self.gain())?;
        write_doubt(f, self.gain())
    }
}

fn write_held_out(f: &mut fmt::Formatter, results: &Results) -> fmt::Result {
    writeln!(f, "Shots to win, on {} layouts that the search never saw", grouped(results.games()))?;
    let summaries = results.summaries();
    let plain = summary::for_people(&summaries, false);
    writeln!(f, "{plain}{}", adjusted::render(&summaries))
}

fn write_gain(f: &mut fmt::Formatter, title: &str, gain: Difference) -> fmt::Result {
    writeln!(f, "{title}: {}.", in_shots(gain.mean(), gain.interval()))
}

fn write_doubt(f: &mut fmt::Formatter, gain: Difference) -> fmt::Result {
    match gain.interval() {
        Some((low, _)) if low > 0.0 => Ok(()),
        Some((_, high)) if high < 0.0 => {
            writeln!(f, "That is a loss: keep the start, or try more games.")
        }
        _ => writeln!(f, "That is no proof of a gain: try more games, or keep the start."),
    }
}

impl Training {
    /// A row each for `tuned` and `start`, with what the trained weights gain on it:
    /// `against,games,gain,ci_low,ci_high`, then their own `adjusted,adjusted_low,adjusted_high`.
    pub fn to_table(&self) -> Table {
        let trained = &self.results().summaries()[2];
        let rows = [("tuned", self.gain_on_tuned()), ("start", self.gain())].map(|(name, gain)| {
            let (low, high) = gain.interval().unzip();
            let mut row = row![name, trained.games(), gain.mean(), low, high];
            row.extend(adjusted_values(trained));
            row
        });
        Table::new(&format!("against,games,gain,ci_low,ci_high,{ADJUSTED_COLUMNS}"), rows)
    }
}

impl fmt::Display for Training {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let results = self.results();
        writeln!(f, "Rules: {}", results.rules())?;
        writeln!(f, "Placer {}, seed {}\n", results.placer(), results.seed())?;
        write_held_out(f, results)?;
        write_gain(f, "Gain on tuned", self.gain_on_tuned())?;
        write_gain(f, "Gain on the start", self.gain())?;
        if self.keeps_start {
            return writeln!(f, "That is no gain, so the start is kept; try more games.");
        }
        write_doubt(f, self.gain())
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
        let rows = self.costs().map(|(name, Cost { layouts, mean, interval })| {
            row![name, layouts, fixed(Some(mean), decimals), range(interval, decimals)]
        });
        let strategy = printable(&self.strategy);
        writeln!(f, "Rules: {}\nSeed {}\n", self.rules, self.seed)?;
        writeln!(f, "Shots for {strategy} to win, on a seed that the search did not use")?;
        f.write_str(&aligned("placer,layouts,mean,95% interval", rows))?;
        if Symmetry::all(&self.rules).len() == 1 {
            writeln!(
                f,
                "\nThe land leaves the board no symmetry, so the layouts lie as they were searched.\n\
                 They may owe their cost to one fixed order of shots."
            )?;
        }
        Ok(())
    }
}
