//! The least possible number of shots, by branch and bound over sets of layouts.
//!
//! Every game has the same number of hits, so the search counts misses, summed over the layouts.

use super::endgame::{Cells, Endgame, LayoutId, each};
use super::odds::{Effort, Odds, OddsTables};
use crate::base::error::{Error, Result};
use crate::base::rng::mix;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::game::view::View;
use crate::layouts::does_not_fit;
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

const MOST_LAYOUTS: usize = 20_000;
/// About five seconds. A step is one layout in one position.
pub(crate) const MOST_STEPS: usize = 200_000_000;
const STEPS_PER_POSITION: usize = 12;

/// The best play under some rules.
pub(crate) struct Solution {
    pub layouts: u64,
    pub total_shots: u64,
    /// The first is the shot before any answer.
    shots: Vec<Cell>,
    next: FxHashMap<(usize, Answer), usize>,
}

impl Solution {
    pub fn new(rules: &Rules, simd: Simd, stop: &Stop) -> Result<Solution> {
        let out_of_reach = || {
            Error::OutOfReach("the best play is out of reach under these rules; try a board such as `board 4` `fleet 3,2`".into())
        };
        let mut counter = OddsTables::new(rules, simd).counter();
        let berths = match counter.odds(&[], Effort::QUICK) {
            Odds::Impossible => Vec::new(),
            _ => counter.layouts(&[], MOST_LAYOUTS).ok_or_else(out_of_reach)?,
        };
        if berths.is_empty() {
            return Err(does_not_fit(rules, ""));
        }
        let endgame =
            Endgame::new(rules, rules.board().cells(), &berths).ok_or_else(out_of_reach)?;
        let (mut solver, mut layouts) =
            (Solver::new(&endgame, MOST_STEPS, stop), endgame.layouts());
        let mut solution = Solution {
            layouts: layouts.len() as u64,
            total_shots: 0,
            shots: Vec::new(),
            next: FxHashMap::default(),
        };
        let written = solution.write(&mut solver, &mut layouts, 0);
        stop.check()?;
        written.map(|()| solution).ok_or_else(out_of_reach)
    }

    /// Writes down the best shots from a position on.
    fn write(
        &mut self,
        solver: &mut Solver,
        mut layouts: &mut [LayoutId],
        shot: Cells,
    ) -> Option<()> {
        let (own, cell) = (self.shots.len(), solver.best_shot(layouts, shot)?);
        self.shots.push(solver.endgame.cells[cell]);
        self.total_shots += layouts.len() as u64;
        while !layouts.is_empty() {
            let (answer, alike) = solver.endgame.gather(layouts, shot, cell);
            let (part, shot) = (layouts.split_off_mut(..alike)?, shot | 1 << cell);
            if solver.endgame.reach(part, shot).0 != 0 {
                self.next.insert((own, answer), self.shots.len());
                self.write(solver, part, shot)?;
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
    let mut counter = OddsTables::new(view.rules(), simd).counter();
    let berths = counter.layouts(view.history(), MOST_LAYOUTS)?;
    let endgame = Endgame::new(view.rules(), view.unshot(), &berths)?;
    if endgame.cells.is_empty() {
        return None;
    }
    let cell = Solver::new(&endgame, MOST_STEPS, stop).best_shot(&mut endgame.layouts(), 0)?;
    Some(endgame.cells[cell])
}

/// The least misses of a position: at least so many, or just so many by this shot.
#[derive(Clone, Copy)]
struct Bound {
    misses: u32,
    shot: Option<u8>,
}

pub(crate) struct Solver<'a> {
    endgame: &'a Endgame,
    /// By a 128-bit digest of the layouts and the hits, which is too long to collide by chance.
    known: FxHashMap<[u64; 2], Bound>,
    steps_left: usize,
    stop: &'a Stop,
}

impl<'a> Solver<'a> {
    pub fn new(endgame: &'a Endgame, steps: usize, stop: &'a Stop) -> Self {
        Solver { endgame, known: FxHashMap::default(), steps_left: steps, stop }
    }

    /// `None` when the steps run out.
    pub fn best_shot(&mut self, layouts: &mut [LayoutId], shot: Cells) -> Option<usize> {
        self.search(layouts, shot, u32::MAX)?.shot.map(usize::from)
    }

    fn key(&self, layouts: &[LayoutId], shot: Cells) -> [u64; 2] {
        let hits = self.endgame.covered[usize::from(layouts[0])] & shot;
        [1 << 20, 2 << 20].map(|salt| {
            let start = mix(mix(hits as u64 ^ mix(salt)) ^ (hits >> 64) as u64);
            layouts
                .iter()
                .fold(start, |sum, &layout| sum.wrapping_add(mix(salt + 1 + u64::from(layout))))
        })
    }

    /// The least misses if they are under `limit`, and otherwise a bound that is not.
    fn search(&mut self, layouts: &mut [LayoutId], shot: Cells, limit: u32) -> Option<Bound> {
        let (endgame, count) = (self.endgame, layouts.len() as u32);
        self.steps_left =
            self.steps_left.checked_sub(layouts.len() + 1).filter(|_| !self.stop.is_requested())?;
        let (some, all) = endgame.reach(layouts, shot);
        if some == all {
            return Some(Bound { misses: 0, shot: Some(all.trailing_zeros() as u8) });
        }
        let key = self.key(layouts, shot);
        let known = self.known.get(&key).copied();
        if let Some(known) = known.filter(|known| known.shot.is_some() || known.misses >= limit) {
            return Some(known);
        }
        self.steps_left = self.steps_left.checked_sub(STEPS_PER_POSITION + layouts.len())?;
        // A sure hit is free. But where a sinking is told without its place, the order of the
        // hits tells something, and it may pay to keep one back.
        let takes_sure_hit = all != 0 && matches!(endgame.reveal, Reveal::Hits | Reveal::Wrecks);
        let covering = endgame.covering(layouts, shot);
        let mut cells: Vec<usize> = each(some).collect();
        cells.sort_by_key(|&cell| Reverse(covering[cell]));
        // However the shots are chosen, so many layouts miss the first, the first two and so on.
        let unhit = cells.iter().scan(count, |left, &cell| {
            *left = left.saturating_sub(covering[cell].into());
            Some(*left)
        });
        let mut floor = unhit.sum::<u32>().max(known.map_or(0, |known| known.misses));
        let (mut best, mut least) = (Bound { misses: limit, shot: None }, u32::MAX);
        for &cell in cells.iter().take(if takes_sure_hit { 1 } else { usize::MAX }) {
            if floor >= best.misses {
                least = floor;
                break;
            }
            let now = count - u32::from(covering[cell]);
            let (mut misses, mut rest) = (now, &mut *layouts);
            while !rest.is_empty() && misses < best.misses {
                let (_, alike) = endgame.gather(rest, shot, cell);
                misses += self
                    .search(rest.split_off_mut(..alike)?, shot | 1 << cell, best.misses - misses)?
                    .misses;
            }
            least = least.min(misses);
            if misses < best.misses {
                best = Bound { misses, shot: Some(cell as u8) };
            }
            // An answer for free cannot hurt, where the shot changes no later answer.
            if matches!(endgame.reveal, Reveal::Hits | Reveal::Wrecks) {
                floor = floor.max(misses - now);
            }
        }
        let bound =
            if best.shot.is_some() { best } else { Bound { misses: least.max(floor), shot: None } };
        self.known.insert(key, bound);
        Some(bound)
    }
}
