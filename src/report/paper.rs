//! The short tables of runs and sweeps, as a paper would print them.

use super::gaps::{Entry, entries, reference_of};
use super::settings::{named, provenance, shared, varied};
use super::sweep::note;
use super::{decimals, fixed, in_percent};
use crate::base::message::Mention;
use crate::base::text::{joined, printable};
use crate::experiments::merge::Merged;
use crate::experiments::sweep::results::{Combination, SETTING_COLUMNS, SweepResults, fields_of};
use crate::formats::paper::{estimate, with_interval};
use crate::formats::table::{Table, Value, row};
use crate::runner::results::Results;
use crate::runner::results::summary::{Difference, Summary};

const MOST_DECIMALS_OF_VOLLEYS: usize = 4;

pub(super) fn difference(difference: Option<Difference>) -> Value {
    difference.map(|difference| estimate(difference.mean(), difference.interval())).into()
}

/// The rows of a table of strategies, which `all` are to be in.
struct Rows<'a> {
    all: &'a [Summary],
    rows: Vec<Vec<Value>>,
}

impl Rows<'_> {
    /// `place` has the values that come before the strategy.
    fn add(&mut self, place: &[Value], Entry { summary, gap, change, .. }: &Entry) {
        let mean = summary.best_estimate();
        let volley_decimals = decimals(summary.interval()).min(MOST_DECIMALS_OF_VOLLEYS);
        let within = |shots| {
            let interval = summary.interval_within(shots).map(in_percent);
            Some(estimate(100.0 * summary.share_within(shots)?, interval))
        };
        let values = row![
            summary.name(),
            self.all.iter().any(|other| other.games() != summary.games()).then(|| summary.games()),
            mean.map(|mean| estimate(mean.value, mean.interval())),
            difference(*gap),
            difference(*change),
            summary.volleys().map(|volleys| fixed(Some(volleys), volley_decimals)),
            summary.within.and_then(within),
            self.all.iter().any(|other| other.forfeits() > 0).then(|| summary.forfeits()),
        ];
        self.rows.push([place, &values].concat());
    }

    fn table(mut self, place: &[&str], reference: &str) -> Table {
        let is_adjusted = self.all.iter().any(|summary| summary.luck.is_some());
        let limit = self.all.first().and_then(|summary| summary.within).unwrap_or_default();
        let mut columns = Vec::from_iter(place.iter().map(|&name| name.to_owned()));
        columns.extend([
            "strategy".into(),
            "games".into(),
            with_interval(if is_adjusted { "adjusted mean" } else { "mean" }),
            with_interval(&format!("gap to {reference}")),
            with_interval("change"),
            "volleys".into(),
            with_interval(&format!("% within {limit}")),
            "forfeits".into(),
        ]);
        self.rows.iter_mut().for_each(|row| row.resize(columns.len(), Value::Empty));
        Table::with_columns(columns, self.rows).without_empty_columns()
    }
}

/// The means of strategies that need not be of one run.
pub(super) fn means(all: &[Summary]) -> Table {
    let mut rows = Rows { all, rows: Vec::new() };
    for summary in all {
        rows.add(&[], &Entry { summary: summary.clone(), rank: None, gap: None, change: None });
    }
    rows.table(&[], "")
}

/// What a table of some `runs` shows, given the `setting` that they share.
fn caption(runs: &[&Results], setting: &str) -> String {
    let is_adjusted = runs.iter().any(|run| run.tally.is_adjusted());
    let mut text = format!("Shots to win: {setting}; {}.", provenance(runs, is_adjusted));
    if let Some(first) = runs.first().filter(|first| first.strategies.len() > 1) {
        let is_paired = runs.iter().all(|run| run.tally.paired(0, 1).is_some());
        text += match (first.was_stopped(), is_paired) {
            (true, _) if first.until.margin.is_none() => {
                " The run stopped once decided, so its file gives the gaps no interval."
            }
            (true, _) => " The gaps are of plain scores, with sequential intervals.",
            (false, true) => " The gaps are paired game by game.",
            (false, false) => {
                " The gaps are unpaired, for a run's results file keeps no single games."
            }
        };
    }
    text
}

impl Results {
    /// The table for a paper, which the command prints as Markdown or LaTeX: each strategy's mean
    /// and gap, rounded to their intervals. The mean is adjusted if the run was.
    ///
    /// ```
    /// use battlesim::{Format, Rules, Run};
    ///
    /// let results = Run::new(Rules::default()).strategy("hunt".parse()?).games(1000).play()?;
    /// assert!(results.paper_table().render(Format::Latex).contains(r" $\pm$ "));
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn paper_table(&self) -> Table {
        let mut rows = Rows { all: &self.summaries(), rows: Vec::new() };
        entries(self, None).iter().for_each(|entry| rows.add(&[], entry));
        let fields = [fields_of(self)];
        let mut caption = caption(&[self], &named(&fields[0], &shared(&fields)));
        caption.extend((!self.is_finished()).then_some(" The run is unfinished."));
        caption.extend(self.caveat().map(|caveat| format!(" {caveat}")));
        rows.table(&[], reference_of(self)).with_caption(caption)
    }
}

impl SweepResults {
    /// As [`Results::paper_table`], after a column for each setting that is varied.
    pub fn paper_table(&self) -> Table {
        let fields = Vec::from_iter(self.settings.iter().map(Combination::fields));
        let varied = varied(&fields);
        let runs = Vec::from_iter(self.runs());
        let all = Vec::from_iter(self.runs().flat_map(Results::summaries));
        let mut rows = Rows { all: &all, rows: Vec::new() };
        let mut notes = Vec::new();
        for ((setting, values), origin) in self.settings.iter().zip(&fields).zip(self.origins()) {
            let place = Vec::from_iter(varied.iter().map(|&index| values[index].as_str().into()));
            match setting.results() {
                Some(run) => entries(run, origin).iter().for_each(|entry| rows.add(&place, entry)),
                None => rows.rows.push([place, row!["(cannot be played)"]].concat()),
            }
            notes.extend(
                note(setting, &Mention::to_string).map(|note| (named(values, &varied), note)),
            );
        }

        let mut caption = caption(&runs, &named(&fields[0], &shared(&fields)));
        caption.extend(self.meaning_of_change().map(|meaning| format!(" {meaning}")));
        for alike in notes.chunk_by(|a, b| a.1 == b.1) {
            let places = joined(alike.iter().map(|(place, _)| place), " and ");
            let places = if alike.len() == fields.len() { "every setting" } else { &places };
            caption += &format!(" For {places}: {}.", printable(alike[0].1.trim_end_matches('.')));
        }
        let place = Vec::from_iter(varied.iter().map(|&index| SETTING_COLUMNS[index]));
        rows.table(&place, runs.first().map_or("", |run| reference_of(run))).with_caption(caption)
    }
}

impl Merged {
    /// As [`Results::paper_table`].
    pub fn paper_table(&self) -> Table {
        match self {
            Merged::Results(results) => results.paper_table(),
            Merged::Sweep(sweep) => sweep.paper_table(),
            Merged::Games(summaries) => means(summaries),
        }
    }
}
