//! Counts the ways to place three ships, for several sets of free berths at once.
//!
//! With the first ship at a berth, the other two have all the pairs of their berths left, less the
//! pairs that clash. Inclusion and exclusion gives those from the clashes near that berth alone, so
//! the work goes by the number of clashes and not by the number of layouts. Each set of berths has
//! a lane, and all lanes follow the same clashes.

use super::berth_sums::BerthSums;
use super::group::{Group, lane_operator};
use crate::base::bits::ones;
use crate::base::simd::Simd;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};

/// The positions that are counted at once, one to a lane. The estimate of work, and so the shots
/// of strategies, depend on it.
pub(super) const GROUP_SIZE: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct LaneCounts([i32; GROUP_SIZE]);

lane_operator!(LaneCounts, GROUP_SIZE, Add, add, i32::wrapping_add);
lane_operator!(LaneCounts, GROUP_SIZE, Sub, sub, i32::wrapping_sub);
lane_operator!(LaneCounts, GROUP_SIZE, Mul, mul, i32::wrapping_mul);
lane_operator!(LaneCounts, GROUP_SIZE, BitAnd, bitand, |a, b| a & b);

/// The places in [`Node::degrees`].
const NEXT: usize = 0;
const BEFORE: usize = 1;

/// What is known of one berth of one of the three ships.
#[derive(Clone, Copy, Default)]
struct Node {
    /// −1 where the berth is free, and 0 elsewhere.
    free: LaneCounts,
    /// Its clashes with the next ship and with the one before.
    degrees: [LaneCounts; 2],
    /// The clashes between the other two ships that it rules out.
    prevented: LaneCounts,
}

/// Working space for one group. Only [`Triples::load`] knows the width of a set of berths, so the
/// vector code is built once for each instruction set.
#[derive(Default)]
pub(super) struct Triples {
    kinds: [usize; 3],
    /// The words of a set of berths.
    words: usize,
    /// For each ship, the berths that are free in some lane.
    numbers: [Vec<usize>; 3],
    /// For each ship, each lane's set of free berths, 32 bits at a time.
    free_bits: [Vec<LaneCounts>; 3],
    /// For each ship, by berth: the set of the next ship's `numbers` that it clashes with.
    near_next: [Vec<u64>; 3],
    /// The same for the middle ship and the one before.
    near_before: Vec<u64>,
    /// By ship, then berth.
    nodes: Vec<Node>,
    /// For each ship, its clashes with the next, as indices of nodes.
    edges: [Vec<(u32, u32)>; 3],
}

impl Triples {
    /// Takes in the positions to count.
    pub fn load<const W: usize>(&mut self, table: &BerthTable<W>, group: &Group<W>) {
        let kinds = group.kinds;
        (self.kinds, self.words) = (kinds, W);
        let any = [0, 1, 2].map(|ship| self.load_ship(group, ship));
        for ship in 0..3 {
            let next = (ship + 1) % 3;
            let (numbers, near) = (&self.numbers[ship], &mut self.near_next[ship]);
            write_clashes(table, [kinds[ship], kinds[next]], numbers, &any[next], near);
        }
        write_clashes(
            table,
            [kinds[1], kinds[0]],
            &self.numbers[1],
            &any[0],
            &mut self.near_before,
        );
    }

    /// Spreads one ship's sets over the lanes, and gives the berths that are free in any.
    #[inline(never)]
    fn load_ship<const W: usize>(&mut self, group: &Group<W>, ship: usize) -> BerthSet<W> {
        let free_bits = &mut self.free_bits[ship];
        free_bits.clear();
        free_bits.resize(2 * W, LaneCounts::default());
        let mut any = BerthSet::EMPTY;
        for (lane, berths) in group.berths.iter().enumerate().take(GROUP_SIZE) {
            any = any | berths[ship];
            for ([low, high], word) in free_bits.as_chunks_mut().0.iter_mut().zip(berths[ship].0) {
                low.0[lane] = word as i32;
                high.0[lane] = (word >> 32) as i32;
            }
        }
        self.numbers[ship].clear();
        self.numbers[ship].extend(any.iter());
        any
    }

    /// Adds to `sums` the layouts through each berth of the three ships, and gives those of each
    /// position.
    pub fn count(&mut self, sums: &mut BerthSums, simd: Simd) -> [u64; GROUP_SIZE] {
        self.nodes.resize(self.first_node(3), Node::default());
        simd.run(
            #[inline(always)]
            || {
                let sizes = self.make_nodes();
                let clashes = self.list_clashes();
                self.find_prevented();
                self.add_ways(sizes, clashes, sums)
            },
        )
    }

    #[inline(always)]
    fn first_node(&self, ship: usize) -> usize {
        ship * 64 * self.words
    }

