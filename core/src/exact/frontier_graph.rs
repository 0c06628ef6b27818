//! Counts the packings of a small board, by the forward-backward algorithm on a graph of frontiers.
//!
//! Cells are decided in order, and a *frontier* is the set of those that are decided. It is a node,
//! and an edge leaves its first undecided cell empty or starts a ship there. Each node has the set
//! of the *fleets* that may be left to place. There are four passes:
//!
//! 1. Forward, find the nodes and the fleets that can be reached.
//! 2. Backward, keep the fleets that can be completed. Each becomes an *entry*.
//! 3. Forward, count the ways to get to each entry.
//! 4. Backward, put the ways to go on in their place. An edge's layouts are a product of the two.
//!
//! The first two work on whole sets of fleets at once, and the others need no search.

use super::fleet_steps::{ByFleet, FleetNumbers, Fleets, Step};
use crate::base::prefetch::prefetch;
use crate::base::stop::Stop;
use rustc_hash::FxHashMap;
use std::mem::take;
use std::ops::Range;

/// A bit for each cell, in the order that they are decided in.
pub(super) type Cells = u128;
/// The layer where every cell is decided.
const END: usize = Cells::BITS as usize;

/// A place for a ship.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub kind: usize,
    /// Whether it counts against the [allowance](Packing::allowance).
    pub is_limited: bool,
    pub cells: Cells,
    /// Those cells, and all others that it rules out.
    pub claim: Cells,
}

pub(super) struct Packing<'a> {
    /// The number of ships of each kind.
    pub ships: &'a [usize],
    /// The most limited pieces that a layout may have.
    pub allowance: usize,
    pub pieces: Vec<Piece>,
    /// No piece may claim one of these without covering it.
    pub to_cover: Cells,
}

/// The most that a count may take.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub nodes: usize,
    pub entries: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The node that it leads to.
    layer: u8,
    node: u32,
    /// An index into the steps, and one into the pieces or just beyond them.
    step: u8,
    piece: u16,
}

#[derive(Clone, Default)]
struct Node {
    fleets: Fleets,
    /// Among those of its layer.
    edges: Range<u32>,
    /// Among those of the graph.
    entries: Range<u32>,
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// The nodes with one first undecided cell.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Graph {
    /// For each kind, without the allowance and with it, and then for no ship.
    steps: Vec<Step>,
    /// For each cell, and for the end.
    layers: Vec<Layer>,
    /// The layer whose only node is the first.
    start: usize,
    /// The fleets that have no ship left.
    complete: Fleets,
    /// The fleet of each entry.
    entries: Vec<u8>,
}

