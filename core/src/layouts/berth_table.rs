//! Every berth of a fleet by number, with tables of which cross a cell and which clash.

use crate::base::bits::ones;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules, Shape};
use std::{array, ops};

/// A set of the berths of one kind, in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BerthSet<const W: usize>(pub [u64; W]);

impl<const W: usize> BerthSet<W> {
    pub const EMPTY: Self = BerthSet([0; W]);

    /// The berths whose numbers are above `number`.
    #[inline(always)]
    pub fn above(number: usize) -> Self {
        BerthSet(array::from_fn(|word| match word.cmp(&(number / 64)) {
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => !1 << (number % 64),
            std::cmp::Ordering::Greater => !0,
        }))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        ones(self.0)
    }

    /// The berth that has `rank` others before it.
    #[inline(always)]
    pub fn nth(self, mut rank: usize) -> Option<usize> {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            let Some(rest) = rank.checked_sub(bits.count_ones() as usize) else {
                for _ in 0..rank {
                    bits &= bits - 1;
                }
                return Some(word * 64 + bits.trailing_zeros() as usize);
            };
            rank = rest;
        }
        None
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl<const W: usize> ops::$trait for BerthSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..W {
                    self.0[word] = $combine(self.0[word], other.0[word]);
                }
                self
            }
        }
    };
}

set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(Sub, sub, |a: u64, b: u64| a & !b);

/// Evaluates `$make` with `$words` as the narrowest of a few widths of [`BerthSet`] that suits the rules.
macro_rules! with_width {
    ($rules:expr, $words:ident => $make:expr) => {
        match $crate::layouts::berth_table::most_berths(&$rules) {
            ..=192 => {
                const $words: usize = 3;
                $make
            }
            193..=512 => {
                const $words: usize = 8;
                $make
            }
            513..=1344 => {
                const $words: usize = 21;
                $make
            }
            // Eight orientations on the largest board.
            _ => {
                const $words: usize = 79;
                $make
            }
        }
    };
}
pub(crate) use with_width;

/// The most berths that one kind has. A ship of one cell counts as one of two, because the width of a
/// set enters the estimates of work that decide some strategies' shots.
pub(crate) fn most_berths(rules: &Rules) -> usize {
    let berths = |&(shape, _): &(Shape, usize)| match shape.size() {
        1 => Berth::all(rules.board(), 2).count(),
        _ => shape.berths(rules.board()).count(),
    };
    rules.fleet().kinds().iter().map(berths).max().unwrap_or(0)
}

/// The ships of one shape.
pub(crate) struct ShipKind {
    pub ships: usize,
    /// Those on land too, so that the numbers are the same with it and without.
    pub berths: Vec<Berth>,
}

impl ShipKind {
    fn all(rules: &Rules) -> Vec<ShipKind> {
        let kind = |&(shape, ships): &(Shape, usize)| ShipKind {
            ships,
            berths: shape.berths(rules.board()).collect(),
        };
        rules.fleet().kinds().iter().map(kind).collect()
    }
}

/// A berth, by the index of its kind and its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BerthId {
    pub kind: usize,
    pub number: usize,
}

/// Gets the ships that are placed and the stack of berths, and says whether to go on.
type VisitWay<'a, const W: usize> =
    dyn FnMut(&mut Vec<BerthId>, &mut Vec<BerthSet<W>>) -> bool + 'a;

pub(crate) struct BerthTable<const W: usize> {
    pub board: Board,
    land: Grid,
    /// Largest first.
    pub kinds: Vec<ShipKind>,
    /// By cell, then kind.
    crossing: Vec<BerthSet<W>>,
    /// By kind, then berth, then the other kind.
    clashing: Vec<Vec<BerthSet<W>>>,
}

