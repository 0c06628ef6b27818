//! The part of a page about a run or a sweep.

use super::axis::Axis;
use super::bots::{self, Bot};
use super::elements::{element, table};
use super::svg::{self, Dot, Heading, Line, Point};
use super::trends;
use crate::experiments::contest::details::FORFEITS;
use crate::experiments::sweep::results::{SweepResults, fields_of};
use crate::formats::table::{Table, Value, row};
use crate::report::settings::{named, provenance, shared, varied};
use crate::report::{fixed, ranking};
use crate::runner::results::Results;
use crate::runner::results::summary::Summary;

pub(super) fn run(results: &Results, program: &str) -> String {
    let mut page = table(&results.paper_table());
    page += &table(&spread(&results.summaries()));
    page += &figures(results);
    page += &trends::figures(&[results]).0;
    page + &bots::section(&bots_of(results, ""), "", program)
}

pub(super) fn sweep(sweep: &SweepResults, program: &str) -> String {
    let runs = Vec::from_iter(sweep.runs().filter(|run| run.games() > 0));
    let mut page = table(&sweep.paper_table());
    let (trends, are_some_left_out) = trends::figures(&runs);
    page += &trends;
    if are_some_left_out {
        page +=
            &element("p", "There are too many settings to draw them all. The table has the rest.");
    }
    if let [only] = runs[..] {
        page += &figures(only);
    }
    let varied = varied(&Vec::from_iter(runs.iter().map(|run| fields_of(run))));
    let bots = runs.iter().flat_map(|run| bots_of(run, &named(&fields_of(run), &varied)));
    page + &bots::section(&Vec::from_iter(bots), "", program)
}

/// The strategies that are bots or have forfeited, each named with any `setting`.
fn bots_of<'a>(run: &'a Results, setting: &str) -> Vec<Bot<'a>> {
    let mut bots = Vec::new();
    for (index, (id, counts)) in run.ids().zip(&run.tally.counts).enumerate() {
        let games = |outcome| {
            let scores = counts.by_score.iter().filter(|(score, _)| score.outcome() == outcome);
            scores.map(|(_, games)| games).sum()
        };
        let name =
            if setting.is_empty() { id.name.clone() } else { format!("{} ({setting})", id.name) };
        let (faults, record) = (Some(FORFEITS.map(games)), run.bots.get(&index));
        if bots::is_bot(id) || counts.forfeits() > 0 {
            bots.push(Bot { name, faults, record, disqualification: None });
        }
    }
    bots
}

fn spread(summaries: &[Summary]) -> Table {
    let rows = summaries.iter().map(|summary| {
        let percentiles =
            [0, 50, 90, 99, 100].map(|percent| Value::from(summary.percentile(percent)));
        [row![summary.name(), fixed(summary.sd(), 2)], percentiles.into()].concat()
    });
    Table::new("strategy,sd,min,median,p90,p99,max", rows)
        .with_caption("The spread of single games.".into())
}

/// The means of a run, its distributions, and the games that are won by each shot.
fn figures(run: &Results) -> String {
    let summaries = run.summaries();
    let fields = [fields_of(run)];
    let notes = |is_adjusted| {
        format!("{}; {}", named(&fields[0], &shared(&fields)), provenance(&[run], is_adjusted))
    };
    let dot = |summary: &Summary| {
        let (mean, name) = (summary.best_estimate()?, summary.name());
        Some(Dot {
            label: name.into(),
            strategy: name.into(),
            value: mean.value,
            interval: mean.interval(),
        })
    };
    let dots = Vec::from_iter(ranking::ranked(&summaries).filter_map(dot));
    if dots.is_empty() {
        return String::new();
    }
    let heading = Heading { title: "Mean shots to win", notes: &notes(run.tally.is_adjusted()) };
    let mut page = svg::dots(heading, "shots, with the 95% interval", &dots);

    let shots = summaries.iter().flat_map(Summary::distribution).map(|(shots, _)| shots.into());
    let axis = Axis::of_numbers("shots", shots);
    for (title, is_cumulative) in
        [("Games by shots to win", false), ("Games won by each shot", true)]
    {
        let line = |summary: &Summary| Line {
            label: summary.name().into(),
            strategy: summary.name().into(),
            points: curve(summary, is_cumulative),
        };
        let lines = Vec::from_iter(summaries.iter().map(line));
        page += &svg::lines(Heading { title, notes: &notes(false) }, &axis, "% of games", &lines);
    }
    page
}

/// The percent of games with each number of shots, or that were won with at most so many.
fn curve(summary: &Summary, is_cumulative: bool) -> Vec<Point> {
    let mut games = std::collections::BTreeMap::from_iter(summary.distribution());
    let (fewest, most) = summary.percentile(0).zip(summary.percentile(100)).unwrap_or((1, 0));
    for shots in (fewest..=most).step_by(summary.volley_size.unwrap_or(1)) {
        games.entry(shots).or_default();
    }
    let point = |(shots, games): (u32, u64)| {
        let won = summary.share_within(shots).filter(|_| is_cumulative);
        let share = won.unwrap_or(games as f64 / summary.games() as f64);
        Point { x: shots.into(), y: 100.0 * share, interval: None }
    };
    games.into_iter().map(point).collect()
}
