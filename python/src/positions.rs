//! Many positions at once: as arrays, with a strategy's shots for them, and from its games.

use crate::call::Call;
use crate::errors::{InputError, Result, guarded};
use crate::planes::{Planes, cells_named, observed};
use crate::rules::Rules;
use crate::settings::Settings;
use crate::strategies::StrategySpec;
use battlesim::{Board, Cell, Error, Rng, View};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods};
use pyo3::prelude::*;
use std::sync::Arc;

const MOST_RECORDED_BYTES: usize = 4_000_000_000;

pub struct Entry {
    pub game: u64,
    pub view: View,
    /// For the randomness of this one shot.
    seed: u64,
}

/// Copies of some positions under one set of rules, so that the games may go on.
#[derive(Default)]
pub struct Snapshot {
    /// Those past `count` are spare memory.
    entries: Vec<Entry>,
    count: usize,
}

impl Snapshot {
    /// `shared` with no positions, or a new one in its place if somebody else holds it.
    pub fn emptied(shared: &mut Arc<Snapshot>) -> &mut Snapshot {
        if Arc::get_mut(shared).is_none() {
            *shared = Arc::default();
        }
        let snapshot = Arc::get_mut(shared).expect("nobody else holds it");
        snapshot.count = 0;
        snapshot
    }

    pub fn push(&mut self, game: u64, view: &View, seed: u64) {
        match self.entries.get_mut(self.count) {
            Some(spare) => {
                (spare.game, spare.seed) = (game, seed);
                spare.view.clone_from(view);
            }
            None => self.entries.push(Entry { game, view: view.clone(), seed }),
        }
        self.count += 1;
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries[..self.count]
    }
}

/// One or more positions.
#[pyclass(frozen)]
pub struct Positions(Arc<Snapshot>);

impl Positions {
    pub fn of(snapshot: Arc<Snapshot>) -> Positions {
        Positions(snapshot)
    }

    fn first(&self) -> &View {
        &self.0.entries()[0].view
    }

    fn entry(&self, index: usize) -> PyResult<&Entry> {
        self.0.entries().get(index).ok_or_else(|| InputError::new_err("there is no such position"))
    }

    /// An array with a row for each position, which `fill` is handed full of zeros.
    fn rows<'py, T: numpy::Element + Default + Clone>(
        &self,
        py: Python<'py>,
        width: usize,
        fill: impl Fn(&Entry, &mut [T]),
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let mut values = vec![T::default(); self.0.count * width];
        for (entry, row) in self.0.entries().iter().zip(values.chunks_mut(width.max(1))) {
            fill(entry, row);
        }
        values.into_pyarray(py).reshape([self.0.count, width])
    }
}

#[pymethods]
impl Positions {
    /// From the shots of each, as `analyze` takes them.
    #[new]
    fn new(rules: Rules, positions: Vec<String>, seed: u64) -> PyResult<Positions> {
        if positions.is_empty() {
            return Err(InputError::new_err("give at least one position"));
        }
        guarded(|| {
            let (mut snapshot, mut rng) = (Snapshot::default(), Rng::new(seed));
            for (game, shots) in (1..).zip(&positions) {
                snapshot.push(game, &View::parse(&rules.0, shots)?, rng.next_u64());
            }
            Ok(Positions(Arc::new(snapshot)))
        })
    }

    fn __len__(&self) -> usize {
        self.0.count
    }

    fn only(&self, index: usize) -> PyResult<Positions> {
        let (Entry { game, view, seed }, mut snapshot) = (self.entry(index)?, Snapshot::default());
        snapshot.push(*game, view, *seed);
        Ok(Positions(Arc::new(snapshot)))
    }

    fn rules(&self) -> Rules {
        Rules(self.first().rules().clone())
    }

    fn history(&self, index: usize) -> PyResult<String> {
        Ok(self.entry(index)?.view.to_string())
    }

    fn games<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.0.entries().iter().map(|entry| entry.game as i64))
    }

    fn seeds<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        PyArray1::from_iter(py, self.0.entries().iter().map(|entry| entry.seed))
    }

    fn plane<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let cells =
            cells_named(name).ok_or_else(|| InputError::new_err("there is no such plane"))?;
        let board = self.first().rules().board();
        let mut planes = Planes::new(board, self.0.count);
        self.0.entries().iter().for_each(|entry| planes.push(cells(&entry.view)));
        planes.into_array(py, [self.0.count, board.height(), board.width()])
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let (board, each) = (self.first().rules().board(), observed(self.first().rules()));
        let mut planes = Planes::new(board, self.0.count * each);
        self.0.entries().iter().for_each(|entry| planes.observe(&entry.view, each));
        planes.into_array(py, [self.0.count, each, board.height(), board.width()])
    }

    /// Of ships with one length, the last are the first to count as sunk.
    fn afloat<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let lengths = self.first().rules().fleet().lengths();
        self.rows(py, lengths.len(), |entry, row| {
            let mut afloat = entry.view.afloat().peekable();
            for (is_afloat, length) in row.iter_mut().zip(lengths) {
                *is_afloat = afloat.next_if_eq(length).is_some();
            }
        })
    }

    /// For each cell, the length of the ship that its answer told of, or with `labels` its number.
    fn told<'py>(&self, py: Python<'py>, labels: bool) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let board = self.first().rules().board();
        self.rows(py, board.area(), |entry, row| {
            for &(cell, answer) in entry.view.history() {
                let told = if labels { answer.ship() } else { answer.length() };
                row[index_of(board, cell) as usize] = told.unwrap_or(0) as i8;
            }
        })
    }

    /// So many numbers in [0, 1) for each position, from its stream of that `number`.
    fn random<'py>(
        &self,
        py: Python<'py>,
        count: u16,
        number: u64,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        self.rows(py, count.into(), |entry, row| {
            let mut rng = Rng::new(entry.seed.wrapping_add(number));
            row.fill_with(|| (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64);
        })
    }
}

/// Row × width + column, of a cell that is on the board.
pub fn index_of(board: Board, cell: Cell) -> i64 {
    (cell.row() * board.width() + cell.column()) as i64
}

#[pyfunction]
pub fn aim<'py>(
    py: Python<'py>,
    strategy: StrategySpec,
    positions: &Positions,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let (snapshot, rules) = (positions.0.clone(), positions.rules().0);
    let shots = Call::default().make(py, move |caller| {
        let mut prepared = strategy.strategy(caller)?.prepare(&rules)?;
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
    (Bound<'py, PyArray4<u8>>, Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<i64>>);

/// The observations, the shots and the games' numbers.
#[pyfunction]
pub fn record(py: Python<'_>, settings: Settings) -> PyResult<Recording<'_>> {
    let (board, each) = (settings.rules.0.board(), observed(&settings.rules.0));
    let (planes, shots, games) = settings.call(py).make(py, move |caller| {
        let (mut planes, mut shots, mut games) = (Planes::new(board, 0), Vec::new(), Vec::new());
        settings.bare_run(caller)?.each_position(&settings.first(caller)?, |game, view, shot| {
            if planes.bytes().len() + 16 * shots.len() > MOST_RECORDED_BYTES {
                return Err(Error::Input(format!(
                    "game {game} takes the arrays past 4 GB; record fewer games with each of several seeds"
                )));
            }
            planes.observe(view, each);
            shots.push(index_of(board, shot));
            games.push(game as i64);
            Ok(())
        })?;
        Ok((planes, shots, games))
    })?;
    let observations = planes.into_array(py, [shots.len(), each, board.height(), board.width()])?;
    Ok((observations, shots.into_pyarray(py), games.into_pyarray(py)))
}
