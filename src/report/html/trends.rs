//! Figures of how the means move with a setting, or with a strategy's parameter.

use super::axis::Axis;
use super::svg::{self, Heading, Interval, Line, Point};
use crate::base::text::joined;
use crate::experiments::sweep::results::{SETTING_COLUMNS, fields_of};
use crate::report::gaps::{Entry, entries, reference_of};
use crate::report::settings::{distinct, named, provenance, shared, varied};
use crate::rules::PRESETS;
use crate::runner::results::Results;
use crate::strategies::registry::BuiltIn;

/// The table has what more figures would show.
const MOST_FIGURES: usize = 48;

/// What a figure has on its upright axis.
#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Mean,
    Gap,
}

impl Quantity {
    fn of(self, entry: &Entry) -> Option<(f64, Interval)> {
        match (self, entry.gap) {
            (Quantity::Mean, _) => entry.mean(),
            (Quantity::Gap, Some(gap)) => Some((gap.mean(), gap.interval())),
            (Quantity::Gap, None) => entry.rank.map(|_| (0.0, None)),
        }
    }
}

/// What is to be drawn of one strategy in one run.
struct Mark {
    line: String,
    /// Its value on the level axis. With none, its line runs right across.
    value: Option<String>,
    height: (f64, Interval),
}

/// Some runs that share a figure.
struct Panel<'a> {
    runs: &'a [&'a Results],
    /// What its level axis shows.
    key: &'a str,
}

/// A name such as `density:hit=4` without the parameter `key`, and the value of that. A built-in
/// strategy that does not name one has its default.
fn split_parameter(name: &str, key: &str) -> (String, Option<String>) {
    let mut parts = Vec::from_iter(name.split(':'));
    let is_it = |part: &&str| part.split_once('=').is_some_and(|(other, _)| other == key);
    let place = parts.iter().skip(1).position(is_it);
    let value = place.map(|place| parts.remove(place + 1)[key.len() + 1..].to_owned());
    let default = || {
        let built_in = BuiltIn::all().iter().find(|built_in| built_in.name == parts[0])?;
        built_in.parameters.iter().find(|parameter| parameter.name() == key)?.start()
    };
    (parts.join(":"), value.or_else(|| default().map(|value| value.to_string())))
}

/// The parameters in which some strategies of a run differ, and in nothing else.
fn varied_parameters(run: &Results) -> Vec<&str> {
    let names = Vec::from_iter(run.ids().map(|id| id.name.as_str()));
    let parts = names.iter().flat_map(|name| name.split(':').skip(1));
    let mut keys = distinct(parts.filter_map(|part| Some(part.split_once('=')?.0)));
    keys.retain(|key| {
        let split = names.iter().map(|name| split_parameter(name, key));
        let rests = Vec::from_iter(split.filter_map(|(rest, value)| value.and(Some(rest))));
        distinct(&rests).len() < rests.len()
    });
    keys
}

impl Panel<'_> {
    /// `place` gives the line and the value of a run's strategy.
    fn draw(
        &self,
        quantity: Quantity,
        place: impl Fn(&Results, &str) -> (String, Option<String>),
    ) -> String {
        let mut marks = Vec::new();
        for run in self.runs {
            for entry in entries(run, None) {
                let (line, value) = place(run, entry.summary.name());
                marks.extend(quantity.of(&entry).map(|height| Mark { line, value, height }));
            }
        }
        let values = distinct(marks.iter().filter_map(|mark| mark.value.as_deref()));
        let axis = Axis::of_values(self.key, &values);
        let line_of = |(name, is_level): (&String, bool)| {
            let mut points = Vec::new();
            for mark in
                marks.iter().filter(|mark| mark.line == *name && mark.value.is_none() == is_level)
            {
                let ticks = axis
                    .ticks
                    .iter()
                    .filter(|(_, label)| is_level || mark.value.as_ref() == Some(label));
                let (y, interval) = mark.height;
                points.extend(ticks.map(|&(x, _)| Point { x, y, interval }));
            }
            let has_twin =
                is_level && marks.iter().any(|mark| mark.line == *name && mark.value.is_some());
            let label = if has_twin { format!("{name} (default)") } else { name.clone() };
            Line { label, strategy: name.clone(), points }
        };
        let names = distinct(marks.iter().map(|mark| (&mark.line, mark.value.is_none())));
        let lines = Vec::from_iter(names.into_iter().map(line_of));

        let first = self.runs[0];
        let (what, y_title, is_adjusted) = match quantity {
            Quantity::Mean => ("Mean shots to win".into(), "shots", first.tally.is_adjusted()),
            Quantity::Gap => {
                (format!("Gap to {}", reference_of(first)), "shots more", first.ranks_by_adjusted())
            }
        };
        let fields = Vec::from_iter(self.runs.iter().map(|run| fields_of(run)));
        let title = format!("{what}, by {}", self.key);
        let notes = format!(
            "{}; {}",
            named(&fields[0], &shared(&fields)),
            provenance(self.runs, is_adjusted)
        );
        let y_title = format!("{y_title}, with the 95% interval");
        svg::lines(Heading { title: &title, notes: &notes }, &axis, &y_title, &lines)
    }
}

