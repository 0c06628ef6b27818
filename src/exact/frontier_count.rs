//! Counts the layouts of many ships, cell by cell.
//!
//! Each frontier has a ledger: for each fleet that may be left to place, the number of ways to get
//! there. Only the frontiers that are still to be passed are kept.

use crate::placement::frontier::{Frontier, Scan};
use crate::{Berth, Cell, Rules};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The most words to hold at once; with the allocator's share, about 3 GB.
const MOST_WORDS: usize = 250_000_000;
/// What a frontier takes beside its ledger.
const WORDS_PER_FRONTIER: usize = 14;

/// Entries in the order of their fleets: the fleet, then its number of ways, lowest word first.
type Ledger = Vec<u64>;

/// The ships of one length, whose number is a field of a fleet's bits.
struct Field {
    length: usize,
    one: u64,
    mask: u64,
}

/// The number in decimal digits, or `None` where it would take too much memory.
pub(super) fn count(rules: &Rules, mut watch: impl FnMut(u64, u64)) -> Option<String> {
    let (scan, board) = (Scan::new(rules, &rules.board().cells()), rules.board());
    let (mut fields, mut fleet, mut one, mut bits) = (Vec::new(), 0, 1, 1.0);
    for (length, ships) in rules.fleet().kinds() {
        let next = one * (ships as u64 + 1).next_power_of_two();
        fields.push(Field { length, one, mask: next - one });
        (fleet, one) = (fleet + one * ships as u64, next);
        let berths = Berth::all(board, length).count() as f64;
        bits += (1..=ships).map(|nth| (berths / nth as f64).max(1.0).log2()).sum::<f64>();
    }
    // No count can be over the product of the ships' berths, so none overflows.
    let stride = 1 + (bits / 64.0).ceil() as usize;
    let mut start = vec![0; stride];
    (start[0], start[1]) = (fleet, 1);
    let mut state = State {
        scan: &scan,
        stride,
        waiting: BTreeMap::new(),
        total: vec![0; stride - 1],
        words: 0,
        merged: Vec::new(),
    };
    state.add(scan.start(), &start);
    let (side, mut moved) = (board.width().min(board.height()), Vec::new());
    while let Some((cell, frontiers)) = state.waiting.pop_first() {
        watch((cell.row() * side + cell.column()) as u64, board.area() as u64);
        for (frontier, ledger) in frontiers {
            state.words -= ledger.len() + WORDS_PER_FRONTIER;
            for field in &fields {
                for (_, next) in scan.starts(frontier, cell, field.length) {
                    moved.clear();
                    for entry in
                        ledger.chunks_exact(stride).filter(|entry| entry[0] & field.mask != 0)
                    {
                        moved.push(entry[0] - field.one);
                        moved.extend(entry[1..].iter().copied());
                    }
                    state.add(next, &moved);
                }
            }
            state.add(scan.skip(frontier, cell), &ledger);
            // Memory grows for some rows, so what is large early on is hopeless.
            if state.words > MOST_WORDS >> (2 * 2_usize.saturating_sub(cell.row())) {
                return None;
            }
        }
    }
    Some(decimal(state.total))
}

struct State<'a> {
    scan: &'a Scan,
    /// The words of an entry.
    stride: usize,
    /// By their first undecided cell.
    waiting: BTreeMap<Cell, FxHashMap<Frontier, Ledger>>,
    total: Vec<u64>,
    words: usize,
    merged: Ledger,
}

impl State<'_> {
    fn add(&mut self, frontier: Frontier, mut entries: &[u64]) {
        let stride = self.stride;
        if entries.first() == Some(&0) {
            add_words(&mut self.total, &entries[1..stride]);
            entries = &entries[stride..];
        }
        let Some(cell) = self.scan.next_cell(&frontier).filter(|_| !entries.is_empty()) else {
            return;
        };
        let ledger = self.waiting.entry(cell).or_default().entry(frontier).or_default();
        if ledger.is_empty() {
            self.words += entries.len() + WORDS_PER_FRONTIER;
            return *ledger = entries.to_vec();
        }
        self.merged.clear();
        let mut old = ledger.chunks_exact(stride).peekable();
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
        self.words += self.merged.len() - ledger.len();
        ledger.reserve_exact(self.merged.len() - ledger.len());
        ledger.clone_from(&self.merged);
    }
}

fn add_words(sum: &mut [u64], more: &[u64]) {
    let mut carry = 0;
    for (word, &more) in sum.iter_mut().zip(more) {
        carry += u128::from(*word) + u128::from(more);
        (*word, carry) = (carry as u64, carry >> 64);
    }
}

fn decimal(mut words: Vec<u64>) -> String {
    let mut digits = Vec::new();
    while digits.is_empty() || words.iter().any(|&word| word != 0) {
        let mut rest = 0;
        for word in words.iter_mut().rev() {
            let part = rest << 64 | u128::from(*word);
            (*word, rest) = ((part / 10) as u64, part % 10);
        }
        digits.push(char::from(b'0' + rest as u8));
    }
    digits.into_iter().rev().collect()
}
