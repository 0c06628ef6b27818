//! The pairs of `compare`.

use super::{aligned, decimals, fixed, most_decimals, paper, range, ranking, summary};
use crate::base::text::{joined, printable};
use crate::experiments::compare::by_setting::ComparisonBySetting;
use crate::experiments::compare::{Comparison, Pair};
use crate::experiments::sweep::results::SETTING_COLUMNS;
use crate::formats::paper::with_interval;
use crate::formats::table::{Table, Value, row};
use crate::runner::results::setup::{NO_LAND, land_value};
use crate::runner::results::summary::{ADJUSTED_COLUMNS, Difference, Summary};
use std::collections::BTreeMap;
use std::fmt;

fn columns(is_adjusted: bool) -> String {
    let adjusted = if is_adjusted { format!(",{ADJUSTED_COLUMNS}") } else { String::new() };
    format!("a,b,difference,ci_low,ci_high,p,paired,a_faster{adjusted}")
}

fn listed<'a>(settings: impl IntoIterator<Item = (&'a str, String)>) -> String {
    joined(settings.into_iter().map(|(name, value)| format!("{name} {}", printable(&value))), ", ")
}

fn p_value(p: Option<f64>) -> Value {
    if p.is_some_and(|p| p < 1e-4) { Value::Number("<0.0001".into()) } else { fixed(p, 4) }
}

/// A table for a paper of the pairs of some comparisons, each with its setting if it has one.
fn pairs_for_paper<'a>(all: impl Iterator<Item = (&'a Comparison, Option<&'a str>)>) -> Table {
    let mut rows = Vec::new();
    for (comparison, setting) in all {
        for pair in &comparison.pairs {
            let [a, b] = comparison.names(pair);
            let [plain, adjusted] = [Some(pair.difference), pair.adjusted].map(paper::difference);
            rows.push(row![setting, a, b, plain, p_value(pair.p), adjusted]);
        }
    }
    let (plain, adjusted) = (with_interval("a less b"), with_interval("adjusted"));
    Table::new(&format!("setting,a,b,{plain},p (Holm),{adjusted}"), rows).without_empty_columns()
}

impl Comparison {
    /// The table for a paper: each pair's difference, rounded to its interval, and its p-value. A
    /// single strategy has its mean.
    pub fn paper_table(&self) -> Table {
        if self.pairs.is_empty() {
            return paper::means(&self.summaries);
        }
        let mut caption = String::from("Differences in mean shots to win");
        caption.extend(
            (!self.shared.is_empty()).then(|| format!(": {}", listed(self.shared.clone()))),
        );
        let paired = self.pairs.iter().filter(|pair| pair.difference.is_paired()).count();
        caption += &format!(". Paired game by game: {paired} of {}.", self.pairs.len());
        pairs_for_paper([(self, None)].into_iter()).with_caption(caption)
    }

    fn names(&self, pair: &Pair) -> [&str; 2] {
        [pair.a, pair.b].map(|index| self.summaries[index].name())
    }

    /// A row for each pair: `a,b,difference,ci_low,ci_high,p,paired,a_faster`. If any pair has
    /// an adjusted difference, `adjusted,adjusted_low,adjusted_high` follow.
    pub fn to_table(&self) -> Table {
        Table::new(&columns(self.is_adjusted()), self.rows(self.is_adjusted()))
    }

    fn is_adjusted(&self) -> bool {
        self.pairs.iter().any(|pair| pair.adjusted.is_some())
    }

    fn rows(&self, is_adjusted: bool) -> Vec<Vec<Value>> {
        let row = |pair: &Pair| {
            let [a, b] = self.names(pair);
            let Pair { difference, p, a_faster, .. } = *pair;
            let (low, high) = difference.interval().unzip();
            let mut row =
                row![a, b, difference.mean(), low, high, p, difference.is_paired(), a_faster];
            if is_adjusted {
                let (low, high) = pair.adjusted.and_then(|adjusted| adjusted.interval()).unzip();
                row.extend(row![pair.adjusted.map(|adjusted| adjusted.mean()), low, high]);
            }
            row
        };
        self.pairs.iter().map(row).collect()
    }

    /// `None` if no pair has an adjusted difference.
    fn adjusted_for_people(&self) -> Option<String> {
        let adjusted: Vec<_> =
            self.pairs.iter().filter_map(|pair| Some((pair, pair.adjusted?))).collect();
        let decimals = adjusted.iter().map(|(_, gap)| decimals(gap.interval())).max()?;
        let row = |(pair, gap): (&Pair, Difference)| {
            let [a, b] = self.names(pair);
            row![a, b, fixed(Some(gap.mean()), decimals), range(gap.interval(), decimals)]
        };
        Some(aligned("a,b,adjusted,95% interval", adjusted.into_iter().map(row)))
    }

