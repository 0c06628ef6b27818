//! Counts the layouts of many ships, cell by cell.
//!
//! Each frontier has a ledger: for each fleet that may be left to place, the number of ways to get
//! there. A second pass, backwards, finds the ways to go on, and so the layouts through each berth.

use super::odds::Counted;
use crate::base::control::Control;
use crate::layouts::berth_table::most_ways;
use crate::layouts::frontier::{Frontier, Scan};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};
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

/// What the layouts must keep to, beyond the rules.
pub(super) struct Limits<'a> {
    pub usable: Grid,
    /// Cells that hold a ship. No allowed berth may touch one that it does not cover.
    pub covered: Grid,
    pub allows: &'a dyn Fn(Berth) -> bool,
}

/// The number in decimal digits, or `None` where it would take too much memory.
pub(super) fn count(rules: &Rules, control: &Control) -> Option<String> {
    let board = rules.board();
    let limits = Limits { usable: board.cells(), covered: Grid::new(), allows: &|_| true };
    let (moves, side) = (Moves::new(rules, &limits), board.width().min(board.height()));
    let total = moves.forwards(|cell, _, _, words| {
        control.report((cell.row() * side + cell.column()) as u64, board.area() as u64);
        // Memory grows for some rows, so what is large early on is hopeless.
        !control.is_cancelled() && words <= MOST_WORDS >> (2 * 2_usize.saturating_sub(cell.row()))
    });
    total.map(decimal)
}

/// `None` where the ledgers have over `most_words` words in all.
pub(super) fn count_by_cell(rules: &Rules, limits: &Limits, most_words: usize) -> Option<Counted> {
    let moves = Some(Moves::new(rules, limits)).filter(|moves| moves.stride <= 3)?;
    let (mut passed, mut kept, stride) = (Vec::new(), 0, moves.stride);
    let total = moves.forwards(|cell, frontier, ledger, words| {
        kept += ledger.len() + WORDS_PER_FRONTIER;
        passed.push((cell, frontier, ledger));
        kept + 8 * words <= most_words
    })?;
    let number =
        |words: &[u64]| words.iter().rev().fold(0, |high, &low| high << 64 | u128::from(low));
    let mut onward: FxHashMap<Frontier, Vec<(u64, u128)>> = FxHashMap::default();
    let mut covering = vec![0; rules.board().area()];
    for (cell, frontier, ledger) in passed.into_iter().rev() {
        let mut own: Vec<_> = ledger.chunks_exact(stride).map(|entry| (entry[0], 0)).collect();
        moves.each(frontier, cell, |berth, field, next| {
            let complete = [(0, 1)].into_iter().filter(|_| moves.covers_all(&next));
            let mut later =
                complete.chain(onward.get(&next).into_iter().flatten().copied()).peekable();
            let mut layouts = 0;
            for (entry, (fleet, sum)) in ledger.chunks_exact(stride).zip(&mut own) {
                let Some(left) = field.take(*fleet) else { continue };
                while later.next_if(|&(fleet, _)| fleet < left).is_some() {}
                if let Some((_, ways)) = later.next_if(|&(fleet, _)| fleet == left) {
                    *sum += ways;
                    layouts += ways * number(&entry[1..]);
                }
            }
            berth
                .into_iter()
                .flat_map(Berth::iter)
                .for_each(|cell| covering[rules.board().index(cell)] += layouts);
        });
        own.retain(|&(_, ways)| ways > 0);
        onward.insert(frontier, own);
    }
    Some(Counted { layouts: number(&total), covering })
}

impl Field {
    /// For a move that places no ship.
    const NONE: Field = Field { length: 0, one: 0, mask: !0 };

    /// `fleet` less one of these ships, if it has one.
    #[inline]
    fn take(&self, fleet: u64) -> Option<u64> {
        (fleet & self.mask != 0).then(|| fleet - self.one)
    }
}

struct Moves<'a> {
    scan: Scan,
    limits: &'a Limits<'a>,
    fields: Vec<Field>,
    fleet: u64,
    /// The words of an entry.
    stride: usize,
}

