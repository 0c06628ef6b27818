//! Games in step, for reinforcement learning.

use crate::call::Call;
use crate::errors::{InputError, guarded};
use crate::planes::{Planes, observed};
use crate::positions::{Positions, Snapshot};
use crate::rules::Rules;
use crate::settings::PlacerSpec;
use battlesim::{Cell, Game, GameBatch, Rng, Salvo};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use std::sync::Arc;

/// For each slot: whether its shot was a repeat, whether its game is won, and its steps so far.
type Stepped<'py> =
    (Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<i64>>);

#[pyclass]
pub struct Environment {
    batch: GameBatch,
    rules: battlesim::Rules,
    /// Every cell, by its index.
    cells: Vec<Cell>,
    steps: Vec<i64>,
    /// Those of every slot, kept up to date, for most shots change only two bytes.
    observations: Vec<u8>,
    /// One slot's, as it is made afresh.
    fresh: Planes,
    /// It seeds the positions that are handed out.
    rng: Rng,
}

impl Environment {
    /// The bytes of one slot's observation.
    fn size(&self) -> usize {
        self.planes() * self.cells.len()
    }

    fn observe(&mut self, slot: usize) {
        let (planes, size) = (self.planes(), self.size());
        self.fresh.clear();
        self.fresh.observe(self.batch.games()[slot].view(), planes);
        self.observations[slot * size..][..size].copy_from_slice(self.fresh.bytes());
    }
}

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python, rules: Rules, placer: PlacerSpec, slots: usize) -> PyResult<Environment> {
        let Rules(rules) = rules;
        Call::default().make(py, move |_| {
            let batch = GameBatch::new(&rules, &placer.placer(&rules)?, 1, slots)?;
            let cells = rules.board().cells().iter().collect();
            let (steps, fresh) = (vec![0; slots], Planes::new(rules.board(), 0));
            let observations = vec![0; slots * observed(&rules) * rules.board().area()];
            Ok(Environment { batch, rules, cells, steps, observations, fresh, rng: Rng::new(1) })
        })
    }

    fn planes(&self) -> usize {
        observed(&self.rules)
    }

    fn reset(&mut self, py: Python, seed: u64) -> PyResult<()> {
        self.steps.fill(0);
        self.rng = Rng::new(seed);
        py.detach(|| {
            guarded(|| {
                self.batch.reset(seed);
                (0..self.steps.len()).for_each(|slot| self.observe(slot));
                Ok(())
            })
        })
    }

    /// Starts the next game in each slot that is marked.
    fn restart(&mut self, marks: PyReadonlyArray1<bool>) -> PyResult<()> {
        let marks = marks.as_slice()?;
        guarded(|| {
            for slot in (0..marks.len()).filter(|&slot| marks[slot]) {
                self.batch.restart(slot)?;
                self.steps[slot] = 0;
                self.observe(slot);
            }
            Ok(())
        })
    }

    fn fire<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Stepped<'py>> {
        let (actions, area, size) = (actions.as_slice()?, self.cells.len(), self.size());
        if let Some(slot) = actions.iter().position(|action| !(0..area as i64).contains(action)) {
            let (action, last) = (actions[slot], area - 1);
            return Err(InputError::new_err(format!(
                "the action of environment {slot} is {action}, and the board has 0 to {last}"
            )));
        }
        let shots = Vec::from_iter(actions.iter().map(|&action| self.cells[action as usize]));
        let answers = guarded(|| Ok(self.batch.fire(&shots)?.to_vec()))?;
        let has_salvo = self.rules.salvo() != Salvo::default();
        for (slot, answer) in answers.iter().enumerate() {
            self.steps[slot] += 1;
            match answer {
                Err(_) => {}
                Ok(Some(answer)) if !answer.is_hit() && !has_salvo => {
                    // The cell leaves the unshot ones and the candidates.
                    let cell = slot * size + actions[slot] as usize;
                    (self.observations[cell], self.observations[cell + area]) = (0, 0);
                }
                Ok(_) => self.observe(slot),
            }
        }
        let repeated = PyArray1::from_iter(py, answers.iter().map(Result::is_err));
        let won = PyArray1::from_iter(py, self.batch.games().iter().map(Game::is_won));
        Ok((repeated, won, PyArray1::from_slice(py, &self.steps)))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let board = self.rules.board();
        let shape = [self.steps.len(), self.planes(), board.height(), board.width()];
        PyArray1::from_slice(py, &self.observations).reshape(shape)
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let (slots, area) = (self.steps.len(), self.cells.len());
        let mut masks = Vec::with_capacity(slots * area);
        for observation in self.observations.chunks_exact(self.size()) {
            masks.extend_from_slice(&observation[..area]);
        }
        masks.into_pyarray(py).reshape([slots, area])
    }

    fn positions(&mut self) -> Positions {
        let mut snapshot = Snapshot::default();
        for (game, &number) in self.batch.games().iter().zip(self.batch.numbers()) {
            snapshot.push(number, game.view(), self.rng.next_u64());
        }
        Positions::of(Arc::new(snapshot))
    }
}
