//! A position whose layouts are few enough to list, in the form that searches want.

use crate::game::answer::Answer;
use crate::layouts::berth_table::BerthSet;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Reveal, Rules};

/// A set of the cells that matter, by their indices in [`Endgame::cells`].
pub(crate) type Cells = u128;

/// The index of a layout.
pub(crate) type LayoutId = u16;

pub struct Endgame {
    pub reveal: Reveal,
    /// The unshot cells that some layout covers, in reading order.
    pub cells: Vec<Cell>,
    /// Those that each layout covers.
    pub covered: Vec<Cells>,
    /// In proportion to the chance of each layout, and at least 1.
    pub weights: Vec<u64>,
    /// How far rounding the weights may have moved a sum of misses.
    pub rounding: u64,
    fleet_size: usize,
    /// The ships of each layout, end to end.
    ships: Vec<(Cells, Berth)>,
}

/// The indices of `cells`, lowest first.
#[inline(always)]
pub(crate) fn each(cells: Cells) -> impl Iterator<Item = usize> {
    BerthSet([cells as u64, (cells >> 64) as u64]).iter()
}

impl Endgame {
    /// `berths` has the layouts end to end. `None` where they or their cells are too many.
    pub fn new(rules: &Rules, unshot: Grid, berths: &[Berth]) -> Option<Endgame> {
        let live = berths.iter().flat_map(|berth| berth.iter()).collect::<Grid>() & unshot;
        let cells: Vec<Cell> = live.iter().collect();
        let fleet_size = rules.fleet().len();
        if cells.len() > Cells::BITS as usize || berths.len() / fleet_size > LayoutId::MAX.into() {
            return None;
        }
        let bit = |cell| cells.binary_search(&cell).map_or(0, |index| 1 << index);
        let ships: Vec<_> =
            berths.iter().map(|&berth| (berth.iter().map(bit).sum(), berth)).collect();
        let covered = ships
            .chunks_exact(fleet_size)
            .map(|ships| ships.iter().map(|&(cells, _)| cells).sum())
            .collect();
        let (reveal, weights) = (rules.reveal(), vec![1; berths.len() / fleet_size]);
        Some(Endgame { reveal, cells, covered, weights, rounding: 0, fleet_size, ships })
    }

    /// Makes each layout as likely as its share of `weights`.
    pub fn weighted(self, weights: &[f64]) -> Endgame {
        /// As fine as a float, with room for the misses of any game.
        const TOTAL: f64 = (1_u64 << 52) as f64;
        if weights.iter().all(|&weight| weight == weights[0]) {
            return self;
        }
        let sum: f64 = weights.iter().sum();
        let whole = |weight: &f64| ((weight / sum * TOTAL).round() as u64).max(1);
        let rounding = (64 + weights.len() as u64) * self.cells.len() as u64;
        Endgame { weights: weights.iter().map(whole).collect(), rounding, ..self }
    }

    /// That of all `layouts` together.
    #[inline(always)]
    pub fn weight(&self, layouts: &[LayoutId]) -> u64 {
        layouts.iter().map(|&layout| self.weights[usize::from(layout)]).sum()
    }

    /// The weight of those of `layouts` that cover each unshot cell.
    #[inline(always)]
    pub fn weight_covering(&self, layouts: &[LayoutId], shot: Cells) -> Vec<u64> {
        let mut covering = vec![0; self.cells.len()];
        for &layout in layouts {
            for cell in each(self.covered[usize::from(layout)] & !shot) {
                covering[cell] += self.weights[usize::from(layout)];
            }
        }
        covering
    }

    pub fn layouts(&self) -> Vec<LayoutId> {
        (0..self.covered.len() as LayoutId).collect()
    }

    /// What a shot at `cell` is answered, after those at `shot`.
    #[inline(always)]
    pub fn answer(&self, layout: LayoutId, shot: Cells, cell: usize) -> Answer {
        if self.covered[usize::from(layout)] >> cell & 1 == 0 {
            return Answer::MISS;
        }
        let ships = &self.ships[usize::from(layout) * self.fleet_size..][..self.fleet_size];
        let struck = ships.iter().enumerate().find(|(_, (cells, _))| cells >> cell & 1 == 1);
        let Some((ship, &(cells, berth))) = struck else { return Answer::MISS };
        let sinks = cells & !shot == 1 << cell;
        Answer::to_hit(ship, berth, sinks, self.reveal)
    }

    /// Moves the layouts that answer as the first one does to the front, and says how many they are.
    #[inline(always)]
    pub fn gather(&self, layouts: &mut [LayoutId], shot: Cells, cell: usize) -> (Answer, usize) {
        let answer = self.answer(layouts[0], shot, cell);
        let mut alike = 1;
        for index in 1..layouts.len() {
            if self.answer(layouts[index], shot, cell) == answer {
                layouts.swap(alike, index);
                alike += 1;
            }
        }
        (answer, alike)
    }

    /// The unshot cells that some of `layouts` cover, and those that all do.
    #[inline(always)]
    pub fn reach(&self, layouts: &[LayoutId], shot: Cells) -> (Cells, Cells) {
        let mut some: Cells = 0;
        let mut all = Cells::MAX;
        for &layout in layouts {
            let covered = self.covered[usize::from(layout)];
            some |= covered;
            all &= covered;
        }
        (some & !shot, all & !shot)
    }
}
