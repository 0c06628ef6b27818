//! Every layout of a position in one zero-suppressed decision diagram.
//!
//! It is built cell by cell, as the [diagram of a crowded fleet](crate::layouts) is, but its states
//! also hold the sums of the clues. It suits positions with little room or with many tight clues,
//! such as the row and column sums of a puzzle, however many ships there are.

use super::clue_sums::{ClueSums, NOTHING, Sums};
use super::covers::{Covers, Evidence};
use super::effort::Effort;
use crate::base::rng::Rng;
use crate::base::stop::Stop;
use crate::game::clue::Clue;
use crate::layouts::berth_table::{BerthId, BerthTable};
use crate::layouts::frontier::{Frontier, Scan};
use crate::layouts::ways::{Limits, Moves, NO_SHIPS};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;
use std::ops::{Add, Mul};

/// What a state takes, with its branches and its share of the hash table.
const WORDS_PER_STATE: usize = 8;

const NO_LAYOUT: u32 = 0;
const COMPLETE: u32 = 1;

/// Layouts either have the berth of this index and go on at `with`, or go on at `without`. Both
/// are earlier branches.
#[derive(Clone, Copy, Default)]
struct Branch {
    berth: u32,
    with: u32,
    without: u32,
}

pub(super) struct PositionDiagram {
    berths: Vec<BerthId>,
    branches: Vec<Branch>,
    root: u32,
}

/// A count, or a sum of weights.
pub(super) trait Amount:
    Copy + Default + Add<Output = Self> + Mul<Output = Self> + From<u8>
{
}
impl Amount for u128 {}
impl Amount for f64 {}

impl PositionDiagram {
    /// `None` if it takes over `most_words`, or after a stop. It does not know that the game
    /// [went on](Evidence::survived).
    pub fn new<const W: usize>(
        table: &BerthTable<W>,
        evidence: &Evidence<W>,
        most_words: usize,
        stop: &Stop,
    ) -> Option<PositionDiagram> {
        let ids = evidence.spaced_berths(table).into_iter();
        let berths = ids.map(|id| (id, table.berth(id))).collect();
        let Evidence { rules, hits, clues, .. } = evidence;
        build(rules, berths, *hits, clues, most_words / WORDS_PER_STATE, stop)
    }

    pub fn is_empty(&self) -> bool {
        self.root == NO_LAYOUT
    }

    /// For each branch, the sum over the layouts from there of the product of their berths' weights.
    pub fn onward<T: Amount>(&self, weight: impl Fn(BerthId) -> T) -> Vec<T> {
        let mut onward = vec![T::from(0), T::from(1)];
        for &Branch { berth, with, without } in &self.branches[2..] {
            let through = weight(self.berths[berth as usize]) * onward[with as usize];
            onward.push(through + onward[without as usize]);
        }
        onward
    }

    /// That sum for the whole diagram.
    pub fn total<T: Amount>(&self, onward: &[T]) -> T {
        onward[self.root as usize]
    }

    /// The number of layouts, and of those that have each berth, by the forward-backward algorithm.
    pub fn count(&self) -> (u128, impl Iterator<Item = (BerthId, u128)>) {
        let onward = self.onward(|_| 1);
        let mut ways_to = vec![0; self.branches.len()];
        let mut by_berth = vec![0; self.berths.len()];
        ways_to[self.root as usize] = 1;
        for (index, &Branch { berth, with, without }) in
            self.branches.iter().enumerate().skip(2).rev()
        {
            let ways = ways_to[index];
            ways_to[with as usize] += ways;
            ways_to[without as usize] += ways;
            by_berth[berth as usize] += ways * onward[with as usize];
        }
        (self.total(&onward), self.berths.iter().copied().zip(by_berth))
    }

    /// Adds to `placed` a layout that is drawn by its weight, given the sums [`onward`](Self::onward).
    pub fn draw(&self, onward: &[f64], rng: &mut Rng, placed: &mut Vec<BerthId>) {
        let mut at = self.root as usize;
        while at > COMPLETE as usize {
            let drawn = rng.fraction() * onward[at];
            while drawn < onward[self.branches[at].without as usize] {
                at = self.branches[at].without as usize;
            }
            placed.push(self.berths[self.branches[at].berth as usize]);
            at = self.branches[at].with as usize;
        }
    }

    /// Hands `visit` every layout that has the `placed` ships and goes on `at` that branch.
    fn each_layout(
        &self,
        mut at: u32,
        placed: &mut Vec<BerthId>,
        visit: &mut dyn FnMut(&[BerthId]),
    ) {
        while at > COMPLETE {
            let Branch { berth, with, without } = self.branches[at as usize];
            placed.push(self.berths[berth as usize]);
            self.each_layout(with, placed, visit);
            placed.pop();
            at = without;
        }
        if at == COMPLETE {
            visit(placed);
        }
    }
}

/// The berths of every layout, end to end, unless there are over `most`. Clues may leave few of very
/// many ways to place the ships, and then only a diagram finds them.
pub(super) fn list_layouts<const W: usize>(
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    covers: &mut Covers<W>,
    most: usize,
) -> Option<Vec<Berth>> {
    let listed = covers.layouts(table, evidence, most);
    if listed.is_some() || evidence.clues.is_empty() {
        return listed;
    }
    let diagram = PositionDiagram::new(table, evidence, Effort::THOROUGH.words, &Stop::default())?;
    if diagram.total(&diagram.onward(|_| 1)) > most as u128 {
        return None;
    }
    let mut berths = Vec::new();
    diagram.each_layout(diagram.root, &mut Vec::new(), &mut |placed| {
        let layout = placed.iter().map(|&id| table.berth(id));
        if !evidence.survived.rules_out(layout.clone()) {
            berths.extend(layout);
        }
    });
    Some(berths)
}

