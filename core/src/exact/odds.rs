//! Each cell's chance of holding a ship: exact where that is in reach, and sampled elsewhere.

use super::cell_count::count_by_cell;
use super::clue_count::count_with_clues;
use super::counted::Counted;
use super::covers::{Covers, Evidence};
pub use super::effort::Effort;
use super::graph_count::count_on_graph;
use super::numberings;
use super::position_diagram::{PositionDiagram, list_layouts};
use super::sampler::{Sampled, Target};
use super::ship_count::ShipCount;
use super::source::{self, KindPosition};
use super::uniform_proposal::UniformProposal;
use super::work::WorkEstimate;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::game::answer::Answer;
use crate::game::facts::Facts;
use crate::layouts::berth_table::{BerthTable, with_width};
use crate::layouts::habit::Weighting;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use std::cmp::Reverse;
use std::sync::Arc;

/// Roughly the nanoseconds that a draw takes for each ship, beside one for each word that it updates.
const SAMPLING_PER_SHIP: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Odds {
    /// There is at least one layout.
    Exact(Counted),
    /// The exact chances of the cells and of the berths, where the layouts are not equally likely.
    Weighted(Vec<f64>, Vec<(Berth, f64)>),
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
            Odds::Weighted(chances, _) => Some((chances[index], 0.0)),
            Odds::Sampled(sampled) => Some(sampled.chances[index]),
            Odds::Impossible | Odds::Unknown => None,
        }
    }

    /// The chance of a ship at each berth, if the effort [asked](Effort::by_berth) for it. A berth may
    /// come several times, with a part of its chance each.
    pub(super) fn by_berth(&self) -> Vec<(Berth, f64)> {
        match self {
            Odds::Exact(Counted { layouts, by_berth: Some(by_berth), .. }) => {
                let share =
                    |(&berth, &with_it): (&Berth, &u128)| (berth, with_it as f64 / *layouts as f64);
                let mut chances: Vec<_> = by_berth.iter().map(share).collect();
                // Sums of them must not depend on the order of a hash table.
                chances.sort_unstable_by_key(|&(berth, _)| berth);
                chances
            }
            Odds::Weighted(_, by_berth) | Odds::Sampled(Sampled { by_berth, .. }) => {
                by_berth.clone()
            }
            _ => Vec::new(),
        }
    }

    /// The likeliest of `cells`, the first in reading order among equals.
    pub fn likeliest(&self, board: Board, cells: Grid) -> Option<Cell> {
        match self {
            Odds::Exact(exact) => {
                cells.iter().min_by_key(|&cell| Reverse(exact.covering[board.index(cell)]))
            }
            Odds::Weighted(..) | Odds::Sampled(_) => cells.iter().min_by_key(|&cell| {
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
    /// From now on, every history comes with these `facts`.
    fn assume(&mut self, facts: &Facts);

    /// The odds do not depend on the threads of `control`.
    fn odds_under(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Odds>;

    /// On the calling thread.
    fn odds(&mut self, history: &[(Cell, Answer)], effort: Effort) -> Odds {
        let odds = self.odds_under(history, effort, Control::one_thread());
        odds.expect("it starts no thread, and nobody can cancel it")
    }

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

/// The four methods, each of which gives `None` where `effort` is not enough.
pub trait OddsCounter: OddsSource {
    /// It also gives `None` where ship by ship is quicker.
    fn on_graph(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Counted>;
    fn ship_by_ship(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Counted>>;
    fn cell_by_cell(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Counted>>;
    fn sample(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Sampled>;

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
    work: WorkEstimate,
    ship_count: ShipCount<W>,
}

impl<const W: usize> Workspace<W> {
    fn new(rules: &Rules, table: Arc<BerthTable<W>>, simd: Simd) -> Self {
        Workspace {
            rules: rules.clone(),
            evidence: Evidence::new(&table, rules),
            work: WorkEstimate::new(&table),
            ship_count: ShipCount::new(&table, rules),
            table,
            simd,
            covers: Covers::default(),
        }
    }
}

/// Tries the methods in turn. It is not generic, so it is built once.
fn best_odds(
    counter: &mut dyn OddsCounter,
    history: &[(Cell, Answer)],
    effort: Effort,
    control: &Control,
) -> Result<Odds> {
    let mut counted = None;
    if effort.tries_graph {
        counted = counter.on_graph(history, effort, &control.stop);
    }
    if counted.is_none() {
        counted = counter.ship_by_ship(history, effort, control)?;
    }
    if counted.is_none() {
        counted = counter.cell_by_cell(history, effort, control)?;
    }
    let odds = match counted {
        Some(Counted { layouts: 0, .. }) => Odds::Impossible,
        Some(counted) => Odds::Exact(counted),
        None => counter.sample(history, effort, &control.stop).map_or(Odds::Unknown, Odds::Sampled),
    };
    control.stop.check()?;
    Ok(odds)
}

impl<const W: usize> OddsSource for Workspace<W> {
    fn assume(&mut self, facts: &Facts) {
        self.evidence.assume(&self.table, facts);
    }

    fn odds_under(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Odds> {
        best_odds(self, history, effort, control)
    }
}

impl<const W: usize> OddsCounter for Workspace<W> {
    fn on_graph(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Counted> {
        let Workspace { rules, table, simd, evidence, covers, work, .. } = self;
        evidence.update(table, history);
        // A frontier knows nothing of clues, nor whether a ship is afloat.
        if !evidence.clues.is_empty() || evidence.survived.0.is_some() {
            return None;
        }
        let found = covers.find(table, evidence, effort.cover_words());
        let budget =
            effort.graph_budget(found.map_or(f64::INFINITY, |()| work.of(covers, *simd)))?;
        let berths = evidence.spaced_berths(table).into_iter().map(|id| table.berth(id)).collect();
        count_on_graph(rules, berths, evidence.hits, budget, effort.by_berth, stop)
    }

    fn ship_by_ship(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Counted>> {
        let Workspace { table, simd, evidence, covers, work, ship_count, .. } = self;
        evidence.update(table, history);
        if covers.find(table, evidence, effort.cover_words()).is_none() {
            return Ok(None);
        }
        if !evidence.clues.is_empty() {
            return count_with_clues(table, evidence, covers, *simd, effort, control);
        }
        let work = work.of(covers, *simd);
        if work > effort.work {
            return Ok(None);
        }
        let threads = Effort::threads_for(work, control);
        ship_count.by_berth = effort.by_berth;
        ship_count.count(table, covers, &evidence.berths, *simd, threads, &control.stop).map(Some)
    }

    fn cell_by_cell(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Counted>> {
        let Workspace { rules, table, evidence, .. } = self;
        evidence.update(table, history);
        // A frontier does not say whether a ship is afloat.
        if evidence.survived.0.is_some() {
            return Ok(None);
        }
        if evidence.clues.is_empty() {
            let berths =
                Vec::from_iter(evidence.spaced_berths(table).into_iter().map(|id| table.berth(id)));
            return count_by_cell(rules, &berths, evidence.hits, effort, control);
        }
        let diagram = PositionDiagram::new(table, evidence, effort.words, &control.stop);
        control.stop.check()?;
        Ok(diagram.map(|diagram| {
            let (layouts, by_berth) = diagram.count();
            let mut counted = Counted { layouts, ..Counted::none(table.board, effort.by_berth) };
            by_berth.for_each(|(id, layouts)| counted.cover(table.board, table.berth(id), layouts));
            counted
        }))
    }

    fn sample(
        &mut self,
        history: &[(Cell, Answer)],
        effort: Effort,
        stop: &Stop,
    ) -> Option<Sampled> {
        let Workspace { rules, table, simd, evidence, .. } = self;
        evidence.update(table, history);
        if !evidence.clues.is_empty() {
            let position =
                KindPosition { table, evidence, weighting: &Weighting::uniform(rules, 1.0) };
            // A diagram has been tried already.
            return source::sample(position, history, Effort { words: 0, ..effort }, stop);
        }
        let work_per_draw = rules.fleet().len() * (SAMPLING_PER_SHIP + W * table.kinds.len());
        let draws = effort.sampling / work_per_draw;
        let mut proposal = UniformProposal::new(table, evidence, *simd);
        Target::new(table, evidence, history).sample(&mut proposal, draws, stop)
    }

    fn layouts(&mut self, history: &[(Cell, Answer)], most: usize) -> Option<Vec<Berth>> {
        self.evidence.update(&self.table, history);
        let layouts = list_layouts(&self.table, &self.evidence, &mut self.covers, most)?;
        numberings::expand(&self.rules, history, layouts, most)
    }
}