    fn for_people(&self) -> String {
        let decimals = most_decimals(self.pairs.iter().map(|pair| pair.difference.interval()));
        let row = |pair: &Pair| {
            let [a, b] = self.names(pair);
            let Pair { difference, p, a_faster, .. } = *pair;
            let mean = fixed(Some(difference.mean()), decimals);
            let interval = range(difference.interval(), decimals);
            let paired = if difference.is_paired() { "yes" } else { "no" };
            row![a, b, mean, interval, p_value(p), paired, fixed(a_faster, 3)]
        };
        aligned("a,b,difference,95% interval,p (Holm),paired,a faster", self.pairs.iter().map(row))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.shared.is_empty() {
            writeln!(f, "All: {}\n", listed(self.shared.clone()))?;
        }
        self.write_tables(f)
    }
}

impl Comparison {
    fn write_tables(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&summary::without_settings(&self.summaries))?;
        if self.pairs.is_empty() {
            return Ok(());
        }
        write!(f, "\nThe mean of a minus the mean of b\n{}", self.for_people())?;
        if let Some(table) = self.adjusted_for_people() {
            write!(f, "\nThe same, with the luck taken out\n{table}")?;
        }
        // Bonferroni's bound, which is no looser than Holm's.
        let is_clear = |p: f64| p * (self.pairs.len() as f64) < 0.05;
        for pair in self.pairs.iter().filter(|pair| pair.p.is_none_or(|p| p >= 0.05)) {
            if !pair.adjusted.and_then(|adjusted| adjusted.p()).is_some_and(is_clear) {
                let names = printable(&self.names(pair).join(" and "));
                f.write_str(&ranking::doubt(&names, &pair.adjusted.unwrap_or(pair.difference)))?;
            }
        }
        Ok(())
    }
}

impl ComparisonBySetting {
    /// As [`Comparison::paper_table`], after a column that names the setting.
    pub fn paper_table(&self) -> Table {
        let caption = "Differences in mean shots to win, with p adjusted within each setting.";
        if self.settings.iter().all(|comparison| comparison.pairs.is_empty()) {
            let titled = |(comparison, title): (&Comparison, &String)| {
                let summary = comparison.summaries[0].clone();
                let name = if title.is_empty() {
                    summary.name.clone()
                } else {
                    format!("{} ({title})", summary.name)
                };
                Summary { name, ..summary }
            };
            return paper::means(&Vec::from_iter(
                self.settings.iter().zip(&self.titles).map(titled),
            ));
        }
        let titles =
            self.titles.iter().map(|title| Some(title.as_str()).filter(|title| !title.is_empty()));
        pairs_for_paper(self.settings.iter().zip(titles)).with_caption(caption.into())
    }

    /// A row for each pair of each setting: `board,fleet,touch,reveal,salvo,placer`, then the columns
    /// of [`Comparison::to_table`]. Where only a per-game file's `setup` tells settings apart, that
    /// follows. Where there is any `land`, that comes last.
    pub fn to_table(&self) -> Table {
        let is_adjusted = self.settings.iter().any(Comparison::is_adjusted);
        let has_setup = self.differing.contains(&"setup");
        let land_of = |values: &BTreeMap<&str, String>| {
            land_value(values.get("land").map_or(NO_LAND, String::as_str))
        };
        let has_land = self.values.iter().any(|values| land_of(values) != Value::Empty);
        let [first @ .., _] = SETTING_COLUMNS;
        let mut rows = Vec::new();
        for (comparison, values) in self.settings.iter().zip(&self.values) {
            let value = |name| Value::from(values.get(name).cloned());
            let mut last = Vec::from_iter(has_setup.then(|| value("setup")));
            last.extend(has_land.then(|| land_of(values)));
            let place = first.map(value);
            rows.extend(
                comparison.rows(is_adjusted).iter().map(|row| [&place[..], row, &last].concat()),
            );
        }
        let mut names = format!("{},{}", first.join(","), columns(is_adjusted));
        names.extend(has_setup.then_some(",setup"));
        names.extend(has_land.then_some(",land"));
        Table::new(&names, rows)
    }
}

impl fmt::Display for ComparisonBySetting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_shared = |setting: &&(&str, String)| {
            self.settings.iter().all(|other| other.shared.contains(setting))
        };
        let shared: Vec<_> = self.settings[0].shared.iter().filter(is_shared).cloned().collect();
        if !shared.is_empty() {
            writeln!(f, "All: {}", listed(shared))?;
        }
        writeln!(f, "Each setting is compared by itself, and p is adjusted within it.")?;
        for (comparison, title) in self.settings.iter().zip(&self.titles) {
            let has_title = !title.is_empty();
            if has_title || self.settings.len() > 1 {
                writeln!(f, "\n== {} ==", if has_title { title } else { "setting not given" })?;
            }
            comparison.write_tables(f)?;
        }
        Ok(())
    }
}
