//! Counts the layouts that meet some clues, ship by ship along a [`ShipGraph`].
//!
//! Every way to place all the ships but the last is visited. The berths that are then left for the
//! last are a set of bits, so its size is their number of layouts.

use super::counted::Counted;
use super::covers::{Covers, Evidence};
use super::effort::Effort;
use super::ship_graph::{DEAD_END, PathWeights, ShipGraph};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::pool::parallel_map;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};

/// Roughly the nanoseconds for each way to place all the ships but the last, and each word of a set.
const WORK_PER_WORD: f64 = 1.5;

/// `None` where `effort` is not enough.
pub(super) fn count_with_clues<const W: usize>(
    table: &BerthTable<W>,
    evidence: &Evidence<W>,
    covers: &Covers<W>,
    simd: Simd,
    effort: Effort,
    control: &Control,
) -> Result<Option<Counted>> {
    let graph = ShipGraph::new(table, evidence, covers, &PathWeights::EQUAL, effort.graph_steps());
    let Some(graph) = graph else { return Ok(None) };
    let beginnings: f64 = graph.starts.iter().map(|start| graph.nodes[start.node].beginnings).sum();
    let work = beginnings * WORK_PER_WORD * W as f64;
    if work > effort.work {
        return Ok(None);
    }
    let (paths, threads) = (Paths::new(table, &graph), Effort::threads_for(work, control));
    let parts = parallel_map(threads, (0..threads).collect(), |thread| {
        let mut search = Search::new(table, &paths, simd, [thread, threads], &control.stop);
        let mut counted = Counted::none(table.board, effort.by_berth);
        for (cover, start) in covers.iter().zip(&graph.starts) {
            if start.node == DEAD_END || cover.free.len() < 3 && !search.takes_next() {
                continue;
            }
            cover.berths.clone_into(&mut search.stack);
            let layouts = search.ways(start.node, cover.free, true);
            cover.placed.iter().for_each(|id| search.by_berth[id.kind][id.number] += layouts);
            counted.layouts += u128::from(layouts);
        }
        search.add_to(&mut counted);
        counted
    })?;
    control.stop.check()?;
    Ok(Some(Counted::sum(parts)))
}

/// The graph, in the form that the search wants.
struct Paths<const W: usize> {
    /// By kind, then number: the place of a berth's class among those of its kind.
    class_of: Vec<Vec<u32>>,
    /// For each node, the berths from which a path goes on.
    open: Vec<BerthSet<W>>,
    /// For each node, the next one by the place of a class.
    next: Vec<Vec<u32>>,
}

impl<const W: usize> Paths<W> {
    fn new(table: &BerthTable<W>, graph: &ShipGraph) -> Self {
        let mut class_of: Vec<_> =
            table.kinds.iter().map(|kind| vec![0; kind.berths.len()]).collect();
        let mut classes_by_kind = vec![0; table.kinds.len()];
        let mut classes = Vec::new();
        for class in &graph.classes {
            let (place, mut berths) = (&mut classes_by_kind[class.berths[0].kind], BerthSet::EMPTY);
            for id in &class.berths {
                class_of[id.kind][id.number] = *place;
                berths.insert(id.number);
            }
            classes.push((*place as usize, berths));
            *place += 1;
        }
        let mut paths = Paths { class_of, open: Vec::new(), next: Vec::new() };
        for node in &graph.nodes {
            let (mut open, mut next) = (BerthSet::EMPTY, Vec::new());
            for &(class, next_node) in &node.steps {
                let (place, berths) = classes[class];
                open = open | berths;
                next.resize(place, DEAD_END as u32);
                next.push(next_node as u32);
            }
            paths.open.push(open);
            paths.next.push(next);
        }
        paths
    }
}

/// One thread's part of the count.
struct Search<'a, const W: usize> {
    table: &'a BerthTable<W>,
    paths: &'a Paths<W>,
    simd: Simd,
    /// The berths left for each kind are on top.
    stack: Vec<BerthSet<W>>,
    /// By kind, then number: the layouts, except where that ship was the last.
    by_berth: Vec<Vec<u64>>,
    /// For each kind, the rest of them.
    last_ships: Vec<BitCounts<W>>,
    /// Threads take the parts of the work in rotation. This is the number to pass before the next.
    parts_to_pass: usize,
    threads: usize,
    stop: &'a Stop,
}

impl<'a, const W: usize> Search<'a, W> {
    fn new(
        table: &'a BerthTable<W>,
        paths: &'a Paths<W>,
        simd: Simd,
        [thread, threads]: [usize; 2],
        stop: &'a Stop,
    ) -> Self {
        let by_berth = table.kinds.iter().map(|kind| vec![0; kind.berths.len()]).collect();
        let last_ships = table.kinds.iter().map(|_| BitCounts::new()).collect();
        let stack = Vec::new();
        Search {
            table,
            paths,
            simd,
            stack,
            by_berth,
            last_ships,
            parts_to_pass: thread,
            threads,
            stop,
        }
    }

    fn takes_next(&mut self) -> bool {
        let takes = self.parts_to_pass == 0;
        self.parts_to_pass = if takes { self.threads } else { self.parts_to_pass } - 1;
        takes
    }

