//! What the experiments give.

use crate::call::Call;
use crate::errors::{InputError, guarded};
use crate::pickling::{Reduced, from_json, reduced, to_json};
use crate::rules::Rules;
use battlesim::{HtmlReport, Table, Value};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use std::path::PathBuf;

/// The text that the command shows to people, and the tables of its other formats.
#[pyclass(frozen, module = "_battlesim.native")]
#[derive(Clone)]
pub struct Report {
    text: String,
    table: Table,
    /// Where the table for a paper is more than the other one rounded.
    paper: Option<Table>,
}

impl Report {
    pub fn new(text: impl ToString, table: Table) -> Report {
        Report { text: text.to_string(), table, paper: None }
    }

    pub fn with_paper(self, table: Table) -> Report {
        Report { paper: Some(table), ..self }
    }

    fn paper(&self) -> Table {
        self.paper.clone().unwrap_or_else(|| self.table.for_paper())
    }
}

/// A [`Value`] in a pickle, where an empty one is `None`.
#[derive(FromPyObject, IntoPyObject)]
enum PickledValue {
    Bool(bool),
    Float(f64),
    Text(String),
    /// The tuple tells its digits from text.
    Number((String,)),
}

fn pickled(value: &Value) -> Option<PickledValue> {
    match value.clone() {
        Value::Bool(truth) => Some(PickledValue::Bool(truth)),
        Value::Float(number) => Some(PickledValue::Float(number)),
        Value::Text(text) => Some(PickledValue::Text(text)),
        Value::Number(digits) => Some(PickledValue::Number((digits,))),
        _ => None,
    }
}

fn unpickled(value: Option<PickledValue>) -> Value {
    match value {
        Some(PickledValue::Bool(truth)) => Value::Bool(truth),
        Some(PickledValue::Float(number)) => Value::Float(number),
        Some(PickledValue::Text(text)) => Value::Text(text),
        Some(PickledValue::Number((digits,))) => Value::Number(digits),
        None => Value::Empty,
    }
}

/// The columns, the rows and the caption.
type PickledTable = (Vec<String>, Vec<Vec<Option<PickledValue>>>, Option<String>);

fn pickled_table(table: &Table) -> PickledTable {
    let rows = table.rows().iter().map(|row| row.iter().map(pickled).collect());
    (table.columns().into(), rows.collect(), table.caption().map(String::from))
}

fn unpickled_table((columns, rows, caption): PickledTable) -> Table {
    let rows = rows.into_iter().map(|row| row.into_iter().map(unpickled).collect());
    caption.into_iter().fold(Table::with_columns(columns, rows.collect()), Table::with_caption)
}

#[pymethods]
impl Report {
    #[staticmethod]
    fn restore(text: String, table: PickledTable, paper: Option<PickledTable>) -> Report {
        Report { text, table: unpickled_table(table), paper: paper.map(unpickled_table) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let paper = self.paper.as_ref().map(pickled_table);
        reduced::<Report>(py, (&self.text, pickled_table(&self.table), paper))
    }

    /// The table for a paper as JSON, and its caption.
    fn short(&self) -> (String, Option<String>) {
        let table = self.paper();
        (table.render(battlesim::Format::Json), table.caption().map(String::from))
    }

    fn render(&self, format: &str) -> PyResult<String> {
        guarded(|| {
            Ok(match format.parse()? {
                battlesim::Format::Table => self.text.clone(),
                format if battlesim::Format::is_for_paper(format) => self.paper().render(format),
                format => self.table.render(format),
            })
        })
    }
}

/// The mean, its interval, p, and whether it is paired.
type Difference = (f64, Option<(f64, f64)>, Option<f64>, bool);

fn parts_of(difference: battlesim::Difference) -> Difference {
    (difference.mean(), difference.interval(), difference.p(), difference.is_paired())
}

#[pyclass(frozen, module = "_battlesim.native")]
pub struct Results(pub battlesim::Results);

#[pymethods]
impl Results {
    #[staticmethod]
    fn restore(text: &str) -> PyResult<Results> {
        from_json(text).map(Results)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Results>(py, (to_json(&self.0),))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Results> {
        Call::default().make(py, |_| battlesim::Results::load(path).map(Results))
    }

    fn save(&self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        py.detach(|| guarded(|| if overwrite { self.0.save_over(path) } else { self.0.save(path) }))
    }

    fn to_csv(&self) -> String {
        self.0.to_csv()
    }

    fn report(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(&self.0, self.0.to_table()).with_paper(self.0.paper_table())))
    }

    fn within(&self, limit: u32) -> Results {
        Results(self.0.clone().within(limit))
    }

    fn baseline(&self, name: &str) -> PyResult<Results> {
        guarded(|| self.0.clone().baseline(name).map(Results))
    }

    /// As `difference`, for how much larger that is here than in the `other` results.
    fn change(&self, other: &Results, a: &str, b: &str) -> PyResult<Difference> {
        let lack = || InputError::new_err(format!("both results need games of '{a}' and '{b}'"));
        self.0.change(&other.0, a, b).map(parts_of).ok_or_else(lack)
    }

    fn rules(&self) -> Rules {
        Rules(self.0.rules().clone())
    }