/// The runs in groups that are each to share a figure, and what goes on the level axis: the setting
/// with the most values, or `None` for all that is varied, where that changes together as presets do.
fn groups_of<'a>(runs: &[&'a Results]) -> (Vec<Vec<&'a Results>>, Option<usize>) {
    let fields = Vec::from_iter(runs.iter().map(|run| fields_of(run)));
    let count = |&column: &usize| distinct(fields.iter().map(|values| &values[column])).len();
    let Some(column) = varied(&fields).into_iter().rev().max_by_key(count) else {
        return (Vec::new(), None);
    };
    let others = |run: &Results| {
        let mut values = fields_of(run);
        values[column].clear();
        values
    };
    let all_others = Vec::from_iter(runs.iter().map(|run| others(run)));
    let group = |wanted| {
        let members = runs.iter().zip(&all_others).filter(|&(_, values)| values == wanted);
        Vec::from_iter(members.map(|(&run, _)| run))
    };
    let groups = Vec::from_iter(distinct(&all_others).into_iter().map(group));
    if groups.len() == runs.len() { (vec![runs.to_vec()], None) } else { (groups, Some(column)) }
}

/// The name of a run's preset if that says it all, and else its values that are `varied`.
fn whole_setting(run: &Results, varied: &[usize]) -> String {
    let is_placer_varied = varied.iter().any(|&column| SETTING_COLUMNS[column] == "placer");
    let preset =
        PRESETS.iter().find(|preset| !is_placer_varied && preset.rules().solo() == *run.rules());
    let values = || joined(varied.iter().map(|&column| fields_of(run)[column].clone()), " ");
    preset.map_or_else(values, |preset| preset.name.into())
}

/// The figures of some runs, which are the settings of one sweep. It says whether any are left out.
pub(super) fn figures(runs: &[&Results]) -> (String, bool) {
    let (groups, column) = groups_of(runs);
    let varied = varied(&Vec::from_iter(runs.iter().map(|run| fields_of(run))));
    let value_of = |run: &Results| match column {
        Some(column) => fields_of(run)[column].clone(),
        None => whole_setting(run, &varied),
    };
    let key = column.map_or("setting", |column| SETTING_COLUMNS[column]);
    let mut drawings: Vec<Box<dyn Fn() -> String>> = Vec::new();
    for runs in &groups {
        let quantities = if runs[0].strategies.len() > 1 { 2 } else { 1 };
        for quantity in [Quantity::Mean, Quantity::Gap].into_iter().take(quantities) {
            let place = |run: &Results, name: &str| (name.into(), Some(value_of(run)));
            drawings.push(Box::new(move || Panel { runs, key }.draw(quantity, place)));
        }
    }
    let for_settings = drawings.len();
    for runs in runs.chunks(1) {
        for key in varied_parameters(runs[0]) {
            let place = move |_: &Results, name: &str| split_parameter(name, key);
            drawings.push(Box::new(move || Panel { runs, key }.draw(Quantity::Mean, place)));
        }
    }
    // Those with a parameter on the axis come first.
    drawings.rotate_left(for_settings);
    (drawings.iter().take(MOST_FIGURES).map(|draw| draw()).collect(), drawings.len() > MOST_FIGURES)
}
