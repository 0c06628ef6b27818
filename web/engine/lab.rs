//! A run of solo games, reported as it goes.

use crate::settings::{self, RulesForm};
use crate::{Result, host};
use battlesim::{Error, Results, Rules, Run, Summary};
use serde::{Deserialize, Serialize};

const MILLISECONDS_BETWEEN_REPORTS: f64 = 100.0;

#[derive(Deserialize)]
pub struct Experiment {
    rules: RulesForm,
    placer: String,
    strategies: Vec<String>,
    games: String,
    seed: String,
    adjust: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    games: u64,
    games_due: u64,
    seconds: f64,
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

pub fn run(experiment: &Experiment) -> Result<Findings> {
    let rules = experiment.rules.rules()?;
    let mut misfits = Vec::new();
    let mut run = Run::new(rules.clone())
        .placer(experiment.placer.parse()?)
        .games(whole_number("number of games", &experiment.games)?)
        .seed(whole_number("seed", &experiment.seed)?);
    for text in &experiment.strategies {
        let strategy = settings::strategy(text)?;
        misfits.extend(strategy.misfit(&rules));
        run = run.strategy(strategy);
    }
    if experiment.adjust {
        run = run.adjust();
    }
    let command = command_without_games(experiment)?;
    let start = host::now();
    let mut next_report = start;
    let results = run.play_watched(|so_far| {
        if so_far.games() > 0 && host::now() >= next_report {
            host::report(findings(so_far, &command, &misfits, start));
            next_report = host::now() + MILLISECONDS_BETWEEN_REPORTS;
        }
    })?;
    Ok(findings(&results, &command, &misfits, start))
}

fn whole_number(what: &str, text: &str) -> Result<u64> {
    let not_whole = || Error::Input(format!("the {what} must be a whole number").into());
    battlesim::whole_number(text.trim()).ok_or_else(not_whole)
}

fn findings(results: &Results, command: &str, misfits: &[String], start: f64) -> Findings {
    Findings {
        games: results.games(),
        games_due: results.games_due(),
        seconds: (host::now() - start) / 1000.0,
        rows: results.summaries().iter().map(row).collect(),
        is_adjusted: results.summaries().iter().any(|summary| summary.adjusted_mean().is_some()),
        notes: results.caveat().into_iter().chain(misfits.iter().cloned()).collect(),
        results_file: results.to_csv(),
        command: format!("{command} --games {} --output results.csv", results.games()),
    }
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

fn command_without_games(experiment: &Experiment) -> Result<String> {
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
    words.extend(["--seed".into(), whole_number("seed", &experiment.seed)?.to_string()]);
    Ok(battlesim::shell_command(&words))
}
