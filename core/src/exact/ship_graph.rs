//! The ways to cover the hits and meet the clues, as if the ships off the hits could overlap.
//!
//! Without their clashes, all that the ships so far mean for the rest is what they add to each clue.
//! So dynamic programming gives a small graph, whose nodes are the ships that are left with the sums
//! so far. A step places the next ship in a *class*: the berths of its kind that add the same. Every
//! layout is a path from a cover to the end, and a path whose ships do not clash is a layout.

use super::clue_sums::{ClueSums, NOTHING, Sums};
use super::covers::{Covers, Evidence};
use crate::base::rng::Rng;
use crate::layouts::berth_table::{BerthId, BerthTable, ShipKind};
use crate::layouts::habit::draw::WeightedIndex;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// The node from which no path goes on, and that at which every path ends.
pub(super) const DEAD_END: usize = 0;
const END: usize = 1;

pub(super) struct Class {
    pub berths: Vec<BerthId>,
    distribution: WeightedIndex,
    weight: f64,
    sums: Sums,
}

pub(super) struct Node {
    /// Each class that leads to the end, with the next node.
    pub steps: Vec<(usize, usize)>,
    distribution: WeightedIndex,
    /// Of all the paths from here. Ships of one kind count in one order only.
    weight: f64,
    /// The ways to place all the ships from here but the last.
    pub beginnings: f64,
}

/// One cover of the hits.
pub(super) struct Start {
    placed: Range<usize>,
    pub node: usize,
}

pub(super) struct ShipGraph {
    pub classes: Vec<Class>,
    pub nodes: Vec<Node>,
    /// In the order of the covers.
    pub starts: Vec<Start>,
    placed: Vec<BerthId>,
    distribution: WeightedIndex,
    /// Of all the paths.
    pub weight: f64,
}

/// How likely ships are to lie where they do.
pub(super) struct PathWeights<'a> {
    pub of_berth: &'a dyn Fn(BerthId) -> f64,
    pub of_cover: &'a dyn Fn(&[BerthId]) -> f64,
}

impl PathWeights<'_> {
    pub const EQUAL: Self = PathWeights { of_berth: &|_| 1.0, of_cover: &|_| 1.0 };
}

impl ShipGraph {
    /// `None` if it takes over `most_steps`.
    pub fn new<const W: usize>(
        table: &BerthTable<W>,
        evidence: &Evidence<W>,
        covers: &Covers<W>,
        weights: &PathWeights,
        most_steps: usize,
    ) -> Option<ShipGraph> {
        let mut free = evidence.spaced_berths(table);
        free.retain(|&id| !table.berth(id).iter().any(|cell| evidence.hits.contains(cell)));
        let sums = ClueSums::new(&evidence.clues);
        let mut covers = covers.iter().map(|cover| (cover.placed, cover.free));
        Builder::new(&table.kinds, &free, sums, weights, most_steps).finish(&mut covers, weights)
    }

    /// Whether there is no path, and so no layout.
    pub fn is_empty(&self) -> bool {
        self.starts.iter().all(|start| start.node == DEAD_END)
    }

    /// Draws a path by its weight, and gives the number of its ships that are on hits. `None` as
    /// soon as a ship `clashes` with those before it.
    #[inline]
    pub fn draw(
        &self,
        rng: &mut Rng,
        placed: &mut Vec<BerthId>,
        clashes: impl Fn(BerthId, &[BerthId]) -> bool,
    ) -> Option<usize> {
        let start = self.starts.get(self.distribution.draw(rng))?;
        placed.extend(&self.placed[start.placed.clone()]);
        let mut node = start.node;
        while node != END {
            let Node { steps, distribution, .. } = &self.nodes[node];
            let &(class, next) = steps.get(distribution.draw(rng))?;
            let Class { berths, distribution, .. } = &self.classes[class];
            let &id = berths.get(distribution.draw(rng))?;
            if clashes(id, placed) {
                return None;
            }
            placed.push(id);
            node = next;
        }
        Some(start.placed.len())
    }
}

struct Builder<'a> {
    kinds: &'a [ShipKind],
    sums: ClueSums<'a>,
    classes: Vec<Class>,
    /// The classes of each kind.
    by_kind: Vec<Range<usize>>,
    nodes: Vec<Node>,
    /// By the kinds of the ships that are left, and the sums so far.
    known: FxHashMap<(&'a [usize], Sums), usize>,
    steps_left: usize,
}

