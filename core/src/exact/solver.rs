//! The least possible number of shots, by branch and bound over sets of layouts.
//!
//! A layout's vital cells must be shot whatever the play, so the search counts only the other shots,
//! summed over the layouts by their weights. They are called misses here, though where ships have heads
//! some of them hit.

use super::endgame::{Cells, Endgame, LayoutId, each};
use super::odds::{Effort, Odds, OddsTables};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::layouts::does_not_fit;
use crate::rules::Rules;
use crate::rules::cell::Cell;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

pub(super) const MOST_LAYOUTS: usize = 20_000;
/// About five seconds. A step is one layout in one position.
pub const MOST_STEPS: usize = 200_000_000;
/// What a new position costs, beside its layouts.
pub(super) const STEPS_PER_POSITION: usize = 12;

pub(super) fn out_of_reach() -> Error {
    Error::OutOfReach(message![
        "the best play is out of reach, because there are too many layouts to \
         search; try a position later in the game, or smaller rules such as ",
        Mention::given("board", "4"),
        " ",
        Mention::given("fleet", "3,2")
    ])
}

/// The best play under some rules.
pub(crate) struct Solution {
    pub layouts: u64,
    pub total_shots: u64,
    /// The first is the shot before any answer.
    shots: Vec<Cell>,
    /// From an index in `shots` and the answer to that shot, the index of the next.
    next: FxHashMap<(usize, Answer), usize>,
}

impl Solution {
    pub fn new(rules: &Rules, simd: Simd, stop: &Stop) -> Result<Solution> {
        Solution::within(rules, MOST_STEPS, simd, stop)
    }

    /// If so many `steps` find it.
    pub fn within(rules: &Rules, steps: usize, simd: Simd, stop: &Stop) -> Result<Solution> {
        let mut odds_counter = OddsTables::new(rules, simd).counter();
        let berths = match odds_counter.odds(&[], Effort::QUICK) {
            Odds::Impossible => Vec::new(),
            _ => odds_counter.layouts(&[], MOST_LAYOUTS).ok_or_else(out_of_reach)?,
        };
        if berths.is_empty() {
            return Err(does_not_fit(rules, ""));
        }
        let endgame = Endgame::new(rules, rules.water(), &berths).ok_or_else(out_of_reach)?;
        let mut solver = Solver::new(&endgame, steps, stop);
        let mut layouts = endgame.layouts();
        let mut solution = Solution {
            layouts: layouts.len() as u64,
            total_shots: 0,
            shots: Vec::new(),
            next: FxHashMap::default(),
        };
        let written = solution.write(&mut solver, &mut layouts, 0);
        stop.check()?;
        written.ok_or_else(out_of_reach)?;
        Ok(solution)
    }

    /// Writes down the best shots from a position on.
    fn write(
        &mut self,
        solver: &mut Solver,
        mut layouts: &mut [LayoutId],
        shot: Cells,
    ) -> Option<()> {
        let position = self.shots.len();
        let cell = solver.best_shot(layouts, shot)?;
        let shot_after = shot | 1 << cell;
        self.shots.push(solver.endgame.cells[cell]);
        self.total_shots += layouts.len() as u64;
        while !layouts.is_empty() {
            let (answer, alike) = solver.endgame.gather(layouts, shot, cell);
            let part = layouts.split_off_mut(..alike)?;
            let (unhit, _) = solver.endgame.reach(part, shot_after);
            if unhit != 0 {
                self.next.insert((position, answer), self.shots.len());
                self.write(solver, part, shot_after)?;
            }
        }
        Some(())
    }

    /// The best shot after `history`, if that has only the best shots.
    pub fn shot(&self, history: &[(Cell, Answer)]) -> Option<Cell> {
        let mut position = 0;
        for &(cell, answer) in history {
            if cell != self.shots[position] {
                return None;
            }
            position = *self.next.get(&(position, answer))?;
        }
        Some(self.shots[position])
    }
}

/// The best shot in any position; `None` where that is out of reach.
pub(crate) fn best_shot(view: &View, simd: Simd, stop: &Stop) -> Option<Cell> {
    let mut odds_counter = OddsTables::new(view.rules(), simd).counter();
    let berths = odds_counter.layouts(view.history(), MOST_LAYOUTS)?;
    let endgame = Endgame::new(view.rules(), view.unshot(), &berths)?;
    if endgame.is_over() {
        return None;
    }
    let cell = Solver::new(&endgame, MOST_STEPS, stop).best_shot(&mut endgame.layouts(), 0)?;
    Some(endgame.cells[cell])
}

/// The least misses of a position: at least so many, or just so many by this shot.
#[derive(Clone, Copy)]
struct LeastMisses {
    misses: u64,
    shot: Option<u8>,
}

pub struct Solver<'a> {
    endgame: &'a Endgame,
    /// By the key of a position.
    known: FxHashMap<[u64; 2], LeastMisses>,
    steps_left: usize,
    stop: &'a Stop,
}

impl<'a> Solver<'a> {
    pub fn new(endgame: &'a Endgame, steps: usize, stop: &'a Stop) -> Self {
        Solver { endgame, known: FxHashMap::default(), steps_left: steps, stop }
    }

    /// `None` when the steps run out.
    pub fn best_shot(&mut self, layouts: &mut [LayoutId], shot: Cells) -> Option<usize> {
        self.search(layouts, shot, u64::MAX)?.shot.map(usize::from)
    }

    /// The shots that the best play needs for each layout, and the steps that are left.
    pub fn shots_by_layout(mut self) -> Option<(Vec<u32>, usize)> {
        let mut shots = vec![0; self.endgame.covered.len()];
        self.count_shots(&mut self.endgame.layouts(), 0, &mut shots)?;
        Some((shots, self.steps_left))
    }

