//! Each cell's chance of holding a ship: exact where that is in reach, and sampled elsewhere.

use super::cell_count::count_by_cell;
use super::counted::Counted;
use super::covers::{Covers, Evidence};
use super::numberings;
use super::sampler::{Sampled, sample};
use super::ship_count::{ShipCount, work};
use crate::base::rng::{Rng, mix};
use crate::base::simd::Simd;
use crate::game::answer::Answer;
use crate::layouts::berth_table::{BerthId, BerthTable, with_width};
use crate::layouts::ways::Limits;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::sync::Arc;

/// How much each method may do for one position. None of it goes by the clock.
#[derive(Clone, Copy)]
pub struct Effort {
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
    /// For a rough answer in about a millisecond.
    pub const GLANCE: Effort = Effort { work: 2e6, words: 20_000, sampling: 1_000_000 };

    /// For each of so many `parts` of the work. They take their memory one after another.
    pub fn divided(self, parts: usize) -> Effort {
        Effort { work: self.work / parts as f64, sampling: self.sampling / parts, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Odds {
    /// There is at least one layout.
    Exact(Counted),
    /// Each cell's exact chance, where the layouts are not equally likely.
    Weighted(Vec<f64>),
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
            Odds::Weighted(chances) => Some((chances[index], 0.0)),
            Odds::Sampled(sampled) => Some(sampled.chances[index]),
            Odds::Impossible | Odds::Unknown => None,
        }
    }

    /// The likeliest of `cells`, the first in reading order among equals.
    pub fn likeliest(&self, board: Board, cells: Grid) -> Option<Cell> {
        match self {
            Odds::Exact(exact) => {
                cells.iter().min_by_key(|&cell| Reverse(exact.covering[board.index(cell)]))
            }
            Odds::Weighted(_) | Odds::Sampled(_) => cells.iter().min_by_key(|&cell| {
                let (chance, _) = self.chance(board.index(cell)).unwrap_or_default();
                // The bits of a number that is not negative sort as it does.
                Reverse(chance.to_bits())
            }),
            Odds::Impossible | Odds::Unknown => None,
        }
    }
}

/// Answers questions about positions under one set of rules. Threads share its tables.
pub struct OddsTables(Box<dyn Fn() -> Box<dyn OddsCounter> + Send + Sync>);

impl OddsTables {
    pub fn new(rules: &Rules, simd: Simd) -> OddsTables {
        with_width!(rules, W => {
            let table = Arc::new(BerthTable::<W>::new(rules));
            let rules = rules.clone();
            OddsTables(Box::new(move || Box::new(Workspace::new(&rules, table.clone(), simd))))
        })
    }

    /// Working space for one thread.
    pub fn counter(&self) -> Box<dyn OddsCounter> {
        (self.0)()
    }
}

/// Gives the odds of positions, by the best method that some effort allows.
pub trait OddsSource {
    fn odds(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Odds;

    /// The number of the first shot of an impossible history that no layout explains, or 0 if
    /// there is no layout at all.
    fn first_impossible(&mut self, history: &[(Cell, Answer)]) -> usize {
        let lengths = Vec::from_iter(0..history.len());
        lengths.partition_point(|&length| {
            let mut odds = self.odds(&history[..length], Effort::QUICK);
            if odds == Odds::Unknown {
                odds = self.odds(&history[..length], Effort::THOROUGH);
            }
            odds != Odds::Impossible
        })
    }
}

/// The three methods, each of which gives `None` where `effort` is not enough.
pub trait OddsCounter: OddsSource {
    fn ship_by_ship(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Counted>;
    fn cell_by_cell(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Counted>;
    fn sample(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Sampled>;

    /// The berths of every layout that agrees, end to end, unless there are over `most` layouts.
    /// Under `labels`, each comes with every numbering, and has the order of the fleet.
    fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>>;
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
        Workspace {
            rules: rules.clone(),
            evidence: Evidence::new(&table, rules.reveal()),
            ship_count: ShipCount::new(&table, rules),
            table,
            simd,
            covers: Covers::default(),
        }
    }
}

impl<const W: usize> OddsSource for Workspace<W> {
    fn odds(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Odds {
        match self.ship_by_ship(history, effort).or_else(|| self.cell_by_cell(history, effort)) {
            Some(Counted { layouts: 0, .. }) => Odds::Impossible,
            Some(counted) => Odds::Exact(counted),
            None => self.sample(history, effort).map_or(Odds::Unknown, Odds::Sampled),
        }
    }
}

impl<const W: usize> OddsCounter for Workspace<W> {
    fn ship_by_ship(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Counted> {
        let Workspace { table, simd, evidence, covers, ship_count, .. } = self;
        evidence.update(table, history);
        let most_words = (effort.work / 100.0).min(2e7) as usize;
        covers.find(table, evidence, usize::MAX, most_words)?;
        let work = simd.run(
            #[inline(always)]
            || work(table, covers),
        );
        if work <= effort.work {
            Some(ship_count.count(table, covers, &evidence.berths, *simd))
        } else {
            None
        }
    }

    fn cell_by_cell(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Counted> {
        let Workspace { rules, table, evidence, .. } = self;
        evidence.update(table, history);
        let mut berths = FxHashSet::default();
        for (kind, set) in evidence.berths.iter().enumerate() {
            for number in set.iter() {
                let berth = table.berth(BerthId { kind, number });
                let margin = berth.claim(rules.touch()) - berth.cells();
                if (margin & evidence.hits).is_empty() {
                    berths.insert(berth);
                }
            }
        }
        let usable = berths.iter().flat_map(|berth| berth.iter()).collect::<Grid>() | evidence.hits;
        let allows = &|berth| berths.contains(&berth);
        count_by_cell(rules, &Limits { usable, covered: evidence.hits, allows }, effort.words)
    }

    fn sample(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Option<Sampled> {
        let Workspace { rules, table, simd, evidence, .. } = self;
        evidence.update(table, history);
        let work_per_draw = rules.fleet().len() * (30 + W * table.kinds.len());
        let draws = effort.sampling / work_per_draw;
        let seed = seed_of(history);
        simd.run(
            #[inline(always)]
            || sample(table, evidence, draws, Rng::new(seed)),
        )
    }

    fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>> {
        self.evidence.update(&self.table, history);
        let layouts = self.covers.layouts(&self.table, &self.evidence, most)?;
        numberings::expand(&self.rules, history, layouts, most)
    }
}

/// A position always gets the same draws, and so the same odds.
pub(super) fn seed_of(history: &[(Cell, Answer)]) -> u64 {
    let mut seed = 0;
    for (cell, answer) in history {
        seed = (mix(seed + 1) >> 1) ^ (u64::from(cell.code()) << 2) ^ answer.effect() as u64;
    }
    seed
}