impl<'a> Moves<'a> {
    fn new(rules: &Rules, limits: &'a Limits) -> Self {
        let (mut fields, mut fleet, mut one, mut most) = (Vec::new(), 0, 1, 2.0);
        for (length, ships) in rules.fleet().kinds() {
            let next = one * (ships as u64 + 1).next_power_of_two();
            fields.push(Field { length, one, mask: next - one });
            (fleet, one) = (fleet + one * ships as u64, next);
            most *= most_ways(&vec![0; ships], |_| Berth::all(rules.board(), length).count());
        }
        // No count can be over the product of the ships' berths, so none overflows.
        let words = std::iter::successors(Some(most), |most| Some(most / u64::MAX as f64))
            .take_while(|&most| most >= 1.0);
        Moves {
            scan: Scan::new(rules, &limits.usable),
            limits,
            fields,
            fleet,
            stride: 1 + words.count(),
        }
    }

    /// Each way to decide `cell`: the ship that starts there if any, and the next frontier.
    fn each(
        &self,
        frontier: Frontier,
        cell: Cell,
        mut visit: impl FnMut(Option<Berth>, &Field, Frontier),
    ) {
        for field in &self.fields {
            let starts = self
                .scan
                .starts(frontier, cell, field.length)
                .filter(|&(berth, _)| (self.limits.allows)(berth));
            starts.for_each(|(berth, next)| visit(Some(berth), field, next));
        }
        if !self.limits.covered.contains(self.scan.real(cell)) {
            visit(None, &Field::NONE, self.scan.skip(frontier, cell));
        }
    }

    fn covers_all(&self, frontier: &Frontier) -> bool {
        !self.limits.covered.iter().any(|cell| self.scan.is_undecided(frontier, cell))
    }

    /// The number of layouts. `pass` gets each ledger that is done with, and the words still
    /// held, and says whether to go on.
    fn forwards(
        &self,
        mut pass: impl FnMut(Cell, Frontier, Ledger, usize) -> bool,
    ) -> Option<Vec<u64>> {
        let (stride, mut moved) = (self.stride, vec![0; self.stride]);
        let mut state = State {
            moves: self,
            waiting: BTreeMap::new(),
            total: vec![0; stride - 1],
            words: 0,
            merged: Vec::new(),
        };
        (moved[0], moved[1]) = (self.fleet, 1);
        state.add(self.scan.start(), &moved);
        while let Some((cell, frontiers)) = state.waiting.pop_first() {
            // The order of a hash table differs between platforms, and must not decide a refusal.
            let mut frontiers = Vec::from_iter(frontiers);
            frontiers.sort_unstable_by_key(|&(frontier, _)| frontier);
            for (frontier, ledger) in frontiers {
                state.words -= ledger.len() + WORDS_PER_FRONTIER;
                self.each(frontier, cell, |_, field, next| {
                    moved.clear();
                    for entry in ledger.chunks_exact(stride) {
                        let Some(left) = field.take(entry[0]) else { continue };
                        moved.push(left);
                        moved.extend(entry[1..].iter().copied());
                    }
                    state.add(next, &moved);
                });
                pass(cell, frontier, ledger, state.words).then_some(())?;
            }
        }
        Some(state.total)
    }
}

struct State<'a> {
    moves: &'a Moves<'a>,
    /// By their first undecided cell.
    waiting: BTreeMap<Cell, FxHashMap<Frontier, Ledger>>,
    total: Vec<u64>,
    words: usize,
    merged: Ledger,
}

impl State<'_> {
    fn add(&mut self, frontier: Frontier, mut entries: &[u64]) {
        let Moves { scan, stride, .. } = self.moves;
        if entries.first() == Some(&0) {
            if self.moves.covers_all(&frontier) {
                add_words(&mut self.total, &entries[1..*stride]);
            }
            entries = &entries[*stride..];
        }
        let Some(cell) = scan.next_cell(&frontier).filter(|_| !entries.is_empty()) else { return };
        let ledger = self.waiting.entry(cell).or_default().entry(frontier).or_default();
        if ledger.is_empty() {
            self.words += entries.len() + WORDS_PER_FRONTIER;
            return *ledger = entries.to_vec();
        }
        self.merged.clear();
        let mut old = ledger.chunks_exact(*stride).peekable();
        for entry in entries.chunks_exact(*stride) {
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
