//! The pairs of `compare`.

use super::{decimals, fixed, range, ranking, summary};
use crate::base::text::{joined, printable};
use crate::io::table::{Format, Table, Value, row};
use crate::lab::compare::{Comparison, Pair};

pub(crate) fn render(comparison: &Comparison, format: Format) -> String {
    let Comparison { summaries, shared, pairs, .. } = comparison;
    let names = |pair: &Pair| row![summaries[pair.a].name(), summaries[pair.b].name()];
    if format != Format::Table {
        let row = |pair: &Pair| {
            let Pair { difference, p, a_faster, .. } = *pair;
            let (low, high) = difference.interval().unzip();
            [names(pair), row![difference.mean(), low, high, p, difference.is_paired(), a_faster]]
                .concat()
        };
        return Table::new(
            "a,b,difference,ci_low,ci_high,p,paired,a_faster",
            pairs.iter().map(row),
        )
        .render(format);
    }
    let settings =
        joined(shared.iter().map(|(name, value)| format!("{name} {}", printable(value))), ", ");
    let mut text = if shared.is_empty() { String::new() } else { format!("All: {settings}\n\n") };
    text += &summary::rows(summaries, format);
    if pairs.is_empty() {
        return text;
    }
    let decimals = pairs.iter().map(|pair| decimals(pair.difference.interval())).max().unwrap_or(2);
    let row = |pair: &Pair| {
        let Pair { difference, p, a_faster, .. } = *pair;
        let (mean, interval) =
            (fixed(Some(difference.mean()), decimals), range(difference.interval(), decimals));
        let p =
            if p.is_some_and(|p| p < 1e-4) { Value::Number("<0.0001".into()) } else { fixed(p, 4) };
        let paired = if difference.is_paired() { "yes" } else { "no" };
        [names(pair), row![mean, interval, p, paired, fixed(a_faster, 3)]].concat()
    };
    let table =
        Table::new("a,b,difference,95% interval,p (Holm),paired,a faster", pairs.iter().map(row));
    text += &format!("\nThe mean of a less that of b\n{}", table.render(Format::Table));
    for pair in pairs.iter().filter(|pair| pair.p.is_none_or(|p| p >= 0.05)) {
        let names = format!("{} and {}", summaries[pair.a].name(), summaries[pair.b].name());
        text += &ranking::doubt(&printable(&names), &pair.difference);
    }
    text
}
