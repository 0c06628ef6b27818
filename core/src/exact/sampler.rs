//! Estimates each cell's chance by sequential importance sampling.
//!
//! A draw covers the hits, then places the other ships one by one. Its weight is one over the
//! chance of drawing it, so the weighted shares converge to the exact ones. Only `+ - * /` and
//! square roots are used, which give the same bits on every CPU.

use super::covers::Evidence;
use crate::base::rng::Rng;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;

/// An estimate of the layouts that agree with a history.
#[derive(Clone, Debug, PartialEq)]
pub struct Sampled {
    pub layouts: f64,
    /// The squared standard error of that number, over its square.
    pub relative_variance: f64,
    pub draws: usize,
    /// Each cell's chance with its standard error, in reading order.
    pub chances: Vec<(f64, f64)>,
}

/// A berth on a hit, with how much it is favoured.
#[derive(Clone, Copy)]
struct FavouredBerth {
    id: BerthId,
    favour: u32,
}

/// The berths that may cover the hit at `hit`.
fn berths_on<const W: usize>(
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    hit: Cell,
) -> Vec<FavouredBerth> {
    let mut berths = Vec::new();
    for (kind, &crossing) in table.crossing(hit).iter().enumerate() {
        for number in (crossing & evidence.berths[kind]).iter() {
            let id = BerthId { kind, number };
            berths.push(FavouredBerth { id, favour: evidence.favour(table.berth(id)) });
        }
    }
    berths
}

struct Sampler<'a, const W: usize> {
    table: &'a BerthTable<W>,
    evidence: &'a Evidence<W>,
    /// For each of [`Evidence::to_cover`].
    choices: Vec<Vec<FavouredBerth>>,
    placed: Vec<BerthId>,
    /// The ships of each kind that are not placed.
    left: Vec<usize>,
    /// The berths left for each kind.
    berths: Vec<BerthSet<W>>,
}

impl<'a, const W: usize> Sampler<'a, W> {
    fn new(table: &'a BerthTable<W>, evidence: &'a Evidence<W>) -> Self {
        Sampler {
            table,
            evidence,
            choices: evidence.to_cover.iter().map(|&hit| berths_on(table, evidence, hit)).collect(),
            placed: Vec::new(),
            left: Vec::new(),
            berths: Vec::new(),
        }
    }

    #[inline(always)]
    fn place(&mut self, id: BerthId) {
        self.placed.push(id);
        self.left[id.kind] -= 1;
        for (berths, &clashing) in self.berths.iter_mut().zip(self.table.clashing(id)) {
            *berths = *berths - clashing;
        }
    }

    /// One of the `choices` that are still open, by favour, and one over its chance.
    #[inline(always)]
    fn choose(&self, choices: &[FavouredBerth], rng: &mut Rng) -> Option<(BerthId, f64)> {
        let is_open =
            |id: BerthId| self.left[id.kind] > 0 && self.berths[id.kind].contains(id.number);
        let open = || choices.iter().filter(|choice| is_open(choice.id));
        let total = open().map(|choice| choice.favour).sum();
        let mut drawn = rng.below(total);
        for choice in open() {
            if drawn < choice.favour {
                return Some((choice.id, f64::from(total) / f64::from(choice.favour)));
            }
            drawn -= choice.favour;
        }
        None
    }
}

/// A way to draw layouts that agree with the evidence.
pub(super) trait Proposal {
    /// A layout with its weight, or `None` at a dead end.
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)>;
}

impl<const W: usize> Proposal for Sampler<'_, W> {
    #[inline(always)]
    fn draw(&mut self, rng: &mut Rng) -> Option<(&[BerthId], f64)> {
        let table = self.table;
        self.placed.clear();
        self.left.clear();
        self.left.extend(table.kinds.iter().map(|kind| kind.ships));
        self.berths.clone_from(&self.evidence.berths);
        let mut weight: f64 = 1.0;
        let mut covered = Grid::new();
        for (index, &hit) in self.evidence.to_cover.iter().enumerate() {
            if covered.contains(hit) {
                continue;
            }
            let (id, rarity) = self.choose(&self.choices[index], rng)?;
            weight *= rarity;
            for cell in table.berth(id).iter() {
                covered.insert(cell);
            }
            self.place(id);
        }
        for kind in 0..table.kinds.len() {
            while self.left[kind] > 0 {
                let berths = self.berths[kind].len();
                // Ships of one kind could have come in any order.
                weight *= berths as f64 / self.left[kind] as f64;
                let number = self.berths[kind].nth(rng.index(berths))?;
                self.place(BerthId { kind, number });
            }
        }
        weight.is_finite().then_some((&self.placed, weight))
    }
}

/// The sums of some draws' weights and of their squares.
#[derive(Clone, Copy, Default)]
struct WeightSums {
    weights: f64,
    squares: f64,
}

impl WeightSums {
    #[inline(always)]
    fn add(&mut self, more: WeightSums) {
        self.weights += more.weights;
        self.squares += more.squares;
    }

    /// The share that these draws have of `total`, and its standard error.
    #[inline(always)]
    fn share_of(self, total: WeightSums) -> (f64, f64) {
        let chance = (self.weights / total.weights).min(1.0);
        let scatter = self.squares * (1.0 - 2.0 * chance) + total.squares * chance * chance;
        // What no draw has shown may still have about the share of one.
        let least_error = (total.squares / (total.weights * total.weights)).min(0.5);
        (chance, (scatter.max(0.0).sqrt() / total.weights).max(least_error))
    }
}

/// `None` if no draw finds a layout.
#[inline(always)]
pub(super) fn sample<const W: usize>(
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    draws: usize,
    rng: Rng,
) -> Option<Sampled> {
    sample_by(Sampler::new(table, evidence), table, evidence, draws, rng)
}

/// As [`sample`], with any `proposal`.
#[inline(always)]
pub(super) fn sample_by<const W: usize>(
    mut proposal: impl Proposal,
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    draws: usize,
    mut rng: Rng,
) -> Option<Sampled> {
    let board = table.board;
    // The sums are in units of the first weight, so that the squares do not overflow.
    let mut unit = None;
    let mut total = WeightSums::default();
    let mut by_berth = vec![WeightSums::default(); table.kinds.len() * 64 * W];
    let slot = |id: BerthId| id.kind * 64 * W + id.number;
    for _ in 0..draws {
        let Some((placed, weight)) = proposal.draw(&mut rng) else { continue };
        let weight = weight / *unit.get_or_insert(weight);
        let drawn = WeightSums { weights: weight, squares: weight * weight };
        total.add(drawn);
        for &id in placed {
            by_berth[slot(id)].add(drawn);
        }
    }
    let layouts = unit? * total.weights / draws as f64;
    // `None` for a cell that no berth crosses, which is surely empty.
    let mut by_cell: Vec<Option<WeightSums>> = vec![None; board.area()];
    for (kind, berths) in evidence.berths.iter().enumerate() {
        for number in berths.iter() {
            let id = BerthId { kind, number };
            for cell in table.berth(id).iter() {
                by_cell[board.index(cell)].get_or_insert_default().add(by_berth[slot(id)]);
            }
        }
    }
    let estimate = |cell| {
        if evidence.hits.contains(cell) {
            return (1.0, 0.0);
        }
        by_cell[board.index(cell)].map_or((0.0, 0.0), |sums| sums.share_of(total))
    };
    let relative_variance =
        (total.squares / (total.weights * total.weights) - 1.0 / draws as f64).max(0.0);
    let chances = board.cells().iter().map(estimate).collect();
    Some(Sampled { layouts, relative_variance, draws, chances })
}
