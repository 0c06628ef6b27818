//! Estimates each cell's chance by sequential importance sampling.
//!
//! A draw covers the hits, then places the other ships one by one. Its weight is one over the
//! chance of drawing it, so the weighted shares converge to the exact ones. Only `+ - * /` and
//! square roots are used, which give the same bits on every CPU.

use super::covers::Evidence;
use super::odds::Sampled;
use crate::base::rng::Rng;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::grid::Grid;

struct Draw<'a, const W: usize> {
    table: &'a BerthTable<W>,
    evidence: &'a Evidence<W>,
    /// The berths on a hit, for each of `to_cover`, with how much each is favoured.
    choices: Vec<Vec<(BerthId, u32)>>,
    picks: Vec<BerthId>,
    left: Vec<usize>,
    berths: Vec<BerthSet<W>>,
}

impl<'a, const W: usize> Draw<'a, W> {
    fn new(table: &'a BerthTable<W>, evidence: &'a Evidence<W>) -> Self {
        // A berth that explains more hits leaves more ships free, and so has more layouts.
        let favoured = |pick| {
            let hits = table.berth(pick).iter().filter(|&cell| evidence.hits.contains(cell));
            (pick, 6_u32.pow(hits.count().min(6) as u32 - 1))
        };
        let choices = |&cell| {
            let sets = table.crossing(cell).iter().zip(&evidence.berths).enumerate();
            sets.flat_map(|(kind, (&a, &b))| {
                (a & b).iter().map(move |number| BerthId { kind, number })
            })
            .map(favoured)
            .collect()
        };
        let (picks, left, berths) = Default::default();
        Draw {
            table,
            evidence,
            choices: evidence.to_cover.iter().map(choices).collect(),
            picks,
            left,
            berths,
        }
    }

    #[inline(always)]
    fn place(&mut self, pick: BerthId) {
        self.picks.push(pick);
        self.left[pick.kind] -= 1;
        for (berths, &clashing) in self.berths.iter_mut().zip(self.table.clashing(pick)) {
            *berths = *berths - clashing;
        }
    }

    /// Draws a layout into `picks`, and returns its weight, or `None` at a dead end.
    #[inline(always)]
    fn draw(&mut self, rng: &mut Rng) -> Option<f64> {
        let (table, mut weight, mut covered) = (self.table, 1.0, Grid::new());
        self.picks.clear();
        self.left.clear();
        self.left.extend(table.kinds.iter().map(|kind| kind.ships));
        self.berths.clone_from(&self.evidence.berths);
        for (index, &cell) in self.evidence.to_cover.iter().enumerate() {
            if covered.contains(cell) {
                continue;
            }
            let is_open = |(pick, _): &&(BerthId, u32)| {
                self.left[pick.kind] > 0 && self.berths[pick.kind].contains(pick.number)
            };
            let open = || self.choices[index].iter().filter(is_open);
            let total = open().map(|(_, favour)| favour).sum();
            let mut drawn = rng.below(total);
            let &(pick, favour) = open().find(|(_, favour)| {
                drawn.checked_sub(*favour).map(|rest| drawn = rest).is_none()
            })?;
            weight *= f64::from(total) / f64::from(favour);
            table.berth(pick).iter().for_each(|cell| covered.insert(cell));
            self.place(pick);
        }
        for kind in 0..table.kinds.len() {
            while let twins @ 1.. = self.left[kind] {
                let berths = self.berths[kind].len();
                weight *= berths as f64 / twins as f64;
                self.place(BerthId { kind, number: self.berths[kind].nth(rng.index(berths))? });
            }
        }
        Some(weight).filter(|weight| weight.is_finite())
    }
}

/// `None` if no draw finds a layout.
#[inline(always)]
pub(super) fn sample<const W: usize>(
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    draws: usize,
    mut rng: Rng,
) -> Option<Sampled> {
    let (board, mut draw) = (table.board, Draw::new(table, evidence));
    // Sums of weights and of their squares, in units of the first weight.
    let (mut unit, mut total) = (None, [0.0; 2]);
    let mut by_berth = vec![[0.0; 2]; table.kinds.len() * 64 * W];
    let add = |sums: &mut [f64; 2], more: [f64; 2]| *sums = [sums[0] + more[0], sums[1] + more[1]];
    for _ in 0..draws {
        let Some(weight) = draw.draw(&mut rng) else { continue };
        let weight = weight / *unit.get_or_insert(weight);
        add(&mut total, [weight, weight * weight]);
        for pick in &draw.picks {
            add(&mut by_berth[pick.kind * 64 * W + pick.number], [weight, weight * weight]);
        }
    }
    let layouts = unit? * total[0] / draws as f64;
    let mut by_cell = vec![None; board.area()];
    for (kind, berths) in evidence.berths.iter().enumerate() {
        for number in berths.iter() {
            for cell in table.berth(BerthId { kind, number }).iter() {
                add(
                    by_cell[board.index(cell)].get_or_insert([0.0; 2]),
                    by_berth[kind * 64 * W + number],
                );
            }
        }
    }
    // What no draw has shown may still have about the share of one.
    let least_error = (total[1] / (total[0] * total[0])).min(0.5);
    let estimate = |(cell, sums): (_, Option<[f64; 2]>)| match sums {
        _ if evidence.hits.contains(cell) => (1.0, 0.0),
        None => (0.0, 0.0),
        Some([weights, squares]) => {
            let chance = (weights / total[0]).min(1.0);
            let scatter = squares * (1.0 - 2.0 * chance) + total[1] * chance * chance;
            (chance, (scatter.max(0.0).sqrt() / total[0]).max(least_error))
        }
    };
    Some(Sampled {
        layouts,
        draws,
        chances: board.cells().iter().zip(by_cell).map(estimate).collect(),
    })
}
