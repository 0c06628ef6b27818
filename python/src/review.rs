//! Reviews of strategies and of logs.

use crate::reports::Report;
use crate::settings::{Settings, TableSpec};
use crate::strategies::StrategySpec;
use battlesim::{Log, Review};
use pyo3::prelude::*;
use std::path::PathBuf;

/// What a review takes beside the settings of a run.
#[derive(FromPyObject)]
pub struct ReviewSpec {
    against: StrategySpec,
    worst: usize,
    standard_error: f64,
    /// Without it, the strategies of the settings are reviewed.
    file: Option<PathBuf>,
    rows_lettered: bool,
    table: TableSpec,
    per_shot: Option<PathBuf>,
}

/// The player, the game, the number of the shot, the position, the cells that were fired, those of
/// the reference, the loss and its error.
type Mistake = (String, String, usize, String, Vec<String>, Vec<String>, f64, f64);

/// It gives the table of the shots too.
#[pyfunction]
pub fn review(
    py: Python,
    settings: Settings,
    spec: ReviewSpec,
) -> PyResult<(Report, Report, Vec<Mistake>)> {
    settings.call(py).make(py, move |caller| {
        let reference = spec.against.strategy(caller)?;
        let review = Review::against(reference.clone());
        let review = review.worst(spec.worst).standard_error(spec.standard_error);
        let review = settings.output.iter().fold(review, Review::output);
        let review = spec.per_shot.iter().fold(review, Review::per_shot);
        let review = if settings.overwrite { review.overwrite() } else { review };
        let run = settings.run_of(settings.all(caller)?, caller)?;
        let (rules, options) = (&settings.rules.0, spec.table.options());
        let load = |path| match spec.rows_lettered {
            true => Log::load_with_rows_lettered(path, rules, &options),
            false => Log::load(path, rules, &options),
        };
        let log = spec.file.as_ref().map(load).transpose()?;
        let losses = match &log {
            Some(log) => review.log(log, &run)?,
            None => review.strategies(&run)?,
        };
        caller.warn(reference.misfit(log.as_ref().map_or(rules, Log::rules)))?;
        caller.warn(losses.notes().iter().map(ToString::to_string))?;
        let shots = losses.per_shot_table();
        Ok((
            Report::new(&losses, losses.to_table()),
            Report::new(shots.render(battlesim::Format::Table), shots),
            losses.mistakes().iter().map(mistake).collect(),
        ))
    })
}

fn mistake(battlesim::Mistake { game, turn, grade, .. }: &battlesim::Mistake) -> Mistake {
    let shots = game.before(*turn).iter().map(|(cell, answer)| format!("{cell} {answer}"));
    (
        game.player().into(),
        game.name().into(),
        grade.first_shot,
        Vec::from_iter(shots).join(", "),
        game.turns()[*turn].iter().map(ToString::to_string).collect(),
        grade.reference.iter().map(ToString::to_string).collect(),
        grade.loss,
        grade.error,
    )
}
