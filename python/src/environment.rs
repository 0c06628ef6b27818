//! Games in step, for reinforcement learning.

use crate::call::Call;
use crate::errors::{InputError, Result, guarded};
use crate::observation::Observation;
use crate::pickling::{Reduced, reduced};
use crate::planes::{Planes, index_of};
use crate::positions::{Positions, Snapshot};
use crate::rules::Rules;
use crate::settings::PlacerSpec;
use battlesim::{Cell, Game, GameBatch, Placer, Rng, Salvo, defaults};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use std::sync::Arc;

/// For each slot: whether its shot was a repeat, whether its game is won, and its steps so far.
type Stepped<'py> =
    (Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<i64>>);

/// A slot in a pickle: its game's number, the indices of its shots, and its steps.
type PickledSlot = (u64, Vec<i64>, i64);

#[pyclass(module = "_battlesim.native")]
#[derive(Clone)]
pub struct Environment {
    batch: GameBatch,
    rules: battlesim::Rules,
    placer: Placer,
    observation: Observation,
    /// The number of its planes.
    planes: usize,
    /// Every cell, by its index.
    cells: Vec<Cell>,
    steps: Vec<i64>,
    /// Those of every slot, kept up to date, for most shots change only two bytes.
    observations: Vec<u8>,
    /// One slot's, as it is made afresh.
    fresh: Planes,
}

impl Environment {
    /// The bytes of one slot's observation.
    fn size(&self) -> usize {
        self.planes * self.cells.len()
    }

    fn observe(&mut self, slot: usize) {
        let size = self.size();
        self.fresh.clear();
        self.observation.push(self.batch.games()[slot].view(), &mut self.fresh);
        self.observations[slot * size..][..size].copy_from_slice(self.fresh.bytes());
    }

    fn pickled_slot(&self, slot: usize) -> PickledSlot {
        let view = self.batch.games()[slot].view();
        let answered = view.history().iter().map(|(cell, _)| cell);
        let shots = answered.chain(view.pending()).map(|&cell| index_of(self.rules.board(), cell));
        (self.batch.numbers()[slot], shots.collect(), self.steps[slot])
    }

    fn restore_slot(&mut self, slot: usize, (number, shots, steps): PickledSlot) -> Result<()> {
        let shots = Vec::from_iter(shots.iter().map(|&index| self.cells[index as usize]));
        self.batch.set_game(slot, number, &shots)?;
        self.steps[slot] = steps;
        self.observe(slot);
        Ok(())
    }
}

#[pymethods]
impl Environment {
    #[new]
    fn new(
        py: Python,
        rules: Rules,
        placer: PlacerSpec,
        slots: usize,
        is_full: bool,
    ) -> PyResult<Environment> {
        let Rules(rules) = rules;
        Call::default().make(py, move |_| {
            let placer = placer.placer(&rules)?;
            let batch = GameBatch::new(&rules, &placer, defaults::SEED, slots)?;
            let cells = rules.board().cells().iter().collect();
            let (steps, fresh) = (vec![0; slots], Planes::new(rules.board(), 0));
            let observation = Observation { is_full };
            let planes = observation.planes(&rules);
            let observations = vec![0; slots * planes * rules.board().area()];
            Ok(Environment {
                batch,
                rules,
                placer,
                observation,
                planes,
                cells,
                steps,
                observations,
                fresh,
            })
        })
    }

    #[staticmethod]
    fn restore(
        py: Python,
        rules: Rules,
        placer: PlacerSpec,
        seed: u64,
        slots: Vec<PickledSlot>,
        is_full: bool,
    ) -> PyResult<Environment> {
        let mut environment = Environment::new(py, rules, placer, slots.len(), is_full)?;
        environment.reset(py, seed)?;
        for (slot, pickled) in slots.into_iter().enumerate() {
            guarded(|| environment.restore_slot(slot, pickled))?;
        }
        Ok(environment)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let placer = PlacerSpec::of(&self.placer, &self.rules);
        let slots = Vec::from_iter((0..self.steps.len()).map(|slot| self.pickled_slot(slot)));
        reduced::<Environment>(
            py,
            (Rules(self.rules.clone()), placer, self.batch.seed(), slots, self.observation.is_full),
        )
    }

    /// A tree search makes many copies, so they share the placer's tables and replay nothing.
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Environment {
        self.clone()
    }

    /// Whether the layouts depend on the seed. Those of a list come in their order.
    fn is_random(&self) -> bool {
        !matches!(self.placer, Placer::List(_) | Placer::All)
    }

    fn planes(&self) -> usize {
        self.planes
    }

    fn reset(&mut self, py: Python, seed: u64) -> PyResult<()> {
        self.steps.fill(0);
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
        let repeated = PyArray1::from_iter(py, answers.iter().map(|answer| answer.is_err()));
        let won = PyArray1::from_iter(py, self.batch.games().iter().map(Game::is_won));
        Ok((repeated, won, PyArray1::from_slice(py, &self.steps)))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let board = self.rules.board();
        let shape = [self.steps.len(), self.planes, board.height(), board.width()];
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

    /// The randomness of each depends on the seed, its game and its step alone.
    fn positions(&self) -> Positions {
        let mut snapshot = Snapshot::default();
        for (slot, game) in self.batch.games().iter().enumerate() {
            let number = self.batch.numbers()[slot];
            let game_seed = Rng::of_strategy(self.batch.seed(), number).next_u64();
            let mut rng = Rng::new(game_seed.wrapping_add(self.steps[slot] as u64));
            snapshot.push(number, game.view(), rng.next_u64());
        }
        Positions(Arc::new(snapshot))
    }
}
