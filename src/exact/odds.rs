//! Each cell's chance of holding a ship: exact where that is in reach, and sampled elsewhere.

use super::cell_count::{Limits, count_by_cell};
use super::covers::{Covers, Evidence, Shots};
use super::sampler::sample;
use super::ship_count::{ShipCount, work};
use crate::base::rng::{Rng, mix};
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthTable, with_width};

use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// How much each method may do for one position. None of it goes by the clock.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// For counting ship by ship, roughly in nanoseconds.
    pub work: f64,
    /// For counting cell by cell, in words of memory.
    pub words: usize,
    /// For sampling, roughly in nanoseconds.
    pub sampling: usize,
}

impl Effort {
    /// For every shot of a game. It decides the shots of `posterior`.
    pub const QUICK: Effort = Effort { work: 8e7, words: 200_000, sampling: 10_000_000 };
    /// For one answer that somebody waits for.
    pub const THOROUGH: Effort = Effort { work: 5e9, words: 25_000_000, sampling: 600_000_000 };
}

/// The layouts that agree with a history, and how many cover each cell, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counted {
    pub layouts: u128,
    pub covering: Vec<u128>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sampled {
    pub layouts: f64,
    pub draws: usize,
    /// Each cell's chance with its standard error, in reading order.
    pub chances: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Odds {
    /// There is at least one layout.
    Exact(Counted),
    Sampled(Sampled),
    /// No layout explains the history.
    Impossible,
    /// Sampling found no layout, which does not prove that there is none.
    Unknown,
}

impl Odds {
    /// The chance of the cell with this index, and its standard error.
    pub fn chance(&self, index: usize) -> Option<(f64, f64)> {
        match self {
            Odds::Exact(exact) => Some((exact.covering[index] as f64 / exact.layouts as f64, 0.0)),
            Odds::Sampled(sampled) => Some(sampled.chances[index]),
            Odds::Impossible | Odds::Unknown => None,
        }
    }

    /// The likeliest of `cells`, the first in reading order among equals.
    pub fn likeliest(&self, board: Board, cells: Grid) -> Option<Cell> {
        let rank = |&cell: &Cell| match self {
            Odds::Exact(exact) => exact.covering[board.index(cell)],
            // The bits of a number that is not negative sort as it does.
            _ => self.chance(board.index(cell)).map_or(0, |(chance, _)| chance.to_bits().into()),
        };
        self.chance(0).and(cells.iter().min_by_key(|cell| std::cmp::Reverse(rank(cell))))
    }
}

/// Answers questions about positions under one set of rules. Threads share its tables.
pub(crate) struct OddsTables(Box<dyn Fn() -> Box<dyn OddsCounter> + Send + Sync>);

impl OddsTables {
    pub fn new(rules: &Rules, simd: Simd) -> OddsTables {
        with_width!(rules, W => {
            let (rules, table) = (rules.clone(), Arc::new(BerthTable::<W>::new(rules)));
            OddsTables(Box::new(move || Box::new(Workspace::new(&rules, table.clone(), simd))))
        })
    }

    /// Working space for one thread.
    pub fn counter(&self) -> Box<dyn OddsCounter> {
        (self.0)()
    }
}

pub(crate) trait OddsCounter {
    fn ship_by_ship(&mut self, history: &Shots, effort: Effort) -> Option<Counted>;
    fn cell_by_cell(&mut self, history: &Shots, effort: Effort) -> Option<Counted>;
    fn sample(&mut self, history: &Shots, effort: Effort) -> Option<Sampled>;

    /// The berths of every layout that agrees, end to end, unless there are over `most` layouts.
    fn layouts(&mut self, history: &Shots, most: usize) -> Option<Vec<Berth>>;

    fn odds(&mut self, history: &Shots, effort: Effort) -> Odds {
        match self.ship_by_ship(history, effort).or_else(|| self.cell_by_cell(history, effort)) {
            Some(Counted { layouts: 0, .. }) => Odds::Impossible,
            Some(counted) => Odds::Exact(counted),
            None => self.sample(history, effort).map_or(Odds::Unknown, Odds::Sampled),
        }
    }

    /// The number of the first shot of an impossible history that no layout explains, or 0 if
    /// there is no layout at all.
    fn first_impossible(&mut self, history: &Shots) -> usize {
        Vec::from_iter(0..history.len()).partition_point(|&shots| {
            let mut answers = [Effort::QUICK, Effort::THOROUGH]
                .into_iter()
                .map(|effort| self.odds(&history[..shots], effort));
            answers.find(|odds| *odds != Odds::Unknown) != Some(Odds::Impossible)
        })
    }
}

struct Workspace<const W: usize> {
    rules: Rules,
    table: Arc<BerthTable<W>>,
    simd: Simd,
    evidence: Evidence<W>,
    covers: Covers<W>,
    ship_count: ShipCount<W>,
}

impl<const W: usize> Workspace<W> {
    fn new(rules: &Rules, table: Arc<BerthTable<W>>, simd: Simd) -> Self {
        let (evidence, (covers, ship_count)) =
            (Evidence::new(&table, rules.reveal()), Default::default());
        Workspace { rules: rules.clone(), table, simd, evidence, covers, ship_count }
    }
}

impl<const W: usize> OddsCounter for Workspace<W> {
    fn ship_by_ship(&mut self, history: &Shots, effort: Effort) -> Option<Counted> {
        let Workspace { table, simd, evidence, covers, ship_count, .. } = self;
        evidence.update(table, history);
        covers.find(table, evidence, usize::MAX, (effort.work / 100.0).min(2e7) as usize)?;
        let work = simd.run(
            #[inline(always)]
            || work(table, covers),
        );
        (work <= effort.work).then(|| ship_count.count(table, covers, &evidence.berths, *simd))
    }

    fn cell_by_cell(&mut self, history: &Shots, effort: Effort) -> Option<Counted> {
        let Workspace { rules, table, evidence, .. } = self;
        evidence.update(table, history);
        let sets = evidence.berths.iter().enumerate();
        let berths =
            sets.flat_map(|(kind, set)| set.iter().map(move |number| BerthId { kind, number }));
        let is_clear = |berth: &Berth| {
            ((berth.claim(rules.touch()) - berth.cells()) & evidence.hits).is_empty()
        };
        let berths: FxHashSet<Berth> =
            berths.map(|pick| table.berth(pick)).filter(is_clear).collect();
        let usable = berths.iter().flat_map(|berth| berth.iter()).collect::<Grid>() | evidence.hits;
        let allows = &|berth| berths.contains(&berth);
        count_by_cell(rules, &Limits { usable, covered: evidence.hits, allows }, effort.words)
    }

    fn sample(&mut self, history: &Shots, effort: Effort) -> Option<Sampled> {
        let Workspace { rules, table, simd, evidence, .. } = self;
        evidence.update(table, history);
        let draws = effort.sampling / (rules.fleet().len() * (30 + W * table.kinds.len()));
        let seed = history.iter().fold(0, |seed, (cell, answer)| {
            mix(seed + 1) >> 1 ^ u64::from(cell.code()) << 2 ^ answer.effect() as u64
        });
        simd.run(
            #[inline(always)]
            || sample(table, evidence, draws, Rng::new(seed)),
        )
    }

    fn layouts(&mut self, history: &Shots, most: usize) -> Option<Vec<Berth>> {
        self.evidence.update(&self.table, history);
        self.covers.layouts(&self.table, &self.evidence, most)
    }
}
