//! Runs, sweeps and contests, and work on their files.

use crate::call::Call;
use crate::executor::ExecutorSpec;
use crate::pickling::{from_json, to_json};
use crate::reports::{Report, Results, Standings, SweepResults};
use crate::settings::{PlacerSpec, Settings, TableSpec};
use battlesim::{Comparison, Contest, Error, Merge, Merged, Run, Sweep};
use pyo3::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Each key that a sweep varies, with its values.
type Variations = Vec<(String, Vec<String>)>;

#[pyfunction]
pub fn run(
    py: Python,
    settings: Settings,
    keep_scores: bool,
    executor: Option<ExecutorSpec>,
) -> PyResult<Results> {
    settings.call(py).make(py, move |caller| {
        let run = settings.run_of(settings.all(caller)?, caller)?;
        let run = if keep_scores { run.keep_scores() } else { run };
        let results = match executor {
            Some(spec) => run.play_with(&spec.executor(caller))?,
            None => run.play()?,
        };
        caller.warn(results.notes())?;
        Ok(Results(results))
    })
}

#[pyfunction]
pub fn sweep(
    py: Python,
    settings: Settings,
    vary: Variations,
    executor: Option<ExecutorSpec>,
) -> PyResult<SweepResults> {
    settings.call(py).make(py, move |caller| {
        let strategies = settings.without_warnings(caller)?;
        let sweep = sweep_of(settings.run_of(strategies.clone(), caller)?, vary);
        let sweep = settings.change.as_deref().into_iter().fold(sweep, Sweep::change);
        let results = match executor {
            Some(spec) => sweep.play_with(&spec.executor(caller))?,
            None => sweep.play()?,
        };
        for strategy in strategies {
            let misfits = results.runs().filter_map(|run| strategy.misfit(run.rules()));
            caller.warn(BTreeSet::from_iter(misfits))?;
        }
        caller.warn(results.notes())?;
        Ok(SweepResults(results))
    })
}

fn sweep_of(run: Run, vary: Variations) -> Sweep {
    vary.into_iter().fold(Sweep::new(run), |sweep, (key, values)| sweep.vary(&key, values))
}

/// Plays a task of a run, or of a sweep if there is `vary`. The task and its results are JSON.
#[pyfunction]
pub fn play_task(
    py: Python,
    settings: Settings,
    vary: Option<Variations>,
    task: &str,
) -> PyResult<String> {
    let task = from_json(task)?;
    settings.call(py).make(py, move |caller| {
        let run = settings.run_of(settings.without_warnings(caller)?, caller)?;
        let results = match vary {
            Some(vary) => sweep_of(run, vary).play_task(&task)?,
            None => run.play_task(&task)?,
        };
        Ok(to_json(&results))
    })
}

/// `kind` is `duel`, `tournament` or `gauntlet`. The rules of the `settings` have side A's fleet.
#[pyfunction]
pub fn contest(
    py: Python,
    settings: Settings,
    kind: String,
    placers: [Option<PlacerSpec>; 2],
    fleet_b: Option<String>,
    log: Option<PathBuf>,
) -> PyResult<Standings> {
    settings.call(py).make(py, move |caller| {
        let rules = &settings.rules.0;
        let rules_b = rules.clone().with_values(fleet_b.map(|fleet| ("fleet", fleet)))?;
        let strategies = settings.without_warnings(caller)?;
        for (side, strategy) in strategies.iter().enumerate() {
            caller.warn(strategy.misfit(if side == 0 { &rules_b } else { rules }))?;
        }
        let mut contest = match (kind.as_str(), &strategies[..]) {
            ("duel", [a, b]) => {
                Contest::duel(rules.clone(), a.clone(), b.clone()).fleet_b(rules_b.fleet().clone())
            }
            ("gauntlet", _) => Contest::gauntlet(rules.clone(), strategies),
            _ => Contest::tournament(rules.clone(), strategies),
        };
        let setters = [Contest::placer_a, Contest::placer_b].into_iter().zip([rules, &rules_b]);
        for (of_side, (set, rules)) in placers.iter().zip(setters) {
            if let Some(placer) = of_side.as_ref().or(settings.placer.as_ref()) {
                contest = set(contest, placer.placer(rules)?);
            }
        }
        if let Some(games) = settings.games() {
            contest = contest.games(games);
        }
        if let Some(threads) = settings.threads {
            contest = contest.threads(threads);
        }
        if let Some(margin) = settings.margin {
            contest = contest.until_decided(margin);
        }
        if let Some(path) = &settings.output {
            contest = contest.output(path);
        }
        if settings.resume {
            contest = contest.resume();
        }
        if settings.overwrite {
            contest = contest.overwrite();
        }
        for name in &settings.vouch {
            contest = contest.vouch(name);
        }
        let contest = contest.seed(settings.seed).control(caller.control.clone());
        let standings = match log {
            Some(path) => contest.play_logging(path)?,
            None => contest.play()?,
        };
        let disqualified = standings.disqualified().into_iter();
        caller.warn(
            disqualified.map(|bot| format!("{} is disqualified: {}", bot.name, bot.reason)),
        )?;
        caller.warn(standings.caveat())?;
        caller.warn(standings.notes())?;
        Ok(Standings(standings))
    })
}

/// Of `runs` if there are any, and else of `files`. It gives any warnings too.
#[pyfunction]
pub fn compare(
    py: Python,
    runs: Vec<Py<Results>>,
    files: Vec<PathBuf>,
    table: TableSpec,
    by_setting: bool,
) -> PyResult<(Report, Vec<String>)> {
    Call::default().make(py, move |_| {
        if by_setting {
            let found = battlesim::compare_by_setting(&files, &table.options())?;
            return Ok((
                Report::new(&found, found.to_table()).with_paper(found.paper_table()),
                found.warnings,
            ));
        }
        let found = if runs.is_empty() {
            battlesim::compare(&files, &table.options())?
        } else {
            Comparison::of(runs.iter().map(|run| &run.get().0))?
        };
        Ok((Report::new(&found, found.to_table()).with_paper(found.paper_table()), found.warnings))
    })
}

#[derive(IntoPyObject)]
pub enum Joined {
    Run(Results),
    Sweep(SweepResults),
    Games(Report),
}

#[pyfunction]
pub fn merge(
    py: Python,
    files: Vec<PathBuf>,
    outputs: [Option<PathBuf>; 2],
    overwrite: bool,
    vouch: Vec<String>,
) -> PyResult<Joined> {
    Call { progress: None, saves: true }.make(py, move |caller| -> Result<_, Error> {
        let [output, per_game] = outputs;
        let merge = output.into_iter().fold(Merge::new(files), Merge::output);
        let merge = per_game.into_iter().fold(merge, Merge::per_game);
        let merge = vouch.iter().map(String::as_str).fold(merge, Merge::vouch);
        let merge = if overwrite { merge.overwrite() } else { merge };
        let merged = merge.join()?;
        caller.warn(merged.notes())?;
        Ok(match merged {
            Merged::Results(results) => Joined::Run(Results(*results)),
            Merged::Sweep(results) => Joined::Sweep(SweepResults(results)),
            games => {
                Joined::Games(Report::new(&games, games.to_table()).with_paper(games.paper_table()))
            }
        })
    })
}