    /// The ways to place ships of these `kinds` from `node`. If it `is_shared`, and there are more
    /// than two, the berths of the first are divided among the threads.
    fn ways(&mut self, node: usize, kinds: &[usize], is_shared: bool) -> u64 {
        let Some((&kind, later)) = kinds.split_first() else { return 1 };
        let (table, paths) = (self.table, self.paths);
        let berths = table.top(&self.stack)[kind] & paths.open[node];
        if let [last] = *later {
            let sets = [berths, table.top(&self.stack)[last]];
            let (by_berth, last_ships) = (&mut self.by_berth[kind], &mut self.last_ships[last]);
            return self.simd.run(
                #[inline(always)]
                || ways_of_two(table, paths, node, [kind, last], sets, by_berth, last_ships),
            );
        }
        let mut ways = 0;
        for number in berths.iter() {
            if is_shared && !later.is_empty() && !self.takes_next() || self.stop.is_requested() {
                continue;
            }
            let next = paths.next[node][paths.class_of[kind][number] as usize];
            table.push_in_order(&mut self.stack, BerthId { kind, number });
            let ways_here = self.ways(next as usize, later, false);
            table.pop(&mut self.stack);
            self.by_berth[kind][number] += ways_here;
            ways += ways_here;
        }
        ways
    }

    fn add_to(&self, counted: &mut Counted) {
        for (kind, ships) in self.table.kinds.iter().enumerate() {
            for (number, &berth) in ships.berths.iter().enumerate() {
                let layouts = self.by_berth[kind][number] + self.last_ships[kind].count(number);
                counted.cover(self.table.board, berth, layouts.into());
            }
        }
    }
}

/// The ways to place the last two ships from `node`, given their kinds and their berths. Nearly all
/// the time goes here. As arguments, the sums are known not to overlap the tables, which is quicker.
#[inline(always)]
fn ways_of_two<const W: usize>(
    table: &BerthTable<W>,
    paths: &Paths<W>,
    node: usize,
    [kind, last]: [usize; 2],
    [berths, free]: [BerthSet<W>; 2],
    by_berth: &mut [u64],
    last_ships: &mut BitCounts<W>,
) -> u64 {
    let (next, class_of) = (&paths.next[node][..], &paths.class_of[kind][..]);
    let mut ways = 0;
    for number in berths.iter() {
        let meeting_clues = paths.open[next[class_of[number] as usize] as usize];
        let mut left = (free & meeting_clues) - table.clashing(BerthId { kind, number })[last];
        if kind == last {
            left = left & BerthSet::above(number);
        }
        let ways_here = left.len() as u64;
        by_berth[number] += ways_here;
        ways += ways_here;
        last_ships.add(left);
    }
    ways
}

/// The sets that are added at once take up so many binary digits.
const BATCH_DIGITS: usize = 5;

/// How many of some sets hold each berth, by the carry-save adders of Harley and Seal. Adding a set
/// takes one adder on average, however many berths it holds.
struct BitCounts<const W: usize> {
    /// Set *n* holds the berths whose counts have bit *n*.
    digits: [BerthSet<W>; u64::BITS as usize],
    batch: [BerthSet<W>; 1 << BATCH_DIGITS],
    /// The sets at the start of the batch that are not counted yet.
    waiting: usize,
}

impl<const W: usize> BitCounts<W> {
    fn new() -> Self {
        BitCounts { digits: [BerthSet::EMPTY; _], batch: [BerthSet::EMPTY; _], waiting: 0 }
    }

    #[inline(always)]
    fn add(&mut self, set: BerthSet<W>) {
        self.batch[self.waiting] = set;
        self.waiting += 1;
        if self.waiting == self.batch.len() {
            self.add_batch();
        }
    }

    /// Each digit takes in the sets two by two, and hands on half as many carries.
    #[inline(always)]
    fn add_batch(&mut self) {
        let (low, high) = self.digits.split_at_mut(BATCH_DIGITS);
        for (place, digit) in low.iter_mut().enumerate() {
            for pair in 0..self.batch.len() >> (place + 1) {
                self.batch[pair] = add_two(digit, self.batch[2 * pair], self.batch[2 * pair + 1]);
            }
        }
        let mut carry = self.batch[0];
        for digit in high {
            if carry == BerthSet::EMPTY {
                break;
            }
            carry = add_two(digit, carry, BerthSet::EMPTY);
        }
        self.waiting = 0;
    }

    fn count(&self, number: usize) -> u64 {
        let bit = |set: &BerthSet<W>| u64::from(set.contains(number));
        let counted = self.digits.iter().rev().fold(0, |count, digit| 2 * count + bit(digit));
        counted + self.batch[..self.waiting].iter().map(bit).sum::<u64>()
    }
}

/// A full adder for every berth at once. It gives the carries.
#[inline(always)]
fn add_two<const W: usize>(digit: &mut BerthSet<W>, a: BerthSet<W>, b: BerthSet<W>) -> BerthSet<W> {
    let mut carry = BerthSet::EMPTY;
    for word in 0..W {
        let either = a.0[word] ^ b.0[word];
        carry.0[word] = a.0[word] & b.0[word] | either & digit.0[word];
        digit.0[word] ^= either;
    }
    carry
}
