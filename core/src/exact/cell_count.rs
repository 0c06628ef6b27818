//! Counts the layouts of many ships cell by cell, by the forward-backward algorithm.
//!
//! The [forward pass](count_ways) finds the ways to get to each frontier. The backward pass finds
//! the ways to go on from it. For a move that places a ship, the product of the two is the number
//! of layouts that make that move.

use super::counted::Counted;
use super::effort::Effort;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::pool::parallel_map;
use crate::layouts::forward::{count_ways, threads_for, words_of};
use crate::layouts::frontier::Frontier;
use crate::layouts::ways::{Limits, Moves, NO_SHIPS, WaysByFleet, to_u128};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most words to hold at once; with the allocator's share, about 3 GB.
const MOST_HELD_WORDS: usize = 250_000_000;
/// Where every list is kept, those that are held foretell at least so many times as much to come.
const KEPT_PER_HELD_WORD: usize = 8;

/// The number of layouts, or `None` where it would take too much memory.
pub(super) fn count(rules: &Rules, control: &Control) -> Result<Option<BigUint>> {
    let board = rules.board();
    let limits = Limits::within(rules.water());
    let Some(moves) = Moves::new(rules, &limits) else { return Ok(None) };
    let scanned_width = board.width().min(board.height());
    let total = count_ways(&moves, control.most_threads(), &mut |cell, _, _, held_words| {
        control.report((cell.row() * scanned_width + cell.column()) as u64, board.area() as u64);
        // Memory grows for some rows, so what is large early on is hopeless.
        let rows_of_growth = 2_usize.saturating_sub(cell.row());
        !control.is_cancelled() && held_words <= MOST_HELD_WORDS >> (2 * rows_of_growth)
    })?;
    control.stop.check()?;
    let Some(total) = total else { return Ok(None) };
    let bytes: Vec<u8> = total.iter().flat_map(|word| word.to_le_bytes()).collect();
    Ok(Some(BigUint::from_bytes_le(&bytes)))
}

/// A frontier that the forward pass is done with, and the ways to get there.
struct Passed {
    cell: Cell,
    frontier: Frontier,
    ways: WaysByFleet,
}

/// The fleets that can be placed beyond a frontier, in order, each with its number of ways.
type WaysOn = Vec<(u64, u128)>;

/// The layouts that cover the `hits` with these `berths`, none of which is too near a hit that it
/// does not cover. `None` where the lists have over the words of `effort` in all.
pub(super) fn count_by_cell(
    rules: &Rules,
    berths: &[Berth],
    hits: Grid,
    effort: Effort,
    control: &Control,
) -> Result<Option<Counted>> {
    let allowed: FxHashSet<Berth> = berths.iter().copied().collect();
    let usable = hits | berths.iter().flat_map(|berth| berth.iter()).collect();
    let limits = Limits { usable, covered: hits, allows: &|berth| allowed.contains(&berth) };
    let Some(moves) = Moves::new(rules, &limits).filter(Moves::fit_u128) else { return Ok(None) };
    let threads = control.most_threads();
    let mut passed = Vec::new();
    let mut kept_words = 0;
    let total = count_ways(&moves, threads, &mut |cell, frontier, ways, held_words| {
        kept_words += words_of(&ways);
        passed.push(Passed { cell, frontier, ways });
        !control.is_cancelled() && kept_words + KEPT_PER_HELD_WORD * held_words <= effort.words
    })?;
    control.stop.check()?;
    let Some(total) = total else { return Ok(None) };
    let mut counted = Counted::none(rules.board(), effort.by_berth);
    counted.layouts = to_u128(&total);
    // Every move leads to a later cell, so the frontiers of one cell can go side by side.
    let mut onward = FxHashMap::default();
    while let Some(cell) = passed.last().map(|last| last.cell) {
        control.stop.check()?;
        let layer = passed.split_off(passed.partition_point(|passed| passed.cell < cell));
        let threads = threads_for(layer.iter().map(|passed| words_of(&passed.ways)).sum(), threads);
        let parts = layer.chunks(layer.len().div_ceil(threads)).collect();
        let go_back = |part| go_back(&moves, rules.board(), part, &onward, effort.by_berth);
        for (lists, through_berths) in parallel_map(threads, parts, go_back)? {
            onward.extend(lists);
            counted.add(&through_berths);
        }
    }
    Ok(Some(counted))
}

/// The ways to go on from each of some frontiers, given those from every later one. The count has
/// the cells of the ships that their moves place.
fn go_back(
    moves: &Moves,
    board: Board,
    frontiers: &[Passed],
    onward: &FxHashMap<Frontier, WaysOn>,
    by_berth: bool,
) -> (Vec<(Frontier, WaysOn)>, Counted) {
    let mut lists = Vec::with_capacity(frontiers.len());
    let mut counted = Counted::none(board, by_berth);
    for Passed { cell, frontier, ways } in frontiers {
        let entries = || ways.chunks_exact(moves.stride);
        let mut ways_on: WaysOn = entries().map(|entry| (entry[0], 0)).collect();
        moves.each(*frontier, *cell, |berth, field, next| {
            let complete = moves.covers_all(&next).then_some((NO_SHIPS, 1));
            let incomplete = onward.get(&next).into_iter().flatten().copied();
            let mut later = complete.into_iter().chain(incomplete).peekable();
            let mut layouts = 0;
            for (entry, (fleet, sum)) in entries().zip(&mut ways_on) {
                let Some(left) = field.take(*fleet) else { continue };
                while later.next_if(|&(fleet, _)| fleet < left).is_some() {}
                if let Some((_, ways_later)) = later.next_if(|&(fleet, _)| fleet == left) {
                    *sum += ways_later;
                    layouts += ways_later * to_u128(&entry[1..]);
                }
            }
            if let Some(berth) = berth {
                counted.cover(board, berth, layouts);
            }
        });
        ways_on.retain(|&(_, ways)| ways > 0);
        lists.push((*frontier, ways_on));
    }
    (lists, counted)
}
