//! What the experiments give.

use crate::call::Call;
use crate::errors::{InputError, guarded};
use crate::rules::Rules;
use battlesim::{Difference, Table};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use std::path::PathBuf;

/// The text that the command shows to people, and the table of its other formats.
#[pyclass(frozen)]
#[derive(Clone)]
pub struct Report {
    text: String,
    table: Table,
}

impl Report {
    pub fn new(text: impl ToString, table: Table) -> Report {
        Report { text: text.to_string(), table }
    }
}

#[pymethods]
impl Report {
    fn render(&self, format: &str) -> PyResult<String> {
        guarded(|| {
            Ok(match format.parse()? {
                battlesim::Format::Table => self.text.clone(),
                format => self.table.render(format),
            })
        })
    }
}

type Interval = Option<(f64, f64)>;

#[pyclass(frozen)]
pub struct Results(pub battlesim::Results);

#[pymethods]
impl Results {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Results> {
        Call::default().make(py, |_| battlesim::Results::load(path).map(Results))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| guarded(|| self.0.save(path)))
    }

    fn to_csv(&self) -> String {
        self.0.to_csv()
    }

    fn report(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(&self.0, self.0.to_table())))
    }

    fn within(&self, shots: u32) -> Results {
        Results(self.0.clone().within(shots))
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
            .map(|own| (own.name().into(), own.distribution().collect(), own.worst_game()))
            .collect()
    }

    /// The mean, its interval, p, and whether it is paired.
    fn difference(
        &self,
        a: &str,
        b: &str,
        adjusted: bool,
    ) -> PyResult<(f64, Interval, Option<f64>, bool)> {
        let found =
            if adjusted { self.0.adjusted_difference(a, b) } else { self.0.difference(a, b) };
        let parts = |own: Difference| (own.mean(), own.interval(), own.p(), own.is_paired());
        let games = if adjusted { "adjusted games" } else { "games" };
        found
            .map(parts)
            .ok_or_else(|| InputError::new_err(format!("there are no {games} of '{a}' and '{b}'")))
    }

    /// Games by strategies, if they were kept.
    fn shots<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<i32>>>> {
        let summaries = self.0.summaries();
        let columns: Option<Vec<_>> =
            summaries.iter().map(|own| self.0.scores(own.name())).collect();
        let Some(columns) = columns else { return Ok(None) };
        let games = self.0.games() as usize;
        let mut shots = Vec::with_capacity(games * columns.len());
        for game in 0..games {
            shots.extend(columns.iter().map(|scores| i32::from(scores[game].shots())));
        }
        shots.into_pyarray(py).reshape([games, columns.len()]).map(Some)
    }
}

#[pyclass(frozen)]
pub struct SweepResults(pub battlesim::SweepResults);

#[pymethods]
impl SweepResults {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<SweepResults> {
        Call::default().make(py, |_| battlesim::SweepResults::load(path).map(SweepResults))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| guarded(|| self.0.save(path)))
    }

    fn to_csv(&self) -> String {
        self.0.to_csv()
    }

    fn report(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(&self.0, self.0.to_table())))
    }

    fn within(&self, shots: u32) -> SweepResults {
        SweepResults(self.0.clone().within(shots))
    }

    fn runs(&self) -> Vec<Results> {
        self.0.runs().cloned().map(Results).collect()
    }
}

#[pyclass(frozen)]
pub struct Standings(pub battlesim::Standings);

#[pymethods]
impl Standings {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Standings> {
        Call::default().make(py, |_| battlesim::Standings::load(path).map(Standings))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| guarded(|| self.0.save(path)))
    }

    fn report(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(&self.0, self.0.to_table())))
    }

    fn ratings(&self) -> PyResult<Report> {
        guarded(|| Ok(Report::new(self.0.leaderboard(), self.0.ratings_table())))
    }

    fn disqualified(&self) -> Vec<(&str, &str)> {
        let out = self.0.disqualified().into_iter();
        out.map(|own| (own.name.as_str(), own.reason.as_str())).collect()
    }

    fn lead(&self) -> Option<(f64, (f64, f64))> {
        self.0.lead()
    }

    fn caveat(&self) -> Option<&str> {
        self.0.caveat()
    }
}
