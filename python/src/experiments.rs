//! Runs, contests and searches, and work on their files.

use crate::call::{Call, Caller};
use crate::layouts::Layouts;
use crate::reports::{Report, Results, Standings, SweepResults};
use crate::settings::{PlacerSpec, Settings, TableSpec};
use battlesim::{
    Comparison, Contest, Error, Hide, Merge, Merged, Parameter, Rules, Strategy, Sweep, Tune,
};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use std::path::PathBuf;

fn warn_of_misfits(strategies: &[Strategy], rules: &Rules, caller: &Caller) -> Result<(), Error> {
    for line in strategies.iter().filter_map(|strategy| strategy.misfit(rules)) {
        caller.ask(move |py| {
            let warn = py.import("warnings")?.getattr("warn")?;
            warn.call1((line, py.get_type::<PyUserWarning>(), 2)).map(drop)
        })?;
    }
    Ok(())
}

#[pyfunction]
pub fn run(py: Python, settings: Settings, keep_scores: bool) -> PyResult<Results> {
    settings.call(py).make(py, move |caller| {
        let strategies = settings.all(caller)?;
        warn_of_misfits(&strategies, &settings.rules.0, caller)?;
        let run = settings.run_of(strategies, caller)?;
        let run = if keep_scores { run.keep_scores() } else { run };
        run.play_watched(|_| ()).map(Results)
    })
}

#[pyfunction]
pub fn sweep(
    py: Python,
    settings: Settings,
    vary: Vec<(String, Vec<String>)>,
) -> PyResult<SweepResults> {
    settings.call(py).make(py, move |caller| {
        let sweep = Sweep::new(settings.run_of(settings.all(caller)?, caller)?);
        let sweep = vary.into_iter().fold(sweep, |sweep, (key, values)| sweep.vary(&key, values));
        sweep.play().map(SweepResults)
    })
}

/// `kind` is `duel`, `tournament` or `gauntlet`.
#[pyfunction]
pub fn contest(
    py: Python,
    settings: Settings,
    kind: String,
    placers: [Option<PlacerSpec>; 2],
    log: Option<PathBuf>,
) -> PyResult<Standings> {
    settings.call(py).make(py, move |caller| {
        let (rules, strategies) = (&settings.rules.0, settings.all(caller)?);
        warn_of_misfits(&strategies, rules, caller)?;
        let mut contest = match (kind.as_str(), &strategies[..]) {
            ("duel", [a, b]) => Contest::duel(rules.clone(), a.clone(), b.clone()),
            ("gauntlet", _) => Contest::gauntlet(rules.clone(), strategies),
            _ => Contest::tournament(rules.clone(), strategies),
        };
        for (own, set) in placers.iter().zip([Contest::placer_a, Contest::placer_b]) {
            if let Some(placer) = own.as_ref().or(settings.placer.as_ref()) {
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
        let contest = contest.seed(settings.seed).control(caller.control.clone());
        log.map_or_else(|| contest.play(), |path| contest.play_logging(path)).map(Standings)
    })
}

/// With the game's score and its layout.
#[pyfunction]
pub fn replay(py: Python, settings: Settings, game: u64) -> PyResult<(Report, u16, Layouts)> {
    settings.call(py).make(py, move |caller| {
        let replay = settings.bare_run(caller)?.replay(&settings.first(caller)?, game)?;
        let layout = Layouts::of(&settings.rules.0, &[replay.game().layout().to_vec()]);
        Ok((Report::new(&replay, replay.to_table()), replay.score().shots(), layout))
    })
}

/// Each of `parameters` is a name, a start, and the least and the greatest value. It gives the
/// winner's name and values too.
#[pyfunction]
pub fn tune(
    py: Python,
    settings: Settings,
    parameters: Vec<(String, f64, f64, f64)>,
    plain: bool,
) -> PyResult<(Report, String, Vec<f64>)> {
    settings.call(py).make(py, move |caller| {
        let spec = settings.first_spec()?;
        let mut tune = match spec.family(caller) {
            Some(family) => {
                let name = spec.name().to_owned();
                let keys = Vec::from_iter(parameters.iter().map(|(key, ..)| key.clone()));
                Tune::new(move |values| {
                    let pairs =
                        keys.iter().zip(values).map(|(key, value)| format!(":{key}={value}"));
                    family(&(name.clone() + &pairs.collect::<String>()), values)
                })
            }
            None => Tune::built_in(&spec.text, &settings.rules.0)?,
        };
        for (name, start, least, greatest) in parameters {
            tune = tune.parameter(Parameter::new(&name, start, least..=greatest));
        }
        let tuning = if plain { tune.plain() } else { tune }.search(&settings.bare_run(caller)?)?;
        Ok((Report::new(&tuning, tuning.to_table()), tuning.name().into(), tuning.values().into()))
    })
}

#[pyfunction]
pub fn hide(py: Python, settings: Settings, layouts: u64) -> PyResult<(Report, Layouts)> {
    settings.call(py).make(py, move |caller| {
        let hide = Hide::new(settings.first(caller)?).layouts(layouts);
        let hide = settings.output.iter().fold(hide, Hide::output);
        let hidden = hide.search(&settings.bare_run(caller)?)?;
        let layouts = Layouts::of(&settings.rules.0, hidden.layouts());
        Ok((Report::new(&hidden, hidden.to_table()), layouts))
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
            return Ok((Report::new(&found, found.to_table()), found.warnings));
        }
        let found = if runs.is_empty() {
            battlesim::compare(&files, &table.options())?
        } else {
            Comparison::of(runs.iter().map(|run| &run.get().0))?
        };
        Ok((Report::new(&found, found.to_table()), found.warnings))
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
) -> PyResult<Joined> {
    Call { progress: None, saves: true }.make(py, move |_| -> Result<_, Error> {
        let [output, per_game] = outputs;
        let merge = output.into_iter().fold(Merge::new(files), Merge::output);
        let merge = per_game.into_iter().fold(merge, Merge::per_game);
        Ok(match if overwrite { merge.overwrite() } else { merge }.join()? {
            Merged::Results(results) => Joined::Run(Results(*results)),
            Merged::Sweep(results) => Joined::Sweep(SweepResults(results)),
            games => Joined::Games(Report::new(&games, games.to_table())),
        })
    })
}