    /// The games, the seed, the placer, and whether the run is finished and has missed its goal.
    fn facts(&self) -> (u64, u64, &str, bool, bool) {
        let Results(results) = self;
        (
            results.games(),
            results.seed(),
            results.placer(),
            results.is_finished(),
            results.missed_goal(),
        )
    }

    /// Each strategy's name, its games by their shots, and its worst game.
    #[allow(clippy::type_complexity)]
    fn strategies(&self) -> Vec<(String, Vec<(u32, u64)>, Option<u64>)> {
        let summaries = self.0.summaries().into_iter();
        summaries
            .map(|summary| {
                (summary.name().into(), summary.distribution().collect(), summary.worst_game())
            })
            .collect()
    }

    fn difference(&self, a: &str, b: &str, adjusted: Option<bool>) -> PyResult<Difference> {
        let found = match adjusted {
            None => self.0.difference(a, b),
            Some(true) => self.0.adjusted_difference(a, b),
            Some(false) => self.0.plain_difference(a, b),
        };
        let Some(found) = found else {
            let games = if adjusted == Some(true) { "adjusted games" } else { "games" };
            return Err(InputError::new_err(format!("there are no {games} of '{a}' and '{b}'")));
        };
        Ok(parts_of(found))
    }

    /// Games by strategies, if they were kept.
    fn shots<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<i32>>>> {
        let summaries = self.0.summaries();
        let columns: Option<Vec<_>> =
            summaries.iter().map(|summary| self.0.scores(summary.name())).collect();
        let Some(columns) = columns else { return Ok(None) };
        let games = self.0.games() as usize;
        let mut shots = Vec::with_capacity(games * columns.len());
        for game in 0..games {
            shots.extend(columns.iter().map(|scores| i32::from(scores[game].shots())));
        }
        shots.into_pyarray(py).reshape([games, columns.len()]).map(Some)
    }
}

#[pyclass(frozen, module = "_battlesim.native")]
pub struct SweepResults(pub battlesim::SweepResults);

#[pymethods]
impl SweepResults {
    #[staticmethod]
    fn restore(text: &str) -> PyResult<SweepResults> {
        from_json(text).map(SweepResults)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<SweepResults>(py, (to_json(&self.0),))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<SweepResults> {
        Call::default().make(py, |_| battlesim::SweepResults::load(path).map(SweepResults))
    }

    fn save(&self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        py.detach(|| guarded(|| if overwrite { self.0.save_over(path) } else { self.0.save(path) }))
    }

    fn to_csv(&self) -> String {
        self.0.to_csv()
    }

    fn report(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(&self.0, self.0.to_table()).with_paper(self.0.paper_table())))
    }

    fn within(&self, limit: u32) -> SweepResults {
        SweepResults(self.0.clone().within(limit))
    }

    fn baseline(&self, name: &str) -> PyResult<SweepResults> {
        guarded(|| self.0.clone().baseline(name).map(SweepResults))
    }

    fn change(&self, key: &str) -> PyResult<SweepResults> {
        guarded(|| self.0.clone().change(key).map(SweepResults))
    }

    fn runs(&self) -> Vec<Results> {
        self.0.runs().cloned().map(Results).collect()
    }
}

#[pyclass(frozen, module = "_battlesim.native")]
pub struct Standings(pub battlesim::Standings);

#[pymethods]
impl Standings {
    #[staticmethod]
    fn restore(text: &str) -> PyResult<Standings> {
        from_json(text).map(Standings)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Standings>(py, (to_json(&self.0),))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Standings> {
        Call::default().make(py, |_| battlesim::Standings::load(path).map(Standings))
    }

    fn save(&self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        py.detach(|| guarded(|| if overwrite { self.0.save_over(path) } else { self.0.save(path) }))
    }

    fn report(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(&self.0, self.0.to_table()).with_paper(self.0.paper_table())))
    }

    fn ratings(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(self.0.leaderboard(), self.0.ratings_table())))
    }

    fn lengths(&self) -> Report {
        let table = self.0.lengths_table();
        Report::new(table.render(battlesim::Format::Table), table)
    }

    fn disqualified(&self) -> Vec<(&str, &str)> {
        let bots = self.0.disqualified().into_iter();
        bots.map(|bot| (bot.name.as_str(), bot.reason.as_str())).collect()
    }

    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn lead(&self) -> Option<(f64, (f64, f64))> {
        self.0.lead()
    }
}

#[derive(FromPyObject)]
pub enum Source {
    Run(Py<Results>),
    Sweep(Py<SweepResults>),
    Contest(Py<Standings>),
    File(PathBuf),
}

/// The text of a page, which is also saved if there is an `output`.
#[pyfunction]
pub fn html_report(
    py: Python,
    sources: Vec<Source>,
    output: Option<PathBuf>,
    overwrite: bool,
) -> PyResult<String> {
    Call::default().make(py, move |_| {
        let page = sources.iter().try_fold(HtmlReport::new(), |page, source| match source {
            Source::Run(results) => Ok(page.run(&results.get().0)),
            Source::Sweep(results) => Ok(page.sweep(&results.get().0)),
            Source::Contest(standings) => Ok(page.contest(&standings.get().0)),
            Source::File(path) => page.file(path),
        })?;
        if let Some(path) = output {
            if overwrite { page.save_over(path) } else { page.save(path) }?;
        }
        Ok(page.to_html())
    })
}
