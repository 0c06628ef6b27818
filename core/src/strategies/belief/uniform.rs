//! A quicker [`HabitWeigher`](super::habit::HabitWeigher) for uniform layouts, where a weight is a
//! count. It counts the berths that several placed ships leave, which the other only estimates.

use super::chances::Belief;
use super::scene::Scene;
use crate::layouts::berth_table::{BerthId, BerthTable};

#[derive(Clone)]
pub(super) struct UniformWeigher {
    /// For two lengths, the share of the ways to place two such ships in which they do not clash.
    together: Vec<Vec<f64>>,
    /// By slot, the weight of the covers that have a berth.
    placed: Vec<f64>,
    /// The lengths of one cover's other ships.
    unhit: Vec<usize>,
    /// For each length, the weight of the covers times their ships of it that were not hit.
    free: Vec<f64>,
    /// For the berths of one length, the chance that no doubtful ship is in the way.
    kept: Vec<f64>,
}

impl UniformWeigher {
    pub fn new<const W: usize>(table: &BerthTable<W>) -> UniformWeigher {
        let everywhere = table.everywhere();
        let lengths = 0..everywhere.len();
        let together = |kind: usize, other: usize| {
            let clashes = |number| {
                (table.clashing(BerthId { kind, number })[other] & everywhere[other]).len()
            };
            let clashing: usize = everywhere[kind].iter().map(clashes).sum();
            1.0 - clashing as f64 / (everywhere[kind].len() * everywhere[other].len()) as f64
        };
        let row = |kind| lengths.clone().map(|other| together(kind, other)).collect();
        UniformWeigher {
            together: lengths.clone().map(row).collect(),
            placed: vec![0.0; lengths.len() * 64 * W],
            unhit: Vec::new(),
            free: vec![0.0; lengths.len()],
            kept: vec![0.0; 64 * W],
        }
    }

    /// Sets the weight of each berth in `belief`, and gives that of the whole position.
    #[inline(always)]
    pub fn weigh<const W: usize>(&mut self, scene: &Scene<W>, belief: &mut Belief) -> f64 {
        let on_hits = || scene.settled.iter().chain(&scene.doubtful);
        on_hits().for_each(|&id| self.placed[Scene::<W>::slot(id)] = 0.0);
        self.free.fill(0.0);
        let mut total = 0.0;
        for cover in scene.guesses.iter() {
            scene.list_unhit(&cover, &mut self.unhit);
            let weight = cover.share * self.ways_to_complete(scene, cover.placed);
            total += weight;
            cover.placed.iter().for_each(|&id| self.placed[Scene::<W>::slot(id)] += weight);
            self.unhit.iter().for_each(|&kind| self.free[kind] += weight);
        }
        for (&id, (_, weight)) in on_hits().zip(&mut belief.wounded) {
            *weight = self.placed[Scene::<W>::slot(id)];
        }
        for (kind, berths) in belief.free.iter_mut().enumerate() {
            self.avoid_doubtful_ships(scene, kind, total);
            let open = scene.open[kind];
            let sum: f64 = open.iter().map(|number| self.kept[number].max(0.0)).sum();
            let scale = self.free[kind] / sum.max(f64::MIN_POSITIVE.sqrt());
            for (number, (_, weight)) in open.iter().zip(berths) {
                *weight = self.kept[number].max(0.0) * scale;
            }
        }
        total
    }

    /// Each ship is counted by the board's area, so that no fleet's number is too large for a float.
    #[inline(always)]
    fn ways_to_complete<const W: usize>(&self, scene: &Scene<W>, placed: &[BerthId]) -> f64 {
        let table = &scene.geometry.table;
        let per_cell = 1.0 / table.board.area() as f64;
        let mut ways = placed.iter().fold(1.0, |ways, _| ways * per_cell);
        let mut counted = 0;
        for alike in self.unhit.chunk_by(|a, b| a == b) {
            let kind = alike[0];
            let mut open = scene.open[kind];
            for &id in placed {
                open = open - table.clashing(id)[kind];
            }
            // The order of ships of one length does not count.
            for nth in 1..=alike.len() {
                ways *= open.len() as f64 * per_cell / nth as f64;
                for &earlier in &self.unhit[..counted] {
                    ways *= self.together[kind][earlier];
                }
                counted += 1;
            }
        }
        ways
    }

    #[inline(always)]
    fn avoid_doubtful_ships<const W: usize>(&mut self, scene: &Scene<W>, kind: usize, total: f64) {
        self.kept.fill(1.0);
        for &id in &scene.doubtful {
            let chance = self.placed[Scene::<W>::slot(id)] / total;
            for number in (scene.geometry.table.clashing(id)[kind] & scene.open[kind]).iter() {
                self.kept[number] -= chance;
            }
        }
    }
}
