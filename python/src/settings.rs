//! The settings that the experiments share, as Python hands them over.

use crate::call::{Call, Caller};
use crate::errors::Result;
use crate::habits::Habit;
use crate::layouts::Layouts;
use crate::rules::Rules;
use crate::strategies::StrategySpec;
use battlesim::{Control, Error, MAX_GAMES, Placer, Run, Strategy, TableOptions};
use pyo3::prelude::*;
use std::path::PathBuf;

#[derive(FromPyObject, IntoPyObject)]
pub enum PlacerSpec {
    /// As on the command line.
    Text(String),
    Layouts(Layouts),
    Habit(Habit),
}

impl PlacerSpec {
    /// It needs no file that the placer was read from.
    pub fn of(placer: &Placer, rules: &battlesim::Rules) -> PlacerSpec {
        match placer {
            Placer::List(list) => {
                let layouts = Vec::from_iter(list.iter().map(<[_]>::to_vec));
                PlacerSpec::Layouts(Layouts::of(rules, layouts))
            }
            Placer::Habit(habit) => PlacerSpec::Habit(Habit(habit.clone())),
            named => PlacerSpec::Text(named.to_string()),
        }
    }

    pub fn placer(&self, rules: &battlesim::Rules) -> Result<Placer> {
        match self {
            PlacerSpec::Text(text) => Placer::read(text, rules),
            PlacerSpec::Habit(habit) => Ok(habit.0.clone().into()),
            PlacerSpec::Layouts(layouts) => layouts.placer(rules),
        }
    }
}

#[derive(FromPyObject)]
pub struct Settings {
    pub rules: Rules,
    pub strategies: Vec<StrategySpec>,
    pub placer: Option<PlacerSpec>,
    games: Option<u64>,
    pub seed: u64,
    pub threads: Option<usize>,
    adjust: bool,
    until_precision: Option<f64>,
    /// With it, the work goes on until it is decided.
    pub margin: Option<f64>,
    shard: Option<String>,
    pub output: Option<PathBuf>,
    per_game: Option<PathBuf>,
    pub resume: bool,
    pub overwrite: bool,
    pub vouch: Vec<String>,
    baseline: Option<String>,
    pub change: Option<String>,
    progress: Option<Py<PyAny>>,
}

impl Settings {
    pub fn call(&self, py: Python) -> Call {
        Call {
            progress: self.progress.as_ref().map(|report| report.clone_ref(py)),
            saves: self.output.is_some() || self.per_game.is_some(),
        }
    }

    pub fn games(&self) -> Option<u64> {
        let has_goal = self.until_precision.is_some() || self.margin.is_some();
        self.games.or(has_goal.then_some(MAX_GAMES))
    }

    pub fn placer(&self) -> Result<Placer> {
        self.placer.as_ref().map_or(Ok(Placer::Uniform), |spec| spec.placer(&self.rules.0))
    }

    /// The strategies, with a warning for each that was not fitted to these rules.
    pub fn all(&self, caller: &Caller) -> Result<Vec<Strategy>> {
        let strategies = self.without_warnings(caller)?;
        caller.warn(strategies.iter().filter_map(|strategy| strategy.misfit(&self.rules.0)))?;
        Ok(strategies)
    }

    /// The strategies, for work that varies the rules.
    pub fn without_warnings(&self, caller: &Caller) -> Result<Vec<Strategy>> {
        self.strategies.iter().map(|spec| spec.strategy(caller)).collect()
    }

    pub fn first_spec(&self) -> Result<&StrategySpec> {
        self.strategies.first().ok_or_else(|| Error::Input("give a strategy".into()))
    }

    pub fn first(&self, caller: &Caller) -> Result<Strategy> {
        let strategy = self.first_spec()?.strategy(caller)?;
        caller.warn(strategy.misfit(&self.rules.0))?;
        Ok(strategy)
    }

    /// For exact work, which is no run and so takes its threads from its control.
    pub fn control(&self, caller: &Caller) -> Control {
        self.threads.into_iter().fold(caller.control.clone(), Control::threads)
    }

    /// A run with no strategy, goal or file.
    pub fn bare_run(&self, caller: &Caller) -> Result<Run> {
        let mut run = Run::new(self.rules.0.clone()).placer(self.placer()?).seed(self.seed);
        if let Some(games) = self.games() {
            run = run.games(games);
        }
        if let Some(threads) = self.threads {
            run = run.threads(threads);
        }
        if self.adjust {
            run = run.adjust();
        }
        Ok(run.control(caller.control.clone()))
    }

    pub fn run_of(&self, strategies: Vec<Strategy>, caller: &Caller) -> Result<Run> {
        let mut run = strategies.into_iter().fold(self.bare_run(caller)?, Run::strategy);
        if let Some(shots) = self.until_precision {
            run = run.until_precision(shots);
        }
        if let Some(margin) = self.margin {
            run = run.until_decided(margin);
        }
        if let Some(shard) = &self.shard {
            run = run.shard(shard.parse()?);
        }
        if let Some(path) = &self.output {
            run = run.output(path);
        }
        if let Some(path) = &self.per_game {
            run = run.per_game(path);
        }
        if self.resume {
            run = run.resume();
        }
        for name in &self.vouch {
            run = run.vouch(name);
        }
        run = self.baseline.as_deref().into_iter().fold(run, Run::baseline);
        Ok(if self.overwrite { run.overwrite() } else { run })
    }
}

/// How to read another program's table.
#[derive(FromPyObject)]
pub struct TableSpec {
    columns: Vec<(String, String)>,
    rows_where: Vec<(String, String)>,
    ignore: Vec<String>,
    count_from: Option<u64>,
}

impl TableSpec {
    pub fn options(&self) -> TableOptions {
        let mut options = TableOptions::new();
        for (ours, theirs) in &self.columns {
            options = options.column(ours, theirs);
        }
        for (column, value) in &self.rows_where {
            options = options.rows_where(column, value);
        }
        for column in &self.ignore {
            options = options.ignore(column);
        }
        self.count_from.into_iter().fold(options, TableOptions::count_from)
    }
}