    fn count_shots(
        &mut self,
        mut layouts: &mut [LayoutId],
        shot: Cells,
        shots: &mut [u32],
    ) -> Option<()> {
        if self.endgame.reach(layouts, shot).0 == 0 {
            return Some(());
        }
        let cell = self.best_shot(layouts, shot)?;
        layouts.iter().for_each(|&layout| shots[usize::from(layout)] += 1);
        while !layouts.is_empty() {
            let (_, alike) = self.endgame.gather(layouts, shot, cell);
            self.count_shots(layouts.split_off_mut(..alike)?, shot | 1 << cell, shots)?;
        }
        Some(())
    }

    /// The least misses from the start of the endgame, and every shot that needs no more.
    pub fn best_shots(&mut self) -> Option<(u64, Vec<usize>)> {
        let mut layouts = self.endgame.layouts();
        let least = self.search(&mut layouts, 0, u64::MAX)?.misses;
        let covering = self.endgame.weight_by_cell(&self.endgame.vital, &layouts, 0);
        let mut best = Vec::new();
        if self.endgame.is_over() {
            return Some((least, best));
        }
        for (cell, &hits) in covering.iter().enumerate() {
            let misses_now = self.endgame.weight(&layouts) - hits;
            let limit = least + self.endgame.rounding + 1;
            if self.misses_after(&mut layouts, 0, cell, misses_now, limit)? < limit {
                best.push(cell);
            }
        }
        Some((least, best))
    }

    /// The least misses, those of `cell` included, if the next shot is there and they are under
    /// `limit`. Otherwise it is a bound that is not.
    fn misses_after(
        &mut self,
        mut layouts: &mut [LayoutId],
        shot: Cells,
        cell: usize,
        mut misses: u64,
        limit: u64,
    ) -> Option<u64> {
        while !layouts.is_empty() && misses < limit {
            let (_, alike) = self.endgame.gather(layouts, shot, cell);
            let part = layouts.split_off_mut(..alike)?;
            misses += self.search(part, shot | 1 << cell, limit - misses)?.misses;
        }
        Some(misses)
    }

    /// With heads, the shots part ways at the first hit of any kind, so the bound counts up to that.
    fn misses_before_a_hit(&self, layouts: &[LayoutId], shot: Cells) -> u64 {
        let mut covering = self.endgame.weight_by_cell(&self.endgame.covered, layouts, shot);
        covering.retain(|&weight| weight > 0);
        covering.sort_unstable_by_key(|&weight| Reverse(weight));
        unavoidable_misses(self.endgame.weight(layouts), covering.into_iter())
    }

    /// The least misses if they are under `limit`, and otherwise a bound that is not.
    fn search(&mut self, layouts: &mut [LayoutId], shot: Cells, limit: u64) -> Option<LeastMisses> {
        if self.stop.is_requested() {
            return None;
        }
        self.steps_left = self.steps_left.checked_sub(layouts.len() + 1)?;
        let (some, all) = self.endgame.reach(layouts, shot);
        if some == all {
            return Some(LeastMisses { misses: 0, shot: Some(all.trailing_zeros() as u8) });
        }
        let key = self.endgame.key(layouts, shot);
        let known = self.known.get(&key).copied();
        if let Some(known) = known
            && (known.shot.is_some() || known.misses >= limit)
        {
            return Some(known);
        }
        self.steps_left = self.steps_left.checked_sub(STEPS_PER_POSITION + layouts.len())?;
        let weight = self.endgame.weight(layouts);
        let covering = self.endgame.weight_by_cell(&self.endgame.vital, layouts, shot);
        let mut cells: Vec<usize> = each(some | self.endgame.telling(layouts, shot)).collect();
        cells.sort_by_key(|&cell| Reverse(covering[cell]));
        let unavoidable = match self.endgame.has_heads {
            true => self.misses_before_a_hit(layouts, shot).max(weight - covering[cells[0]]),
            false => unavoidable_misses(weight, cells.iter().map(|&cell| covering[cell])),
        };
        let mut floor = unavoidable.max(known.map_or(0, |known| known.misses));
        let order_tells = self.endgame.order_tells();
        // Only then may it pay to keep back a sure hit, which is free.
        if all != 0 && !order_tells {
            cells.truncate(1);
        } else if let Some(cell) = self.endgame.spare_hit(layouts, all) {
            cells = vec![cell];
        }
        let mut best = LeastMisses { misses: limit, shot: None };
        let mut least = u64::MAX;
        for &cell in &cells {
            if floor >= best.misses {
                least = floor;
                break;
            }
            let misses_now = weight - covering[cell];
            let misses = self.misses_after(layouts, shot, cell, misses_now, best.misses)?;
            least = least.min(misses);
            if misses < best.misses {
                best = LeastMisses { misses, shot: Some(cell as u8) };
            }
            // An answer for free cannot hurt, where the shot changes no later answer.
            if !order_tells {
                floor = floor.max(misses - misses_now);
            }
        }
        if best.shot.is_none() {
            best.misses = least.max(floor);
        }
        self.known.insert(key, best);
        Some(best)
    }
}

/// However the shots are chosen, so much of the `weight` misses the first, the first two and so on.
/// `covering` has the weight on each cell, the greatest first.
fn unavoidable_misses(weight: u64, covering: impl Iterator<Item = u64>) -> u64 {
    let mut unhit = weight;
    let mut misses = 0;
    for hit in covering {
        unhit = unhit.saturating_sub(hit);
        misses += unhit;
    }
    misses
}
