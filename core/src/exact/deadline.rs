//! The most layouts that can be sunk within a number of shots, by branch and bound.
//!
//! The search counts the weight of the layouts that are lost. A layout that needs more hits than
//! there are shots left is lost at once, and no later shot is chosen for its sake.

use super::endgame::{Cells, Endgame, LayoutId, each};
use super::solver::STEPS_PER_POSITION;
use crate::base::stop::Stop;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// The weight that the best play loses in a position: just so much, or at least so much.
#[derive(Clone, Copy)]
struct Lost {
    weight: u64,
    is_exact: bool,
}

/// Each of its methods gives `None` when the steps run out.
pub(super) struct DeadlineSolver<'a> {
    endgame: &'a Endgame,
    /// By the key of a position, with the shots that are left added to it.
    known: FxHashMap<[u64; 2], Lost>,
    steps_left: usize,
    stop: &'a Stop,
}

impl<'a> DeadlineSolver<'a> {
    pub fn new(endgame: &'a Endgame, steps: usize, stop: &'a Stop) -> Self {
        DeadlineSolver { endgame, known: FxHashMap::default(), steps_left: steps, stop }
    }

    /// The least weight that is lost with so many `shots`, if that is under `limit`. Otherwise it is
    /// a bound that is not.
    pub fn least_lost(&mut self, shots: usize, limit: u64) -> Option<u64> {
        self.search(&mut self.endgame.layouts(), 0, shots, limit)
    }

    /// The same, if the first of the `shots` is at `cell`.
    pub fn least_lost_by(&mut self, cell: usize, shots: usize, limit: u64) -> Option<u64> {
        self.lost_after(&mut self.endgame.layouts(), 0, cell, shots, limit)
    }

    fn lost_after(
        &mut self,
        mut layouts: &mut [LayoutId],
        shot: Cells,
        cell: usize,
        shots: usize,
        limit: u64,
    ) -> Option<u64> {
        let mut lost = 0;
        while !layouts.is_empty() && lost < limit {
            let (_, alike) = self.endgame.gather(layouts, shot, cell);
            let part = layouts.split_off_mut(..alike)?;
            lost += self.search(part, shot | 1 << cell, shots - 1, limit - lost)?;
        }
        Some(lost)
    }

    fn hits_needed(&self, layout: LayoutId, shot: Cells) -> usize {
        (self.endgame.vital[usize::from(layout)] & !shot).count_ones() as usize
    }

    fn search(
        &mut self,
        layouts: &mut [LayoutId],
        shot: Cells,
        shots: usize,
        limit: u64,
    ) -> Option<u64> {
        if self.stop.is_requested() {
            return None;
        }
        self.steps_left = self.steps_left.checked_sub(layouts.len() + 1)?;
        let mut winnable = 0;
        for index in 0..layouts.len() {
            if self.hits_needed(layouts[index], shot) <= shots {
                layouts.swap(winnable, index);
                winnable += 1;
            }
        }
        let (winnable, hopeless) = layouts.split_at_mut(winnable);
        let lost = self.endgame.weight(hopeless);
        let (vital, _) = self.endgame.reach(winnable, shot);
        if lost >= limit || vital.count_ones() as usize <= shots {
            return Some(lost);
        }
        Some(lost + self.search_winnable(winnable, shot, shots, limit - lost)?)
    }

    fn search_winnable(
        &mut self,
        layouts: &mut [LayoutId],
        shot: Cells,
        shots: usize,
        limit: u64,
    ) -> Option<u64> {
        let key = self.endgame.key(layouts, shot).map(|half| half.wrapping_add(shots as u64));
        let known = self.known.get(&key).copied();
        if let Some(known) = known.filter(|known| known.is_exact || known.weight >= limit) {
            return Some(known.weight);
        }
        self.steps_left = self.steps_left.checked_sub(STEPS_PER_POSITION + layouts.len())?;
        let covering = self.endgame.weight_by_cell(&self.endgame.covered, layouts, shot);
        let floor = self.never_hit_in_time(layouts, shot, shots, &covering);
        let floor = floor.max(known.map_or(0, |known| known.weight));
        let mut least = u64::MAX;
        for cell in self.shots_to_try(layouts, shot, &covering) {
            if floor >= least.min(limit) {
                least = floor;
                break;
            }
            least = least.min(self.lost_after(layouts, shot, cell, shots, least.min(limit))?);
        }
        let weight = least.max(floor);
        self.known.insert(key, Lost { weight, is_exact: weight < limit });
        Some(weight)
    }

    /// A bound: so much of the weight misses every shot until it is too late to make enough hits.
    fn never_hit_in_time(
        &self,
        layouts: &[LayoutId],
        shot: Cells,
        shots: usize,
        covering: &[u64],
    ) -> u64 {
        let fewest_hits = layouts.iter().map(|&layout| self.hits_needed(layout, shot)).min();
        let tries = shots + 1 - fewest_hits.unwrap_or(0);
        let mut covering = covering.to_vec();
        covering.sort_unstable_by_key(|&weight| Reverse(weight));
        let hit = covering.iter().take(tries).fold(0_u64, |sum, &more| sum.saturating_add(more));
        self.endgame.weight(layouts).saturating_sub(hit)
    }

    /// The likeliest first.
    fn shots_to_try(&self, layouts: &[LayoutId], shot: Cells, covering: &[u64]) -> Vec<usize> {
        let (vital, sure) = self.endgame.reach(layouts, shot);
        // A sure hit must be fired in any win. Only where the order tells may it pay to keep it back.
        let forced = match self.endgame.order_tells() {
            true => self.endgame.spare_hit(layouts, sure),
            false => each(sure).next(),
        };
        if let Some(cell) = forced {
            return vec![cell];
        }
        let mut cells: Vec<usize> = each(vital | self.endgame.telling(layouts, shot)).collect();
        cells.sort_by_key(|&cell| Reverse(covering[cell]));
        cells
    }
}
