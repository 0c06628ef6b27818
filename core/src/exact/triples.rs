//! Counts the ways to place three ships, for several sets of free berths at once.
//!
//! With the first ship at a berth, the other two have all the pairs of their berths left, less the
//! pairs that clash. Inclusion and exclusion gives those from the clashes near that berth alone, so
//! the work goes by the number of clashes and not by the number of layouts. Each set of berths has
//! a lane, and all lanes follow the same clashes.

use super::berth_sums::BerthSums;
use super::group::Group;
use crate::layouts::berth_table::{BerthId, BerthSet, BerthTable};
use std::ops;

/// The positions that are counted at once, one to a lane. The estimate of work, and so the shots
/// of strategies, depend on it.
pub(super) const GROUP_SIZE: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct LaneCounts([i32; GROUP_SIZE]);

macro_rules! lane_operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl ops::$trait for LaneCounts {
            type Output = LaneCounts;

            #[inline(always)]
            fn $method(mut self, other: LaneCounts) -> LaneCounts {
                for lane in 0..GROUP_SIZE {
                    self.0[lane] = $combine(self.0[lane], other.0[lane]);
                }
                self
            }
        }
    };
}

lane_operator!(Add, add, i32::wrapping_add);
lane_operator!(Sub, sub, i32::wrapping_sub);
lane_operator!(Mul, mul, i32::wrapping_mul);
lane_operator!(BitAnd, bitand, |a, b| a & b);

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

#[derive(Default)]
pub(super) struct Triples {
    /// By ship, then berth.
    nodes: Vec<Node>,
    /// For each ship, its clashes with the next, as indices of nodes.
    edges: [Vec<(u32, u32)>; 3],
}

impl Triples {
    /// Adds the layouts of `group` to `sums`.
    #[inline(always)]
    pub fn count<const W: usize>(
        &mut self,
        table: &BerthTable<W>,
        group: &Group<W>,
        sums: &mut BerthSums,
    ) {
        let kinds = group.kinds;
        let node = |ship: usize, number: usize| ship * 64 * W + number;
        self.nodes.resize(node(3, 0), Node::default());
        let nodes = &mut self.nodes[..];
        let zero = LaneCounts::default();
        // For each ship: the berths that are free in any lane, how many are free in each, and the
        // clashes with the next ship.
        let mut any = [BerthSet::<W>::EMPTY; 3];
        let mut sizes = [zero; 3];
        let mut clashes = [zero; 3];
        // Spread each ship's sets over the lanes of its nodes.
        for ship in 0..3 {
            let mut halves = [[zero; 2]; W];
            for (lane, berths) in group.berths.iter().enumerate() {
                any[ship] = any[ship] | berths[ship];
                sizes[ship].0[lane] = berths[ship].len() as i32;
                for (halves, word) in halves.iter_mut().zip(berths[ship].0) {
                    (halves[0].0[lane], halves[1].0[lane]) = (word as i32, (word >> 32) as i32);
                }
            }
            for number in any[ship].iter() {
                let mut free = halves[number / 64][number / 32 % 2];
                for lane in 0..GROUP_SIZE {
                    free.0[lane] = free.0[lane] << (31 - number % 32) >> 31;
                }
                nodes[node(ship, number)] = Node { free, ..Node::default() };
            }
        }
        // List the clashes, and count them at both ends. A free lane is −1, so subtracting adds one.
        for (ship, edges) in self.edges.iter_mut().enumerate() {
            let next = (ship + 1) % 3;
            edges.clear();
            for number in any[ship].iter() {
                let own = node(ship, number);
                let mut degree = zero;
                let free = nodes[own].free;
                let clashing = table.clashing(BerthId { kind: kinds[ship], number })[kinds[next]];
                for other in (any[next] & clashing).iter() {
                    edges.push((own as u32, node(next, other) as u32));
                    let other = &mut nodes[node(next, other)];
                    degree = degree - (other.free & free);
                    other.degrees[BEFORE] = other.degrees[BEFORE] - (other.free & free);
                }
                nodes[own].degrees[NEXT] = degree;
                clashes[ship] = clashes[ship] + degree;
            }
        }
        // A berth that rules out another prevents that one's clashes with the third ship.
        for &(a, b) in self.edges.iter().flatten() {
            let (a, b) = (a as usize, b as usize);
            nodes[a].prevented = nodes[a].prevented + nodes[b].degrees[NEXT];
            nodes[b].prevented = nodes[b].prevented + nodes[a].degrees[BEFORE];
        }
        // A clash was counted twice if the berth rules out both of its ends.
        for &(b, c) in &self.edges[1] {
            let (b, c) = (b as usize, c as usize);
            let mut thirds = zero;
            let near_b =
                table.clashing(BerthId { kind: kinds[1], number: b - node(1, 0) })[kinds[0]];
            let near_c =
                table.clashing(BerthId { kind: kinds[2], number: c - node(2, 0) })[kinds[0]];
            let both = nodes[b].free & nodes[c].free;
            for a in (any[0] & near_b & near_c).iter() {
                nodes[a].prevented = nodes[a].prevented + both;
                thirds = thirds + nodes[a].free;
            }
            nodes[b].prevented = nodes[b].prevented + (thirds & both);
            nodes[c].prevented = nodes[c].prevented + (thirds & both);
        }
        // A berth has the pairs of berths that it leaves, less the clashes that are left among them.
        let share = BerthSums::share(&kinds);
        let mut layouts = [0; GROUP_SIZE];
        for ship in 0..3 {
            let (next, before) = ((ship + 1) % 3, (ship + 2) % 3);
            for number in any[ship].iter() {
                let Node { free, degrees, prevented } = nodes[node(ship, number)];
                let pairs = (sizes[next] - degrees[NEXT]) * (sizes[before] - degrees[BEFORE]);
                let ways = (pairs - clashes[next] + prevented) & free;
                let sum = ways.0.iter().fold(0, |sum: i32, &ways| sum.wrapping_add(ways));
                sums.add(BerthId { kind: kinds[ship], number }, sum as u64 * share);
                // Any one ship's berths add up to all the layouts.
                for lane in (0..GROUP_SIZE).filter(|_| ship == 0) {
                    layouts[lane] += u64::from(ways.0[lane] as u32);
                }
            }
        }
        group.add_placed(layouts, sums);
    }
}