impl<const W: usize> BerthTable<W> {
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let kinds = ShipKind::all(rules);
        let mut crossing = vec![BerthSet::EMPTY; board.area() * kinds.len()];
        for (index, kind) in kinds.iter().enumerate() {
            for (number, berth) in kind.berths.iter().enumerate() {
                for cell in berth.iter() {
                    crossing[board.index(cell) * kinds.len() + index].insert(number);
                }
            }
        }
        let mut table =
            BerthTable { board, land: rules.land(), kinds, crossing, clashing: Vec::new() };
        for kind in &table.kinds {
            let mut clashing = vec![BerthSet::EMPTY; kind.berths.len() * table.kinds.len()];
            for (berth, sets) in kind.berths.iter().zip(clashing.chunks_mut(table.kinds.len())) {
                for cell in berth.claim(rules.touch()) & board.cells() {
                    for (set, &crossing) in sets.iter_mut().zip(table.crossing(cell)) {
                        *set = *set | crossing;
                    }
                }
            }
            table.clashing.push(clashing);
        }
        table
    }

    /// The number of ships of each kind.
    pub fn ships_by_kind(&self) -> Vec<usize> {
        self.kinds.iter().map(|kind| kind.ships).collect()
    }

    /// Every berth in the water, for each kind.
    pub fn everywhere(&self) -> Vec<BerthSet<W>> {
        let all = |kind: &ShipKind| BerthSet([!0; W]) - BerthSet::above(kind.berths.len() - 1);
        let mut sets: Vec<_> = self.kinds.iter().map(all).collect();
        for cell in self.land {
            for (set, &crossing) in sets.iter_mut().zip(self.crossing(cell)) {
                *set = *set - crossing;
            }
        }
        sets
    }

    #[inline(always)]
    pub fn berth(&self, id: BerthId) -> Berth {
        self.kinds[id.kind].berths[id.number]
    }

    /// The berths that cross `cell`, for each kind.
    #[inline(always)]
    pub fn crossing(&self, cell: Cell) -> &[BerthSet<W>] {
        &self.crossing[self.board.index(cell) * self.kinds.len()..][..self.kinds.len()]
    }

    /// The berths that a ship at `id` rules out, for each kind.
    #[inline(always)]
    pub fn clashing(&self, id: BerthId) -> &[BerthSet<W>] {
        &self.clashing[id.kind][id.number * self.kinds.len()..][..self.kinds.len()]
    }

    /// Pushes onto `stack` its last row of sets, less what a ship at `id` rules out.
    #[inline(always)]
    pub fn push(&self, stack: &mut Vec<BerthSet<W>>, id: BerthId) {
        let row = stack.len() - self.kinds.len();
        for (kind, &clashing) in self.clashing(id).iter().enumerate() {
            stack.push(stack[row + kind] - clashing);
        }
    }

    /// As [`BerthTable::push`], and the later ships of this kind must have higher numbers, so that
    /// each layout comes once.
    #[inline(always)]
    pub fn push_in_order(&self, stack: &mut Vec<BerthSet<W>>, id: BerthId) {
        self.push(stack, id);
        let same_kind = stack.len() - self.kinds.len() + id.kind;
        stack[same_kind] = stack[same_kind] & BerthSet::above(id.number);
    }

    #[inline(always)]
    pub fn pop(&self, stack: &mut Vec<BerthSet<W>>) {
        stack.truncate(stack.len() - self.kinds.len());
    }

    /// The last row of `stack`.
    #[inline(always)]
    pub fn top<'a>(&self, stack: &'a [BerthSet<W>]) -> &'a [BerthSet<W>] {
        &stack[stack.len() - self.kinds.len()..]
    }

    /// Goes through the ways to add ships of these `kinds`, which are sorted, to `placed`, for as
    /// long as `visit` says `true`. It gets those ships, and the stack with the berths left on top.
    pub fn each_way(
        &self,
        kinds: &[usize],
        placed: &mut Vec<BerthId>,
        stack: &mut Vec<BerthSet<W>>,
        visit: &mut VisitWay<W>,
    ) -> bool {
        let Some((&kind, rest)) = kinds.split_first() else { return visit(placed, stack) };
        for number in self.top(stack)[kind].iter() {
            let id = BerthId { kind, number };
            placed.push(id);
            self.push_in_order(stack, id);
            let goes_on = self.each_way(rest, placed, stack, visit);
            self.pop(stack);
            placed.pop();
            if !goes_on {
                return false;
            }
        }
        true
    }
}

/// An upper bound on the ways to place ships of these `kinds`, which are sorted, given each
/// kind's number of berths.
pub(crate) fn most_ways(kinds: &[usize], berths: &dyn Fn(usize) -> usize) -> f64 {
    let ways = |same: &[usize]| -> f64 {
        // Some of the ships may have more ways than all of them.
        (1..=same.len()).map(|nth| (berths(same[0]) as f64 / nth as f64).max(1.0)).product()
    };
    kinds.chunk_by(|a, b| a == b).map(ways).product()
}
