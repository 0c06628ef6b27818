//! Counts the layouts of many ships, cell by cell.
//!
//! Each frontier has a list: for each fleet that may be left to place, the number of ways to get
//! there. A second pass, backwards, finds the ways to go on, and so the layouts through each berth.

use super::counted::Counted;
use crate::base::control::Control;
use crate::layouts::berth_table::most_ways;
use crate::layouts::frontier::{Frontier, Scan};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The most words to hold at once; with the allocator's share, about 3 GB.
const MOST_HELD_WORDS: usize = 250_000_000;
/// What a frontier takes beside its list.
const WORDS_PER_FRONTIER: usize = 14;
/// The words of an entry whose number of ways fits a `u128`.
const MOST_STRIDE_BY_CELL: usize = 3;
/// The fleet with no ship left to place.
const NO_SHIPS: u64 = 0;

/// Entries in the order of their fleets: the fleet, then its number of ways, lowest word first.
type WaysByFleet = Vec<u64>;

/// What the layouts must keep to, beyond the rules.
pub(super) struct Limits<'a> {
    pub usable: Grid,
    /// Cells that hold a ship. No allowed berth may touch one that it does not cover.
    pub covered: Grid,
    pub allows: &'a dyn Fn(Berth) -> bool,
}

/// The number of layouts, or `None` where it would take too much memory.
pub(super) fn count(rules: &Rules, control: &Control) -> Option<BigUint> {
    let board = rules.board();
    let limits = Limits { usable: board.cells(), covered: Grid::new(), allows: &|_| true };
    let scanned_width = board.width().min(board.height());
    let total = Moves::new(rules, &limits).forwards(|cell, _, _, held_words| {
        control.report((cell.row() * scanned_width + cell.column()) as u64, board.area() as u64);
        // Memory grows for some rows, so what is large early on is hopeless.
        let rows_of_growth = 2_usize.saturating_sub(cell.row());
        !control.is_cancelled() && held_words <= MOST_HELD_WORDS >> (2 * rows_of_growth)
    })?;
    let bytes: Vec<u8> = total.iter().flat_map(|word| word.to_le_bytes()).collect();
    Some(BigUint::from_bytes_le(&bytes))
}

/// `None` where the lists have over `most_words` words in all.
pub(super) fn count_by_cell(rules: &Rules, limits: &Limits, most_words: usize) -> Option<Counted> {
    let moves = Moves::new(rules, limits);
    if moves.stride > MOST_STRIDE_BY_CELL {
        return None;
    }
    let mut passed = Vec::new();
    let mut kept_words = 0;
    let total = moves.forwards(|cell, frontier, ways, held_words| {
        kept_words += ways.len() + WORDS_PER_FRONTIER;
        passed.push((cell, frontier, ways));
        kept_words + 8 * held_words <= most_words
    })?;
    Some(Counted { layouts: to_u128(&total), covering: moves.backwards(passed, rules.board()) })
}

/// The ships of one length, whose number is a field of a fleet's bits.
struct FleetField {
    length: usize,
    one: u64,
    mask: u64,
}

impl FleetField {
    /// For a move that places no ship.
    const NONE: FleetField = FleetField { length: 0, one: 0, mask: !0 };

    /// `fleet` less one of these ships, if it has one.
    #[inline]
    fn take(&self, fleet: u64) -> Option<u64> {
        if fleet & self.mask == 0 { None } else { Some(fleet - self.one) }
    }
}

struct Moves<'a> {
    scan: Scan,
    limits: &'a Limits<'a>,
    fields: Vec<FleetField>,
    whole_fleet: u64,
    /// The words of an entry.
    stride: usize,
}

impl<'a> Moves<'a> {
    fn new(rules: &Rules, limits: &'a Limits) -> Self {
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

    /// Each way to decide `cell`: the ship that starts there if any, and the next frontier.
    fn each(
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

    fn covers_all(&self, frontier: &Frontier) -> bool {
        !self.limits.covered.iter().any(|cell| self.scan.is_undecided(frontier, cell))
    }

    /// The number of layouts. `goes_on` gets each list that is done with, and the words still held.
    fn forwards(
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

    /// The layouts that cover each cell, from all that [`Moves::forwards`] passed, in its order.
    fn backwards(&self, passed: Vec<(Cell, Frontier, WaysByFleet)>, board: Board) -> Vec<u128> {
        // For each frontier, the fleets that can be placed beyond it, and in how many ways.
        let mut onward: FxHashMap<Frontier, Vec<(u64, u128)>> = FxHashMap::default();
        let mut covering = vec![0; board.area()];
        for (cell, frontier, ways_here) in passed.into_iter().rev() {
            let entries = || ways_here.chunks_exact(self.stride);
            let mut own: Vec<_> = entries().map(|entry| (entry[0], 0)).collect();
            self.each(frontier, cell, |berth, field, next| {
                let complete = self.covers_all(&next).then_some((NO_SHIPS, 1));
                let incomplete = onward.get(&next).into_iter().flatten().copied();
                let mut later = complete.into_iter().chain(incomplete).peekable();
                let mut layouts = 0;
                for (entry, (fleet, sum)) in entries().zip(&mut own) {
                    let Some(left) = field.take(*fleet) else { continue };
                    while later.next_if(|&(fleet, _)| fleet < left).is_some() {}
                    if let Some((_, ways_on)) = later.next_if(|&(fleet, _)| fleet == left) {
                        *sum += ways_on;
                        layouts += ways_on * to_u128(&entry[1..]);
                    }
                }
                if let Some(berth) = berth {
                    for cell in berth.iter() {
                        covering[board.index(cell)] += layouts;
                    }
                }
            });
            own.retain(|&(_, ways_on)| ways_on > 0);
            onward.insert(frontier, own);
        }
        covering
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
fn to_u128(words: &[u64]) -> u128 {
    words.iter().rev().fold(0, |high, &low| high << 64 | u128::from(low))
}