/// It is not generic, so it is built once.
fn build(
    rules: &Rules,
    berths: Vec<(BerthId, Berth)>,
    hits: Grid,
    clues: &[Clue],
    most_states: usize,
    stop: &Stop,
) -> Option<PositionDiagram> {
    let usable = hits | berths.iter().flat_map(|(_, berth)| berth.iter()).collect();
    let limits = Limits { usable, covered: hits, allows: &|_| true };
    let moves = Moves::new(rules, &limits).filter(Moves::fit_u128)?;
    let mut sums = ClueSums::new(clues);
    let mut allowed = FxHashMap::default();
    for (index, &(id, berth)) in (0..).zip(&berths) {
        let footprint = moves.scan.footprint(id.kind);
        allowed.extend(sums.of(berth).map(|sums| (berth, Allowed { index, sums, footprint })));
    }
    let regions: Vec<Grid> = clues.iter().map(|clue| clue.cells() & usable).collect();
    let mut builder = Builder {
        moves: &moves,
        allowed,
        sums,
        cells_to_come: cells_to_come(&moves.scan, usable, &regions),
        known: FxHashMap::default(),
        branches: vec![Branch::default(); 2],
        most_states,
        stop,
    };
    let kinds = rules.fleet().kinds().iter().enumerate();
    let need = kinds.map(|(kind, &(_, ships))| ships * moves.scan.footprint(kind)).sum();
    let start = State { frontier: moves.scan.start(), fleet: moves.whole_fleet, sums: NOTHING };
    let root = builder.build(start, need)?;
    let berths = berths.into_iter().map(|(id, _)| id).collect();
    Some(PositionDiagram { berths, branches: builder.branches, root })
}

/// For each usable cell of the scanned board, the cells of each region from there on.
fn cells_to_come(scan: &Scan, usable: Grid, regions: &[Grid]) -> FxHashMap<Cell, Vec<usize>> {
    let mut counts: Vec<usize> = regions.iter().map(Grid::len).collect();
    let mut by_cell = FxHashMap::default();
    for cell in Grid::from_iter(usable.iter().map(|cell| scan.real(cell))) {
        by_cell.insert(cell, counts.clone());
        for (count, region) in counts.iter_mut().zip(regions) {
            *count -= usize::from(region.contains(scan.real(cell)));
        }
    }
    by_cell
}

#[derive(Clone, Copy)]
struct Allowed {
    index: u32,
    sums: Sums,
    footprint: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    frontier: Frontier,
    /// The ships that are left.
    fleet: u64,
    sums: Sums,
}

struct Builder<'a> {
    moves: &'a Moves<'a>,
    allowed: FxHashMap<Berth, Allowed>,
    sums: ClueSums<'a>,
    cells_to_come: FxHashMap<Cell, Vec<usize>>,
    known: FxHashMap<State, u32>,
    branches: Vec<Branch>,
    most_states: usize,
    stop: &'a Stop,
}

impl Builder<'_> {
    /// The ways to go on from `state`, whose ships have footprints that add up to `need`.
    fn build(&mut self, state: State, need: usize) -> Option<u32> {
        let (moves, State { frontier, fleet, sums }) = (self.moves, state);
        if fleet == NO_SHIPS {
            let is_layout = self.sums.are_enough(sums) && moves.covers_all(&frontier);
            return Some(if is_layout { COMPLETE } else { NO_LAYOUT });
        }
        let Some(cell) = moves.scan.next_cell(&frontier) else { return Some(NO_LAYOUT) };
        let mut needs = self.sums.needs(sums).zip(&self.cells_to_come[&cell]);
        if needs.any(|(need, &cells)| need > cells) || moves.scan.room(&frontier) < need {
            return Some(NO_LAYOUT);
        }
        drop(needs);
        if let Some(&branch) = self.known.get(&state) {
            return Some(branch);
        }
        if self.known.len().max(self.branches.len()) >= self.most_states || self.stop.is_requested()
        {
            return None;
        }
        let (mut skipped, mut starts) = (None, Vec::new());
        moves.each(frontier, cell, |berth, field, frontier| {
            let Some(berth) = berth else { return skipped = Some(frontier) };
            if let Some(fleet) = field.take(fleet)
                && let Some(&allowed) = self.allowed.get(&berth)
                && let Some(sums) = self.sums.add(sums, allowed.sums)
            {
                starts.push((allowed, State { frontier, fleet, sums }));
            }
        });
        let mut branch = match skipped {
            Some(frontier) => self.build(State { frontier, ..state }, need)?,
            None => NO_LAYOUT,
        };
        // A state that has no choice is not worth its memory.
        if starts.is_empty() {
            return Some(branch);
        }
        for (allowed, next) in starts {
            let with = self.build(next, need - allowed.footprint)?;
            if with != NO_LAYOUT {
                self.branches.push(Branch { berth: allowed.index, with, without: branch });
                branch = self.branches.len() as u32 - 1;
            }
        }
        self.known.insert(state, branch);
        Some(branch)
    }
}
