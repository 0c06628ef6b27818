//! A run of solo games. Many engines each play parts of it, and one joins those.

use crate::Result;
use crate::settings::{self, RulesForm};
use battlesim::{Error, PreparedRun, Rules, Run, RunPart, Strategy, Summary};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

thread_local! {
    /// The run last played, which keeps its tables from part to part.
    static LAST_RUN: RefCell<Option<Underway>> = const { RefCell::new(None) };
}

#[derive(Deserialize, PartialEq)]
pub struct Experiment {
    rules: RulesForm,
    placer: String,
    strategies: Vec<String>,
    games: String,
    seed: String,
    adjust: bool,
}

impl Experiment {
    fn games(&self) -> Result<u64> {
        whole_number("number of games", &self.games)
    }

    fn seed(&self) -> Result<u64> {
        whole_number("seed", &self.seed)
    }

    fn strategies(&self) -> Result<Vec<Strategy>> {
        self.strategies.iter().map(|text| settings::strategy(text)).collect()
    }

    fn run(&self, strategies: Vec<Strategy>) -> Result<Run> {
        let run = Run::new(self.rules.rules()?)
            .placer(self.placer.parse()?)
            .games(self.games()?)
            .seed(self.seed()?);
        let run = strategies.into_iter().fold(run, Run::strategy);
        Ok(if self.adjust { run.adjust() } else { run })
    }
}

fn whole_number(what: &str, text: &str) -> Result<u64> {
    let refusal = format!("the {what} must be a whole number, such as 5000, 5,000 or 5k");
    battlesim::whole_number(text.trim()).ok_or_else(|| Error::Input(refusal.into()))
}

/// Refuses what it can without building a table, and gives the number of games.
pub fn check(experiment: &Experiment) -> Result<u64> {
    experiment.run(experiment.strategies()?)?.empty_part()?;
    experiment.games()
}

#[derive(Deserialize)]
pub struct Assignment {
    experiment: Experiment,
    first: u64,
    count: u64,
}

struct Underway {
    experiment: Experiment,
    prepared: PreparedRun,
    misfits: Vec<String>,
}

#[derive(Serialize)]
pub struct Played {
    part: String,
    /// Notes on the strategies. They may take trial games, which an engine that plays has anyway.
    misfits: Vec<String>,
}

pub fn play_part(Assignment { experiment, first, count }: Assignment) -> Result<Played> {
    let mut run = match LAST_RUN.take() {
        Some(run) if run.experiment == experiment => run,
        _ => begin(experiment)?,
    };
    let part = to_text(&run.prepared.play(first..first + count)?);
    let misfits = run.misfits.clone();
    LAST_RUN.set(Some(run));
    Ok(Played { part, misfits })
}

fn begin(experiment: Experiment) -> Result<Underway> {
    let (rules, strategies) = (experiment.rules.rules()?, experiment.strategies()?);
    let prepared = experiment.run(strategies.clone())?.prepare()?;
    let misfits = strategies.iter().filter_map(|strategy| strategy.misfit(&rules)).collect();
    Ok(Underway { experiment, prepared, misfits })
}

/// The page carries a part as text, for its sums are too large for JavaScript's numbers.
fn to_text(part: &RunPart) -> String {
    serde_json::to_string(part).expect("a part has only text and numbers")
}

fn from_text(text: &str) -> Result<RunPart> {
    serde_json::from_slice(text.as_bytes()).map_err(|cause| Error::Failed(cause.to_string()))
}

#[derive(Deserialize)]
pub struct Parts {
    experiment: Experiment,
    /// In order, from game 1.
    parts: Vec<String>,
    misfits: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    /// The parts as one.
    joined: String,
    games: u64,
    games_due: u64,
    rows: Vec<Row>,
    is_adjusted: bool,
    notes: Vec<String>,
    results_file: String,
    /// Plays the games that were played, whether or not they are all that were due.
    command: String,
}

#[derive(Serialize)]
struct Row {
    name: String,
    mean: Option<f64>,
    interval: Option<(f64, f64)>,
    median: Option<u32>,
    distribution: Vec<(u32, u64)>,
}

pub fn join_parts(Parts { experiment, parts, misfits }: &Parts) -> Result<Findings> {
    let run = experiment.run(experiment.strategies()?)?;
    let mut joined = run.empty_part()?;
    for part in parts {
        joined = joined.followed_by(&from_text(part)?)?;
    }
    let results = run.results_of(&joined)?;
    let summaries = results.summaries();
    Ok(Findings {
        joined: to_text(&joined),
        games: results.games(),
        games_due: experiment.games()?,
        rows: summaries.iter().map(row).collect(),
        is_adjusted: summaries.iter().any(|summary| summary.adjusted_mean().is_some()),
        notes: results.caveat().into_iter().chain(misfits.iter().cloned()).collect(),
        results_file: results.to_csv(),
        command: command(experiment, results.games())?,
    })
}

fn row(summary: &Summary) -> Row {
    let (mean, interval) = match summary.adjusted_mean() {
        Some(mean) => (Some(mean), summary.adjusted_interval()),
        None => (summary.mean(), summary.interval()),
    };
    Row {
        name: summary.name().into(),
        mean,
        interval,
        median: summary.percentile(50),
        distribution: summary.distribution().collect(),
    }
}

fn command(experiment: &Experiment, games: u64) -> Result<String> {
    let preset = &experiment.rules.preset;
    let mut words = vec!["battlesim".to_owned(), "--rules".into(), preset.clone()];
    let usual = Rules::preset(preset)?.values();
    for rule @ (name, value) in &experiment.rules.rules()?.values() {
        if *name != "turns" && !usual.contains(rule) {
            words.extend([format!("--{name}"), value.clone()]);
        }
    }
    words.extend(["--placer".into(), experiment.placer.clone()]);
    for strategy in &experiment.strategies {
        words.extend(["--strategy".into(), strategy.clone()]);
    }
    words.extend(experiment.adjust.then(|| "--adjust".into()));
    words.extend(["--seed".into(), experiment.seed()?.to_string()]);
    words.extend(["--games".into(), games.to_string(), "--output".into(), "results.csv".into()]);
    Ok(battlesim::shell_command(&words))
}
