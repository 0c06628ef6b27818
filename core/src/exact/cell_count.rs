//! Counts the layouts of many ships, cell by cell.
//!
//! The [first pass](Moves::forwards) finds the ways to get to each frontier. A second pass, backwards, finds the ways to go on, and so the layouts through each berth.

use super::counted::Counted;
use crate::base::control::Control;
use crate::layouts::frontier::Frontier;
use crate::layouts::ways::{Limits, Moves, NO_SHIPS, WORDS_PER_FRONTIER, WaysByFleet, to_u128};
use crate::rules::cell::Cell;
use crate::rules::{Board, Rules};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// The most words to hold at once; with the allocator's share, about 3 GB.
const MOST_HELD_WORDS: usize = 250_000_000;
/// The number of layouts, or `None` where it would take too much memory.
pub(super) fn count(rules: &Rules, control: &Control) -> Option<BigUint> {
    let board = rules.board();
    let limits = Limits::within(board.cells());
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
    if !moves.fit_u128() {
        return None;
    }
    let mut passed = Vec::new();
    let mut kept_words = 0;
    let total = moves.forwards(|cell, frontier, ways, held_words| {
        kept_words += ways.len() + WORDS_PER_FRONTIER;
        passed.push((cell, frontier, ways));
        kept_words + 8 * held_words <= most_words
    })?;
    Some(Counted { layouts: to_u128(&total), covering: backwards(&moves, passed, rules.board()) })
}

/// The layouts that cover each cell, from all that [`Moves::forwards`] passed, in its order.
fn backwards(moves: &Moves, passed: Vec<(Cell, Frontier, WaysByFleet)>, board: Board) -> Vec<u128> {
    // For each frontier, the fleets that can be placed beyond it, and in how many ways.
    let mut onward: FxHashMap<Frontier, Vec<(u64, u128)>> = FxHashMap::default();
    let mut covering = vec![0; board.area()];
    for (cell, frontier, ways_here) in passed.into_iter().rev() {
        let entries = || ways_here.chunks_exact(moves.stride);
        let mut own: Vec<_> = entries().map(|entry| (entry[0], 0)).collect();
        moves.each(frontier, cell, |berth, field, next| {
            let complete = moves.covers_all(&next).then_some((NO_SHIPS, 1));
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
