//! The pairs of `compare`.

use super::{decimals, fixed, range, ranking, summary};
use crate::base::text::{joined, printable};
use crate::io::table::{Format, Table, Value, row};
use crate::lab::compare::{Comparison, Pair};
use std::fmt;

impl Comparison {
    fn names(&self, pair: &Pair) -> [&str; 2] {
        [pair.a, pair.b].map(|index| self.summaries[index].name())
    }

    /// A row for each pair: `a,b,difference,ci_low,ci_high,p,paired,a_faster`.
    pub fn to_table(&self) -> Table {
        let row = |pair: &Pair| {
            let [a, b] = self.names(pair);
            let Pair { difference, p, a_faster, .. } = *pair;
            let (low, high) = difference.interval().unzip();
            row![a, b, difference.mean(), low, high, p, difference.is_paired(), a_faster]
        };
        Table::new("a,b,difference,ci_low,ci_high,p,paired,a_faster", self.pairs.iter().map(row))
    }

    fn for_people(&self) -> Table {
        let decimals =
            self.pairs.iter().map(|pair| decimals(pair.difference.interval())).max().unwrap_or(2);
        let row = |pair: &Pair| {
            let [a, b] = self.names(pair);
            let Pair { difference, p, a_faster, .. } = *pair;
            let mean = fixed(Some(difference.mean()), decimals);
            let interval = range(difference.interval(), decimals);
            let p = if p.is_some_and(|p| p < 1e-4) {
                Value::Number("<0.0001".into())
            } else {
                fixed(p, 4)
            };
            let paired = if difference.is_paired() { "yes" } else { "no" };
            row![a, b, mean, interval, p, paired, fixed(a_faster, 3)]
        };
        Table::new(
            "a,b,difference,95% interval,p (Holm),paired,a faster",
            self.pairs.iter().map(row),
        )
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.shared.is_empty() {
            let settings =
                self.shared.iter().map(|(name, value)| format!("{name} {}", printable(value)));
            writeln!(f, "All: {}\n", joined(settings, ", "))?;
        }
        f.write_str(&summary::without_settings(&self.summaries))?;
        if self.pairs.is_empty() {
            return Ok(());
        }
        write!(f, "\nThe mean of a less that of b\n{}", self.for_people().render(Format::Table))?;
        for pair in self.pairs.iter().filter(|pair| pair.p.is_none_or(|p| p >= 0.05)) {
            let names = printable(&self.names(pair).join(" and "));
            f.write_str(&ranking::doubt(&names, &pair.difference))?;
        }
        Ok(())
    }
}