impl Packing<'_> {
    /// The number of layouts, and of those with each piece. `None` for too many fleets or layouts,
    /// beyond the `budget`, and after a stop.
    pub fn count(&self, budget: Budget, stop: &Stop) -> Option<(u64, Vec<u64>)> {
        let mut graph = self.graph(budget.nodes, stop)?;
        graph.list_entries(budget.entries)?;
        let mut by_piece = vec![0; self.pieces.len() + 1];
        let mut ways = graph.count_ways_to(stop)?;
        let at_the_end = graph.layers[END].nodes.iter().map(|node| indices(&node.entries));
        let layouts =
            at_the_end.flatten().fold(0_u64, |sum, entry| sum.saturating_add(ways[entry]));
        // Every entry is on the way to a layout, so no number of ways is larger than this.
        if layouts == u64::MAX {
            return None;
        }
        graph.count_ways_on(&mut ways, &mut by_piece, stop)?;
        by_piece.pop();
        Some((layouts, by_piece))
    }

    /// For each cell, those that no piece from there on has. They are as good as decided, which
    /// makes more frontiers equal.
    fn settled_from(&self) -> Vec<Cells> {
        let mut settled = vec![!self.to_cover; END + 1];
        for piece in &self.pieces {
            settled[piece.cells.trailing_zeros() as usize] &= !piece.cells;
        }
        for cell in (0..END).rev() {
            settled[cell] &= settled[cell + 1];
        }
        settled
    }

    fn graph(&self, most_nodes: usize, stop: &Stop) -> Option<Graph> {
        let kinds = self.ships.len();
        let fleets = FleetNumbers::new([self.ships, &[self.allowance]].concat())?;
        let needs = (0..kinds).flat_map(|kind| [vec![kind], vec![kind, kinds]]).chain([vec![]]);
        let steps = Vec::from_iter(needs.map(|supplies| fleets.step(&supplies)));
        let complete = (0..kinds).fold(!0, |complete, kind| complete & !steps[2 * kind].possible);
        // For each cell, the ways to decide it: a step, an index, and a piece.
        let mut moves = vec![Vec::new(); END];
        for (index, &piece) in self.pieces.iter().enumerate() {
            let step = 2 * piece.kind + usize::from(piece.is_limited);
            moves[piece.cells.trailing_zeros() as usize].push((step, index, piece));
        }
        for cell in (0..END).filter(|cell| self.to_cover >> cell & 1 == 0) {
            let empty = Piece { kind: kinds, is_limited: false, cells: 0, claim: 1 << cell };
            moves[cell].push((2 * kinds, self.pieces.len(), empty));
        }
        let settled = self.settled_from();
        let start = settled[0].trailing_ones() as usize;
        let mut layers = Vec::from_iter((0..=END).map(|_| Layer::default()));
        let mut waiting = vec![Frontiers::default(); END + 1];
        waiting[start].number_of(settled[0], &mut layers[start].nodes);
        layers[start].nodes[0].fleets = 1 << fleets.whole;
        let mut nodes = 0;
        for cell in start..END {
            let (mut layer, frontiers) = (take(&mut layers[cell]), take(&mut waiting[cell]).list);
            nodes += frontiers.len();
            if nodes > most_nodes || stop.is_requested() {
                return None;
            }
            for (frontier, node) in frontiers.into_iter().zip(&mut layer.nodes) {
                node.edges.start = layer.edges.len() as u32;
                for &(step, index, piece) in &moves[cell] {
                    let possible = node.fleets & steps[step].possible;
                    if possible == 0 || piece.cells & frontier != 0 {
                        continue;
                    }
                    let next = frontier | piece.claim | settled[cell + 1];
                    let to = next.trailing_ones() as usize;
                    let number = waiting[to].number_of(next, &mut layers[to].nodes);
                    layers[to].nodes[number as usize].fleets |= possible >> steps[step].taken;
                    let (step, piece) = (step as u8, index as u16);
                    layer.edges.push(Edge { layer: to as u8, node: number, step, piece });
                }
                node.edges.end = layer.edges.len() as u32;
            }
            layers[cell] = layer;
        }
        Some(Graph { steps, layers, start, complete, entries: Vec::new() })
    }
}

/// Those of a layer whose edges are still to be found, in the order of its nodes.
#[derive(Clone, Default)]
struct Frontiers {
    list: Vec<Cells>,
    numbers: FxHashMap<Cells, u32>,
}

impl Frontiers {
    /// A new frontier gets a new one of the `nodes`.
    fn number_of(&mut self, frontier: Cells, nodes: &mut Vec<Node>) -> u32 {
        *self.numbers.entry(frontier).or_insert_with(|| {
            self.list.push(frontier);
            nodes.push(Node::default());
            nodes.len() as u32 - 1
        })
    }
}

impl Graph {
    #[inline]
    fn follow(&self, edge: &Edge) -> (&Node, &Step) {
        let next = &self.layers[usize::from(edge.layer)].nodes[edge.node as usize];
        (next, &self.steps[usize::from(edge.step)])
    }

    /// `None` if there are over `most`.
    fn list_entries(&mut self, most: usize) -> Option<()> {
        for cell in (self.start..=END).rev() {
            for index in 0..self.layers[cell].nodes.len() {
                let layer = &self.layers[cell];
                let mut completable = if cell == END { self.complete } else { 0 };
                for edge in &layer.edges[indices(&layer.nodes[index].edges)] {
                    let (next, step) = self.follow(edge);
                    completable |= next.fleets << step.taken & step.possible;
                }
                let node = &mut self.layers[cell].nodes[index];
                node.fleets &= completable;
                node.entries.start = self.entries.len() as u32;
                for half in [0, u64::BITS] {
                    let mut bits = (node.fleets >> half) as u64;
                    self.entries.extend((0..bits.count_ones()).map(|_| {
                        let fleet = half + bits.trailing_zeros();
                        bits &= bits - 1;
                        fleet as u8
                    }));
                }
                node.entries.end = self.entries.len() as u32;
            }
            (self.entries.len() <= most).then_some(())?;
        }
        Some(())
    }