    /// Gives each ship's number of free berths.
    #[inline(always)]
    fn make_nodes(&mut self) -> [LaneCounts; 3] {
        let mut sizes = [LaneCounts::default(); 3];
        for (ship, size) in sizes.iter_mut().enumerate() {
            let first = self.first_node(ship);
            for &number in &self.numbers[ship] {
                let mut free = self.free_bits[ship][number / 32];
                for lane in 0..GROUP_SIZE {
                    free.0[lane] = free.0[lane] << (31 - number % 32) >> 31;
                }
                self.nodes[first + number] = Node { free, ..Node::default() };
                // A free lane is −1, so subtracting it adds one.
                *size = *size - free;
            }
        }
        sizes
    }

    /// Lists the clashes and counts them at both ends. Gives each ship's clashes with the next.
    #[inline(always)]
    fn list_clashes(&mut self) -> [LaneCounts; 3] {
        let mut clashes = [LaneCounts::default(); 3];
        for (ship, clashes) in clashes.iter_mut().enumerate() {
            let (first, first_of_next) = (self.first_node(ship), self.first_node((ship + 1) % 3));
            let (nodes, edges) = (&mut self.nodes[..], &mut self.edges[ship]);
            edges.clear();
            for &number in &self.numbers[ship] {
                let node = first + number;
                let free = nodes[node].free;
                let mut degree = LaneCounts::default();
                let near = &self.near_next[ship][number * self.words..][..self.words];
                for (word, &bits) in near.iter().enumerate() {
                    for bit in ones([bits]) {
                        let other = first_of_next + 64 * word + bit;
                        edges.push((node as u32, other as u32));
                        let other = &mut nodes[other];
                        degree = degree - (other.free & free);
                        other.degrees[BEFORE] = other.degrees[BEFORE] - (other.free & free);
                    }
                }
                nodes[node].degrees[NEXT] = degree;
                *clashes = *clashes + degree;
            }
        }
        clashes
    }

    #[inline(always)]
    fn find_prevented(&mut self) {
        let (words, first_b, first_c) = (self.words, self.first_node(1), self.first_node(2));
        let nodes = &mut self.nodes[..];
        // A berth that rules out another prevents that one's clashes with the third ship.
        for &(a, b) in self.edges.iter().flatten() {
            let (a, b) = (a as usize, b as usize);
            nodes[a].prevented = nodes[a].prevented + nodes[b].degrees[NEXT];
            nodes[b].prevented = nodes[b].prevented + nodes[a].degrees[BEFORE];
        }
        // A clash was counted twice if the berth rules out both of its ends: a triangle.
        for &(b, c) in &self.edges[1] {
            let (b, c) = (b as usize, c as usize);
            let near_b = &self.near_before[(b - first_b) * words..][..words];
            let near_c = &self.near_next[2][(c - first_c) * words..][..words];
            let both = nodes[b].free & nodes[c].free;
            let mut thirds = LaneCounts::default();
            for (word, (near_b, near_c)) in near_b.iter().zip(near_c).enumerate() {
                for bit in ones([near_b & near_c]) {
                    let a = &mut nodes[64 * word + bit];
                    a.prevented = a.prevented + both;
                    thirds = thirds + a.free;
                }
            }
            nodes[b].prevented = nodes[b].prevented + (thirds & both);
            nodes[c].prevented = nodes[c].prevented + (thirds & both);
        }
    }

    /// A berth has the pairs of berths that it leaves, less the clashes that are left among them.
    #[inline(always)]
    fn add_ways(
        &self,
        sizes: [LaneCounts; 3],
        clashes: [LaneCounts; 3],
        sums: &mut BerthSums,
    ) -> [u64; GROUP_SIZE] {
        let share = BerthSums::share(&self.kinds);
        let mut layouts = [0; GROUP_SIZE];
        for (ship, kind) in self.kinds.into_iter().enumerate() {
            let (next, before) = ((ship + 1) % 3, (ship + 2) % 3);
            for &number in &self.numbers[ship] {
                let Node { free, degrees, prevented } = self.nodes[self.first_node(ship) + number];
                let pairs = (sizes[next] - degrees[NEXT]) * (sizes[before] - degrees[BEFORE]);
                let ways = (pairs - clashes[next] + prevented) & free;
                let sum = ways.0.iter().fold(0, |sum: i32, &ways| sum.wrapping_add(ways));
                sums.add(BerthId { kind, number }, sum as u64 * share);
                // Any one ship's berths add up to all the layouts.
                if ship == 0 {
                    for (layouts, ways) in layouts.iter_mut().zip(ways.0) {
                        *layouts += u64::from(ways as u32);
                    }
                }
            }
        }
        layouts
    }
}

/// Writes to `near`, at each of `numbers`, the berths `among` the other kind's that it clashes with.
#[inline(never)]
fn write_clashes<const W: usize>(
    table: &BerthTable<W>,
    [kind, other_kind]: [usize; 2],
    numbers: &[usize],
    among: &BerthSet<W>,
    near: &mut Vec<u64>,
) {
    near.resize(64 * W * W, 0);
    let (sets, _) = near.as_chunks_mut();
    for &number in numbers {
        sets[number] = (table.clashing(BerthId { kind, number })[other_kind] & *among).0;
    }
}
