//! Layouts in memory.

use crate::errors::{Result, guarded};
use crate::pickling::{Reduced, reduced};
use crate::planes::{Planes, index_of};
use crate::rules::Rules;
use battlesim::{Berth, Format, LayoutListing, Placer};
use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// The most that `place` gives at once.
pub const MOST_LAYOUTS: u64 = 1_000_000;

#[pyclass(frozen, from_py_object, module = "_battlesim.native")]
#[derive(Clone)]
pub struct Layouts {
    rules: battlesim::Rules,
    all: Arc<[Vec<Berth>]>,
}

impl Layouts {
    pub fn of(rules: &battlesim::Rules, layouts: impl Into<Arc<[Vec<Berth>]>>) -> Layouts {
        Layouts { rules: rules.clone(), all: layouts.into() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Vec<Berth>> {
        self.all.iter()
    }

    pub fn placer(&self, rules: &battlesim::Rules) -> Result<Placer> {
        Placer::from_layouts(rules, self.all.iter())
    }

    fn listing(&self, weights: Vec<f64>) -> LayoutListing {
        LayoutListing::of_given(self.rules.clone(), self.all.iter().map(Vec::as_slice), weights)
    }
}

#[pymethods]
impl Layouts {
    /// Each layout is the places of its ships, such as `A1-A5` or `B1*+A2+B2`.
    #[new]
    fn new(rules: Rules, layouts: Vec<Vec<String>>) -> PyResult<Layouts> {
        guarded(|| {
            let checked = |ships: &Vec<String>| {
                let berths: Vec<Berth> =
                    ships.iter().map(|ship| ship.parse()).collect::<Result<_>>()?;
                Ok(battlesim::Game::new(&rules.0, &berths)?.layout().to_vec())
            };
            let all = layouts.iter().map(checked).collect::<Result<_>>()?;
            Ok(Layouts { rules: rules.0.clone(), all })
        })
    }

    #[staticmethod]
    fn restore(rules: Rules, layouts: Vec<Vec<String>>) -> PyResult<Layouts> {
        Layouts::new(rules, layouts)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduced::<Layouts>(py, (self.rules(), self.berths()))
    }

    fn __len__(&self) -> usize {
        self.all.len()
    }

    fn rules(&self) -> Rules {
        Rules(self.rules.clone())
    }

    fn berths(&self) -> Vec<Vec<String>> {
        self.all.iter().map(|layout| layout.iter().map(Berth::to_string).collect()).collect()
    }

    fn ships<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let board = self.rules.board();
        let mut ships = vec![0; self.all.len() * board.area()];
        for (layout, cells) in self.all.iter().zip(ships.chunks_mut(board.area())) {
            for (number, berth) in (1..).zip(layout) {
                berth.iter().for_each(|cell| cells[index_of(board, cell) as usize] = number);
            }
        }
        ships.into_pyarray(py).reshape([self.all.len(), board.height(), board.width()])
    }

    fn heads<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let board = self.rules.board();
        let mut planes = Planes::new(board, self.all.len());
        for layout in self.iter() {
            planes.push(layout.iter().flat_map(|berth| berth.heads()).collect());
        }
        planes.into_array(py, [self.all.len(), board.height(), board.width()])
    }

    /// As pictures, or as the rows of a layouts file, with any `weights`.
    #[pyo3(signature = (format, weights = Vec::new()))]
    fn render(&self, py: Python, format: &str, weights: Vec<f64>) -> PyResult<String> {
        py.detach(|| {
            guarded(|| {
                let mut text = Vec::new();
                self.listing(weights).write(format.parse::<Format>()?, &mut text)?;
                Ok(String::from_utf8_lossy(&text).into())
            })
        })
    }

    fn save(&self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let save = if overwrite { LayoutListing::save_over } else { LayoutListing::save };
        py.detach(|| guarded(|| save(&self.listing(Vec::new()), path)))
    }
}