impl<'a> Builder<'a> {
    /// Ships that are off the hits may lie on the `free` berths.
    fn new(
        kinds: &'a [ShipKind],
        free: &[BerthId],
        mut sums: ClueSums<'a>,
        weights: &PathWeights,
        steps_left: usize,
    ) -> Self {
        let (mut classes, mut by_kind) = (Vec::new(), Vec::new());
        for (index, kind) in kinds.iter().enumerate() {
            let mut alike: BTreeMap<Sums, Vec<BerthId>> = BTreeMap::new();
            for &id in free.iter().filter(|id| id.kind == index) {
                if let Some(added) = sums.of(kind.berths[id.number]) {
                    alike.entry(added).or_default().push(id);
                }
            }
            by_kind.push(classes.len()..classes.len() + alike.len());
            for (sums, berths) in alike {
                let each = || berths.iter().map(|&id| (weights.of_berth)(id));
                let (distribution, weight) = (WeightedIndex::new(each()), each().sum());
                classes.push(Class { berths, distribution, weight, sums });
            }
        }
        let last = |weight| Node {
            steps: Vec::new(),
            distribution: WeightedIndex::new([]),
            weight,
            beginnings: 0.0,
        };
        let nodes = vec![last(0.0), last(1.0)];
        Builder { kinds, sums, classes, by_kind, nodes, known: Default::default(), steps_left }
    }

    /// Each of the `covers` has its placed ships, and the kinds of the others.
    fn finish(
        mut self,
        covers: &mut dyn Iterator<Item = (&'a [BerthId], &'a [usize])>,
        weights: &PathWeights,
    ) -> Option<ShipGraph> {
        let (mut starts, mut placed, mut by_start) = (Vec::new(), Vec::new(), Vec::new());
        for (on_hits, free) in covers {
            let sums = on_hits.iter().try_fold(NOTHING, |sums, id| {
                let added = self.sums.of(self.kinds[id.kind].berths[id.number])?;
                self.sums.add(sums, added)
            });
            let node = sums.map_or(Some(DEAD_END), |sums| self.node(free, sums))?;
            by_start.push((weights.of_cover)(on_hits) * self.nodes[node].weight);
            starts.push(Start { placed: placed.len()..placed.len() + on_hits.len(), node });
            placed.extend(on_hits);
        }
        let (weight, distribution) = (by_start.iter().sum(), WeightedIndex::new(by_start));
        Some(ShipGraph {
            classes: self.classes,
            nodes: self.nodes,
            starts,
            placed,
            distribution,
            weight,
        })
    }

    /// The node for ships of the kinds `left`, which are sorted, after these `sums`.
    fn node(&mut self, left: &'a [usize], sums: Sums) -> Option<usize> {
        let Some((&kind, later)) = left.split_first() else {
            return Some(if self.sums.are_enough(sums) { END } else { DEAD_END });
        };
        if let Some(&node) = self.known.get(&(left, sums)) {
            return Some(node);
        }
        let mut steps = Vec::new();
        for class in self.by_kind[kind].clone() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let Some(sums) = self.sums.add(sums, self.classes[class].sums) else { continue };
            let next = self.node(later, sums)?;
            if next != DEAD_END {
                steps.push((class, next));
            }
        }
        let twins = left.iter().filter(|&&other| other == kind).count();
        let node = if steps.is_empty() { DEAD_END } else { self.add_node(steps, twins as f64) };
        self.known.insert((left, sums), node);
        Some(node)
    }

    /// The next ship could be any of so many `twins`.
    fn add_node(&mut self, steps: Vec<(usize, usize)>, twins: f64) -> usize {
        let each = || steps.iter().map(|&(class, next)| (&self.classes[class], &self.nodes[next]));
        let weights = || each().map(|(class, next)| class.weight * next.weight / twins);
        let beginnings = match steps[0] {
            (_, END) => 1.0 / twins,
            _ => each()
                .map(|(class, next)| class.berths.len() as f64 * next.beginnings / twins)
                .sum(),
        };
        let (distribution, weight) = (WeightedIndex::new(weights()), weights().sum());
        self.nodes.push(Node { steps, distribution, weight, beginnings });
        self.nodes.len() - 1
    }
}
