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
        let (mut misses, mut covering) = (0, self.covering(layouts, shot));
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
                each(self.covered[usize::from(layout)] & !shot)
                    .for_each(|cell| covering[cell] -= 1);
            }
            misses += missed.len() as u32;
            while !hit.is_empty() && misses < limit {
                let (_, alike) = self.gather(hit, shot, cell);
                let part;
                (part, hit) = hit.split_at_mut(alike);
                misses += self.greedy_misses(part, shot | 1 << cell, limit - misses);
            }
            if missed.len() < 2 || misses >= limit {
                return misses;
            }
            (layouts, shot, cell) = (missed, shot | 1 << cell, self.likeliest(&covering));
        }
    }

    fn greedy_misses(&self, layouts: &mut [LayoutId], shot: Cells, limit: u32) -> u32 {
        let (some, all) = self.reach(layouts, shot);
        match all {
            _ if some == all => 0,
            0 => self.misses_after(
                layouts,
                shot,
                self.likeliest(&self.covering(layouts, shot)),
                limit,
            ),
            _ => self.misses_after(layouts, shot, all.trailing_zeros() as usize, limit),
        }
    }

    fn likeliest(&self, covering: &[u16]) -> usize {
        let covering = &covering[..self.cells.len()];
        let most = covering.iter().copied().max();
        covering.iter().position(|&own| Some(own) == most).unwrap_or(0)
    }

    /// The cells, the likeliest first.
    pub fn by_chance(&self) -> Vec<usize> {
        let (covering, mut cells) =
            (self.covering(&self.layouts(), 0), Vec::from_iter(0..self.cells.len()));
        cells.sort_by_key(|&cell| Reverse(covering[cell]));
        cells
    }

    /// The first of `cells` with the fewest misses.
    pub fn best_of(&self, cells: impl Iterator<Item = usize>) -> Option<usize> {
        let (mut layouts, mut least, mut best) = (self.layouts(), u32::MAX, None);
        for cell in cells {
            let misses = self.misses_after(&mut layouts, 0, cell, least);
            if misses < least {
                (least, best) = (misses, Some(cell));
            }
        }
        best
    }
}
