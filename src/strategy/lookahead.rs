//! `lookahead`: the best-scored shots, played out over every layout once those are few.

use super::{Targeter, or_any};
use crate::base::{simd::Simd, stop::Stop};
use crate::exact::endgame::Endgame;
use crate::exact::odds::Reckoner;
use crate::exact::solver::Solver;
use crate::scoring::density::{Weights, best_cell};
use crate::scoring::learned::{Model, Survey};
use crate::{Cell, Rng, Rules, View};

pub(crate) struct Lookahead {
    learned: Option<(Model, Survey)>,
    weights: Weights,
    reckoner: Box<dyn Reckoner>,
    simd: Simd,
    values: Vec<f64>,
}

impl Lookahead {
    pub fn new(
        rules: &Rules,
        simd: Simd,
        reckoner: Box<dyn Reckoner>,
        weights: Weights,
        values: &[f64],
    ) -> Lookahead {
        let mut learned = Model::learned(rules);
        if let Ok(path) = std::env::var("MODEL") {
            let table = std::fs::read_to_string(path).unwrap();
            let mut weights =
                table.lines().skip(1).flat_map(|line| line.split(',').skip(1)).map(str::parse);
            learned = Some(Model(std::array::from_fn(|_| {
                std::array::from_fn(|_| weights.next().unwrap().unwrap())
            })));
        }
        Lookahead {
            learned: learned.map(|model| (model, Survey::new(rules))),
            weights,
            reckoner,
            simd,
            values: values.to_vec(),
        }
    }

    /// The promising shots, the best first.
    fn ranked(&mut self, view: &View) -> Option<Vec<Cell>> {
        let (model, survey) = self.learned.as_mut()?;
        let mut scored = Vec::with_capacity(64);
        self.simd.run(
            #[inline(always)]
            || {
                survey.describe(view)?;
                for (cell, features) in &survey.shots {
                    scored.push((*cell, model.score(survey.stage, features)));
                }
                Some(())
            },
        )?;
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best = scored[0].1;
        Some(
            scored
                .into_iter()
                .filter(|s| s.1 >= best - self.values[3] as f32)
                .map(|(cell, _)| cell)
                .collect(),
        )
    }

    fn search(&mut self, view: &View, ranked: &[Cell]) -> Option<Cell> {
        let berths = self.reckoner.layouts(view.history(), self.values[1] as usize)?;
        let endgame = Endgame::new(view.rules(), view.unshot(), &berths)?;
        let (stop, mut layouts) = (Stop::default(), endgame.layouts());
        let solved = (layouts.len() <= self.values[0] as usize)
            .then(|| Solver::new(&endgame, 100_000, &stop).best_shot(&mut layouts, 0))
            .flatten();
        let cells = if ranked.is_empty() {
            endgame.by_chance()
        } else {
            ranked.iter().filter_map(|cell| endgame.cells.binary_search(cell).ok()).collect()
        };
        solved
            .or_else(|| endgame.best_of(cells.into_iter().take(self.values[2] as usize)))
            .and_then(|cell| endgame.cells.get(cell).copied())
    }
}

impl Targeter for Lookahead {
    fn aim(&mut self, view: &View, _: &mut Rng) -> Cell {
        let ranked = self.ranked(view).unwrap_or_default();
        let searched = (ranked.len() != 1 && self.values[1] > 0.0)
            .then(|| self.search(view, &ranked))
            .flatten();
        or_any(
            searched.or(ranked.first().copied()).or_else(|| best_cell(view, &self.weights)),
            view,
        )
    }
}
