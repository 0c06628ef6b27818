//! Counts the ways to reach each frontier, cell by cell.
//!
//! Each frontier has a list: for each fleet that may be left to place, the number of ways to get
//! there.

use super::berth_table::most_ways;
use super::frontier::{Frontier, Scan};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// What a frontier takes beside its list.
pub(crate) const WORDS_PER_FRONTIER: usize = 14;
/// The words of an entry whose number of ways fits a `u128`.
const MOST_STRIDE_FOR_U128: usize = 3;
/// The fleet with no ship left to place.
pub(crate) const NO_SHIPS: u64 = 0;

/// Entries in the order of their fleets: the fleet, then its number of ways, lowest word first.
pub(crate) type WaysByFleet = Vec<u64>;

/// What the layouts must keep to, beyond the rules.
pub(crate) struct Limits<'a> {
    pub usable: Grid,
    /// Cells that hold a ship. No allowed berth may touch one that it does not cover.
    pub covered: Grid,
    pub allows: &'a dyn Fn(Berth) -> bool,
}

impl Limits<'_> {
    pub fn within(usable: Grid) -> Self {
        Limits { usable, covered: Grid::new(), allows: &|_| true }
    }
}

/// The ships of one length, whose number is a field of a fleet's bits.
#[derive(Clone, Copy)]
pub(crate) struct FleetField {
    length: usize,
    pub one: u64,
    pub mask: u64,
}

impl FleetField {
    /// For a move that places no ship.
    const NONE: FleetField = FleetField { length: 0, one: 0, mask: !0 };

    /// `fleet` less one of these ships, if it has one.
    #[inline]
    pub fn take(&self, fleet: u64) -> Option<u64> {
        if fleet & self.mask == 0 { None } else { Some(fleet - self.one) }
    }
}

pub(crate) struct Moves<'a> {
    scan: Scan,
    limits: &'a Limits<'a>,
    fields: Vec<FleetField>,
    pub whole_fleet: u64,
    /// The words of an entry.
    pub stride: usize,
}

impl<'a> Moves<'a> {
    pub fn new(rules: &Rules, limits: &'a Limits) -> Self {
        let mut fields = Vec::new();
        let mut whole_fleet = 0;
        let mut one = 1;
        // No count can be over the product of the ships' berths, so none overflows.
        let mut bound = 2.0;
        for (length, ships) in rules.fleet().kinds() {
            let next = one * (ships as u64 + 1).next_power_of_two();
            fields.push(FleetField { length, one, mask: next - one });
            whole_fleet += one * ships as u64;
            one = next;
            bound *= most_ways(&vec![0; ships], |_| Berth::all(rules.board(), length).count());
        }
        let mut stride = 1;
        while bound >= 1.0 {
            stride += 1;
            bound /= u64::MAX as f64;
        }
        Moves { scan: Scan::new(rules, &limits.usable), limits, fields, whole_fleet, stride }
    }

    /// Whether every number of ways fits a `u128`.
    pub fn fit_u128(&self) -> bool {
        self.stride <= MOST_STRIDE_FOR_U128
    }

    /// Each way to decide `cell`: the ship that starts there if any, and the next frontier.
    pub fn each(
        &self,
        frontier: Frontier,
        cell: Cell,
        mut visit: impl FnMut(Option<Berth>, &FleetField, Frontier),
    ) {
        for field in &self.fields {
            for (berth, next) in self.scan.starts(frontier, cell, field.length) {
                if (self.limits.allows)(berth) {
                    visit(Some(berth), field, next);
                }
            }
        }
        if !self.limits.covered.contains(self.scan.real(cell)) {
            visit(None, &FleetField::NONE, self.scan.skip(frontier, cell));
        }
    }

    pub fn covers_all(&self, frontier: &Frontier) -> bool {
        !self.limits.covered.iter().any(|cell| self.scan.is_undecided(frontier, cell))
    }

