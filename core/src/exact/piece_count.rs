//! Counts the ways to place three ships on a small board, for many positions at once.
//!
//! The sums are those of [`super::triples`], but no clash is visited: each berth adds to its
//! [`Pieces`], and reads from them what it clashes with. Each position has a lane.

use super::berth_sums::BerthSums;
use super::group::{Group, lane_operator};
use super::pieces::Pieces;
use crate::base::simd::filled;
use crate::layouts::berth_table::{BerthId, BerthSet};

/// With no more berths than this for each ship, the ways of two ships fit in a lane.
pub(super) const MOST_BERTHS: usize = 255;

/// The positions that are counted at once, one to a lane.
pub(super) const POSITIONS: usize = 32;

/// Sums may wrap on the way, for what they come to is small.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Counts([u16; POSITIONS]);

impl Counts {
    const ZERO: Self = Counts([0; POSITIONS]);
}

lane_operator!(Counts, POSITIONS, Add, add, u16::wrapping_add);
lane_operator!(Counts, POSITIONS, Sub, sub, u16::wrapping_sub);
lane_operator!(Counts, POSITIONS, Mul, mul, u16::wrapping_mul);

/// What lies on one piece, for each ship.
#[derive(Clone, Copy)]
struct OnPiece([Counts; 3]);

/// A berth that is free in some lane.
#[derive(Clone, Copy)]
struct Node {
    /// 1 where it is free, and 0 elsewhere.
    free: Counts,
    /// The pairs of berths that it leaves the other two ships, whether they clash or not.
    pairs: Counts,
}

/// Working space for groups of up to [`POSITIONS`].
#[derive(Default)]
pub(super) struct PieceCount {
    /// For each ship, the berths that are free in some lane.
    numbers: [Vec<usize>; 3],
    /// In the order of `numbers`.
    nodes: [Vec<Node>; 3],
    /// By piece, the free berths.
    berths: Vec<OnPiece>,
    /// By piece, the clashes between the other two ships that a ship there would prevent.
    prevented: Vec<OnPiece>,
}

impl PieceCount {
    /// Adds the layouts of `group` to `sums`.
    #[inline(always)]
    pub fn count<const W: usize>(
        &mut self,
        pieces: &Pieces,
        group: &Group<W>,
        sums: &mut BerthSums,
    ) {
        self.berths.clear();
        self.berths.resize(pieces.count, OnPiece([Counts::ZERO; 3]));
        let mut sizes = [Counts::ZERO; 3];
        for (ship, size) in sizes.iter_mut().enumerate() {
            *size = self.spread(pieces, group, ship);
        }
        let clashes = self.find_clashes(pieces, group.kinds, &sizes);
        let share = BerthSums::share(&group.kinds);
        let mut layouts = [0u32; POSITIONS];
        for (ship, kind) in group.kinds.into_iter().enumerate() {
            for (&number, node) in self.numbers[ship].iter().zip(&self.nodes[ship]) {
                let prevented = signed_sum(&self.prevented, pieces.kind(kind).of(number), ship);
                let ways = (node.pairs - clashes[ship] + prevented) * node.free;
                let ways: [u32; POSITIONS] = filled(|lane| ways.0[lane].into());
                let sum = ways.iter().fold(0, |sum: u32, &ways| sum.wrapping_add(ways));
                sums.add(BerthId { kind, number }, u64::from(sum) * share);
                // Any one ship's berths add up to all the layouts.
                if ship == 0 {
                    layouts = filled(|lane| layouts[lane].wrapping_add(ways[lane]));
                }
            }
        }
        group.add_placed(&layouts.map(u64::from), sums);
    }

    /// Makes the nodes of one ship, adds them to their pieces, and returns how many are free.
    #[inline(always)]
    fn spread<const W: usize>(&mut self, pieces: &Pieces, group: &Group<W>, ship: usize) -> Counts {
        let mut any = BerthSet::<W>::EMPTY;
        let mut quarters = [[Counts::ZERO; 4]; W];
        for (lane, berths) in group.berths.iter().enumerate().take(POSITIONS) {
            any = any | berths[ship];
            for (quarters, word) in quarters.iter_mut().zip(berths[ship].0) {
                for (index, quarter) in quarters.iter_mut().enumerate() {
                    quarter.0[lane] = (word >> (16 * index)) as u16;
                }
            }
        }
        let (numbers, nodes) = (&mut self.numbers[ship], &mut self.nodes[ship]);
        numbers.clear();
        numbers.extend(any.iter());
        nodes.resize(64 * W, Node { free: Counts::ZERO, pairs: Counts::ZERO });
        let pieces = pieces.kind(group.kinds[ship]);
        let berths = &mut self.berths[..];
        let mut size = Counts::ZERO;
        for (&number, node) in numbers.iter().zip(nodes) {
            let quarter = &quarters.as_flattened()[number / 16];
            let free = Counts(filled(|lane| quarter.0[lane] >> (number % 16) & 1));
            node.free = free;
            size = size + free;
            for &piece in pieces.of(number) {
                let on_piece = &mut berths[usize::from(piece)].0[ship];
                *on_piece = *on_piece + free;
            }
        }
        size
    }

    /// Fills in `prevented` and the nodes' pairs, and returns for each ship the clashes between
    /// the other two.
    #[inline(always)]
    fn find_clashes(
        &mut self,
        pieces: &Pieces,
        kinds: [usize; 3],
        sizes: &[Counts; 3],
    ) -> [Counts; 3] {
        self.prevented.resize(pieces.count, OnPiece([Counts::ZERO; 3]));
        let (berths, prevented) = (&self.berths[..], &mut self.prevented[..]);
        // A clash will be counted twice if a berth rules out both of its ends.
        for (prevented, &OnPiece([a, b, c])) in prevented.iter_mut().zip(berths) {
            prevented.0 = [Counts::ZERO - b * c, Counts::ZERO - c * a, Counts::ZERO - a * b];
        }
        let mut clashes = [Counts::ZERO; 3];
        for (ship, kind) in kinds.into_iter().enumerate() {
            let (next, before) = ((ship + 1) % 3, (ship + 2) % 3);
            let pieces = pieces.kind(kind);
            let mut all_with_next = Counts::ZERO;
            for (&number, node) in self.numbers[ship].iter().zip(&mut self.nodes[ship]) {
                let pieces = pieces.of(number);
                let with_next = signed_sum(berths, pieces, next) * node.free;
                let with_before = signed_sum(berths, pieces, before) * node.free;
                node.pairs = (sizes[next] - with_next) * (sizes[before] - with_before);
                all_with_next = all_with_next + with_next;
                // A ship that rules this berth out prevents its clashes with the third.
                for &piece in pieces {
                    let prevented = &mut prevented[usize::from(piece)].0;
                    prevented[before] = prevented[before] + with_next;
                    prevented[next] = prevented[next] + with_before;
                }
            }
            clashes[before] = all_with_next;
        }
        clashes
    }
}

/// What one ship has on the `pieces` of a berth, added and subtracted by turns.
#[inline(always)]
fn signed_sum(on: &[OnPiece], pieces: &[u16], ship: usize) -> Counts {
    let mut sum = Counts::ZERO;
    for &piece in pieces {
        sum = on[usize::from(piece)].0[ship] - sum;
    }
    sum
}
