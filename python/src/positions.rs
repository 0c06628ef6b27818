//! Many positions at once, and their arrays.

use crate::errors::{InputError, Result, guarded};
use crate::observation::{Observation, afloat};
use crate::pickling::{Reduced, reduced};
use crate::planes::{Planes, cells_named, index_of};
use crate::rules::Rules;
use battlesim::{Cell, Rng, View};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods};
use pyo3::prelude::*;
use std::sync::Arc;

pub struct Entry {
    pub game: u64,
    pub view: View,
    /// For the randomness of this one shot.
    pub seed: u64,
}

/// An [`Entry`] in a pickle, with its cells and answers as text.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct PickledEntry {
    game: u64,
    seed: u64,
    history: Vec<(String, String)>,
    pending: Vec<String>,
    shots_left: usize,
    is_won: bool,
}

impl PickledEntry {
    fn of(Entry { game, view, seed }: &Entry) -> PickledEntry {
        let history = view.history().iter();
        PickledEntry {
            game: *game,
            seed: *seed,
            history: history.map(|(cell, answer)| (cell.to_string(), answer.to_string())).collect(),
            pending: view.pending().iter().map(Cell::to_string).collect(),
            shots_left: view.shots_left(),
            is_won: view.is_won(),
        }
    }

    fn view(&self, rules: &battlesim::Rules) -> Result<View> {
        let mut history = Vec::new();
        for (cell, answer) in &self.history {
            history.push((cell.parse()?, answer.parse()?));
        }
        let pending = self.pending.iter().map(|cell| cell.parse()).collect::<Result<Vec<_>>>()?;
        let mut view = View::from_parts(rules, &history, &pending, self.shots_left);
        view.set_won(self.is_won);
        Ok(view)
    }
}

/// Copies of some positions under one set of rules, so that the games may go on.
#[derive(Default)]
pub struct Snapshot {
    /// Those past `count` are spare memory.
    entries: Vec<Entry>,
    count: usize,
}

impl Snapshot {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for Entry { game, view, seed } in entries {
            snapshot.push(*game, view, *seed);
        }
        snapshot
    }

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
#[pyclass(frozen, module = "_battlesim.native")]
pub struct Positions(pub Arc<Snapshot>);

impl Positions {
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

    #[staticmethod]
    fn restore(rules: Rules, entries: Vec<PickledEntry>) -> PyResult<Positions> {
        guarded(|| {
            let mut snapshot = Snapshot::default();
            for entry in entries {
                snapshot.push(entry.game, &entry.view(&rules.0)?, entry.seed);
            }
            Ok(Positions(Arc::new(snapshot)))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let entries = Vec::from_iter(self.0.entries().iter().map(PickledEntry::of));
        reduced::<Positions>(py, (self.rules(), entries))
    }

    fn __len__(&self) -> usize {
        self.0.count
    }

    fn only(&self, index: usize) -> PyResult<Positions> {
        Ok(Positions(Arc::new(Snapshot::of([self.entry(index)?]))))
    }

    pub fn rules(&self) -> Rules {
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

    fn observations<'py>(
        &self,
        py: Python<'py>,
        is_full: bool,
    ) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let (rules, observation) = (self.first().rules(), Observation { is_full });
        let (board, each) = (rules.board(), observation.planes(rules));
        let mut planes = Planes::new(board, self.0.count * each);
        self.0.entries().iter().for_each(|entry| observation.push(&entry.view, &mut planes));
        planes.into_array(py, [self.0.count, each, board.height(), board.width()])
    }

    fn afloat<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        self.rows(py, self.first().rules().fleet().shapes().len(), |entry, row| {
            row.iter_mut().zip(afloat(&entry.view)).for_each(|(slot, is_afloat)| *slot = is_afloat);
        })
    }

    /// For each cell, what its answer told of the ship: its `lengths`, `kinds` or `labels`.
    fn told<'py>(&self, py: Python<'py>, what: &str) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let rules = self.first().rules();
        let first_of = |shape| rules.fleet().shapes().iter().position(|&other| other == shape);
        self.rows(py, rules.board().area(), |entry, row| {
            for &(cell, answer) in entry.view.history() {
                let told = match what {
                    "lengths" => answer.length(),
                    "kinds" => answer.shape().and_then(first_of).map(|ship| ship + 1),
                    _ => answer.ship(),
                };
                row[index_of(rules.board(), cell) as usize] = told.unwrap_or(0) as i8;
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
