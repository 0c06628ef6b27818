//! A rollout algorithm over listed layouts, for fleets that are not straight.
//!
//! Each promising shot is followed by greedy play against every layout, and the shot with the least
//! total wins. The greedy shot is always among those tried, so the play is never worse than greedy
//! play: that is one step of policy iteration.

use crate::base::stop::Stop;
use crate::exact::endgame::{Cells, Endgame, LayoutId};
use crate::rules::Rules;
use crate::rules::cell::Cell;
use crate::strategies::merit::Merit;

pub(super) struct Rollouts<'a> {
    endgame: &'a Endgame,
    merit: Merit,
    /// A step is one layout in one position.
    steps: usize,
}

impl<'a> Rollouts<'a> {
    pub fn new(endgame: &'a Endgame, rules: &Rules) -> Self {
        Rollouts { endgame, merit: Merit::new(rules), steps: 0 }
    }

    /// The best of the greedy shot, the `suggested` one, and as many more as `steps_per_layout` allow.
    pub fn best_shot(mut self, suggested: Cell, steps_per_layout: usize, stop: &Stop) -> Cell {
        let mut layouts = self.endgame.layouts();
        let mut ranked: Vec<(usize, f32)> = self.scores(&layouts, 0).collect();
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let is_suggested = |&(cell, _): &(usize, f32)| self.endgame.cells[cell] == suggested;
        if let Some(rank) = ranked.iter().position(is_suggested) {
            ranked[1..=rank].rotate_right(rank.min(1));
        }
        let (mut best, mut fewest) = (suggested, u64::MAX);
        for (cell, _) in ranked {
            let shots = self.shots_from(&mut layouts, 0, cell);
            if shots < fewest {
                (best, fewest) = (self.endgame.cells[cell], shots);
            }
            if self.steps > steps_per_layout * layouts.len() || stop.is_requested() {
                break;
            }
        }
        best
    }

    /// The unshot cells that some of `layouts` cover, each with its greedy score. That is its merit
    /// where ships have heads, and else its chance of a hit.
    fn scores(
        &self,
        layouts: &[LayoutId],
        shot: Cells,
    ) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (endgame, merit) = (self.endgame, self.merit);
        let per_weight = 1.0 / endgame.weight(layouts) as f32;
        let chance = move |weight: u64| weight as i64 as f32 * per_weight;
        let covered = endgame.weight_by_cell(&endgame.covered, layouts, shot);
        let vital =
            endgame.has_heads.then(|| endgame.weight_by_cell(&endgame.vital, layouts, shot));
        let live = covered.into_iter().enumerate().filter(|&(_, weight)| weight > 0);
        live.map(move |(cell, weight)| match &vital {
            Some(vital) => (cell, merit.of(chance(weight), chance(vital[cell]))),
            None => (cell, chance(weight)),
        })
    }

    /// The shots that greedy play needs, summed over `layouts` by their weights.
    fn greedy_shots(&mut self, layouts: &mut [LayoutId], shot: Cells) -> u64 {
        let (some, all) = self.endgame.reach(layouts, shot);
        if some == all {
            return self.endgame.weight(layouts) * u64::from(all.count_ones());
        }
        let (mut best, mut highest) = (0, f32::MIN);
        for (cell, score) in self.scores(layouts, shot) {
            if score > highest {
                (best, highest) = (cell, score);
            }
        }
        self.shots_from(layouts, shot, best)
    }

    /// The same, if the first of those shots is at `cell`.
    fn shots_from(&mut self, mut layouts: &mut [LayoutId], shot: Cells, cell: usize) -> u64 {
        self.steps += layouts.len();
        let mut shots = self.endgame.weight(layouts);
        while !layouts.is_empty() {
            let (_, alike) = self.endgame.gather(layouts, shot, cell);
            let (part, rest) = layouts.split_at_mut(alike);
            shots += self.greedy_shots(part, shot | 1 << cell);
            layouts = rest;
        }
        shots
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::exact::solver::Solver;
    use crate::testing::{all_layouts, random_variant};

    #[test]
    fn a_rollout_is_no_worse_than_greedy_play_and_no_better_than_the_best() {
        let (mut rng, stop) = (Rng::new(1), Stop::default());
        for _ in 0..40 {
            let rules = random_variant(&mut rng, 3, 2);
            let berths = all_layouts(&rules).concat();
            let endgame = Endgame::new(&rules, rules.water(), &berths).unwrap();
            let (mut rollouts, mut layouts) = (Rollouts::new(&endgame, &rules), endgame.layouts());
            let shot = Rollouts::new(&endgame, &rules).best_shot(endgame.cells[0], 100, &stop);
            let shots =
                rollouts.shots_from(&mut layouts, 0, endgame.cells.binary_search(&shot).unwrap());
            let solved = Solver::new(&endgame, 20_000, &stop).shots_by_layout();
            let least = solved.map_or(0, |(shots, _)| u64::from(shots.iter().sum::<u32>()));
            assert!((least..=rollouts.greedy_shots(&mut layouts, 0)).contains(&shots), "{rules}");
        }
    }
}
