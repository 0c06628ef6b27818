//! The layouts that are left in a position, for the strategies that look at each of them.

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::exact::endgame::Endgame;
use crate::exact::habit_odds::{HabitCounter, HabitTables};
use crate::exact::odds::{Effort, OddsCounter, OddsTables};
use crate::game::view::View;
use crate::layouts::Habit;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use std::sync::Arc;

/// What the listers of all threads share.
pub(super) enum ListerTables {
    Uniform(OddsTables),
    Habit(Arc<HabitTables>),
}

impl ListerTables {
    pub fn new(rules: &Rules, habit: &Habit, simd: Simd) -> Result<ListerTables> {
        if habit.is_uniform() {
            return Ok(ListerTables::Uniform(OddsTables::new(rules, simd)));
        }
        HabitTables::new(rules, habit, simd, Effort::QUICK).map(ListerTables::Habit)
    }

    /// Working space for one thread.
    pub fn lister(&self) -> Lister {
        match self {
            ListerTables::Uniform(tables) => Lister::Uniform(tables.counter()),
            ListerTables::Habit(tables) => Lister::Habit(Box::new(tables.clone().counter())),
        }
    }
}

/// Each method gives `None` where no layout is left, or over `most` are.
pub(super) enum Lister {
    Uniform(Box<dyn OddsCounter>),
    Habit(Box<HabitCounter>),
}

impl Lister {
    /// The layouts that agree with `view` and are still afloat, end to end.
    pub fn layouts(&mut self, view: &View, most: usize) -> Option<Vec<Berth>> {
        let mut berths = match self {
            Lister::Uniform(counter) => counter.layouts(view.history(), most)?,
            Lister::Habit(counter) => counter.layouts(view.history(), most)?,
        };
        if view.rules().hides_the_end() {
            let hits = view.hits();
            let is_afloat = |layout: &&[Berth]| !layout.iter().all(|berth| berth.is_sunk_by(&hits));
            let layouts = berths.chunks_exact(view.rules().fleet().len());
            berths = layouts.filter(is_afloat).flatten().copied().collect();
        }
        (!berths.is_empty()).then_some(berths)
    }

    pub fn endgame(&mut self, view: &View, most: usize) -> Option<Endgame> {
        let berths = self.layouts(view, most)?;
        match self {
            Lister::Uniform(_) => Endgame::new(view.rules(), view.unshot(), &berths),
            Lister::Habit(counter) => counter.tables.endgame(view.unshot(), &berths),
        }
    }

    /// For each cell in reading order, the weight of the layouts in which it is vital.
    pub fn vital_weights(&mut self, view: &View, most: usize) -> Option<Vec<u64>> {
        let (board, ships) = (view.rules().board(), view.rules().fleet().len());
        let berths = self.layouts(view, most)?;
        let weights = match self {
            Lister::Uniform(_) => vec![1; berths.len() / ships],
            // Only the weights are needed, so the endgame gets no cells.
            Lister::Habit(counter) => counter.tables.endgame(Grid::new(), &berths)?.weights,
        };
        let mut by_cell = vec![0; board.area()];
        for (layout, weight) in berths.chunks_exact(ships).zip(weights) {
            for cell in layout.iter().flat_map(|berth| berth.vital()) {
                by_cell[board.index(cell)] += weight;
            }
        }
        Some(by_cell)
    }
}