    /// Asks for the memory that the edges soon after the one of this `index` will need.
    #[inline]
    fn look_ahead(&self, layer: &Layer, index: usize, ways: &[u64]) {
        const EDGES_AHEAD: usize = 4;
        const WORDS_PER_LINE: usize = 8;
        const LINES: usize = 6;
        if let Some(edge) = layer.edges.get(index + 2 * EDGES_AHEAD) {
            prefetch(&self.layers[usize::from(edge.layer)].nodes, edge.node as usize);
        }
        if let Some(edge) = layer.edges.get(index + EDGES_AHEAD) {
            let first = self.follow(edge).0.entries.start as usize;
            prefetch(&self.entries, first);
            (0..LINES).for_each(|line| prefetch(ways, first + line * WORDS_PER_LINE));
        }
    }

    /// For each entry. Numbers stop at the largest that there is.
    fn count_ways_to(&self, stop: &Stop) -> Option<Vec<u64>> {
        let mut ways = vec![0_u64; self.entries.len()];
        ways[indices(&self.layers[self.start].nodes[0].entries)].fill(1);
        let mut ways_here: ByFleet<u64> = [0; _];
        for layer in &self.layers {
            (!stop.is_requested()).then_some(())?;
            for node in layer.nodes.iter().filter(|node| node.fleets != 0) {
                let fleets = &self.entries[indices(&node.entries)];
                for (&fleet, &ways) in fleets.iter().zip(&ways[indices(&node.entries)]) {
                    ways_here[usize::from(fleet)] = ways;
                }
                for index in indices(&node.edges) {
                    self.look_ahead(layer, index, &ways);
                    let (next, step) = self.follow(&layer.edges[index]);
                    let later = &self.entries[indices(&next.entries)];
                    for (&fleet, sum) in later.iter().zip(&mut ways[indices(&next.entries)]) {
                        let before = usize::from(step.before[usize::from(fleet)]);
                        *sum = sum.saturating_add(ways_here[before]);
                    }
                }
                fleets.iter().for_each(|&fleet| ways_here[usize::from(fleet)] = 0);
            }
        }
        Some(ways)
    }

    /// Turns the `ways` to each entry into the ways on, and adds up the layouts `by_piece`.
    fn count_ways_on(&self, ways: &mut [u64], by_piece: &mut [u64], stop: &Stop) -> Option<()> {
        self.layers[END].nodes.iter().for_each(|node| ways[indices(&node.entries)].fill(1));
        // The sums of fleets that are no entries may wrap, and are never used.
        let [mut ways_here, mut sums]: [ByFleet<u64>; 2] = [[0; _]; 2];
        for layer in self.layers[..END].iter().rev() {
            (!stop.is_requested()).then_some(())?;
            for node in layer.nodes.iter().filter(|node| node.fleets != 0) {
                let fleets = &self.entries[indices(&node.entries)];
                for (&fleet, &ways) in fleets.iter().zip(&ways[indices(&node.entries)]) {
                    (ways_here[usize::from(fleet)], sums[usize::from(fleet)]) = (ways, 0);
                }
                for index in indices(&node.edges) {
                    self.look_ahead(layer, index, ways);
                    let edge = &layer.edges[index];
                    let (next, step) = self.follow(edge);
                    let later = &self.entries[indices(&next.entries)];
                    let mut layouts = 0;
                    for (&fleet, &ways_on) in later.iter().zip(&ways[indices(&next.entries)]) {
                        let before = usize::from(step.before[usize::from(fleet)]);
                        sums[before] = sums[before].wrapping_add(ways_on);
                        layouts += ways_here[before] * ways_on;
                    }
                    let sum = &mut by_piece[usize::from(edge.piece)];
                    *sum = sum.wrapping_add(layouts);
                }
                for (&fleet, ways) in fleets.iter().zip(&mut ways[indices(&node.entries)]) {
                    *ways = sums[usize::from(fleet)];
                    ways_here[usize::from(fleet)] = 0;
                }
            }
        }
        Some(())
    }
}
