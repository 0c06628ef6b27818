//! Values a shot by playing every layout to its end, each time at the likeliest cell.

use super::endgame::{Cells, Endgame, LayoutId, each};
use std::cmp::Reverse;

impl Endgame {
    /// The misses over all `layouts` if the first shot is at `cell`, or some number from `limit` up.
    pub fn misses_after(
        &self,
        mut layouts: &mut [LayoutId],
        mut shot: Cells,
        mut cell: usize,
        limit: u32,
    ) -> u32 {
        let mut misses = 0;
        let mut covering = self.covering(layouts, shot);
        // The line of misses is the long one, so it is a loop that keeps its counts.
        loop {
            let mut struck = 0;
            for index in 0..layouts.len() {
                if self.covered[usize::from(layouts[index])] >> cell & 1 == 1 {
                    layouts.swap(struck, index);
                    struck += 1;
                }
            }
            let (mut hit, missed) = layouts.split_at_mut(struck);
            for &layout in &*hit {
                for cell in each(self.covered[usize::from(layout)] & !shot) {
                    covering[cell] -= 1;
                }
            }
            misses += missed.len() as u32;
            while !hit.is_empty() && misses < limit {
                let (_, alike) = self.gather(hit, shot, cell);
                let (part, rest) = hit.split_at_mut(alike);
                hit = rest;
                misses += self.greedy_misses(part, shot | 1 << cell, limit - misses);
            }
            if missed.len() < 2 || misses >= limit {
                return misses;
            }
            layouts = missed;
            shot |= 1 << cell;
            cell = self.likeliest(&covering);
        }
    }

    fn greedy_misses(&self, layouts: &mut [LayoutId], shot: Cells, limit: u32) -> u32 {
        let (some, all) = self.reach(layouts, shot);
        if some == all {
            return 0;
        }
        let cell = if all == 0 {
            self.likeliest(&self.covering(layouts, shot))
        } else {
            all.trailing_zeros() as usize
        };
        self.misses_after(layouts, shot, cell, limit)
    }

    fn likeliest(&self, covering: &[u16]) -> usize {
        let covering = &covering[..self.cells.len()];
        let most = covering.iter().copied().max();
        covering.iter().position(|&own| Some(own) == most).unwrap_or(0)
    }

    /// The cells, the likeliest first.
    pub fn by_chance(&self) -> Vec<usize> {
        let covering = self.covering(&self.layouts(), 0);
        let mut cells = Vec::from_iter(0..self.cells.len());
        cells.sort_by_key(|&cell| Reverse(covering[cell]));
        cells
    }

    /// The first of `cells` with the fewest misses.
    pub fn best_of(&self, cells: impl Iterator<Item = usize>) -> Option<usize> {
        let mut layouts = self.layouts();
        let mut least = u32::MAX;
        let mut best = None;
        for cell in cells {
            let misses = self.misses_after(&mut layouts, 0, cell, least);
            if misses < least {
                least = misses;
                best = Some(cell);
            }
        }
        best
    }
}
