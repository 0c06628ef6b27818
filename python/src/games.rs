//! Single games: their layouts, their shots, and a strategy's choices.

use crate::call::Call;
use crate::errors::Result;
use crate::layouts::{Layouts, MOST_LAYOUTS};
use crate::observation::Observation;
use crate::planes::{Planes, index_of};
use crate::positions::{Entry, Positions, Snapshot};
use crate::reports::Report;
use crate::settings::Settings;
use crate::strategies::StrategySpec;
use battlesim::{Error, Replay, Rng, View};
use numpy::{IntoPyArray, PyArray1, PyArray4};
use pyo3::prelude::*;

const MOST_RECORDED_BYTES: usize = 4_000_000_000;

#[pyfunction]
pub fn place(py: Python, settings: Settings) -> PyResult<Layouts> {
    settings.call(py).make(py, move |caller| {
        let (rules, placer) = (&settings.rules.0, settings.placer()?);
        let games = match settings.games() {
            Some(games) => games.into(),
            None => battlesim::count(rules, &caller.control)?.to_u128().unwrap_or(u128::MAX),
        };
        if !(1..=MOST_LAYOUTS.into()).contains(&games) {
            let message =
                "`place` gives 1 to 1,000,000 layouts; the command can write more to a file";
            return Err(Error::Input(message.into()));
        }
        let mut all = Vec::new();
        placer.deal(rules, settings.seed, games as u64, |layout| {
            all.push(layout.to_vec());
            if caller.control.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
        })?;
        Ok(Layouts::of(rules, all))
    })
}

/// With the game's score and its layout.
#[pyfunction]
pub fn replay(
    py: Python,
    settings: Settings,
    game: u64,
    shot: Option<usize>,
) -> PyResult<(Report, u16, Layouts)> {
    settings.call(py).make(py, move |caller| {
        let replay = settings.bare_run(caller)?.replay(&settings.first(caller)?, game)?;
        let replay = shot.into_iter().try_fold(replay, Replay::showing)?;
        let layout = Layouts::of(&settings.rules.0, [replay.game().layout().to_vec()]);
        Ok((Report::new(&replay, replay.to_table()), replay.score().shots(), layout))
    })
}

#[pyfunction]
pub fn aim<'py>(
    py: Python<'py>,
    strategy: StrategySpec,
    positions: &Positions,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let (snapshot, rules) = (positions.0.clone(), positions.rules().0);
    let shots = Call::default().make(py, move |caller| {
        let strategy = strategy.strategy(caller)?;
        caller.warn(strategy.misfit(&rules))?;
        let mut prepared = strategy.prepare(&rules)?;
        let shot = |Entry { game, view, seed }: &Entry| {
            if caller.control.is_cancelled() {
                return Err(Error::Cancelled);
            }
            if view.is_won() {
                return Ok(-1);
            }
            // What a strategy draws at the start of a game must be the same at each of its shots.
            prepared.start(&mut Rng::new(*game))?;
            Ok(index_of(rules.board(), prepared.aim(view, &mut Rng::new(*seed))?))
        };
        snapshot.entries().iter().map(shot).collect::<Result<Vec<_>>>()
    })?;
    Ok(shots.into_pyarray(py))
}

type Recording<'py> =
    (Bound<'py, PyArray4<u8>>, Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<i64>>, Positions);

/// The observations, the shots, the games' numbers, and each game's position before its last shot.
#[pyfunction]
pub fn record(py: Python<'_>, settings: Settings, is_full: bool) -> PyResult<Recording<'_>> {
    let observation = Observation { is_full };
    let (board, each) = (settings.rules.0.board(), observation.planes(&settings.rules.0));
    let (planes, shots, games, ends) = settings.call(py).make(py, move |caller| {
        let (mut planes, mut shots, mut games) = (Planes::new(board, 0), Vec::new(), Vec::new());
        let (mut ends, mut latest) = (Snapshot::default(), View::new(&settings.rules.0));
        let strategy = settings.first(caller)?;
        settings.bare_run(caller)?.each_position(&strategy, |game, view, shot| {
            if planes.bytes().len() + 16 * shots.len() > MOST_RECORDED_BYTES {
                let advice = "record fewer games with each of several seeds";
                let message = format!("game {game} takes the arrays past 4 GB; {advice}");
                return Err(Error::Input(message.into()));
            }
            if let Some(&ended) = games.last().filter(|&&last| last != game as i64) {
                ends.push(ended as u64, &latest, 0);
            }
            latest.clone_from(view);
            observation.push(view, &mut planes);
            shots.push(index_of(board, shot));
            games.push(game as i64);
            Ok(())
        })?;
        ends.push(games.last().map_or(0, |&game| game as u64), &latest, 0);
        Ok((planes, shots, games, ends))
    })?;
    let observations = planes.into_array(py, [shots.len(), each, board.height(), board.width()])?;
    Ok((observations, shots.into_pyarray(py), games.into_pyarray(py), Positions(ends.into())))
}