    /// The number of layouts. `goes_on` gets each list that is done with, and the words still held.
    pub fn forwards(
        &self,
        mut goes_on: impl FnMut(Cell, Frontier, WaysByFleet, usize) -> bool,
    ) -> Option<Vec<u64>> {
        let stride = self.stride;
        let mut pass = ForwardPass {
            moves: self,
            waiting: BTreeMap::new(),
            total: vec![0; stride - 1],
            held_words: 0,
            merged: Vec::new(),
        };
        // There is one way to have placed nothing.
        let mut moved = vec![self.whole_fleet, 1];
        moved.resize(stride, 0);
        pass.add(self.scan.start(), &moved);
        while let Some((cell, frontiers)) = pass.waiting.pop_first() {
            // The order of a hash table differs between platforms, and must not decide a refusal.
            let mut frontiers = Vec::from_iter(frontiers);
            frontiers.sort_unstable_by_key(|&(frontier, _)| frontier);
            for (frontier, ways) in frontiers {
                pass.held_words -= ways.len() + WORDS_PER_FRONTIER;
                self.each(frontier, cell, |_, field, next| {
                    moved.clear();
                    for entry in ways.chunks_exact(stride) {
                        let Some(left) = field.take(entry[0]) else { continue };
                        moved.push(left);
                        moved.extend(entry[1..].iter().copied());
                    }
                    pass.add(next, &moved);
                });
                if !goes_on(cell, frontier, ways, pass.held_words) {
                    return None;
                }
            }
        }
        Some(pass.total)
    }
}

struct ForwardPass<'a> {
    moves: &'a Moves<'a>,
    /// By their first undecided cell.
    waiting: BTreeMap<Cell, FxHashMap<Frontier, WaysByFleet>>,
    /// The layouts that are complete, lowest word first.
    total: Vec<u64>,
    held_words: usize,
    /// Working space.
    merged: WaysByFleet,
}

impl ForwardPass<'_> {
    /// Adds more ways to get to `frontier`.
    fn add(&mut self, frontier: Frontier, mut entries: &[u64]) {
        let stride = self.moves.stride;
        if entries.first() == Some(&NO_SHIPS) {
            if self.moves.covers_all(&frontier) {
                add_words(&mut self.total, &entries[1..stride]);
            }
            entries = &entries[stride..];
        }
        if entries.is_empty() {
            return;
        }
        let Some(cell) = self.moves.scan.next_cell(&frontier) else { return };
        let ways = self.waiting.entry(cell).or_default().entry(frontier).or_default();
        if ways.is_empty() {
            self.held_words += entries.len() + WORDS_PER_FRONTIER;
            *ways = entries.to_vec();
            return;
        }
        self.merged.clear();
        let mut old = ways.chunks_exact(stride).peekable();
        for entry in entries.chunks_exact(stride) {
            while let Some(earlier) = old.next_if(|old| old[0] < entry[0]) {
                self.merged.extend(earlier.iter().copied());
            }
            let at = self.merged.len();
            self.merged.extend(entry.iter().copied());
            if let Some(same) = old.next_if(|old| old[0] == entry[0]) {
                add_words(&mut self.merged[at + 1..], &same[1..]);
            }
        }
        self.merged.extend(old.flatten());
        let growth = self.merged.len() - ways.len();
        self.held_words += growth;
        ways.reserve_exact(growth);
        ways.clone_from(&self.merged);
    }
}

/// Adds in place, for a big integer to each entry would take several times the memory.
fn add_words(sum: &mut [u64], more: &[u64]) {
    let mut carry = 0;
    for (word, &more) in sum.iter_mut().zip(more) {
        carry += u128::from(*word) + u128::from(more);
        *word = carry as u64;
        carry >>= 64;
    }
}

/// The number in at most two words, lowest first.
pub(crate) fn to_u128(words: &[u64]) -> u128 {
    words.iter().rev().fold(0, |high, &low| high << 64 | u128::from(low))
}
